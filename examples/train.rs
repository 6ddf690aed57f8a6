//! A train whose cars keep their spacing through a junction that is set as it comes near.
//!
//! `cargo run --example train -- left` takes the left branch.

use arcway::{
    Acceleration, DVec3, Event, EventKind, Follower, JoinOptions, Path, PathOptions, Rebind, Result,
};

/// The straight line from one bogie to the next.
pub const CAR_LENGTH: f64 = 12.0;
const BOGIES: usize = 5;

fn rail(points: [[f64; 3]; 4]) -> Result<Path> {
    Path::from_cubics(&points.map(DVec3::from_array), &PathOptions::default())
}

/// Runs to the end of a branch, and shows the bogies to `draw` each frame.
pub fn run(go_left: bool, mut draw: impl FnMut([DVec3; BOGIES])) -> Result<()> {
    let side = if go_left { -1.0 } else { 1.0 };
    let main_line = rail([[0., 0., 0.], [0., 0., 50.], [0., 0., 100.], [0., 0., 150.]])?;
    let branch =
        rail([[0., 0., 150.], [0., 0., 190.], [30. * side, 0., 210.], [90. * side, 0., 210.]])?;

    let (mut route, mut engine) = (main_line.clone(), Follower::new(&main_line));
    engine.place(&route, 60.0)?;
    engine.drive_accelerate(Acceleration {
        target_speed: 20.0,
        acceleration: 3.0,
        braking: 2.0,
    })?;
    loop {
        // The joined route keeps the track behind, which the cars are still on.
        if engine.distance > 120.0 && route.version() == main_line.version() {
            route = Path::join(&[&main_line, &branch], JoinOptions::default())?;
            engine.rebind(&route, Rebind::KeepDistance { cut: 0.0 })?;
            engine.stop_at(&route, route.length() - 5.0)?;
        }
        let mut events = [Event::default(); 4];
        let step = engine.advance(&route, 1.0 / 60.0, &mut events)?;

        // Cars are rigid, so each bogie is a straight line behind the last, and not an arc.
        let (mut bogies, mut distance) = ([DVec3::ZERO; BOGIES], engine.distance);
        for bogie in &mut bogies {
            *bogie = route.position(distance)?;
            distance = route.reach(distance, -CAR_LENGTH)?.unwrap_or(0.0);
        }
        draw(bogies);
        if events[..step.event_count].iter().any(|event| event.kind == EventKind::Stopped) {
            return Ok(());
        }
    }
}

fn main() -> Result<()> {
    let mut last = [DVec3::ZERO; BOGIES];
    run(std::env::args().any(|word| word == "left"), |bogies| last = bogies)?;
    last.iter().for_each(|bogie| println!("a bogie stopped at {bogie:.2}"));
    Ok(())
}
