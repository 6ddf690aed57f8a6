//! Bad arguments and damaged runners.

use crate::rig::*;
use arcway::*;

/// In mid-jump and mid-switch, with an event owed.
fn busy(path: &Path) -> Runner {
    let mut runner = runner_on(&line(), 10.0);
    runner.switch(path, 1.0).unwrap();
    advance(&mut runner, path, 0.11, None, 0);
    runner.jump(8.0).unwrap();
    runner
}

#[test]
fn a_refused_call_names_the_argument_and_changes_nothing() {
    let path = lane(3.0, 0.0);
    let variant = |options| {
        Path::from_polyline(&[DVec3::X * 3.0, DVec3::new(3.0, 0.0, 1024.0)], &options).unwrap()
    };
    let bare = variant(PathOptions { orientation: Orientation::None, ..Default::default() });
    let godot = variant(PathOptions { axes: Axes::Godot, ..Default::default() });
    let refuses = |name: &str, call: &dyn Fn(&mut Runner) -> Result<()>| {
        let mut runner = busy(&path);
        assert_eq!(call(&mut runner).unwrap_err().argument.name, name);
        assert_eq!(runner.as_bytes(), busy(&path).as_bytes());
    };
    refuses("dt", &|runner| runner.advance(&path, -1.0, None, &mut []).map(drop));
    refuses("path", &|runner| runner.advance(&bare, 1.0, None, &mut []).map(drop));
    refuses("path", &|runner| runner.advance(&godot, 1.0, None, &mut []).map(drop));
    refuses("jump", &|runner| runner.jump(8.0));
    refuses("speed", &|runner| runner.launch(f64::NAN));
    refuses("duration", &|runner| runner.switch(&path, -1.0));
    refuses("target", &|runner| runner.switch(&godot, 1.0));
    refuses("path", &|runner| runner.switch(&bare, 1.0));
    refuses("path", &|runner| runner.rebind(&bare, Rebind::KeepDistance { cut: 1.0 }));
    refuses("height", &|runner| runner.place(&path, 0.0, 0.0, f64::INFINITY));
    refuses("offset", &|runner| runner.place(&path, 0.0, f64::NAN, 0.0));
    let keys = [Key { at: 0.0, value: 5.0 }];
    let paced = path.with_channel(3, &keys, Interpolation::Linear, Placement::Distance).unwrap();
    for limit in [Follower::drive_channel, Follower::set_ceiling] {
        let mut runner = busy(&paced);
        limit(&mut runner.follower, &paced, 3).unwrap();
        // Hosts take `NotFound` for a lane that is out of reach.
        let cause = runner.switch(&line(), 1.0).unwrap_err().cause;
        assert!(matches!(cause, Cause::Invalid(why) if why.contains("channel")), "{cause}");
    }
    let no_tick = RunnerOptions { tick: 0.0, ..Default::default() };
    assert_eq!(Runner::new(&path, &no_tick).unwrap_err().argument.name, "options.tick");
}

#[test]
fn a_world_that_fails_in_a_later_tick_undoes_the_whole_call() {
    let (path, mut asked) = (lane(3.0, 0.0), 0);
    let mut runner = busy(&path);
    let mut world = |_: &Sweep| {
        asked += 1;
        if asked < 20 { Ok(None) } else { Err(Error::from_world("it broke")) }
    };
    let result = runner.advance(&path, 1.0, Some(&mut world), &mut []);
    assert_eq!(result, Err(Error::from_world("it broke")));
    assert_eq!(runner.as_bytes(), busy(&path).as_bytes());
}

#[test]
fn blank_short_or_later_data_is_not_a_runner() {
    let later = Runner { format: RUNNER_FORMAT + 1, ..busy(&line()) };
    for bytes in [&[0; size_of::<Runner>()], later.as_bytes(), &busy(&line()).as_bytes()[1..]] {
        assert!(Runner::from_bytes(bytes).is_err());
    }
}

#[test]
fn damage_to_any_word_is_refused_or_harmless() {
    let (path, mut random) = (lane(3.0, 0.0), fastrand::Rng::with_seed(8));
    let mut scene = Rig::new(&path, 0.0).scene;
    scene.add_pillar(1.0, 2.0, 0.5);
    let (sound, mut refused) = (busy(&path), 0);
    for word in 0..size_of::<Runner>() / 8 {
        let odd = [f64::NAN, f64::INFINITY, -f64::MAX, 1e300, 1e17, 1e9, -1.0, 0.0, 5e-324];
        for bits in odd.map(f64::to_bits).into_iter().chain((0..20).map(|_| random.u64(..))) {
            let mut bytes = sound.as_bytes().to_vec();
            bytes[8 * word..][..8].copy_from_slice(&bits.to_le_bytes());
            let Ok(damaged) = bytemuck::checked::try_pod_read_unaligned::<Runner>(&bytes) else {
                assert!(Runner::from_bytes(&bytes).is_err());
                continue;
            };
            for has_world in [false, true] {
                let (mut runner, mut events) = (damaged, [Event::default(); 8]);
                match runner.advance(&path, 0.2, has_world.then_some(&mut scene), &mut events) {
                    Ok(step) => {
                        assert!(
                            runner.position.is_finite() && step.time_left.is_finite(),
                            "word {word}"
                        );
                        let finite = |event: &Event| {
                            (event.normal + event.time + event.distance).is_finite()
                        };
                        assert!(events.iter().all(finite), "word {word}");
                    }
                    Err(_) => {
                        assert_eq!(runner.as_bytes(), damaged.as_bytes(), "word {word}");
                        refused += 1;
                    }
                }
            }
        }
    }
    assert!(refused > 1000);
}
