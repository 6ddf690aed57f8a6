//! The immutable path: building, sampling, attached data, and new paths from old.

mod attach;
mod batch;
mod build;
mod corners;
mod derive;
mod markers;
mod offset;
mod read_back;
pub(crate) mod reading;
mod sample;
mod scattered;
mod version;

pub use attach::{Gap, KnotMarker, MAX_ROLL, MAX_TOTAL_ROLL, Placement};
pub(crate) use batch::to_floats;
pub use build::PathOptions;
pub(crate) use corners::Corner;
pub use derive::JoinOptions;
pub use markers::Marker;
pub(crate) use markers::MarkerSummary;
use markers::Markers;
pub(crate) use reading::to_pose;
pub(crate) use sample::up_to;
pub(crate) use scattered::{SCATTERED_BLOCK, each_scattered_pose};

use crate::curve::Bounds;
use crate::frame::Axes;
use crate::measure::Geometry;
use crate::memory;
use crate::orient::Rotations;
use crate::timeline::Timeline;
use crate::track::Track;
use triomphe::Arc;

/// A curve that is measured once and then read by distance.
///
/// It never changes, so any number of threads may read it. A clone shares everything.
///
/// ```
/// use arcway::{DVec3, Path, PathOptions};
///
/// let waypoints = [DVec3::ZERO, DVec3::new(20.0, 2.0, 5.0), DVec3::new(40.0, 0.0, 30.0)];
/// let path = Path::from_waypoints(&waypoints, &PathOptions::default())?;
///
/// // A fence post every 2, a little to the right.
/// for post in 0..=(path.length() / 2.0) as u32 {
///     let frame = path.frame(2.0 * f64::from(post))?;
///     println!("{}", frame.position + 1.5 * frame.right);
/// }
/// # Ok::<(), arcway::Error>(())
/// ```
#[derive(Clone)]
pub struct Path {
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) rotations: Option<Arc<Rotations>>,
    markers: Arc<Markers>,
    /// In order of id.
    channels: Arc<Vec<(u32, Arc<Track>)>>,
    /// 1 in a gap, and 0 elsewhere.
    gaps: Option<Arc<Track>>,
    pub(crate) timeline: Option<Arc<Timeline>>,
    axes: Axes,
    version: u64,
    /// A hash of what its frames were made from, or 0 for plain level frames.
    pub(crate) frames_version: u64,
}

impl Path {
    /// The arc length.
    #[inline]
    pub fn length(&self) -> f64 {
        self.geometry.length
    }

    /// How far any position, or the length, may be from the truth.
    pub fn tolerance(&self) -> f64 {
        self.geometry.tolerance
    }

    /// Whether the end meets the start.
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.geometry.closed
    }

    /// Whether it was built with any orientation but `None`.
    #[inline]
    pub fn has_frames(&self) -> bool {
        self.rotations.is_some()
    }

    /// The preset that its frames and quaternions follow.
    #[inline]
    pub fn axes(&self) -> Axes {
        self.axes
    }

    /// A hash of the curve that it was built from. Tolerance, orientation and attached data
    /// leave it alone, and it is the same in every release.
    #[inline]
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The number of knots. A closed path's return to its first knot is not counted.
    pub fn knot_count(&self) -> usize {
        self.geometry.shape.intervals() + usize::from(!self.is_closed())
    }

    /// The smallest box round the curve.
    pub fn bounds(&self) -> Bounds {
        self.geometry.shape.bounds
    }

    /// The bytes that it holds, including those it shares with other paths.
    pub fn memory(&self) -> usize {
        self.memory_without(None)
    }

    /// The bytes that it holds and `other` does not. That is what attaching data to `other` cost.
    pub fn memory_beyond(&self, other: &Self) -> usize {
        self.memory_without(Some(other))
    }

    fn memory_without(&self, other: Option<&Self>) -> usize {
        fn own<T>(
            ours: Option<&Arc<T>>,
            theirs: Option<&Arc<T>>,
            bytes: impl Fn(&T) -> usize,
        ) -> usize {
            ours.filter(|ours| !theirs.is_some_and(|theirs| Arc::ptr_eq(ours, theirs)))
                .map_or(0, |ours| bytes(ours))
        }
        let channels = self.channels.iter().map(|(id, track)| {
            own(Some(track), other.and_then(|other| other.shared_channel(*id)), Track::bytes)
        });
        size_of::<Self>()
            + own(Some(&self.geometry), other.map(|other| &other.geometry), Geometry::bytes)
            + own(Some(&self.geometry.shape), other.map(|other| &other.geometry.shape), |shape| {
                shape.bytes()
            })
            + own(
                self.rotations.as_ref(),
                other.and_then(|other| other.rotations.as_ref()),
                Rotations::bytes,
            )
            + own(Some(&self.markers), other.map(|other| &other.markers), |markers| {
                memory::bytes(&markers.list)
            })
            + own(self.gaps.as_ref(), other.and_then(|other| other.gaps.as_ref()), Track::bytes)
            + own(
                self.timeline.as_ref(),
                other.and_then(|it| it.timeline.as_ref()),
                Timeline::bytes,
            )
            + channels.sum::<usize>()
    }

    /// Every distance at which its polynomials change, from 0 to the length. Any jump is at one.
    pub(crate) fn span_starts(&self) -> impl ExactSizeIterator<Item = f64> + Clone {
        (0..self.geometry.spans.end() + 1).map(|span| self.geometry.spans.start(span))
    }
}

impl std::fmt::Debug for Path {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Path")
            .field("length", &self.length())
            .field("knots", &self.knot_count())
            .field("closed", &self.is_closed())
            .finish_non_exhaustive()
    }
}
