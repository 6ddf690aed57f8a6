//! Cars leave a grid, lap a circuit at its limits, and each take the pit lane once. The lap through
//! the pits is a route, like the lap past them. It draws the race as SVG on standard output.

use arcway::{
    Acceleration, DVec3, EventKind, Follower, Interpolation, Key, Network, NetworkOptions, Path,
    PathOptions, Place, Placement, Rebind, Result, RouteOptions, SpeedLimits, Wrap,
};

#[rustfmt::skip]
const CORNERS: [[f64; 2]; 10] = [
    [0.0, 0.0], [400.0, 0.0], [400.0, 150.0], [190.0, 110.0], [110.0, 250.0], [-90.0, 250.0],
    [-130.0, 130.0], [-330.0, 240.0], [-440.0, 130.0], [-360.0, 0.0],
];
const RADII: [f64; 10] = [0.0, 45.0, 30.0, 70.0, 110.0, 50.0, 25.0, 60.0, 90.0, 60.0];
#[rustfmt::skip]
const PIT_CORNERS: [[f64; 2]; 6] =
    [[-260.0, 0.0], [-220.0, 0.0], [-150.0, -32.0], [150.0, -32.0], [220.0, 0.0], [260.0, 0.0]];

/// What every car can do.
pub const CAR: SpeedLimits =
    SpeedLimits { top: 70.0, lateral: 12.0, acceleration: 6.0, braking: 10.0 };
const PACE: u32 = 0;
const PIT_SPEED: f64 = 22.0;
const PIT_SECONDS: f64 = 3.0;
const CARS: usize = 3;
const LAPS: i64 = 5;
/// Seconds.
pub const FRAME: f64 = 1.0 / 60.0;

/// A car, and what it has done.
pub struct Car {
    follower: Follower,
    /// Which of the two laps it is on.
    route: usize,
    waited: Option<f64>,
    /// When it crossed the start line.
    pub crossings: Vec<f64>,
    /// Where it was in each frame, and its speed.
    pub trace: Vec<(DVec3, f64)>,
}

fn main() -> Result<()> {
    let laps = laps()?;
    let cars = (0..CARS).map(|index| race(&laps, index)).collect::<Result<Vec<_>>>()?;
    draw(&laps, &cars)
}

/// The lap past the pits and the lap through them. Both start on the line.
pub fn laps() -> Result<[Path; 2]> {
    let flat = |[x, z]: [f64; 2]| DVec3::new(x, 0.0, z);
    let options = PathOptions { closed: true, corner_radii: &RADII, ..PathOptions::default() };
    let circuit = Path::from_polyline(&CORNERS.map(flat), &options)?;
    let options = PathOptions { corner_radius: 150.0, ..PathOptions::default() };
    let pits = Path::from_polyline(&PIT_CORNERS.map(flat), &options)?;
    let line = pits.length() / 2.0;

    let options = NetworkOptions { forks: true, ..NetworkOptions::default() };
    let track = Network::from_paths(&[&circuit, &pits], &options)?;
    let lap = |start| {
        let options = RouteOptions { closed: true, ..RouteOptions::default() };
        track
            .route_via(start, &[], &options)?
            .expect("a circuit has a lap")
            .with_speed_limits(PACE, CAR)
    };
    Ok([lap(Place::new(0, 0.0))?, with_pit_speed(&lap(Place::new(1, line))?)?])
}

/// Lowers the pace along the boxes. A car brakes ahead for any step in its ceiling.
fn with_pit_speed(lap: &Path) -> Result<Path> {
    let (leave, enter) = (120.0, lap.length() - 120.0);
    let key = |at, value| Key { at, value };
    let mut keys = vec![key(leave, PIT_SPEED), key(leave, lap.channel_speed(PACE, leave)?)];
    lap.channel_keys(PACE, |it| keys.extend((leave..enter).contains(&it.at).then_some(it)))?;
    keys.extend([key(enter, lap.channel_speed(PACE, enter)?), key(enter, PIT_SPEED)]);
    lap.with_channel(PACE, &keys, Interpolation::Linear, Placement::Distance)
}

/// Runs one car's race. The first car pits at the end of its second lap, the next a lap later.
pub fn race(laps: &[Path; 2], index: usize) -> Result<Car> {
    let mut follower = Follower { wrap: Wrap::Loop, ..Follower::new(&laps[0]) };
    follower.place(&laps[0], -10.0 * (index + 1) as f64)?;
    let SpeedLimits { top, acceleration, braking, .. } = CAR;
    follower.drive_accelerate(Acceleration { target_speed: top, acceleration, braking })?;
    follower.set_ceiling(&laps[0], PACE)?;
    let mut car = Car { follower, route: 0, waited: None, crossings: vec![], trace: vec![] };
    while car.follower.lap < LAPS {
        // It decides on the far side, which both laps share.
        let wanted = usize::from(car.follower.lap == 1 + index as i64);
        if wanted != car.route && (800.0..1200.0).contains(&car.follower.distance) {
            car.follower.rebind(&laps[wanted], Rebind::KeepPlace(&laps[car.route]))?;
            car.route = wanted;
            if wanted == 1 {
                car.follower.stop_at(&laps[1], 20.0 + 25.0 * index as f64)?;
            }
        }
        car.step(&laps[car.route])?;
    }
    Ok(car)
}

impl Car {
    fn step(&mut self, lap: &Path) -> Result<()> {
        let now = self.trace.len() as f64 * FRAME;
        self.trace.push((self.follower.pose(lap)?.position, self.follower.speed));
        if self.waited.take_if(|since| now - *since >= PIT_SECONDS).is_some() {
            self.follower.clear_stop()?;
        }
        self.follower.advance_with(lap, FRAME, |event| match event.kind {
            EventKind::Lap => self.crossings.push(now + event.time),
            EventKind::Stopped => self.waited = Some(now + event.time),
            _ => {}
        })?;
        Ok(())
    }
}

fn draw(laps: &[Path; 2], cars: &[Car]) -> Result<()> {
    const COLOURS: [&str; CARS] = ["#222", "#805ad5", "#2f855a"];
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 570" font-family="sans-serif" font-size="13">"#
    );
    println!(r##"<rect width="880" height="570" fill="#fbfaf7"/>"##);
    let on_map = |point: DVec3| [450.0 + 0.95 * point.x, 270.0 - 0.95 * point.z];
    // The first car's lap to the pits and its lap from them, and then a plain one over those.
    let lap_of = |lap: usize| (cars[0].crossings[lap] / FRAME) as usize;
    let shown = [lap_of(2) - 1000..lap_of(2) + 1000, lap_of(3)..lap_of(4) + 10];
    for frames in shown {
        let marks: Vec<_> = cars[0].trace[frames].iter().step_by(10).collect();
        for pair in marks.windows(2) {
            let ([x, y], [u, v]) = (on_map(pair[0].0), on_map(pair[1].0));
            let share = pair[0].1 / CAR.top;
            let [red, green, blue] = [(40.0, 250.0), (90.0, 110.0), (220.0, 20.0)]
                .map(|(slow, fast)| (slow + share * (fast - slow)) as u8);
            println!(
                r##"<path d="M{x:.1} {y:.1}L{u:.1} {v:.1}" stroke="#{red:02x}{green:02x}{blue:02x}" stroke-width="9" stroke-linecap="round"/>"##
            );
        }
    }
    let [x, y] = on_map(laps[0].position(0.0)?);
    println!(r##"<path d="M{x} {}v56" stroke="#222" stroke-dasharray="3"/>"##, y - 13.0);
    println!(r#"<text x="{x}" y="{}" text-anchor="middle">start line</text>"#, y - 20.0);
    println!(r#"<text x="440" y="140" text-anchor="middle">blue is slow,</text>"#);
    println!(r#"<text x="440" y="158" text-anchor="middle">and orange is fast</text>"#);

    println!(
        r#"<text x="20" y="345">Each car's speed through the race, from 0 to {}, with its lap times</text>"#,
        CAR.top
    );
    let frames = cars.iter().map(|car| car.trace.len()).max().unwrap_or(1) as f64;
    for ((car, colour), zero) in cars.iter().zip(COLOURS).zip([405.0, 477.0, 549.0]) {
        let across = |frame: f64| 20.0 + 840.0 * frame / frames;
        let point = |(frame, (_, speed)): (usize, &(DVec3, f64))| {
            format!("{:.1} {:.1}", across(frame as f64), zero - 50.0 * speed / CAR.top)
        };
        let points: Vec<_> = car.trace.iter().enumerate().step_by(20).map(point).collect();
        println!(
            r#"<path d="M{}" fill="none" stroke="{colour}" stroke-width="1.5"/>"#,
            points.join("L")
        );
        for pair in car.crossings.windows(2) {
            let (from, to) = (across(pair[0] / FRAME), across(pair[1] / FRAME));
            println!(r##"<path d="M{from:.1} {zero}H{to:.1}v-50" fill="none" stroke="#ccc"/>"##);
            println!(
                r#"<text x="{:.1}" y="{}" text-anchor="middle">{:.2} s</text>"#,
                from.midpoint(to),
                zero + 14.0,
                pair[1] - pair[0]
            );
        }
    }
    println!("</svg>");
    Ok(())
}
