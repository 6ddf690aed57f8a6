//! Covers a geometry's spans with turns, and cuts any span that one turn cannot follow.

use super::rotations::{Follows, Rotations, RotationsBuilder};
use super::samples::{NODES, Numbers, fit};
use super::turn::Turn;
use crate::error::Result;
use crate::measure::{Cut, Geometry, March};
use crate::memory::{self, share};
use crate::rotation::slerp;
use crate::track::Ramp;
use fearless_simd::{Level, dispatch};
use glam::DQuat;
use triomphe::Arc;

/// The error of a step that turns too far to sample.
pub(super) const TOO_SHARP: f64 = f64::INFINITY;
/// Larger errors count as this, which makes the next step about a third as long.
const MAX_EXCESS: f64 = 200.0;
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

    /// Adds a turn from a share of a span's length. It lasts until the next one.
    #[inline(always)]
    pub fn keep(&mut self, span: usize, u: f64, turn: Turn, follows: Follows) -> Result<()> {
        let (spans, mut index) = (&self.geometry.spans, self.built.len());
        match self.last.filter(|last| last.span == span) {
            None => self.last = Some(Cut { span, distance: spans.start(span) }),
            Some(last) => match spans.start(span) + u * spans.length(span) {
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
        range: [f64; 2],
        follows: Follows,
        mut attempt: impl FnMut([f64; 2]) -> (Turn, f64),
    ) -> Result<()> {
        let (geometry, mut march) = (self.geometry, March::new(range));
        loop {
            let ([low, high], (mut turn, mut excess)) = (march.step, attempt(march.step));
            if !(0.0..=1.0).contains(&excess) {
                let length = (high - low) * geometry.spans.length(span);
                if length > SLIVER * geometry.resolution() && high > low.next_up() {
                    // This error goes with the sixth power of the step, and a march expects the eighth.
                    excess = excess.min(MAX_EXCESS);
                    excess *= excess.sqrt().sqrt();
                } else {
                    (turn, excess) = (blend(turn.start(), turn.end()), 1.0);
                }
            }
            if excess <= 1.0 {
                self.keep(span, low, turn, follows)?;
            }
            if !march.go_on(excess)? {
                return Ok(());
            }
        }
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

/// The short way between two rotations.
#[cold]
fn blend(from: DQuat, to: DQuat) -> Turn {
    let values = NODES.map(|node| slerp(from.normalize(), to.normalize(), node).to_array());
    dispatch!(Level::baseline(), simd => fit(simd, &values).0)
}

/// The nodes between two numbers.
#[inline(always)]
pub(super) fn nodes([low, high]: [f64; 2]) -> Numbers {
    let mut nodes = NODES;
    for node in &mut nodes {
        *node = low * (1.0 - *node) + high * *node;
    }
    nodes
}

/// A ramp's values at the nodes of a step of a span.
#[inline(always)]
pub(super) fn ramp_at_nodes(
    ramp: &Ramp,
    geometry: &Geometry,
    span: usize,
    step: [f64; 2],
) -> Numbers {
    // Distances count from the span's start, so that they are not rounded away far along a path.
    let (ramp, length) = (ramp.shifted(-geometry.spans.start(span)), geometry.spans.length(span));
    let mut values = nodes([step[0] * length, step[1] * length]);
    for value in &mut values {
        *value = ramp.value(*value);
    }
    values
}
