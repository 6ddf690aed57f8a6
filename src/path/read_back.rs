//! Reading back what a path is made of, so that an editor can save it and build it again.

use super::{Gap, Path};
use crate::curve::Knot;
use crate::error::Result;
use crate::track::{Interpolation, Key};
use glam::DVec3;

impl Path {
    /// Knots from which [`Self::from_knots`] builds the same curve, closed if this one is. Arcs,
    /// rounded corners, lanes and midpoint smoothing have more of them than [`Self::knot_count`].
    pub fn knots(&self) -> impl ExactSizeIterator<Item = Knot> {
        let (legs, closed) = (self.legs(), self.is_closed());
        let count: usize = legs.iter().map(|leg| leg.portion().segments().len()).sum();
        let mut cubics = legs.iter().flat_map(|leg| {
            let portion = leg.portion();
            portion.segments().map(move |segment| portion.authored(segment))
        });
        let last = legs[legs.len() - 1].portion();
        let mut before = Some(last.authored(last.last.segment)).filter(|_| closed);
        (0..count + usize::from(!closed)).map(move |_| {
            let after = cubics.next();
            let before = std::mem::replace(&mut before, after);
            Knot {
                position: after.map(|it| it.start).or(before.map(|it| it.end)).unwrap_or_default(),
                handle_in: before.map_or(DVec3::ZERO, |before| -before.arrive),
                handle_out: after.map_or(DVec3::ZERO, |after| after.leave),
            }
        })
    }

    /// The ids of its channels, in order.
    pub fn channel_ids(&self) -> impl ExactSizeIterator<Item = u32> {
        self.attached.channels.iter().map(|channel| channel.0)
    }

    /// Gives `visit` a channel's keys, by distance, and returns their interpolation. On a derived
    /// path they are linear keys, within 1e-4 of the rise between the keys that they came from.
    pub fn channel_keys(&self, id: u32, visit: impl FnMut(Key)) -> Result<Interpolation> {
        Ok(self.channel_track(id)?.keys(self.length(), visit))
    }

    /// Its gaps by distance, in order. One that crosses the seam is two.
    pub fn gaps(&self) -> impl Iterator<Item = Gap> {
        let stretches = self.attached.gaps.iter().flat_map(|gaps| gaps.stretches(self.length()));
        stretches.filter(|stretch| stretch.1.to.value > 0.0).map(|([from, to], _)| Gap { from, to })
    }
}
