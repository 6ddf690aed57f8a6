//! The follower's data, checking it, and putting it somewhere.

use super::Drive;
use super::step::MAX_STEP;
use crate::error::{Cause, Error, MAX_COORDINATE, Result, choice, in_range};
use crate::path::Path;
use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};

/// The number that a follower of this release starts with.
pub const FOLLOWER_FORMAT: u32 = 1;
/// The greatest speed or acceleration, either way.
pub const MAX_SPEED: f64 = 1e9;
/// The greatest `rate`.
pub const MAX_RATE: f64 = 1e6;
/// Past the length of any path, and of any sensible way round one.
pub(super) const MAX_DISTANCE: f64 = 1e18;
/// Past the rounding of any distance on a path.
pub(super) const MAX_CARRY: f64 = 4.0;

/// What a follower does at the ends of its path.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Wrap {
    /// It stops.
    #[default]
    Clamp = 0,
    /// It goes on from the other end.
    Loop = 1,
    /// It turns round.
    PingPong = 2,
}

/// Something that moves along a path. It is plain data: copy it, save it or roll it back.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Follower {
    /// Says which release's layout this is. Leave it alone.
    pub format: u32,
    /// What it does at the ends: a `Wrap`, which in C is an ArcwayWrap.
    pub wrap: i32,
    /// The version of the path that it is on. Placing and rebinding change it.
    pub version: u64,
    /// How far along the path it is. Writing this skips what lies between.
    pub distance: f64,
    /// Distance a second, in its `direction` if positive. Drives keep it up to date.
    pub speed: f64,
    /// Scales time, for slow effects: 1 is normal and 0 is frozen.
    pub rate: f64,
    /// How far right of the path a crowd call puts it.
    pub offset: f64,
    /// 1 or -1: the way that a positive speed goes. A ping-pong end flips it.
    pub direction: i32,
    /// What sets its speed: a `Drive`, which in C is an ArcwayDrive. The drive calls change it.
    pub drive: i32,
    /// Loops, or ping-pong round trips, counted down when it goes backwards.
    pub lap: i64,
    /// Arcway's own. Save it with the rest, and leave it alone.
    pub memory: FollowerMemory,
}

/// What a follower remembers between steps. Only Arcway writes it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct FollowerMemory {
    /// The distance as the last call left it, which shows when the host has written another.
    pub settled: f64,
    /// What rounding left out of the distance.
    pub carry: f64,
    /// Seconds of a crowd's step or a runner's tick that a full buffer held back.
    pub backlog: f64,
    /// What it is in the middle of. Zero between markers.
    pub flags: u32,
    /// How many of the markers at this very distance it has reported.
    pub reported: u32,
    /// A guess at the index of the next marker. It saves a search, and is never trusted.
    pub cursor: u32,
    /// The drive's easing, channel or progress towards a stop.
    pub option: u32,
    /// The drive's numbers.
    pub settings: [f64; 4],
}

/// The bits of `FollowerMemory::flags`.
pub(super) mod flag {
    /// It has arrived here, and has not yet reported everything.
    pub(in crate::follow) const OWING: u32 = 1;
    /// It arrived here heading for the start.
    pub(in crate::follow) const BACKWARD: u32 = 2;
    /// It has reported this clamped end.
    pub(in crate::follow) const ENDED: u32 = 4;
    /// It came here across the seam, so it has reported the markers on the other side.
    pub(in crate::follow) const CROSSED: u32 = 8;
    /// It has a backlog.
    pub(in crate::follow) const BEHIND: u32 = 16;
    /// The backlog is a signed distance, not a time.
    pub(in crate::follow) const SHOVED: u32 = 32;
    pub(in crate::follow) const ALL: u32 = 63;
}

impl From<Wrap> for i32 {
    fn from(wrap: Wrap) -> Self {
        wrap as Self
    }
}

impl Follower {
    /// At distance 0, at rest, clamped.
    pub fn new(path: &Path) -> Self {
        let version = path.version();
        Self { format: FOLLOWER_FORMAT, version, rate: 1.0, direction: 1, ..Self::zeroed() }
    }

    /// The bytes to save. They are the same on every platform.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }

    /// Reads a follower that this release, or an earlier one, saved.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let wrong_size = Cause::WrongCount { count: bytes.len(), rule: "the size of a follower" };
        let follower: Self =
            bytemuck::try_pod_read_unaligned(bytes).map_err(|_| Error::new("bytes", wrong_size))?;
        follower.check_fields().map(|()| follower)
    }

    /// Goes to a distance on this path or on another, and skips what lies between. A distance
    /// past an end is clamped, wrapped or folded as `wrap` says, and whole laps are counted.
    pub fn place(&mut self, path: &Path, distance: f64) -> Result<()> {
        let distance = in_range("distance", distance, -MAX_DISTANCE, MAX_DISTANCE)?;
        let mut placed = Self { distance, version: path.version(), ..*self };
        placed.check(path)?;
        if self.version != path.version() {
            placed.move_stop(None);
        }
        placed.start_here(path);
        *self = placed;
        Ok(())
    }

    /// The way that it is going, or would go: 1 towards the end of the path, -1 towards the start.
    #[inline]
    pub fn heading(&self) -> i32 {
        if (self.speed < 0.0) == (self.direction < 0) { 1 } else { -1 }
    }

    /// Passes a follower that can step on this path. Nothing fails after this.
    #[inline]
    pub(crate) fn check(&self, path: &Path) -> Result<()> {
        self.check_fields()?;
        if self.version != path.version() {
            return Err(Error::new("follower", Cause::WrongPath));
        }
        if self.drive == Drive::Channel as i32 {
            path.channel_track(self.memory.option)?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn check_fields(&self) -> Result<()> {
        if self.format != FOLLOWER_FORMAT {
            return Err(damaged("it was never initialised, or a later release saved it"));
        }
        choice::<Wrap>("wrap", self.wrap)?;
        in_range("distance", self.distance, -MAX_DISTANCE, MAX_DISTANCE)?;
        in_range("speed", self.speed, -MAX_SPEED, MAX_SPEED)?;
        in_range("rate", self.rate, 0.0, MAX_RATE)?;
        in_range("offset", self.offset, -MAX_COORDINATE, MAX_COORDINATE)?;
        if self.direction != 1 && self.direction != -1 {
            return Err(Error::new("direction", Cause::UnknownChoice(self.direction)));
        }
        let FollowerMemory { carry, backlog, flags, .. } = self.memory;
        let least_backlog = if flags & flag::SHOVED == 0 { 0.0 } else { -MAX_STEP };
        let backlog_fits = (least_backlog..=MAX_STEP).contains(&backlog);
        if !(carry.abs() <= MAX_CARRY && backlog_fits && flags <= flag::ALL) {
            return Err(damaged("its memory was overwritten"));
        }
        if self.drive == Drive::Constant as i32 { Ok(()) } else { self.check_drive() }
    }

    /// Takes in a distance that the host wrote since the last call.
    #[inline]
    pub(crate) fn settle(&mut self, path: &Path) {
        if self.distance != self.memory.settled || !(0.0..=path.length()).contains(&self.distance) {
            self.start_here(path);
        }
    }

    /// Forgets where it was, and brings its distance onto the path.
    fn start_here(&mut self, path: &Path) {
        let distance = self.fold(self.distance, path.length());
        self.leave_for(distance, 0.0);
        (self.memory.flags, self.memory.backlog) = (0, 0.0);
        self.resume_drive(path);
    }

    /// Where a distance past an end comes to, with the laps and the turn on the way there.
    pub(super) fn fold(&mut self, distance: f64, length: f64) -> f64 {
        let period = match self.ends() {
            Wrap::Loop if !(0.0..=length).contains(&distance) => length,
            Wrap::PingPong if !(0.0..=length).contains(&distance) => 2.0 * length,
            _ => return distance.clamp(0.0, length) + 0.0,
        };
        let folded = distance.rem_euclid(period) + 0.0;
        let sense = if self.ends() == Wrap::Loop { 1.0 } else { f64::from(self.direction) };
        self.lap =
            self.lap.saturating_add((sense * libm::round((distance - folded) / period)) as i64);
        if folded <= length {
            return folded;
        }
        self.direction = -self.direction;
        period - folded
    }

    /// Goes to a distance where it has reported nothing yet.
    #[inline]
    pub(super) fn leave_for(&mut self, distance: f64, carry: f64) {
        self.set_distance(distance, carry);
        self.memory.reported = 0;
        self.memory.flags &= flag::BEHIND | flag::SHOVED;
    }

    #[inline]
    pub(super) fn set_distance(&mut self, distance: f64, carry: f64) {
        (self.distance, self.memory.settled, self.memory.carry) = (distance, distance, carry);
    }

    /// The distance after a signed travel, and what rounding leaves out of it (Kahan's sum).
    #[inline(always)]
    pub(super) fn distance_after(&self, travel: f64) -> (f64, f64) {
        let travel = travel + self.memory.carry;
        let distance = self.distance + travel;
        (distance, travel - (distance - self.distance))
    }

    /// How far it is to a distance that lies ahead.
    pub(super) fn way_to(&self, distance: f64, heading: f64) -> f64 {
        (((distance - self.distance) - self.memory.carry) * heading).max(0.0)
    }

    #[inline]
    pub(crate) fn ends(&self) -> Wrap {
        choice("wrap", self.wrap).unwrap_or_default()
    }

    #[inline]
    pub(super) fn has(&self, flag: u32) -> bool {
        self.memory.flags & flag != 0
    }

    #[inline]
    pub(super) fn set(&mut self, flag: u32, on: bool) {
        self.memory.flags = if on { self.memory.flags | flag } else { self.memory.flags & !flag };
    }
}

/// The end that lies ahead.
pub(super) fn end_of(path: &Path, heading: f64) -> f64 {
    if heading > 0.0 { path.length() } else { 0.0 }
}

pub(super) fn damaged(how: &'static str) -> Error {
    Error::new("follower", Cause::Damaged(how))
}
