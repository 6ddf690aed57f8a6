//! Reading a path at one distance.

use super::Path;
use super::leg::Legs;
use super::reading::{
    Curvatures, Forwards, Frames, Parameters, Poses, Positions, Reading, to_pose, unscaled,
};
use crate::error::{Result, finite, in_range};
use crate::frame::{Frame, Pose};
use crate::output::Output;
use fearless_simd::{Level, Simd, dispatch};
use glam::DVec3;

/// A distance this far outside the path, as a share of its length, is the end after rounding.
/// A trip through `float` costs 6e-8.
pub(super) const END_SLACK: f64 = 1e-6;

impl Path {
    /// The point at a distance.
    #[inline(always)]
    pub fn position(&self, distance: f64) -> Result<DVec3> {
        self.read(Positions, distance)
    }

    /// The unit direction of travel, whatever the orientation. On a corner it is the outgoing one.
    #[inline(always)]
    pub fn forward(&self, distance: f64) -> Result<DVec3> {
        self.read(Forwards, distance)
    }

    /// Towards the centre of the turn, with a length of one over its radius. Zero at a cusp.
    #[inline(always)]
    pub fn curvature(&self, distance: f64) -> Result<DVec3> {
        self.read(Curvatures, distance)
    }

    /// The position and quaternion at a distance.
    #[inline(always)]
    pub fn pose(&self, distance: f64) -> Result<Pose> {
        self.read(Poses, distance)
    }

    /// The position with its forward, up and right at a distance.
    #[inline(always)]
    pub fn frame(&self, distance: f64) -> Result<Frame> {
        self.read(Frames(self.axes), distance)
    }

    #[inline(always)]
    fn read<R: Reading>(&self, reading: R, distance: f64) -> Result<R::Answer> {
        let mut answer = [R::Answer::default()];
        self.write_one(reading, distance, &mut answer[..])?;
        Ok(answer[0])
    }

    /// Writes one answer. The usual way through calls nothing, so it has no registers to save.
    #[inline(always)]
    pub(crate) fn write_one<R: Reading>(
        &self,
        reading: R,
        distance: f64,
        mut out: impl Output<R::Answer>,
    ) -> Result<()> {
        #[cold]
        #[inline(never)]
        fn carefully<R: Reading>(
            path: &Path,
            reading: R,
            distance: f64,
            mut out: impl Output<R::Answer>,
        ) -> Result<()> {
            if R::IS_FRAMED {
                path.check_frames()?;
            }
            let distance = path.on_path("distance", distance)?;
            out.put(0, dispatch!(Level::baseline(), simd => path.read_on(simd, reading, distance)));
            Ok(())
        }
        let Legs::Whole(leg) = &self.legs else { return carefully(self, reading, distance, out) };
        let level = if R::IS_FRAMED { leg.geometry.level } else { Level::baseline() };
        dispatch!(level, simd => {
            let spans = &leg.geometry.spans;
            let is_usual = is_up_to(distance, self.length()) && (!R::IS_FRAMED || leg.rotations.is_some());
            let Some(span) = spans.guess(distance).filter(|_| is_usual) else {
                return carefully(self, reading, distance, out);
            };
            out.put(0, reading.at(simd, leg, spans.locate_in(span, distance), distance));
            Ok(())
        })
    }

    /// The answer at a distance on the path.
    #[inline(always)]
    pub(super) fn read_on<S: Simd, R: Reading>(
        &self,
        simd: S,
        reading: R,
        distance: f64,
    ) -> R::Answer {
        let (leg, local) = self.locate(distance);
        let place = leg.geometry.spans.locate(local);
        match self.is_route() {
            true => reading.on_route(simd, leg, place, local),
            false => reading.at(simd, leg, place, local),
        }
    }

    /// The point at a distance on the path. On a knot it is that knot exactly.
    #[inline(always)]
    pub(crate) fn point_on(&self, distance: f64) -> DVec3 {
        let (leg, local) = self.locate(distance);
        leg.geometry.position(local)
    }

    /// The direction at a distance on the path.
    pub(crate) fn forward_on(&self, distance: f64) -> DVec3 {
        let (leg, local) = self.locate(distance);
        leg.geometry.forward(local)
    }

    /// The pose at a distance on the path, with its quaternion only near unit length.
    #[inline(always)]
    pub(crate) fn unscaled_pose<S: Simd>(&self, simd: S, distance: f64) -> Pose {
        let (leg, local) = self.locate(distance);
        let place = leg.geometry.spans.locate(local);
        to_pose(leg.geometry.point(simd, place), unscaled(simd, leg, place) * f64::from(leg.sign))
    }

    /// The Bézier parameter at a distance. It counts knots: 2.5 is t = 0.5 after knot 2.
    #[inline(always)]
    pub fn parameter(&self, distance: f64) -> Result<f64> {
        self.read(Parameters, distance)
    }

    /// The distance at a Bézier parameter.
    pub fn distance_at_parameter(&self, parameter: f64) -> Result<f64> {
        let parameter = self.on_knots("parameter", parameter)?;
        let Some(route) = self.route() else {
            let geometry = &self.legs()[0].geometry;
            return Ok(geometry.distance(geometry.spot_at_parameter(parameter)));
        };
        Ok(match route.at_parameter(parameter) {
            (leg, 0.0) => leg.start,
            _ if parameter == self.intervals() as f64 => self.length(),
            (leg, within) => {
                leg.along(leg.geometry.distance(leg.portion().spot_at_parameter(within)))
            }
        })
    }

    /// The curve's own point at a Bézier parameter.
    pub fn position_at_parameter(&self, parameter: f64) -> Result<DVec3> {
        let parameter = self.on_knots("parameter", parameter)?;
        let (leg, spot) = match &self.legs {
            Legs::Whole(leg) => (leg, leg.geometry.spot_at_parameter(parameter)),
            Legs::Route(route, _) => {
                let (leg, within) = route.at_parameter(parameter);
                (leg, leg.portion().spot_at_parameter(within))
            }
        };
        Ok(leg.geometry.shape.point(spot.segment, spot.t))
    }

    /// The distance of a knot. On a closed path, `knot_count` is the return to the first.
    pub fn knot_distance(&self, knot: usize) -> Result<f64> {
        let parameter = in_range("knot", knot as f64, 0.0, self.intervals() as f64)?;
        match &self.legs {
            Legs::Whole(leg) => Ok(leg.geometry.knot_distance(knot)),
            Legs::Route(..) => self.distance_at_parameter(parameter),
        }
    }

    /// Any distance, brought into 0..length by whole laps.
    #[inline]
    pub fn wrap(&self, distance: f64) -> Result<f64> {
        // A tiny negative distance rounds up to a whole lap.
        let wrapped = finite("distance", distance)?.rem_euclid(self.length());
        Ok(if wrapped < self.length() { wrapped + 0.0 } else { 0.0 })
    }

    /// The shortest signed way from one distance to another, across the seam if that is shorter.
    pub fn shortest_way(&self, from: f64, to: f64) -> Result<f64> {
        let way = -self.on_path("from", from)? + self.on_path("to", to)?;
        let crosses_seam = self.is_closed() && way.abs() > self.length() / 2.0;
        Ok(if crosses_seam { way - self.length().copysign(way) } else { way })
    }

    /// Passes a distance on the path, and takes one just outside for the end.
    #[inline(always)]
    pub(crate) fn on_path(&self, name: &'static str, distance: f64) -> Result<f64> {
        up_to(name, distance, self.length())
    }

    pub(super) fn on_knots(&self, name: &'static str, parameter: f64) -> Result<f64> {
        up_to(name, parameter, self.intervals() as f64)
    }
}

#[inline(always)]
pub(crate) fn up_to(name: &'static str, value: f64, end: f64) -> Result<f64> {
    if is_up_to(value, end) { Ok(value) } else { outside(name, value, end) }
}

/// As unsigned integers, negative numbers and NaN are above every finite end.
#[inline(always)]
fn is_up_to(value: f64, end: f64) -> bool {
    value.to_bits() <= end.to_bits()
}

#[cold]
fn outside(name: &'static str, value: f64, end: f64) -> Result<f64> {
    let rounded = value >= -END_SLACK * end && value <= end + END_SLACK * end;
    if rounded { Ok(if value > 0.0 { end } else { 0.0 }) } else { in_range(name, value, 0.0, end) }
}
