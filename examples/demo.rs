//! Prints a chord table's error beside Arcway's, and draws equal steps of `t` beside equal steps
//! of distance. The picture goes to the first argument, or to `target/demo.svg`.

use arcway::{DVec3, Path, PathOptions};
use std::error::Error;
use std::fmt::Write;

const CONTROLS: [DVec3; 3] = [DVec3::ZERO, DVec3::new(2.0, 0.0, 0.0), DVec3::new(4.0, 4.0, 0.0)];
const STEPS: u32 = 8;

/// The arc length of that quadratic, in closed form.
fn true_distance(t: f64) -> f64 {
    2.0 * t * (1.0 + 4.0 * t * t).sqrt() + libm::asinh(2.0 * t)
}

fn worst_error(path: &Path) -> arcway::Result<f64> {
    (0..=10_000).map(|step| f64::from(step) / 1e4).try_fold(0.0, |worst: f64, share| {
        let t = path.parameter(share * path.length())?;
        Ok(worst.max((true_distance(t) - share * true_distance(1.0)).abs()))
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("The quadratic (0,0), (2,0), (4,4) is {:.9} long.\n", true_distance(1.0));
    println!("{:<14}{:<14}worst error", "measured by", "length");
    for chords in [Some(8), Some(16), Some(32), Some(64), Some(128), None] {
        let path = Path::from_quadratics(&CONTROLS, &PathOptions { chords, ..Default::default() })?;
        let method = chords.map_or("Arcway".to_owned(), |chords| format!("{chords} chords"));
        println!("{method:<14}{:<14.9}{:.9}", path.length(), worst_error(&path)?);
    }

    let path = Path::from_quadratics(&CONTROLS, &PathOptions::default())?;
    let by_t =
        panel(&path, "Equal steps of t", "#d9480f", |share| path.distance_at_parameter(share))?;
    let by_distance =
        panel(&path, "Equal steps of distance", "#1971c2", |share| Ok(share * path.length()))?;
    let picture = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 400" font-family="sans-serif">
<rect width="800" height="400" fill="#fff"/>
<g>{by_t}</g>
<g transform="translate(400)">{by_distance}</g>
</svg>
"##
    );
    let file = std::env::args()
        .nth(1)
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/target/demo.svg").into());
    std::fs::create_dir_all(
        std::path::Path::new(&file).parent().ok_or("the picture needs a file name")?,
    )?;
    std::fs::write(&file, picture)?;
    println!("\nThe picture is in {file}");
    Ok(())
}

/// The curve with a dot at each step, and the length of each step beside it.
fn panel(
    path: &Path,
    title: &str,
    colour: &str,
    distance_at: impl Fn(f64) -> arcway::Result<f64>,
) -> Result<String, Box<dyn Error>> {
    let on_page = |point: DVec3| (30.0 + 78.0 * point.x, 355.0 - 78.0 * point.y);
    let [(ax, ay), (bx, by), (cx, cy)] = CONTROLS.map(on_page);
    let mut svg = format!(
        r##"<text x="30" y="50" font-size="20" fill="{colour}">{title}</text>
<path d="M{ax} {ay}Q{bx} {by} {cx} {cy}" fill="none" stroke="#adb5bd" stroke-width="2"/>"##
    );
    let mut last = 0.0;
    for step in 0..=STEPS {
        let distance = distance_at(f64::from(step) / f64::from(STEPS))?;
        let (x, y) = on_page(path.position(distance)?);
        write!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="5" fill="{colour}"/>"#)?;
        if step > 0 {
            let middle = (last + distance) / 2.0;
            let (x, y) =
                on_page(path.position(middle)? + path.forward(middle)?.cross(DVec3::Z) * 0.3);
            let length = distance - last;
            write!(
                svg,
                r#"<text x="{x:.1}" y="{y:.1}" dy="4" font-size="13" text-anchor="middle">{length:.2}</text>"#
            )?;
        }
        last = distance;
    }
    Ok(svg)
}
