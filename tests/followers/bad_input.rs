use crate::*;

#[test]
fn a_bad_step_is_named_and_changes_nothing() {
    let path = line(10.0);
    let good = moving(&path, Wrap::Loop, 1.0);
    for (mut cart, dt, message) in [
        (good, -0.1, "dt is -0.1, outside"),
        (good, f64::NAN, "dt is not finite"),
        (Follower { speed: f64::INFINITY, ..good }, 0.1, "speed is not finite"),
        (Follower { distance: f64::NAN, ..good }, 0.1, "distance is not finite"),
        (Follower { rate: -1.0, ..good }, 0.1, "rate is -1.0, outside"),
        (Follower { offset: 1e10, ..good }, 0.1, "offset is"),
        (Follower { direction: 0, ..good }, 0.1, "direction has the unknown value 0"),
        (Follower { drive: Drive::Timed, ..good }, 0.1, "follower is damaged"),
        (Follower { format: 3, ..good }, 0.1, "follower is damaged"),
    ] {
        let before = cart;
        let error = cart.advance(&path, dt, &mut []).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        assert_eq!(cart.as_bytes(), before.as_bytes());
    }
}

#[test]
fn saved_bytes_with_an_unknown_choice_are_refused_by_name() {
    use std::mem::offset_of;
    for (offset, name) in [
        (offset_of!(Follower, wrap), "wrap"),
        (offset_of!(Follower, drive), "drive"),
        (offset_of!(Follower, facing), "facing"),
        (offset_of!(Follower, upright), "upright"),
    ] {
        let mut bytes = Follower::new(&line(10.0)).as_bytes().to_vec();
        bytes[offset] = 9;
        let error = Follower::from_bytes(&bytes).unwrap_err();
        assert_eq!(error.to_string(), format!("{name} has the unknown value 9"));
    }
}

#[test]
fn bad_settings_are_refused_and_change_nothing() {
    let path = line(10.0);
    let mut cart = moving(&path, Wrap::Loop, 1.0);
    let refused = [
        cart.drive_constant(f64::NAN),
        cart.drive_timed(&path, 0.0, Easing::Linear),
        cart.drive_accelerate(Acceleration { target_speed: 1.0, acceleration: 1.0, braking: 0.0 }),
        cart.drive_channel(&path, 3),
        cart.drive_coaster(Coaster { drag: -1.0, ..Coaster::default() }),
        cart.stop_at(&path, 15.0),
        cart.place(&path, f64::INFINITY),
        cart.rebind(&path, Rebind::KeepDistance { cut: f64::NAN }),
        Follower::from_bytes(&cart.as_bytes()[1..]).map(drop),
    ];
    let names =
        ["speed", "duration", "braking", "path", "drag", "distance", "distance", "cut", "bytes"];
    assert_eq!(refused.map(|result| result.unwrap_err().argument.name), names);
    assert_eq!(cart, moving(&path, Wrap::Loop, 1.0));
}

/// Whatever a call accepts, it leaves a follower that the next call accepts too.
#[track_caller]
fn step_soundly(path: &Path, cart: &mut Follower, dt: f64, capacity: usize) -> bool {
    let (before, mut events) = (*cart, [Event::default(); 3]);
    let Ok(step) = cart.advance(path, dt, &mut events[..capacity]) else {
        assert_eq!(cart.as_bytes(), before.as_bytes());
        return false;
    };
    assert!((0.0..=dt).contains(&step.time_left), "{step:?} from {before:?}");
    assert!(events.iter().all(|event| event.time.is_finite()), "{events:?} from {before:?}");
    assert!((0.0..=path.length()).contains(&cart.distance), "{cart:?} from {before:?}");
    assert!(cart.clone().advance(path, 0.0, &mut []).is_ok(), "{cart:?} from {before:?} by {dt}");
    true
}

#[test]
fn damaged_bytes_are_refused_or_harmless() {
    let ((path, followers), mut random) = (every_drive(), fastrand::Rng::with_seed(9));
    let mut accepted = 0;
    for round in 0..20_000 {
        let mut cart = followers[round % followers.len()];
        run(&path, &mut cart, [random.f64() * 0.1], 0);
        let mut bytes = cart.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            bytes[random.usize(..size_of::<Follower>())] = random.u8(..);
        }
        let Ok(mut cart) = bytemuck::checked::try_pod_read_unaligned::<Follower>(&bytes) else {
            assert!(Follower::from_bytes(&bytes).is_err());
            continue;
        };
        // A large rate is sound, and only slow.
        cart.rate = if (4.0..=MAX_RATE).contains(&cart.rate) { 4.0 } else { cart.rate };
        let mut crowd = [followers[0]; 17];
        crowd[round % 17] = cart;
        let as_crowd = path.advance_crowd(&mut crowd, 0.0, CrowdPoses::None, &mut []);
        assert_eq!(as_crowd.is_ok(), cart.clone().advance(&path, 0.0, &mut []).is_ok(), "{cart:?}");
        accepted += usize::from(step_soundly(&path, &mut cart, 0.05, random.usize(..4)));
    }
    assert!((5_000..18_000).contains(&accepted), "{accepted}");
}

#[test]
fn extreme_settings_neither_hang_nor_spoil_a_follower() {
    let mut random = fastrand::Rng::with_seed(10);
    let slope = |size: f64| {
        let path = Path::from_polyline(
            &[DVec3::ZERO, DVec3::new(0.8, 0.6, 0.0) * size],
            &PathOptions::default(),
        )
        .unwrap();
        let keys = [(0.0, 0.0), (0.25 * size, 1e9), (0.5 * size, 1e-300), (0.75 * size, 0.0)];
        with_speeds(&marked(&path, &[0.0, 0.5 * size]), &keys, Interpolation::Smooth)
    };
    let paths = [1e-10, 1.0, 1e9].map(slope);
    for _ in 0..600 {
        let mut pick = |choices: &[f64]| choices[random.usize(..choices.len())];
        let path = &paths[pick(&[0.0, 1.0, 2.0]) as usize];
        let speeds = [0.0, 1e-310, -1e-9, 1.0, -MAX_SPEED, MAX_SPEED];
        let mut cart = Follower {
            wrap: WRAPS[pick(&[0.0, 1.0, 2.0]) as usize],
            speed: pick(&speeds),
            rate: pick(&[0.0, 1e-310, 1.0, MAX_RATE]),
            ..Follower::new(path)
        };
        let (gains, forces) = ([1e-9, 1.0, MAX_SPEED], [0.0, 1e-310, 1.0, 1e6]);
        match pick(&[0.0, 1.0, 2.0, 3.0, 4.0]) {
            0.0 => Ok(()),
            1.0 => cart.drive_timed(path, pick(&[1e-9, 1.0, MAX_STEP]), Easing::CubicInOut),
            2.0 => {
                let settings = Acceleration {
                    target_speed: pick(&speeds),
                    acceleration: pick(&gains),
                    braking: pick(&gains),
                };
                cart.drive_accelerate(settings)
                    .and_then(|()| cart.stop_at(path, pick(&[0.0, 0.3, 1.0]) * path.length()))
            }
            3.0 => cart.drive_channel(path, 0),
            _ => cart.drive_coaster(Coaster {
                gravity: pick(&forces),
                drag: pick(&forces),
                friction: pick(&forces),
            }),
        }
        .unwrap();
        if cart.drive != Drive::Timed && pick(&[0.0, 1.0]) == 1.0 {
            cart.set_ceiling(path, 0).unwrap();
        }
        for _ in 0..3 {
            assert!(step_soundly(
                path,
                &mut cart,
                pick(&[0.0, 1e-310, 0.02, MAX_STEP]),
                pick(&[0.0, 3.0]) as usize
            ));
        }
    }
}
