//! Checking a crowd quickly. A vector test passes blocks of ordinary followers, and any other
//! block gets the full check.

use super::follower::{MAX_CARRY, MAX_DISTANCE, flag};
use super::{FOLLOWER_FORMAT, Follower, FollowerMemory, MAX_RATE, MAX_SPEED, MAX_STEP, Wrap};
use crate::error::{Cause, Error, MAX_COORDINATE, Result};
use crate::path::Path;
use bytemuck::Zeroable;
use fearless_simd::{dispatch, prelude::*, u32x8};

const BLOCK: usize = 16;
/// Vectors of eight words that cover all but the drive's own fields.
const VECTORS: usize = 3;

/// Passes followers that can all step on this path, and says whether any has an offset.
pub(super) fn check_all(path: &Path, followers: &[Follower]) -> Result<bool> {
    let rule = ordinary(path);
    dispatch!(path.geometry.level, simd => {
        let [base, mask, most] = [words(simd, &rule[0]), words(simd, &rule[1]), words(simd, &rule[2])];
        let mut offset_bits = 0;
        for (block, followers) in followers.chunks(BLOCK).enumerate() {
            let mut greatest = most;
            for follower in followers {
                offset_bits |= follower.offset.to_bits();
                let words = words(simd, follower);
                for at in 0..VECTORS {
                    greatest[at] = greatest[at].max((words[at] - base[at]) & mask[at]);
                }
            }
            let excess = (greatest[0] ^ most[0]) | (greatest[1] ^ most[1]) | (greatest[2] ^ most[2]);
            if excess.to_array() != [0; 8] {
                check_each(path, followers, block * BLOCK)?;
            }
        }
        Ok(f64::from_bits(offset_bits) != 0.0)
    })
}

#[inline(never)]
fn check_each(path: &Path, followers: &[Follower], start: usize) -> Result<()> {
    for (follower, index) in followers.iter().zip(start..) {
        follower.check(path).map_err(|error| match error.cause {
            Cause::WrongPath | Cause::Damaged(_) => Error::new("followers", error.cause).at(index),
            _ => error.within("followers", index),
        })?;
    }
    Ok(())
}

/// A sound follower at constant speed has `(word - base) & mask <= most` in every 32-bit word.
fn ordinary(path: &Path) -> [Follower; 3] {
    let zero = Follower::zeroed();
    let base = Follower { format: FOLLOWER_FORMAT, version: path.version(), direction: -1, ..zero };
    // A mask's NaN is only bits: all of a number, or all but its sign.
    let (whole, size) = (f64::from_bits(u64::MAX), f64::from_bits(u64::MAX >> 1));
    let mask = Follower {
        format: u32::MAX,
        wrap: -1,
        version: u64::MAX,
        distance: size,
        speed: size,
        rate: whole,
        offset: size,
        direction: !2,
        drive: -1,
        lap: 0,
        memory: FollowerMemory { carry: size, backlog: whole, flags: u32::MAX, ..zero.memory },
    };
    // The greatest number whose high word is less than the limit's.
    let below = |limit: f64| f64::from_bits((limit.to_bits() >> 32 << 32) - 1);
    let most = Follower {
        wrap: Wrap::PingPong.into(),
        distance: below(MAX_DISTANCE),
        speed: below(MAX_SPEED),
        rate: below(MAX_RATE),
        offset: below(MAX_COORDINATE),
        memory: FollowerMemory {
            carry: below(MAX_CARRY),
            backlog: below(MAX_STEP),
            flags: flag::ALL,
            ..zero.memory
        },
        ..zero
    };
    [base, mask, most]
}

#[inline(always)]
fn words<S: Simd>(simd: S, follower: &Follower) -> [u32x8<S>; VECTORS] {
    let words: &[[u32; 8]] = bytemuck::cast_slice(&follower.as_bytes()[..32 * VECTORS]);
    [
        u32x8::load_array(simd, words[0]),
        u32x8::load_array(simd, words[1]),
        u32x8::load_array(simd, words[2]),
    ]
}
