//! The one question that a host answers, and the skin that is kept round its answers.

use crate::error::{Cause, Error, MAX_COORDINATE, Result};
use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec3};

/// Every sweep reaches this many skins past its target. A host that ignores the shapes a sweep
/// starts in would lose a wall for good if rounding or a turn put the body just inside it, so
/// walls must be seen before they are that close.
pub(super) const LOOK_AHEAD: f64 = 30.0;
/// A move may end this many skins from a surface, so that `float` answers about a floor or wall
/// exactly one skin away are not contacts.
const LEAST_CLEARANCE: f64 = 0.9;
/// How far outside 0..1 a fraction worked out in `float` may be.
const FRACTION_ROUNDING: f64 = 1e-5;
/// A normal whose cosine with the motion is above this belongs to the far side of a triangle.
const BACK_FACE: f64 = 0.1;

/// A question for the host: what does the character's shape hit first on this straight move?
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Sweep {
    /// Where the bottom of the shape starts.
    pub from: DVec3,
    /// Where the bottom of the shape ends. Never the same as `from`.
    pub to: DVec3,
    /// The shape's rotation, the same all the way.
    pub rotation: DQuat,
    /// The shape's up under that rotation, which is all that a capsule needs.
    pub up: DVec3,
}

/// The first thing that a sweep hits.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Hit {
    /// How far along the sweep the shape touches it, from 0 to 1.
    pub fraction: f64,
    /// The direction out of the obstacle at the contact. It need not have unit length.
    pub normal: DVec3,
    /// Optional. If the shape starts inside the obstacle, how far along `normal` would free it.
    pub depth: f64,
    /// Optional. The host's id for the obstacle, passed on in events.
    pub collider: u64,
}

/// The host's obstacles.
pub trait World {
    /// Sweeps the character's shape and gives the first hit, if there is one.
    ///
    /// An error, made with [`Error::from_world`], ends the call that asked and changes nothing.
    fn sweep(&mut self, sweep: &Sweep) -> Result<Option<Hit>>;
}

impl<F: FnMut(&Sweep) -> Result<Option<Hit>>> World for F {
    fn sweep(&mut self, sweep: &Sweep) -> Result<Option<Hit>> {
        self(sweep)
    }
}

impl Error {
    /// The error for a [`World`] that cannot answer.
    pub fn from_world(reason: &'static str) -> Self {
        Self::new("world.sweep", Cause::Callback(reason))
    }
}

/// Something that the body touched. All zero stands for nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Contact {
    /// The unit direction out of it.
    pub normal: DVec3,
    /// The host's id for it, or 0 for the path's own floor.
    pub collider: u64,
}

impl Contact {
    /// Whether anything was touched.
    #[inline]
    pub fn is_some(&self) -> bool {
        self.normal != DVec3::ZERO
    }
}

/// Where a move has to end, a skin short of an obstacle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub contact: Contact,
    /// The part of the move that can be made.
    pub fraction: f64,
    /// How much less than a skin of clearance is left there.
    pub crowding: f64,
    /// The move started in or on the obstacle.
    pub inside: bool,
}

impl Stop {
    pub fn is_crowded(&self, skin: f64) -> bool {
        self.crowding > (1.0 - LEAST_CLEARANCE) * skin
    }
}

impl Hit {
    /// Passes a sound answer, with a unit normal on the side that the sweep came from.
    pub(super) fn checked(self, direction: DVec3) -> Result<Self> {
        if !(-FRACTION_ROUNDING..=1.0 + FRACTION_ROUNDING).contains(&self.fraction) {
            return Err(Error::from_world("the hit's fraction is not between 0 and 1"));
        }
        if !(0.0..=MAX_COORDINATE).contains(&self.depth) {
            return Err(Error::from_world("the hit's depth is not between 0 and 1e9"));
        }
        let Some(normal) = self.normal.try_normalize() else {
            return Err(Error::from_world("the hit's normal is zero or not finite"));
        };
        let fraction = if self.depth > 0.0 { 0.0 } else { self.fraction.clamp(0.0, 1.0) };
        let flipped = fraction > 0.0 && normal.dot(direction) > BACK_FACE;
        Ok(Self { fraction, normal: if flipped { -normal } else { normal }, ..self })
    }

    pub(super) fn contact(&self) -> Contact {
        Contact { normal: self.normal, collider: self.collider }
    }

    /// Where this hit ends a move of `length`, if it does. The skin is measured along the normal,
    /// since a skin along a grazing move is no clearance at all.
    pub(super) fn stop(&self, direction: DVec3, length: f64, skin: f64) -> Option<Stop> {
        let reached = self.fraction * (length + LOOK_AHEAD * skin);
        let closing = (-self.normal.dot(direction)).max(0.0);
        let (clearance, needed) = (reached * closing - self.depth, length * closing);
        (clearance - needed < LEAST_CLEARANCE * skin).then(|| Stop {
            contact: self.contact(),
            fraction: if clearance > skin { (clearance - skin) / needed } else { 0.0 },
            crowding: (skin - clearance).max(0.0),
            inside: self.fraction == 0.0,
        })
    }
}
