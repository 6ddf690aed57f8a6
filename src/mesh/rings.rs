//! Chooses where a mesh has its rings of vertices.
//!
//! A chord of length h is within bend·h²/8 of its curve, and the bend is measured at the corners of
//! the box round the profile, which bound every other point. Rings that a loose deviation makes
//! needless, knots and corners too, are then dropped.

use super::section::{Curve, Section, Stretch};
use super::sieve::{Rings, Sieve};
use crate::path::Path;
use crate::track::{Ramp, Track};
use arrayvec::ArrayVec;
use fearless_simd::Simd;
use glam::DVec2;

/// The share of the deviation that a chord may use. The bend is an estimate, and small kinks and
/// mitres take some.
const CHORD_SHARE: f64 = 0.8;
/// The share that a kink inside a segment may add before it gets a ring of its own.
const KINK_SHARE: f64 = 0.1;
/// The share by which the two sides of a corner may differ and still be one ring.
const MITRE_SHARE: f64 = 0.2;

pub(super) struct Extrusion<'a> {
    pub path: &'a Path,
    pub curve: Curve<'a>,
    /// The channels that scale the profile's right and its up.
    pub scales: [Option<&'a Track>; 2],
    /// The corners of the box round the profile.
    pub corners: ArrayVec<DVec2, 4>,
    /// How far the profile reaches each way.
    pub size: DVec2,
    pub deviation: f64,
    pub spacing: f64,
}

impl Extrusion<'_> {
    /// The stretch that starts at a distance short of the end, and whether it is in a gap.
    #[inline(always)]
    fn stretch(&self, from: f64) -> (Stretch, bool) {
        let spans = &self.curve.geometry.spans;
        let span = spans.find(from);
        let mut to = spans.start(span + 1);
        let mut ramp = |track: Option<&Track>, otherwise: f64| {
            let (ramp, end) =
                track.map_or((Ramp::constant(otherwise), to), |track| track.ramp_from(from));
            to = to.min(end);
            ramp
        };
        let (scales, gap) = (
            [ramp(self.scales[0], 1.0), ramp(self.scales[1], 1.0)],
            ramp(self.path.gap_track(), 0.0),
        );
        (Stretch { span, from, to, scales }, gap.to.value > 0.0)
    }

    /// The sections at a stretch's ends, and the longest chord that it allows.
    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, stretch: &Stretch) -> ([Section; 2], f64) {
        let (third, curve) = ((stretch.to - stretch.from) / 3.0, self.curve);
        let (a, b) = (
            stretch.section(simd, curve, stretch.from),
            stretch.section(simd, curve, stretch.from + third),
        );
        let (c, d) = (
            stretch.section(simd, curve, stretch.to - third),
            stretch.section(simd, curve, stretch.to),
        );
        let mut worst = 0.0_f64;
        for &corner in &self.corners {
            let (a, b, c, d) = (a.point(corner), b.point(corner), c.point(corner), d.point(corner));
            // Second differences, carried on to the two ends.
            let (early, late) = ((a - b) + (c - b), (b - c) + (d - c));
            for bend in [early + (early - late), late + (late - early)] {
                worst = worst.max(bend.length_squared());
            }
        }
        let longest = third * (8.0 * CHORD_SHARE * self.deviation / worst.sqrt()).sqrt();
        // A sliver's bend is rounding, and none of it is far from its ends.
        let is_sliver = third <= curve.geometry.resolution()
            && a.gap(&d, self.size) <= KINK_SHARE * self.deviation;
        ([a, d], if is_sliver { f64::INFINITY } else { longest.max(third / 1e6) })
    }

    /// At least as many rings as there will be, found without placing any.
    #[inline(always)]
    pub fn most_rings<S: Simd>(&self, simd: S) -> f64 {
        let (mut from, mut rings) = (0.0, 2.0);
        while from < self.path.length() {
            let stretch = self.stretch(from).0;
            rings += 3.0 + (stretch.to - from) / self.measure(simd, &stretch).1.min(self.spacing);
            from = stretch.to;
        }
        rings
    }

    #[inline(always)]
    pub fn place<S: Simd>(&self, simd: S, rings: &mut impl Rings) {
        let (geometry, length) = (self.curve.geometry, self.path.length());
        let mut sieve = Sieve::new(rings, &self.corners, self.deviation, self.spacing);
        // The section that the last stretch ended on, unless it was in a gap, and that stretch.
        let mut before = None::<(Section, Stretch)>;
        let (mut last, mut longest, mut from) = (0.0, f64::INFINITY, 0.0);
        let seam = self.seam(simd);
        while from < length {
            let (stretch, is_gap) = self.stretch(from);
            let segment = geometry.spans.segment(stretch.span);
            from = stretch.to;
            if is_gap {
                before
                    .take()
                    .inspect(|(end, _)| sieve.end(end, self.share(end.distance - last, longest)));
                continue;
            }
            let ([start, end], own) = self.measure(simd, &stretch);
            match before.replace((end, stretch)) {
                None => {
                    let first = seam.filter(|_| stretch.from == 0.0).map_or(start, |seam| seam.1);
                    sieve.start(&first);
                    (last, longest) = (stretch.from, own);
                }
                Some((arrived, previous))
                    if self.has_ring(&previous, &stretch, longest.min(own)) =>
                {
                    let (early, late) = self.joint([arrived, start]);
                    let share = self.share(stretch.from - last, longest);
                    early.inspect(|early| sieve.offer(early, share));
                    sieve.offer(&late, share);
                    (last, longest) = (stretch.from, own);
                }
                Some(_) => {}
            }
            let segment_end = geometry.spans.segment_start(segment + 1);
            loop {
                let step = longest.min(own).min(self.spacing);
                if last + step >= stretch.to {
                    longest = longest.min(own);
                    break;
                }
                // The last two chords of a segment share what is left, so that neither is a sliver.
                let at = (last + step.min((segment_end - last) / 2.0))
                    .max(stretch.from)
                    .max(last.next_up());
                sieve.offer(
                    &stretch.section(simd, self.curve, at),
                    self.share(at - last, longest.min(own)),
                );
                (last, longest) = (at, own);
            }
        }
        if let Some((end, _)) = before {
            let (early, late) = seam.unwrap_or((None, end));
            let share = self.share(length - last, longest);
            early.inspect(|early| sieve.offer(early, share));
            sieve.end(&Section { distance: length, ..late }, share);
        }
    }

    /// The share of the deviation that a chord uses.
    #[inline(always)]
    fn share(&self, chord: f64, longest: f64) -> f64 {
        CHORD_SHARE * (chord / longest) * (chord / longest)
    }

    /// Whether the edges may turn where two stretches meet.
    #[inline(always)]
    fn has_ring(&self, before: &Stretch, after: &Stretch, longest: f64) -> bool {
        let spans = &self.curve.geometry.spans;
        let segment = spans.segment(after.span);
        if before.span == after.span
            || spans.segment(before.span) != segment
            || before.scales != after.scales
        {
            return true;
        }
        let scale =
            DVec2::new(after.scales[0].value(after.from), after.scales[1].value(after.from));
        let chord = longest.min(spans.length_of(segment));
        self.curve.rotations.kink(spans, after.span) * (self.size * scale).length() * chord / 4.0
            > KINK_SHARE * self.deviation
    }

    /// The ring where two sections meet, after another if one cannot stand for both.
    #[inline(always)]
    fn joint(&self, sides: [Section; 2]) -> (Option<Section>, Section) {
        let same = MITRE_SHARE * self.deviation;
        if sides[0].gap(&sides[1], self.size) <= same / 8.0 {
            return (None, sides[1]);
        }
        let [early, late] = Section::mitred(sides);
        if early.gap(&late, self.size) <= same {
            (None, early.merged(&late))
        } else {
            (Some(early), late)
        }
    }

    /// The joint at the seam, if there is one and no gap touches it.
    #[inline(always)]
    fn seam<S: Simd>(&self, simd: S) -> Option<(Option<Section>, Section)> {
        let length = self.path.length();
        let ((first, starts_in_gap), (last, ends_in_gap)) =
            (self.stretch(0.0), self.stretch(length.next_down()));
        if !self.path.is_closed() || starts_in_gap || ends_in_gap {
            return None;
        }
        Some(
            self.joint([
                last.section(simd, self.curve, length),
                first.section(simd, self.curve, 0.0),
            ]),
        )
    }
}
