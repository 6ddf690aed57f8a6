//! Networks: junctions, searches, routes as paths, and followers on routes that change.

#[path = "../support/mod.rs"]
mod support;

mod as_paths;
mod changes;
mod driving;
mod journeys;
mod junctions;
mod refusals;
mod scene;
mod search;
mod timing;

use arcway::*;

fn street(points: &[[f64; 2]]) -> Path {
    let points: Vec<_> = points.iter().map(|&[x, z]| DVec3::new(x, 0.0, z)).collect();
    Path::from_polyline(&points, &PathOptions::default()).unwrap()
}

fn network(paths: &[Path], options: NetworkOptions) -> Network {
    Network::from_paths(&paths.iter().collect::<Vec<_>>(), &options).unwrap()
}

fn at(path: u32, distance: f64) -> Place {
    Place::new(path, distance)
}

fn paths_of(route: &Path) -> Vec<u32> {
    route.route_legs().map(|leg| leg.path).collect()
}

/// The kind and id of each event of one step.
fn events(path: &Path, follower: &mut Follower, dt: f64) -> Vec<(EventKind, u64)> {
    let mut seen = Vec::new();
    follower.advance_with(path, dt, |event| seen.push((event.kind, event.id))).unwrap();
    seen
}
