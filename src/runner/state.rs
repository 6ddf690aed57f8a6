//! The runner's data, and checking it.

use super::base::{Bases, Ends, half_turn};
use super::body::{Body, MAX_STATE, RunnerState, check_motion};
use super::events::{Touches, is_sound};
use super::lane::{LaneSwitch, check_pose};
use super::options::{MAX_TICK, RunnerOptions};
use super::report::BodyReport;
use super::world::{Contact, is_zero};
use crate::error::{Cause, Choices, Error, Result, choice};
use crate::follow::{Facing, Follower, Wrap};
use crate::frame::{Axes, Frame, Pose};
use crate::path::Path;
use crate::rotation;
use bytemuck::{CheckedBitPattern, NoUninit};
use glam::{DQuat, DVec3};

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
    /// How fast its feet moved through the world in the last tick.
    pub velocity: DVec3,
    /// What it stands on. The path's own floor has id 0. All zero in the air.
    pub support: Contact,
    /// Its motion along the path. Write `speed` to run and `offset` to steer.
    pub follower: Follower,
    /// Its settings, which may be changed at any time.
    pub options: RunnerOptions,
    /// The frame that it runs in: the path's at its distance, eased in a switch or past a corner.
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
    /// How far its base is from its place, in its own axes. Moving on uses this up.
    pub shift: DVec3,
    /// How far it has run past an end of its path. Negative is before the start.
    pub overrun: f64,
    /// From its base's rotation to the one that is drawn.
    pub turn: DQuat,
    /// The contacts that it has reported.
    pub touches: Touches,
    /// 1 if it is on the other side of a 2D path than the frames' up.
    pub is_mirrored: i32,
    /// 1 if its own speed was last towards the start of its path.
    pub is_heading_back: i32,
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
        let body = &mut self.memory.body;
        (body.state, body.position) = (self.state, self.position);
        (body.vertical_speed, body.offset) = (self.vertical_speed, self.follower.offset);
        let result = call(self);
        Body {
            state: self.state,
            position: self.position,
            vertical_speed: self.vertical_speed,
            velocity: self.velocity,
            support: self.support,
            ..
        } = self.memory.body;
        result
    }

    /// The body's pose after the last whole tick.
    #[inline]
    pub(super) fn last_pose(&self) -> Pose {
        Pose { position: self.memory.body.position, rotation: self.drawn_rotation() }
    }

    #[inline]
    pub(super) fn drawn_rotation(&self) -> DQuat {
        let (base, turn) = (self.base.rotation, self.memory.turn);
        if is_zero(turn.xyz()) && turn.w == 1.0 { base } else { base * turn }
    }

    /// The turn from its base that it is to be drawn with.
    #[inline(always)]
    pub(super) fn facing(&mut self, axes: Axes) -> DQuat {
        if self.follower.speed != 0.0 {
            self.memory.is_heading_back = (self.follower.heading() < 0).into();
        }
        let is_turned = self.follower.facing == Facing::Travel && self.memory.is_heading_back != 0;
        if is_turned { half_turn(axes.rest().up) } else { DQuat::IDENTITY }
    }

    /// Turns the drawn pose towards its facing for `dt` seconds.
    #[inline(always)]
    pub(super) fn turn_for(&mut self, axes: Axes, dt: f64) {
        let facing = self.facing(axes);
        if self.memory.turn != facing {
            self.turn_towards(facing, self.options.turn_speed * dt);
        }
    }

    #[cold]
    fn turn_towards(&mut self, facing: DQuat, radians: f64) {
        let turn = self.memory.turn;
        let share = radians / rotation::scaled_axis(facing * turn.conjugate()).length();
        self.memory.turn =
            if share < 1.0 { rotation::slerp(turn, facing, share).normalize() } else { facing };
    }

    /// Keeps the drawn pose as it is, although the base is about to have this rotation.
    pub(super) fn absorb_turn(&mut self, rotation: DQuat) {
        self.memory.turn = (rotation.conjugate() * self.drawn_rotation()).normalize();
    }

    /// The height that a body which was at `height` is to have over a base that takes the place of
    /// `lane`. It stays on its floor, and any other keeps to the true floor unless it is under it.
    pub(super) fn height_on_new_base(&self, height: f64, lane: &Frame, feet: DVec3) -> f64 {
        let over_lane = (feet - lane.position).dot(lane.up);
        let is_on_floor = !self.memory.body.is_airborne() && height <= self.options.skin;
        if is_on_floor { height } else { over_lane.max(height.min(0.0)) }
    }

    #[inline(always)]
    pub(super) fn bases<'a>(&'a self, path: &'a Path) -> Bases<'a> {
        let runs_off = self.options.runs_off_ends != 0 || self.memory.overrun != 0.0;
        let ends = match self.follower.wrap {
            Wrap::Loop if path.is_closed() => Ends::Wrap,
            Wrap::Clamp if runs_off && !path.is_closed() => Ends::RunOff,
            _ => Ends::Stop,
        };
        let (is_mirrored, shift) = (self.memory.is_mirrored != 0, self.memory.shift);
        Bases { path, ends, is_mirrored, switch: &self.lane_switch, shift }
    }

    pub(super) fn note_path(&mut self, path: &Path) {
        self.memory.settled = self.follower.distance;
        self.memory.circuit = if path.is_closed() { path.length() } else { 0.0 };
        self.memory.axes = path.axes() as i32;
    }

    /// Moves the base with no sweep, and takes along everything that stands on it.
    #[cold]
    pub(super) fn carry_to(&mut self, base: Pose) {
        if base != self.base {
            let Pose { position, rotation } = base.transform(self.base.inverse());
            let motion = Pose { position, rotation: rotation.normalize() };
            self.memory.body.position = motion.transform(self.last_pose()).position;
            self.memory.previous = motion.transform(self.memory.previous);
            let Body { memory, support, velocity, .. } = &mut self.memory.body;
            memory.turn(motion.rotation);
            (support.normal, *velocity) =
                (motion.rotation * support.normal, motion.rotation * *velocity);
            self.report.turn(motion.rotation);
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
        check_motion(self.position, self.follower.offset, self.vertical_speed)?;
        self.memory.body.check_memory()?;
        self.lane_switch.check()?;
        check_pose("base", &self.base)?;
        check_pose("memory.previous", &self.memory.previous)?;
        let RunnerMemory { remainder, owed, shift, overrun, turn, .. } = self.memory;
        check_pose("memory.shift", &Pose { position: shift, rotation: turn })?;
        let is_in_range = (0.0..=MAX_TICK).contains(&remainder) && overrun.abs() <= MAX_STATE;
        if !is_in_range || (owed != 0 && !is_sound(owed, &self.report)) {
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
