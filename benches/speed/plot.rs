//! Speed against error for one position, as the picture in the docs. It is drawn only when asked
//! for, by `cargo bench -- plot`.

use crate::chords::ChordTable;
use crate::paths::{QUERIES, Track, each, through_c};
use crate::peers::{Kurbo, Lyon};
use crate::race::race;
use crate::support::{in_repository, oracle, tracks};
use arcway::ffi::arcway_path_position;
use arcway::{DVec3, Path, PathOptions};
use std::hint::black_box;

/// The powers of ten that the axes cover.
const ERRORS: (i32, i32) = (-10, 0);
const TIMES: (i32, i32) = (0, 3);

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
    let series: [(_, _, Vec<_>); 5] = [
        (
            "kurbo",
            "#9c36b5",
            kurbo
                .iter()
                .map(|kurbo| measure(track, |d, out| each(d, out, |d| kurbo.position(d))))
                .collect(),
        ),
        ("lyon_algorithms", "#2f9e44", lyon.iter().map(sampled).collect()),
        (
            "chord tables",
            "#d9480f",
            chords
                .iter()
                .map(|table| measure(track, |d, out| each(d, out, |d| table.position(d))))
                .collect(),
        ),
        (
            "Arcway, one call through C",
            "#1971c2",
            paths
                .iter()
                .map(|path| measure(track, through_c(path, arcway_path_position)))
                .collect(),
        ),
        (
            "Arcway, in a batch",
            "#0b7285",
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
        let (y, time) = (y(power.into()), 10_u32.pow(power as u32));
        svg.push(format!(
            r##"<path d="M70 {y}H710" stroke="#e9ecef"/><text x="48" y="{y}" dy="4">{time}</text>"##
        ));
    }
    for (name, colour, points) in series {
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
        svg.push(format!(r#"<text x="{x:.1}" y="{y:.1}" dy="22" fill="{colour}">{name}</text>"#));
    }
    std::fs::write(in_repository("docs/img/speed.svg"), svg.join("\n") + "\n</svg>\n").unwrap();
}
