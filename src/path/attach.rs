//! Markers, channels, gaps and roll. Attaching gives a new path that shares the geometry.

use super::leg::{Leg, Legs};
use super::marks::{Mark, Marker, MarkerSummary, Marks, merged};
use super::{Attached, Path, version};
use crate::error::{Cause, Error, MAX_COORDINATE, Result, in_range};
use crate::memory::{self, share};
use crate::track::{Interpolation, Key, Ramp, Track};
use bytemuck::{CheckedBitPattern, NoUninit};
use std::f64::consts::{PI, TAU};
use triomphe::Arc;

/// The largest roll key, in radians: about 1,600 turns.
pub const MAX_ROLL: f64 = 1e4;
/// The most radians that roll keys may turn through in all, beyond half a turn for each key:
/// about 5,000 turns. Frames take memory in proportion to it.
pub const MAX_TOTAL_ROLL: f64 = 3e4;

/// What the places of keys and gaps count in.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Placement {
    /// Distance along the path.
    #[default]
    Distance = 0,
    /// Knots, as the Bézier parameter does: 2 is knot 2, and 2.5 is on the way to knot 3.
    Knot = 1,
}

/// A marker placed by knot.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KnotMarker {
    /// 2 is knot 2, and 2.5 is on the way to knot 3.
    pub knot: f64,
    /// The caller's own number, which need not be unique.
    pub id: u64,
}

/// A stretch where the path is not a floor.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gap {
    /// Where it starts.
    pub from: f64,
    /// Where the floor starts again. On a closed path, a `to` before `from` crosses the seam.
    pub to: f64,
}

impl Path {
    /// With these markers in place of any it had. Those at one distance keep their order.
    ///
    /// ```
    /// # use arcway::*;
    /// # let path = Path::from_polyline(&[DVec3::ZERO, DVec3::Z * 10.0], &PathOptions::default())?;
    /// let marked = path.with_markers(&[Marker { distance: 4.0, id: 7 }])?;
    /// assert_eq!((path.markers().len(), marked.markers().len()), (0, 1));
    /// # Ok::<(), arcway::Error>(())
    /// ```
    pub fn with_markers(&self, markers: &[Marker]) -> Result<Self> {
        self.marked(markers, |marker| Ok((self.on_path("distance", marker.distance)?, marker.id)))
    }

    /// The same as [`Self::with_markers`], placed by knot.
    pub fn with_knot_markers(&self, markers: &[KnotMarker]) -> Result<Self> {
        self.marked(markers, |marker| {
            Ok((self.place("knot", marker.knot, Placement::Knot)?, marker.id))
        })
    }

    /// With a channel in place of any that had this id. With no keys, without that channel.
    pub fn with_channel(
        &self,
        id: u32,
        keys: &[Key],
        interpolation: Interpolation,
        placement: Placement,
    ) -> Result<Self> {
        let keys = self.placed_keys(keys, placement, MAX_COORDINATE)?;
        let track = (!keys.is_empty()).then(|| self.track(&keys, interpolation, 0.0));
        self.with_track(id, track.transpose()?)
    }

    pub(crate) fn with_track(&self, id: u32, track: Option<Track>) -> Result<Self> {
        let mut channels = memory::collect(
            self.attached.channels.iter().filter(|channel| channel.0 != id).cloned(),
        )?;
        if let Some(track) = track {
            memory::push(&mut channels, (id, share(track)?))?;
            channels.sort_unstable_by_key(|channel| channel.0);
        }
        self.with_attached(|attached| attached.channels = channels)
    }

    /// The same path, with a change to a copy of what is attached.
    pub(crate) fn with_attached(&self, change: impl FnOnce(&mut Attached)) -> Result<Self> {
        let Attached { channels, gaps, timeline, .. } = &*self.attached;
        let (channels, gaps) = (memory::collect(channels.iter().cloned())?, gaps.clone());
        let mut attached =
            Attached { channels, gaps, timeline: timeline.clone(), ..*self.attached };
        change(&mut attached);
        Ok(Self { attached: share(attached)?, ..self.clone() })
    }

    /// With these gaps in place of any it had. They may overlap.
    pub fn with_gaps(&self, gaps: &[Gap], placement: Placement) -> Result<Self> {
        let gaps = sorted("gaps", gaps, |gap| {
            let (from, to) =
                (self.place("from", gap.from, placement)?, self.place("to", gap.to, placement)?);
            if to < from && !self.is_closed() {
                return Err(Error::new("to", Cause::Invalid("is before `from` on an open path")));
            }
            Ok((from, to))
        })?;
        let across_seam = gaps.iter().filter(|gap| gap.1 < gap.0).map(|gap| (0.0, gap.1));
        let along =
            gaps.iter().map(|&(from, to)| (from, if to < from { self.length() } else { to }));
        let (mut track, mut floor) = (Track::default(), 0.0);
        track.push(0.0, Ramp::constant(0.0))?;
        for (from, to) in across_seam.chain(along) {
            if to > from && to > floor {
                track.push(from.max(floor), Ramp::constant(1.0))?;
                floor = to;
                track.push(to, Ramp::constant(if to < self.length() { 0.0 } else { 1.0 }))?;
            }
        }
        let gaps = (floor > 0.0).then(|| share(track)).transpose()?;
        self.with_attached(|attached| attached.gaps = gaps)
    }

    /// With its frames banked further by these radians. Positive roll tips up towards right.
    pub fn with_roll(
        &self,
        keys: &[Key],
        interpolation: Interpolation,
        placement: Placement,
    ) -> Result<Self> {
        let frames_version =
            version::rolled_frames(self, keys, [interpolation as i32, placement as i32]);
        self.check_frames()?;
        let keys = self.placed_keys(keys, placement, MAX_ROLL)?;
        let (Some(first), Some(last)) = (keys.first(), keys.last()) else {
            return Ok(self.clone());
        };
        // Whole turns are not unwound on the way round to the first key.
        let turns = libm::round((last.value - first.value) / TAU);
        let roll = self.track(&keys, interpolation, turns * TAU)?;
        let total: f64 =
            roll.ramps.iter().map(|(_, ramp)| (ramp.to.value - ramp.from.value).abs()).sum();
        let limit = MAX_TOTAL_ROLL + PI * keys.len() as f64;
        if total > limit {
            let (count, limit) = (total as usize, limit as usize);
            return Err(Error::new(
                "keys",
                Cause::TooLarge { count, what: "radians of roll", limit },
            ));
        }
        let whole = self.whole_leg()?;
        let rolled = Leg::framed(whole.rotations()?.rolled(&roll, &whole.geometry, self.axes)?)?;
        let path = self.with_attached(|attached| attached.frames_version = frames_version)?;
        Ok(Self { legs: Legs::Whole(rolled), ..path })
    }

    /// The markers, in order of distance.
    #[inline]
    pub fn markers(&self) -> &[Marker] {
        self.marks.markers()
    }

    /// The markers and the junctions, in order of distance.
    #[inline]
    pub(crate) fn marks(&self) -> &[Marker] {
        &self.marks.list
    }

    /// Those from one distance to another, both included.
    pub(crate) fn marks_between(&self, from: f64, to: f64) -> impl Iterator<Item = Mark> {
        self.marks.within(self.marks.before(from)..self.marks.before(to.next_up()))
    }

    /// One of those, with its kind.
    #[inline]
    pub(crate) fn mark(&self, index: usize) -> Mark {
        self.marks.get(index)
    }

    #[inline]
    pub(crate) fn marker_summary(&self) -> MarkerSummary {
        self.marks.summary
    }

    /// The value of a channel at a distance.
    pub fn channel(&self, id: u32, distance: f64) -> Result<f64> {
        Ok(self.channel_track(id)?.value(self.on_path("distance", distance)?))
    }

    /// Whether a distance is in a gap.
    #[inline]
    pub fn is_gap(&self, distance: f64) -> Result<bool> {
        let distance = self.on_path("distance", distance)?;
        let distance = if self.is_closed() && distance == self.length() { 0.0 } else { distance };
        Ok(self.attached.gaps.as_ref().is_some_and(|gaps| gaps.value(distance) > 0.0))
    }

    /// 1 in a gap, and 0 elsewhere.
    pub(crate) fn gap_track(&self) -> Option<&Track> {
        self.attached.gaps.as_deref()
    }

    pub(crate) fn channel_track(&self, id: u32) -> Result<&Track> {
        let track = self.shared_channel(id).map(|track| &**track);
        track.ok_or_else(|| Error::new("path", Cause::NotFound("channel with that id")))
    }

    pub(super) fn shared_channel(&self, id: u32) -> Option<&Arc<Track>> {
        let index = self.attached.channels.binary_search_by_key(&id, |channel| channel.0).ok()?;
        Some(&self.attached.channels[index].1)
    }

    fn marked<T>(&self, markers: &[T], place: impl Fn(&T) -> Result<(f64, u64)>) -> Result<Self> {
        let markers = sorted("markers", markers, place)?
            .into_iter()
            .map(|(distance, id)| Mark::marker(Marker { distance, id }));
        let junctions = self.marks.all().filter(|mark| mark.is_junction);
        // Counted first, so that the marks take no spare room.
        let mut marks = memory::with_capacity(markers.len() + junctions.clone().count())?;
        marks.extend(merged(markers, junctions));
        Ok(Self { marks: Marks::share(marks, self.length())?, ..self.clone() })
    }

    fn placed_keys(&self, keys: &[Key], placement: Placement, limit: f64) -> Result<Vec<Key>> {
        let place = |key: &Key| {
            Ok((self.place("at", key.at, placement)?, in_range("value", key.value, -limit, limit)?))
        };
        memory::collect(
            sorted("keys", keys, place)?.into_iter().map(|(at, value)| Key { at, value }),
        )
    }

    fn track(
        &self,
        keys: &[Key],
        interpolation: Interpolation,
        gain_per_lap: f64,
    ) -> Result<Track> {
        let lap = self.is_closed().then_some(Key { at: self.length(), value: gain_per_lap });
        Track::new(keys, interpolation, self.length(), lap)
    }

    pub(crate) fn place(&self, name: &'static str, at: f64, placement: Placement) -> Result<f64> {
        match placement {
            Placement::Distance => self.on_path(name, at),
            Placement::Knot => self.distance_at_parameter(self.on_knots(name, at)?),
        }
    }
}

/// Checks and places each item, then sorts them by distance, keeping the order of ties.
fn sorted<T, U: Copy>(
    name: &'static str,
    items: &[T],
    place: impl Fn(&T) -> Result<(f64, U)>,
) -> Result<Vec<(f64, U)>> {
    let numbered =
        |(index, item)| Ok((place(item).map_err(|error| error.within(name, index))?, index));
    let mut placed = memory::try_collect(items.iter().enumerate().map(numbered))?;
    // The stable sort allocates in a way that cannot fail gently.
    placed.sort_unstable_by_key(|&((distance, _), index)| (distance.to_bits(), index));
    memory::collect(placed.into_iter().map(|(item, _)| item))
}
