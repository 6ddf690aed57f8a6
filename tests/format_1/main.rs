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

/// Plays each line of one kind, and counts them. `play` gives the events and the last distance.
fn check(kind: &str, play: impl Fn(&str) -> (Vec<String>, f64)) -> usize {
    let lines = include_str!("saved.txt").lines().filter(|line| line.starts_with(kind));
    let checked = lines.inspect(|line| {
        let [name, bytes, events, distance] = line.split('|').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        println!("{name}");
        let (heard, last) = play(bytes);
        let split = |event: &str| {
            let (what, time) = event.split_once('@').unwrap();
            (what.to_string(), time.parse::<f64>().unwrap())
        };
        let (heard, times): (Vec<_>, Vec<_>) = heard.iter().map(|event| split(event)).unzip();
        let (expected, then): (Vec<_>, Vec<_>) = events.split_whitespace().map(split).unzip();
        assert_eq!(heard, expected);
        times.into_iter().zip(then).for_each(|(time, then)| assert_close(time, then, SECONDS));
        assert_close(last, distance.parse().unwrap(), METRES);
    });
    checked.count()
}

fn follower(hex: &str) -> Follower {
    let follower = Follower::from_bytes(&from_hex(hex)).unwrap();
    assert_eq!(Follower::from_bytes(follower.as_bytes()), Ok(follower));
    follower
}

#[test]
fn followers_go_on_with_the_same_events() {
    let path = stage::circuit();
    let count = check("follower", |hex| {
        let mut cart = follower(hex);
        (stage::play(|dt, buffer| cart.advance(&path, dt, buffer).unwrap()), cart.distance)
    });
    assert_eq!(count, 41);
}

#[test]
fn crowds_go_on_with_the_same_events() {
    let path = stage::circuit();
    let count = check("crowd", |hex| {
        let mut crowd: Vec<_> = hex.split(' ').map(follower).collect();
        let events = stage::play(|dt, buffer| {
            path.advance_crowd(&mut crowd, dt, CrowdPoses::None, buffer).unwrap()
        });
        (events, crowd.iter().map(|cart| cart.distance).sum())
    });
    assert_eq!(count, 2);
}

#[test]
fn runners_go_on_with_the_same_events() {
    let (lane, circuit) = (stage::lane(3.0), stage::circuit());
    for (kind, path, expected) in [("lane", &lane, 7), ("circuit", &circuit, 4), ("wall", &lane, 2)]
    {
        let count = check(kind, |hex| {
            let mut hero = Runner::from_bytes(&from_hex(hex)).unwrap();
            assert_eq!(Runner::from_bytes(hero.as_bytes()), Ok(hero));
            let events = stage::play(|dt, buffer| {
                let mut wall = stage::wall;
                let world = (kind == "wall").then_some(&mut wall as &mut dyn World);
                hero.advance(path, dt, world, buffer).unwrap()
            });
            (events, hero.follower.distance)
        });
        assert_eq!(count, expected);
    }
}

#[test]
fn damaged_saves_are_refused_or_harmless() {
    let (circuit, lane) = (stage::circuit(), stage::lane(3.0));
    let (mut random, mut refused, mut stepped) = (fastrand::Rng::with_seed(3), 0, 0);
    for line in include_str!("saved.txt").lines().filter(|line| !line.starts_with("crowd")) {
        let sound = from_hex(line.split('|').nth(1).unwrap());
        for _ in 0..200 {
            let (mut bytes, mut events) = (sound.clone(), [Event::default(); 2]);
            bytes[random.usize(..sound.len())] = random.u8(..);
            let path = if line.starts_with(['l', 'w']) { &lane } else { &circuit };
            let step = match line.starts_with("follower") {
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
