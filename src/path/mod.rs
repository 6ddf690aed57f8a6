//! The immutable path: building, sampling, attached data, and new paths from old.

mod attach;
mod batch;
mod build;
mod corners;
mod derive;
mod leg;
mod marks;
mod offset;
mod parts;
mod places;
mod read_back;
pub(crate) mod reading;
mod route;
mod sample;
mod scattered;
mod splice;
mod version;

pub use attach::{Gap, KnotMarker, MAX_ROLL, MAX_TOTAL_ROLL, Placement};
pub(crate) use batch::to_floats;
pub use build::PathOptions;
pub(crate) use corners::Corner;
pub use derive::JoinOptions;
pub(crate) use leg::{Leg, Source};
pub use marks::Marker;
pub(crate) use marks::{Mark, MarkerSummary, merged};
pub(crate) use parts::Part;
pub(crate) use places::Passage;
pub use places::{Place, RouteLeg};
pub(crate) use reading::to_pose;
pub(crate) use route::History;
pub use route::MAX_ROUTE_LEGS;
pub(crate) use sample::up_to;
pub(crate) use scattered::{SCATTERED_BLOCK, each_scattered_pose};

use crate::curve::Bounds;
use crate::frame::Axes;
use crate::measure::Geometry;
use crate::orient::Rotations;
use crate::timeline::Timeline;
use crate::track::Track;
use leg::Legs;
use marks::Marks;
use route::Route;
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
    legs: Legs,
    marks: Arc<Marks>,
    pub(crate) attached: Arc<Attached>,
    version: u64,
    axes: Axes,
    closed: bool,
    has_frames: bool,
}

/// What a path has that the usual read or step does not need.
#[derive(Default)]
pub(crate) struct Attached {
    /// In order of id.
    channels: Vec<(u32, Arc<Track>)>,
    /// 1 in a gap, and 0 elsewhere.
    gaps: Option<Arc<Track>>,
    pub timeline: Option<Arc<Timeline>>,
    /// A hash of what its frames were made from, or 0 for plain level frames.
    pub frames_version: u64,
}

impl Path {
    /// The arc length.
    #[inline]
    pub fn length(&self) -> f64 {
        self.legs.length()
    }

    /// How far any position, or the length, may be from the truth.
    pub fn tolerance(&self) -> f64 {
        self.route().map_or_else(|| self.legs()[0].geometry.tolerance, |route| route.tolerance)
    }

    /// Whether the end meets the start.
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether it was built with any orientation but `None`.
    #[inline]
    pub fn has_frames(&self) -> bool {
        self.has_frames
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
        self.intervals() + usize::from(!self.is_closed())
    }

    /// The number of stretches between knots.
    #[inline]
    fn intervals(&self) -> usize {
        match &self.legs {
            Legs::Whole(leg) => leg.geometry.shape.intervals(),
            Legs::Route(route, _) => route.end().first_knot as usize,
        }
    }

    /// The smallest box round the curve.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.legs().iter().flat_map(|leg| {
            let Bounds { min, max } = leg.portion().bounds();
            [min, max]
        }))
    }

    /// The bytes that it holds, including those it shares with other paths. A route's curves count
    /// as its network's.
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
        let channels = self.attached.channels.iter().map(|(id, track)| {
            own(Some(track), other.and_then(|other| other.shared_channel(*id)), Track::bytes)
        });
        let legs = match (&self.legs, other.map(|other| &other.legs)) {
            (Legs::Route(ours, _), Some(Legs::Route(theirs, _))) if Arc::ptr_eq(ours, theirs) => 0,
            (Legs::Route(ours, _), _) => Route::bytes(ours),
            (Legs::Whole(Leg { geometry, rotations, .. }), _) => {
                let other = other.map(|other| &other.legs()[0]);
                let (curve, frames) =
                    (other.map(|leg| &leg.geometry), other.and_then(|leg| leg.rotations.as_ref()));
                own(Some(geometry), curve, Geometry::bytes)
                    + own(Some(&geometry.shape), curve.map(|curve| &curve.shape), |shape| {
                        shape.bytes()
                    })
                    + own(rotations.as_ref(), frames, Rotations::bytes)
            }
        };
        size_of::<Self>()
            + legs
            + own(Some(&self.marks), other.map(|other| &other.marks), Marks::bytes)
            + own(
                self.attached.gaps.as_ref(),
                other.and_then(|other| other.attached.gaps.as_ref()),
                Track::bytes,
            )
            + own(
                self.attached.timeline.as_ref(),
                other.and_then(|it| it.attached.timeline.as_ref()),
                Timeline::bytes,
            )
            + channels.sum::<usize>()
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
