//! Followers, runners and bodies.

use crate::{CAR, Column, DT, PROBES, Probe};
use arcway::*;
use std::hint::black_box;

const SPEED: f64 = 10.0;

type Drive = fn(&mut Follower, &Path) -> Result<()>;

/// A follower that has taken a step already, as one in a game has. Only the first searches markers.
pub fn under_way(
    path: &Path,
    distance: f64,
    drive: impl FnOnce(&mut Follower) -> Result<()>,
) -> Follower {
    let mut follower = Follower { distance, speed: SPEED, ..Follower::new(path) };
    drive(&mut follower).unwrap();
    follower.advance_with(path, DT, drop).unwrap();
    follower
}

pub fn followers<'a>(mut probes: impl FnMut() -> Vec<Probe<'a>>, column: &mut Column) {
    let mut events = [Event::default(); 64];
    let mut driven = |drive: Drive| -> Vec<_> {
        let start = |p: Probe<'a>| (under_way(p.path, p.distance, |one| drive(one, p.path)), p);
        probes().into_iter().map(start).collect()
    };
    let drives: [(_, Drive); 8] = [
        ("follower step", |_, _| Ok(())),
        ("… timed", |one, path| one.drive_timed(path, path.length() / SPEED, Easing::SineInOut)),
        ("… accelerating", |one, _| {
            one.drive_accelerate(Acceleration {
                target_speed: 20.0,
                acceleration: 1.0,
                braking: 1.0,
            })
        }),
        ("… by a channel", |one, path| one.drive_channel(path, 1)),
        ("… under speed limits", |one, path| {
            one.speed = path.channel_speed(2, one.distance)?;
            let SpeedLimits { top, acceleration, braking, .. } = CAR;
            one.drive_accelerate(Acceleration { target_speed: top, acceleration, braking })?;
            one.set_ceiling(path, 2)
        }),
        ("… on a timeline", |one, path| {
            one.drive_timeline(path, path.time_at_distance(one.distance)?)
        }),
        ("… going to a distance", |one, path| one.go_to(path, 0.0, 9.0, Easing::Smootherstep)),
        ("… coasting", |one, _| {
            one.drive_coaster(Coaster { gravity: 9.81, drag: 0.01, friction: 0.01 })
        }),
    ];
    for (name, drive) in drives {
        column.time(
            name,
            PROBES,
            || driven(drive),
            |all| {
                all.iter_mut()
                    .for_each(|(one, p)| _ = one.advance(p.path, DT, &mut events).unwrap());
            },
        );
    }
    let policies: [(_, fn(_) -> _); 4] = [
        ("rebind by distance", |_| Rebind::KeepDistance { cut: 0.0 }),
        ("… by fraction", Rebind::KeepFraction),
        ("… by knot", Rebind::KeepKnot),
        ("… by projecting", Rebind::Project),
    ];
    for (name, policy) in policies {
        column.time(
            name,
            PROBES,
            || driven(drives[0].1),
            |all| {
                all.iter_mut().for_each(|(one, p)| one.rebind(p.edited, policy(p.path)).unwrap());
            },
        );
    }
}

pub fn runners<'a>(mut probes: impl FnMut() -> Vec<Probe<'a>>, column: &mut Column) {
    let (mut events, options) = ([Event::default(); 64], RunnerOptions::default());
    let start = |p: Probe<'a>| {
        let mut runner = Runner::new(p.path, &options).unwrap();
        runner.place(p.path, p.distance, 0.0, 0.0).unwrap();
        runner.follower.speed = SPEED;
        (runner, p)
    };
    let mut runners = || -> Vec<_> { probes().into_iter().map(start).collect() };
    column.time("runner tick", PROBES, &mut runners, |all| {
        all.iter_mut().for_each(|(one, p)| _ = one.advance(p.path, DT, None, &mut events).unwrap());
    });
    column.time("lane switch", PROBES, &mut runners, |all| {
        all.iter_mut().filter_map(|(one, p)| one.switch(p.edited, 0.25).ok()).count()
    });

    let stride = |p: &Probe| {
        let ahead = (p.distance + SPEED * DT).min(p.path.length());
        let [from, to] = [p.distance, ahead].map(|distance| p.path.frame(distance).unwrap());
        (
            Body::at(from.position),
            Stride { from, to, dt: DT, had_floor: true, floor: true, axes: p.path.axes() },
        )
    };
    column.time(
        "body step",
        PROBES,
        || probes().iter().map(stride).collect::<Vec<_>>(),
        |all| {
            all.iter_mut().for_each(|(body, stride)| {
                _ = black_box(body.step(stride, &options, None).unwrap())
            });
        },
    );
}
