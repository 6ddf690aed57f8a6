//! Covers an interval with spans that are each about as long as their error allows.

use crate::error::{Cause, Error, Result};

/// Aims this far under the longest step that should pass, since a miss wastes a whole fit.
const CAUTION: f64 = 0.95;
/// How far one error may shrink or grow the step: it says little about very different sizes.
const STEP_CHANGE: (f64, f64) = (0.2, 3.0);
/// The hardest cubics take a few hundred attempts at the tightest tolerance.
const MAX_ATTEMPTS: usize = 100_000;

/// Calls `attempt` on steps from `from` to `to`. It returns its error over the error allowed,
/// and keeps the step exactly when that is at most 1.
#[inline(always)]
pub(crate) fn march(
    mut from: f64,
    to: f64,
    mut attempt: impl FnMut(f64, f64) -> Result<f64>,
) -> Result<()> {
    let mut end = to;
    for _ in 0..MAX_ATTEMPTS {
        let excess = attempt(from, end)?;
        if excess <= 1.0 && end == to {
            return Ok(());
        }
        // The error of a degree 7 fit goes with the eighth power of the step.
        let change = (CAUTION / excess.sqrt().sqrt().sqrt()).max(STEP_CHANGE.0).min(STEP_CHANGE.1);
        let step = (end - from) * change;
        if excess <= 1.0 {
            from = end;
        }
        // Equal shares of what is left, so that no sliver ends the march.
        let steps = ((to - from) / step) as u64 as f64 + 1.0;
        end = if steps > 1.0 { (from + (to - from) / steps).max(from.next_up()) } else { to };
    }
    Err(Error::new("path", Cause::Invalid("cannot be fitted within its tolerance")))
}
