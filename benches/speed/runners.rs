//! A runner's tick beside a frame query, and the sweeps that it asks of the host.

use crate::paths::{QUERIES, Track};
use crate::race::{Entry, Table, race};
use crate::support::tracks;
use arcway::ffi::{RawStep, RawWorld, Status, arcway_path_frame, arcway_runner_advance};
use arcway::{Event, Frame, Hit, MAX_SWEEPS, Path, Runner, RunnerOptions, Sweep, Wrap};
use std::ffi::c_void;
use std::hint::black_box;
use std::ptr::{null, null_mut};

// Calls through pointers cannot be inlined, as a host's cannot.
type Query = unsafe extern "C" fn(*const Path, f64, *mut Frame) -> Status;
type Advance = unsafe extern "C" fn(
    *const Path,
    *mut Runner,
    f64,
    *const RawWorld,
    *mut Event,
    usize,
    *mut RawStep,
) -> Status;

fn runner_on(path: &Path) -> Runner {
    let mut runner = Runner::new(path, &RunnerOptions::default()).unwrap();
    (runner.follower.speed, runner.follower.offset) = (12.0, 0.5);
    runner.follower.wrap = Wrap::PingPong;
    runner
}

/// One call a tick, as a game makes it.
fn tick_through_c(path: &Path, runner: &mut Runner, world: *const RawWorld, events: &mut [Event]) {
    let (advance, mut step) = (black_box::<Advance>(arcway_runner_advance), RawStep::default());
    let (dt, capacity, events) = (runner.options.tick, events.len(), events.as_mut_ptr());
    // SAFETY: each pointer is null where that is allowed, or comes from a reference.
    assert!(unsafe { advance(path, runner, dt, world, events, capacity, &mut step) } == Status::Ok);
}

/// Races ticks of a runner that `prepare` has set up against frames at random distances.
fn against_frames(
    track: &Track,
    world: *const RawWorld,
    prepare: impl Fn(&mut Runner),
) -> [Entry; 2] {
    let (path, mut runner) = (&track.path, runner_on(&track.path));
    let mut events = [Event::default(); 16];
    let mut ticks = |_: &Vec<f64>| {
        prepare(&mut runner);
        (0..QUERIES).for_each(|_| tick_through_c(path, &mut runner, world, &mut events));
    };
    let mut frames = |distances: &Vec<f64>| {
        let (query, mut frame) = (black_box::<Query>(arcway_path_frame), Frame::default());
        for &distance in distances {
            // SAFETY: both pointers come from references.
            assert!(unsafe { query(path, distance, &mut frame) } == Status::Ok);
        }
    };
    race(QUERIES, track.distances(), [&mut ticks, &mut frames]).map(|cost| (cost, None))
}

extern "C" fn sweep_nothing(_: *mut c_void, _: *const Sweep, _: *mut Hit) -> i32 {
    0
}

/// The mean sweeps a tick over a floor at y = 0, with a jump every two seconds.
fn sweeps_a_tick(path: &Path) -> f64 {
    let (mut runner, mut sweeps) = (runner_on(path), 0);
    let mut floor = |sweep: &Sweep| {
        sweeps += 1;
        let fraction = sweep.from.y / (sweep.from.y - sweep.to.y);
        Ok((sweep.to.y < 0.0).then_some(Hit { fraction, normal: sweep.up, ..Hit::default() }))
    };
    for tick in 0..QUERIES {
        if tick % 120 == 0 {
            runner.jump(5.0).unwrap();
        }
        let _ = runner.advance(path, runner.options.tick, Some(&mut floor), &mut []).unwrap();
    }
    f64::from(sweeps) / QUERIES as f64
}

pub fn rows(table: &Table) {
    let track = Track::new("track64", tracks::track64());
    let row = |what, world, prepare: &dyn Fn(&mut Runner)| {
        let against = "one frame through C";
        table.row(what, &track.name, against, || against_frames(&track, world, prepare));
    };
    row("runner tick through C, no world, ns", null(), &|_| ());
    row("runner tick in the air, no world, ns", null(), &|runner| {
        runner.options.gravity = 0.0;
        runner.place(&track.path, 0.0, 0.5, 2.0).unwrap();
    });
    let empty = RawWorld { sweep: Some(sweep_nothing), context: null_mut() };
    row("runner tick through C, empty world, ns", &empty, &|_| ());

    let level = track.planar();
    table.row("runner sweeps a tick, clear floor", &level.name, "the worst case", || {
        [(sweeps_a_tick(&level.path), None), (MAX_SWEEPS.into(), None)]
    });
}
