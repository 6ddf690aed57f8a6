//! Tracks, and a runner on one, with the promises that hold for every tick checked as it goes.

use crate::scene::{HOSTS, Scene};
use crate::support::{assert_close, even};
use arcway::*;
use std::f64::consts::TAU;

pub const TICK: f64 = 1.0 / 60.0;
pub const SKIN: f64 = 0.01;
pub const SPEEDS: [f64; 5] = [0.7, 3.0, 10.0, 41.0, 200.0];

pub fn polyline(points: &[[f64; 3]]) -> Path {
    let points: Vec<_> = points.iter().copied().map(DVec3::from).collect();
    Path::from_polyline(&points, &PathOptions::default()).unwrap()
}

/// Along +Z from the origin.
pub fn line() -> Path {
    lane(0.0, 0.0)
}

pub fn lane(x: f64, y: f64) -> Path {
    polyline(&[[x, y, 0.0], [x, y, 1024.0]])
}

pub fn line_with_gap(from: f64, to: f64) -> Path {
    line().with_gaps(&[Gap { from, to }], Placement::Distance).unwrap()
}

/// A circle that leaves `start` along +Z, with its centre at `start + inward`.
pub fn circle(start: DVec3, inward: DVec3) -> Path {
    let point = |angle: f64| {
        let (sin, cos) = libm::sincos(angle);
        start + inward * (1.0 - cos) + DVec3::Z * inward.length() * sin
    };
    let points: Vec<_> = even(TAU, 256).take(256).map(point).collect();
    let (smoothing, orientation) = (Smoothing::CubicSpline, Orientation::Transport);
    let options = PathOptions { closed: true, smoothing, orientation, ..Default::default() };
    Path::from_waypoints(&points, &options).unwrap()
}

/// The inside of a vertical loop, or with a negative radius, a crest.
pub fn pitching(radius: f64) -> Path {
    circle(DVec3::ZERO, DVec3::Y * radius)
}

pub fn banked(path: Path, roll: f64) -> Path {
    let keys = [Key { at: 0.0, value: roll }];
    path.with_roll(&keys, Interpolation::Linear, Placement::Distance).unwrap()
}

pub fn banked_turn(radius: f64, roll: f64) -> Path {
    banked(circle(DVec3::ZERO, DVec3::X * radius), roll)
}

/// With gravity 20, so that a take-off at 8 peaks at 1.6 and lasts 48 ticks.
pub fn runner_on(path: &Path, speed: f64) -> Runner {
    let options = RunnerOptions { gravity: 20.0, ..Default::default() };
    let mut runner = Runner::new(path, &options).unwrap();
    runner.follower.speed = speed;
    runner.follower.wrap = if path.is_closed() { Wrap::Loop } else { Wrap::Clamp };
    runner
}

/// Where the feet are in the base's frame: right, up and forward.
pub fn local(runner: &Runner) -> DVec3 {
    runner.base.rotation.inverse() * (runner.position - runner.base.position)
}

/// Advances through a buffer of `capacity`, and gives every event, timed from the start of `dt`.
pub fn advance(
    runner: &mut Runner,
    path: &Path,
    dt: f64,
    mut scene: Option<&mut Scene>,
    capacity: usize,
) -> Vec<Event> {
    let (mut all, mut buffer, mut left) = (Vec::new(), vec![Event::default(); capacity], dt);
    loop {
        let world = scene.as_deref_mut().map(|scene| scene as _);
        let step = runner.advance(path, left, world, &mut buffer).unwrap();
        let written = buffer[..step.event_count].iter();
        all.extend(written.map(|event| Event { time: event.time + (dt - left), ..*event }));
        if !step.more {
            return all;
        }
        left = step.time_left;
    }
}

#[derive(Clone)]
pub struct Rig {
    pub path: Path,
    pub runner: Runner,
    pub scene: Scene,
    pub events: Vec<Event>,
    /// The greatest height, offset and overlap after any tick.
    pub apex: f64,
    pub widest: f64,
    pub deepest: f64,
}

pub fn with_each_host(path: &Path, speed: f64, scenario: impl Fn(&mut Rig)) {
    for host in HOSTS {
        println!("{host:?} at speed {speed}");
        scenario(&mut Rig { scene: Scene::new(host), ..Rig::new(path, speed) });
    }
}

impl Rig {
    pub fn new(path: &Path, speed: f64) -> Self {
        let (runner, scene) = (runner_on(path, speed), Scene::new(HOSTS[0]));
        let (path, events) = (path.clone(), Vec::new());
        Self { path, runner, scene, events, apex: 0.0, widest: 0.0, deepest: 0.0 }
    }

    pub fn tick(&mut self) {
        self.events.extend(advance(&mut self.runner, &self.path, TICK, Some(&mut self.scene), 16));
        let (feet, up) = (local(&self.runner), self.runner.base.rotation * DVec3::Y);
        if !self.runner.report.blocked.is_some() {
            assert_close(feet.z, 0.0, 1e-9);
        }
        self.apex = self.apex.max(feet.y);
        self.widest = self.widest.max(feet.x.abs());
        self.deepest = self.deepest.max(self.scene.overlap(self.runner.position + SKIN * up, up));
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }

    #[track_caller]
    pub fn run_to(&mut self, distance: f64) {
        for _ in 0..10_000 {
            if self.runner.follower.distance >= distance - 1e-9 {
                return;
            }
            self.tick();
        }
        panic!("stuck at {} after {:?}", self.runner.position, self.events);
    }

    /// Switches, and drops the old lane.
    pub fn switch(&mut self, lane: &Path, duration: f64) {
        self.runner.switch(lane, duration).unwrap();
        self.path = lane.clone();
    }

    pub fn kinds(&self) -> Vec<EventKind> {
        self.events.iter().map(|event| event.kind).collect()
    }

    #[track_caller]
    pub fn first(&self, kind: EventKind) -> Event {
        *self.events.iter().find(|event| event.kind == kind).expect("no such event")
    }
}
