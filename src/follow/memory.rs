//! The stored form of what a follower remembers. Any bytes decode to something, and `check` says
//! whether that is sound.

use super::drive::{
    Acceleration, Coaster, Coasting, Drive, Driver, GoTo, Playhead, Timed, TimedDrive, Trip,
};
use super::passed::{End, Owing, Passed};
use super::state::{Held, State, Stop};
use crate::error::{Result, choice, in_range};
use crate::path::MarkerSummary;
use bytemuck::{Pod, Zeroable};

/// What a follower remembers between steps. Only Arcway reads and writes it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct FollowerMemory {
    /// Their meaning belongs to the follower's `format`.
    pub words: [u64; 13],
}

/// The same bytes by name. What the usual step reads comes first.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Memory {
    /// The distance as the last call left it, which shows when the host has written another.
    pub settled: f64,
    pub carry: f64,
    pub tags: Tags,
    owing: i8,
    end: i8,
    laps_ahead: i8,
    across_seam: u8,
    pub key: GlideKey,
    pub ahead: i32,
    behind: i32,
    first_marker: f32,
    second_marker: f32,
    /// In the first follower of a crowd that has `more`: 1 + the index of the first that waits.
    pub first_waiting: u32,
    ceiling: u32,
    held: f64,
    stop: f64,
    drive: [f64; 4],
}

/// Which variant each part is. All are 0 in a follower that simply goes at its speed.
#[repr(C, align(4))]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Tags {
    drive: u8,
    stop: u8,
    held: u8,
    ceiling: u8,
}

/// What decides whether a step may glide, together so that one comparison tests it.
#[repr(C, align(8))]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct GlideKey {
    marker_ids: u32,
    here: u16,
    /// 0 if it is between two markers, and has no drive, no limit and nothing held.
    is_busy: u8,
    /// 0x80 or 0, which is where a speed has its sign.
    reversing: u8,
}

impl GlideKey {
    /// Zero only if it is not busy, counts these markers, and last went the way of this speed.
    #[inline(always)]
    pub fn differs(self, marker_ids: u32, speed: f64) -> u64 {
        let sign = speed.to_bits() & (-0.0_f64).to_bits();
        u64::from_le(bytemuck::cast(self)) ^ sign ^ u64::from(marker_ids)
    }

    #[inline(always)]
    pub fn is_busy(self) -> bool {
        self.is_busy != 0
    }

    #[inline(always)]
    pub fn is_reversing(self) -> bool {
        self.reversing != 0
    }
}

impl Tags {
    #[inline(always)]
    pub fn bits(self) -> u32 {
        bytemuck::cast(self)
    }
}

impl Memory {
    /// Stores all of a state but its public fields.
    #[inline]
    pub fn store(&mut self, state: &State) {
        let State { motion, passed, .. } = state;
        if !state.is_displaced {
            self.settled = motion.distance;
        }
        self.carry = motion.carry;
        self.tags.drive = state.drive.kind() as u8;
        self.drive = encode_drive(state.drive);
        (self.tags.stop, self.stop) = match state.stop {
            Stop::None => (0, 0.0),
            Stop::Ahead(distance) => (1, distance),
            Stop::Reached(distance) => (2, distance),
            Stop::Waiting(distance) => (3, distance),
        };
        (self.tags.held, self.held) = match state.held {
            Held::Nothing => (0, 0.0),
            Held::Time(time) => (1, time),
            Held::Distance(distance) => (2, distance),
        };
        self.tags.ceiling = state.ceiling.is_some().into();
        self.ceiling = state.ceiling.unwrap_or(0);

        self.key = GlideKey {
            marker_ids: passed.markers.ids,
            here: passed.here,
            is_busy: (self.tags.bits() != 0 || !passed.is_between_markers()).into(),
            reversing: u8::from(motion.is_reversing()) << 7,
        };
        self.ahead = passed.ahead as i32;
        self.behind = passed.behind as i32;
        self.laps_ahead = passed.laps_ahead as i8;
        self.first_marker = passed.markers.first;
        self.second_marker = passed.markers.second;
        self.across_seam = passed.across_seam.into();
        self.owing = match passed.owing {
            Owing::Nothing => 0,
            Owing::Spot(heading) => heading as i8,
            Owing::Leg(heading) => 2 * heading as i8,
        };
        self.end = match passed.end {
            End::None => 0,
            End::At(heading) => heading as i8,
            End::Trailing(heading) => 2 * heading as i8,
        };
    }

    #[inline]
    pub fn drive(&self) -> Driver {
        decode_drive(choice("drive", self.tags.drive.into()).unwrap_or_default(), self.drive)
    }

    #[inline]
    pub fn stop(&self) -> Stop {
        match self.tags.stop {
            0 => Stop::None,
            1 => Stop::Ahead(self.stop),
            2 => Stop::Reached(self.stop),
            _ => Stop::Waiting(self.stop),
        }
    }

    #[inline]
    pub fn held(&self) -> Held {
        match self.tags.held {
            0 => Held::Nothing,
            1 => Held::Time(self.held),
            _ => Held::Distance(self.held),
        }
    }

    #[inline]
    pub fn ceiling(&self) -> Option<u32> {
        (self.tags.ceiling != 0).then_some(self.ceiling)
    }

    #[inline]
    pub fn passed(&self) -> Passed {
        Passed {
            ahead: self.ahead.into(),
            behind: self.behind.into(),
            laps_ahead: self.laps_ahead.signum().into(),
            owing: match self.owing {
                0 => Owing::Nothing,
                -1 | 1 => Owing::Spot(self.owing.into()),
                _ => Owing::Leg(self.owing.signum().into()),
            },
            end: match self.end {
                0 => End::None,
                -1 | 1 => End::At(self.end.into()),
                _ => End::Trailing(self.end.signum().into()),
            },
            markers: MarkerSummary {
                ids: self.key.marker_ids,
                first: self.first_marker,
                second: self.second_marker,
            },
            here: self.key.here,
            across_seam: self.across_seam != 0,
        }
    }

    /// Passes the parts that have tags. No value of the rest can do harm.
    #[inline]
    pub fn check(&self) -> Result<()> {
        choice::<Drive>("drive", self.tags.drive.into())?;
        in_range("stop", self.tags.stop.into(), 0.0, 3.0)?;
        in_range("held", self.tags.held.into(), 0.0, 2.0)?;
        self.drive().check()?;
        self.stop().check()?;
        self.held().check()
    }
}

#[inline]
fn encode_drive(drive: Driver) -> [f64; 4] {
    match drive {
        Driver::Constant => [0.0; 4],
        Driver::Timed(Timed { settings: TimedDrive { duration, easing }, phase }) => {
            [duration, phase, (easing as i32).into(), 0.0]
        }
        Driver::Accelerate(Acceleration { target_speed, acceleration, braking }) => {
            [target_speed, acceleration, braking, 0.0]
        }
        Driver::Timeline(Playhead { time, carry, timeline }) => [time, carry, timeline.into(), 0.0],
        Driver::GoTo(Trip { settings: GoTo { destination, duration, easing }, time }) => {
            [duration, time, (easing as i32).into(), destination]
        }
        Driver::Channel(id) => [id.into(), 0.0, 0.0, 0.0],
        Driver::Coaster(Coasting {
            forces: Coaster { gravity, drag, friction }, energy, ..
        }) => [gravity, drag, friction, energy],
    }
}

#[inline]
pub(super) fn decode_drive(kind: Drive, numbers: [f64; 4]) -> Driver {
    match (kind, numbers) {
        (Drive::Constant, _) => Driver::Constant,
        (Drive::Timed, [duration, phase, easing, _]) => {
            let easing = choice("easing", easing as i32).unwrap_or_default();
            Driver::Timed(Timed { settings: TimedDrive { duration, easing }, phase })
        }
        (Drive::Accelerate, [target_speed, acceleration, braking, _]) => {
            Driver::Accelerate(Acceleration { target_speed, acceleration, braking })
        }
        (Drive::Timeline, [time, carry, timeline, _]) => {
            Driver::Timeline(Playhead { time, carry, timeline: timeline as u32 })
        }
        (Drive::GoTo, [duration, time, easing, destination]) => {
            let easing = choice("easing", easing as i32).unwrap_or_default();
            Driver::GoTo(Trip { settings: GoTo { destination, duration, easing }, time })
        }
        (Drive::Channel, [id, ..]) => Driver::Channel(id as u32),
        (Drive::Coaster, [gravity, drag, friction, energy]) => {
            Driver::Coaster(Coasting::new(Coaster { gravity, drag, friction }, energy))
        }
    }
}
