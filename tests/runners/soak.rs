//! Random inputs among random obstacles.

use crate::rig::*;
use crate::scene::{HOSTS, Scene};
use crate::scenes::stage::swept_bottom;
use crate::support::{between, in_cube, oracle, real, tracks};
use arcway::*;
use fastrand::Rng;
use parry3d_f64::shape::SharedShape;

const EPISODE: u32 = 250;

/// Checks the sweeps of one tick from outside: the body may only end where a chain of them,
/// starting from where it stood, has shown the way to be clear.
struct Audit {
    scene: Scene,
    cleared: Vec<[DVec3; 2]>,
    up: DVec3,
    started_inside: bool,
}

impl Audit {
    fn begin(&mut self) {
        self.cleared.clear();
        (self.scene.sweeps, self.started_inside) = (0, false);
    }

    fn is_reached(&self, point: DVec3) -> bool {
        self.cleared.iter().any(|&[from, to]| {
            let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-300);
            from.lerp(to, along.clamp(0.0, 1.0)).distance(point) < 1e-7
        })
    }

    fn sweep(&mut self, before: &Runner, sweep: &Sweep) -> Result<Option<Hit>> {
        let mut hit = Ok(None);
        allocation_counter::opt_out(|| hit = self.scene.sweep(sweep));
        let fraction = hit?.map_or(1.0, |hit| hit.fraction);
        self.up = sweep.up;
        self.started_inside |= fraction == 0.0;
        if self.cleared.is_empty() {
            self.cleared.push([swept_bottom(before, sweep.up); 2]);
        }
        if self.is_reached(sweep.from) {
            self.cleared.push([sweep.from, sweep.from.lerp(sweep.to, fraction)]);
        }
        hit
    }
}

fn random_shape(random: &mut Rng) -> (SharedShape, DQuat) {
    let [x, y, z] = [(); 3].map(|()| 0.01 + 1.5 * random.f64() * random.f64());
    let shape = match random.u8(..4) {
        0 => SharedShape::ball(x),
        1 => SharedShape::capsule_y(y, x),
        _ => SharedShape::cuboid(x, y, z),
    };
    let tilt = [0.0, 0.1, 2.0][random.usize(..3)];
    (shape, DQuat::from_scaled_axis(in_cube(random, tilt)))
}

fn scatter(scene: &mut Scene, path: &Path, around: f64, random: &mut Rng) {
    for _ in 0..10 {
        let (shape, rotation) = random_shape(random);
        let pose = path.pose(path.wrap(around + between(random, -10.0, 40.0)).unwrap()).unwrap();
        let position = in_cube(random, 2.0) + path.axes().rest().up;
        let pose = pose.transform(Pose { position, rotation });
        scene.add(shape, pose.position, pose.rotation);
    }
}

/// Gives the lane that the runner is then on.
fn press_something(runner: &mut Runner, lanes: &[Path; 2], lane: usize, random: &mut Rng) -> usize {
    match random.u8(..60) {
        0 | 1 => runner.follower.offset = between(random, -2.0, 2.0),
        2 if runner.can_jump() => runner.jump(between(random, 0.0, 10.0)).unwrap(),
        3 => runner.launch(between(random, -10.0, 8.0)).unwrap(),
        4..=6 => runner.follower.speed = between(random, -5.0, 25.0),
        7 => runner.follower.speed = between(random, -200.0, 200.0),
        8 if runner.switch(&lanes[1 - lane], between(random, 0.0, 0.5)).is_ok() => return 1 - lane,
        _ => {}
    }
    lane
}

/// Gives how many events of each kind there were.
fn soak(paths: &[Path], ticks: u32) -> [u32; 32] {
    let (mut random, mut counts) = (Rng::with_seed(2), [0; 32]);
    for episode in 0..(ticks / EPISODE) as usize {
        let path = &paths[episode / HOSTS.len() % paths.len()];
        let start = random.f64() * path.length();
        let gap = Gap { from: start, to: (start + 3.0).min(path.length()) };
        let beside = Pose { position: in_cube(&mut random, 2.0), rotation: DQuat::IDENTITY };
        let other = path.moved(beside).unwrap().with_gaps(&[gap], Placement::Distance).unwrap();
        let (lanes, mut lane) = ([path.clone(), other], 0);

        let (scene, cleared) =
            (Scene::new(HOSTS[episode % HOSTS.len()]), Vec::with_capacity(1 + MAX_SWEEPS as usize));
        let mut audit = Audit { scene, cleared, up: DVec3::Y, started_inside: false };
        scatter(&mut audit.scene, path, start, &mut random);
        let mut runner = runner_on(path, 10.0);
        runner.follower.wrap = if path.is_closed() { Wrap::Loop } else { Wrap::PingPong };
        runner.place(path, start, 0.0, 0.0).unwrap();

        for tick in 0..EPISODE {
            let (before, mut events) = (runner, [Event::default(); 256]);
            let mut step = Step::default();
            audit.begin();
            let allocations = allocation_counter::measure(|| {
                lane = press_something(&mut runner, &lanes, lane, &mut random);
                let mut world = |sweep: &Sweep| audit.sweep(&before, sweep);
                step = runner.advance(&lanes[lane], TICK, Some(&mut world), &mut events).unwrap();
            });
            events[..step.event_count].iter().for_each(|event| counts[event.kind as usize] += 1);
            if let Err(broken) = check_tick(&runner, path.axes(), &before, &audit) {
                panic!("episode {episode}, tick {tick}: {broken}\n{runner:?}");
            }
            assert_eq!(allocations.count_total, 0);
            advance(&mut runner, &lanes[lane], 0.0, None, 0);
        }
    }
    counts
}

fn check_tick(
    runner: &Runner,
    axes: Axes,
    before: &Runner,
    audit: &Audit,
) -> std::result::Result<(), &'static str> {
    let base = axes.frame(runner.base);
    let off_plane = (runner.position - base.position).dot(base.forward).abs();
    let overlap = |runner| audit.scene.overlap(swept_bottom(runner, audit.up), audit.up);
    if !runner.pose().is_ok_and(|pose| pose.position.is_finite() && pose.rotation.is_finite()) {
        Err("it is not finite")
    } else if !runner.report.blocked.is_some() && off_plane > 1e-8 {
        Err("it is off its normal plane")
    } else if audit.scene.sweeps > MAX_SWEEPS {
        Err("it asked for too many sweeps")
    } else if !audit.started_inside && !audit.is_reached(swept_bottom(runner, audit.up)) {
        Err("it went where no sweep had been")
    } else if overlap(runner) > SKIN / 100.0 && overlap(before) == 0.0 {
        Err("it moved into a shape")
    } else {
        Ok(())
    }
}

#[test]
fn no_single_shape_traps_a_runner_that_steers_away() {
    for seed in 0..200 {
        for (side, switches) in [(-6.0, false), (6.0, false), (-6.0, true), (6.0, true)] {
            let mut random = Rng::with_seed(seed);
            let mut rig = Rig::new(&line(), between(&mut random, 2.0, 40.0));
            rig.scene.host = HOSTS[random.usize(..HOSTS.len())];
            let (shape, tilt) = random_shape(&mut random);
            rig.scene.add(shape, in_cube(&mut random, 0.7) + DVec3::new(0.0, 0.7, 4.0), tilt);
            rig.run(120);
            if rig.runner.report.blocked.is_some() {
                match switches {
                    true => rig.switch(&lane(side, 0.0), 0.3),
                    false => rig.runner.follower.offset = side,
                }
                rig.run(90);
                let trapped = rig.runner.report.blocked.is_some();
                assert!(!trapped, "seed {seed}, side {side}: {:?}", rig.runner.report);
            }
        }
    }
}

fn assert_everything_happened(counts: [u32; 32]) {
    use EventKind::*;
    for kind in [Jumped, Fell, Landed, Blocked, Slid, Switched, Held, Bumped, Pushed] {
        assert!(counts[kind as usize] > 10, "{kind:?} in {counts:?}");
    }
}

#[test]
fn no_promise_is_broken_in_a_million_ticks_on_generated_paths() {
    let road = oracle::controls(&tracks::track64());
    let road = |orientation| {
        Path::from_cubics(&road, &PathOptions { orientation, ..Default::default() }).unwrap()
    };
    let (level, yaw) = (road(Orientation::Level), road(Orientation::Yaw));
    let mut paths = vec![line(), pitching(8.0), pitching(-8.0), banked_turn(12.0, 0.6), level, yaw];
    let winding = |seed| oracle::controls(&tracks::winding(24, seed));
    paths
        .extend((0..6).map(|seed| Path::from_cubics(&winding(seed), &Default::default()).unwrap()));
    assert_everything_happened(soak(&paths, 1_000_000));
}

#[test]
#[ignore = "needs ARCWAY_SHARED"]
fn no_promise_is_broken_in_a_million_ticks_on_real_paths() {
    let paths: Vec<_> = real::paths().iter().map(real::RealPath::path).collect();
    assert_everything_happened(soak(&paths, 1_000_000));
}
