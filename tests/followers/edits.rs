//! Paths that change in every frame, and markers that change under a follower.

use crate::support::{assert_close, assert_near, between};
use crate::*;
use EventKind::{End, Lap, Turn};

const DT: f64 = 1.0 / 60.0;

fn policies(old: &Path) -> [Rebind<'_>; 4] {
    [
        Rebind::KeepDistance { cut: 0.0 },
        Rebind::KeepFraction(old),
        Rebind::Project(old),
        Rebind::KeepKnot(old),
    ]
}

/// Two seconds of a path whose first two waypoints sway, with markers on and between its knots.
fn swaying(closed: bool, unit: f64) -> Vec<Path> {
    let knots = [0.0, 1.0, 1.0, 1.001, 2.0, 2.5, 3.0];
    let markers: Vec<_> =
        knots.iter().zip(0..).map(|(&knot, id)| KnotMarker { knot, id }).collect();
    let frame = |frame: u32| {
        let sway = libm::sin(std::f64::consts::PI * f64::from(frame) * DT);
        let points = [[0.5 * sway, 0., 0.], [10., 0., 5. + sway], [20., 0., 0.], [10., 0., -8.]];
        let options = PathOptions { closed, orientation: Orientation::None, ..Default::default() };
        let path =
            Path::from_waypoints(&support::points(points).map(|point| point * unit), &options);
        path.unwrap().with_knot_markers(&markers).unwrap()
    };
    (0..120).map(frame).collect()
}

/// Rebinds to the next of some paths and takes a step, over and over.
fn animate(
    paths: &[Path],
    cart: &mut Follower,
    policy: usize,
    frames: usize,
    capacity: usize,
) -> Vec<Event> {
    let frame = |frame: usize| {
        let (old, path) = (&paths[frame % paths.len()], &paths[(frame + 1) % paths.len()]);
        cart.rebind(path, policies(old)[policy]).unwrap();
        run(path, cart, [DT], capacity)
    };
    (0..frames).flat_map(frame).collect()
}

fn story(events: &[Event]) -> Vec<(EventKind, u64, i64, i32)> {
    events.iter().map(|event| (event.kind, event.id, event.lap, event.direction)).collect()
}

#[test]
fn an_animated_path_gives_the_events_of_a_still_one() {
    let mut random = fastrand::Rng::with_seed(16);
    for (closed, unit) in [(false, 1.0), (true, 1.0), (false, 100.0), (true, 0.01)] {
        let paths = swaying(closed, unit);
        for round in 0..96 {
            let (wrap, backwards) = (WRAPS[round % 3], random.bool());
            let mut cart = moving(&paths[0], wrap, between(&mut random, 2.0, 12.0) * unit);
            cart.direction = if backwards { -1 } else { 1 };
            cart.place(&paths[0], if backwards { paths[0].length() } else { 0.0 }).unwrap();
            let still = story(&run(&paths[0], &mut cart.clone(), [100.0], 8));
            let heard = story(&animate(&paths, &mut cart, round % 4, 2000, random.usize(1..4)));
            assert!(heard.len() >= 8, "round {round}");
            assert_eq!(heard, still[..heard.len().min(still.len())], "round {round}, {closed}");
        }
    }
}

#[test]
fn markers_that_sway_on_a_still_path_are_passed_once_without_a_rebind() {
    let (path, mut random) = (line(20.0), fastrand::Rng::with_seed(17));
    for _ in 0..100 {
        let (mut cart, mut heard) =
            (moving(&path, Wrap::Clamp, between(&mut random, 1.0, 5.0)), Vec::new());
        for frame in 0..1300 {
            let sway = libm::sin(f64::from(frame) / 5.0);
            heard.extend(run(&marked(&path, &[5.0 + sway, 12.0 - sway]), &mut cart, [DT], 1));
        }
        assert_eq!(marker_ids(&heard), [0, 1]);
    }
}

#[test]
fn a_marker_that_sways_across_a_standing_follower_is_reported_once() {
    let path = |marker: f64| marked(&line(10.0), &[marker]);
    for (speed, first) in [(1.0, 7.0), (-1.0, 3.0)] {
        let mut cart =
            Follower { distance: 5.0 - speed, ..moving(&path(first), Wrap::Clamp, speed) };
        run(&path(first), &mut cart, [1.0], 4);
        cart.speed = 0.0;
        let sway = [10.0 - first, first, 10.0 - first, first];
        let counts = sway.map(|marker| run(&path(marker), &mut cart, [DT], 4).len());
        assert_eq!(counts, [1, 0, 0, 0]);
    }
}

#[test]
fn an_end_on_a_moving_parent_is_reported_once() {
    // As an engine would make it: turned and shifted in `f32`.
    let frame = |frame: u32| {
        let (sine, cosine) = libm::sincosf(frame as f32 * 0.02);
        let place = |[x, z]: [f32; 2]| {
            DVec3::new(
                (x * cosine + z * sine + 0.03 * frame as f32).into(),
                0.0,
                (z * cosine - x * sine).into(),
            )
        };
        let points = [[0.0, 0.0], [3.0, 1.0], [5.0, 4.0]].map(place);
        Path::from_waypoints(&points, &PathOptions::default()).unwrap()
    };
    let paths: Vec<_> = (0..500).map(frame).collect();
    for policy in 0..4 {
        let mut carts = [moving(&paths[0], Wrap::Clamp, 9.0); 3];
        carts[1].drive_timed(&paths[0], 1.0, Easing::QuadOut).unwrap();
        carts[2]
            .drive_accelerate(Acceleration { target_speed: 9.0, acceleration: 30.0, braking: 9.0 })
            .unwrap();
        for mut cart in carts {
            assert_eq!(
                kinds(&animate(&paths, &mut cart, policy, 499, 4)),
                [End],
                "{policy} {cart:?}"
            );
        }
    }
}

#[test]
fn an_end_is_reported_again_once_the_follower_has_really_left_it() {
    let long =
        Path::from_polyline(&[DVec3::ZERO, DVec3::X * 1e4], &PathOptions::default()).unwrap();
    let tiled =
        Path::join(&[&long, &line_between(1e4, 1e4 + 1.0)], JoinOptions::default()).unwrap();
    let growing = (1..=100).map(|step| line(100.0 + 0.5 * f64::from(step))).collect();
    for (old, edits) in
        [(long, vec![tiled]), (line(100.0), vec![line(105.0)]), (line(100.0), growing)]
    {
        let mut cart = moving(&old, Wrap::Clamp, 1.0);
        assert_eq!(kinds(&run(&old, &mut cart, [2e4], 4)), [End]);
        for path in &edits {
            cart.rebind(path, Rebind::KeepDistance { cut: 0.0 }).unwrap();
            assert!(!cart.advance(path, DT, &mut []).unwrap().ended);
        }
        let path = edits.last().unwrap();
        assert_eq!(kinds(&run(path, &mut cart, [100.0], 4)), [End]);
        cart.move_with(path, -1e-3, drop).unwrap();
        assert_eq!(kinds(&run(path, &mut cart, [100.0], 4)), [End]);
    }
}

#[test]
fn replacing_markers_under_a_standing_follower_repeats_none() {
    let with = |markers: &[(f64, u64)]| {
        let markers: Vec<_> =
            markers.iter().map(|&(distance, id)| Marker { distance, id }).collect();
        line(10.0).with_markers(&markers).unwrap()
    };
    let old = with(&[(5.0, 1), (5.0, 2), (10.0, 3)]);
    let replacements = [
        with(&[(5.0, 9), (5.0, 2), (5.0, 1), (10.0, 8), (10.0, 3)]),
        with(&[(1.0, 7), (5.0 + 1e-12, 2), (10.0, 3)]),
        with(&[(5.0, 1), (5.0, 2), (10.0, 3)]),
    ];
    for new in &replacements {
        for (seconds, onwards, rebinds) in
            [(5.0, 1.0, false), (5.0, -1.0, true), (11.0, -1.0, false), (11.0, 1.0, true)]
        {
            let mut cart = moving(&old, Wrap::Clamp, 1.0);
            run(&old, &mut cart, [seconds], 4);
            if rebinds {
                cart.rebind(new, Rebind::KeepDistance { cut: 0.0 }).unwrap();
            }
            cart.speed = onwards;
            assert_eq!(run(new, &mut cart, [1.0], 4), []);
        }
    }
}

#[test]
fn an_endless_track_whose_tiles_have_the_same_ids_loses_and_repeats_none() {
    let mut random = fastrand::Rng::with_seed(18);
    for round in 0..200 {
        let spots = [&[0.0][..], &[4.0], &[0.0, 5.0], &[2.0, 2.0, 9.5]][random.usize(..4)];
        let (tiles, way) = (random.i32(2..5), [1, -1][round % 2]);
        let track = |first: i32| {
            let start = |tile: i32| 10.0 * f64::from(tile);
            let markers = (0..tiles).flat_map(|tile| {
                marked(&line(10.0), spots)
                    .markers()
                    .iter()
                    .map(|marker| Marker { distance: marker.distance + start(tile), ..*marker })
                    .collect::<Vec<_>>()
            });
            line_between(start(first), start(first + tiles))
                .with_markers(&markers.collect::<Vec<_>>())
                .unwrap()
        };
        let speed = f64::from(way) * between(&mut random, 1.0, 4.0);
        let mut cart =
            Follower { distance: 5.1 * f64::from(tiles), ..moving(&track(0), Wrap::Clamp, speed) };
        let long = Follower { distance: cart.distance + 1000.0, ..cart };
        let (mut first, mut heard) = (0, Vec::new());
        for _ in 0..100 {
            let (old, cut) = (track(first), 10.0 * f64::from(way));
            if (cart.distance - 5.0 * f64::from(tiles)) * f64::from(way) > 5.0 {
                first += way;
                let policy = [Rebind::KeepDistance { cut }, Rebind::Project(&old)][round / 2 % 2];
                cart.rebind(&track(first), policy).unwrap();
            }
            heard.extend(run(&track(first), &mut cart, [1.0], 2));
        }
        let [from, to] = [long.distance, long.distance + 100.0 * speed];
        let on_the_way = |at: &f64| (from.min(to)..=from.max(to)).contains(at);
        let all =
            (0..200).flat_map(|tile| spots.iter().map(move |spot| spot + 10.0 * f64::from(tile)));
        assert_eq!(heard.len(), all.filter(on_the_way).count(), "round {round}");
    }
}

#[test]
fn a_seam_that_moves_past_a_follower_gives_one_lap() {
    let square = |start: f64| {
        let corners =
            [[start, 0., 0.], [10., 0., 0.], [10., 0., 10.], [-10., 0., 10.], [-10., 0., 0.]];
        let options = PathOptions { closed: true, ..PathOptions::default() };
        marked(&Path::from_polyline(&support::points(corners), &options).unwrap(), &[0.0, 59.9])
    };
    for (gone, start) in [(59.5, -1.0), (60.5, 1.0)] {
        let (old, new) = (square(0.0), square(start));
        let mut car = moving(&old, Wrap::Loop, 1.0);
        let mut heard = run(&old, &mut car, [gone], 1);
        car.rebind(&new, Rebind::Project(&old)).unwrap();
        heard.extend(run(&new, &mut car, frames(5, 1.0), 1));
        let marker = EventKind::Marker;
        assert_eq!(
            story(&heard),
            [(marker, 0, 0, 1), (marker, 1, 0, 1), (Lap, 0, 1, 1), (marker, 0, 1, 1)]
        );

        // Any other follower stays on its own side.
        let mut patrol = Follower { distance: 59.5, ..moving(&old, Wrap::PingPong, 1.0) };
        patrol.rebind(&square(-1.0), Rebind::Project(&old)).unwrap();
        assert_eq!(kinds(&run(&square(-1.0), &mut patrol, [0.01], 4)), [marker, Turn]);
    }
}

#[test]
fn keeping_its_knot_it_rides_moving_points_and_does_not_creep() {
    let paths = swaying(false, 1.0);
    for parameter in [0.0, 1.0, 1.37, 3.0] {
        let distance = paths[0].distance_at_parameter(parameter).unwrap();
        let mut cart = Follower { distance, ..Follower::new(&paths[0]) };
        assert_eq!(animate(&paths, &mut cart, 3, 12_030, 4), []);
        let point = paths[30].position_at_parameter(parameter).unwrap();
        assert_near(paths[30].position(cart.distance).unwrap(), point, 1e-5);
    }
    let (mut cart, short) = (Follower { distance: 30.0, ..Follower::new(&paths[0]) }, line(7.0));
    cart.rebind(&short, Rebind::KeepKnot(&paths[0])).unwrap();
    assert_close(cart.distance, 7.0, 1e-6);
}
