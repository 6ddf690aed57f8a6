//! The quickest speeds that keep to limits.
//!
//! The square of a driven speed is linear between keys, and its slope is twice the acceleration.
//! So one pass forwards cuts what cannot be reached, and one backwards what cannot be shed.

use super::bends::allowed_squares;
use crate::error::{Result, in_range};
use crate::memory;
use crate::path::Path;
use crate::track::{Key, Track};

/// The range of each limit, which is that of a follower's speeds and accelerations.
const LEAST_LIMIT: f64 = 1e-9;
const GREATEST_LIMIT: f64 = 1e9;

/// What a vehicle can do. Each is above zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeedLimits {
    /// Its greatest speed.
    pub top: f64,
    /// Its greatest acceleration across its way: the square of its speed times the curvature.
    pub lateral: f64,
    /// The most speed that it gains in a second.
    pub acceleration: f64,
    /// The most speed that it loses in a second.
    pub braking: f64,
}

impl Path {
    /// With the quickest speeds that keep to these limits going forwards, as a channel in place of
    /// any that had this id. They keep to them across the seam of a closed path too. A sharp corner
    /// is a full stop, and the ends of an open path are not.
    ///
    /// ```
    /// # use arcway::*;
    /// let bend = CircularArc { axis: DVec3::Y, start: DVec3::X * 12.0, radians: 3.0, ..CircularArc::default() };
    /// let limits = SpeedLimits { top: 70.0, lateral: 12.0, acceleration: 6.0, braking: 10.0 };
    /// let paced = Path::from_arc(&bend, &PathOptions::default())?.with_speed_limits(0, limits)?;
    /// assert!((paced.channel_speed(0, 20.0)? - 12.0).abs() < 0.1);
    /// # Ok::<(), arcway::Error>(())
    /// ```
    pub fn with_speed_limits(&self, channel: u32, limits: SpeedLimits) -> Result<Self> {
        let SpeedLimits { top, lateral, acceleration, braking } = limits;
        for (name, limit) in [
            ("limits.top", top),
            ("limits.lateral", lateral),
            ("limits.acceleration", acceleration),
            ("limits.braking", braking),
        ] {
            in_range(name, limit, LEAST_LIMIT, GREATEST_LIMIT)?;
        }
        // On a route, rounding blurs which side of a corner a distance is on.
        let mut squares = allowed_squares(&self.in_one_piece()?, &limits)?;
        for gain in [acceleration, braking] {
            squares = within_reach(&squares, 2.0 * gain, self.is_closed())?;
            squares.reverse();
            squares.iter_mut().for_each(|key| key.at = -key.at);
        }
        // Two corners may be too close for a key between them, and a stretch of 0 would hold it.
        for index in 1..squares.len() {
            let (from, to) = (squares[index - 1], &mut squares[index]);
            if from.value == 0.0 && to.value == 0.0 {
                to.value = acceleration.min(braking) * (to.at - from.at);
            }
        }
        let speeds = squares.iter().map(|key| Key { value: key.value.sqrt().min(top), ..*key });
        self.with_track(channel, Some(Track::of_speeds(speeds)?))
    }

    /// The speed that a channel drives at, or allows as a ceiling. Its square is linear between
    /// keys, so it differs from the value of a smooth or linear channel there.
    pub fn channel_speed(&self, id: u32, distance: f64) -> Result<f64> {
        Ok(self.channel_track(id)?.speed(self.on_path("distance", distance)?))
    }
}

/// The highest lines that are under those between `keys`, and nowhere rise faster than `slope`.
fn within_reach(keys: &[Key], slope: f64, is_closed: bool) -> Result<Vec<Key>> {
    let (mut start, end) = (keys[0], keys[keys.len() - 1]);
    let reach = |from: Key, at: f64| from.value + slope * (at - from.at);
    if is_closed {
        start.value = keys.iter().fold(start.value, |least, &key| least.min(reach(key, end.at)));
    }
    let mut kept = memory::with_capacity(keys.len())?;
    kept.push(start);
    // It has been gaining all that it can since the last key that was kept.
    let mut is_gaining = keys[0].value > start.value;
    for pair in keys.windows(2) {
        let (from, to, last) = (pair[0], pair[1], kept[kept.len() - 1]);
        let excess = reach(last, to.at) - to.value;
        if excess < 0.0 {
            is_gaining = true;
            continue;
        }
        if std::mem::take(&mut is_gaining) {
            let headroom = (from.value - reach(last, from.at)).max(0.0);
            let share = if headroom > 0.0 { headroom / (headroom + excess) } else { 0.0 };
            let at = (from.at + share * (to.at - from.at)).min(to.at);
            let line = if at > from.at {
                from.value + share * (to.value - from.value)
            } else {
                from.value
            };
            memory::push(&mut kept, Key { at, value: reach(last, at).min(line) })?;
        }
        memory::push(&mut kept, to)?;
    }
    if is_gaining {
        let last = kept[kept.len() - 1];
        memory::push(&mut kept, Key { at: end.at, value: reach(last, end.at) })?;
    }
    Ok(kept)
}
