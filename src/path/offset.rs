//! A lane beside a path, with everything that is attached carried across.

use super::leg::{Leg, Legs};
use super::marks::{Mark, Marks};
use super::{Attached, Path, version};
use crate::error::{MAX_COORDINATE, Result, in_range};
use crate::lane::Parallel;
use crate::measure::Geometry;
use crate::memory::{self, share};
use crate::track::{Ramp, Track};
use glam::DVec2;

impl Path {
    /// The lane this far to the right and up. It has the same knots, and a parameter means the
    /// same place on both. Markers, channels, gaps, bank and key times are carried across.
    ///
    /// ```
    /// # use arcway::*;
    /// let bend = CircularArc { axis: DVec3::Y, start: DVec3::X * 10.0, radians: 1.0, ..CircularArc::default() };
    /// let centre_line = Path::from_arc(&bend, &PathOptions::default())?;
    /// let inside = centre_line.offset(3.0, 0.0)?;
    /// assert!((inside.length() - 7.0).abs() < 1e-3);
    /// // Abreast of 5 along the centre line:
    /// assert!((inside.distance_at_parameter(centre_line.parameter(5.0)?)? - 3.5).abs() < 1e-3);
    /// # Ok::<(), arcway::Error>(())
    /// ```
    pub fn offset(&self, right: f64, up: f64) -> Result<Self> {
        let mut constant = Track::default();
        constant.push(0.0, Ramp::constant(1.0))?;
        self.beside(right, up, &constant)
    }

    /// The same, with the offset multiplied by one of this path's channels.
    pub fn offset_by_channel(&self, channel: u32, right: f64, up: f64) -> Result<Self> {
        self.beside(right, up, self.channel_track(channel)?)
    }

    fn beside(&self, right: f64, up: f64, scale: &Track) -> Result<Self> {
        let offset = DVec2::new(
            in_range("right", right, -MAX_COORDINATE, MAX_COORDINATE)?,
            in_range("up", up, -MAX_COORDINATE, MAX_COORDINATE)?,
        );
        self.check_frames()?;
        if offset == DVec2::ZERO {
            return Ok(self.clone());
        }
        let whole = self.whole_leg()?;
        let (source, frames, axes) = (&*whole.geometry, whole.rotations()?, self.axes);
        let (outline, origins) =
            Parallel { geometry: source, rotations: frames, axes, offset, scale }.outline()?;
        let geometry = share(Geometry::measure(&outline, None, None, source.level)?)?;
        let lane = Leg::framed(frames.beside(source, &geometry, &origins, axes)?)?;
        let geometry = &*lane.geometry;

        let abreast = |distance: f64| match distance {
            _ if distance <= 0.0 => 0.0,
            _ if distance >= source.length => geometry.length,
            _ => geometry.distance(geometry.spot_at_parameter(source.knot_or_parameter(distance))),
        };
        // Keys may lie outside the path, across its seam or past the end of a slice.
        let key = |at: f64| match self.is_closed() {
            true => {
                libm::floor(at / source.length) * geometry.length
                    + abreast(at.rem_euclid(source.length))
            }
            false => abreast(at) + (at - at.clamp(0.0, source.length)),
        };
        let carried = |track: &Track| share(track.mapped(abreast, key)?);
        let marks = self.marks.all().scan(0.0, |last: &mut f64, mark| {
            *last = last.max(abreast(mark.distance));
            Some(Mark { distance: *last, ..mark })
        });
        let channels = self.attached.channels.iter().map(|(id, track)| Ok((*id, carried(track)?)));
        Ok(Self {
            marks: Marks::share(marks, geometry.length)?,
            attached: share(Attached {
                channels: memory::try_collect(channels)?,
                gaps: self.attached.gaps.as_deref().map(carried).transpose()?,
                timeline: self.derived_timeline(|timeline| timeline.mapped(abreast))?,
                ..*self.attached
            })?,
            closed: geometry.closed,
            has_frames: true,
            legs: Legs::Whole(lane.clone()),
            axes,
            version: version::offset(self, offset, scale),
        })
    }
}
