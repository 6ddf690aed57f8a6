//! The runner's data, and checking it.

use super::body::{Body, BodyReport, RunnerState};
use super::events::is_sound;
use super::lane::{LaneSwitch, check_pose};
use super::options::{MAX_TICK, RunnerOptions};
use crate::error::{Cause, Choices, Error, Result, choice};
use crate::follow::Follower;
use crate::frame::{Axes, Pose};
use crate::path::Path;
use bytemuck::{CheckedBitPattern, NoUninit};
use glam::DVec3;

/// The number that a runner of this release starts with.
pub const RUNNER_FORMAT: u32 = 2;

/// A character that runs, jumps and falls along a path. It is plain data: copy it, save it or roll
/// it back.
///
/// ```
/// use arcway::{DVec3, EventKind, Path, PathOptions, Runner, RunnerOptions, RunnerState};
///
/// let lane = Path::from_polyline(&[DVec3::ZERO, DVec3::Z * 100.0], &PathOptions::default())?;
/// let mut hero = Runner::new(&lane, &RunnerOptions::default())?;
/// hero.follower.speed = 10.0;
/// hero.jump(4.0)?;
/// assert!(hero.state == RunnerState::Airborne);
///
/// let mut kinds = Vec::new();
/// hero.advance_with(&lane, 1.0, None, |event| kinds.push(event.kind))?;
/// assert_eq!(kinds, [EventKind::Jumped, EventKind::Landed]);
/// assert!(hero.position.distance(DVec3::Z * 10.0) < 1e-6);
/// # Ok::<(), arcway::Error>(())
/// ```
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern, NoUninit)]
pub struct Runner {
    /// Says which release's layout this is. Leave it alone.
    pub format: u32,
    /// Whether it is on its feet.
    pub state: RunnerState,
    /// Where its feet are after the last whole tick.
    pub position: DVec3,
    /// Its speed along the base's up. 0 while running.
    pub vertical_speed: f64,
    /// Its motion along the path. Write `speed` to run and `offset` to steer.
    pub follower: Follower,
    /// Its settings, which may be changed at any time.
    pub options: RunnerOptions,
    /// The frame that it runs in: the path's at its distance, eased during a lane switch.
    pub base: Pose,
    /// The lane switch under way.
    pub lane_switch: LaneSwitch,
    /// What it touched in the last tick.
    pub report: BodyReport,
    /// Arcway's own. Save it with the rest, and leave it alone.
    pub memory: RunnerMemory,
}

/// What a runner remembers between calls.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern, NoUninit)]
pub struct RunnerMemory {
    /// What the ticks move. The runner's fields of the same names show it after each call.
    pub body: Body,
    /// Its pose a tick ago, to interpolate from.
    pub previous: Pose,
    /// Seconds that do not yet make a tick.
    pub remainder: f64,
    /// The distance as the last call left it, which shows when the host has written another.
    pub settled: f64,
    /// The length of its path if that is closed, or else 0.
    pub circuit: f64,
    /// An ArcwayAxes: those of its path.
    pub axes: i32,
    /// One bit for each kind of event that it has yet to report.
    pub owed: u32,
}

impl Choices for Runner {
    fn name_bad_choice(bits: &Self::Bits) -> Result<()> {
        check_format(bits.format)?;
        choice::<RunnerState>("state", bits.state)?;
        Follower::check_bits(&bits.follower)
    }
}

impl Runner {
    /// The body, with anything that the host has written to the fields that show it.
    #[inline]
    pub(super) fn body(&self) -> Body {
        let Self { state, position, vertical_speed, .. } = *self;
        Body { state, position, vertical_speed, offset: self.follower.offset, ..self.memory.body }
    }

    /// Runs a call that changes the body, in place.
    #[inline(always)]
    pub(super) fn with_body<T>(&mut self, call: impl FnOnce(&mut Self) -> T) -> T {
        self.memory.body = self.body();
        let result = call(self);
        Body {
            state: self.state,
            position: self.position,
            vertical_speed: self.vertical_speed,
            ..
        } = self.memory.body;
        result
    }

    /// The body's pose after the last whole tick.
    #[inline]
    pub(super) fn last_pose(&self) -> Pose {
        Pose { position: self.memory.body.position, rotation: self.base.rotation }
    }

    /// Moves the base with no sweep, and takes along everything that stands on it.
    #[cold]
    pub(super) fn carry_to(&mut self, base: Pose) {
        if base != self.base {
            let Pose { position, rotation } = base.transform(self.base.inverse());
            let motion = Pose { position, rotation: rotation.normalize() };
            self.memory.body.position = motion.transform(self.last_pose()).position;
            self.memory.previous = motion.transform(self.memory.previous);
            let memory = &mut self.memory.body.memory;
            for wall in [&mut memory.wall_ahead, &mut memory.wall_beside] {
                wall.normal = motion.rotation * wall.normal;
            }
            self.base = base;
        }
    }

    #[inline]
    pub(super) fn check_axes(&self, name: &'static str, path: &Path) -> Result<()> {
        if self.memory.axes == path.axes() as i32 {
            return Ok(());
        }
        choice::<Axes>("memory.axes", self.memory.axes)?;
        Err(Error::new(name, Cause::Invalid("has other axes than the runner's path")))
    }

    pub(super) fn check(&self) -> Result<()> {
        self.check_own_fields()?;
        self.follower.check_fields()
    }

    /// Everything but the follower.
    #[inline(always)]
    pub(super) fn check_own_fields(&self) -> Result<()> {
        check_format(self.format)?;
        self.options.check()?;
        self.body().check()?;
        self.lane_switch.check()?;
        check_pose("base", &self.base)?;
        check_pose("memory.previous", &self.memory.previous)?;
        let RunnerMemory { remainder, owed, .. } = self.memory;
        if !(0.0..=MAX_TICK).contains(&remainder) || (owed != 0 && !is_sound(owed, &self.report)) {
            return Err(damaged("its memory was overwritten"));
        }
        Ok(())
    }
}

#[inline(always)]
fn check_format(format: u32) -> Result<()> {
    match format {
        RUNNER_FORMAT => Ok(()),
        _ => Err(damaged("it was never initialised or loaded, or a later release saved it")),
    }
}

fn damaged(how: &'static str) -> Error {
    Error::new("runner", Cause::Damaged(how))
}
