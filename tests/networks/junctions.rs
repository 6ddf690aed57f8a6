//! Which places are linked, and the ways on from each.

use crate::support::{assert_close, assert_near, between, even, in_cube};
use crate::*;
use std::f64::consts::FRAC_PI_4;

/// A winding road in pieces, each with its ends moved by `error`.
fn pieces(seed: u64, mut error: impl FnMut(DVec3) -> DVec3) -> Vec<Path> {
    let track = support::tracks::winding(12, seed);
    let piece = |cubic: &[DVec3; 4]| {
        Path::from_cubics(&cubic.map(&mut error), &PathOptions::default()).unwrap()
    };
    track.iter().map(piece).collect()
}

/// The most by which a short step along a route goes further than it should.
fn worst_step(route: &Path) -> f64 {
    let points: Vec<_> =
        even(route.length(), 20_000).map(|at| route.position(at).unwrap()).collect();
    points
        .windows(2)
        .map(|pair| pair[0].distance(pair[1]) - route.length() / 2e4)
        .fold(0.0, f64::max)
}

fn end_to_end(paths: &[Path], options: NetworkOptions) -> Option<Path> {
    network(paths, options).route(at(0, 0.0), at(11, paths[11].length())).unwrap()
}

#[test]
fn ends_that_were_floats_meet_anywhere_in_a_level() {
    let mut random = fastrand::Rng::with_seed(1);
    for seed in 0..40 {
        let origin = in_cube(&mut random, [1.0, 1e3, 2e4][seed as usize % 3]);
        // Each point is in its own object's space, so the two ends of a joint round differently.
        let paths = pieces(seed, |point| {
            let parent = in_cube(&mut random, 50.0);
            ((point - parent).as_vec3() + (origin + parent).as_vec3()).as_dvec3()
        });
        let route = end_to_end(&paths, NetworkOptions::default()).unwrap();
        assert!(worst_step(&route) < MAX_WELD_GAP);
        assert!(route.reversed().is_ok());
    }
}

#[test]
fn ends_placed_by_hand_meet_within_the_gap_and_are_welded() {
    let mut random = fastrand::Rng::with_seed(2);
    for seed in 0..40 {
        let paths = pieces(seed, |point| point + in_cube(&mut random, 0.02));
        assert!(end_to_end(&paths, NetworkOptions::default()).is_none());
        let route = end_to_end(&paths, NetworkOptions { gap: 0.1, ..Default::default() }).unwrap();
        assert!(worst_step(&route) < MAX_WELD_GAP);
        for (index, path) in (0..).zip(&paths) {
            let place = at(index, path.length() * between(&mut random, 0.0, 1.0));
            let there =
                route.position(route.distance_at_place(place, 0.0).unwrap().unwrap()).unwrap();
            assert_near(there, path.position(place.distance).unwrap(), 0.1);
        }
    }
}

/// A stem going +Z, with a left, a straight and a right branch part way along it.
fn crossroads(options: NetworkOptions) -> Network {
    let streets = [[[0., 0.], [0., 100.]], [[0., 40.], [30., 80.]], [[0., 40.], [-50., 40.]]];
    network(&streets.map(|it| street(&it)), options)
}

#[test]
fn a_fork_part_way_along_is_linked_when_asked_for_or_given() {
    let link = |path| Link { first: at(0, 40.0), second: at(path, 0.0) };
    let length = |options: NetworkOptions| {
        Some(crossroads(options).route(at(0, 10.0), at(1, 20.0)).unwrap()?.length())
    };
    assert_eq!(length(NetworkOptions::default()), None);
    assert_eq!(length(NetworkOptions { forks: true, ..Default::default() }), Some(50.0));
    assert_eq!(length(NetworkOptions { links: &[link(1)], ..Default::default() }), Some(50.0));
    // The two branches meet each other, so one link serves both.
    assert_eq!(length(NetworkOptions { links: &[link(2)], ..Default::default() }), Some(50.0));
    // A link that is a little off bends the branch onto the stem.
    let rough = [Link { first: at(0, 40.3), second: at(1, 0.0) }];
    let city = crossroads(NetworkOptions { links: &rough, ..Default::default() });
    assert_near(city.path(1).unwrap().position(0.0).unwrap(), [0.0, 0.0, 40.3], 1e-9);
}

#[test]
fn choices_count_from_the_left_on_every_preset() {
    for axes in [Axes::Unity, Axes::Godot, Axes::Unreal, Axes::PlaneYUp, Axes::PlaneYDown] {
        for turn in even(6.0, 12) {
            let line = |points: [DVec3; 2]| {
                Path::from_polyline(&points, &PathOptions { axes, ..Default::default() }).unwrap()
            };
            let (flat, (sin, cos)) = (
                if axes == Axes::Unity || axes == Axes::Godot { DVec3::Z } else { DVec3::Y },
                libm::sincos(turn),
            );
            let ahead = (DVec3::X * cos + flat * sin) * 10.0;
            let stem = line([-ahead, DVec3::ZERO]);
            // A follower's offset says which way is right.
            let beside = Follower { distance: 10.0, offset: 5.0, ..Follower::new(&stem) }
                .pose(&stem)
                .unwrap()
                .position;
            let branches = [0.0, 1.0, -1.0].map(|side| line([DVec3::ZERO, ahead + beside * side]));
            let city = network(&[&[stem][..], &branches].concat(), NetworkOptions::default());
            assert_eq!(
                city.exits(at(0, 3.0)).unwrap().map(|exit| exit.path).collect::<Vec<_>>(),
                [3, 1, 2]
            );
            let taken = [0, 1, 2, 3]
                .map(|choice| paths_of(&city.route_by_choices(at(0, 3.0), &[choice]).unwrap())[1]);
            assert_eq!(taken, [3, 1, 2, 3]);
        }
    }
}

#[test]
fn the_next_junction_says_where_it_is_and_how_many_ways_lead_on() {
    let city = crossroads(NetworkOptions { forks: true, ..Default::default() });
    let junction = city.next_junction(at(0, 15.0)).unwrap().unwrap();
    assert_eq!((junction.ahead, junction.exit_count, junction.place.distance), (25.0, 3, 40.0));
    assert_eq!(city.junction_position(junction.id).unwrap(), DVec3::Z * 40.0);
    assert_eq!(city.next_junction(at(0, 41.0)).unwrap().unwrap().exit_count, 0);
    assert_eq!(paths_of(&city.route_by_choices(at(0, 0.0), &[]).unwrap()), [0]);
}

#[test]
fn a_turn_sharper_than_the_limit_is_no_way_on() {
    let city = crossroads(NetworkOptions {
        forks: true,
        two_way: true,
        max_turn: FRAC_PI_4,
        ..Default::default()
    });
    let length = |from, to| Some(city.route(from, to).unwrap()?.length());
    assert_eq!(length(at(0, 10.0), at(1, 20.0)), Some(50.0));
    assert_eq!(length(at(1, 20.0), at(0, 10.0)), Some(50.0));
    assert_eq!((length(at(0, 10.0), at(2, 20.0)), length(at(0, 90.0), at(1, 20.0))), (None, None));
}

#[test]
fn a_two_way_route_turns_back_only_at_a_dead_end() {
    let city = crossroads(NetworkOptions { forks: true, two_way: true, ..Default::default() });
    let forwards = Place { direction: 1, ..at(0, 30.0) };
    assert_eq!(city.route(at(0, 30.0), at(0, 20.0)).unwrap().unwrap().length(), 10.0);
    assert_eq!(
        city.route(forwards, at(0, 20.0)).unwrap().unwrap().length(),
        10.0 + 2.0 * 50.0 + 20.0
    );
}

#[test]
fn a_ring_with_no_fork_is_gone_round_once_with_no_event_at_its_seam() {
    let circle = CircularArc {
        axis: DVec3::Y,
        start: DVec3::X * 10.0,
        radians: std::f64::consts::TAU,
        ..Default::default()
    };
    let ring =
        Path::from_arc(&circle, &PathOptions { closed: true, ..Default::default() }).unwrap();
    let (length, city) = (ring.length(), network(&[ring], NetworkOptions::default()));
    assert_eq!(city.next_junction(at(0, 5.0)).unwrap(), None);
    assert_close(
        city.route_by_choices(at(0, 5.0), &[0]).unwrap().length(),
        2.0 * length - 5.0,
        1e-9,
    );
    let route = city.route(at(0, 50.0), at(0, 5.0)).unwrap().unwrap();
    assert_close(route.length(), length - 45.0, 1e-9);
    assert_eq!(
        events(&route, &mut Follower { speed: 1.0, ..Follower::new(&route) }, 99.0),
        [(EventKind::End, 0)]
    );
}
