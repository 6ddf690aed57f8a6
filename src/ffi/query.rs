//! Nearest points, crossings, coordinates, meshing and cameras.

use super::pointers::{ask, give_all, item, list, optional, output};
use super::status::{Status, guard};
use crate::error::{Cause, Error};
use crate::frame::Pose;
use crate::path::Path;
use crate::query::{Crossing, Nearest, PathCoordinates, Plane, Window};
use glam::DVec3;

/// The nearest point of the whole path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_nearest(
    path: *const Path,
    point: *const DVec3,
    out: *mut Nearest,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.nearest(*item("point", point)?)) }
}

/// The nearest point inside a window, which keeps a car on its own leg of a figure of eight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_nearest_within(
    path: *const Path,
    point: *const DVec3,
    window: *const Window,
    out: *mut Nearest,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        ask(path, out, |path| path.nearest_within(*item("point", point)?, *item("window", window)?))
    }
}

/// Writes the nearest point of the whole path to each of `count` points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_nearest_many(
    path: *const Path,
    points: *const DVec3,
    count: usize,
    out: *mut Nearest,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        guard(|| {
            item("path", path)?
                .write_nearest(list("points", points, count)?, output("out", out, count)?)
        })
    }
}

/// Writes up to `capacity` crossings of a plane in order of distance, and sets `count` to the
/// number there are. An end that lies on the plane is a crossing; a touch between the ends is not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_crossings(
    path: *const Path,
    plane: *const Plane,
    out: *mut Crossing,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_all(out, capacity, count, |visit| {
            item("path", path)?.crossings(*item("plane", plane)?, visit)
        })
    }
}

/// The world point at a distance, right and up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_to_world(
    path: *const Path,
    coordinates: *const PathCoordinates,
    out: *mut DVec3,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.to_world(*item("coordinates", coordinates)?)) }
}

/// The distance, right and up of a world point, from the nearest part of `window`, or of the whole
/// path if that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_to_coordinates(
    path: *const Path,
    point: *const DVec3,
    window: *const Window,
    out: *mut PathCoordinates,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        ask(path, out, |path| {
            path.to_coordinates(*item("point", point)?, optional("window", window)?.copied())
        })
    }
}

/// The first distance ahead whose point is `length` away in a straight line from the point at
/// `distance`, or behind if `length` is negative. It wraps on a closed path.
/// ARCWAY_ERROR_NOT_FOUND if the path ends first or never gets that far away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_reach(
    path: *const Path,
    distance: f64,
    length: f64,
    out: *mut f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        ask(path, out, |path| {
            path.reach(distance, length)?
                .ok_or_else(|| Error::new("path", Cause::NotFound("point at that length")))
        })
    }
}

/// Writes up to `capacity` increasing distances from 0 to the length, and sets `count` to the
/// number there are. The lines between their points stay within `deviation` of the path, and keep
/// its corners. If `spacing` is not 0, none is further than that from the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_mesh_distances(
    path: *const Path,
    deviation: f64,
    spacing: f64,
    out: *mut f64,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_all(out, capacity, count, |visit| {
            item("path", path)?.mesh_distances(
                deviation,
                (spacing != 0.0).then_some(spacing),
                visit,
            )
        })
    }
}

/// The pose at a distance that faces `target`, with up as near as it can be to `up`, or to world
/// up if that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_look_at(
    path: *const Path,
    distance: f64,
    target: *const DVec3,
    up: *const DVec3,
    out: *mut Pose,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        ask(path, out, |path| {
            path.look_at(distance, *item("target", target)?, optional("up", up)?.copied())
        })
    }
}

/// The pose at a distance that faces along the chord from the point `behind` to the point `ahead`.
/// It keeps the horizon level where the path does, and banks and loops with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_look_along(
    path: *const Path,
    distance: f64,
    behind: f64,
    ahead: f64,
    out: *mut Pose,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.look_along(distance, behind, ahead)) }
}
