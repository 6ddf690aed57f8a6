//! Speed against error for one position, as the picture in the docs. It is drawn only when asked
//! for, by `cargo bench -- plot`.

use crate::baked::{Fill, position_error};
use crate::chords::ChordTable;
use crate::paths::{QUERIES, Track, each, through_c};
use crate::peers::{Kurbo, Lyon};
use crate::race::race;
use crate::support::{in_repository, oracle, tracks};
use crate::tables::{EvenTable, ParameterTable, PointTable};
use arcway::ffi::arcway_path_position;
use arcway::{BakeOptions, DVec3, Path, PathOptions};
use fearless_simd::Level;
use std::hint::black_box;

/// The powers of ten that the axes cover.
const ERRORS: (i32, i32) = (-10, 0);
const TIMES: (i32, i32) = (-1, 3);

/// The error and the nanoseconds of one way of filling a buffer with positions.
fn measure(track: &Track, mut fill: impl FnMut(&[f64], &mut [DVec3])) -> (f64, f64) {
    let mut out = vec![DVec3::ZERO; QUERIES];
    let error = track.error(|distance| {
        fill(&[distance], &mut out[..1]);
        out[0]
    });
    let [time] =
        race(QUERIES, track.distances(), [&mut |distances| fill(distances, black_box(&mut out))]);
    (error.unwrap(), time)
}

/// The same for a batch of floats.
fn measure_floats(track: &Track, fill: Fill<3>) -> (f64, f64) {
    let mut out = vec![[0.0; 3]; QUERIES];
    let [time] =
        race(QUERIES, track.distances(), [&mut |distances| fill(distances, black_box(&mut out))]);
    (position_error(track, &fill), time)
}

fn measure_table(track: &Track, table: impl EvenTable) -> (f64, f64) {
    measure_floats(track, Box::new(|distances, out| table.positions(distances, out)))
}

fn measure_baked(track: &Track, tolerance: f64) -> (f64, f64) {
    let (tolerance, angle_tolerance) = (Some(tolerance), Some((10.0 * tolerance).max(1e-3)));
    let options = BakeOptions { tolerance, angle_tolerance, origin: DVec3::ZERO };
    let baked = track.path.bake(&options).unwrap();
    measure_floats(
        track,
        Box::new(|at, out| baked.positions_f32(at, out.as_flattened_mut(), 3).unwrap()),
    )
}

pub fn draw() {
    let track = &Track::new("track64", tracks::track64()).planar();
    let (cubics, controls) = (&track.cubics, oracle::controls(&track.cubics));
    let paths = [1e-3, 1e-6, 1e-9].map(|tolerance| {
        Path::from_cubics(
            &controls,
            &PathOptions { tolerance: Some(tolerance), ..PathOptions::default() },
        )
        .unwrap()
    });
    let chords = [16, 64, 256, 1024, 4096].map(|chords| ChordTable::new(cubics, chords));
    let kurbo = [1e-3, 1e-6, 1e-9].map(|accuracy| Kurbo::new(cubics, accuracy));
    let lyon = [1e-1, 1e-2, 1e-3, 1e-4].map(|tolerance| Lyon::new(cubics, tolerance));
    let sampled = |lyon: &Lyon| {
        let mut sampler = lyon.sampler();
        measure(track, |d, out| each(d, out, &mut sampler))
    };
    let (path, level, spacings) = (&track.path, Level::new(), [1.0, 0.2, 0.05, 0.01]);
    let points =
        spacings.map(|spacing| measure_table(track, PointTable::new(path, spacing, level)));
    let parameters = spacings
        .map(|spacing| measure_table(track, ParameterTable::new(path, cubics, spacing, level)));
    let baked = [1e-2, 1e-4, 1e-5].map(|tolerance| measure_baked(track, tolerance));
    // Each has its label this far from its second point.
    let series: [(_, _, _, Vec<_>); 8] = [
        ("point tables, in a batch", "#e03131", (40, 24), points.into()),
        ("tables of t, in a batch", "#a07800", (75, -10), parameters.into()),
        ("Arcway baked, in a batch", "#364fc7", (-110, 12), baked.into()),
        (
            "kurbo",
            "#9c36b5",
            (0, 22),
            kurbo
                .iter()
                .map(|kurbo| measure(track, |d, out| each(d, out, |d| kurbo.position(d))))
                .collect(),
        ),
        ("lyon_algorithms", "#2f9e44", (0, -14), lyon.iter().map(sampled).collect()),
        (
            "chord tables",
            "#d9480f",
            (0, 22),
            chords
                .iter()
                .map(|table| measure(track, |d, out| each(d, out, |d| table.position(d))))
                .collect(),
        ),
        (
            "Arcway, one call through C",
            "#1971c2",
            (0, -14),
            paths
                .iter()
                .map(|path| measure(track, through_c(path, arcway_path_position)))
                .collect(),
        ),
        (
            "Arcway, in a batch",
            "#0b7285",
            (-40, 20),
            paths
                .iter()
                .map(|path| measure(track, |d, out| path.positions(d, out).unwrap()))
                .collect(),
        ),
    ];

    let share =
        |power: f64, (low, high): (i32, i32)| (power - f64::from(low)) / f64::from(high - low);
    let (x, y) =
        (|power| 70.0 + 640.0 * share(power, ERRORS), |power| 370.0 - 330.0 * share(power, TIMES));
    let mut svg = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 430" font-family="sans-serif" font-size="13" text-anchor="middle">"#.to_owned(),
        r##"<rect width="740" height="430" fill="#fff"/><text x="390" y="415">worst error, metres</text>"##.to_owned(),
        r#"<text transform="translate(20 205) rotate(-90)">nanoseconds a position</text>"#.to_owned(),
    ];
    for power in ERRORS.0..=ERRORS.1 {
        let x = x(power.into());
        svg.push(format!(
            r##"<path d="M{x} 40V370" stroke="#e9ecef"/><text x="{x}" y="390">1e{power}</text>"##
        ));
    }
    for power in TIMES.0..=TIMES.1 {
        let (y, time) = (y(power.into()), libm::pow(10.0, power.into()));
        svg.push(format!(
            r##"<path d="M70 {y}H710" stroke="#e9ecef"/><text x="48" y="{y}" dy="4">{time}</text>"##
        ));
    }
    for (name, colour, (dx, dy), points) in series {
        println!(
            "{name}: {points:.1?}",
            points = points
                .iter()
                .map(|(error, time)| (format!("{error:.0e}"), time))
                .collect::<Vec<_>>()
        );
        let points: Vec<_> = points
            .iter()
            .map(|&(error, time)| (x(libm::log10(error)), y(libm::log10(time))))
            .collect();
        let line: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        svg.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
            line.join(" ")
        ));
        svg.extend(
            points.iter().map(|(x, y)| {
                format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{colour}"/>"#)
            }),
        );
        let (x, y) = points[1];
        svg.push(format!(
            r#"<text x="{x:.1}" y="{y:.1}" dx="{dx}" dy="{dy}" fill="{colour}">{name}</text>"#
        ));
    }
    std::fs::write(in_repository("docs/img/speed.svg"), svg.join("\n") + "\n</svg>\n").unwrap();
}
