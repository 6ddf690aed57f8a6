//! A route answers every question as an ordinary path through the same points does.

use crate::scene::Scene;
use crate::support::{assert_close, assert_near, between, even, in_cube};
use crate::*;
use fastrand::Rng;

/// Runs `check` on routes, each with the join of its legs' slices and how far the two may differ.
fn each_route(seed: u64, mut check: impl FnMut(&mut Rng, &Scene, &Path, &Path, f64)) {
    let mut random = Rng::with_seed(seed);
    for _ in 0..60 {
        let scene = Scene::new(&mut random);
        for _ in 0..5 {
            let route = scene.route(&mut random);
            let slices = route.route_legs().filter(|leg| leg.from != leg.to).map(|leg| {
                let path = &scene.paths[leg.path as usize];
                let slice = path.slice(leg.from.min(leg.to), leg.from.max(leg.to)).unwrap();
                if leg.direction < 0 { slice.reversed().unwrap() } else { slice }
            });
            let (slices, closed) = (slices.collect::<Vec<_>>(), route.is_closed());
            let joined = Path::join(
                &slices.iter().collect::<Vec<_>>(),
                JoinOptions { closed, align: false },
            );
            let joined = joined.unwrap();
            assert!(route.tolerance() < 2e-5 * scene.scale.max(1.0), "{}", route.tolerance());
            assert_close(route.length(), joined.length(), 1e-9 * scene.scale);
            check(&mut random, &scene, &route, &joined, route.tolerance() + joined.tolerance());
        }
    }
}

fn anywhere(random: &mut Rng, paths: [&Path; 2]) -> f64 {
    paths[0].length().min(paths[1].length()) * random.f64()
}

#[track_caller]
fn assert_same_pose(actual: Pose, expected: Pose, slack: f64) {
    assert_near(actual.position, expected.position, slack);
    assert!(actual.rotation.dot(expected.rotation).abs() > 1.0 - 1e-7, "{actual:?} {expected:?}");
}

#[test]
fn readings_match_and_batches_have_the_same_bits() {
    each_route(1, |random, scene, route, joined, slack| {
        let mut distances: Vec<_> = (0..40).map(|_| anywhere(random, [route, joined])).collect();
        for &at in &distances {
            assert_same_pose(route.pose(at).unwrap(), joined.pose(at).unwrap(), slack);
            assert_near(route.forward(at).unwrap(), joined.forward(at).unwrap(), 1e-4);
            let bend = joined.curvature(at).unwrap();
            assert_near(
                route.curvature(at).unwrap(),
                bend,
                1e-3 * (bend.length() + 1.0 / scene.scale),
            );
            let parameter = route.parameter(at).unwrap();
            assert_close(parameter, joined.parameter(at).unwrap(), 1e-5);
            assert_close(route.distance_at_parameter(parameter).unwrap(), at, slack);
            assert_near(
                route.position_at_parameter(parameter).unwrap(),
                route.position(at).unwrap(),
                slack,
            );
            assert_near(
                scene.position(route.place_at(at).unwrap()),
                route.position(at).unwrap(),
                slack,
            );
            assert_close(
                route.distance_at_place(route.place_at(at).unwrap(), at).unwrap().unwrap(),
                at,
                slack,
            );
        }
        distances.extend((0..route.knot_count()).map(|knot| route.knot_distance(knot).unwrap()));
        distances.push(route.length());
        let count = distances.len();
        let (mut poses, mut points, mut frames) =
            (vec![Pose::default(); count], vec![DVec3::ZERO; count], vec![Frame::default(); count]);
        route.poses(&distances, &mut poses).unwrap();
        route.positions(&distances, &mut points).unwrap();
        route.frames(&distances, &mut frames).unwrap();
        for (index, &at) in distances.iter().enumerate() {
            assert_eq!(poses[index], route.pose(at).unwrap());
            assert_eq!(points[index], route.position(at).unwrap());
            assert_eq!(frames[index], route.frame(at).unwrap());
        }
        let last = route.knot_count() - usize::from(!route.is_closed());
        assert_eq!(route.parameter(route.length()).unwrap(), last as f64);
    });
}

#[test]
fn knots_bounds_and_corners_match() {
    each_route(2, |_, _, route, joined, slack| {
        assert_eq!(
            (route.knot_count(), route.knots().len()),
            (joined.knot_count(), joined.knots().len())
        );
        for knot in 0..route.knot_count() {
            let [ours, theirs] = [route, joined].map(|path| path.knot_distance(knot).unwrap());
            assert_close(ours, theirs, slack);
            // On a corner it is the outgoing frame.
            assert_same_pose(route.pose(ours).unwrap(), joined.pose(theirs).unwrap(), slack);
        }
        for (ours, theirs) in route.knots().zip(joined.knots()) {
            assert_near(ours.position, theirs.position, slack);
        }
        assert_near(route.bounds().min, joined.bounds().min, slack);
        assert_near(route.bounds().max, joined.bounds().max, slack);
        let turns: Vec<_> =
            even(route.length(), 2000).map(|at| route.pose(at).unwrap().rotation).collect();
        let flips = turns.windows(2).filter(|pair| pair[0].dot(pair[1]) < -0.9).count();
        assert_eq!(flips, 0);
    });
}

#[test]
fn spatial_queries_match() {
    each_route(3, |random, scene, route, joined, slack| {
        for _ in 0..20 {
            let at = anywhere(random, [route, joined]);
            let point = route.position(at).unwrap() + in_cube(random, 10.0 * scene.scale);
            let window = Window { distance: at, radius: between(random, 0.0, 150.0) * scene.scale };
            let answers = |path: &Path| {
                [path.nearest(point).unwrap(), path.nearest_within(point, window).unwrap()]
            };
            for (ours, theirs) in answers(route).into_iter().zip(answers(joined)) {
                assert_close(ours.gap, theirs.gap, slack);
                assert_near(route.position(ours.distance).unwrap(), ours.position, slack);
            }

            let length = between(random, -120.0, 120.0) * scene.scale;
            let [ours, theirs] = [route, joined].map(|path| path.reach(at, length).unwrap());
            assert_close(ours.unwrap_or(-1.0), theirs.unwrap_or(-1.0), 100.0 * slack);

            // Half of the planes go through a knot, and so through ends and junctions.
            let knot = route.knot_distance(random.usize(..route.knot_count())).unwrap();
            let point = if random.bool() { point } else { route.position(knot).unwrap() };
            let plane = Plane { point, normal: in_cube(random, 1.0) };
            let [ours, theirs] = [route, joined].map(|path| {
                let mut found = Vec::new();
                path.crossings(plane, |crossing| found.push(crossing)).unwrap();
                found
            });
            assert_eq!(ours.len(), theirs.len(), "{ours:?} {theirs:?}");
            assert!(ours.is_sorted_by_key(|crossing| crossing.distance));
            for crossing in ours {
                let is_twin = |it: &&Crossing| {
                    let way = joined.shortest_way(it.distance, crossing.distance).unwrap();
                    way.abs() < 1e3 * slack && it.direction == crossing.direction
                };
                assert!(theirs.iter().any(|it| is_twin(&it)), "{crossing:?} {theirs:?}");
            }
        }
    });
}

#[test]
fn cameras_and_offset_followers_match() {
    each_route(4, |random, scene, route, joined, slack| {
        let legs: Vec<_> = route.route_legs().collect();
        let mut pairs = legs.iter().zip(legs.iter().cycle().skip(1));
        let turns_back = pairs.any(|(a, b)| a.path == b.path && a.direction != b.direction);
        for _ in 0..40 {
            let knot = route.knot_distance(random.usize(..route.knot_count())).unwrap();
            let at = (knot + between(random, -4.0, 4.0) * scene.scale)
                .clamp(0.0, 0.9999 * route.length());
            let [ours, theirs] = [route, joined].map(|path| {
                let follower =
                    Follower { distance: at, offset: 1.5 * scene.scale, ..Follower::new(path) };
                [
                    follower.pose(path).unwrap(),
                    path.look_along(at, 3.0 * scene.scale, 7.0 * scene.scale).unwrap(),
                ]
            });
            // Where it turns straight back, either way round is right.
            if !turns_back {
                assert_same_pose(ours[0], theirs[0], slack + 1e-3 * scene.scale);
            }
            assert_same_pose(ours[1], theirs[1], slack);
        }
    });
}

#[test]
fn lines_meshes_and_bakes_match() {
    each_route(5, |random, scene, route, joined, slack| {
        let (deviation, mut marks) = (0.05 * scene.scale, Vec::new());
        route.mesh_distances(deviation, None, |at| marks.push(at)).unwrap();
        assert_eq!((marks[0], marks[marks.len() - 1]), (0.0, route.length()));
        for pair in marks.windows(2) {
            let ends = [pair[0], pair[1]].map(|at| route.position(at).unwrap());
            let (middle, chord) =
                (route.position(pair[0].midpoint(pair[1])).unwrap() - ends[0], ends[1] - ends[0]);
            assert!(pair[1] > pair[0] && middle.reject_from(chord).length() <= deviation + slack);
        }

        let options = MeshOptions { deviation, ..MeshOptions::default() };
        let [ours, theirs] = [route, joined].map(|path| {
            path.extrude(&options, MeshBuffers::default()).unwrap().vertex_count as f64
        });
        assert_close(ours, theirs, 0.05 * theirs + 8.0);

        let origin = route.position(0.0).unwrap();
        let tolerance = 1e-3 * scene.scale;
        let baked = route
            .bake(&BakeOptions { tolerance: Some(tolerance), origin, ..Default::default() })
            .unwrap();
        for _ in 0..50 {
            let at = anywhere(random, [route, joined]);
            let point = glam::Vec3::from(baked.position(at).unwrap()).as_dvec3() + origin;
            assert_near(point, route.position(at).unwrap(), 1.1 * tolerance);
        }
    });
}

#[test]
fn new_paths_from_a_route_match_and_a_slice_is_still_a_route() {
    each_route(6, |random, scene, route, joined, slack| {
        let mut ends = [(); 2].map(|()| anywhere(random, [route, joined]));
        if !route.is_closed() {
            ends.sort_by(f64::total_cmp);
        }
        let motion = Pose { position: DVec3::X, rotation: DQuat::from_xyzw(0.0, 0.6, 0.0, 0.8) };
        let roll = [Key { at: 0.0, value: 0.3 }];
        let [ours, theirs] = [route, joined].map(|path| {
            let rolled = path.with_roll(&roll, Interpolation::Linear, Placement::Distance);
            [path.slice(ends[0], ends[1]), path.reversed(), path.moved(motion), rolled]
                .map(Result::unwrap)
        });
        for (ours, theirs) in ours.iter().zip(&theirs) {
            let at = anywhere(random, [ours, theirs]);
            assert_close(ours.length(), theirs.length(), 1e-9 * scene.scale);
            assert_same_pose(ours.pose(at).unwrap(), theirs.pose(at).unwrap(), 2.0 * slack);
        }
        let [here, there] = [ours[0].place_at(0.0).unwrap(), route.place_at(ends[0]).unwrap()];
        assert_eq!(here, there);
    });
}

#[test]
fn a_route_made_again_from_its_legs_is_the_same() {
    each_route(7, |_, scene, route, _, _| {
        let legs: Vec<_> = route.route_legs().collect();
        let again = scene.network.route_from_legs(&legs, route.is_closed()).unwrap();
        assert_eq!((again.version(), again.length()), (route.version(), route.length()));
        assert_eq!(again.route_legs().collect::<Vec<_>>(), legs);
        let [first, second] = [route, &again].map(|path| {
            events(path, &mut Follower { speed: path.length(), ..Follower::new(route) }, 2.0)
        });
        assert_eq!(first, second);
    });
}

#[test]
fn crowds_on_routes_and_on_ordinary_paths_have_the_bits_of_single_steps() {
    each_route(8, |random, scene, route, joined, _| {
        let paths: Vec<_> = (0..70).map(|_| if random.bool() { route } else { joined }).collect();
        let mut follower = |path: &&Path| Follower {
            distance: path.length() * random.f64(),
            speed: 30.0 * scene.scale,
            offset: [0.0, scene.scale][random.usize(..2)],
            ..Follower::new(path)
        };
        let (mut crowd, mut poses) =
            (paths.iter().map(&mut follower).collect::<Vec<_>>(), [Pose::default(); 70]);
        let mut singles = crowd.clone();
        Path::advance_on_paths_with(
            &paths,
            &mut crowd,
            1.0,
            CrowdPoses::Doubles(&mut poses),
            |_| {},
        )
        .unwrap();
        for ((single, path), pose) in singles.iter_mut().zip(&paths).zip(poses) {
            events(path, single, 1.0);
            assert_eq!(single.pose(path).unwrap(), pose);
        }
        let mut crowd = [route; 70].iter().map(&mut follower).collect::<Vec<_>>();
        route.advance_crowd_with(&mut crowd, 1.0, CrowdPoses::Doubles(&mut poses), |_| {}).unwrap();
        assert!(crowd.iter().zip(poses).all(|(one, pose)| one.pose(route).unwrap() == pose));
    });
}

#[test]
fn a_route_takes_under_256_bytes_a_leg_and_reading_it_allocates_nothing() {
    let track = support::tracks::winding(160, 1);
    let streets = track.chunks(4).map(|cubics| {
        let points: Vec<_> =
            cubics.iter().flat_map(|it| &it[..3]).chain([&cubics[3][3]]).copied().collect();
        Path::from_cubics(&points, &PathOptions::default()).unwrap()
    });
    let city = network(&streets.collect::<Vec<_>>(), NetworkOptions::default());
    let mut route = None;
    let heap =
        allocation_counter::measure(|| route = city.route(at(0, 1.0), at(39, 20.0)).unwrap());
    let route = route.unwrap();
    assert!(
        heap.bytes_current < 40 * 128 && route.memory() < 40 * 128,
        "{heap:?} {}",
        route.memory()
    );

    let mut car = Follower { speed: 500.0, offset: 1.0, ..Follower::new(&route) };
    let heap = allocation_counter::measure(|| {
        car.advance_with(&route, 1.0, |_| {}).unwrap();
        let point = car.pose(&route).unwrap().position;
        let place = city.nearest(point).unwrap().place;
        assert_eq!(city.exits(place).unwrap().count(), 1);
        assert_close(route.distance_at_place(place, 0.0).unwrap().unwrap(), 500.0, 1e-3);
        assert_close(route.nearest(point).unwrap().distance, 500.0, 1e-3);
        route.crossings(Plane { point, normal: DVec3::X }, |_| {}).unwrap();
        route.mesh_distances(0.1, None, |_| {}).unwrap();
    });
    assert_eq!(heap.count_total, 0);
}
