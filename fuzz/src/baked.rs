//! Baking a path, and every call that reads the result.

use crate::checks::{many, stepped, strided, succeeded};
use crate::input::Input;
use arcway::ffi::*;
use arcway::*;
use std::ptr::null_mut;

/// The most bytes of path that are baked. More are allowed, but only spend the fuzzer's time.
const MAX_MEMORY: usize = 200_000;

pub fn bake_and_read(input: &Input, source: &Path) {
    let (tolerance, angle, origin) = (input.up_to(0.01), input.up_to(0.01), input.vector());
    let (path, origin, mut made) = (input.pointer(source), input.optional(&origin), null_mut());
    if source.memory() > MAX_MEMORY {
        return;
    }
    unsafe {
        if succeeded(arcway_path_bake_with_angle(path, tolerance, angle, origin, &mut made)) {
            read(input, source, &*made);
        } else {
            assert!(made.is_null());
        }
        arcway_baked_free(made);
    }
}

fn read(input: &Input, path: &Path, source: &Baked) {
    // Repeated, so that a few bytes fill a whole block.
    let distances = input.list(19, || input.distance(path)).repeat(1 + input.below(8));
    let (baked, room) = (input.pointer(source), distances.len());
    let (first, count) = (input.array(&distances), input.count(&distances));
    let distance = input.distance(path);
    let _ = unsafe {
        [
            many(3, |out| arcway_baked_position(baked, distance, out)),
            many(7, |out| arcway_baked_pose(baked, distance, out)),
            strided(input, room, 3, |out, stride| {
                arcway_baked_positions(baked, first, count, out, stride)
            }),
            strided(input, room, 7, |out, stride| {
                arcway_baked_poses(baked, first, count, out, stride)
            }),
        ]
    };
    let follower = |&distance| Follower { distance, offset: input.number(), ..Follower::new(path) };
    let mut crowd: Vec<_> = distances.iter().map(follower).collect();
    let (call, width) = match input.flag() {
        true => (
            arcway_crowd_advance_baked as unsafe extern "C" fn(_, _, _, _, _, _, _, _, _, _) -> _,
            7,
        ),
        false => (arcway_crowd_advance_baked_2d as _, 4),
    };
    let (path_pointer, dt) = (input.pointer(path), input.up_to(3.0));
    let _ = stepped(input, |events, capacity, step| {
        strided(input, room, width, |out, stride| unsafe {
            call(
                path_pointer,
                baked,
                crowd.as_mut_ptr(),
                room,
                dt,
                out,
                stride,
                events,
                capacity,
                step,
            )
        })
    });
    for distance in
        distances.into_iter().chain((0..=40).map(|n| path.length() * f64::from(n) / 40.0))
    {
        if let Ok(pose) = source.pose(distance) {
            check_promise(path, source, distance, pose);
        }
    }
}

/// The pose is within the tolerances of the path's, plus what that changes by in the 1e-14 of the
/// length that a distance is read to.
fn check_promise(path: &Path, baked: &Baked, distance: f64, pose: BakedPose) {
    let distance = distance.clamp(0.0, path.length());
    let exact = |step: i32| {
        let nearby = distance + f64::from(step) * 5e-16 * path.length();
        path.pose(nearby.clamp(0.0, path.length())).unwrap()
    };
    let gaps = |other: Pose| {
        let exact = exact(0);
        [other.position.distance(exact.position), 2.0 * (other.rotation - exact.rotation).length()]
    };
    let blur = |part: usize| (-20..=20).map(|step| gaps(exact(step))[part]).fold(0.0, f64::max);
    let [gap, turn] = gaps(Pose {
        position: baked.origin() + DVec3::from(pose.position.map(f64::from)),
        rotation: DQuat::from_array(pose.rotation.map(f64::from)),
    });
    let rounding = 2.4e-7 * exact(0).position.distance(baked.origin());
    let allowed = [baked.tolerance() + rounding, baked.angle_tolerance()];
    for (part, error) in [gap, turn].into_iter().enumerate() {
        let is_kept = error <= allowed[part] || error <= allowed[part] + blur(part);
        assert!(is_kept, "{pose:?} at {distance} of {baked:?} is not {:?}", exact(0));
    }
}
