//! The runner's own events: noting them in a tick, and reporting them when there is room.

use super::report::BodyReport;
use super::world::Contact;
use crate::follow::{Event, EventBuffer, EventKind, Follower};
use bytemuck::{Pod, Zeroable};

/// A contact is over after this many seconds without a touch. A rail's facets are touched in turn.
const LINGER: f64 = 0.15;
/// The kinds of contact that can last.
const LASTING: [Owed; 5] = [Owed::Pushed, Owed::Bumped, Owed::Held, Owed::Slid, Owed::Blocked];

/// The kinds of event that a runner can owe, in the order in which it reports them. A jump comes
/// last, because the host makes it after the tick. Saved runners hold these as bits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owed {
    Pushed,
    Bumped,
    Held,
    Slid,
    Blocked,
    Fell,
    Landed,
    Switched,
    Jumped,
}

const ALL: [(Owed, EventKind); 9] = [
    (Owed::Pushed, EventKind::Pushed),
    (Owed::Bumped, EventKind::Bumped),
    (Owed::Held, EventKind::Held),
    (Owed::Slid, EventKind::Slid),
    (Owed::Blocked, EventKind::Blocked),
    (Owed::Fell, EventKind::Fell),
    (Owed::Landed, EventKind::Landed),
    (Owed::Switched, EventKind::Switched),
    (Owed::Jumped, EventKind::Jumped),
];

impl Owed {
    #[inline]
    fn bit(self) -> u32 {
        1 << self as u32
    }

    #[inline]
    pub fn bit_if(self, happened: bool) -> u32 {
        u32::from(happened) << self as u32
    }

    #[inline]
    fn contact(self, report: &BodyReport) -> Contact {
        match self {
            Self::Pushed => report.pushed,
            Self::Bumped => report.bumped,
            Self::Held => report.held,
            Self::Slid => report.slid,
            Self::Blocked => report.blocked,
            Self::Landed => report.landed,
            Self::Fell | Self::Switched | Self::Jumped => Contact::default(),
        }
    }
}

/// The contacts that a runner has reported, and that have not yet ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Touches {
    /// For each kind that can last, the collider.
    pub colliders: [u64; 5],
    /// For each kind, the seconds until it is over.
    pub seconds: [f64; 5],
}

impl Touches {
    /// Takes in a tick's report, and gives the bits of the contacts that begin in it.
    #[inline(always)]
    pub(super) fn note(&mut self, report: &BodyReport, dt: f64, is_switching: bool) -> u32 {
        let is_lasting = self.seconds.iter().fold(0, |all, seconds| all | seconds.to_bits()) != 0;
        // Any contact but a crush takes a second sweep.
        if is_lasting || report.sweeps > 1 || report.blocked.is_some() {
            self.note_each(report, dt, is_switching)
        } else {
            0
        }
    }

    #[inline(never)]
    fn note_each(&mut self, report: &BodyReport, dt: f64, is_switching: bool) -> u32 {
        self.seconds = self.seconds.map(|seconds| (seconds - dt).max(0.0));
        let mut begun = 0;
        // In reverse, so that a slide is known before the hold that follows from it.
        for kind in LASTING.into_iter().rev().filter(|kind| kind.contact(report).is_some()) {
            let collider = kind.contact(report).collider;
            // Making for its lane again along a wall is part of sliding round that wall.
            let is_slide = kind == Owed::Held && !is_switching && self.lasts(Owed::Slid, collider);
            begun |= kind.bit_if(!is_slide && !self.lasts(kind, collider));
            (self.colliders[kind as usize], self.seconds[kind as usize]) = (collider, LINGER + dt);
            for along in [Owed::Held, Owed::Slid] {
                if matches!(kind, Owed::Held | Owed::Slid) && self.lasts(along, collider) {
                    self.seconds[along as usize] = LINGER + dt;
                }
            }
        }
        begun
    }

    fn lasts(&self, kind: Owed, collider: u64) -> bool {
        self.seconds[kind as usize] > 0.0 && self.colliders[kind as usize] == collider
    }

    pub(super) fn forget(&mut self, kind: Owed) {
        self.seconds[kind as usize] = 0.0;
    }
}

/// Reports the events whose bits are `owed`, as happening where the follower is at `time`, and
/// clears each bit. False if the buffer filled first.
#[cold]
pub(super) fn report_owed(
    owed: &mut u32,
    report: &BodyReport,
    follower: &Follower,
    time: f64,
    events: &mut EventBuffer,
) -> bool {
    let Follower { lap, distance, .. } = *follower;
    let direction = follower.heading();
    for (one, kind) in ALL {
        let Contact { normal, collider: id } = one.contact(report);
        let event = Event { kind, direction, id, index: 0, lap, time, distance, normal };
        if *owed & one.bit() != 0 && !events.push(event) {
            return false;
        }
        *owed &= !one.bit();
    }
    true
}

/// Whether what is owed makes sound events.
#[cold]
pub(super) fn is_sound(owed: u32, report: &BodyReport) -> bool {
    owed >> ALL.len() == 0 && ALL.iter().all(|(one, _)| one.contact(report).normal.is_finite())
}
