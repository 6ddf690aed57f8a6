//! Bad input gets an error that names it.

use crate::*;

fn streets() -> [Path; 2] {
    [street(&[[0., 0.], [0., 100.]]), street(&[[0., 100.], [50., 100.]])]
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, message: &str) {
    assert_eq!(result.unwrap_err().to_string(), message);
}

#[test]
fn a_network_refuses_bad_paths_and_options() {
    let (paths, usual) = (streets(), NetworkOptions::default());
    let build = |options| Network::from_paths(&paths.each_ref(), &options);
    let flat = Path::from_polyline(
        &[DVec3::ZERO, DVec3::X],
        &PathOptions { axes: Axes::Godot, ..Default::default() },
    );
    assert_refused(Network::from_paths(&[], &usual), "paths has 0 items, but needs at least one");
    assert_refused(
        Network::from_paths(&[&paths[0], &flat.unwrap()], &usual),
        "paths[1] has other axes than the first",
    );
    assert_refused(build(NetworkOptions { gap: f64::NAN, ..usual }), "options.gap is not finite");
    assert_refused(
        build(NetworkOptions { two_way_paths: &[0, 2], ..usual }),
        "options.two_way_paths[1] is 2.0, outside 0.0 to 1.0",
    );
    let links = [[at(0, 5.0), at(1, 51.0)], [at(0, 70.0), at(1, 40.0)], [at(0, 90.0), at(1, 0.0)]]
        .map(|[first, second]| [Link { first, second }]);
    assert_refused(
        build(NetworkOptions { links: &links[0], ..usual }),
        "options.links[0].distance is 51.0, outside 0.0 to 50.0",
    );
    assert_refused(
        build(NetworkOptions { links: &links[1], ..usual }),
        "options.links[0] is 50.0 from the rest of its junction, too far to weld",
    );
    assert_refused(
        build(NetworkOptions { links: &links[2], ..usual }),
        "options.links[0] is 10.0 from the rest of its junction, too far to weld",
    );
}

#[test]
fn a_search_refuses_bad_places_and_costs() {
    let (city, from) = (network(&streets(), NetworkOptions::default()), at(0, 1.0));
    let priced =
        |costs| city.route_via(from, &[at(1, 1.0)], &RouteOptions { costs, closed: false });
    assert_refused(city.route(at(2, 0.0), from), "from.path is 2.0, outside 0.0 to 1.0");
    assert_refused(city.route(from, at(1, f64::NAN)), "to.distance is not finite");
    assert_refused(
        city.route(Place { direction: -1, ..from }, from),
        "from.direction is against a one-way path",
    );
    assert_refused(
        city.route_via(from, &[], &RouteOptions::default()),
        "stops has 0 items, but needs at least one",
    );
    assert_refused(priced(&[1.0]), "options.costs has 1 items, but needs one for each path");
    assert_refused(priced(&[1.0, f64::NAN]), "options.costs[1] is not finite");
    assert_refused(city.nearest(DVec3::NAN), "point is not finite");
}

#[test]
fn legs_must_meet_and_a_kept_route_must_be_the_networks_own() {
    let [first, second] = streets();
    let city = network(&[first.clone(), second.clone()], NetworkOptions::default());
    let leg = |path, from, to| RouteLeg { path, direction: 1, from, to };
    assert_refused(
        city.route_from_legs(&[leg(0, 0.0, 90.0), leg(1, 0.0, 5.0)], false),
        "legs[1] does not start at a junction where the leg before ends",
    );
    assert_refused(
        city.route_from_legs(&[leg(0, 9.0, 5.0)], false),
        "legs[0] ends behind its start",
    );
    assert_refused(
        city.route_from_legs(&[leg(0, 0.0, 100.0)], true),
        "legs do not end where they start",
    );
    assert_refused(first.place_at(1.0), "route is not a route of a network");

    let other = network(&[second, first], NetworkOptions::default());
    let route = &other.route(at(1, 0.0), at(0, 5.0)).unwrap().unwrap();
    assert_refused(
        city.route_by_choices(RouteStart::Along { route, from: 0.0, to: 5.0 }, &[]),
        "start.route is not a route of this network",
    );
}
