//! Checking a crowd quickly. A vector test passes blocks of ordinary followers, and any other
//! block gets the full check.

use super::source::Source;
use crate::error::{Cause, Choices, Error, MAX_COORDINATE, Result};
use crate::follow::facing::{Facing, Upright};
use crate::follow::follower::Follower;
use crate::follow::memory::Memory;
use crate::follow::motion::{MAX_CARRY, MAX_DISTANCE, MAX_RATE, MAX_SPEED, Wrap};
use crate::path::Path;
use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*, u32x8};
use std::mem::offset_of;
use std::ops::Range;

const BLOCK: usize = 16;
/// Vectors of eight words that cover all that an ordinary follower's check reads.
const VECTORS: usize = 3;
const _: () = assert!(offset_of!(Unchecked, memory.tags) + 4 <= 32 * VECTORS);

/// A follower's bytes, which may not be a follower.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Unchecked {
    fields: [u64; offset_of!(Follower, memory) / 8],
    pub(super) memory: Memory,
}

/// An array of followers. A C host's may hold any bytes, so only what is checked is a [`Follower`].
pub(crate) trait Followers {
    fn unchecked(&self) -> &[Unchecked];

    /// Those in a range, if [`check_all`] passes them.
    fn checked(&mut self, source: Source, range: Range<usize>)
    -> Result<(&mut [Follower], Extras)>;
}

impl Followers for &mut [Follower] {
    fn unchecked(&self) -> &[Unchecked] {
        bytemuck::cast_slice(self)
    }

    fn checked(
        &mut self,
        source: Source,
        range: Range<usize>,
    ) -> Result<(&mut [Follower], Extras)> {
        let extras = check_all(source, self.unchecked(), range.clone())?;
        Ok((&mut self[range], extras))
    }
}

/// What the poses of some followers need beyond the path's own.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras {
    pub(super) offsets: bool,
    pub(super) turns: bool,
}

impl Unchecked {
    #[inline(always)]
    fn word(&self, offset: usize) -> u64 {
        self.fields[offset / 8]
    }

    /// The follower, if it can step on this path. It is the one at `index` in its crowd.
    pub(super) fn check(&self, path: &Path, index: usize) -> Result<&Follower> {
        let follower = bytemuck::checked::try_cast_ref::<_, Follower>(self)
            .map_err(|_| Follower::refuse(bytemuck::cast_ref(self)));
        follower.and_then(|follower| follower.check(path).map(|()| follower)).map_err(|error| {
            match error.cause {
                Cause::WrongPath | Cause::Damaged(_) => {
                    Error::new("followers", error.cause).at(index)
                }
                _ => error.within("followers", index),
            }
        })
    }
}

/// Passes a range of followers only if each is a valid [`Follower`] that can step on its path.
pub(crate) fn check_all(source: Source, all: &[Unchecked], range: Range<usize>) -> Result<Extras> {
    let (start, followers) = (range.start, &all[range.clone()]);
    match source {
        Source::Shared(path, _) => check_on(followers, start, path.level(), |_| path),
        Source::Scattered(paths) => {
            let paths = paths.checked(range)?;
            let level = paths.first().map_or(Level::baseline(), |path| path.level());
            check_on(followers, start, level, |at| paths[at])
        }
    }
}

/// `path` gives the path of each of `followers`, which start at the index `start`.
#[inline(always)]
fn check_on<'a>(
    followers: &[Unchecked],
    start: usize,
    level: Level,
    path: impl Fn(usize) -> &'a Path,
) -> Result<Extras> {
    let (mut offsets, mut turns) = (0, 0);
    let mut note = |follower: &Unchecked| {
        offsets |= follower.word(offset_of!(Follower, offset));
        // `facing` and `upright` share a word.
        turns |= follower.word(offset_of!(Follower, facing));
    };
    let check_each = |mut all: Range<usize>| {
        all.try_for_each(|at| followers[at].check(path(at), start + at).map(drop))
    };
    if followers.len() < BLOCK {
        followers.iter().for_each(note);
        check_each(0..followers.len())?;
    } else {
        let Ordinary { base, mask, most } = Ordinary::new();
        dispatch!(level, simd => {
            let [base, mask, most] = [words(simd, &base), words(simd, &mask), words(simd, &most)];
            for (followers, first) in followers.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
                let (mut greatest, mut other_versions) = (most, 0);
                for (follower, at) in followers.iter().zip(first..) {
                    note(follower);
                    other_versions |= follower.word(offset_of!(Follower, version)) ^ path(at).version();
                    let words = words(simd, follower);
                    for at in 0..VECTORS {
                        greatest[at] = greatest[at].max((words[at] - base[at]) & mask[at]);
                    }
                }
                let excess = (greatest[0] ^ most[0]) | (greatest[1] ^ most[1]) | (greatest[2] ^ most[2]);
                if excess.to_array() != [0; 8] || other_versions != 0 {
                    check_each(first..first + followers.len())?;
                }
            }
            Ok(())
        })?;
    }
    Ok(Extras { offsets: f64::from_bits(offsets) != 0.0, turns: turns != 0 })
}

/// A sound follower that simply goes at its speed has `(word - base) & mask <= most` in every
/// 32-bit word, whatever its version.
struct Ordinary {
    base: Unchecked,
    mask: Unchecked,
    most: Unchecked,
}

impl Ordinary {
    fn new() -> Self {
        let zero = Follower { format: 0, rate: 0.0, direction: 0, ..Follower::blank(0) };
        let base = Follower { rate: 0.0, direction: -1, ..Follower::blank(0) };

        // The bits that do not matter. As a number, the sign bit alone is -0.
        let sign = -0.0;
        let mut free =
            Follower { distance: sign, speed: sign, offset: sign, direction: 2, lap: -1, ..zero };
        free.version = u64::MAX;
        free.memory.words.fill(u64::MAX);
        free.memory_mut().carry = sign;
        free.memory_mut().tags = Zeroable::zeroed();
        let mut mask: Unchecked = bytemuck::cast(free);
        bytemuck::bytes_of_mut(&mut mask).iter_mut().for_each(|byte| *byte = !*byte);

        // The greatest number whose high word is less than the limit's.
        let below = |limit: f64| f64::from_bits((limit.to_bits() >> 32 << 32) - 1);
        let mut most = Follower {
            wrap: Wrap::PingPong,
            distance: below(MAX_DISTANCE),
            speed: below(MAX_SPEED),
            rate: below(MAX_RATE),
            offset: below(MAX_COORDINATE),
            facing: Facing::Travel,
            upright: Upright::Tilt,
            ..zero
        };
        most.memory_mut().carry = below(MAX_CARRY);
        Self { base: bytemuck::cast(base), mask, most: bytemuck::cast(most) }
    }
}

#[inline(always)]
fn words<S: Simd>(simd: S, follower: &Unchecked) -> [u32x8<S>; VECTORS] {
    let words: &[[u32; 8]] = bytemuck::cast_slice(&bytemuck::bytes_of(follower)[..32 * VECTORS]);
    [
        u32x8::load_array(simd, words[0]),
        u32x8::load_array(simd, words[1]),
        u32x8::load_array(simd, words[2]),
    ]
}
