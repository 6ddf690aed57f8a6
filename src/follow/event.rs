//! What a step reports, and the caller's buffer that it goes into.

use crate::output::Output;
use bytemuck::{CheckedBitPattern, NoUninit};
use glam::DVec3;

/// What happened. Followers report the kinds up to `Junction`, and runners report them all.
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
    /// It passed a junction of a route.
    Junction = 5,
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
    /// The marker's id, the junction's number, or the host's id for the collider. Otherwise 0.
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
#[must_use = "a step that has `more` must be called again, or time is lost"]
pub struct Step {
    /// How many events it wrote.
    pub event_count: usize,
    /// The seconds that it did not use, because it has `more` to do or met a clamped end.
    pub time_left: f64,
    /// The same for a move: the signed distance that it did not go.
    pub distance_left: f64,
    /// Whether it stopped early. Handle the events, then call again with what is left.
    pub more: bool,
    /// Whether it now stands at a clamped end that it has run into. Never set for a crowd.
    pub ended: bool,
}

/// How a call with a closure finished. There is never a need to call again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The seconds that it did not use, because it met a clamped end or the limit on one call.
    pub time_left: f64,
    /// The same for a move: the signed distance that it did not go.
    pub distance_left: f64,
    /// Whether it now stands at a clamped end that it has run into.
    pub ended: bool,
}

impl From<Step> for Outcome {
    fn from(Step { time_left, distance_left, ended, .. }: Step) -> Self {
        Self { time_left, distance_left, ended }
    }
}

/// A closure as a buffer that never fills.
pub(crate) struct Listener<F>(pub F);

impl<F: FnMut(Event)> Output<Event> for Listener<F> {
    fn room(&self) -> usize {
        usize::MAX
    }

    fn put(&mut self, _: usize, event: Event) {
        self.0(event);
    }
}

/// A caller's buffer as it fills. An empty one discards events, and so is never full.
pub(crate) struct EventBuffer<'a> {
    out: Option<&'a mut dyn Output<Event>>,
    room: usize,
    count: usize,
    /// The follower of a crowd that the events belong to.
    pub index: u64,
    /// Times are clamped between these.
    pub times: [f64; 2],
    /// Whether a follower whose event does not fit waits at the start of its leg, and not at the
    /// event. Its motion then has the same bits whatever the size of the buffer.
    pub keeps_legs_whole: bool,
}

impl<'a> EventBuffer<'a> {
    #[inline]
    pub fn new(out: &'a mut dyn Output<Event>) -> Self {
        Self { room: out.room(), out: Some(out), ..Self::discarding() }
    }

    #[inline]
    pub fn discarding() -> Self {
        let times = [f64::NEG_INFINITY, f64::INFINITY];
        Self { out: None, room: 0, count: 0, index: 0, times, keeps_legs_whole: false }
    }

    /// One that fills as this would, but writes nothing.
    pub fn for_trial(&self) -> EventBuffer<'static> {
        EventBuffer { room: self.room, ..EventBuffer::discarding() }
    }

    #[inline]
    pub fn discards(&self) -> bool {
        self.room == 0
    }

    /// The work that one call may do, given the limit for a caller who can call again.
    #[inline]
    pub fn limit(&self, usual: u32) -> u32 {
        /// Far more than a game asks for, and still only seconds of work.
        const WITH_A_CLOSURE: u32 = 100;
        if self.room == usize::MAX { usual * WITH_A_CLOSURE } else { usual }
    }

    /// False if the event did not fit, and so is still owed.
    #[inline]
    #[must_use]
    pub fn push(&mut self, event: Event) -> bool {
        if self.count == self.room {
            return self.discards();
        }
        if let Some(out) = &mut self.out {
            let time = event.time.max(self.times[0]).min(self.times[1]);
            out.put(self.count, Event { index: self.index, time, ..event });
        }
        self.count += 1;
        true
    }

    /// The report of a call that wrote these events.
    #[inline]
    pub fn step(&self, time_left: f64, more: bool) -> Step {
        Step { event_count: self.count, time_left, more, ..Step::default() }
    }
}
