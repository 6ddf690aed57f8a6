//! Crowds, and single steps among many markers.

use crate::chords::{ChordTable, pose_floats};
use crate::paths::{QUERIES, Track};
use crate::race::{Entry, Table, race};
use crate::support::{between, even, oracle, tracks};
use crate::tables::{EvenTable, PointTable, SPACING};
use arcway::{
    BakeOptions, Baked, CrowdPoses, DVec3, Event, FloatPoses, Follower, Marker, Path, PathOptions,
    Pose, Wrap,
};
use fearless_simd::Level;
use glam::Vec3;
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
    let baked = track.path.bake(&BakeOptions::default()).unwrap();
    for (what, count, spread) in [
        ("crowd of 100,000, ns each", 100_000, 0.0),
        ("crowd of 100,000 with offsets, ns each", 100_000, 2.0),
        ("crowd of 1,000, ns each", 1_000, 0.0),
    ] {
        table.row(what, &track.name, "64 chords, tangent frame", || {
            crowd(&track, None, (count, spread), chord_crowd(&track))
        });
        for (name, baked) in [("exact", None), ("baked", Some(&baked))] {
            table.row(&format!("{name}: {what}"), &track.name, "point table", || {
                crowd(&track, baked, (count, spread), table_crowd(&track, spread > 0.0))
            });
        }
    }
    table.row("one follower on each path, ns", "10,000 paths", "advance, then pose", many_paths);
    table.row("follower step among 100,000 markers, ns", &track.name, "no markers", || {
        step(&track.path)
    });
}

impl Plain {
    #[inline(always)]
    fn advance(&mut self, length: f64) -> f64 {
        self.distance += self.speed * DT;
        if self.distance >= length {
            self.distance -= length;
        }
        self.distance
    }
}

/// A peer's step of a crowd, and its worst error.
type Peer = (Box<dyn Fn(&mut [Plain], &mut [[f32; 7]])>, Option<f64>);

fn chord_crowd(track: &Track) -> Peer {
    let chords = ChordTable::new(&track.cubics, 64);
    let error = track.error(|distance| chords.position(distance));
    let step = move |crowd: &mut [Plain], out: &mut [[f32; 7]]| {
        for (one, out) in crowd.iter_mut().zip(out) {
            let mut frame = chords.frame(one.advance(chords.length()));
            frame.position += frame.right * one.offset;
            *out = pose_floats(frame);
        }
    };
    (Box::new(step), error)
}

fn table_crowd(track: &Track, has_offsets: bool) -> Peer {
    const BLOCK: usize = 256;
    let (points, length) =
        (PointTable::new(&track.path, SPACING, Level::new()), track.path.length());
    let error =
        track.error(|distance| Vec3::from(points.position(distance.min(length))).as_dvec3());
    let step = move |crowd: &mut [Plain], out: &mut [[f32; 7]]| {
        let mut distances = [0.0; BLOCK];
        for (crowd, out) in crowd.chunks_mut(BLOCK).zip(out.chunks_mut(BLOCK)) {
            crowd.iter_mut().zip(&mut distances).for_each(|(one, at)| *at = one.advance(length));
            points.poses(&distances[..crowd.len()], out);
            for (one, pose) in crowd.iter().zip(out).take_while(|_| has_offsets) {
                let ([.., x, y, z, w], twice) = (*pose, 2.0 * one.offset as f32);
                pose[0] += twice * (0.5 - y * y - z * z);
                pose[1] += twice * (x * y + w * z);
                pose[2] += twice * (x * z - w * y);
            }
        }
    };
    (Box::new(step), error)
}

/// Each side advances its followers round the track, and writes a position and a quaternion.
fn crowd(
    track: &Track,
    baked: Option<&Baked>,
    (count, spread): (usize, f64),
    peer: Peer,
) -> [Entry; 2] {
    let (path, mut random) = (&track.path, fastrand::Rng::new());
    let plain = |_| Plain {
        distance: random.f64() * (path.length() - 1.0),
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
        let step = match baked {
            Some(baked) => baked.advance_crowd(path, &mut followers, DT, out, &mut events),
            None => path.advance_crowd(&mut followers, DT, out, &mut events),
        };
        assert!(!step.unwrap().more);
    };
    let mut theirs = |(): &()| peer.0(&mut plain, black_box(&mut b));
    let [ours, theirs] = race(count, || (), [&mut ours, &mut theirs]);
    let error = track.error(|distance| match baked {
        Some(baked) => Vec3::from(baked.position(distance).unwrap()).as_dvec3(),
        None => path.position(distance).unwrap(),
    });
    [(ours, error), (theirs, peer.1)]
}

/// Each side has paths of its own, so that neither warms the cache for the other.
fn many_paths() -> [Entry; 2] {
    const COUNT: usize = 10_000;
    let path = |seed| {
        let controls = oracle::controls(&tracks::winding(3, seed as u64));
        Path::from_cubics(&controls, &PathOptions::default()).unwrap()
    };
    let follower = |path: &Path| Follower {
        distance: fastrand::f64() * path.length(),
        speed: 8.0,
        wrap: Wrap::Loop,
        ..Follower::new(path)
    };
    let paths = [(); 2].map(|()| (0..COUNT).map(path).collect::<Vec<_>>());
    let [mut crowd, mut singles] =
        paths.each_ref().map(|paths| paths.iter().map(follower).collect::<Vec<_>>());
    let [mut a, mut b] = [(); 2].map(|()| vec![Pose::default(); COUNT]);
    let listed: Vec<_> = paths[0].iter().collect();
    let mut ours = |(): &()| {
        let out = CrowdPoses::Doubles(black_box(&mut a));
        Path::advance_on_paths_with(&listed, &mut crowd, DT, out, drop).unwrap();
    };
    let mut theirs = |(): &()| {
        for ((follower, path), out) in singles.iter_mut().zip(&paths[1]).zip(black_box(&mut b)) {
            follower.advance_with(path, DT, drop).unwrap();
            *out = path.pose(follower.distance).unwrap();
        }
    };
    race(COUNT, || (), [&mut ours, &mut theirs]).map(|cost| (cost, None))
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
