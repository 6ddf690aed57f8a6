//! What a follower has reported. Markers are counted by index and not by distance, so an edit that
//! moves them, or the follower, can neither lose one nor repeat one.

use super::leg::SNAP;
use crate::path::{Mark, Marker, MarkerSummary, Path};
use std::ops::Range;

/// A summary holds distances as `f32`, to well within this share of them.
const SUMMARY_ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Passed {
    /// Going forwards, it has yet to report the markers from this index on.
    pub ahead: i64,
    /// Going backwards, it has yet to report those before this index. So those from `behind` to
    /// `ahead` are reported either way, and those from `ahead` to `behind` neither way. On a loop
    /// both indices run on into the laps before and after.
    pub behind: i64,
    /// The lap that its events have reached, less the lap that it is on. It is 0 unless an edit has
    /// carried it across the seam.
    pub laps_ahead: i64,
    pub owing: Owing,
    pub end: End,
    /// The markers that the indices count.
    pub markers: MarkerSummary,
    /// How many markers it has reported where it stands, for when the list is replaced.
    pub here: u16,
    /// Whether it has also reported those across the seam that it stands on.
    pub across_seam: bool,
}

/// Whether it is part of the way through reporting. Each has the heading that it came with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Owing {
    Nothing,
    /// The rest of the spot that it stands on.
    Spot(f64),
    /// The rest of the leg that it is about to go along.
    Leg(f64),
}

/// The clamped end that it has reported, by the heading that leads there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    None,
    At(f64),
    /// An edit has moved that end a little further on.
    Trailing(f64),
}

impl End {
    pub fn heading(self) -> Option<f64> {
        match self {
            Self::None => None,
            Self::At(heading) | Self::Trailing(heading) => Some(heading),
        }
    }
}

impl Owing {
    pub fn heading(self) -> Option<f64> {
        match self {
            Self::Nothing => None,
            Self::Spot(heading) | Self::Leg(heading) => Some(heading),
        }
    }
}

impl Passed {
    /// At a distance where it has reported nothing.
    pub fn placed(path: &Path, distance: f64) -> Self {
        let spot = markers_near(path, distance, 0.0);
        Self {
            ahead: spot.start as i64,
            behind: spot.end as i64,
            laps_ahead: 0,
            owing: Owing::Nothing,
            end: End::None,
            markers: path.marker_summary(),
            here: 0,
            across_seam: false,
        }
    }

    /// Whether it is between two markers, with nothing to remember about the spot.
    pub fn is_between_markers(&self) -> bool {
        self.ahead == self.behind
            && self.ahead >= 0
            && self.laps_ahead == 0
            && self.owing == Owing::Nothing
            && self.end == End::None
    }

    /// The markers of this lap that it has yet to report going this way, in order of distance.
    #[inline]
    fn unreported<'a>(&self, markers: &'a [Marker], heading: f64) -> &'a [Marker] {
        let within = |index: i64| index.clamp(0, markers.len() as i64) as usize;
        if heading > 0.0 { &markers[within(self.ahead)..] } else { &markers[..within(self.behind)] }
    }

    /// The next marker of this lap to report.
    #[inline]
    pub fn next(&self, markers: &[Marker], heading: f64) -> Option<Marker> {
        let unreported = self.unreported(markers, heading);
        if heading > 0.0 { unreported.first() } else { unreported.last() }.copied()
    }

    /// The index of that marker, if there is one.
    #[inline]
    pub fn next_index(&self, markers: &[Marker], heading: f64) -> usize {
        let unreported = self.unreported(markers, heading).len();
        if heading > 0.0 { markers.len() - unreported } else { unreported - 1 }
    }

    /// The next marker, if it is no further on than `limit`.
    #[inline]
    pub fn next_up_to(&self, markers: &[Marker], heading: f64, limit: f64) -> Option<Marker> {
        self.next(markers, heading).filter(|marker| (marker.distance - limit) * heading <= 0.0)
    }

    /// Takes every marker that is no further on than `limit` as reported.
    pub fn skip_up_to(&mut self, markers: &[Marker], heading: f64, limit: f64) {
        if self.next_up_to(markers, heading, limit).is_none() {
            return;
        }
        let unreported = self.unreported(markers, heading);
        let count = match heading > 0.0 {
            true => unreported.partition_point(|marker| marker.distance <= limit),
            false => unreported.len() - unreported.partition_point(|it| it.distance < limit),
        };
        self.pass(markers, heading, count);
    }

    /// Takes the next markers of this lap as reported, whichever way it goes from here.
    #[inline]
    pub fn pass(&mut self, markers: &[Marker], heading: f64, count: usize) {
        if heading > 0.0 {
            self.behind = self.behind.min(self.ahead);
            self.ahead = self.ahead.max(0) + count as i64;
        } else {
            self.ahead = self.ahead.max(self.behind);
            self.behind = self.behind.min(markers.len() as i64) - count as i64;
        }
    }

    /// Puts what it has reported behind it, so that it would report them again on the way back.
    #[inline]
    pub fn close_up(&mut self, heading: f64) {
        if heading > 0.0 {
            self.behind = self.ahead;
        } else {
            self.ahead = self.behind;
        }
    }

    /// Notes that it has moved on to a distance.
    #[inline]
    pub fn move_to(&mut self, markers: &[Marker], heading: f64, distance: f64) {
        self.close_up(heading);
        // A full buffer can stop it among several markers at one distance.
        let is_here = |index: i64| {
            let marker = usize::try_from(index).ok().and_then(|index| markers.get(index));
            marker.is_some_and(|marker| marker.distance == distance)
        };
        while heading > 0.0 && is_here(self.behind - 1) {
            self.behind -= 1;
        }
        while heading < 0.0 && is_here(self.ahead) {
            self.ahead += 1;
        }
        if self.end.heading() != Some(heading) {
            self.end = End::None;
        }
    }

    /// Counts from the start of a later or earlier lap.
    pub fn shift(&mut self, markers: &[Marker], laps: i64) {
        self.ahead -= laps * markers.len() as i64;
        self.behind -= laps * markers.len() as i64;
    }

    /// Whether an edit has carried it across the seam this way, and it has not yet said so.
    #[inline]
    pub fn owes_lap(&self, heading: f64) -> bool {
        self.laps_ahead == -heading as i64
    }

    /// The index of the next marker to report on the lap that it was carried out of.
    pub fn next_on_other_lap(&self, markers: &[Marker], heading: f64) -> Option<usize> {
        let mut there = *self;
        there.shift(markers, self.laps_ahead);
        there.next(markers, heading).map(|_| there.next_index(markers, heading))
    }

    /// Takes the next of those as reported.
    pub fn pass_on_other_lap(&mut self, heading: f64) {
        *(if heading > 0.0 { &mut self.ahead } else { &mut self.behind }) += heading as i64;
        self.close_up(heading);
    }

    /// Notes what [`Self::recount`] will need if these markers are replaced.
    #[inline]
    pub fn summarise(&mut self, path: &Path) {
        let count = path.marks().len() as i64;
        let here = self.ahead.min(count) - self.behind.max(0);
        self.here = here.clamp(0, u16::MAX.into()) as u16;
        self.across_seam = self.behind < self.ahead && (self.behind < 0 || self.ahead > count);
        self.markers = path.marker_summary();
    }

    /// Whether a path, with `cut` gone from its front, has the markers that the indices count.
    #[inline]
    pub fn knows(&self, path: &Path, cut: f64) -> bool {
        // An endless track that loses a tile and gains another may well have the same ids.
        let slid = |from: MarkerSummary, to: MarkerSummary, cut: f64| {
            let reach = cut + SUMMARY_ROUNDING * f64::from(from.second);
            f64::from(from.first) <= reach && f64::from(to.first) >= f64::from(from.second) - reach
        };
        let (old, new) = (self.markers, path.marker_summary());
        let has_slid = (cut > 0.0 && slid(old, new, cut)) || (cut < 0.0 && slid(new, old, -cut));
        old.ids == new.ids && !has_slid
    }

    /// Finds its place on another way through the same spot. Of the markers there, it has reported
    /// those up to the first that it had not reported on `old`.
    pub fn carry_over(&mut self, old: &Path, path: &Path, distance: f64, heading: f64) {
        let count = old.marks().len() as i64;
        let reported = self.behind.max(-count)..self.ahead.min(2 * count);
        let name = |mark: Mark| (mark.id, mark.is_junction);
        let reported = reported.map(|index| name(old.mark(index.rem_euclid(count) as usize)));
        let spot = markers_near(path, distance, slack(path, path));
        let here = match self.owing.heading().unwrap_or(heading) > 0.0 {
            true => {
                in_order((spot.start..path.marks().len()).map(|it| name(path.mark(it))), reported)
            }
            false => in_order((0..spot.end).rev().map(|it| name(path.mark(it))), reported.rev()),
        };
        self.here = here.try_into().unwrap_or(u16::MAX);
        self.recount(path, distance, Some(heading));
    }

    /// Finds its place among other markers, by distance. If it has reported a spot, all that are
    /// there now count as reported, unless it has only `begun` that spot with some heading.
    #[cold]
    pub fn recount(&mut self, path: &Path, distance: f64, begun: Option<f64>) {
        let reach = if self.here > 0 { slack(path, path) } else { 0.0 };
        let (spot, count) = (markers_near(path, distance, reach), path.marks().len() as i64);
        let (start, end) = (spot.start as i64, spot.end as i64);
        let reported = match self.owing {
            Owing::Leg(_) => i64::from(self.here),
            _ => i64::from(self.here).min(end - start),
        };
        (self.behind, self.ahead) = match self.owing.heading().or(begun) {
            _ if self.here == 0 => (end, start),
            Some(heading) if heading > 0.0 => (start, (start + reported).min(count)),
            Some(_) => ((end - reported).max(0), end),
            None => (start, end),
        };
        if self.across_seam && distance == 0.0 {
            self.behind = -(markers_near(path, path.length(), 0.0).len() as i64);
        } else if self.across_seam && distance == path.length() {
            self.ahead = count + markers_near(path, 0.0, 0.0).len() as i64;
        }
        self.summarise(path);
    }
}

/// How many of the first `items` are among `others`, in that order.
fn in_order<T: PartialEq>(
    items: impl Iterator<Item = T>,
    mut others: impl Iterator<Item = T>,
) -> usize {
    items.take_while(|item| others.any(|other| other == *item)).count()
}

/// The indices of the markers within `reach` of a distance.
pub(super) fn markers_near(path: &Path, distance: f64, reach: f64) -> Range<usize> {
    let markers = path.marks();
    let start = markers.partition_point(|marker| marker.distance < distance - reach);
    start..start + markers[start..].partition_point(|marker| marker.distance <= distance + reach)
}

/// How far apart two paths may put the same point.
pub(super) fn slack(old: &Path, path: &Path) -> f64 {
    old.tolerance() + path.tolerance() + SNAP
}
