//! The follower as hosts hold it: checking it, and going between it and its [`State`].

use super::drive::{Drive, Driver};
use super::facing::{Facing, Upright};
use super::memory::{FollowerMemory, Memory};
use super::motion::{MAX_CARRY, MAX_DISTANCE, MAX_RATE, MAX_SPEED, Motion, Wrap};
use super::state::{Held, State};
use crate::error::{Cause, Choices, Error, MAX_COORDINATE, Result, choice, in_range};
use crate::path::Path;
use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};

/// The number that a follower of this release starts with.
pub const FOLLOWER_FORMAT: u32 = 2;

/// Something that moves along a path. It is plain data: copy it, save it or roll it back.
///
/// ```
/// use arcway::{DVec3, Follower, Marker, Path, PathOptions, Wrap};
///
/// let path = Path::from_polyline(&[DVec3::ZERO, DVec3::X * 10.0], &PathOptions::default())?
///     .with_markers(&[Marker { distance: 4.0, id: 7 }])?;
/// let mut cart = Follower { speed: 12.0, wrap: Wrap::PingPong, ..Follower::new(&path) };
///
/// let mut seen = Vec::new();
/// cart.advance_with(&path, 1.5, |event| seen.push(event.id))?;
/// assert_eq!(seen, [7, 0, 7]); // The marker, the turn, and the marker again.
/// assert!(cart.pose(&path)?.position.distance(DVec3::X * 2.0) < 1e-6);
/// # Ok::<(), arcway::Error>(())
/// ```
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, CheckedBitPattern, NoUninit)]
pub struct Follower {
    /// Says which release's layout this is. Leave it alone.
    pub format: u32,
    /// What it does at the ends.
    pub wrap: Wrap,
    /// The version of the path that it is on. Placing and rebinding change it.
    pub version: u64,
    /// How far along the path it is. Writing this skips what lies between.
    pub distance: f64,
    /// Distance a second, in its `direction` if positive. Drives keep it up to date.
    pub speed: f64,
    /// Scales time, for slow effects: 1 is normal and 0 is frozen.
    pub rate: f64,
    /// How far right of the path its pose is.
    pub offset: f64,
    /// 1 or -1: the way that a positive speed goes. A ping-pong end flips it.
    pub direction: i32,
    /// What sets its speed. Only the drive calls may change it.
    pub drive: Drive,
    /// Loops, or ping-pong round trips, counted down when it goes backwards.
    pub lap: i64,
    /// Which way its pose faces.
    pub facing: Facing,
    /// On a 2D path, whether its pose is kept upright.
    pub upright: Upright,
    /// Arcway's own. Save it with the rest, and leave it alone.
    pub memory: FollowerMemory,
}

impl Choices for Follower {
    fn name_bad_choice(bits: &Self::Bits) -> Result<()> {
        check_format(bits.format)?;
        choice::<Wrap>("wrap", bits.wrap)?;
        choice::<Drive>("drive", bits.drive)?;
        choice::<Facing>("facing", bits.facing)?;
        choice::<Upright>("upright", bits.upright).map(drop)
    }
}

impl Follower {
    /// At distance 0, at rest, clamped.
    pub fn new(path: &Path) -> Self {
        let mut follower = Self::blank(path.version());
        follower.update(|state| state.place(path, 0.0));
        follower
    }

    /// A new follower that has yet to see its path's markers.
    pub(super) fn blank(version: u64) -> Self {
        Self {
            format: FOLLOWER_FORMAT,
            wrap: Wrap::Clamp,
            version,
            distance: 0.0,
            speed: 0.0,
            rate: 1.0,
            offset: 0.0,
            direction: 1,
            drive: Drive::Constant,
            lap: 0,
            facing: Facing::Path,
            upright: Upright::Off,
            memory: FollowerMemory::zeroed(),
        }
    }

    #[inline(always)]
    pub(super) fn memory(&self) -> &Memory {
        bytemuck::cast_ref(&self.memory)
    }

    #[inline(always)]
    pub(super) fn memory_mut(&mut self) -> &mut Memory {
        bytemuck::cast_mut(&mut self.memory)
    }

    /// Whether it keeps the rest of a step that a full buffer held back.
    #[inline]
    pub(crate) fn is_waiting(&self) -> bool {
        self.memory().held() != Held::Nothing
    }

    #[inline]
    pub(super) fn motion(&self) -> Motion {
        Motion {
            distance: self.distance,
            carry: self.memory().carry,
            speed: self.speed,
            direction: self.direction.into(),
            reversing: self.memory().key.is_reversing(),
            wrap: self.wrap,
            lap: self.lap,
        }
    }

    #[inline]
    pub(crate) fn state(&self) -> State {
        let memory = self.memory();
        State {
            motion: self.motion(),
            rate: self.rate,
            drive: memory.drive(),
            stop: memory.stop(),
            ceiling: memory.ceiling(),
            held: memory.held(),
            passed: memory.passed(),
            is_displaced: self.distance != memory.settled,
        }
    }

    #[inline]
    pub(super) fn store(&mut self, state: &State) {
        self.distance = state.motion.distance;
        self.speed = state.motion.speed;
        self.direction = state.motion.direction as i32;
        self.lap = state.motion.lap;
        self.drive = state.drive.kind();
        self.memory_mut().store(state);
    }

    /// Changes a checked follower through its state.
    #[inline]
    pub(crate) fn update<T>(&mut self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state();
        let result = change(&mut state);
        self.store(&state);
        result
    }

    /// Passes a follower that can step on this path. Nothing fails after this.
    #[inline(always)]
    pub(crate) fn check(&self, path: &Path) -> Result<()> {
        self.check_public_fields()?;
        if self.version != path.version() {
            return Err(Error::new("follower", Cause::WrongPath));
        }
        if self.drive as u32 | self.memory().tags.bits() == 0 {
            return Ok(());
        }
        self.check_memory()?;
        self.check_channels(path)
    }

    /// Passes a follower that is sound, whatever its path.
    pub(crate) fn check_fields(&self) -> Result<()> {
        self.check_public_fields()?;
        self.check_memory()
    }

    #[inline(always)]
    fn check_public_fields(&self) -> Result<()> {
        check_format(self.format)?;
        in_range("distance", self.distance, -MAX_DISTANCE, MAX_DISTANCE)?;
        in_range("speed", self.speed, -MAX_SPEED, MAX_SPEED)?;
        in_range("rate", self.rate, 0.0, MAX_RATE)?;
        in_range("offset", self.offset, -MAX_COORDINATE, MAX_COORDINATE)?;
        if self.direction != 1 && self.direction != -1 {
            return Err(Error::new("direction", Cause::UnknownChoice(self.direction)));
        }
        if self.memory().carry.abs() <= MAX_CARRY { Ok(()) } else { Err(overwritten()) }
    }

    fn check_memory(&self) -> Result<()> {
        self.memory().check().map_err(|_| overwritten())?;
        if self.drive != self.memory().drive().kind() {
            return Err(damaged("its drive was not set by a drive call"));
        }
        Ok(())
    }

    /// A missing channel or timeline is a mistake, and must not read as a search that found nothing.
    fn check_channels(&self, path: &Path) -> Result<()> {
        let lacks = |id: u32| path.channel_track(id).is_err();
        let cause = match self.memory().drive() {
            Driver::Channel(id) if lacks(id) => "lacks the channel that drives the follower",
            Driver::Timeline(_) if path.attached.timeline.is_none() => {
                "lacks the timeline that drives the follower"
            }
            // A route may well take only streets that have no limit.
            _ if self.memory().ceiling().is_some_and(lacks) && !path.is_route() => {
                "lacks the channel that is the follower's ceiling"
            }
            _ => return Ok(()),
        };
        Err(Error::new("path", Cause::Invalid(cause)))
    }
}

#[inline(always)]
fn check_format(format: u32) -> Result<()> {
    match format {
        FOLLOWER_FORMAT => Ok(()),
        _ => Err(damaged("it was never initialised or loaded, or a later release saved it")),
    }
}

pub(super) fn overwritten() -> Error {
    damaged("its memory was overwritten")
}

fn damaged(how: &'static str) -> Error {
    Error::new("follower", Cause::Damaged(how))
}
