//! What happened to a body in one tick.

use super::world::Contact;
use bytemuck::{Pod, Zeroable};
use glam::DQuat;

/// What happened to a body in one tick. A contact that was not made is all zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct BodyReport {
    /// The part of the stride that was made: 1 unless the body was blocked.
    pub progress: f64,
    /// The shape that overlapped it and pushed it out.
    pub pushed: Contact,
    /// The ceiling that it hit.
    pub bumped: Contact,
    /// The wall that ended its sideways move.
    pub held: Contact,
    /// The wall that it slid along.
    pub slid: Contact,
    /// The wall that stopped it.
    pub blocked: Contact,
    /// The floor or support that it landed on.
    pub landed: Contact,
    /// 1 if it lost its support and began to fall.
    pub fell: i32,
    /// How many sweeps the world was asked for.
    pub sweeps: u32,
    /// How far forwards of `progress` it was carried, pushed or slid. Negative is backwards.
    pub lead: f64,
}

impl BodyReport {
    pub(super) fn turn(&mut self, rotation: DQuat) {
        let Self { pushed, bumped, held, slid, blocked, landed, .. } = self;
        for contact in [pushed, bumped, held, slid, blocked, landed] {
            if contact.is_some() {
                contact.normal = rotation * contact.normal;
            }
        }
    }
}
