//! Plays a three-lane course with a loop, a gap and obstacles, and writes an animated SVG of it.
//!
//! `cargo run --release --example runner [FILE]` writes `runner.svg`, or FILE.

mod course;
mod picture;

use arcway::{Event, EventKind, Pose, Runner, RunnerOptions};
use course::{Course, Cue};

const FRAME: f64 = 1.0 / 30.0;
const SPEED: f64 = 12.0;
const TAKE_OFF: f64 = 9.0;
const SWITCH_TIME: f64 = 0.35;
/// A run that has not finished by now is stuck.
const MOST_FRAMES: usize = 900;

/// The pose in each frame, and each event with where the runner then was.
#[derive(Default)]
struct Replay {
    poses: Vec<Pose>,
    events: Vec<(EventKind, Pose)>,
}

fn play(course: &mut Course) -> Result<Replay, Box<dyn std::error::Error>> {
    let mut lane = 1;
    let options = RunnerOptions { gravity: 20.0, ..Default::default() };
    let mut hero = Runner::new(&course.lanes[lane], &options)?;
    hero.follower.speed = SPEED;

    let (mut replay, mut events) = (Replay::default(), [Event::default(); 16]);
    let mut dt = FRAME;
    while replay.poses.len() < MOST_FRAMES {
        let step =
            hero.advance(&course.lanes[lane], dt, Some(&mut course.obstacles), &mut events)?;
        for event in &events[..step.event_count] {
            replay.events.push((event.kind, hero.pose()?));
            // Markers stand in for a player's buttons.
            let next = match event.kind {
                EventKind::End => return Ok(replay),
                EventKind::Blocked => lane + 1,
                EventKind::Marker if event.id == Cue::Left as u64 => lane - 1,
                EventKind::Marker => hero.jump(TAKE_OFF).map(|()| lane)?,
                _ => lane,
            };
            if next != lane {
                hero.switch(&course.lanes[next], SWITCH_TIME)?;
                lane = next;
            }
        }
        dt = if step.more { step.time_left } else { FRAME };
        if !step.more {
            replay.poses.push(hero.pose()?);
        }
    }
    Err("the runner did not finish".into())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1).unwrap_or_else(|| "runner.svg".into());
    let mut course = Course::new()?;
    let replay = play(&mut course)?;
    for (kind, pose) in replay.events.iter().filter(|event| event.0 != EventKind::Marker) {
        println!("{kind:?} at {:.1}", pose.position);
    }
    std::fs::write(&file, picture::draw(&course, &replay)?)?;
    println!("Wrote {file}");
    Ok(())
}
