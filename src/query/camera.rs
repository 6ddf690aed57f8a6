//! Camera rotations whose angular velocity does not jump at the knots.

use crate::error::{MAX_COORDINATE, Result, in_range, in_world, unit_vector};
use crate::frame::{Frame, PARALLEL, Pose, fade};
use crate::path::Path;
use fearless_simd::{Level, dispatch, prelude::*};
use glam::{DQuat, DVec3};

/// sin² 60° and sin² 80°: between these pitches a chord camera lets go of the horizon.
const HORIZON_FADE: (f64, f64) = (0.75, 0.97);
/// A chord camera's up is blended from frames that are at most this share of its chord apart.
const UP_SPACING: f64 = 1.0 / 3.0;
/// The fewest and the most such frames on a whole path.
const UP_COUNTS: (f64, f64) = (8.0, 1e12);
/// Their number halves as the chord grows. It fades into the next over this share of its range.
const UP_CROSSFADE: f64 = 0.15;

impl Path {
    /// The pose at a distance that faces `target`, with up as near as it can be to `up`, or to
    /// world up. On the target itself it faces along the path.
    #[inline]
    pub fn look_at(&self, distance: f64, target: DVec3, up: Option<DVec3>) -> Result<Pose> {
        let up = up.map_or(Ok(self.axes().rest().up), |up| unit_vector("up", up))?;
        let base = self.camera_base(self.on_path("distance", distance)?);
        Ok(self.aim(base, in_world("target", target)? - base.position, up))
    }

    /// The pose at a distance that faces along the chord from the point `behind` to the point
    /// `ahead`. It keeps the horizon level where the path does, and banks and loops with it.
    #[inline]
    pub fn look_along(&self, distance: f64, behind: f64, ahead: f64) -> Result<Pose> {
        let distance = self.on_path("distance", distance)?;
        let from = self.extended(distance - in_range("behind", behind, 0.0, MAX_COORDINATE)?);
        let to = self.extended(distance + in_range("ahead", ahead, 0.0, MAX_COORDINATE)?);
        let up = match self.is_upright() || self.axes().is_planar() {
            true => self.axes().rest().up,
            false => self.steady_up(distance, behind + ahead),
        };
        Ok(self.aim(self.camera_base(distance), to - from, up))
    }

    /// The path's up, smoothed as a chord smooths its tangent. Frames at fixed distances are
    /// blended by a quadratic B-spline, so the rate of roll is continuous whatever they do.
    fn steady_up(&self, distance: f64, chord: f64) -> DVec3 {
        let blend = |count| dispatch!(self.level(), simd => self.blended_up(simd, distance, count));
        // A power of two, so that the frames stay where they are while a host varies the chord.
        let wanted = (self.length() / (UP_SPACING * chord)).clamp(UP_COUNTS.0, UP_COUNTS.1);
        let fewer = (1_u64 << (wanted as u64).ilog2()) as f64;
        match (wanted / fewer - 1.0) / UP_CROSSFADE {
            1.0.. => blend(2.0 * fewer),
            share => blend(fewer).lerp(blend(2.0 * fewer), share),
        }
    }

    /// The blend of `count` even frames along the path.
    #[inline(always)]
    fn blended_up<S: Simd>(&self, simd: S, distance: f64, count: f64) -> DVec3 {
        let (spacing, along) = (self.length() / count, distance * (count / self.length()));
        let middle = (along + 0.5) as i64 as f64;
        let (late, early) = (0.5 + (along - middle), 0.5 - (along - middle));
        let mut frames = [DQuat::IDENTITY; 3];
        for (frame, index) in frames.iter_mut().zip([middle - 1.0, middle, middle + 1.0]) {
            let wraps = self.is_closed() && !(0.0..=count).contains(&index);
            let index =
                if wraps { index - count.copysign(index) } else { index.max(0.0).min(count) };
            *frame = self.unscaled_pose(simd, index * spacing).rotation;
        }
        let rest = self.axes().rest();
        banked_up(frames[0], &rest) * (0.5 * early * early)
            + banked_up(frames[1], &rest) * (0.5 + early * late)
            + banked_up(frames[2], &rest) * (0.5 * late * late)
    }

    /// The path's pose, or an upright one if it has none. Its quaternion is only near unit length.
    #[inline(always)]
    fn camera_base(&self, distance: f64) -> Pose {
        if self.has_frames() {
            return dispatch!(Level::baseline(), simd => self.unscaled_pose(simd, distance));
        }
        let rotation = self.axes().facing(self.forward_on(distance), self.axes().rest().up);
        Pose { position: self.point_on(distance), rotation }
    }

    /// The point at any distance: wrapped, or straight on past an open end.
    #[inline(always)]
    fn extended(&self, distance: f64) -> DVec3 {
        #[cold]
        fn beyond(path: &Path, distance: f64) -> DVec3 {
            let end = distance.clamp(0.0, path.length());
            match path.is_closed() {
                true => path.point_on(distance.rem_euclid(path.length())),
                false => path.point_on(end) + path.forward_on(end) * (distance - end),
            }
        }
        match distance >= 0.0 && distance <= self.length() {
            true => self.point_on(distance),
            false => beyond(self, distance),
        }
    }

    #[inline(always)]
    fn aim(&self, base: Pose, sight: DVec3, up: DVec3) -> Pose {
        let axes = self.axes();
        let sight = if axes.is_planar() { sight.with_z(0.0) } else { sight };
        let up = if axes.is_planar() { axes.rest().right.cross(sight) } else { up };
        let (side, range, least) = (sight.cross(up), sight.length_squared(), self.resolution());
        let width = side.length_squared();
        let rotation = match range > least * least
            && width > PARALLEL * PARALLEL * range * up.length_squared()
        {
            true => {
                let (forward, side) = (sight * range.sqrt().recip(), side * width.sqrt().recip());
                axes.rotation(forward, side.cross(forward))
            }
            false => self.aim_blind(base, sight, up),
        };
        Pose { rotation: rotation * 1.0_f64.copysign(rotation.dot(base.rotation)), ..base }
    }

    /// For a sight that is too short to give a direction, or lies along up.
    #[cold]
    fn aim_blind(&self, base: Pose, sight: DVec3, up: DVec3) -> DQuat {
        let (axes, travel) = (self.axes(), self.axes().frame(base));
        match sight.length() > self.resolution() {
            // The top of the view points back down the path.
            true => axes.facing(sight.normalize(), travel.forward * -sight.dot(up).signum()),
            false if axes.is_planar() => {
                axes.facing(travel.forward, axes.rest().right.cross(travel.forward))
            }
            false => axes.facing(travel.forward, up),
        }
    }
}

/// A frame's up with its pitch taken out, which is world up wherever the path is level.
#[inline(always)]
fn banked_up(rotation: DQuat, rest: &Frame) -> DVec3 {
    let (forward, up, (start, end)) = (rotation * rest.forward, rotation * rest.up, HORIZON_FADE);
    let sine = forward.dot(rest.up);
    let lean = sine * up.dot(rest.up) * fade(sine, start, end);
    up + forward * (lean / (1.0 - (sine * sine).min(end)))
}
