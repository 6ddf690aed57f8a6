//! The host's world, and the body step on its own.

use super::pointers::{checked, checked_mut, give, item, optional};
use super::status::{Status, guard};
use crate::error::{Cause, Error, Result, choice};
use crate::frame::Frame;
use crate::runner::{Body, BodyReport, Hit, RunnerOptions, Stride, Sweep, World};
use libc::c_void;

/// Sweeps the character's shape from `sweep->from` to `sweep->to`. It returns 0 if the way is
/// clear, or fills `hit`, which arrives zeroed, and returns 1. Any other result makes the call
/// that asked fail with ARCWAY_ERROR_CALLBACK. It must return normally: no longjmp or exception.
pub type SweepCallback =
    Option<unsafe extern "C" fn(context: *mut c_void, sweep: *const Sweep, hit: *mut Hit) -> i32>;

/// The host's obstacles.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RawWorld {
    /// Called on the caller's thread, at most ARCWAY_MAX_SWEEPS times a tick.
    pub sweep: SweepCallback,
    /// Passed to `sweep` as it is.
    pub context: *mut c_void,
}

/// What carries a body through one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RawStride {
    /// The base at the start of the tick.
    pub from: Frame,
    /// The base at its end.
    pub to: Frame,
    /// Seconds.
    pub dt: f64,
    /// Not 0 if there is a floor at `from`. It counts when the body is stopped short of `to`.
    pub had_floor: i32,
    /// Not 0 if there is a floor at `to`.
    pub floor: i32,
    /// An ArcwayAxes: the convention for the rotation in sweeps.
    pub axes: i32,
}

/// A world whose callback the host has vouched for.
pub(super) struct HostWorld {
    sweep: unsafe extern "C" fn(*mut c_void, *const Sweep, *mut Hit) -> i32,
    context: *mut c_void,
}

impl HostWorld {
    /// The pointer must be null, or else it and its callback must stay valid while this is used.
    #[inline(always)]
    pub unsafe fn new(world: *const RawWorld) -> Result<Option<Self>> {
        // SAFETY: the caller vouches for a pointer that is not null.
        let Some(world) = unsafe { optional("world", world) }? else { return Ok(None) };
        let sweep = world.sweep.ok_or_else(|| Error::new("world.sweep", Cause::Null))?;
        Ok(Some(Self { sweep, context: world.context }))
    }
}

impl World for HostWorld {
    fn sweep(&mut self, sweep: &Sweep) -> Result<Option<Hit>> {
        let mut hit = Hit::default();
        // SAFETY: whoever made this vouched for the callback, and both references outlive it.
        match unsafe { (self.sweep)(self.context, sweep, &mut hit) } {
            0 => Ok(None),
            1 => Ok(Some(hit)),
            _ => Err(Error::from_world("it returned neither 0 nor 1")),
        }
    }
}

/// The settings to start from.
#[unsafe(no_mangle)]
pub extern "C" fn arcway_default_runner_options() -> RunnerOptions {
    RunnerOptions::default()
}

/// Moves a body through one tick, for hosts that bring their own frames. Unless it is blocked, or
/// the report has a `lead`, it ends on the normal plane of `stride->to`.
/// `options` may be NULL for the defaults, and `world`
/// for no obstacles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_body_step(
    body: *mut Body,
    stride: *const RawStride,
    options: *const RunnerOptions,
    world: *const RawWorld,
    out: *mut BodyReport,
) -> Status {
    // SAFETY: the header's rules hold for each pointer. The step works on copies, so the
    // callback may read the host's own.
    unsafe {
        give(out, || {
            let RawStride { from, to, dt, had_floor, floor, axes } = *item("stride", stride)?;
            let (had_floor, floor, axes) =
                (had_floor != 0, floor != 0, choice("stride.axes", axes)?);
            let stride = Stride { from, to, had_floor, floor, dt, axes };
            let options = optional("options", options)?.copied().unwrap_or_default();
            let (mut moved, mut world) = (*checked("body", body)?, HostWorld::new(world)?);
            let report = moved.step(&stride, &options, world.as_mut().map(|world| world as _))?;
            body.write(moved);
            Ok(report)
        })
    }
}

/// Takes off at `speed`. It fails with ARCWAY_ERROR_NOT_FOUND unless the body is running, or ran off
/// an edge within the grace time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_body_jump(body: *mut Body, speed: f64) -> Status {
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { checked_mut("body", body) }?.jump(speed))
}

/// Sets the vertical speed in any state, for double jumps, springs and dives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_body_launch(body: *mut Body, speed: f64) -> Status {
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { checked_mut("body", body) }?.launch(speed))
}

/// Keeps `share`, from 0 to 1, of the upward speed of a jump.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_body_cut_jump(body: *mut Body, share: f64) -> Status {
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { checked_mut("body", body) }?.cut_jump(share))
}
