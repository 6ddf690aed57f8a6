//! The body step: one tick of running, jumping or falling from one base to the next.

use super::mover::{Footing, Mover};
use super::options::RunnerOptions;
use super::stride::Stride;
use super::world::{Contact, World};
use crate::error::{Cause, Choices, Error, MAX_COORDINATE, Result, choice, in_range};
use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use glam::DVec3;

/// The limit on a body's stored numbers. It is far past the limit on inputs, so that a body left
/// to fall for months is still sound, and low enough that no product overflows.
pub(super) const MAX_STATE: f64 = 1e18;
/// An endless fall goes no further, so that the body stays within that limit however it is turned.
const FALL_LIMIT: DVec3 = DVec3::splat(MAX_STATE / 2.0);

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
}

/// What happened to a body in one tick. A contact that was not made is all zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct BodyReport {
    /// The part of the stride that was made: 1 unless the body was blocked.
    pub progress: f64,
    /// The shape that overlapped it and pushed it out.
    pub pushed: Contact,
    /// The ceiling that it hit.
    pub bumped: Contact,
    /// The wall that ended its sideways move.
    pub held: Contact,
    /// The wall that it slid along.
    pub slid: Contact,
    /// The wall that stopped it.
    pub blocked: Contact,
    /// The floor or support that it landed on.
    pub landed: Contact,
    /// 1 if it lost its support and began to fall.
    pub fell: i32,
    /// How many sweeps the world was asked for.
    pub sweeps: u32,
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

    /// Takes off at `speed`. It is an error unless the body [can jump](Self::can_jump).
    pub fn jump(&mut self, speed: f64) -> Result<()> {
        in_range("speed", speed, 0.0, MAX_COORDINATE)?;
        self.check()?;
        if !self.can_jump() {
            return Err(Error::new("jump", Cause::NotFound("footing: launch works in the air")));
        }
        self.launch(speed)
    }

    /// Sets the vertical speed in any state, for double jumps, springs and dives.
    pub fn launch(&mut self, speed: f64) -> Result<()> {
        self.check()?;
        self.vertical_speed = in_range("speed", speed, -MAX_COORDINATE, MAX_COORDINATE)?;
        self.state = RunnerState::Airborne;
        self.memory.grace = 0.0;
        Ok(())
    }

    /// Moves the body through one tick. Unless it is blocked, it ends on the normal plane of
    /// `stride.to`. On an error it is left as it was.
    pub fn step(
        &mut self,
        stride: &Stride,
        options: &RunnerOptions,
        world: Option<&mut dyn World>,
    ) -> Result<BodyReport> {
        self.check()?;
        stride.check()?;
        options.check()?;
        let mut report = BodyReport::default();
        self.step_checked(stride, options, world, &mut report)?;
        Ok(report)
    }

    #[inline(always)]
    pub(super) fn check(&self) -> Result<()> {
        for coordinate in self.position.to_array() {
            in_range("position", coordinate, -MAX_STATE, MAX_STATE)?;
        }
        in_range("offset", self.offset, -MAX_COORDINATE, MAX_COORDINATE)?;
        in_range("vertical_speed", self.vertical_speed, -MAX_STATE, MAX_STATE)?;
        in_range("sunk", self.sunk.into(), 0.0, 1.0)?;
        in_range("memory.grace", self.memory.grace, 0.0, MAX_COORDINATE)?;
        let BodyMemory { wall_ahead: ahead, wall_beside: beside, .. } = self.memory;
        in_range(
            "memory",
            ahead.normal.length_squared() + beside.normal.length_squared(),
            0.0,
            3.0,
        )?;
        Ok(())
    }

    /// The step itself, for inputs that are known to be sound and a blank report.
    #[inline(always)]
    pub(super) fn step_checked(
        &mut self,
        stride: &Stride,
        options: &RunnerOptions,
        world: Option<&mut (dyn World + '_)>,
        report: &mut BodyReport,
    ) -> Result<()> {
        let mut mover = Mover::new(self, stride, options, world, report);
        if self.is_airborne() {
            self.fly(&mut mover)?;
        } else if run(&mut mover)? == RunnerState::Airborne {
            self.state = RunnerState::Airborne;
            self.vertical_speed = 0.0;
            self.memory.grace = options.jump_grace;
            mover.report.fell = 1;
        }
        self.position = mover.position;
        self.sunk = (!mover.floor && mover.height() < -options.step_height).into();
        [self.memory.wall_ahead, self.memory.wall_beside] = mover.walls;
        Ok(())
    }

    #[inline(always)]
    fn fly(&mut self, mover: &mut Mover) -> Result<()> {
        let (dt, gravity) = (mover.stride.dt, mover.options.gravity);
        let rise = self.vertical_speed * dt - gravity * dt * dt / 2.0;
        let footing = mover.move_to(mover.carried_height + rise)?;

        mover.position = mover.position.clamp(-FALL_LIMIT, FALL_LIMIT);
        self.vertical_speed = (self.vertical_speed - gravity * dt).max(-MAX_STATE);
        self.memory.grace = (self.memory.grace - dt).max(0.0);
        if mover.report.bumped.is_some() {
            self.vertical_speed = self.vertical_speed.min(0.0);
        }
        match footing {
            Footing::Floor => self.land(mover, Contact { normal: mover.stride.to.up, collider: 0 }),
            Footing::Support(contact) if self.vertical_speed <= 0.0 => self.land(mover, contact),
            Footing::Wedged => self.vertical_speed = self.vertical_speed.max(0.0),
            Footing::Support(_) | Footing::Air => {}
        }
        Ok(())
    }

    #[inline]
    fn land(&mut self, mover: &mut Mover, contact: Contact) {
        self.state = RunnerState::Running;
        self.vertical_speed = 0.0;
        self.memory.grace = 0.0;
        mover.report.landed = contact;
    }
}

/// The running table. A steep drop, the edge of a platform and a gap are all its last row.
#[inline(always)]
fn run(mover: &mut Mover) -> Result<RunnerState> {
    let RunnerOptions { skin, fall_threshold, .. } = *mover.options;
    if mover.floor && (mover.carried_height <= skin || mover.rounds_a_corner()) {
        mover.move_to(mover.carried_height.min(0.0))?;
        return Ok(RunnerState::Running);
    }
    mover.move_to(mover.carried_height)?;
    let to_floor = if mover.floor { mover.height().max(0.0) } else { f64::INFINITY };
    let below = mover.probe(fall_threshold)?;
    if below.is_support && below.depth < to_floor {
        mover.lower(below.depth);
    } else if to_floor <= fall_threshold {
        mover.lower(to_floor.min(below.depth));
    } else {
        return Ok(RunnerState::Airborne);
    }
    Ok(RunnerState::Running)
}
