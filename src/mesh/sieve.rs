//! Drops rings that a longer chord passes near enough to, in one pass. It keeps the range of slopes
//! from the last kept ring that every dropped one allows.

use super::section::Section;
use glam::{DVec2, DVec3};

/// A ring may be dropped if the chords beside it use under this share, and if the chord that
/// replaces them passes within the second share of it along each axis. That is (0.9 − 0.2) / √3.
const DROP_SHARES: (f64, f64) = (0.2, 0.4);
const ANY_SLOPES: [[DVec3; 2]; 4] = [[DVec3::NEG_INFINITY, DVec3::INFINITY]; 4];

/// Takes the rings. `is_joined` says whether faces lead to one from the last.
pub(super) trait Rings {
    fn add(&mut self, section: &Section, is_joined: bool);
}

pub(super) struct Sieve<'a, R> {
    corners: &'a [DVec2],
    deviation: f64,
    spacing: f64,
    rings: &'a mut R,
    anchor: Option<Section>,
    /// A ring that may yet be dropped.
    waiting: Option<Section>,
    slopes: [[DVec3; 2]; 4],
}

impl<'a, R: Rings> Sieve<'a, R> {
    pub fn new(rings: &'a mut R, corners: &'a [DVec2], deviation: f64, spacing: f64) -> Self {
        Self { corners, deviation, spacing, rings, anchor: None, waiting: None, slopes: ANY_SLOPES }
    }

    pub fn start(&mut self, section: &Section) {
        self.rings.add(section, false);
        (self.anchor, self.slopes) = (Some(*section), ANY_SLOPES);
    }

    /// Takes the next ring, with the share of the deviation that the chord to it uses.
    #[inline(always)]
    pub fn offer(&mut self, section: &Section, share: f64) {
        let is_flat = share <= DROP_SHARES.0;
        if !(is_flat && self.can_drop(section)) {
            self.keep_waiting();
        }
        self.waiting = Some(*section);
        if !is_flat {
            self.keep_waiting();
        }
    }

    pub fn end(&mut self, section: &Section, share: f64) {
        self.offer(section, share);
        self.keep_waiting();
    }

    #[inline(always)]
    fn keep_waiting(&mut self) {
        if let Some(section) = self.waiting.take() {
            self.rings.add(&section, true);
            (self.anchor, self.slopes) = (Some(section), ANY_SLOPES);
        }
    }

    fn can_drop(&mut self, next: &Section) -> bool {
        let (Some(anchor), Some(waiting)) = (&self.anchor, &self.waiting) else { return false };
        let (near, far) = (waiting.distance - anchor.distance, next.distance - anchor.distance);
        let slack = DROP_SHARES.1 * self.deviation;
        let mut corners = self.corners.iter().zip(&mut self.slopes);
        near > 0.0
            && far <= self.spacing
            && corners.all(|(&corner, [least, most])| {
                let (passed, slope) = (
                    waiting.point(corner) - anchor.point(corner),
                    (next.point(corner) - anchor.point(corner)) / far,
                );
                (*least, *most) =
                    (least.max((passed - slack) / near), most.min((passed + slack) / near));
                slope.cmpge(*least).all() && slope.cmple(*most).all()
            })
    }
}
