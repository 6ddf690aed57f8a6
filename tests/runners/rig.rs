//! A runner on a track in a scene, with the promises that hold for every tick checked as it goes.

use crate::scene::{HOSTS, Scene};
use arcway::*;

pub const TICK: f64 = 1.0 / 60.0;
pub const SKIN: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind { Fell, Landed, Blocked, Slid, Held, Bumped, Pushed }
#[derive(Clone, Copy, Debug)]
pub struct Event { pub kind: EventKind, pub normal: DVec3, pub id: u64 }

#[derive(Clone)]
pub struct Track(std::rc::Rc<dyn Fn(f64) -> Frame>, (f64, f64));
impl Track { pub fn frame(&self, d: f64) -> Result<Frame> { Ok((self.0)(d)) } }

/// Along +Z from the origin.
pub fn line() -> Track { Track(std::rc::Rc::new(|d| Frame { position: DVec3::Z * d, ..Axes::Unity.rest() }), (0.0, 0.0)) }
pub fn line_with_gap(from: f64, to: f64) -> Track { Track(line().0, (from, to)) }
pub fn pitching(radius: f64) -> Track {
    Track(std::rc::Rc::new(move |d| {
        let rotation = DQuat::from_rotation_x(-d / radius);
        Axes::Unity.frame(Pose { position: DVec3::Y * radius - rotation * DVec3::Y * radius, rotation })
    }), (0.0, 0.0))
}
pub fn banked_turn(radius: f64, bank: f64) -> Track {
    Track(std::rc::Rc::new(move |d| {
        let rotation = DQuat::from_rotation_y(d / radius);
        Axes::Unity.frame(Pose { position: DVec3::X * radius - rotation * DVec3::X * radius, rotation: rotation * DQuat::from_rotation_z(-bank) })
    }), (0.0, 0.0))
}

#[derive(Default)]
pub struct Follower { pub speed: f64, pub distance: f64 }
pub struct Runner { pub body: Body, pub follower: Follower, pub options: RunnerOptions }
impl std::ops::Deref for Runner { type Target = Body; fn deref(&self) -> &Body { &self.body } }
impl std::ops::DerefMut for Runner { fn deref_mut(&mut self) -> &mut Body { &mut self.body } }

pub struct Rig { pub path: Track, pub runner: Runner, pub scene: Scene, pub events: Vec<Event>, pub apex: f64, pub widest: f64, pub deepest: f64, last: BodyReport }

pub fn with_each_host(path: &Track, speed: f64, scenario: impl Fn(&mut Rig)) {
    for host in HOSTS {
        println!("{host:?} at speed {speed}");
        let options = RunnerOptions { gravity: 20.0, ..Default::default() };
        let runner = Runner { body: Body::default(), follower: Follower { speed, distance: 0.0 }, options };
        scenario(&mut Rig { path: path.clone(), runner, scene: Scene::new(host), events: vec![], apex: 0.0, widest: 0.0, deepest: 0.0, last: Default::default() });
    }
}

impl Rig {
    pub fn tick(&mut self) {
        let r = &mut self.runner;
        let (d, e) = (r.follower.distance, r.follower.distance + r.follower.speed * TICK);
        let floor = |d| !(self.path.1.0..self.path.1.1).contains(&d);
        let stride = Stride { from: (self.path.0)(d), to: (self.path.0)(e), had_floor: floor(d), floor: floor(e), dt: TICK, axes: Axes::Unity };
        let p = r.body.step(&stride, &r.options, Some(&mut self.scene)).unwrap();
        r.follower.distance += (e - d) * p.progress;
        let l = self.last;
        use EventKind::*;
        for (kind, c, o) in [(Landed, p.landed, l.landed), (Blocked, p.blocked, l.blocked), (Slid, p.slid, l.slid), (Held, p.held, l.held), (Bumped, p.bumped, l.bumped), (Pushed, p.pushed, l.pushed)] {
            if c.is_some() && !(o.is_some() && o.collider == c.collider) { self.events.push(Event { kind, normal: c.normal, id: c.collider }) }
        }
        if p.fell != 0 { self.events.push(Event { kind: Fell, normal: DVec3::ZERO, id: 0 }) }
        self.last = p;
        let base = (self.path.0)(r.follower.distance);
        let rel = r.position - base.position;
        if std::env::var("TRACE").is_ok() { println!("{:.4} {:.4} v{:.2} s{} n{} {:?}", r.follower.distance, r.position, r.vertical_speed, r.state, p.sweeps, self.events.last()); }
        assert!(p.blocked.is_some() || rel.dot(base.forward).abs() < 1e-9);
        self.apex = self.apex.max(rel.dot(base.up));
        self.widest = self.widest.max(rel.dot(base.right).abs());
        self.deepest = self.deepest.max(self.scene.overlap(r.position + SKIN * stride.to.up, stride.to.up));
    }
    pub fn run(&mut self, ticks: u32) { (0..ticks).for_each(|_| self.tick()) }
    #[track_caller]
    pub fn run_to(&mut self, distance: f64) {
        for _ in 0..10_000 { if self.runner.follower.distance >= distance - 1e-9 { return; } self.tick() }
        panic!("stuck at {} after {:?}", self.runner.position, self.events);
    }
    pub fn kinds(&self) -> Vec<EventKind> { self.events.iter().map(|e| e.kind).collect() }
    pub fn height(&self) -> f64 { let b = (self.path.0)(self.runner.follower.distance); (self.runner.position - b.position).dot(b.up) }
    pub fn first(&self, kind: EventKind) -> Event { *self.events.iter().find(|e| e.kind == kind).unwrap() }
}
