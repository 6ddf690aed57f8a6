//! A curve measured twice: as it is drawn, and as its node's scale stretches it.
//!
//! A `progress` is on the first, as in Godot. A distance is on the second, so speeds are the world's.

use crate::convert::{affine, unscaled};
use crate::errors::invalid;
use crate::outline::{Framing, Outline};
use arcway::{DAffine3, DVec3, Error, Path, Pose, Rebind, Result, Wrap};
use glam::DMat3;
use godot::prelude::*;

/// A smaller share of change in a scale is the rounding of a turned `Basis`.
const SCALE_NOISE: f64 = 4e-6;

pub fn is_same_scale(stretch: DMat3, other: DMat3) -> bool {
    stretch.abs_diff_eq(other, SCALE_NOISE * stretch.diagonal().max_element())
}

#[derive(Clone)]
struct Stretch {
    drawn: Path,
    inverse: DMat3,
    is_uniform: bool,
}

#[derive(Clone)]
pub struct Build {
    pub path: Path,
    /// Why its markers' times make no timeline, if they do not. The rest of the path still works.
    pub bad_times: Option<Error>,
    curve: InstanceId,
    stretch: Option<Stretch>,
}

impl Build {
    pub fn new(
        curve: InstanceId,
        outline: &Outline,
        framing: Framing,
        stretch: DMat3,
    ) -> Result<Self> {
        let drawn = outline.build(framing, None)?;
        if stretch == DMat3::IDENTITY {
            return Ok(Self { path: drawn, bad_times: None, curve, stretch: None });
        }
        let path = outline.build(framing, Some(DAffine3::from_mat3(stretch)))?;
        let is_uniform = is_same_scale(stretch, DMat3::IDENTITY * stretch.x_axis.x);
        let stretch = Some(Stretch { drawn, inverse: stretch.inverse(), is_uniform });
        Ok(Self { path, bad_times: None, curve, stretch })
    }

    /// A route, which is in its network's space and has no other measure.
    pub fn of_route(path: Path, owner: InstanceId) -> Self {
        Self { path, curve: owner, stretch: None, bad_times: None }
    }

    /// The curve in the path node's own space.
    #[inline]
    pub fn drawn(&self) -> &Path {
        self.stretch.as_ref().map_or(&self.path, |stretch| &stretch.drawn)
    }

    #[inline]
    pub fn is_scaled(&self) -> bool {
        self.stretch.is_some()
    }

    /// The distance of a progress. One past an end is as many laps or trips past it.
    #[inline]
    pub fn distance(&self, progress: f64, wrap: Wrap) -> f64 {
        let Some(stretch) = &self.stretch else { return progress };
        stretch.across([&stretch.drawn, &self.path], progress, wrap)
    }

    /// The reverse of `distance`.
    #[inline]
    pub fn progress(&self, distance: f64) -> f64 {
        let Some(stretch) = &self.stretch else { return distance };
        stretch.across([&self.path, &stretch.drawn], distance, Wrap::Loop)
    }

    /// The length of its timeline.
    pub fn duration(&self) -> Result<f64> {
        let missing = invalid("the timeline", "needs two markers on the path with different times");
        self.bad_times.map_or(self.path.duration().map_err(|_| missing), Err)
    }

    pub fn has_curve_of(&self, other: &Self) -> bool {
        self.curve == other.curve
    }

    /// How an edit of the curve carries over a place on `old_path`.
    pub fn edit<'a>(&self, old_path: &'a Path) -> Rebind<'a> {
        match self.path.knot_count() == old_path.knot_count() {
            true => Rebind::KeepKnot(old_path),
            false => Rebind::Project(old_path),
        }
    }

    /// How a distance on `old_path`, which is that of `old`, carries over to this build.
    pub fn policy<'a>(&self, old: &Self, old_path: &'a Path, distance: f64) -> Rebind<'a> {
        if self.has_curve_of(old) {
            return self.edit(old_path);
        }
        Rebind::KeepDistance { cut: distance - self.distance(old.progress(distance), Wrap::Clamp) }
    }

    pub fn local_vector(&self, vector: DVec3) -> DVec3 {
        self.stretch.as_ref().map_or(vector, |stretch| stretch.inverse * vector)
    }

    /// The transform of a child of the path node that has this pose on `path`.
    #[inline]
    pub fn local(&self, pose: Pose) -> DAffine3 {
        let pose = affine(pose);
        self.stretch.as_ref().map_or(pose, |stretch| DAffine3 {
            matrix3: unscaled(stretch.inverse * pose.matrix3),
            translation: stretch.inverse * pose.translation,
        })
    }
}

impl Stretch {
    /// A scale leaves each point's Bézier parameter alone. What is not finite stays so.
    fn across(&self, [from, to]: [&Path; 2], at: f64, wrap: Wrap) -> f64 {
        let share = at / from.length();
        let laps = share.floor();
        if self.is_uniform || share == laps {
            return share * to.length();
        }
        let (end, way) = match wrap == Wrap::PingPong && laps % 2.0 != 0.0 {
            true => (laps + 1.0, -1.0),
            false => (laps, 1.0),
        };
        let within = (way * (at - end * from.length())).clamp(0.0, from.length());
        let found = from.parameter(within).and_then(|t| to.distance_at_parameter(t));
        found.map_or(f64::NAN, |within| end * to.length() + way * within)
    }
}
