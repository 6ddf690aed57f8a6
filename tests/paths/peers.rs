//! Values from the test suites of three.js, Godot and kurbo, against their exact references.

use crate::shapes::built;
use crate::support::real::{beziers, json, numbers, shared_folder, vectors};
use crate::support::{assert_close, assert_near};
use arcway::{DVec3, Path, PathOptions};
use serde_json::Value;

/// The curve as cubics, and also in the form that the peer started from.
fn builds(curve: &Value) -> Vec<Path> {
    let options = PathOptions { closed: curve["closed"] == true, ..PathOptions::default() };
    let mut paths = vec![built(&beziers(&curve["segments"]), options)];
    if let Some(alpha) = curve["catmull_rom"]["alpha"].as_f64() {
        paths.push(
            Path::from_waypoints(
                &vectors(&curve["catmull_rom"]["points"]),
                &PathOptions { alpha, ..options },
            )
            .unwrap(),
        );
    }
    if curve["quadratic"].is_array() {
        paths.push(Path::from_quadratics(&vectors(&curve["quadratic"]), &options).unwrap());
    }
    paths
}

fn check(path: &Path, segments: f64, case: &Value) {
    let vector = |value: &Value| DVec3::from_slice(&[numbers(value), vec![0.0]].concat());
    let (input, reference) = (case["input"].as_f64().unwrap_or_default(), &case["reference"]);
    let (op, number) = (case["op"].as_str().unwrap(), || reference.as_f64().unwrap());
    let distance = match op.rsplit('_').next().unwrap() {
        "t" => path.distance_at_parameter(input * segments).unwrap(),
        "fraction" => input * path.length(),
        _ => input,
    };
    // Godot clamps a distance outside the path.
    let clamped = distance.clamp(0.0, path.length());
    let nearest = || path.nearest(vector(&case["input"])).unwrap();
    match op {
        "length" => assert_close(path.length(), number(), 1e-6),
        "position_at_t" => assert_near(
            path.position_at_parameter(input * segments).unwrap(),
            vector(reference),
            1e-9,
        ),
        "position_at_fraction" | "position_at_distance" => {
            assert_near(path.position(clamped).unwrap(), vector(reference), 1e-6)
        }
        "tangent_at_t" | "tangent_at_fraction" | "tangent_at_distance" => {
            // Exactly on a corner Godot gives the incoming direction.
            let knots = (1..path.knot_count()).map(|knot| path.knot_distance(knot).unwrap());
            let corner = knots.into_iter().find(|knot| (knot - clamped).abs() < 1e-9);
            assert_near(
                corner
                    .map_or(path.forward(clamped), |corner| {
                        path.slice(0.0, corner)?.forward(corner)
                    })
                    .unwrap(),
                vector(reference),
                1e-6,
            );
        }
        "t_at_distance" => {
            assert_close(path.parameter(input).unwrap() / segments, number(), 1e-6 / path.length())
        }
        "up_at_distance" => assert_near(path.frame(input).unwrap().up, vector(reference), 1e-6),
        "nearest_point" => assert_near(nearest().position, vector(reference), 1e-6),
        "nearest_t" => {
            assert_close(path.parameter(nearest().distance).unwrap() / segments, number(), 1e-6)
        }
        "gap_to_nearest" => assert_close(nearest().gap, number(), 1e-9),
        "wrap_distance" => assert_close(path.wrap(distance).unwrap(), number(), 1e-9),
        "wrap_fraction" => {
            assert_close(path.wrap(distance).unwrap() / path.length(), number(), 1e-9)
        }
        // A path does not clamp. The followers' tests check these.
        "clamp_distance" | "clamp_fraction" => {}
        _ => panic!("unknown op {op}"),
    }
}

#[test]
#[ignore = "needs ARCWAY_SHARED"]
fn every_peer_value_is_met() {
    let folder = shared_folder();
    for curve in json(folder.join("peer-values.json"))["curves"].as_array().unwrap() {
        for path in builds(curve) {
            assert_close(path.length(), curve["reference_length"].as_f64().unwrap(), 1e-6);
            for case in curve["cases"].as_array().unwrap() {
                println!("{}: {case}", curve["name"]);
                check(&path, beziers(&curve["segments"]).len() as f64, case);
            }
        }
    }
}
