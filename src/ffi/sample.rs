//! Reading a path at one distance.

use super::pointers::{ask, item, read};
use super::status::Status;
use crate::curve::Bounds;
use crate::frame::{Frame, Pose};
use crate::path::Path;
use crate::path::reading::{Curvatures, Forwards, Frames, Parameters, Poses, Positions};
use glam::DVec3;

/// The facts about a path.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PathInfo {
    /// The arc length.
    pub length: f64,
    /// How far any position, or the length, may be from the truth.
    pub tolerance: f64,
    /// The smallest box round the curve.
    pub bounds: Bounds,
    /// A hash of the curve that it was built from. Attaching data leaves it alone.
    pub version: u64,
    /// The bytes that it holds, including those it shares with other paths. A route's curves count
    /// as its network's.
    pub memory: u64,
    /// The number of knots. A closed path's return to its first knot is not counted.
    pub knot_count: u32,
    /// 1 if the end meets the start, or 0.
    pub closed: i32,
    /// 0 if it was built with ARCWAY_ORIENTATION_NONE, or 1.
    pub has_frames: i32,
    /// An ArcwayAxes.
    pub axes: i32,
}

fn info(path: &Path) -> PathInfo {
    PathInfo {
        length: path.length(),
        tolerance: path.tolerance(),
        bounds: path.bounds(),
        version: path.version(),
        memory: path.memory() as u64,
        knot_count: path.knot_count() as u32,
        closed: path.is_closed().into(),
        has_frames: path.has_frames().into(),
        axes: path.axes() as i32,
    }
}

/// The facts about a path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_info(path: *const Path, out: *mut PathInfo) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| Ok(info(path))) }
}

/// The bytes that a path holds and `other` does not. That is what attaching data to `other` cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_memory_beyond(
    path: *const Path,
    other: *const Path,
    out: *mut usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| Ok(path.memory_beyond(item("other", other)?))) }
}

/// The arc length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_length(path: *const Path, out: *mut f64) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| Ok(path.length())) }
}

/// The point at a distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_position(
    path: *const Path,
    distance: f64,
    out: *mut DVec3,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { read(path, distance, out, |_| Positions) }
}

/// The unit direction of travel, whatever the orientation. On a corner it is the outgoing one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_forward(
    path: *const Path,
    distance: f64,
    out: *mut DVec3,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { read(path, distance, out, |_| Forwards) }
}

/// Towards the centre of the turn, with a length of one over its radius. Zero at a cusp.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_curvature(
    path: *const Path,
    distance: f64,
    out: *mut DVec3,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { read(path, distance, out, |_| Curvatures) }
}

/// The position with its forward, up and right at a distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_frame(
    path: *const Path,
    distance: f64,
    out: *mut Frame,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { read(path, distance, out, |path| Frames(path.axes())) }
}

/// The position and quaternion at a distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_pose(
    path: *const Path,
    distance: f64,
    out: *mut Pose,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { read(path, distance, out, |_| Poses) }
}

/// The Bezier parameter at a distance. It counts knots: 2.5 is t = 0.5 after knot 2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_parameter(
    path: *const Path,
    distance: f64,
    out: *mut f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { read(path, distance, out, |_| Parameters) }
}

/// The distance at a Bezier parameter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_distance_at_parameter(
    path: *const Path,
    parameter: f64,
    out: *mut f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.distance_at_parameter(parameter)) }
}

/// The curve's own point at a Bezier parameter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_position_at_parameter(
    path: *const Path,
    parameter: f64,
    out: *mut DVec3,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.position_at_parameter(parameter)) }
}

/// The distance of a knot. On a closed path, knot_count is the return to the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_knot_distance(
    path: *const Path,
    knot: usize,
    out: *mut f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.knot_distance(knot)) }
}

/// Any distance, brought into 0..length by whole laps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_wrap(
    path: *const Path,
    distance: f64,
    out: *mut f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.wrap(distance)) }
}

/// The shortest signed way from one distance to another, across the seam if that is shorter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_shortest_way(
    path: *const Path,
    from: f64,
    to: f64,
    out: *mut f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.shortest_way(from, to)) }
}
