//! Covers an interval with steps that are each about as long as their error allows.

use crate::error::{Cause, Error, Result};

/// Aims this far under the longest step that should pass, since a miss wastes a whole fit.
const CAUTION: f64 = 0.92;
/// How far one error may shrink or grow the step: it says little about very different sizes.
const STEP_CHANGE: (f64, f64) = (0.16, 3.0);
/// The hardest cubics take a few hundred attempts at the tightest tolerance.
const MAX_ATTEMPTS: u32 = 100_000;

#[derive(Clone, Copy)]
pub(crate) struct March {
    /// The step to try next.
    pub step: [f64; 2],
    end: f64,
    attempts: u32,
}

impl March {
    pub fn new([from, to]: [f64; 2]) -> Self {
        Self { step: [from, to], end: to, attempts: 0 }
    }

    /// Takes the step's error over the error allowed. The step is kept exactly when that is at
    /// most 1. Returns whether there is more to cover.
    #[inline(always)]
    pub fn go_on(&mut self, excess: f64) -> Result<bool> {
        let [from, to] = self.step;
        if excess <= 1.0 && to == self.end {
            return Ok(false);
        }
        self.attempts += 1;
        if self.attempts == MAX_ATTEMPTS {
            return Err(Error::new(
                "path",
                Cause::Invalid("cannot be fitted within its tolerance"),
            ));
        }
        // The error of a degree 7 fit goes with the eighth power of the step.
        let change = (CAUTION / excess.sqrt().sqrt().sqrt()).max(STEP_CHANGE.0).min(STEP_CHANGE.1);
        let (width, from) = ((to - from) * change, if excess <= 1.0 { to } else { from });
        // Equal shares of what is left, so that no sliver ends the march.
        let steps = ((self.end - from) / width) as i64 as f64 + 1.0;
        let to = if steps > 1.0 {
            (from + (self.end - from) / steps).max(from.next_up())
        } else {
            self.end
        };
        self.step = [from, to];
        Ok(true)
    }
}
