//! A follower as the library works on it. Each call decodes the host's bytes into this, and stores
//! them again only if it succeeds.

use super::drive::Driver;
use super::motion::{MAX_DISTANCE, MAX_RATE, MAX_STEP, Motion, Wrap};
use super::passed::{End, Passed, markers_near};
use crate::error::{Result, in_range};
use crate::path::Path;

/// The longest step in a drive's own seconds.
const MAX_HELD: f64 = MAX_STEP * MAX_RATE;

#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    pub motion: Motion,
    pub(super) rate: f64,
    pub(super) drive: Driver,
    pub(super) stop: Stop,
    /// The channel that its speed may not exceed.
    pub(super) ceiling: Option<u32>,
    pub held: Held,
    pub(super) passed: Passed,
    /// Whether the host has written the distance since the last call.
    pub(super) is_displaced: bool,
}

/// A distance to rest at, and how far the follower has got with that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stop {
    None,
    Ahead(f64),
    /// It is there, and has not yet said so.
    Reached(f64),
    Waiting(f64),
}

/// The rest of a step, which a full buffer held back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Held {
    Nothing,
    /// In the drive's own seconds, which are the host's times the rate.
    Time(f64),
    /// Signed in the follower's direction.
    Distance(f64),
}

impl Stop {
    pub fn distance(self) -> Option<f64> {
        match self {
            Self::None => None,
            Self::Ahead(at) | Self::Reached(at) | Self::Waiting(at) => Some(at),
        }
    }

    pub fn moved_to(self, distance: f64) -> Self {
        match self {
            Self::None => Self::None,
            Self::Ahead(_) => Self::Ahead(distance),
            Self::Reached(_) => Self::Reached(distance),
            Self::Waiting(_) => Self::Waiting(distance),
        }
    }

    #[inline]
    pub fn check(self) -> Result<()> {
        in_range("stop", self.distance().unwrap_or(0.0), 0.0, MAX_DISTANCE).map(drop)
    }
}

impl Held {
    /// With more of the drive's time after it. A distance grows by what `speed` covers.
    pub(super) fn extended(self, time: f64, speed: f64) -> Self {
        match self {
            Self::Nothing => Self::Time(time),
            Self::Time(held) => Self::Time((held + time).min(MAX_HELD)),
            Self::Distance(held) => {
                Self::Distance((held + time * speed).clamp(-MAX_HELD, MAX_HELD))
            }
        }
    }

    #[inline]
    pub(super) fn check(self) -> Result<()> {
        match self {
            Self::Nothing => Ok(()),
            Self::Time(time) => in_range("held", time, 0.0, MAX_HELD).map(drop),
            Self::Distance(distance) => in_range("held", distance, -MAX_HELD, MAX_HELD).map(drop),
        }
    }
}

impl State {
    /// Takes in what the host has changed since the last call: the distance, the wrap or the markers.
    #[inline]
    pub fn settle(&mut self, path: &Path) {
        self.find_saved_spots(path);
        if self.is_displaced || !(0.0..=path.length()).contains(&self.motion.distance) {
            return self.place(path, self.motion.distance);
        }
        let has_lost_seam = self.passed.laps_ahead != 0 && self.motion.wrap != Wrap::Loop;
        if has_lost_seam {
            self.passed.laps_ahead = 0;
        }
        if has_lost_seam || !self.passed.knows(path, 0.0) {
            self.passed.recount(path, self.motion.distance, None);
        }
        self.notice_timeline(path);
    }

    /// Release 0.1 measured paths differently, within their tolerance. A follower or a stop that it
    /// saved on an end or a marker must be on it still.
    #[inline]
    pub(super) fn find_saved_spots(&mut self, path: &Path) {
        #[cold]
        fn spot(path: &Path, saved: f64) -> f64 {
            let markers = &path.marks()[markers_near(path, saved, path.tolerance())];
            let spots = markers.iter().map(|marker| marker.distance).chain([0.0, path.length()]);
            let nearest = spots.min_by(|a, b| (a - saved).abs().total_cmp(&(b - saved).abs()));
            nearest.filter(|spot| (spot - saved).abs() <= path.tolerance()).unwrap_or(saved)
        }
        let has_seen_a_path = self.passed.markers.ids != 0;
        if !has_seen_a_path {
            self.motion.distance = spot(path, self.motion.distance);
            self.stop = self.stop.moved_to(spot(path, self.stop.distance().unwrap_or(0.0)));
        }
    }

    /// Goes to a distance, and forgets where it was.
    pub(super) fn place(&mut self, path: &Path, distance: f64) {
        self.motion = Motion { distance, carry: 0.0, ..self.motion };
        self.motion.fold(path.length());
        self.passed = Passed::placed(path, self.motion.distance);
        self.held = Held::Nothing;
        self.is_displaced = false;
        self.resume_drive(path);
    }

    /// Takes up the drive after something else has moved it. It makes for its stop again.
    pub(super) fn resume_drive(&mut self, path: &Path) {
        self.drive.resume(path, &mut self.motion);
        if let Some(stop) = self.stop.distance().filter(|&stop| stop != self.motion.distance) {
            self.stop = Stop::Ahead(stop);
        }
    }

    /// Whether it stands at a clamped end that it has reported.
    #[inline]
    pub(super) fn has_ended(&self) -> bool {
        self.motion.wrap == Wrap::Clamp && matches!(self.passed.end, End::At(_))
    }
}
