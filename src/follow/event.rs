//! What a step reports, and the caller's buffer that it goes into.

use bytemuck::{CheckedBitPattern, NoUninit};
use glam::DVec3;

/// What happened. Followers report the kinds up to `Stopped`, and runners report them all.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum EventKind {
    /// It reached or passed a marker.
    #[default]
    Marker = 0,
    /// It reached a clamped end.
    End = 1,
    /// It crossed the seam of a loop, either way.
    Lap = 2,
    /// It turned round at a ping-pong end.
    Turn = 3,
    /// It came to rest at the distance that it was told to stop at.
    Stopped = 4,
    /// A runner took off.
    Jumped = 16,
    /// A runner lost its support.
    Fell = 17,
    /// A runner came down on the floor or on a support.
    Landed = 18,
    /// A wall stopped a runner going forwards.
    Blocked = 19,
    /// A runner slid along a wall.
    Slid = 20,
    /// A runner finished switching lanes.
    Switched = 21,
    /// A wall ended a runner's sideways move.
    Held = 22,
    /// A runner hit a ceiling.
    Bumped = 23,
    /// A runner was pushed out of a shape that it overlapped.
    Pushed = 24,
}

/// Something that happened during a step.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The way it was going: 1 towards the end of the path, -1 towards the start.
    pub direction: i32,
    /// The marker's id, or the host's id for the collider. Otherwise 0.
    pub id: u64,
    /// Which follower of a crowd. Otherwise 0.
    pub index: u64,
    /// The lap that it happened on. For a lap or a turn, the one that follows.
    pub lap: i64,
    /// Seconds after the start of this call's `dt`. In a move, the distance gone so far.
    pub time: f64,
    /// Where on the path.
    pub distance: f64,
    /// The normal of a runner's contact. Otherwise zero.
    pub normal: DVec3,
}

/// How far a call got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    /// How many events it wrote.
    pub event_count: usize,
    /// The seconds that it did not use, because it has `more` to do or met a clamped end.
    pub time_left: f64,
    /// The same for a move: the signed distance that it did not go.
    pub distance_left: f64,
    /// Whether it stopped early. Handle the events, then call again with what is left.
    pub more: bool,
}

/// A caller's buffer as it fills. An empty one discards events, and so is never full.
pub(crate) struct EventBuffer<'a> {
    slots: &'a mut [Event],
    count: usize,
}

impl<'a> EventBuffer<'a> {
    #[inline]
    pub fn new(slots: &'a mut [Event]) -> Self {
        Self { slots, count: 0 }
    }

    #[inline]
    pub fn discards(&self) -> bool {
        self.slots.is_empty()
    }

    /// False if the event did not fit, and so is still owed.
    #[inline]
    #[must_use]
    pub fn push(&mut self, event: Event) -> bool {
        let Some(slot) = self.slots.get_mut(self.count) else { return self.discards() };
        *slot = event;
        self.count += 1;
        true
    }

    /// The events so far.
    #[inline]
    pub fn written(&mut self) -> &mut [Event] {
        &mut self.slots[..self.count]
    }

    /// The report of a call that wrote these events.
    #[inline]
    pub fn step(&self, time_left: f64, more: bool) -> Step {
        Step { event_count: self.count, time_left, distance_left: 0.0, more }
    }
}
