//! A character's body: its data, and what changes it between ticks.

use super::world::Contact;
use crate::error::{Cause, Choices, Error, MAX_COORDINATE, Result, choice, in_range};
use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use glam::{DQuat, DVec3};

/// The limit on a body's stored numbers. It is far past the limit on inputs, so that a body left
/// to fall for months is still sound, and low enough that no product overflows.
pub(super) const MAX_STATE: f64 = 1e18;

/// Whether a body is on its feet.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum RunnerState {
    /// On the floor or on a support.
    #[default]
    Running = 0,
    /// Jumping or falling.
    Airborne = 1,
}

/// A character's body, for hosts that bring their own frames. All zero is a body running at the
/// origin.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, CheckedBitPattern, NoUninit)]
pub struct Body {
    /// Where its feet are.
    pub position: DVec3,
    /// The steered offset: how far right of the base it should be. Write this to steer.
    pub offset: f64,
    /// Its speed along the base's up. 0 while running.
    pub vertical_speed: f64,
    /// Whether it is on its feet.
    pub state: RunnerState,
    /// 1 if it is too far down a gap to have a floor.
    pub sunk: i32,
    /// Kept by the library between ticks.
    pub memory: BodyMemory,
    /// What it stands on. All zero in the air.
    pub support: Contact,
    /// How fast its feet moved through the world in the last tick.
    pub velocity: DVec3,
}

/// What a body remembers from one tick to the next.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct BodyMemory {
    /// Seconds left in which it may jump although it has run off an edge.
    pub grace: f64,
    /// A wall or ceiling that was close in the last tick.
    pub wall_ahead: Contact,
    /// The same to one side.
    pub wall_beside: Contact,
    /// The velocity that the last tick found under its feet.
    pub support_velocity: DVec3,
    /// From where that was measured to the feet.
    pub lever: DVec3,
    /// The speed that a support gives it, or gave it at take-off: right, up and forward.
    pub carry: DVec3,
    /// The id of the last support that moved.
    pub carrier: u64,
    /// How far right of its steered offset it has been carried.
    pub drift: f64,
    /// On the edge of a step, how far below is the level ground that it came from.
    pub stand_depth: f64,
    /// How far above the feet it touched that ground.
    pub stand_toe: f64,
    /// Drop that earlier ticks did not use, since stairs fall in whole steps.
    pub spare_drop: f64,
    /// The normal of the ramp that it is on, if ramps launch it.
    pub ramp: DVec3,
    /// The way that it has lately come, on a slope that may be a ramp.
    pub ramp_run: DVec3,
    /// The speed of a jump that waits for a landing.
    pub buffered_speed: f64,
    /// Seconds for which that jump still waits.
    pub buffered_time: f64,
    /// How deep it is in something that it could not get out of.
    pub crush: f64,
    /// Seconds that it has run on the floor since it looked for a conveyor there.
    pub since_glance: f64,
    /// How much lower than usual that look has left its swept shape.
    pub dip: f64,
}

impl Choices for Body {
    fn name_bad_choice(bits: &Self::Bits) -> Result<()> {
        choice::<RunnerState>("state", bits.state).map(drop)
    }
}

impl Body {
    /// A running body with its feet at `position`.
    pub fn at(position: DVec3) -> Self {
        Self { position, ..Self::default() }
    }

    /// Whether it is jumping or falling.
    #[inline]
    pub fn is_airborne(&self) -> bool {
        self.state == RunnerState::Airborne
    }

    /// Whether it is running, or ran off an edge within the grace time.
    pub fn can_jump(&self) -> bool {
        !self.is_airborne() || self.memory.grace > 0.0
    }

    /// Takes off at `speed`, relative to its support. It is an error unless the body [can jump](Self::can_jump).
    pub fn jump(&mut self, speed: f64) -> Result<()> {
        in_range("speed", speed, 0.0, MAX_COORDINATE)?;
        self.check()?;
        if !self.can_jump() {
            return Err(Error::new("jump", Cause::NotFound("footing: launch works in the air")));
        }
        self.take_off(speed + self.memory.carry.y);
        Ok(())
    }

    /// Sets the vertical speed in any state, for double jumps, springs and dives.
    pub fn launch(&mut self, speed: f64) -> Result<()> {
        self.check()?;
        self.take_off(in_range("speed", speed, -MAX_COORDINATE, MAX_COORDINATE)?);
        Ok(())
    }

    /// Keeps `share` of the upward speed of a jump, or of one that is buffered. Call it when the
    /// button is let go. It does nothing to a body that is running or coming down.
    pub fn cut_jump(&mut self, share: f64) -> Result<()> {
        let share = in_range("share", share, 0.0, 1.0)?;
        self.check()?;
        let own = self.vertical_speed - self.memory.carry.y.max(0.0);
        self.vertical_speed -= own.max(0.0) * (1.0 - share);
        self.memory.buffered_speed *= share;
        Ok(())
    }

    /// Jumps if it can, and otherwise on a landing within `seconds`.
    pub(super) fn jump_within(&mut self, speed: f64, seconds: f64) -> Result<()> {
        if self.can_jump() || seconds == 0.0 {
            return self.jump(speed);
        }
        self.memory.buffered_speed = in_range("speed", speed, 0.0, MAX_COORDINATE)?;
        self.memory.buffered_time = seconds;
        Ok(())
    }

    #[inline]
    pub(super) fn take_off(&mut self, speed: f64) {
        (self.state, self.vertical_speed) = (RunnerState::Airborne, speed);
        (self.support, self.memory.ramp, self.memory.ramp_run) = Default::default();
        (self.memory.grace, self.memory.buffered_time, self.memory.stand_depth) = (0.0, 0.0, 0.0);
    }

    pub(super) fn check(&self) -> Result<()> {
        check_motion(self.position, self.offset, self.vertical_speed)?;
        self.check_memory()
    }

    /// What a host does not write.
    #[inline(always)]
    pub(super) fn check_memory(&self) -> Result<()> {
        in_range("sunk", self.sunk.into(), 0.0, 1.0)?;
        let sum = self.support.normal.length_squared() + self.velocity.length_squared();
        let is_sound = sum <= f64::MAX && self.memory.is_sound();
        if is_sound {
            Ok(())
        } else {
            Err(Error::new("memory", Cause::Damaged("it was overwritten")))
        }
    }
}

#[inline(always)]
pub(super) fn check_motion(position: DVec3, offset: f64, vertical_speed: f64) -> Result<()> {
    for coordinate in position.to_array() {
        in_range("position", coordinate, -MAX_STATE, MAX_STATE)?;
    }
    in_range("offset", offset, -MAX_COORDINATE, MAX_COORDINATE)?;
    in_range("vertical_speed", vertical_speed, -MAX_STATE, MAX_STATE).map(drop)
}

impl BodyMemory {
    #[inline(always)]
    fn is_sound(&self) -> bool {
        // On clear floor it is all zero, but for the last two.
        let [words @ .., _, _]: &[u64; size_of::<Self>() / 8] = bytemuck::cast_ref(self);
        let is_amount = |amount| (0.0..=MAX_COORDINATE).contains(amount);
        (is_amount(&self.since_glance) & is_amount(&self.dip))
            && (words.iter().fold(0, |all, word| all | word) == 0 || self.is_in_range())
    }

    #[inline(never)]
    fn is_in_range(&self) -> bool {
        let normals = [self.wall_ahead.normal, self.wall_beside.normal, self.ramp];
        let vectors = [self.support_velocity, self.lever, self.carry];
        let numbers = DVec3::new(self.drift, self.stand_depth, self.stand_toe);
        let amounts =
            [self.grace, self.spare_drop, self.buffered_speed, self.buffered_time, self.crush];
        let size = |vectors: [DVec3; 3]| vectors.map(DVec3::length_squared).iter().sum::<f64>();
        (size(normals) <= 4.0)
            & (size(vectors) + numbers.length_squared() + self.ramp_run.length_squared()
                <= MAX_STATE * MAX_STATE)
            & amounts.iter().fold(true, |all, amount| all & (0.0..=MAX_COORDINATE).contains(amount))
    }

    /// Turns every direction that it holds in the world's axes.
    pub(super) fn turn(&mut self, rotation: DQuat) {
        let Self { wall_ahead, wall_beside, support_velocity, lever, ramp, ramp_run, .. } = self;
        for vector in [
            &mut wall_ahead.normal,
            &mut wall_beside.normal,
            support_velocity,
            lever,
            ramp,
            ramp_run,
        ] {
            *vector = rotation * *vector;
        }
    }
}
