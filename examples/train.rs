//! A train whose cars keep their spacing through a switch that is thrown as it comes near.
//!
//! `cargo run --example train -- left` takes the left branch.

use arcway::{
    Acceleration, DVec3, EventKind, Follower, Network, NetworkOptions, Path, PathOptions, Place,
    Rebind, Result, RouteStart,
};

/// The straight line from one bogie to the next.
pub const CAR_LENGTH: f64 = 12.0;
const BOGIES: usize = 5;
/// The driver learns how a switch lies this far before it, which is room enough to stop.
const SIGNAL_DISTANCE: f64 = 110.0;

fn rail(points: [[f64; 3]; 4]) -> Result<Path> {
    Path::from_cubics(&points.map(DVec3::from_array), &PathOptions::default())
}

/// Runs to the end of a branch, and shows the bogies to `draw` each frame.
pub fn run(go_left: bool, mut draw: impl FnMut([DVec3; BOGIES])) -> Result<()> {
    let main_line = rail([[0., 0., -150.], [0., 0., -50.], [0., 0., 50.], [0., 0., 150.]])?;
    let branch = |x: f64| rail([[0., 0., 150.], [0., 0., 190.], [x, 0., 210.], [3. * x, 0., 210.]]);
    let rails = [main_line, branch(-30.0)?, branch(30.0)?];
    let railway = Network::from_paths(&rails.each_ref(), &NetworkOptions::default())?;

    // With no choices made, a route ends at the first switch.
    let mut route = railway.route_by_choices(Place::new(0, 0.0), &[])?;
    let mut engine = Follower { distance: 60.0, ..Follower::new(&route) };
    engine.drive_accelerate(Acceleration {
        target_speed: 20.0,
        acceleration: 3.0,
        braking: 2.0,
    })?;
    let (mut is_thrown, mut has_stopped) = (false, false);
    while !has_stopped {
        if !is_thrown && route.length() - engine.distance < SIGNAL_DISTANCE {
            // The new route keeps the track behind, which the cars are still on.
            let from = engine.distance - CAR_LENGTH * BOGIES as f64;
            let start = RouteStart::Along { route: &route, from, to: route.length() };
            let onwards = railway.route_by_choices(start, &[if go_left { 0 } else { 1 }])?;
            engine.rebind(&onwards, Rebind::KeepPlace(&route))?;
            engine.stop_at(&onwards, onwards.length() - 5.0)?;
            (route, is_thrown) = (onwards, true);
        }
        engine.advance_with(&route, 1.0 / 60.0, |event| {
            has_stopped |= event.kind == EventKind::Stopped;
        })?;

        // Cars are rigid, so each bogie is a straight line behind the last, and not an arc.
        let (mut bogies, mut distance) = ([DVec3::ZERO; BOGIES], engine.distance);
        for bogie in &mut bogies {
            *bogie = route.position(distance)?;
            distance = route.reach(distance, -CAR_LENGTH)?.unwrap_or(0.0);
        }
        draw(bogies);
    }
    Ok(())
}

fn main() -> Result<()> {
    let mut last = [DVec3::ZERO; BOGIES];
    run(std::env::args().any(|word| word == "left"), |bogies| last = bogies)?;
    last.iter().for_each(|bogie| println!("a bogie stopped at {bogie:.2}"));
    Ok(())
}
