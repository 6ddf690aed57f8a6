//! Camera rotations, and the jump in angular velocity that they remove.

use crate::shapes::{closed, oriented, polyline, random_rotation, traced, turn_between};
use crate::support::{assert_near, between, even, points};
use arcway::{
    Axes, DQuat, DVec3, Interpolation, Key, Orientation, Path, PathOptions, Placement, Smoothing,
};

fn rail(options: PathOptions) -> Path {
    let waypoints = points([
        [0.0, 0.0, 0.0],
        [10.0, 2.0, 0.0],
        [14.0, 6.0, 9.0],
        [26.0, 3.0, 7.0],
        [30.0, 1.0, 20.0],
        [18.0, 5.0, 28.0],
    ]);
    Path::from_waypoints(&waypoints, &PathOptions { smoothing: Smoothing::Midpoints, ..options })
        .unwrap()
}

/// The largest change of angular velocity, in radians a unit of distance, where two pieces meet.
fn worst_jump(path: &Path, rotation: impl Fn(f64) -> DQuat) -> f64 {
    const STEP: f64 = 1e-5;
    let spin =
        |from: f64| (rotation(from + STEP) * rotation(from).conjugate()).to_scaled_axis() / STEP;
    let joins = (1..10).map(|half| path.distance_at_parameter(f64::from(half) / 2.0).unwrap());
    joins.map(|join| spin(join - STEP).distance(spin(join))).fold(0.0, f64::max)
}

#[test]
fn camera_rotations_remove_the_jump_that_the_tangent_has() {
    let path = rail(PathOptions::default());
    let mut random = fastrand::Rng::with_seed(10);
    let rotations: Vec<_> = (0..6).map(|_| random_rotation(&mut random)).collect();
    let keyed = rail(PathOptions { rotations: &rotations, ..oriented(Orientation::Free) });

    assert!(worst_jump(&path, |distance| path.pose(distance).unwrap().rotation) > 0.1);
    assert!(worst_jump(&path, |distance| keyed.pose(distance).unwrap().rotation) < 1e-4);
    assert!(
        worst_jump(&path, |distance| path
            .look_at(distance, DVec3::new(10.0, 0.0, 15.0), None)
            .unwrap()
            .rotation)
            < 1e-4
    );
    assert!(
        worst_jump(&path, |distance| path.look_along(distance, 2.0, 3.0).unwrap().rotation) < 1e-4
    );
}

#[test]
fn look_at_faces_its_target_with_a_level_horizon() {
    let target = DVec3::new(10.0, -20.0, 15.0);
    for path in [rail(PathOptions::default()), rail(oriented(Orientation::None))] {
        for distance in even(path.length(), 20) {
            let frame = Axes::Unity.frame(path.look_at(distance, target, None).unwrap());
            assert_near(frame.forward, (target - frame.position).normalize(), 1e-12);
            assert!(frame.right.y.abs() < 1e-12 && frame.up.y > 0.0);
        }
    }
    let line = polyline([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0]]);
    assert_near(
        line.look_at(5.0, DVec3::X * 5.0, None).unwrap().rotation * DVec3::Z,
        DVec3::X,
        1e-12,
    );
    assert_near(
        line.look_at(5.0, DVec3::new(5.0, -9.0, 0.0), None).unwrap().rotation * DVec3::Y,
        DVec3::X,
        1e-12,
    );
}

#[test]
fn look_along_goes_straight_on_past_an_end_and_wraps_at_a_seam() {
    let corner = polyline([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 0.0, 1.0]]);
    assert_near(
        corner.look_along(1.0, 3.0, 4.0).unwrap().rotation * DVec3::Z,
        [0.6, 0.0, 0.8],
        1e-12,
    );
    assert_near(
        crate::shapes::square().look_along(0.0, 3.0, 4.0).unwrap().rotation * DVec3::Z,
        [0.8, 0.0, -0.6],
        1e-12,
    );
}

#[test]
fn look_along_goes_round_a_loop_without_flipping() {
    let circle = traced(1, 16, |_, sin, cos| {
        (DVec3::new(sin, -cos, 0.0) * 5.0, DVec3::new(cos, sin, 0.0) * 5.0)
    });
    let path = Path::from_knots(&circle, &closed()).unwrap();
    let rotations: Vec<_> = even(path.length(), 1000)
        .map(|distance| path.look_along(distance, 1.0, 3.0).unwrap().rotation)
        .collect();
    assert!(
        rotations
            .windows(2)
            .all(|pair| turn_between(pair[0], pair[1]) < 0.007 && pair[0].dot(pair[1]) > 0.0)
    );
}

#[test]
fn look_along_is_as_smooth_in_roll_as_in_yaw_on_banked_track() {
    let mut random = fastrand::Rng::with_seed(20);
    for round in 0..24 {
        let interpolation = [Interpolation::Smooth, Interpolation::Linear][round % 2];
        let keys = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0]
            .map(|at| Key { at, value: between(&mut random, -0.8, 0.8) });
        let plain = rail(PathOptions { closed: round % 3 == 0, ..PathOptions::default() });
        let path = plain.with_roll(&keys, interpolation, Placement::Knot).unwrap();
        let (behind, ahead) = (between(&mut random, 0.5, 3.0), between(&mut random, 0.5, 5.0));
        let rotation = |distance| path.look_along(distance, behind, ahead).unwrap().rotation;
        assert!(worst_jump(&path, rotation) < 1e-4);

        // Nor anywhere between the knots, or across the seam.
        const STEP: f64 = 1e-2;
        let spin = |at: f64| {
            let [from, to] = [at, at + STEP].map(|at| rotation(path.wrap(at).unwrap()));
            (from.conjugate() * to * from.dot(to).signum()).to_scaled_axis() / STEP
        };
        let end = if path.is_closed() { path.length() + 1.0 } else { path.length() - 1.0 };
        let spins: Vec<_> =
            (0..(end / STEP) as u32).map(|step| spin(f64::from(step) * STEP)).collect();
        let worst =
            spins.windows(2).fold(DVec3::ZERO, |worst, pair| worst.max((pair[1] - pair[0]).abs()));
        assert!(worst.z < 0.005, "{worst} by {behind} and {ahead}");

        for distance in even(path.length(), 50) {
            let up = path.frame(distance).unwrap().up;
            let look = |behind, ahead| path.look_along(distance, behind, ahead).unwrap().rotation;
            assert!((look(0.5, 0.5) * DVec3::Y).dot(up) > 0.995);
            // A host may vary the chord with speed.
            let looks: Vec<_> = even(4.0, 400).map(|more| look(1.0, 1.0 + more)).collect();
            assert!(looks.windows(2).all(|pair| turn_between(pair[0], pair[1]) < 0.005));
        }
    }
}
