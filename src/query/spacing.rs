//! Distances at which to place things along a path.

use super::mesh::check_count;
use crate::error::{Result, in_range};
use crate::path::Path;

impl Path {
    /// Distances `spacing` apart, from `start`. With `fitted` the spacing changes a little, so that
    /// the last is as far from the end as the first is from the start. On a closed path they go
    /// once round, and with `fitted` the last is one spacing short of the first.
    pub fn spaced_distances(
        &self,
        start: f64,
        spacing: f64,
        fitted: bool,
    ) -> Result<impl ExactSizeIterator<Item = f64> + use<>> {
        let (length, closed, slack) = (self.length(), self.is_closed(), self.tolerance());
        let start = self.on_path("start", start)?;
        let spacing = in_range("spacing", spacing, f64::MIN_POSITIVE, f64::MAX)?;
        let room = match (closed, fitted) {
            (true, _) => length,
            (false, true) => length - 2.0 * in_range("start", start, 0.0, length / 2.0)?,
            (false, false) => length - start,
        };
        check_count("spacing", room / spacing)?;
        let steps = match (closed, fitted) {
            (_, true) => libm::round(room / spacing).max(f64::from(room > 0.0)),
            (true, false) => libm::ceil((room - slack) / spacing).max(1.0),
            (false, false) => libm::floor((room + slack.min(spacing / 2.0)) / spacing),
        };
        Ok((0..steps as usize + usize::from(!closed)).map(move |step| {
            let distance = start
                + if fitted {
                    room * (step as f64 / steps.max(1.0))
                } else {
                    spacing * step as f64
                };
            if closed && distance >= length { distance - length } else { distance.min(length) }
        }))
    }
}
