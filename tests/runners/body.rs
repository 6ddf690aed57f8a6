//! The rules of the body step, one tick at a time, with frames made by hand.

use crate::support::assert_close;
use arcway::*;
use bytemuck::bytes_of;

const DT: f64 = 1.0 / 60.0;
const UP: DVec3 = DVec3::Y;

/// From the origin to `end`, with gravity vertical at both.
pub fn stride_to(end: DVec3) -> Stride {
    let (axes, from) = (Axes::Unity, Axes::Unity.rest());
    Stride { from, to: Frame { position: end, ..from }, had_floor: true, floor: true, dt: DT, axes }
}

/// A stride of 1 along +Z in which the floor drops by `drop`.
fn dropping(drop: f64) -> Stride {
    stride_to(DVec3::new(0.0, -drop, 1.0))
}

fn over_a_gap() -> Stride {
    Stride { had_floor: false, floor: false, ..dropping(0.0) }
}

fn pitched(end: DVec3, angle: f64) -> Stride {
    let to = Axes::Unity.frame(Pose { position: end, rotation: DQuat::from_rotation_x(-angle) });
    Stride { to, ..stride_to(end) }
}

/// A point swept against the plane through `point`.
pub fn plane(point: DVec3, normal: DVec3) -> impl FnMut(&Sweep) -> Result<Option<Hit>> {
    move |sweep| {
        let [from, to] = [sweep.from, sweep.to].map(|end| (end - point).dot(normal));
        let hit = Hit { fraction: from / (from - to), normal, collider: 7, ..Hit::default() };
        Ok((from >= 0.0 && to < 0.0).then_some(hit))
    }
}

fn step(body: &mut Body, stride: Stride, world: Option<&mut dyn World>) -> BodyReport {
    body.step(&stride, &RunnerOptions { gravity: 20.0, ..Default::default() }, world).unwrap()
}

/// Runs one tick from the origin, over a support at the height `shelf` if there is one.
fn run(stride: Stride, shelf: Option<f64>) -> (Body, BodyReport) {
    let mut body = Body::default();
    let mut world = plane(UP * shelf.unwrap_or(-100.0), UP);
    let report = step(&mut body, stride, Some(&mut world));
    (body, report)
}

#[track_caller]
fn assert_runs_at(body: Body, position: DVec3) {
    assert_eq!(
        (body.position, body.state, body.vertical_speed),
        (position, RunnerState::Running, 0.0)
    );
}

fn flying(height: f64, speed: f64) -> Body {
    let mut body = Body::at(UP * height);
    body.launch(speed).unwrap();
    body
}

#[test]
fn within_a_skin_of_the_floor_or_under_it_the_body_moves_to_the_base() {
    for drop in [0.01, 0.0, -2.0] {
        let (body, report) = run(dropping(drop), None);
        assert_runs_at(body, dropping(drop).to.position);
        assert_eq!((report.progress, report.sweeps), (1.0, 1));
    }
}

#[test]
fn a_support_above_the_floor_is_moved_down_onto() {
    let (body, _) = run(dropping(5.0), Some(-0.2));
    assert!(body.position.distance(DVec3::new(0.0, -0.2, 1.0)) < 1e-12);
    assert!(!body.is_airborne());
}

#[test]
fn a_support_below_the_floor_leaves_the_body_on_the_floor() {
    assert_runs_at(run(dropping(0.125), Some(-0.2)).0, DVec3::new(0.0, -0.125, 1.0));
}

#[test]
fn with_no_support_a_drop_within_the_fall_threshold_is_followed() {
    assert_runs_at(run(dropping(0.3), None).0, DVec3::new(0.0, -0.3, 1.0));
}

#[test]
fn with_no_support_in_reach_a_deeper_drop_starts_a_fall_and_ends_the_tick() {
    for (drop, shelf) in [(0.301, None), (5.0, Some(-0.31))] {
        let (body, report) = run(dropping(drop), shelf);
        assert_eq!((body.position, body.vertical_speed), (DVec3::Z, 0.0));
        assert!(body.is_airborne() && report.fell == 1);
    }
}

#[test]
fn a_surface_past_the_slope_limit_is_not_a_support() {
    for (degrees, falls) in [(44.0_f64, false), (46.0, true)] {
        let normal = DQuat::from_rotation_z(degrees.to_radians()) * UP;
        let mut body = Body::default();
        step(&mut body, dropping(5.0), Some(&mut plane(UP * -0.1, normal)));
        assert_eq!(body.is_airborne(), falls);
    }
}

#[test]
fn in_a_gap_the_body_keeps_its_height_and_needs_a_support() {
    let (body, report) = run(over_a_gap(), None);
    assert_eq!((body.position, report.fell), (DVec3::Z, 1));
    let (body, report) = run(over_a_gap(), Some(-0.25));
    assert_close(body.position.y, -0.25, 1e-12);
    assert_eq!(report.fell, 0);
}

#[test]
fn a_sunk_body_has_no_floor_until_it_is_back_within_the_step_height() {
    let leave_gap = |depth: f64, speed: f64| {
        let mut body = flying(-depth, 0.0);
        step(&mut body, over_a_gap(), None);
        body.launch(speed).unwrap();
        let still = Stride { from: over_a_gap().to, ..dropping(0.0) };
        (1..=60).find(|_| step(&mut body, still, None).landed.is_some())
    };
    assert_eq!(leave_gap(0.29, 0.0), Some(1));
    assert_eq!(leave_gap(0.31, 0.0), None);
    // From 1.003 down, 8t - 10t² first passes 0.703 in the seventh tick.
    assert_eq!(leave_gap(1.0, 8.0), Some(8));
}

#[test]
fn the_offset_moves_towards_the_steered_one_at_a_limited_speed() {
    let mut body = Body { offset: -0.2, ..Body::at(DVec3::X * 0.1) };
    for expected in [0.1 - 8.0 * DT, 0.1 - 16.0 * DT, -0.2, -0.2] {
        step(&mut body, stride_to(DVec3::ZERO), None);
        assert_close(body.position.x, expected, 1e-15);
    }
}

#[test]
fn height_is_carried_along_the_mean_of_the_two_ups() {
    let stride = pitched(DVec3::new(0.0, 0.1, 1.0), 0.5);
    let (start, up) = (UP * 2.0, stride.to.up);
    let height = (start - stride.to.position).dot(UP + up) / (1.0 + UP.dot(up));
    let mut body = flying(2.0, 0.0);
    step(&mut body, stride, None);
    let expected = stride.to.position + (height - 10.0 * DT * DT) * up;
    assert!(body.position.distance(expected) < 1e-14);
}

#[test]
fn past_sixty_degrees_the_old_height_is_kept() {
    for angle in [1.1, std::f64::consts::PI] {
        let (stride, mut body) = (pitched(DVec3::Z, angle), flying(2.0, 0.0));
        step(&mut body, stride, None);
        assert!(body.position.distance(DVec3::Z + (2.0 - 10.0 * DT * DT) * stride.to.up) < 1e-14);
    }
}

#[test]
fn a_fast_runner_sticks_to_the_floor_through_a_corner_wherever_the_tick_meets_it() {
    for angle in [-0.9, 0.9] {
        for before in [0.0, 0.5, 1.5, 3.0] {
            let after = DQuat::from_rotation_x(-angle) * DVec3::Z * (3.0 - before);
            let stride = pitched(DVec3::Z * before + after, angle);
            assert_runs_at(run(stride, None).0, stride.to.position);
        }
    }
}

#[test]
fn gravity_is_integrated_exactly() {
    let mut body = flying(1.0, 8.0);
    for time in (1..=40).map(|tick| f64::from(tick) * DT) {
        step(&mut body, stride_to(DVec3::ZERO), None);
        assert_close(body.position.y, 1.0 + 8.0 * time - 10.0 * time * time, 1e-13);
        assert_close(body.vertical_speed, 8.0 - 20.0 * time, 1e-13);
    }
}

#[test]
fn reaching_the_floor_is_a_landing_even_on_the_way_up() {
    let mut body = flying(0.0, 8.0);
    let report = step(&mut body, dropping(-0.5), None);
    assert_runs_at(body, DVec3::new(0.0, 0.5, 1.0));
    assert_eq!(report.landed, Contact { normal: UP, collider: 0 });
}

#[test]
fn coming_down_on_a_support_is_a_landing() {
    let mut body = flying(2.1, -12.0);
    let report = step(&mut body, dropping(0.0), Some(&mut plane(UP * 2.0, UP)));
    assert!(body.position.distance(DVec3::new(0.0, 2.0, 1.0)) < 1e-12);
    assert_eq!((body.is_airborne(), body.vertical_speed, report.landed.collider), (false, 0.0, 7));
}

#[test]
fn a_ceiling_sets_the_vertical_speed_to_zero() {
    let mut body = flying(1.9, 12.0);
    let report = step(&mut body, dropping(0.0), Some(&mut plane(UP * 2.0, -UP)));
    assert!(body.position.distance(DVec3::new(0.0, 1.98, 1.0)) < 1e-12);
    assert_eq!((body.vertical_speed, report.bumped.normal), (0.0, -UP));
}

#[test]
fn a_jump_works_while_running_and_for_the_grace_time_after_an_edge() {
    let (mut body, _) = run(over_a_gap(), None);
    let still = Stride { from: over_a_gap().to, ..over_a_gap() };
    for _ in 0..5 {
        step(&mut body, still, None);
    }
    let mut jumper = body;
    jumper.jump(8.0).unwrap();
    assert_eq!(jumper.vertical_speed, 8.0);
    assert!(jumper.jump(8.0).is_err());

    step(&mut body, Stride { dt: 2.0 * DT, ..still }, None);
    let late = body;
    assert!(body.jump(8.0).is_err());
    assert_eq!(bytes_of(&body), bytes_of(&late));
    body.launch(3.0).unwrap();
    assert_eq!(body.vertical_speed, 3.0);
}

#[test]
fn a_blocked_tick_makes_the_part_of_its_stride_that_the_body_did() {
    for way in [1.0, -1.0] {
        let mut body = Body::default();
        let mut wall = plane(DVec3::Z * 0.51 * way, DVec3::Z * -way);
        let report = step(&mut body, stride_to(DVec3::Z * 2.0 * way), Some(&mut wall));
        assert_close(body.position.z, 0.5 * way, 1e-12);
        assert_close(report.progress, 0.25, 1e-12);
    }
}

#[test]
fn blocked_on_a_slope_the_body_stays_on_the_floor_and_can_jump() {
    for slope in [0.2, -0.2] {
        let (mut body, stride) = (Body::default(), dropping(slope));
        let mut wall = plane(DVec3::Z * 0.01, -DVec3::Z);
        step(&mut body, stride, Some(&mut wall));
        assert!(body.position.length() < 1e-12 && !body.is_airborne());
        body.jump(8.0).unwrap();
        for _ in 0..24 {
            step(&mut body, stride, Some(&mut wall));
        }
        assert!(body.position.distance(UP * 1.6) < 1e-12, "{}", body.position);
    }
}

#[test]
fn unsound_strides_and_options_are_refused_by_name() {
    let (good, options) = (dropping(0.0), RunnerOptions::default());
    let refusal = |stride, options| Body::default().step(&stride, &options, None).unwrap_err();
    let squashed = Frame { up: DVec3::Z, ..good.to };
    assert_eq!(refusal(Stride { to: squashed, ..good }, options).argument.name, "stride.to");
    assert_eq!(refusal(Stride { dt: -1.0, ..good }, options).argument.name, "stride.dt");
    assert_eq!(refusal(good, RunnerOptions { skin: 0.0, ..options }).argument.name, "options.skin");
}
