//! A runner with default options in an engine, and seeded scans over all that may vary.

use super::shapes::{Character, Engine as _, Shape, Site};
use crate::engine::Engine;
use crate::support::between;
use arcway::*;
use fastrand::Rng;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

pub const SKIN: f64 = 0.01;
pub const STEP: f64 = 0.3;
/// The straight path runs this far either side of the origin.
pub const HALF: f64 = 512.0;
/// A third of the runs are here, where a `float` is good to a tenth of the skin.
const FAR: DVec3 = DVec3::new(10_000.0, 1_000.0, -10_000.0);

static ONLY_SEED: LazyLock<Option<u64>> =
    LazyLock::new(|| std::env::var("ARCWAY_SEED").ok().map(|seed| seed.parse().unwrap()));

/// One run of a scene.
#[derive(Clone, Debug)]
pub struct Trial {
    pub character: Character,
    pub tick: f64,
    pub speed: f64,
    /// How far into a tick's travel it starts.
    pub phase: f64,
    /// 1, or -1 if it runs backwards through the scene's mirror image.
    pub way: f64,
    /// Whether the host gives contact points, which those written for 0.1 do not.
    pub gives_point: bool,
    /// Whether blocks are triangle meshes.
    pub is_mesh: bool,
    pub site: Site,
    pub random: Rng,
}

impl Trial {
    pub fn new(seed: u64, speeds: [f64; 2]) -> Self {
        let mut random = Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let radius = [0.2, 0.5, between(&mut random, 0.2, 0.5)][random.usize(..6).min(2)];
        let fastness = [0.0, 1.0, random.f64()][random.usize(..8).min(2)];
        Self {
            character: Character { is_box: random.u8(..4) == 0, radius, height: 1.8 },
            tick: 1.0 / [30.0, 60.0, 120.0][random.usize(..3)],
            speed: speeds[0] * (speeds[1] / speeds[0]).powf(fastness),
            phase: random.f64(),
            way: if random.bool() { 1.0 } else { -1.0 },
            gives_point: random.bool(),
            is_mesh: random.bool(),
            site: Site { origin: FAR * f64::from(seed % 3 == 2), bakes_meshes: seed % 2 == 1 },
            random,
        }
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        between(&mut self.random, low, high)
    }

    /// -1 or 1.
    pub fn side(&mut self) -> f64 {
        if self.random.bool() { 1.0 } else { -1.0 }
    }

    pub fn stride(&self) -> f64 {
        self.speed * self.tick
    }
}

/// Plays a scene `runs` times, and fails with every seed that did. `ARCWAY_SEED` plays just one,
/// and prints its ticks and sweeps. `ARCWAY_RUNS` sets another number of runs.
pub fn scan(runs: u64, speeds: [f64; 2], scene: impl Fn(Trial)) {
    let runs = std::env::var("ARCWAY_RUNS").map_or(runs, |runs| runs.parse().unwrap());
    let fails = |&seed: &u64| {
        let trial = Trial::new(seed, speeds);
        let failed = catch_unwind(AssertUnwindSafe(|| scene(trial.clone()))).is_err();
        if failed {
            println!("seed {seed}: {trial:?}");
        }
        failed
    };
    let failed: Vec<_> = ONLY_SEED.map_or(0..runs, |seed| seed..seed + 1).filter(fails).collect();
    assert!(failed.is_empty(), "{} of {runs} failed: {failed:?}", failed.len());
}

/// A collider that moves, and how its points do.
#[derive(Clone, Copy, Debug)]
struct Motion {
    centre: DVec3,
    velocity: DVec3,
    spin: DVec3,
}

/// An engine as a runner's world.
pub struct Host {
    pub engine: Engine,
    pub gives_point: bool,
    pub gives_velocity: bool,
    /// A collider to leave out, or 0.
    pub skip: u64,
    motions: HashMap<u64, Motion>,
    /// The last tick's questions and answers.
    pub asked: Vec<(Sweep, Option<Hit>)>,
}

impl World for Host {
    fn sweep(&mut self, sweep: &Sweep) -> Result<Option<Hit>> {
        let start = Pose { position: sweep.from, rotation: sweep.rotation };
        let hit =
            self.engine.overlap(start, self.skip).or_else(|| self.engine.cast(sweep, self.skip));
        self.asked.push((*sweep, hit));
        Ok(hit.map(|hit| {
            let there = if hit.depth > 0.0 { sweep.from } else { hit.point };
            let motion = self.motions.get(&hit.collider).filter(|_| self.gives_velocity);
            let velocity = motion.map(|it| it.velocity + it.spin.cross(there - it.centre));
            let point = if self.gives_point { hit.point } else { DVec3::ZERO };
            Hit { point, velocity: velocity.unwrap_or_default(), ..hit }
        }))
    }
}

/// Scenes are laid out with x to the right, y up and z the way that the runner goes.
pub struct Stage {
    pub trial: Trial,
    pub path: Path,
    pub runner: Runner,
    pub host: Host,
    pub events: Vec<Event>,
    /// The longest move of the feet in one tick, and the most sweeps.
    pub longest: f64,
    pub most_sweeps: u32,
    /// The least and greatest place of the feet after any tick.
    pub range: [DVec3; 2],
}

pub fn polyline(points: &[DVec3]) -> Path {
    Path::from_polyline(points, &PathOptions::default()).unwrap()
}

pub fn lane(x: f64) -> Path {
    polyline(&[DVec3::new(x, 0.0, -HALF), DVec3::new(x, 0.0, HALF)])
}

pub fn at(position: DVec3) -> Pose {
    Pose { position, rotation: DQuat::IDENTITY }
}

/// Where the bottom of the shape is between one tick's sweeps and the next's.
pub fn swept_bottom(runner: &Runner, up: DVec3) -> DVec3 {
    runner.position + (SKIN - runner.memory.body.memory.dip) * up
}

impl Stage {
    /// On a straight path, about `run_up` before the origin.
    pub fn new(trial: Trial, run_up: f64) -> Self {
        let start = HALF - trial.way * (run_up + trial.phase * trial.stride());
        Self::on(trial, lane(0.0), start)
    }

    pub fn on(trial: Trial, path: Path, distance: f64) -> Self {
        let options = RunnerOptions { tick: trial.tick, ..Default::default() };
        let mut runner = Runner::new(&path, &options).unwrap();
        runner.place(&path, distance, 0.0, 0.0).unwrap();
        runner.follower.speed = trial.way * trial.speed;
        let (engine, gives_point) = (Engine::new(trial.character, trial.site), trial.gives_point);
        let host = Host {
            engine,
            gives_point,
            gives_velocity: true,
            skip: 0,
            motions: HashMap::new(),
            asked: Vec::new(),
        };
        let range = [DVec3::INFINITY, DVec3::NEG_INFINITY];
        Self { trial, path, runner, host, events: Vec::new(), longest: 0.0, most_sweeps: 0, range }
    }

    /// From the scene's axes to the world's, or back.
    pub fn mirrored(&self, point: DVec3) -> DVec3 {
        point.with_z(point.z * self.trial.way)
    }

    pub fn feet(&self) -> DVec3 {
        self.mirrored(self.runner.position)
    }

    /// Puts the runner at a height, where it is along the path.
    pub fn raise(&mut self, height: f64) {
        let Follower { distance, offset, .. } = self.runner.follower;
        self.runner.place(&self.path, distance, offset, height).unwrap();
    }

    /// Stands it on what is at `height`, and forgets the landing.
    pub fn stand_at(&mut self, height: f64) {
        let speed = std::mem::take(&mut self.runner.follower.speed);
        self.raise(height + 0.002);
        self.run_until(1.0, |stage| !stage.runner.is_airborne());
        self.run(0.05);
        self.runner.follower.speed = speed;
        self.events.clear();
    }

    pub fn add(&mut self, shape: Shape, position: impl Into<DVec3>) -> u64 {
        self.host.engine.add(&shape, at(self.mirrored(position.into())))
    }

    /// A box between two corners.
    pub fn block(&mut self, one: [f64; 3], other: [f64; 3]) -> u64 {
        let [least, most] = [DVec3::min, DVec3::max].map(|pick| pick(one.into(), other.into()));
        if !self.trial.is_mesh {
            return self.add(Shape::Box((most - least) / 2.0), least.midpoint(most));
        }
        let outline = [[least.z, least.y], [least.z, most.y], [most.z, most.y], [most.z, least.y]];
        let corners = |x: f64| outline.map(|[z, y]| DVec3::new(x, y, z));
        let [left, right] = [corners(least.x), corners(most.x)];
        let around =
            (0..4).map(|at| [left[at], left[(at + 1) % 4], right[(at + 1) % 4], right[at]]);
        self.quads(around.chain([[left[3], left[2], left[1], left[0]], right]))
    }

    /// One mesh, 8 wide, that is solid below an outline of z and y.
    pub fn profile(&mut self, outline: &[[f64; 2]]) -> u64 {
        let point = |x, [z, y]: [f64; 2]| DVec3::new(x, y, z);
        self.quads(outline.windows(2).map(|pair| {
            [point(-4.0, pair[0]), point(-4.0, pair[1]), point(4.0, pair[1]), point(4.0, pair[0])]
        }))
    }

    pub fn quads(&mut self, quads: impl Iterator<Item = [DVec3; 4]>) -> u64 {
        let points: Vec<_> = quads.flatten().map(|point| self.mirrored(point)).collect();
        let order =
            if self.trial.way > 0.0 { [[0, 1, 2], [0, 2, 3]] } else { [[0, 2, 1], [0, 3, 2]] };
        let quad = |first| order.map(|triangle| triangle.map(|corner| first + corner));
        let triangles = (0..points.len() as u32).step_by(4).flat_map(quad).collect();
        self.add(Shape::Mesh { points, triangles }, DVec3::ZERO)
    }

    /// A heightfield of x and z, that reaches `half` either side of the origin.
    pub fn terrain(&mut self, half: [f64; 2], cell: f64, height: impl Fn(f64, f64) -> f64) -> u64 {
        let [xs, zs] = half.map(|half| (half / cell).ceil() as i32);
        let sample = |x, z| height(f64::from(x) * cell, f64::from(z) * cell * self.trial.way);
        let rows = (-xs..=xs).map(|x| (-zs..=zs).map(|z| sample(x, z)).collect()).collect();
        let corner = DVec3::new(f64::from(-xs), 0.0, f64::from(-zs)) * cell;
        self.host.engine.add(&Shape::Terrain { rows, cell }, at(corner))
    }

    /// Moves a collider, in the world's axes, and says how it is moving.
    pub fn drive(&mut self, collider: u64, pose: Pose, velocity: DVec3, spin: DVec3) {
        self.host.engine.move_to(collider, pose);
        self.host.motions.insert(collider, Motion { centre: pose.position, velocity, spin });
    }

    /// Makes a collider a conveyor, which stays where it is.
    pub fn set_velocity(&mut self, collider: u64, velocity: DVec3) {
        let motion = Motion { centre: DVec3::ZERO, velocity, spin: DVec3::ZERO };
        self.host.motions.insert(collider, motion);
    }

    /// How deep the character is in anything, with its feet there.
    pub fn depth_at(&self, feet: DVec3) -> f64 {
        let Pose { rotation, .. } = self.runner.base;
        let bottom = Pose { position: feet + SKIN * (rotation * DVec3::Y), rotation };
        self.host.engine.overlap(bottom, self.host.skip).map_or(0.0, |hit| hit.depth)
    }

    /// One tick, with no promise checked but the bound on sweeps.
    pub fn advance(&mut self) {
        let (before, mut events) = (self.runner.position, [Event::default(); 64]);
        self.host.asked.clear();
        let step =
            self.runner.advance(&self.path, self.trial.tick, Some(&mut self.host), &mut events);
        self.events.extend(&events[..step.unwrap().event_count]);
        self.longest = self.longest.max(self.runner.position.distance(before));
        self.most_sweeps = self.most_sweeps.max(self.runner.report.sweeps);
        self.range = [self.range[0].min(self.feet()), self.range[1].max(self.feet())];
        assert!(self.most_sweeps <= MAX_SWEEPS);
        if ONLY_SEED.is_some() {
            for (sweep, hit) in &self.host.asked {
                let answer = hit.map(|hit| (hit.fraction, hit.normal, hit.depth, hit.collider));
                println!("    {:.4} by {:.4}: {answer:.4?}", sweep.from, sweep.to - sweep.from);
            }
            let Runner { state, report, .. } = self.runner;
            println!("{:.4} {state:?}, {} sweeps, {:?}", self.feet(), report.sweeps, self.kinds());
        }
    }

    /// One tick, after which the body is in no shape and is abreast of its base.
    #[track_caller]
    pub fn tick(&mut self) {
        self.advance();
        let (feet, base) = (self.runner.position, self.runner.base);
        let (depth, lead) =
            (self.depth_at(feet), (base.rotation.inverse() * (feet - base.position)).z);
        assert!(depth < SKIN / 10.0, "{depth} deep at {}", self.feet());
        assert!(lead.abs() < 1e-6, "{lead} off its base at {}", self.feet());
    }

    #[track_caller]
    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / self.trial.tick).round() as u32 {
            self.tick();
        }
    }

    #[track_caller]
    pub fn run_until(&mut self, most_seconds: f64, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..(most_seconds / self.trial.tick).ceil() as u32 {
            self.tick();
            if is_done(self) {
                return;
            }
        }
        panic!("it got to {} after {:?}", self.feet(), self.kinds());
    }

    /// Runs for as long as it would take to pass `z` with nothing in the way.
    #[track_caller]
    pub fn run_past(&mut self, z: f64) {
        self.run((z - self.feet().z) / self.trial.speed + self.trial.tick);
    }

    pub fn kinds(&self) -> Vec<EventKind> {
        self.events.iter().map(|event| event.kind).collect()
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.events.iter().filter(|event| event.kind == kind).count()
    }
}
