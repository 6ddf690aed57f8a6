//! The runner's data, checking it, and everything that changes it between ticks.

use super::body::{Body, BodyMemory, BodyReport, RunnerState};
use super::events::Owed;
use super::lane::{LaneSwitch, check_pose, equivalent_distance};
use super::options::{MAX_TICK, RunnerOptions};
use crate::error::{Cause, Error, MAX_COORDINATE, Result, choice, in_range};
use crate::follow::{Follower, Rebind, Wrap};
use crate::frame::{Axes, Pose};
use crate::path::Path;
use bytemuck::{Pod, Zeroable};
use glam::DVec3;

/// The number that a runner of this release starts with.
pub const RUNNER_FORMAT: u32 = 1;

/// A character that runs, jumps and falls along a path. It is plain data: copy it, save it or roll
/// it back.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Runner {
    /// Says which release's layout this is. Leave it alone.
    pub format: u32,
    /// An ArcwayRunnerState.
    pub state: i32,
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
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct RunnerMemory {
    /// Its pose a tick ago, to interpolate from.
    pub previous: Pose,
    /// Seconds that do not yet make a tick.
    pub remainder: f64,
    /// The distance as the last call left it, which shows when the host has written another.
    pub settled: f64,
    /// The length of its path if that is closed, or else 0.
    pub circuit: f64,
    /// The body's own.
    pub body: BodyMemory,
    /// While a full buffer holds back events of the last tick, a copy of the follower that has
    /// yet to pass them. Otherwise all zero.
    pub straggler: Follower,
    /// 1 if it is too far down a gap to have a floor.
    pub sunk: i32,
    /// An ArcwayAxes: those of its path.
    pub axes: i32,
    /// One bit for each kind of event that it has yet to report.
    pub owed: u64,
}

impl Runner {
    /// Running at distance 0, at rest, clamped.
    pub fn new(path: &Path, options: &RunnerOptions) -> Result<Self> {
        let (follower, base) = (Follower::new(path), path.pose(0.0)?);
        let mut runner =
            Self { format: RUNNER_FORMAT, follower, options: *options, base, ..Self::zeroed() };
        runner.memory.previous = base;
        runner.place(path, 0.0, 0.0, 0.0)?;
        Ok(runner)
    }

    /// The bytes to save. They are the same on every platform.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }

    /// Reads a runner that this release, or an earlier one, saved.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let wrong_size = Cause::WrongCount { count: bytes.len(), rule: "the size of a runner" };
        let runner: Self =
            bytemuck::try_pod_read_unaligned(bytes).map_err(|_| Error::new("bytes", wrong_size))?;
        runner.check().map(|()| runner)
    }

    /// Whether it is jumping or falling.
    pub fn is_airborne(&self) -> bool {
        self.body().is_airborne()
    }

    /// Whether it is running, or ran off an edge within the grace time.
    pub fn can_jump(&self) -> bool {
        self.body().can_jump()
    }

    /// The pose to draw: between the last two ticks, by the time that does not yet make a tick.
    pub fn pose(&self) -> Result<Pose> {
        self.check()?;
        let Pose { position, rotation } = self.memory.previous;
        let share = (self.memory.remainder / self.options.tick).min(1.0);
        Ok(Pose {
            position: position.lerp(self.position, share),
            rotation: rotation.lerp(self.base.rotation, share),
        })
    }

    /// Takes off at `speed`. It is an error unless the runner [can jump](Self::can_jump).
    pub fn jump(&mut self, speed: f64) -> Result<()> {
        self.take_off(|body| body.jump(speed))
    }

    /// Sets the vertical speed in any state, for double jumps, springs and dives.
    pub fn launch(&mut self, speed: f64) -> Result<()> {
        self.take_off(|body| body.launch(speed))
    }

    /// Starts a switch to the lane `target` that takes `duration` seconds. From now on it advances
    /// on `target`, and its old path is never read again, even for events that did not fit.
    pub fn switch(&mut self, target: &Path, duration: f64) -> Result<()> {
        self.check()?;
        self.check_axes("target", target)?;
        let duration = in_range("duration", duration, 0.0, MAX_COORDINATE)?;
        if self.follower.distance != self.memory.settled {
            let cause =
                Cause::Invalid("has had its distance written: advance it first, by 0 or more");
            return Err(Error::new("runner", cause));
        }
        let frame = target.axes().frame(self.base);
        let distance = equivalent_distance(target, &frame, self.options.switch_reach)?;
        let (lane, from) = (target.pose(distance)?, self.follower.distance);
        self.follower.place(target, distance)?;
        if self.memory.circuit > 0.0 && target.is_closed() && self.follower.ends() == Wrap::Loop {
            // The seams of two circuits are seldom exactly abreast, and a lap must count once.
            self.follower.keep_rank(from / self.memory.circuit, distance / target.length());
        }
        let pushed = (self.position - frame.position).dot(frame.right) - self.follower.offset;
        self.base.position += pushed * frame.right;
        self.lane_switch = LaneSwitch::new(self.base, lane, duration);
        self.memory.straggler = Follower::zeroed();
        self.note_path(target);
        Ok(())
    }

    /// Moves to an edited path as a follower does. The body, and any jump or switch, keep their
    /// place relative to the base.
    pub fn rebind(&mut self, path: &Path, policy: Rebind) -> Result<()> {
        self.check()?;
        self.check_axes("path", path)?;
        let (mut follower, mut straggler) = (self.follower, self.memory.straggler);
        follower.rebind(path, policy)?;
        if self.has_straggler() {
            straggler.rebind(path, policy)?;
        }
        let base = self.lane_switch.base(path.pose(follower.distance)?);
        (self.follower, self.memory.straggler) = (follower, straggler);
        self.carry_to(base);
        self.note_path(path);
        Ok(())
    }

    /// Puts it on this path or on another, with no sweep or interpolation: running if `height` is
    /// 0, and otherwise falling from rest. Any switch, and any events not yet reported, are dropped.
    pub fn place(&mut self, path: &Path, distance: f64, offset: f64, height: f64) -> Result<()> {
        self.check()?;
        in_range("height", height, -MAX_COORDINATE, MAX_COORDINATE)?;
        let mut follower = Follower { offset, ..self.follower };
        follower.place(path, distance)?;
        let base = path.pose(follower.distance)?;
        let frame = path.axes().frame(base);
        let position = frame.position + offset * frame.right + height * frame.up;
        let state = if height == 0.0 { RunnerState::Running } else { RunnerState::Airborne } as i32;
        let Self { format, options, memory: RunnerMemory { remainder, .. }, .. } = *self;
        *self = Self { format, state, position, follower, options, base, ..Self::zeroed() };
        self.memory.remainder = remainder;
        self.memory.previous = self.last_pose();
        self.note_path(path);
        Ok(())
    }

    /// The pose after the last whole tick.
    #[inline]
    pub(super) fn last_pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.base.rotation }
    }

    #[inline]
    pub(super) fn body(&self) -> Body {
        let Self { position, vertical_speed, state, memory, .. } = *self;
        let (offset, sunk) = (self.follower.offset, memory.sunk);
        Body { position, offset, vertical_speed, state, sunk, memory: memory.body }
    }

    #[inline]
    pub(super) fn set_body(&mut self, body: &Body) {
        (self.position, self.vertical_speed) = (body.position, body.vertical_speed);
        (self.state, self.memory.sunk, self.memory.body) = (body.state, body.sunk, body.memory);
    }

    /// Moves the base with no sweep, and takes along everything that stands on it.
    #[cold]
    pub(super) fn carry_to(&mut self, base: Pose) {
        if base != self.base {
            let Pose { position, rotation } = base.transform(self.base.inverse());
            let motion = Pose { position, rotation: rotation.normalize() };
            self.position = motion.transform(self.last_pose()).position;
            self.memory.previous = motion.transform(self.memory.previous);
            for wall in [&mut self.memory.body.wall_ahead, &mut self.memory.body.wall_beside] {
                wall.normal = motion.rotation * wall.normal;
            }
            self.base = base;
        }
    }

    fn take_off(&mut self, act: impl FnOnce(&mut Body) -> Result<()>) -> Result<()> {
        self.check()?;
        let mut body = self.body();
        act(&mut body)?;
        self.set_body(&body);
        if body.vertical_speed > 0.0 {
            self.memory.owed |= Owed::Jumped.bit();
        }
        Ok(())
    }

    fn note_path(&mut self, path: &Path) {
        self.memory.settled = self.follower.distance;
        self.memory.circuit = if path.is_closed() { path.length() } else { 0.0 };
        self.memory.axes = path.axes() as i32;
    }

    #[inline]
    pub(super) fn check_axes(&self, name: &'static str, path: &Path) -> Result<()> {
        if self.memory.axes == path.axes() as i32 {
            return Ok(());
        }
        choice::<Axes>("memory.axes", self.memory.axes)?;
        Err(Error::new(name, Cause::Invalid("has other axes than the runner's path")))
    }

    fn check(&self) -> Result<()> {
        self.check_own_fields()?;
        self.follower.check_fields()
    }

    /// Everything but the follower.
    #[inline(always)]
    pub(super) fn check_own_fields(&self) -> Result<()> {
        let damaged = |how| Err(Error::new("runner", Cause::Damaged(how)));
        if self.format != RUNNER_FORMAT {
            return damaged("it was never initialised, or a later release saved it");
        }
        self.options.check()?;
        self.body().check()?;
        self.lane_switch.check()?;
        check_pose("base", &self.base)?;
        check_pose("memory.previous", &self.memory.previous)?;
        let RunnerMemory { remainder, owed, .. } = self.memory;
        if !(0.0..=MAX_TICK).contains(&remainder) || (owed != 0 && !self.can_pay()) {
            return damaged("its memory was overwritten");
        }
        Ok(())
    }
}
