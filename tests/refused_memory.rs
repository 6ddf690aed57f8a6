//! Refuses each allocation in turn. One that cannot fail gently would abort this program.

#![allow(unsafe_code, reason = "an allocator and the C functions need it")]

use arcway::ffi::{Status, arcway_path_free, arcway_path_reversed};
use arcway::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// How many more allocations this thread is given.
    static RATION: Cell<usize> = const { Cell::new(usize::MAX) };
    static HELD_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Rationed;

#[global_allocator]
static ALLOCATOR: Rationed = Rationed;

// SAFETY: it only passes calls on to the system's allocator, or refuses them.
unsafe impl GlobalAlloc for Rationed {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(left) = RATION.get().checked_sub(1) else { return std::ptr::null_mut() };
        RATION.set(left);
        HELD_BYTES.set(HELD_BYTES.get() + layout.size() as isize);
        // SAFETY: the caller's promises are the ones that it needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD_BYTES.set(HELD_BYTES.get() - layout.size() as isize);
        // SAFETY: the block came from it.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Gives `attempt` one more allocation each time until it succeeds. None may leak.
#[track_caller]
fn ration(attempt: impl Fn() -> bool) {
    let works_with = |ration| {
        let held = HELD_BYTES.get();
        RATION.set(ration);
        let worked = attempt();
        RATION.set(usize::MAX);
        assert_eq!(HELD_BYTES.get(), held, "it leaked with {ration} allocations");
        worked
    };
    assert!(!works_with(0) && (1..1000).any(works_with));
}

#[track_caller]
fn fails_gently<T>(make: impl Fn() -> Result<T>) {
    let other_cause = Cell::new(None);
    ration(|| {
        let error = make().err();
        other_cause.set(other_cause.get().or(error.filter(|e| e.cause != Cause::OutOfMemory)));
        error.is_none()
    });
    assert_eq!(other_cause.get(), None);
}

fn points() -> [DVec3; 7] {
    [[0, 0, 0], [4, 0, 1], [5, 9, 1], [2, 9, 4], [2, 0, 5], [-3, 1, 5], [-4, 0, 1]]
        .map(|point| DVec3::from(point.map(f64::from)))
}

#[test]
fn every_way_of_building_fails_gently() {
    use {Orientation::*, Smoothing::*};
    let (points, rotations) = (points(), [DQuat::from_xyzw(0.0, 0.6, 0.0, 0.8); 7]);
    for closed in [false, true] {
        let plain = PathOptions { closed, ..PathOptions::default() };
        let knots =
            points.map(|position| Knot { position, handle_out: DVec3::X, ..Knot::default() });
        fails_gently(|| Path::from_knots(&knots, &plain));
        fails_gently(|| Path::from_cubics(&points, &plain));
        fails_gently(|| Path::from_polyline(&points, &plain));
        fails_gently(|| Path::from_quadratics(&points, &PathOptions { chords: Some(8), ..plain }));
        fails_gently(|| Path::from_polyline(&points, &PathOptions { corner_radius: 1.0, ..plain }));
        fails_gently(|| Path::from_polyline(&points, &plain)?.offset(0.1, 0.0));
        fails_gently(|| Path::from_recording(&points, 0.1, &plain));
        let (axis, start) = (DVec3::Y, DVec3::X);
        let arc = CircularArc { axis, start, radians: 3.0, ..CircularArc::default() };
        fails_gently(|| Path::from_arc(&arc, &plain));
        for smoothing in [CatmullRom, CubicSpline, Midpoints, Monotone] {
            for orientation in [Level, Yaw, Transport, Aligned, Free, None] {
                let options =
                    PathOptions { smoothing, orientation, rotations: &rotations, ..plain };
                fails_gently(|| Path::from_waypoints(&points, &options));
            }
        }
    }
}

#[test]
fn attaching_and_deriving_fail_gently() {
    let keys = [Key { at: 1.0, value: 0.0 }, Key { at: 9.0, value: 2.0 }];
    let limits = SpeedLimits { top: 70.0, lateral: 12.0, acceleration: 6.0, braking: 10.0 };
    let attachments: [&dyn Fn(&Path) -> _; 6] = [
        &|path| path.with_timing(&keys, Placement::Distance),
        &|path| path.with_speed_limits(2, limits),
        &|path| path.with_markers(&[Marker { distance: 2.0, id: 1 }]),
        &|path| path.with_channel(1, &keys, Interpolation::Smooth, Placement::Distance),
        &|path| path.with_roll(&keys, Interpolation::Smooth, Placement::Distance),
        &|path| path.with_gaps(&[Gap { from: 1.0, to: 2.0 }], Placement::Knot),
    ];
    let mut path = Path::from_waypoints(&points(), &PathOptions::default()).unwrap();
    for attach in attachments {
        fails_gently(|| attach(&path));
        path = attach(&path).unwrap();
    }
    fails_gently(|| path.slice(1.0, 20.0));
    fails_gently(|| path.reversed());
    fails_gently(|| path.offset_by_channel(1, 0.01, 0.0));
    let ends = [1.0, 9.0].map(|distance| path.frame(distance).unwrap());
    fails_gently(|| Path::from_link(&ends[0], &ends[1], &PathOptions::default()));
    fails_gently(|| path.bake(&BakeOptions::default()));
    fails_gently(|| path.moved(Pose { position: DVec3::ONE, rotation: DQuat::IDENTITY }));
    fails_gently(|| Path::join(&[&path, &path], JoinOptions { align: true, closed: false }));
}

#[test]
fn networks_and_routes_that_need_no_search_fail_gently() {
    let whole = Path::from_waypoints(&points(), &PathOptions::default()).unwrap();
    let paths = [whole.slice(0.0, 9.0).unwrap(), whole.slice(9.01, 20.0).unwrap()];
    let options = NetworkOptions { two_way: true, forks: true, gap: 0.1, ..Default::default() };
    let build = || Network::from_paths(&paths.each_ref(), &options);
    fails_gently(build);
    let network = build().unwrap();
    let wander = || network.route_by_choices(Place::new(0, 1.0), &[0]);
    fails_gently(wander);
    let route = wander().unwrap();
    fails_gently(|| route.slice(2.0, 12.0));
    fails_gently(|| route.reversed());
}

#[test]
fn handing_a_path_to_a_c_host_fails_gently() {
    let path = Path::from_polyline(&points(), &PathOptions::default()).unwrap();
    ration(|| {
        let mut out = std::ptr::null_mut();
        // SAFETY: both pointers are valid, and `out` is then null or a path to free.
        let status = unsafe { (arcway_path_reversed(&path, &mut out), arcway_path_free(out)).0 };
        assert_eq!(status, if out.is_null() { Status::ErrorOutOfMemory } else { Status::Ok });
        status == Status::Ok
    });
}
