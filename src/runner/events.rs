//! The runner's own events: noting them in a tick, and reporting them when there is room.

use super::body::BodyReport;
use super::world::Contact;
use crate::follow::{Event, EventBuffer, EventKind, Follower};

/// The kinds of event that a runner can owe, in the order in which it reports them. A jump comes
/// last, because the host makes it after the tick. Saved runners hold these as bits.
#[derive(Clone, Copy)]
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

/// The bits for contacts that can last. Each is an event when it begins, or meets another collider.
pub(super) fn new_contacts(before: &BodyReport, now: &BodyReport) -> u32 {
    let begins = |kind: Owed| {
        let (before, now) = (kind.contact(before), kind.contact(now));
        kind.bit_if(now.is_some() && !(before.is_some() && before.collider == now.collider))
    };
    [Owed::Pushed, Owed::Bumped, Owed::Held, Owed::Slid, Owed::Blocked].map(begins).iter().sum()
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
