//! A camera flies round a courtyard on a timeline, waits at the fountain, and gives its cues on
//! time. It draws the flight, and graphs of its motion, as SVG on standard output.

use arcway::{
    DVec3, EventKind, Follower, Key, KnotMarker, Path, PathOptions, Placement, Result, Smoothing,
};

#[rustfmt::skip]
const WAYPOINTS: [[f64; 3]; 5] = [
    [0.0, 2.0, 0.0], [4.0, 2.0, 11.0], [20.0, 3.0, 20.0], [58.0, 9.0, 52.0], [26.0, 6.0, 62.0],
];
/// Each knot with its time. Knot 2 has two, which is a wait.
pub const TIMES: [(f64, f64); 6] =
    [(0.0, 0.0), (1.0, 2.0), (2.0, 4.5), (2.0, 6.0), (3.0, 9.0), (4.0, 13.0)];
/// Each cue's knot and name. Its index is its marker's id.
const CUES: [(f64, &str); 3] = [(1.0, "gate"), (2.0, "fountain"), (3.5, "title")];
const FRAME: f64 = 1.0 / 60.0;

/// What one showing did.
#[derive(Default)]
pub struct Take {
    /// The camera in each frame.
    pub frames: Vec<Follower>,
    /// Each cue's time and name.
    pub cues: Vec<(f64, &'static str)>,
}

fn main() -> Result<()> {
    let shot = shot()?;
    draw(&shot, &play(&shot)?)
}

/// The path, with its cues and key times.
pub fn shot() -> Result<Path> {
    let options = PathOptions { smoothing: Smoothing::CubicSpline, ..PathOptions::default() };
    let markers: Vec<_> = (0..).zip(CUES).map(|(id, (knot, _))| KnotMarker { knot, id }).collect();
    Path::from_waypoints(&WAYPOINTS.map(DVec3::from_array), &options)?
        .with_knot_markers(&markers)?
        .with_timing(&TIMES.map(|(at, value)| Key { at, value }), Placement::Knot)
}

/// Shows it at 60 frames a second.
pub fn play(shot: &Path) -> Result<Take> {
    let (mut camera, mut take) = (Follower::new(shot), Take::default());
    camera.drive_timeline(shot, 0.0)?;
    loop {
        let start = take.frames.len() as f64 * FRAME;
        take.frames.push(camera);
        let outcome = camera.advance_with(shot, FRAME, |event| {
            if event.kind == EventKind::Marker {
                take.cues.push((start + event.time, CUES[event.id as usize].1));
            }
        })?;
        if outcome.ended {
            take.frames.push(camera);
            return Ok(take);
        }
    }
}

fn draw(shot: &Path, Take { frames, cues }: &Take) -> Result<()> {
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 380" font-family="sans-serif" font-size="13">"#
    );
    println!(r##"<rect width="880" height="380" fill="#fbfaf7"/>"##);
    let on_map = |time: f64| -> Result<[f64; 2]> {
        let point = shot.position(shot.distance_at_time(time)?)?;
        Ok([40.0 + 4.6 * point.x, 340.0 - 4.6 * point.z])
    };
    label([20.0, 24.0], "From above, with a dot every tenth of a second");
    for tenth in 0..=(shot.duration()? * 10.0) as u32 {
        dot(on_map(f64::from(tenth) / 10.0)?, 1.8, "#2b6cb0");
    }
    for &(time, name) in cues {
        let [x, y] = on_map(time)?;
        dot([x, y], 4.5, "#dd6b20");
        label(
            [x + 10.0, y + if name == "title" { -8.0 } else { 14.0 }],
            &format!("{name}, {time:.2} s"),
        );
    }

    let across = |time: f64| 400.0 + 35.0 * time;
    for (_, time) in TIMES {
        println!(r##"<path d="M{} 32V352" stroke="#ddd"/>"##, across(time));
        label([across(time) - 8.0, 369.0], &format!("{time} s"));
    }
    let distances: Vec<_> = frames.iter().map(|camera| camera.distance).collect();
    let speeds: Vec<_> = frames.iter().map(|camera| camera.speed).collect();
    let gains: Vec<_> = speeds.windows(2).map(|pair| (pair[1] - pair[0]) / FRAME).collect();
    for (name, values, zero, height) in [
        ("distance", distances, 125.0, 90.0),
        ("speed", speeds, 235.0, 85.0),
        ("acceleration", gains, 315.0, 50.0),
    ] {
        let most = values.iter().fold(0.0, |most: f64, value| most.max(value.abs()));
        let point = |(frame, value): (usize, &f64)| {
            format!("{:.1} {:.1}", across(frame as f64 * FRAME), zero - height * value / most)
        };
        let points: Vec<_> = values.iter().enumerate().step_by(3).map(point).collect();
        println!(r##"<path d="M400 {zero}H855" stroke="#999"/>"##);
        println!(
            r##"<path d="M{}" fill="none" stroke="#2b6cb0" stroke-width="2"/>"##,
            points.join("L")
        );
        label([405.0, zero - height + 8.0], &format!("{name}, up to {most:.0}"));
    }
    println!("</svg>");
    Ok(())
}

fn dot([x, y]: [f64; 2], radius: f64, colour: &str) {
    println!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}"/>"#);
}

fn label([x, y]: [f64; 2], text: &str) {
    println!(r#"<text x="{x:.1}" y="{y:.1}">{text}</text>"#);
}
