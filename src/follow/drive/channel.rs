//! Speed from a channel, with steady acceleration between keys.

use crate::follow::leg::Leg;
use crate::follow::motion::{MAX_SPEED, Motion};
use crate::path::Path;
use crate::track::Track;

/// A channel from a follower to its next key, or to the end of the path.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub heading: f64,
    /// The distance that it ends at.
    pub edge: f64,
    /// How far that is.
    pub way: f64,
    /// Here, and at the edge.
    pub speeds: [f64; 2],
    /// Whether the speed is 0 all the way.
    is_closed: bool,
    /// The index of its ramp.
    ramp: usize,
}

impl Stretch {
    pub fn ahead(path: &Path, track: &Track, motion: &Motion, heading: f64) -> Self {
        let (distance, ramps) = (motion.distance, &track.ramps);
        let begun = ramps.partition_point(|&(start, _)| {
            start < distance || (start == distance && heading > 0.0)
        });
        Self::on(path, track, begun.saturating_sub(1), motion, heading)
    }

    /// As a ceiling, which a street that has none does not take from its neighbour.
    #[inline]
    pub fn limiting(self, track: &Track) -> Self {
        match track.ramps[self.ramp].1.is_borrowed {
            true => Self { speeds: [MAX_SPEED; 2], is_closed: false, ..self },
            false => self,
        }
    }

    /// The one after it, if it does not reach an end of the path. This needs no search.
    #[inline]
    pub fn next(&self, path: &Path, track: &Track, motion: &Motion) -> Self {
        let ramp = if self.heading > 0.0 { self.ramp + 1 } else { self.ramp.saturating_sub(1) };
        let motion = Motion { distance: self.edge, carry: 0.0, ..*motion };
        Self::on(path, track, ramp, &motion, self.heading)
    }

    #[inline(always)]
    fn on(path: &Path, track: &Track, index: usize, motion: &Motion, heading: f64) -> Self {
        let (distance, (start, ramp)) = (motion.distance, &track.ramps[index]);
        let edge = match heading > 0.0 {
            true => track.ramps.get(index + 1).map_or(path.length(), |next| next.0),
            false => *start,
        };
        let edge = edge.clamp(0.0, path.length());
        let speeds = [ramp.speed(distance, motion.carry), ramp.speed(edge, 0.0)];
        let way = if edge == distance { 0.0 } else { motion.way_to(edge, heading) };
        let is_closed = edge != distance && speeds == [0.0; 2] && ramp.is_constant();
        Self { heading, edge, way, speeds, is_closed, ramp: index }
    }

    /// The leg that goes along it at the channel's speed. None if that holds the follower.
    pub fn leg(&self) -> Option<Leg> {
        let leg = Leg::covering(self.way, self.heading, self.speeds);
        (!self.is_closed).then_some(Leg { lands: Some(self.edge), ..leg })
    }
}
