//! The usual step: at constant speed, meeting nothing. It gives the bits that a walk would.

use super::follower::Follower;
use super::leg::SNAP;
use super::motion::compensated_sum;
use crate::path::{Marker, Path};
use fearless_simd::{f64x4, prelude::*};

/// All that a glide needs of a path.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub markers: &'a [Marker],
    ids: u32,
    length: f64,
}

/// Where a glide ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glide {
    pub distance: f64,
    carry: f64,
}

impl<'a> Course<'a> {
    #[inline(always)]
    pub fn of(path: &'a Path) -> Self {
        Self { markers: path.marks(), ids: path.marker_summary().ids, length: path.length() }
    }

    /// The same for a path that has no markers. The compiler makes shorter code when it knows.
    #[inline(always)]
    pub fn unmarked(self) -> Self {
        Self { markers: &[], ..self }
    }

    /// The step of a checked follower, if that is a glide.
    #[inline(always)]
    pub fn glide(&self, follower: &Follower, dt: f64) -> Option<Glide> {
        let (from, memory) = (follower.distance, follower.memory());
        let travel = follower.speed * (follower.rate * dt) * f64::from(follower.direction);
        let (to, carry) = compensated_sum(from, memory.carry, travel);
        let low = if from < to - SNAP { from } else { to - SNAP };
        let high = if from > to + SNAP { from } else { to + SNAP };
        let [behind, ahead] = self.neighbours(follower);
        let is_plain = self.reasons_to_walk(follower) == 0 && from == memory.settled;
        (is_plain && low > behind && high < ahead).then_some(Glide { distance: to, carry })
    }

    /// Steps four followers at once and gives their distances, if every step is a glide.
    #[inline(always)]
    pub fn glide_four<S: Simd>(
        &self,
        simd: S,
        four: &mut [Follower; 4],
        dt: f64,
    ) -> Option<[f64; 4]> {
        let [a, b, c, d] = &*four;
        macro_rules! lanes {
            ($read:expr) => {{
                let read: fn(&Self, &Follower) -> f64 = $read;
                f64x4::load_array(
                    simd,
                    [read(self, a), read(self, b), read(self, c), read(self, d)],
                )
            }};
        }
        let reasons = self.reasons_to_walk(a) | self.reasons_to_walk(b);
        if reasons | self.reasons_to_walk(c) | self.reasons_to_walk(d) != 0 {
            return None;
        }
        let from = lanes!(|_, one| one.distance);
        let travel = lanes!(|_, one| one.speed)
            * (lanes!(|_, one| one.rate) * dt)
            * lanes!(|_, one| one.direction.into())
            + lanes!(|_, one| one.memory().carry);
        let to = from + travel;
        let glides = from.simd_eq(lanes!(|_, one| one.memory().settled))
            & from.min(to - SNAP).simd_gt(lanes!(|course, one| course.neighbours(one)[0]))
            & from.max(to + SNAP).simd_lt(lanes!(|course, one| course.neighbours(one)[1]));
        if !glides.all_true() {
            return None;
        }
        let (distances, carries) = (to.to_array(), (travel - (to - from)).to_array());
        for lane in 0..4 {
            Glide { distance: distances[lane], carry: carries[lane] }.apply(&mut four[lane]);
        }
        Some(distances)
    }

    /// Zero unless it has a drive, a limit or something held, stands on a spot, has just changed
    /// the sign of its speed, or has not seen these markers.
    #[inline(always)]
    fn reasons_to_walk(&self, follower: &Follower) -> u64 {
        follower.memory().key.differs(self.ids, follower.speed)
    }

    /// The distances of the markers or ends that it was last between.
    #[inline(always)]
    fn neighbours(&self, follower: &Follower) -> [f64; 2] {
        let next = self.markers.len().min(follower.memory().ahead as u32 as usize);
        [
            self.markers.get(next.wrapping_sub(1)).map_or(0.0, |marker| marker.distance),
            self.markers.get(next).map_or(self.length, |marker| marker.distance),
        ]
    }
}

impl Glide {
    #[inline(always)]
    pub fn apply(self, follower: &mut Follower) {
        follower.distance = self.distance;
        follower.memory_mut().settled = self.distance;
        follower.memory_mut().carry = self.carry;
    }
}
