//! The usual step: at constant speed, meeting nothing. It gives the bits that a walk would.

use super::Follower;
use super::leg::SNAP;
use crate::path::Marker;
use fearless_simd::{f64x4, prelude::*};

impl Follower {
    /// The new distance and carry, if the step is a glide.
    #[inline(always)]
    pub(super) fn glide(&self, markers: &[Marker], length: f64, dt: f64) -> Option<(f64, f64)> {
        let (from, [behind, ahead]) = (self.distance, self.clearing(markers, length));
        let (to, carry) =
            self.distance_after(self.speed * (self.rate * dt) * f64::from(self.direction));
        let is_plain = self.business() == 0 && from == self.memory.settled;
        let low = if from < to - SNAP { from } else { to - SNAP };
        let high = if from > to + SNAP { from } else { to + SNAP };
        (is_plain && low > behind && high < ahead).then_some((to, carry))
    }

    /// Zero if it has no drive, and nothing to remember about where it stands.
    #[inline(always)]
    fn business(&self) -> u32 {
        self.drive as u32 | self.memory.flags | self.memory.reported
    }

    /// Two neighbouring markers or ends. It is between them if its cursor is up to date.
    #[inline(always)]
    fn clearing(&self, markers: &[Marker], length: f64) -> [f64; 2] {
        let next = markers.len().min(self.memory.cursor as usize);
        [
            markers.get(next.wrapping_sub(1)).map_or(0.0, |marker| marker.distance),
            markers.get(next).map_or(length, |marker| marker.distance),
        ]
    }
}

/// Steps four followers at once and gives their distances, if every step is a glide.
#[inline(always)]
pub(super) fn glide_four<S: Simd>(
    simd: S,
    four: &mut [Follower; 4],
    markers: &[Marker],
    length: f64,
    dt: f64,
) -> Option<[f64; 4]> {
    let [a, b, c, d] = &*four;
    macro_rules! lanes {
        (|$one:ident| $value:expr) => {
            f64x4::load_array(
                simd,
                [
                    {
                        let $one = a;
                        $value
                    },
                    {
                        let $one = b;
                        $value
                    },
                    {
                        let $one = c;
                        $value
                    },
                    {
                        let $one = d;
                        $value
                    },
                ],
            )
        };
    }
    if a.business() | b.business() | c.business() | d.business() != 0 {
        return None;
    }
    let from = lanes!(|one| one.distance);
    let travel = lanes!(|one| one.speed)
        * (lanes!(|one| one.rate) * dt)
        * lanes!(|one| one.direction.into())
        + lanes!(|one| one.memory.carry);
    let to = from + travel;
    let glides = from.simd_eq(lanes!(|one| one.memory.settled))
        & from.min(to - SNAP).simd_gt(lanes!(|one| one.clearing(markers, length)[0]))
        & from.max(to + SNAP).simd_lt(lanes!(|one| one.clearing(markers, length)[1]));
    if !glides.all_true() {
        return None;
    }
    let (distances, carries) = (to.to_array(), (travel - (to - from)).to_array());
    for lane in 0..4 {
        four[lane].set_distance(distances[lane], carries[lane]);
    }
    Some(distances)
}
