//! The runner's own events: noting them in a tick, and reporting them when there is room.

use super::body::BodyReport;
use super::state::Runner;
use super::world::Contact;
use crate::follow::{Event, EventBuffer, EventKind, Follower};
use crate::path::Path;
use bytemuck::Zeroable;

/// The kinds of event that a runner can owe, in the order in which it reports them. A jump comes
/// last, because the host makes it after the tick.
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
    pub fn bit(self) -> u64 {
        1 << self as u32
    }

    #[inline]
    pub fn bit_if(self, happened: bool) -> u64 {
        u64::from(happened) << self as u32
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
pub(super) fn new_contacts(before: &BodyReport, now: &BodyReport) -> u64 {
    let begins = |kind: Owed| {
        let (before, now) = (kind.contact(before), kind.contact(now));
        kind.bit_if(now.is_some() && !(before.is_some() && before.collider == now.collider))
    };
    [Owed::Pushed, Owed::Bumped, Owed::Held, Owed::Slid, Owed::Blocked].map(begins).iter().sum()
}

impl Runner {
    #[inline]
    pub(super) fn has_straggler(&self) -> bool {
        self.memory.straggler.format != 0
    }

    /// Reports what the last call had no room for. False if the buffer filled again.
    #[inline]
    pub(super) fn pay_arrears(&mut self, path: &Path, events: &mut EventBuffer) -> bool {
        if self.has_straggler() {
            if !self.memory.straggler.catch_up(path, 0.0, events) {
                return false;
            }
            self.memory.straggler = Follower::zeroed();
        }
        self.pay(0.0, events)
    }

    /// Reports its own events, as happening at `time`. False if the buffer filled first.
    #[inline]
    pub(super) fn pay(&mut self, time: f64, events: &mut EventBuffer) -> bool {
        self.memory.owed == 0 || self.pay_each(time, events)
    }

    #[cold]
    fn pay_each(&mut self, time: f64, events: &mut EventBuffer) -> bool {
        let (lap, distance) = (self.follower.lap, self.follower.distance);
        let direction = self.follower.heading();
        for (owed, kind) in ALL {
            let Contact { normal, collider: id } = owed.contact(&self.report);
            let event = Event { kind, direction, id, index: 0, lap, time, distance, normal };
            if self.memory.owed & owed.bit() != 0 && !events.push(event) {
                return false;
            }
            self.memory.owed &= !owed.bit();
        }
        true
    }

    /// Whether what is owed makes sound events.
    #[cold]
    pub(super) fn can_pay(&self) -> bool {
        self.memory.owed >> ALL.len() == 0
            && ALL.iter().all(|(owed, _)| owed.contact(&self.report).normal.is_finite())
    }
}
