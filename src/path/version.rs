//! Path versions. Saved followers hold them, so what is hashed, and how, must never change. Only
//! the caller's own numbers go in, since computed ones may differ between releases.

use super::{Path, PathOptions};
use crate::curve::Outline;
use crate::error::Result;
use crate::frame::Pose;
use crate::memory;
use crate::orient::Orientation;
use crate::rotation::scaled_axis;
use crate::track::Key;
use glam::{DQuat, DVec3};

/// Tiles that meet at turns this close make one shape.
const SAME_TURN: f64 = 1e-7;

/// Seeds a derived path's version.
enum Derivation {
    Slice = 1,
    Join = 2,
    Reverse = 3,
    Move = 4,
}

fn hash<T: bytemuck::NoUninit>(seed: u64, items: &[T]) -> u64 {
    twox_hash::XxHash64::oneshot(seed, bytemuck::cast_slice(items))
}

pub(super) fn built(outline: &Outline, chords: Option<u32>) -> u64 {
    hash(u64::from(chords.unwrap_or(0)) << 1 | u64::from(outline.closed), &outline.cubics)
}

pub(super) fn sliced(path: &Path, from: f64, to: f64) -> u64 {
    hash(Derivation::Slice as u64, &[path.version, from.to_bits(), to.to_bits()])
}

pub(super) fn reversed(path: &Path) -> u64 {
    hash(Derivation::Reverse as u64, &[path.version])
}

pub(super) fn moved(path: &Path, motion: Pose) -> u64 {
    hash(Derivation::Move as u64, &[path.version, hash(0, &[motion])])
}

/// Aligned pieces are placed by their frames, which their versions leave out. So those count too,
/// at each joint that level frames would have made differently.
pub(super) fn joined(pieces: &[&Path], align: bool, closed: bool) -> Result<u64> {
    let flags = [align, closed].map(u64::from);
    let versions = memory::collect(pieces.iter().map(|piece| piece.version).chain(flags))?;
    let mut version = hash(Derivation::Join as u64, &versions);
    for (joint, pair) in (0..).zip(pieces.windows(2)).filter(|_| align) {
        let frames = [pair[0].frames_version, pair[1].frames_version];
        if frames != [0; 2] && !meet_level(pair[0], pair[1])? {
            version = hash(version, &[joint, frames[0], frames[1]]);
        }
    }
    Ok(version)
}

fn meet_level(before: &Path, after: &Path) -> Result<bool> {
    let (axes, rest) = (before.axes, before.axes.rest());
    let level = |forward: DVec3| {
        axes.facing(forward, if axes.is_planar() { rest.right.cross(forward) } else { rest.up })
    };
    let turn = |end: DQuat, start: DQuat| end * start.conjugate();
    let arriving = before.geometry.arriving_forward();
    let plain = turn(level(arriving), level(after.geometry.forward(0.0)));
    let actual = turn(before.rotations()?.ends[1], after.rotations()?.ends[0]);
    Ok(scaled_axis(turn(plain, actual)).length() <= SAME_TURN)
}

pub(super) fn built_frames(options: &PathOptions) -> u64 {
    let orientation = options.orientation;
    let is_plain = match orientation {
        Orientation::Level => options.start_up.is_none() || options.axes.is_planar(),
        Orientation::Transport | Orientation::Aligned => options.axes.is_planar(),
        Orientation::Yaw | Orientation::Free => false,
        Orientation::None => true,
    };
    if is_plain {
        return 0;
    }
    let seed = hash(orientation as u64, &[options.axes]);
    let seed = hash(
        hash(seed, options.start_up.as_slice()),
        options.transform.map(|transform| transform.matrix3).as_slice(),
    );
    hash(hash(seed, options.ups), options.rotations)
}

/// `how` tells apart the ways of placing and interpolating the same keys.
pub(super) fn rolled_frames(path: &Path, keys: &[Key], how: [i32; 2]) -> u64 {
    keys.iter().fold(hash(path.frames_version, &how), |seed, key| hash(seed, &[key.at, key.value]))
}

pub(super) fn joined_frames<'a>(pieces: impl Iterator<Item = &'a Path> + Clone) -> u64 {
    let mut versions = pieces.map(|piece| piece.frames_version);
    let first = versions.next().unwrap_or(0);
    match versions.clone().all(|version| version == first) {
        true => first,
        false => versions.fold(first, |seed, version| hash(seed, &[version])),
    }
}
