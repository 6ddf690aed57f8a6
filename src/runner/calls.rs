//! Starting, saving and reading a runner, and everything that changes it between ticks.

use super::base::{is_drawn_leftwards, lane_pose};
use super::body::{Body, RunnerState};
use super::events::{Owed, Touches};
use super::format_1::RunnerFormat1;
use super::guide::destination;
use super::lane::LaneSwitch;
use super::options::RunnerOptions;
use super::report::BodyReport;
use super::state::{RUNNER_FORMAT, Runner, RunnerMemory};
use super::world::Contact;
use crate::error::{Choices, MAX_COORDINATE, Result, in_range, in_world, unit_rotation};
use crate::follow::{Follower, Rebind};
use crate::frame::Pose;
use crate::path::Path;
use bytemuck::Zeroable;
use glam::{DQuat, DVec3};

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
        let is_mirrored = is_drawn_leftwards(path)?;
        let base = lane_pose(path, follower.distance, is_mirrored)?;
        let (frame, offset) = (path.axes().frame(base), follower.offset);
        let position = frame.position + offset * frame.right + height * frame.up;
        let state = if height == 0.0 { RunnerState::Running } else { RunnerState::Airborne };
        let support =
            Contact { normal: if height == 0.0 { frame.up } else { DVec3::ZERO }, collider: 0 };
        let mut runner = Self {
            format: RUNNER_FORMAT,
            state,
            position,
            vertical_speed: 0.0,
            velocity: DVec3::ZERO,
            support,
            follower,
            options,
            base,
            lane_switch: LaneSwitch::zeroed(),
            report: BodyReport::default(),
            memory: RunnerMemory {
                body: Body { offset, state, support, ..Body::at(position) },
                previous: Pose { position, ..base },
                remainder: 0.0,
                settled: 0.0,
                circuit: 0.0,
                shift: DVec3::ZERO,
                overrun: 0.0,
                turn: DQuat::IDENTITY,
                touches: Touches::default(),
                is_mirrored: is_mirrored.into(),
                is_heading_back: (follower.heading() < 0).into(),
                axes: 0,
                owed: 0,
            },
        };
        runner.memory.turn = runner.facing(path.axes());
        runner.memory.previous = runner.last_pose();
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
            rotation: rotation.lerp(self.drawn_rotation(), share),
        })
    }

    /// Takes off at `speed`, relative to its support. It is an error unless the runner
    /// [can jump](Self::can_jump), or has a `jump_buffer` in which to wait for a landing.
    pub fn jump(&mut self, speed: f64) -> Result<()> {
        let (buffer, is_at_once) = (self.options.jump_buffer, self.can_jump());
        self.change_body(|body| body.jump_within(speed, buffer))?;
        self.memory.owed |= Owed::Jumped.bit_if(is_at_once && speed > 0.0);
        Ok(())
    }

    /// Sets the vertical speed in any state, for double jumps, springs and dives.
    pub fn launch(&mut self, speed: f64) -> Result<()> {
        self.change_body(|body| body.launch(speed))?;
        self.memory.owed |= Owed::Jumped.bit_if(speed > 0.0);
        Ok(())
    }

    /// Keeps `share` of the upward speed of a jump, or of one that is buffered. Call it when the
    /// button is let go. It does nothing to a runner that is on its feet or coming down.
    pub fn cut_jump(&mut self, share: f64) -> Result<()> {
        self.change_body(|body| body.cut_jump(share))
    }

    /// Moves to an edited path as a follower does. The body, and any jump or switch, keep their
    /// place relative to the base.
    pub fn rebind(&mut self, path: &Path, policy: Rebind) -> Result<()> {
        self.check()?;
        self.check_axes("path", path)?;
        let mut follower = self.follower;
        follower.rebind(path, policy)?;
        let base = self.bases(path).at(destination(follower, path) + self.memory.overrun)?;
        self.follower = follower;
        self.with_body(|runner| runner.carry_to(base));
        self.note_path(path);
        Ok(())
    }

    /// Takes it into another space: turns it about the origin and then shifts it, as
    /// [`Path::moved`] does a path. Use it to read a runner on a moving parent in the world, or
    /// to switch to a lane that has another parent. `rebind` brings it back onto its path.
    pub fn carry(&mut self, motion: Pose) -> Result<()> {
        self.check()?;
        let position = in_world("motion.position", motion.position)?;
        let rotation = unit_rotation("motion.rotation", motion.rotation)?;
        let base = Pose { position, rotation }.transform(self.base);
        let base = Pose { rotation: base.rotation.normalize(), ..base };
        in_world("motion.position", base.position)?;
        self.with_body(|runner| runner.carry_to(base));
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

    fn change_body(&mut self, act: impl FnOnce(&mut Body) -> Result<()>) -> Result<()> {
        self.check()?;
        let mut body = self.body();
        act(&mut body)?;
        self.with_body(|runner| runner.memory.body = body);
        Ok(())
    }
}
