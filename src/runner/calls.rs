//! Starting, saving and reading a runner, and everything that changes it between ticks.

use super::body::{Body, BodyReport, RunnerState};
use super::events::Owed;
use super::format_1::RunnerFormat1;
use super::guide::destination;
use super::lane::{LaneSwitch, equivalent_distance};
use super::options::RunnerOptions;
use super::state::{RUNNER_FORMAT, Runner, RunnerMemory};
use crate::error::{Cause, Choices, Error, MAX_COORDINATE, Result, in_range};
use crate::follow::{Follower, Rebind, Wrap, laps_across_seam};
use crate::frame::Pose;
use crate::path::Path;
use bytemuck::Zeroable;

impl Runner {
    /// Running at distance 0, at rest, clamped.
    pub fn new(path: &Path, options: &RunnerOptions) -> Result<Self> {
        options.check()?;
        Self::placed(path, Follower::new(path), *options, 0.0)
    }

    /// A runner `height` over a follower that is on this path.
    fn placed(
        path: &Path,
        follower: Follower,
        options: RunnerOptions,
        height: f64,
    ) -> Result<Self> {
        let base = path.pose(follower.distance)?;
        let (frame, offset) = (path.axes().frame(base), follower.offset);
        let position = frame.position + offset * frame.right + height * frame.up;
        let state = if height == 0.0 { RunnerState::Running } else { RunnerState::Airborne };
        let mut runner = Self {
            format: RUNNER_FORMAT,
            state,
            position,
            vertical_speed: 0.0,
            follower,
            options,
            base,
            lane_switch: LaneSwitch::zeroed(),
            report: BodyReport::default(),
            memory: RunnerMemory {
                body: Body { offset, state, ..Body::at(position) },
                previous: Pose { position, ..base },
                remainder: 0.0,
                settled: 0.0,
                circuit: 0.0,
                axes: 0,
                owed: 0,
            },
        };
        runner.note_path(path);
        Ok(runner)
    }

    /// The bytes to save. They are the same on every platform.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }

    /// Reads a runner that this release, or an earlier one, saved.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let runner = match bytemuck::try_pod_read_unaligned::<RunnerFormat1>(bytes) {
            Ok(old) => old.upgrade()?,
            Err(_) => Self::read(bytes, "the size of a runner")?,
        };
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
        if self.memory.circuit > 0.0 && target.is_closed() && self.follower.wrap == Wrap::Loop {
            // The seams of two circuits are seldom exactly abreast, and a lap must count once.
            let laps = laps_across_seam(from / self.memory.circuit, distance / target.length());
            self.follower.lap = self.follower.lap.saturating_add(laps);
        }
        let pushed = (self.position - frame.position).dot(frame.right) - self.follower.offset;
        self.base.position += pushed * frame.right;
        self.lane_switch = LaneSwitch::new(self.base, lane, duration);
        self.note_path(target);
        Ok(())
    }

    /// Moves to an edited path as a follower does. The body, and any jump or switch, keep their
    /// place relative to the base.
    pub fn rebind(&mut self, path: &Path, policy: Rebind) -> Result<()> {
        self.check()?;
        self.check_axes("path", path)?;
        let mut follower = self.follower;
        follower.rebind(path, policy)?;
        let base = self.lane_switch.base(path.pose(destination(follower, path))?);
        self.follower = follower;
        self.with_body(|runner| runner.carry_to(base));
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
        let remainder = self.memory.remainder;
        *self = Self::placed(path, follower, self.options, height)?;
        self.memory.remainder = remainder;
        Ok(())
    }

    fn take_off(&mut self, act: impl FnOnce(&mut Body) -> Result<()>) -> Result<()> {
        self.check()?;
        let mut body = self.body();
        act(&mut body)?;
        self.with_body(|runner| runner.memory.body = body);
        self.memory.owed |= Owed::Jumped.bit_if(body.vertical_speed > 0.0);
        Ok(())
    }

    fn note_path(&mut self, path: &Path) {
        self.memory.settled = self.follower.distance;
        self.memory.circuit = if path.is_closed() { path.length() } else { 0.0 };
        self.memory.axes = path.axes() as i32;
    }
}
