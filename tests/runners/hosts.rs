//! What the body step asks of a host, and what it does with poor answers.

use crate::body::{plane, stride_to};
use arcway::*;

fn step(
    body: &mut Body,
    mut world: impl FnMut(&Sweep) -> Result<Option<Hit>>,
) -> Result<BodyReport> {
    body.step(&stride_to(DVec3::Z), &RunnerOptions::default(), Some(&mut world))
}

#[test]
fn the_shape_is_swept_a_skin_above_the_feet_with_the_new_rotation() {
    for axes in [Axes::Unity, Axes::Godot, Axes::Unreal, Axes::PlaneYDown] {
        let (from, rotation) = (axes.rest(), DQuat::from_axis_angle(axes.rest().up, 0.3));
        let to = axes.frame(Pose { position: from.forward, rotation });
        let mut asked = Vec::new();
        let mut world = |sweep: &Sweep| {
            asked.push(*sweep);
            Ok(None)
        };
        let stride = Stride { from, to, axes, ..stride_to(DVec3::Z) };
        Body::default().step(&stride, &RunnerOptions::default(), Some(&mut world)).unwrap();
        let [sweep] = asked[..] else { panic!("{asked:?}") };
        assert!(sweep.from.distance(0.01 * from.up) < 1e-15);
        assert!(sweep.to.distance(0.01 * from.up + 1.3 * from.forward) < 1e-15);
        assert!(sweep.rotation.dot(rotation).abs() > 1.0 - 1e-15 && sweep.up == to.up);
    }
}

#[test]
fn a_bad_answer_is_an_error_that_changes_nothing() {
    let good = Hit { fraction: 0.5, normal: -DVec3::Z, ..Default::default() };
    let bad = [
        Hit { fraction: f64::NAN, ..good },
        Hit { fraction: -0.1, ..good },
        Hit { fraction: 1.1, ..good },
        Hit { normal: DVec3::ZERO, ..good },
        Hit { normal: DVec3::INFINITY, ..good },
        Hit { depth: -1.0, ..good },
        Hit { depth: f64::NAN, ..good },
    ];
    for hit in bad {
        let mut body = Body::default();
        let error = step(&mut body, |_| Ok(Some(hit))).unwrap_err();
        assert!(matches!(error.cause, Cause::Callback(_)), "{error}");
        assert_eq!(body, Body::default());
    }
}

#[test]
fn a_failure_at_any_sweep_changes_nothing() {
    let mut wall = plane(DVec3::Z * 0.5, -DVec3::Z);
    let mut start = Body { offset: 1.0, ..Default::default() };
    start.launch(3.0).unwrap();
    let sweeps = step(&mut start.clone(), &mut wall).unwrap().sweeps;
    assert!(sweeps > 3);
    for failing in 1..=sweeps {
        let (mut body, mut asked) = (start, 0);
        let result = step(&mut body, |sweep| {
            asked += 1;
            if asked == failing { Err(Error::from_world("it broke")) } else { wall(sweep) }
        });
        assert_eq!((result, body), (Err(Error::from_world("it broke")), start));
    }
}

#[test]
fn a_long_normal_or_one_from_the_back_of_a_triangle_still_stops_the_body() {
    for scale in [40.0, -1.0] {
        let (mut body, mut wall) = (Body::default(), plane(DVec3::Z * 0.51, -DVec3::Z));
        let scaled = |hit: Hit| Hit { normal: hit.normal * scale, ..hit };
        let report = step(&mut body, |sweep| Ok(wall(sweep)?.map(scaled))).unwrap();
        assert!(body.position.distance(DVec3::Z * 0.5) < 1e-12);
        assert_eq!(report.blocked.normal, -DVec3::Z);
    }
}

#[test]
fn a_host_that_always_says_inside_holds_the_body_still() {
    let mut body = Body::default();
    let report = step(&mut body, |_| Ok(Some(Hit { normal: DVec3::X, ..Default::default() })));
    assert!(report.unwrap().blocked.is_some());
    assert_eq!(body.position, DVec3::ZERO);
}

#[test]
fn no_answers_take_a_tick_past_its_bound_on_sweeps_or_give_nan() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut most = 0;
    for _ in 0..200_000 {
        let mut body = Body { offset: 1.0, ..Body::at(DVec3::Y * (random.f64() - 0.3)) };
        body.state = [RunnerState::Running, RunnerState::Airborne][random.i32(0..2) as usize];
        (body.memory.wall_ahead.normal, body.memory.wall_beside.normal) = (-DVec3::Z, DVec3::X);
        let (mut asked, hits) = (0, random.f64());
        let report = step(&mut body, |sweep| {
            asked += 1;
            assert!(sweep.from.is_finite() && sweep.to.is_finite() && sweep.from != sweep.to);
            let normal = DVec3::ZERO.map(|_| f64::from(random.i32(-2..=2))) + 1e-300;
            let normal = normal.normalize_or(DVec3::Y);
            let fraction = (random.f64() * 1.1 - 0.1).max(0.0);
            let depth = if random.u8(..20) == 0 { random.f64() } else { 0.0 };
            Ok((random.f64() < hits).then_some(Hit { fraction, normal, depth, ..Hit::default() }))
        });
        assert_eq!(report.unwrap().sweeps, asked);
        assert!(body.position.is_finite());
        most = most.max(asked);
    }
    assert!((MAX_SWEEPS / 2..=MAX_SWEEPS).contains(&most), "{most}");
}
