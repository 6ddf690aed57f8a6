//! Draws each orientation on a turning ramp and a loop, as SVG on standard output.

#![allow(clippy::disallowed_methods, reason = "only the library needs the same bits everywhere")]

use arcway::{Axes, DQuat, DVec3, Frame, Orientation, Path, PathOptions, Smoothing};
use std::error::Error;
use std::fmt::Write;

const PANEL: (f64, f64) = (440.0, 250.0);

/// A ramp that climbs through a full turn, then a vertical loop.
#[rustfmt::skip]
const WAYPOINTS: [[f64; 3]; 17] = [
    [-2.0, 0.0, 7.0], [10.0, 0.5, 7.0], [17.0, 3.0, 0.0], [10.0, 6.0, -7.0], [3.0, 9.0, 0.0],
    [10.0, 11.0, 7.0], [22.0, 8.0, 7.0], [32.0, 2.0, 6.0], [43.0, 0.0, 4.0], [50.0, 3.0, 3.0],
    [52.5, 10.0, 2.0], [46.0, 18.0, 0.0], [39.5, 10.0, -2.0], [42.0, 3.0, -3.0], [49.0, 0.0, -4.0],
    [56.0, 0.0, -4.0], [63.0, 0.0, -4.0],
];

fn main() -> Result<(), Box<dyn Error>> {
    let waypoints = WAYPOINTS.map(DVec3::from_array);
    let (ramp_axis, loop_centre) = (DVec3::X * 10.0, DVec3::new(46.0, 9.0, 0.0));
    let ups: [DVec3; 17] = std::array::from_fn(|knot| match knot {
        1..=5 => DVec3::Y + (ramp_axis - waypoints[knot]).with_y(0.0) / 7.0,
        9..=13 => (loop_centre - waypoints[knot]).with_z(0.0),
        _ => DVec3::Y,
    });
    let rotations: [DQuat; 17] = std::array::from_fn(|knot| {
        DQuat::from_rotation_z(-0.06 * knot as f64) * DQuat::from_rotation_y(-1.57)
    });

    let (width, height) = (2.0 * PANEL.0, 3.0 * PANEL.1);
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="15" stroke-linecap="round">"#
    );
    println!(r##"<rect width="{width}" height="{height}" fill="#fff"/>"##);
    let panels = [
        (Orientation::Level, "level: flat on the ramp, inverted atop the loop"),
        (Orientation::Yaw, "yaw: always upright"),
        (Orientation::Transport, "transport: never twists, so it leaves the ramp rolled"),
        (Orientation::Aligned, "aligned: banked by an up at each waypoint"),
        (Orientation::Free, "free: turned by keys, whatever the track does"),
    ];
    for (index, (orientation, title)) in (0_u8..).zip(panels) {
        let options = PathOptions {
            orientation,
            smoothing: Smoothing::CubicSpline,
            axes: Axes::Godot,
            ups: &ups,
            rotations: &rotations,
            ..Default::default()
        };
        let track = draw(&Path::from_waypoints(&waypoints, &options)?)?;
        let (x, y) = (f64::from(index % 2) * PANEL.0, f64::from(index / 2) * PANEL.1);
        println!(
            r#"<g transform="translate({x} {y})"><text x="16" y="30">{title}</text>{track}</g>"#
        );
    }
    println!(
        r##"<text x="560" y="610" fill="#2f9e44">up</text><text x="560" y="635" fill="#e03131">left to right</text>"##
    );
    println!("</svg>");
    Ok(())
}

/// The path, with a sleeper and a post for each of many frames, seen from a little above.
fn draw(path: &Path) -> Result<String, Box<dyn Error>> {
    let on_page = |point: DVec3| {
        let (x, y) = (point.x - 0.3 * point.z, point.y - 0.7 * point.z);
        format!("{:.1} {:.1}", 42.0 + 5.9 * x, 195.0 - 6.6 * y)
    };
    let (mut line, mut sleepers, mut posts) = (String::new(), String::new(), String::new());
    for step in 0..=300 {
        let Frame { position, up, right, .. } =
            path.frame(f64::from(step) / 300.0 * path.length())?;
        write!(line, "{}{}", if step == 0 { 'M' } else { 'L' }, on_page(position))?;
        if step % 5 == 0 {
            write!(
                sleepers,
                "M{}L{}",
                on_page(position - right * 1.6),
                on_page(position + right * 1.6)
            )?;
            write!(posts, "M{}L{}", on_page(position), on_page(position + up * 2.6))?;
        }
    }
    let stroke = |(path, colour)| {
        format!(r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="1.6"/>"#)
    };
    Ok([(line, "#495057"), (sleepers, "#e03131"), (posts, "#2f9e44")].map(stroke).concat())
}
