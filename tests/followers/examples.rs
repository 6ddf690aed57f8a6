//! The examples do what they say. The C# tests run the tower defence.

#![allow(dead_code, reason = "each example has its own `main`")]

#[path = "../../examples/cutscene.rs"]
mod cutscene;
#[path = "../../examples/endless_track.rs"]
mod endless_track;
#[path = "../../examples/train.rs"]
mod train;

use crate::support::{assert_close, in_repository, native, points};
use crate::*;

#[test]
fn the_rail_camera_gives_each_cue_on_time_and_rests_on_its_last_waypoint() {
    let waypoints =
        points([[0.0, 2.0, 0.0], [10.0, 3.0, 20.0], [35.0, 8.0, 25.0], [50.0, 4.0, 5.0]]);
    let rail = Path::from_waypoints(&waypoints, &PathOptions::default()).unwrap();
    let [first, middle, second, last] =
        [1.0, 1.5, 2.0, 3.0].map(|knot| rail.distance_at_parameter(knot).unwrap());
    // The mean speed is 4 up to the first knot and after the second, and 8 between.
    let title = first / 4.0 + (middle - first) / 8.0;
    let end = first / 4.0 + (second - first) / 8.0 + (last - second) / 4.0;
    assert_eq!(
        native::run(&in_repository("examples/rail_camera.c")),
        format!(
            "0.00 s: fade in\n{title:.2} s: show the title\n{end:.2} s: fade out\nat rest at 50, 4, 5\n"
        )
    );
}

#[test]
fn the_cutscene_is_on_each_knot_in_its_frame_and_gives_its_cues_on_time() {
    let shot = cutscene::shot().unwrap();
    let take = cutscene::play(&shot).unwrap();
    for (knot, time) in cutscene::TIMES {
        let distance = take.frames[(time * 60.0) as usize].distance;
        assert_eq!(Ok(distance), shot.knot_distance(knot as usize));
    }
    assert_eq!((take.frames.len(), take.cues.len()), (13 * 60 + 1, 3));
    assert_close(take.cues[0].0, 2.0, 1e-9);
    assert_close(take.cues[1].0, 4.5, 1e-9);
}

#[test]
fn the_trains_cars_keep_their_spacing_down_either_branch() {
    for go_left in [true, false] {
        let mut last: Option<[DVec3; 5]> = None;
        train::run(go_left, |bogies| {
            for pair in bogies.windows(2) {
                assert_close(pair[0].distance(pair[1]), train::CAR_LENGTH, 1e-5);
            }
            for (now, before) in bogies.iter().zip(last.replace(bogies).unwrap_or(bogies)) {
                assert!(now.distance(before) < 21.0 / 60.0);
            }
        })
        .unwrap();
        assert!(
            last.unwrap().iter().all(|bogie| bogie.x * if go_left { -1.0 } else { 1.0 } > 30.0)
        );
    }
}

#[test]
fn the_endless_track_runs_a_thousand_kilometres_in_constant_memory_without_a_jump() {
    use endless_track::{RANGE, STRIDE};
    // No tile turns more tightly than this.
    const CURVATURE: f64 = 0.0062;
    let (mut last, mut shifts, mut frames, mut memory) = (Pose::default(), 0, 0, [0; 2]);
    let mut coins = (0, 0);
    let heap = allocation_counter::measure(|| {
        coins = endless_track::run(1e6, |track, pose, shift| {
            assert_close(pose.position.distance(last.position + shift), STRIDE, 2e-5);
            assert!(2.0 * (pose.rotation - last.rotation).length() <= CURVATURE * STRIDE);
            assert!(pose.position.length() <= RANGE + STRIDE);
            let part = &mut memory[usize::from(frames >= 50_000)];
            *part = track.memory().max(*part);
            (last, shifts, frames) = (pose, shifts + usize::from(shift != DVec3::ZERO), frames + 1);
        })
        .unwrap();
    });
    assert!(shifts > 500 && coins.0 > 10_000, "{shifts} shifts and {coins:?} coins");
    assert_eq!(coins.0, coins.1);
    assert!(memory[1] <= memory[0] + memory[0] / 20, "{memory:?}");
    assert!(heap.bytes_max < 5 * memory[0] as u64 && heap.bytes_current == 0, "{heap:?}");
}
