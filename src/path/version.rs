//! Path versions. Saved followers hold them, so what is hashed, and how, must never change. Only
//! the caller's own numbers go in, since computed ones may differ between releases.

use super::{Path, PathOptions};
use crate::curve::{CircularArc, Outline};
use crate::error::Result;
use crate::frame::Pose;
use crate::memory;
use crate::orient::Orientation;
use crate::rotation::scaled_axis;
use crate::track::{Key, Track};
use glam::{DQuat, DVec2, DVec3};

/// Tiles that meet at turns this close make one shape.
const SAME_TURN: f64 = 1e-7;

/// Seeds a derived path's version.
enum Derivation {
    Slice = 1,
    Join = 2,
    Reverse = 3,
    Move = 4,
    Offset = 5,
    Round = 6,
    Recording = 7,
    Arc = 8,
    Link = 9,
    Route = 10,
}

fn hash<T: bytemuck::NoUninit>(seed: u64, items: &[T]) -> u64 {
    twox_hash::XxHash64::oneshot(seed, bytemuck::cast_slice(items))
}

pub(super) fn built(outline: &Outline, chords: Option<u32>) -> u64 {
    hash(u64::from(chords.unwrap_or(0)) << 1 | u64::from(outline.closed), &outline.cubics)
}

/// For a curve that Arcway works out from the numbers that `source` is a hash of.
pub(super) fn worked_out(source: u64, options: &PathOptions) -> u64 {
    let flags = [options.chords.unwrap_or(0), options.closed.into()];
    hash(
        hash(source, &flags),
        options.transform.map(|transform| transform.to_cols_array()).as_slice(),
    )
}

pub(super) fn rounded(lines: &Outline, radius: f64, radii: &[f64]) -> u64 {
    hash(hash(hash(Derivation::Round as u64, &lines.cubics), &[radius]), radii)
}

pub(super) fn recorded(points: &[DVec3], error: f64) -> u64 {
    hash(hash(Derivation::Recording as u64, points), &[error])
}

pub(super) fn arc(arc: &CircularArc) -> u64 {
    hash(hash(Derivation::Arc as u64, &[arc.centre, arc.axis, arc.start]), &[arc.radians, arc.rise])
}

pub(super) fn link(ends: [DVec3; 2], ways: [DVec3; 2]) -> u64 {
    hash(Derivation::Link as u64, &[ends, ways])
}

/// Keys' distances may have been measured, so only their first 24 bits count.
pub(super) fn offset(path: &Path, offset: DVec2, scale: &Track) -> u64 {
    let seed = hash(
        Derivation::Offset as u64,
        &[path.version, path.attached.frames_version, path.axes as u64],
    );
    scale.ramps.iter().fold(hash(seed, &[offset]), |seed, (start, ramp)| {
        let middle = ramp.value(0.75 * ramp.from.at + 0.25 * ramp.to.at);
        hash(seed, &[*start, ramp.from.value, middle, ramp.to.value].map(|number| number as f32))
    })
}

pub(super) fn sliced(path: &Path, from: f64, to: f64) -> u64 {
    hash(Derivation::Slice as u64, &[path.version, from.to_bits(), to.to_bits()])
}

/// Each leg is its path's version and direction, and a key for each of its ends.
pub(super) fn routed(legs: impl Iterator<Item = [u64; 4]>, closed: bool) -> u64 {
    legs.fold(hash(Derivation::Route as u64, &[closed]), |seed, leg| hash(seed, &leg))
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
        let frames = [pair[0].attached.frames_version, pair[1].attached.frames_version];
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
    let [before, after] = [before.whole_leg()?, after.whole_leg()?];
    let plain = turn(level(before.geometry.arriving_forward()), level(after.geometry.forward(0.0)));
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
    keys.iter().fold(hash(path.attached.frames_version, &how), |seed, key| {
        hash(seed, &[key.at, key.value])
    })
}

pub(super) fn joined_frames<'a>(pieces: impl Iterator<Item = &'a Path> + Clone) -> u64 {
    let mut versions = pieces.map(|piece| piece.attached.frames_version);
    let first = versions.next().unwrap_or(0);
    match versions.clone().all(|version| version == first) {
        true => first,
        false => versions.fold(first, |seed, version| hash(seed, &[version])),
    }
}
