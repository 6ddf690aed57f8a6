//! Covers a geometry's spans with turns, and cuts any span that one turn cannot follow.

use super::rotations::{Follows, Rotations, RotationsBuilder};
use super::samples::{NODES, Numbers};
use super::turn::Turn;
use crate::error::Result;
use crate::measure::{Cut, Geometry, march};
use crate::memory::{self, share};
use glam::DQuat;
use triomphe::Arc;

/// The error of a step that turns too far to sample. It makes the next about a third as long.
pub(super) const TOO_SHARP: f64 = f64::INFINITY;
const TOO_SHARP_EXCESS: f64 = 200.0;
/// A step of at most this many resolutions is blended if it will not fit, as at a cusp.
const SLIVER: f64 = 16.0;

/// Rotations, with the geometry whose spans they match.
pub(crate) struct Framed {
    pub geometry: Arc<Geometry>,
    pub rotations: Rotations,
}

pub(super) struct Fitter<'a> {
    geometry: &'a Arc<Geometry>,
    built: RotationsBuilder,
    cuts: Vec<Cut>,
    /// The span of the last turn, and the distance at which that starts.
    last: Option<Cut>,
}

impl<'a> Fitter<'a> {
    pub fn new(geometry: &'a Arc<Geometry>) -> Self {
        let built = RotationsBuilder::new(geometry.spans.end() + geometry.spans.end() / 40);
        Self { geometry, built, cuts: Vec::new(), last: None }
    }

    /// The rotation that the last turn ends on.
    pub fn end(&self) -> Option<DQuat> {
        self.last.map(|_| self.built.ends()[1])
    }

    /// Adds a turn from a share of a span's parameter. It lasts until the next one.
    #[inline(always)]
    pub fn keep(&mut self, span: usize, share: f64, turn: Turn, follows: Follows) -> Result<()> {
        let (spans, mut index) = (&self.geometry.spans, self.built.len());
        match self.last.filter(|last| last.span == span) {
            None => self.last = Some(Cut { span, distance: spans.start(span) }),
            Some(last) => match spans.distance(span, share) {
                // No distance could land on this turn, or on the one before.
                distance if distance >= spans.start(span + 1) => return Ok(()),
                distance if distance <= last.distance => index -= 1,
                distance => {
                    self.last = Some(Cut { span, distance });
                    memory::push(&mut self.cuts, Cut { span, distance })?;
                }
            },
        }
        self.built.put(index, turn, follows)
    }

    /// Covers a span between two shares. `attempt` gives the turn for a step, and its error over
    /// the error allowed. The turn's ends must be right even where that is [`TOO_SHARP`].
    #[inline(always)]
    pub fn cover(
        &mut self,
        span: usize,
        [from, to]: [f64; 2],
        follows: Follows,
        mut attempt: impl FnMut([f64; 2]) -> (Turn, f64),
    ) -> Result<()> {
        let (spans, sliver) = (&self.geometry.spans, SLIVER * self.geometry.resolution());
        march(from, to, |low, high| {
            let (mut turn, excess) = attempt([low, high]);
            let fits = excess <= 1.0;
            if !fits {
                if spans.distance(span, high) - spans.distance(span, low) > sliver
                    && high > low.next_up()
                {
                    // This error goes with the sixth power of the step, and a march expects the eighth.
                    let excess = excess.min(TOO_SHARP_EXCESS);
                    return Ok(excess * excess.sqrt().sqrt());
                }
                turn = Turn::blend(DQuat::from_vec4(turn.ends[0]), DQuat::from_vec4(turn.ends[1]));
            }
            self.keep(span, low, turn, follows)?;
            Ok(if fits { excess } else { 1.0 })
        })
    }

    pub fn finish(self) -> Result<Framed> {
        let geometry = match self.cuts[..] {
            [] => self.geometry.clone(),
            _ => share(self.geometry.refined(&self.cuts)?)?,
        };
        let rotations = self.built.finish(geometry.spans.end(), geometry.closed)?;
        Ok(Framed { geometry, rotations })
    }
}

/// The shares of a span's parameter at the nodes of a step.
#[inline(always)]
pub(super) fn shares([low, high]: [f64; 2]) -> Numbers {
    NODES.map(|node| low * (1.0 - node) + high * node)
}

/// The distances at those nodes, counted from the span's start so that they are not rounded away
/// far along a path.
#[inline(always)]
pub(super) fn offsets(geometry: &Geometry, span: usize, step: [f64; 2]) -> Numbers {
    let spans = &geometry.spans;
    let length = spans.start(span + 1) - spans.start(span);
    shares(step).map(|share| length * spans.warp(span).invert(share))
}
