//! Building and freeing paths.

use super::pointers::{give_path, item, list, optional};
use super::status::Status;
use crate::curve::{CircularArc, Knot};
use crate::error::{Result, choice};
use crate::frame::Frame;
use crate::path::{Path, PathOptions};
use glam::{DAffine3, DQuat, DVec3};
use std::ptr::null;

/// How to build a path. Start from arcway_default_path_options.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RawPathOptions {
    /// How far a position or the length may be from the truth. 0 is the default: 1e-6, or 1e-6
    /// of the length for a path shorter than 1.
    pub tolerance: f64,
    /// Spaces the knots of smoothed waypoints: 0 is uniform, 0.5 centripetal and 1 chordal.
    pub alpha: f64,
    /// The up that ARCWAY_ORIENTATION_TRANSPORT starts from. Zero is upright, at the start or
    /// where a steep start levels out.
    pub start_up: DVec3,
    /// Not 0 if the path returns to its first point, which the caller may repeat or not.
    pub closed: i32,
    /// An ArcwaySmoothing, for waypoints.
    pub smoothing: i32,
    /// An ArcwayAxes.
    pub axes: i32,
    /// An ArcwayOrientation.
    pub orientation: i32,
    /// If not 0, measures by this many chords a segment, to reproduce a chord table's numbers.
    pub chords: u32,
    /// An ArcwayVectors.
    pub vectors: i32,
    /// NULL, or applied to the curve and to start_up, ups and rotations before measuring.
    pub transform: *const DAffine3,
    /// NULL, or key_count up vectors for ARCWAY_ORIENTATION_ALIGNED.
    pub ups: *const DVec3,
    /// NULL, or key_count rotations for ARCWAY_ORIENTATION_FREE, or for
    /// ARCWAY_ORIENTATION_ALIGNED when there are no ups.
    pub rotations: *const DQuat,
    /// The number of ups, rotations or corner radii: one for each knot.
    pub key_count: usize,
    /// NULL, or key_count radii for a polyline's corners, in place of corner_radius.
    pub corner_radii: *const f64,
    /// Rounds a polyline's corners into circular arcs, which shrink where a leg is too short.
    pub corner_radius: f64,
    /// If not zero, the direction in which smoothed waypoints start, on an open path.
    pub start_direction: DVec3,
    /// If not zero, the direction in which they end.
    pub end_direction: DVec3,
}

/// An open path with level frames on Unity's axes, at the default tolerance.
#[unsafe(no_mangle)]
pub extern "C" fn arcway_default_path_options() -> RawPathOptions {
    let PathOptions { alpha, closed, smoothing, axes, orientation, vectors, .. } =
        PathOptions::default();
    RawPathOptions {
        tolerance: 0.0,
        alpha,
        start_up: DVec3::ZERO,
        closed: closed.into(),
        smoothing: smoothing as i32,
        axes: axes as i32,
        orientation: orientation as i32,
        chords: 0,
        vectors: vectors as i32,
        transform: null(),
        ups: null(),
        rotations: null(),
        key_count: 0,
        corner_radii: null(),
        corner_radius: 0.0,
        start_direction: DVec3::ZERO,
        end_direction: DVec3::ZERO,
    }
}

unsafe fn read_options<'a>(options: *const RawPathOptions) -> Result<PathOptions<'a>> {
    // SAFETY: the header's rules hold for the options, and for each pointer in them.
    unsafe {
        let Some(raw) = optional("options", options)? else { return Ok(PathOptions::default()) };
        let count = |absent: bool| if absent { 0 } else { raw.key_count };
        let given = |direction| (direction != DVec3::ZERO).then_some(direction);
        Ok(PathOptions {
            closed: raw.closed != 0,
            tolerance: (raw.tolerance != 0.0).then_some(raw.tolerance),
            transform: optional("options.transform", raw.transform)?.copied(),
            smoothing: choice("options.smoothing", raw.smoothing)?,
            alpha: raw.alpha,
            chords: (raw.chords != 0).then_some(raw.chords),
            axes: choice("options.axes", raw.axes)?,
            orientation: choice("options.orientation", raw.orientation)?,
            start_up: given(raw.start_up),
            start_direction: given(raw.start_direction),
            end_direction: given(raw.end_direction),
            corner_radius: raw.corner_radius,
            corner_radii: list(
                "options.corner_radii",
                raw.corner_radii,
                count(raw.corner_radii.is_null()),
            )?,
            ups: list("options.ups", raw.ups, count(raw.ups.is_null()))?,
            rotations: list("options.rotations", raw.rotations, count(raw.rotations.is_null()))?,
            vectors: choice("options.vectors", raw.vectors)?,
        })
    }
}

/// Builds a path from 3n + 1 control points. A closed path may leave out the last. NULL options
/// are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_from_cubics(
    points: *const DVec3,
    count: usize,
    options: *const RawPathOptions,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            Path::from_cubics(list("points", points, count)?, &read_options(options)?)
        })
    }
}

/// Builds a path from 2n + 1 control points. A closed path may leave out the last. NULL options
/// are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_from_quadratics(
    points: *const DVec3,
    count: usize,
    options: *const RawPathOptions,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            Path::from_quadratics(list("points", points, count)?, &read_options(options)?)
        })
    }
}

/// Builds a path from straight lines between points. NULL options are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_from_polyline(
    points: *const DVec3,
    count: usize,
    options: *const RawPathOptions,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            Path::from_polyline(list("points", points, count)?, &read_options(options)?)
        })
    }
}

/// Builds a path from knots with their handles. NULL options are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_from_knots(
    knots: *const Knot,
    count: usize,
    options: *const RawPathOptions,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || Path::from_knots(list("knots", knots, count)?, &read_options(options)?))
    }
}

/// Builds a path from waypoints, smoothed as the options say. NULL options are the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_from_waypoints(
    points: *const DVec3,
    count: usize,
    options: *const RawPathOptions,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            Path::from_waypoints(list("points", points, count)?, &read_options(options)?)
        })
    }
}

/// Builds a smooth path with few knots from points that are each at most `error` off. Stops and
/// repeated points make no loops. No point is more than twice its error from the path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_from_recording(
    points: *const DVec3,
    count: usize,
    error: f64,
    options: *const RawPathOptions,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            Path::from_recording(list("points", points, count)?, error, &read_options(options)?)
        })
    }
}

/// Builds an arc, a circle or a helix round an axis through `centre`, within the tolerance of the
/// true shape. Positive radians set off along axis x (start - centre). `rise` is how far it moves
/// along the axis in all. Its ends are its knots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_from_arc(
    centre: *const DVec3,
    axis: *const DVec3,
    start: *const DVec3,
    radians: f64,
    rise: f64,
    options: *const RawPathOptions,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            let (centre, axis, start) =
                (*item("centre", centre)?, *item("axis", axis)?, *item("start", start)?);
            Path::from_arc(
                &CircularArc { centre, axis, start, radians, rise },
                &read_options(options)?,
            )
        })
    }
}

/// Builds a smooth curve from one frame to another, which rolls from the first's up to the
/// second's. The orientations yaw and none are kept, and any other becomes aligned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_from_link(
    from: *const Frame,
    to: *const Frame,
    options: *const RawPathOptions,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            Path::from_link(item("from", from)?, item("to", to)?, &read_options(options)?)
        })
    }
}

/// Frees a path that no other thread is using. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_free(path: *mut Path) {
    if !path.is_null() {
        // SAFETY: every path given to the host is a box, and the host frees it once.
        drop(unsafe { Box::from_raw(path) });
    }
}
