//! Followers and runners that release 0.1 saved still load, and go on with the events that 0.1
//! gave them. `saved.txt` is never written again. Each line has a kind and a name, the bytes, the
//! events, and the distance at the end, with a bar between them.

mod stage;
#[path = "../support/mod.rs"]
mod support;

use arcway::*;
use support::{assert_close, from_hex};

/// The record has seven decimals, and a path may be measured differently within its tolerance.
const SECONDS: f64 = 1e-5;
const METRES: f64 = 1e-3;

/// The path that a kind of line was saved on.
fn path_of(line: &str) -> Path {
    match line.split(' ').next().unwrap() {
        "lane" | "wall" => stage::lane(3.0),
        "bend" | "bend-runner" => stage::bend(),
        _ => stage::circuit(),
    }
}

/// Plays each line of some kinds, and counts them. `play` gets the line's kind, path and bytes, and
/// perhaps a rebind to make first, and gives the events and the last distance.
fn check(
    kinds: &[&str],
    play: impl Fn(&str, &Path, &str, Option<Rebind>) -> (Vec<String>, f64),
) -> usize {
    let split = |event: &str| {
        let (what, time) = event.split_once('@').unwrap();
        (what.to_string(), time.parse::<f64>().unwrap())
    };
    let mut count = 0;
    for line in include_str!("saved.txt").lines() {
        let [name, bytes, events, distance] = line.split('|').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let Some(kind) = kinds.iter().find(|&&kind| name.split(' ').next() == Some(kind)) else {
            continue;
        };
        for rebind in [None, Some(Rebind::KeepDistance { cut: 0.0 })] {
            // Keeping a distance that was written off the path clamps it.
            if rebind.is_some() && name.ends_with("distance written") {
                continue;
            }
            println!("{name}, {rebind:?}");
            let (heard, last) = play(kind, &path_of(line), bytes, rebind);
            let (heard, times): (Vec<_>, Vec<_>) = heard.iter().map(|event| split(event)).unzip();
            let (expected, then): (Vec<_>, Vec<_>) = events.split_whitespace().map(split).unzip();
            assert_eq!(heard, expected);
            times.into_iter().zip(then).for_each(|(time, then)| assert_close(time, then, SECONDS));
            assert_close(last, distance.parse().unwrap(), METRES);
        }
        count += 1;
    }
    count
}

fn follower(path: &Path, hex: &str, rebind: Option<Rebind>) -> Follower {
    let mut follower = Follower::from_bytes(&from_hex(hex)).unwrap();
    assert_eq!(Follower::from_bytes(follower.as_bytes()), Ok(follower));
    rebind.into_iter().for_each(|policy| follower.rebind(path, policy).unwrap());
    follower
}

#[test]
fn followers_go_on_with_the_same_events() {
    let count = check(&["follower", "bend"], |_, path, hex, rebind| {
        let mut cart = follower(path, hex, rebind);
        (stage::play(|dt, buffer| cart.advance(path, dt, buffer).unwrap()), cart.distance)
    });
    assert_eq!(count, 41 + 21);
}

#[test]
fn crowds_go_on_with_the_same_events() {
    let count = check(&["crowd"], |_, path, hex, rebind| {
        let mut crowd: Vec<_> = hex.split(' ').map(|hex| follower(path, hex, rebind)).collect();
        let events = stage::play(|dt, buffer| {
            path.advance_crowd(&mut crowd, dt, CrowdPoses::None, buffer).unwrap()
        });
        (events, crowd.iter().map(|cart| cart.distance).sum())
    });
    assert_eq!(count, 2);
}

#[test]
fn runners_go_on_with_the_same_events() {
    let count = check(&["lane", "circuit", "wall", "bend-runner"], |kind, path, hex, rebind| {
        let mut hero = Runner::from_bytes(&from_hex(hex)).unwrap();
        assert_eq!(Runner::from_bytes(hero.as_bytes()), Ok(hero));
        rebind.into_iter().for_each(|policy| hero.rebind(path, policy).unwrap());
        let events = stage::play(|dt, buffer| {
            let mut wall = stage::wall;
            let world = (kind == "wall").then_some(&mut wall as &mut dyn World);
            hero.advance(path, dt, world, buffer).unwrap()
        });
        (events, hero.follower.distance)
    });
    assert_eq!(count, 13 + 4);
}

#[test]
fn damaged_saves_are_refused_or_harmless() {
    let (mut random, mut refused, mut stepped) = (fastrand::Rng::with_seed(3), 0, 0);
    for line in include_str!("saved.txt").lines().filter(|line| !line.starts_with("crowd")) {
        let sound = from_hex(line.split('|').nth(1).unwrap());
        let path = &path_of(line);
        for _ in 0..200 {
            let (mut bytes, mut events) = (sound.clone(), [Event::default(); 2]);
            bytes[random.usize(..sound.len())] = random.u8(..);
            let step = match sound.len() == 136 {
                true => Follower::from_bytes(&bytes)
                    .and_then(|mut it| it.advance(path, 1e-3, &mut events)),
                false => Runner::from_bytes(&bytes)
                    .and_then(|mut it| it.advance(path, 0.02, None, &mut events)),
            };
            *(if step.is_ok() { &mut stepped } else { &mut refused }) += 1;
            assert!(events.iter().all(|event| (event.time + event.distance).is_finite()));
        }
    }
    assert!(refused > 1000 && stepped > 1000, "{refused} {stepped}");
}
