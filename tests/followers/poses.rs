//! A follower's own pose: offsets round corners, facing, and upright sprites.

use crate::support::{assert_near, between};
use crate::*;
use std::f64::consts::PI;

fn flat(points: &[[f64; 2]], axes: Axes, closed: bool) -> Path {
    let points: Vec<_> = points.iter().map(|&[x, y]| DVec3::new(x, y, 0.0)).collect();
    Path::from_polyline(&points, &PathOptions { axes, closed, ..PathOptions::default() }).unwrap()
}

fn frame(path: &Path, cart: &Follower) -> Frame {
    path.axes().frame(cart.pose(path).unwrap())
}

/// The longest move and the greatest turn in any step of a lap, and across the seam.
fn worst_step(path: &Path, offset: f64, stride: f64) -> (f64, f64) {
    let wrap = if path.is_closed() { Wrap::Loop } else { Wrap::Clamp };
    let mut cart = Follower { offset, ..moving(path, wrap, stride) };
    let (mut last, mut longest, mut sharpest) = (cart.pose(path).unwrap(), 0.0_f64, 0.0_f64);
    for _ in 0..(path.length() / stride) as usize + 3 {
        run(path, &mut cart, [1.0], 0);
        let pose = cart.pose(path).unwrap();
        longest = longest.max(pose.position.distance(last.position));
        sharpest = sharpest.max(2.0 * libm::acos(pose.rotation.dot(last.rotation).abs().min(1.0)));
        last = pose;
    }
    (longest / stride, sharpest)
}

#[test]
fn an_offset_goes_round_any_one_corner_smoothly() {
    for degrees in (5..=180).step_by(5) {
        let (sine, cosine) = libm::sincos(f64::from(degrees) * PI / 180.0);
        let points = [[-100.0, 0.0], [0.0, 0.0], [100.0 * cosine, 100.0 * sine]];
        for offset in [-16.0, 16.0] {
            let (longest, sharpest) =
                worst_step(&flat(&points, Axes::PlaneYDown, false), offset, 1.0);
            assert!(longest < 2.0 && sharpest < 0.07, "{degrees} {offset}: {longest} {sharpest}");
        }
    }
}

#[test]
fn no_step_beside_any_polyline_is_over_twice_the_usual_one() {
    let (mut random, mut checked) = (fastrand::Rng::with_seed(11), 0);
    for round in 0..600 {
        let (unit, is_flat) = ([0.01, 1.0, 100.0][round % 3], round % 2 == 0);
        let offset = between(&mut random, -2.0, 2.0) * unit;
        // From legs far shorter than the offset to legs far longer.
        let size = unit * [0.3, 2.0, 15.0][random.usize(..3)];
        let mut points = vec![DVec3::ZERO];
        for _ in 0..random.usize(3..40) {
            let DVec3 { x, y, z } = support::in_cube(&mut random, size);
            // No leg is a lift, along which the frame itself would spin.
            let leg = DVec3::new(x, x * y / size, z);
            points
                .push(points[points.len() - 1] + if is_flat { DVec3::new(x, y, 0.0) } else { leg });
        }
        let axes = if is_flat { Axes::PlaneYUp } else { Axes::Godot };
        let orientation = [Orientation::Yaw, Orientation::Transport][random.usize(..2)];
        let options =
            PathOptions { axes, orientation, closed: random.bool(), ..Default::default() };
        let path = Path::from_polyline(&points, &options).unwrap();
        // A closed path may be shorter than the window, or may twist along its legs to close.
        let twists = !is_flat && orientation == Orientation::Transport;
        if path.is_closed() && (path.length() < 4.0 * offset.abs() || twists) {
            continue;
        }
        let stride = path.length() / between(&mut random, 100.0, 600.0);
        let (longest, _) = worst_step(&path, offset, stride);
        assert!(longest <= 2.0 + 1e-6, "round {round}: {longest}");
        checked += 1;
    }
    assert!(checked > 450, "{checked}");
}

#[test]
fn the_seam_of_a_closed_polyline_is_a_corner_like_any_other() {
    let square = flat(&[[0., 0.], [40., 0.], [40., 40.], [0., 40.]], Axes::PlaneYUp, true);
    for offset in [-8.0, 8.0] {
        let (longest, sharpest) = worst_step(&square, offset, 0.5);
        assert!(longest < 1.5 && sharpest < 0.03, "{longest} {sharpest}");
    }
}

#[test]
fn a_cusp_and_a_step_in_roll_are_corners_too() {
    let controls = support::points([[0., 0., 0.], [90., 0., 90.], [0., 0., 90.], [90., 0., 0.]]);
    let cusp = Path::from_cubics(&controls, &PathOptions::default()).unwrap();
    let keys = [Key { at: 0.0, value: 0.0 }, Key { at: 50.0, value: 1.5 }];
    let rolled = line(100.0).with_roll(&keys, Interpolation::Stepped, Placement::Distance).unwrap();
    for path in [cusp, rolled] {
        assert!(worst_step(&path, 1.0, 0.25).0 < 2.0);
    }
}

#[test]
fn an_offset_never_backs_up_inside_a_right_angle_and_is_exact_away_from_it() {
    let path = flat(&[[-100.0, 0.0], [0.0, 0.0], [0.0, 100.0]], Axes::PlaneYUp, false);
    let at = |distance: f64, offset: f64| {
        Follower { distance, offset, ..Follower::new(&path) }.pose(&path).unwrap().position
    };
    for distance in support::even(199.0, 1990) {
        let step = at(distance + 0.1, -16.0) - at(distance, -16.0);
        assert!(step.min_element() > -1e-9 && step.length() > 0.01, "{distance}: {step}");
    }
    assert_near(at(68.0, 16.0), [-32.0, -16.0, 0.0], 1e-6);
    assert_near(at(132.0, 16.0), [16.0, 32.0, 0.0], 1e-6);
    assert_near(at(100.0, 16.0), DVec3::new(1.0, -1.0, 0.0).normalize() * 16.0, 1e-6);
    assert_eq!(Follower { distance: 99.9, ..Follower::new(&path) }.pose(&path), path.pose(99.9));
}

#[test]
fn a_patrol_faces_its_travel_and_stays_upright() {
    for axes in [Axes::Unity, Axes::Godot, Axes::Gltf, Axes::Unreal] {
        let options = PathOptions { axes, ..PathOptions::default() };
        let path = Path::from_polyline(&[DVec3::ZERO, DVec3::X * 10.0], &options).unwrap();
        let start =
            Follower { offset: 1.0, facing: Facing::Travel, ..moving(&path, Wrap::PingPong, 1.0) };
        let (mut guard, side) = (start, frame(&path, &start).position);
        for (seconds, x, way) in [(7.0, 7.0, 1.0), (7.0, 6.0, -1.0), (7.0, 1.0, 1.0)] {
            run(&path, &mut guard, [seconds], 0);
            let Frame { position, forward, up, .. } = frame(&path, &guard);
            assert_near(position, side + DVec3::X * x, 1e-6);
            assert_near(forward, DVec3::X * way, 1e-6);
            assert_near(up, axes.rest().up, 1e-6);
        }
    }
}

#[test]
fn at_rest_it_faces_the_way_that_it_last_went() {
    let path = line(100.0);
    let mut cart = Follower { distance: 50.0, facing: Facing::Travel, ..Follower::new(&path) };
    for way in [1.0, -1.0, 1.0] {
        for speed in [way, 0.0] {
            cart.speed = speed;
            run(&path, &mut cart, frames(3, 0.1), 0);
            assert_near(frame(&path, &cart).forward, DVec3::X * way, 1e-6);
        }
    }
    cart.move_with(&path, -1.0, drop).unwrap();
    assert_near(frame(&path, &cart).forward, DVec3::NEG_X, 1e-6);
    cart.facing = Facing::Path;
    assert_near(frame(&path, &cart).forward, DVec3::X, 1e-6);
}

#[test]
fn a_sprite_is_upright_and_tilted_whichever_way_the_path_or_the_travel_goes() {
    for axes in [Axes::PlaneYUp, Axes::PlaneYDown] {
        let uphill = (DVec3::NEG_X * 4.0 + axes.rest().up * 3.0) / 5.0;
        let top = (DVec3::X * 3.0 + axes.rest().up * 4.0) / 5.0;
        let drawn_leftwards = flat(&[[0.0, 0.0], [uphill.x, uphill.y]], axes, false);
        let drawn_rightwards = flat(&[[uphill.x, uphill.y], [0.0, 0.0]], axes, false);
        for (path, speed) in [(&drawn_leftwards, 1.0), (&drawn_rightwards, -1.0)] {
            for (upright, forward, up) in [
                (Upright::Off, uphill, -top),
                (Upright::Mirror, uphill, top),
                (Upright::Tilt, -uphill, top),
            ] {
                let sprite = Follower {
                    upright,
                    facing: Facing::Travel,
                    ..moving(path, Wrap::Clamp, speed)
                };
                assert_near(frame(path, &sprite).forward, forward, 1e-6);
                assert_near(frame(path, &sprite).up, up, 1e-6);
                let going_right = Follower { speed: -speed, ..sprite };
                assert_near(frame(path, &going_right).up, top, 1e-6);
            }
        }
    }
}

#[test]
fn a_crowd_of_any_size_has_the_bits_of_each_followers_pose() {
    let mut random = fastrand::Rng::with_seed(12);
    let maze =
        flat(&[[0., 0.], [40., 0.], [40., 30.], [10., 30.], [10., 9.]], Axes::PlaneYDown, true);
    for path in [maze, circuit(PathOptions::default())] {
        for count in [1, 15, 16, 300] {
            let follower = |_| Follower {
                distance: between(&mut random, 0.0, path.length()),
                offset: f64::from(random.i32(-2..=2)),
                facing: [Facing::Path, Facing::Travel][random.usize(..2)],
                upright: [Upright::Off, Upright::Mirror, Upright::Tilt][random.usize(..3)],
                ..moving(&path, WRAPS[random.usize(..3)], between(&mut random, -9.0, 9.0))
            };
            let mut crowd: Vec<_> = (0..count).map(follower).collect();
            let mut poses = vec![Pose::default(); count];
            for _ in 0..20 {
                path.advance_crowd_with(&mut crowd, 0.3, CrowdPoses::Doubles(&mut poses), drop)
                    .unwrap();
                assert!(crowd.iter().map(|one| one.pose(&path).unwrap()).eq(poses.iter().copied()));
            }
        }
    }
}
