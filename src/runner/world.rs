//! The one question that a host answers.

use crate::error::{Cause, Error, MAX_COORDINATE, Result};
use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec3};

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
    /// The part of the sweep that the body means to go, from 0 to 1. The rest looks ahead.
    pub travel: f64,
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
    /// Optional. Where the shapes touch, which makes the step height exact for a round shape. All
    /// zero means not given.
    pub point: DVec3,
    /// Optional. The obstacle's velocity where they touch. A support carries the body with it.
    pub velocity: DVec3,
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

/// The same as `== DVec3::ZERO` in a third of the instructions. A tick asks it a dozen times.
#[inline(always)]
pub(super) fn is_zero(vector: DVec3) -> bool {
    // The shift drops the signs.
    (vector.x.to_bits() | vector.y.to_bits() | vector.z.to_bits()) << 1 == 0
}

impl Contact {
    /// Whether anything was touched.
    #[inline]
    pub fn is_some(&self) -> bool {
        !is_zero(self.normal)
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
        if !self.point.is_finite() {
            return Err(Error::from_world("the hit's point is not finite"));
        }
        if !(0.0..=MAX_COORDINATE).contains(&self.velocity.length()) {
            return Err(Error::from_world("the hit's speed is not between 0 and 1e9"));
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

    pub(super) fn point(&self) -> Option<DVec3> {
        (self.point != DVec3::ZERO).then_some(self.point)
    }
}
