//! Every way of building a path from points.

use super::leg::{Leg, Legs};
use super::marks::Marks;
use super::{Attached, Path, version};
use crate::curve::{CircularArc, Cubic, Knot, Outline, Smoothing, Style};
use crate::error::{Cause, Error, MAX_COORDINATE, Result, in_range, in_world, unit_vector};
use crate::frame::{Axes, Frame};
use crate::measure::{Geometry, shape_error};
use crate::memory::share;
use crate::orient::{Orientation, Request};
use crate::vectors::Vectors;
use glam::{DAffine3, DQuat, DVec3};

/// How to build a path.
#[derive(Clone, Copy, Debug)]
pub struct PathOptions<'a> {
    /// Whether the path returns to its first point, which the caller may repeat or not.
    pub closed: bool,
    /// How far a position or the length may be from the truth. The default is 1e-6, or 1e-6 of
    /// the length for a path shorter than 1.
    pub tolerance: Option<f64>,
    /// Applied to the curve, and to `start_up`, `ups` and `rotations`, before measuring.
    pub transform: Option<DAffine3>,
    /// How waypoints become a curve.
    pub smoothing: Smoothing,
    /// Spaces the knots of a smoothed curve: 0 is uniform, 0.5 centripetal and 1 chordal.
    pub alpha: f64,
    /// The direction in which smoothed waypoints start, on an open path.
    pub start_direction: Option<DVec3>,
    /// The direction in which they end.
    pub end_direction: Option<DVec3>,
    /// Rounds a polyline's corners into circular arcs, which shrink where a leg is too short.
    pub corner_radius: f64,
    /// One for each point of a polyline, in place of `corner_radius`.
    pub corner_radii: &'a [f64],
    /// Measures by this many chords a segment, to reproduce the numbers of a chord table.
    pub chords: Option<u32>,
    /// The engine's conventions.
    pub axes: Axes,
    /// Which way things face.
    pub orientation: Orientation,
    /// The up that `Transport` starts from. The default is upright, at the start or where a steep
    /// start levels out.
    pub start_up: Option<DVec3>,
    /// One for each knot, read by `Aligned`.
    pub ups: &'a [DVec3],
    /// One for each knot, read by `Free`, and by `Aligned` when there are no `ups`.
    pub rotations: &'a [DQuat],
    /// The widest vector instructions to use.
    pub vectors: Vectors,
}

impl Default for PathOptions<'_> {
    fn default() -> Self {
        Self {
            closed: false,
            tolerance: None,
            transform: None,
            smoothing: Smoothing::default(),
            alpha: 0.5,
            start_direction: None,
            end_direction: None,
            corner_radius: 0.0,
            corner_radii: &[],
            chords: None,
            axes: Axes::default(),
            orientation: Orientation::default(),
            start_up: None,
            ups: &[],
            rotations: &[],
            vectors: Vectors::default(),
        }
    }
}

impl PathOptions<'_> {
    /// The checked radius for all of a polyline's corners, and any for each.
    fn radii(&self, points: usize) -> Result<(f64, &[f64])> {
        let (name, count) = ("options.corner_radii", self.corner_radii.len());
        if count != 0 && count != points {
            return Err(Error::new(name, Cause::WrongCount { count, rule: "one for each point" }));
        }
        for (index, &radius) in self.corner_radii.iter().enumerate() {
            in_range(name, radius, 0.0, MAX_COORDINATE).map_err(|error| error.at(index))?;
        }
        let radius = in_range("options.corner_radius", self.corner_radius, 0.0, MAX_COORDINATE)?;
        Ok((if count == 0 { radius } else { 0.0 }, self.corner_radii))
    }

    /// How near cubics must keep to a circle before the transform, by its length and largest coordinate.
    fn accuracy(&self) -> impl Fn(f64, f64) -> f64 {
        let columns = self.transform.map_or([DVec3::X; 3], |it| [it.x_axis, it.y_axis, it.z_axis]);
        let (least, most) =
            columns.iter().fold((f64::MAX, f64::MIN_POSITIVE), |(least, most), column| {
                (least.min(column.length()), most.max(column.length()))
            });
        move |length, largest| shape_error(self.tolerance, length * least, largest * most) / most
    }
}

impl Path {
    /// From 3n + 1 control points. A closed path may leave out the last.
    pub fn from_cubics(points: &[DVec3], options: &PathOptions) -> Result<Self> {
        Self::build(
            Outline::from_controls(points, options.closed, "3n + 1", Cubic::from_controls)?,
            options,
        )
    }

    /// From 2n + 1 control points. A closed path may leave out the last.
    pub fn from_quadratics(points: &[DVec3], options: &PathOptions) -> Result<Self> {
        Self::build(
            Outline::from_controls(points, options.closed, "2n + 1", Cubic::from_quadratic)?,
            options,
        )
    }

    /// From straight lines between points.
    ///
    /// ```
    /// use arcway::{DVec3, Path, PathOptions};
    ///
    /// let corners = [DVec3::ZERO, DVec3::new(0.0, 0.0, 4.0), DVec3::new(3.0, 0.0, 4.0)];
    /// let path = Path::from_polyline(&corners, &PathOptions::default())?;
    /// assert!((path.length() - 7.0).abs() < 1e-6);
    /// assert!(path.position(5.0)?.distance(DVec3::new(1.0, 0.0, 4.0)) < 1e-6);
    /// # Ok::<(), arcway::Error>(())
    /// ```
    pub fn from_polyline(points: &[DVec3], options: &PathOptions) -> Result<Self> {
        let line = |[start, end]: [DVec3; 2]| Cubic::line(start, end);
        let outline = Outline::from_controls(points, options.closed, "2 or more", line)?;
        let (radius, radii) = options.radii(points.len())?;
        if radius == 0.0 && radii.iter().all(|&radius| radius == 0.0) {
            return Self::build(outline, options);
        }
        let source = version::rounded(&outline, radius, radii);
        let outline =
            outline.rounded(|corner| *radii.get(corner).unwrap_or(&radius), options.accuracy())?;
        Self::build_as(outline, options, Some(source))
    }

    /// From knots with their handles.
    pub fn from_knots(knots: &[Knot], options: &PathOptions) -> Result<Self> {
        Self::build(Outline::from_knots(knots, options.closed)?, options)
    }

    /// From waypoints, smoothed as the options say.
    ///
    /// ```
    /// use arcway::{DVec3, Path, PathOptions};
    ///
    /// let corners = [DVec3::ZERO, DVec3::new(30.0, 2.0, 0.0), DVec3::new(15.0, 0.0, 25.0)];
    /// let circuit = Path::from_waypoints(&corners, &PathOptions { closed: true, ..Default::default() })?;
    /// assert!(circuit.position(circuit.knot_distance(1)?)?.distance(corners[1]) < 1e-6);
    /// # Ok::<(), arcway::Error>(())
    /// ```
    pub fn from_waypoints(points: &[DVec3], options: &PathOptions) -> Result<Self> {
        let end = |name, way: Option<DVec3>| match way {
            Some(_) if options.closed => {
                Err(Error::new(name, Cause::Invalid("needs an open path")))
            }
            _ => way.map(|way| unit_vector(name, way)).transpose(),
        };
        let ends = [
            end("options.start_direction", options.start_direction)?,
            end("options.end_direction", options.end_direction)?,
        ];
        let style = Style { smoothing: options.smoothing, alpha: options.alpha, ends };
        Self::build(Outline::from_waypoints(points, options.closed, &style)?, options)
    }

    /// A smooth path with few knots, from points that are each at most `error` off. Stops and
    /// repeated points make no loops. No point is more than twice its error from the path.
    pub fn from_recording(points: &[DVec3], error: f64, options: &PathOptions) -> Result<Self> {
        if matches!(options.orientation, Orientation::Aligned | Orientation::Free) {
            let cause =
                Cause::Invalid("needs a key for each knot, and a recording chooses its own knots");
            return Err(Error::new("options.orientation", cause));
        }
        let outline = Outline::from_recording(points, error, options.closed)?;
        Self::build_as(outline, options, Some(version::recorded(points, error)))
    }

    /// An arc, a circle or a helix, within the tolerance of the true shape. Its ends are its knots.
    pub fn from_arc(arc: &CircularArc, options: &PathOptions) -> Result<Self> {
        Self::build_as(
            Outline::from_arc(arc, options.closed, options.accuracy())?,
            options,
            Some(version::arc(arc)),
        )
    }

    /// A smooth curve from one frame to another, which rolls from the first's up to the second's.
    /// The orientations `Yaw` and `None` are kept, and any other becomes `Aligned`.
    pub fn from_link(from: &Frame, to: &Frame, options: &PathOptions) -> Result<Self> {
        if options.closed {
            return Err(Error::new("options.closed", Cause::Invalid("is set, but a link is open")));
        }
        let ends =
            [in_world("from.position", from.position)?, in_world("to.position", to.position)?];
        let ways =
            [unit_vector("from.forward", from.forward)?, unit_vector("to.forward", to.forward)?];
        let ups = [unit_vector("from.up", from.up)?, unit_vector("to.up", to.up)?];
        let orientation = match options.orientation {
            kept @ (Orientation::Yaw | Orientation::None) => kept,
            _ => Orientation::Aligned,
        };
        let options = PathOptions { orientation, ups: &ups, ..*options };
        Self::build_as(Outline::link(ends, ways)?, &options, Some(version::link(ends, ways)))
    }

    fn build(outline: Outline, options: &PathOptions) -> Result<Self> {
        Self::build_as(outline, options, None)
    }

    /// `source` is a hash of what the cubics were worked out from, if their bits are not promised.
    fn build_as(mut outline: Outline, options: &PathOptions, source: Option<u64>) -> Result<Self> {
        let &PathOptions {
            closed,
            transform,
            chords,
            axes,
            orientation,
            start_up,
            ups,
            rotations,
            ..
        } = options;
        if outline.cubics.is_empty() {
            return Err(Error::new("path", Cause::NoLength));
        }
        if let Some(transform) = &transform {
            outline.transform(transform)?;
        }
        let transform = transform.map(|transform| transform.matrix3);
        let request = Request { orientation, axes, start_up, ups, rotations, transform };
        let rule = request.check(outline.intervals(), closed)?;
        let level = options.vectors.level();
        let geometry = share(Geometry::measure(&outline, options.tolerance, chords, level)?)?;
        let leg = match rule.build(&geometry, axes, outline.is_sampled)? {
            Some(framed) => Leg::framed(framed)?,
            None => Leg::whole(geometry, None),
        };
        Ok(Self {
            closed: leg.geometry.closed,
            has_frames: leg.rotations.is_some(),
            marks: Marks::share([], leg.to)?,
            legs: Legs::Whole(leg),
            attached: share(Attached {
                frames_version: version::built_frames(options),
                ..Attached::default()
            })?,
            axes,
            version: source.map_or_else(
                || version::built(&outline, chords),
                |source| version::worked_out(source, options),
            ),
        })
    }
}
