//! Giving a path a timeline, and reading it.

use crate::error::{Cause, Error, Result, finite, in_range};
use crate::memory::{self, share};
use crate::path::{Path, Placement};
use crate::timeline::{LEAST_INTERVAL, Timeline};
use crate::track::Key;

/// The latest time of a key, in seconds.
pub const MAX_TIME: f64 = 1e9;

impl Path {
    /// With a timeline in place of any it had, or with none if there are no keys. Each key's value
    /// is the time at which to be there, and a place with two keys is a wait.
    ///
    /// The motion starts and ends at rest, never goes backwards, and has no step in speed or
    /// acceleration. It runs from the time 0 to its last key, and need not cover the whole path.
    ///
    /// ```
    /// # use arcway::*;
    /// # let path = Path::from_polyline(&[DVec3::ZERO, DVec3::Z * 10.0], &PathOptions::default())?;
    /// let keys = [(0.0, 0.0), (4.0, 1.0), (4.0, 3.0), (10.0, 5.0)].map(|(at, value)| Key { at, value });
    /// let shot = path.with_timing(&keys, Placement::Distance)?;
    /// assert_eq!(shot.distance_at_time(2.5)?, 4.0);
    /// assert_eq!(shot.time_at_distance(4.0)?, 1.0);
    /// # Ok::<(), arcway::Error>(())
    /// ```
    pub fn with_timing(&self, keys: &[Key], placement: Placement) -> Result<Self> {
        let place = |(index, key): (usize, &Key)| {
            let within = |error: Error| error.within("keys", index);
            let at = self.place("at", key.at, placement).map_err(within)?;
            let time = in_range("value", key.value, 0.0, MAX_TIME).map_err(within)?;
            Ok((Key { at, value: time.abs() }, index))
        };
        let mut placed = memory::try_collect(keys.iter().enumerate().map(place))?;
        placed.sort_unstable_by_key(|&(key, index)| (key.value.to_bits(), index));
        for pair in placed.windows(2) {
            let ((early, before), (late, index)) = (pair[0], pair[1]);
            let cause = if late.value - early.value < LEAST_INTERVAL && late.at != early.at {
                "has the time of a key at another place"
            } else if late.at < early.at && keys[index].at < keys[before].at {
                "is behind a key with an earlier time, and a timeline never goes backwards"
            } else {
                continue;
            };
            return Err(Error::new("keys", Cause::Invalid(cause)).at(index));
        }
        let timeline = Timeline::new(placed.iter().map(|placed| placed.0))?;
        if keys.len() == 1 || (timeline.is_none() && !keys.is_empty()) {
            let cause = Cause::WrongCount { count: keys.len(), rule: "two with different times" };
            return Err(Error::new("keys", cause));
        }
        let timeline = timeline.map(share).transpose()?;
        self.with_attached(|attached| attached.timeline = timeline)
    }

    /// The time of its timeline's last key.
    pub fn duration(&self) -> Result<f64> {
        Ok(self.timeline()?.duration())
    }

    /// Where its timeline is at a time. It rests before its first key and after its last.
    #[inline]
    pub fn distance_at_time(&self, time: f64) -> Result<f64> {
        Ok(self.timeline()?.at(finite("time", time)?)[0])
    }

    /// How fast its timeline goes at a time.
    #[inline]
    pub fn speed_at_time(&self, time: f64) -> Result<f64> {
        Ok(self.timeline()?.at(finite("time", time)?)[1])
    }

    /// When its timeline first comes to a distance. That is 0 up to the first key, and the duration
    /// past the last.
    pub fn time_at_distance(&self, distance: f64) -> Result<f64> {
        Ok(self.timeline()?.time_at(self.on_path("distance", distance)?, 1.0))
    }

    /// The keys of its timeline, by distance and from the time 0. There are none if it has none.
    pub fn timing_keys(&self) -> impl Iterator<Item = Key> {
        self.attached.timeline.iter().flat_map(|timeline| timeline.keys())
    }

    #[inline]
    pub(crate) fn timeline(&self) -> Result<&Timeline> {
        self.attached
            .timeline
            .as_deref()
            .ok_or_else(|| Error::new("path", Cause::NotFound("timeline")))
    }
}
