//! Every way of building a path from points.

use super::markers::Markers;
use super::{Path, version};
use crate::curve::{Cubic, Knot, Outline, Smoothing};
use crate::error::{Cause, Error, Result};
use crate::frame::Axes;
use crate::measure::Geometry;
use crate::memory::share;
use crate::orient::{Framed, Orientation, Request};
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
        Self::build(Outline::from_controls(points, options.closed, "2 or more", line)?, options)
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
        Self::build(
            Outline::from_waypoints(points, options.closed, options.smoothing, options.alpha)?,
            options,
        )
    }

    fn build(mut outline: Outline, options: &PathOptions) -> Result<Self> {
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
        let rule = request.check(outline.cubics.len() / outline.cubics_per_knot, closed)?;
        let level = options.vectors.level();
        let geometry = share(Geometry::measure(&outline, options.tolerance, chords, level)?)?;
        let (geometry, rotations) = match rule.build(&geometry, axes, outline.is_sampled)? {
            Some(Framed { geometry, rotations }) => (geometry, Some(share(rotations)?)),
            None => (geometry, None),
        };
        Ok(Self {
            markers: Markers::share(Vec::new(), geometry.length)?,
            geometry,
            rotations,
            channels: share(Vec::new())?,
            gaps: None,
            axes,
            version: version::built(&outline, chords),
            frames_version: version::built_frames(options),
        })
    }
}
