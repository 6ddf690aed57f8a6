//! Frames on paths from real games and drawings, with their authors' ups and tilts.

use crate::frames::{ORIENTATIONS, assert_orthonormal};
use crate::shapes::{oriented, turn_between};
use crate::support::real::{self, RealPath};
use crate::support::{assert_near, even};
use arcway::{
    Axes, DQuat, DVec3, Frame, Interpolation, Key, Orientation, Path, PathOptions, Placement,
};

fn as_authored(real: &RealPath, orientation: Orientation, axes: Axes) -> Path {
    let knots = real.path().knot_count();
    let ups = if real.ups.is_empty() { vec![DVec3::Y; knots] } else { real.ups.clone() };
    let rotations: Vec<_> =
        ups.iter().map(|up| DQuat::from_rotation_arc(DVec3::Y, up.normalize())).collect();
    let path =
        real.build(PathOptions { axes, ups: &ups, rotations: &rotations, ..oriented(orientation) });
    let tilts: Vec<_> = real
        .tilts
        .iter()
        .enumerate()
        .map(|(knot, &value)| Key { at: knot as f64, value })
        .collect();
    path.with_roll(&tilts, Interpolation::Smooth, Placement::Knot).unwrap()
}

/// Narrows down each large turn between two distances. One that stays large is a jump, which is
/// allowed only where the tangent jumps too.
fn assert_no_flip(path: &Path, orientation: Orientation, from: f64, to: f64, name: &str) {
    let [a, b] = [from, to].map(|distance| path.pose(distance).unwrap().rotation);
    if a.dot(b) > 0.0 && turn_between(a, b) < 0.02 {
        return;
    }
    if to - from > 1e-9 {
        assert_no_flip(path, orientation, from, (from + to) / 2.0, name);
        return assert_no_flip(path, orientation, (from + to) / 2.0, to, name);
    }
    let heading = |distance: f64| {
        let forward = path.forward(distance.clamp(0.0, path.length())).unwrap();
        if orientation == Orientation::Yaw {
            forward.with_y(0.0).normalize_or(DVec3::Y)
        } else {
            forward
        }
    };
    // A hairpin within 1,000 tolerances counts as a cusp.
    let change = |reach: f64| heading(from - reach).distance(heading(to + reach));
    let corner = change(1e-6) > 1e-3 || change(1e-3) > 1.9;
    assert!(corner && a.dot(b) > -1e-9, "{name}, {orientation:?}: {a} to {b} at {from}");
}

#[test]
#[ignore = "needs ARCWAY_SHARED"]
fn frames_are_unit_and_neither_flip_nor_show_a_seam() {
    for real in real::paths() {
        let all_axes =
            if real.flat { &[Axes::Unity, Axes::PlaneYDown][..] } else { &[Axes::Unity] };
        for (orientation, &axes) in
            ORIENTATIONS.into_iter().flat_map(|rule| all_axes.iter().map(move |axes| (rule, axes)))
        {
            let path = as_authored(&real, orientation, axes);
            let distances: Vec<_> = even(path.length(), 3000).collect();
            for pair in distances.windows(2) {
                assert_orthonormal(&path, pair[0]);
                assert_no_flip(&path, orientation, pair[0], pair[1], &real.name);
            }
            let [start, end] =
                [0.0, path.length()].map(|distance| path.pose(distance).unwrap().rotation);
            assert!(!real.closed || turn_between(start, end) < 1e-12);
        }
    }
}

/// Each recorded coaster, with the frame at each waypoint and the up recorded there.
fn recorded_rides(orientation: Orientation) -> impl Iterator<Item = (String, Vec<(Frame, DVec3)>)> {
    real::paths().into_iter().filter(|real| real.name.starts_with("coaster_kex")).map(move |real| {
        let path = as_authored(&real, orientation, Axes::Unity);
        let frame = |knot| path.frame(path.knot_distance(knot).unwrap()).unwrap();
        (real.name, real.ups.iter().enumerate().map(|(knot, &up)| (frame(knot), up)).collect())
    })
}

#[test]
#[ignore = "needs ARCWAY_SHARED"]
fn aligned_coasters_keep_their_recorded_up() {
    for (_, ride) in recorded_rides(Orientation::Aligned) {
        for (frame, up) in ride {
            assert_near(frame.up, up.reject_from(frame.forward).normalize(), 1e-6);
        }
    }
}

#[test]
#[ignore = "needs ARCWAY_SHARED"]
fn level_coasters_are_upside_down_on_their_loops_and_nowhere_else() {
    for (name, ride) in recorded_rides(Orientation::Level) {
        let mut inverted = 0;
        // Near vertical, neither is up nor down.
        for (frame, recorded) in ride.into_iter().filter(|(_, recorded)| recorded.y.abs() > 0.2) {
            assert_eq!(frame.up.y < 0.0, recorded.y < 0.0, "{name} at {}", frame.position);
            inverted += usize::from(frame.up.y < 0.0);
        }
        assert!(inverted > 100, "{name}");
    }
}
