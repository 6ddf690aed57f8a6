//! Crowds, and single steps among many markers.

use crate::chords::{ChordTable, pose_floats};
use crate::paths::{QUERIES, Track};
use crate::race::{Entry, Table, race};
use crate::support::{between, even, tracks};
use arcway::{CrowdPoses, DVec3, Event, FloatPoses, Follower, Marker, Path, Wrap};
use std::hint::black_box;

const DT: f64 = 1.0 / 60.0;
const MARKERS: usize = 100_000;

/// All that a plain loop needs to know of a follower.
struct Plain {
    distance: f64,
    speed: f64,
    offset: f64,
}

pub fn rows(table: &Table) {
    let track = Track::new("track64", tracks::track64());
    for (what, count, spread) in [
        ("crowd of 100,000, ns each", 100_000, 0.0),
        ("crowd of 100,000 with offsets, ns each", 100_000, 2.0),
        ("crowd of 1,000, ns each", 1_000, 0.0),
    ] {
        table.row(what, &track.name, "64 chords, tangent frame", || crowd(&track, count, spread));
    }
    table.row("follower step among 100,000 markers, ns", &track.name, "no markers", || {
        step(&track.path)
    });
}

/// Each side advances its followers round the track, and writes a position and a quaternion.
fn crowd(track: &Track, count: usize, spread: f64) -> [Entry; 2] {
    let (path, chords) = (&track.path, ChordTable::new(&track.cubics, 64));
    let mut random = fastrand::Rng::new();
    let plain = |_| Plain {
        distance: random.f64() * chords.length(),
        speed: between(&mut random, 2.0, 12.0),
        offset: between(&mut random, -spread, spread),
    };
    let mut plain: Vec<_> = (0..count).map(plain).collect();
    let start = Follower { wrap: Wrap::Loop, ..Follower::new(path) };
    let follower =
        |&Plain { distance, speed, offset }: &Plain| Follower { distance, speed, offset, ..start };
    let mut followers: Vec<_> = plain.iter().map(follower).collect();
    let (mut a, mut b) = (vec![0.0; 7 * count], vec![[0.0; 7]; count]);
    let mut events = vec![Event::default(); 1024];

    let mut ours = |(): &()| {
        let out = CrowdPoses::Floats(FloatPoses {
            origin: DVec3::ZERO,
            out: black_box(&mut a),
            stride: 7,
        });
        assert!(!path.advance_crowd(&mut followers, DT, out, &mut events).unwrap().more);
    };
    let mut theirs = |(): &()| {
        for (one, out) in plain.iter_mut().zip(black_box(&mut b)) {
            one.distance += one.speed * DT;
            if one.distance >= chords.length() {
                one.distance -= chords.length();
            }
            let mut frame = chords.frame(one.distance);
            frame.position += frame.right * one.offset;
            *out = pose_floats(frame);
        }
    };
    let [ours, theirs] = race(count, || (), [&mut ours, &mut theirs]);
    [
        (ours, track.error(|distance| path.position(distance).unwrap())),
        (theirs, track.error(|distance| chords.position(distance))),
    ]
}

/// The follower starts between two markers somewhere, and creeps so that it passes none.
fn step(path: &Path) -> [Entry; 2] {
    let markers = even(path.length(), MARKERS - 1).map(|distance| Marker { distance, id: 0 });
    let marked = path.with_markers(&markers.collect::<Vec<_>>()).unwrap();
    let spacing = marked.markers()[1].distance;
    let speed = 0.5 * spacing / (DT * QUERIES as f64);
    let steps = |path: &Path, distance: f64| {
        let (mut cart, mut events) =
            (Follower { distance, speed, ..Follower::new(path) }, [Event::default(); 4]);
        for _ in 0..QUERIES {
            let step = black_box(&mut cart).advance(black_box(path), black_box(DT), &mut events);
            assert_eq!(step.unwrap().event_count, 0);
        }
    };
    let start = || (fastrand::usize(..MARKERS - 1) as f64 + 0.25) * spacing;
    race(QUERIES, start, [&mut |&at| steps(&marked, at), &mut |&at| steps(path, at)])
        .map(|cost| (cost, None))
}
