//! A position with a rotation, and the axis presets that give the rotation its meaning.

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use glam::{DMat3, DQuat, DVec3};

/// Within this angle of forward, `float` rounding would choose an up's direction.
pub(crate) const PARALLEL: f64 = 1e-5;

/// An engine's conventions: which of its axes are forward, up and right.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Axes {
    /// Left-handed: +Z forward, +Y up, +X right.
    #[default]
    Unity = 0,
    /// Right-handed: -Z forward, +Y up, +X right.
    Godot = 1,
    /// Right-handed: +Z forward, +Y up, -X right.
    Gltf = 2,
    /// Left-handed: +X forward, +Z up, +Y right.
    Unreal = 3,
    /// 2D in the XY plane: +X forward, +Y up. Right is +Z, out of the plane.
    PlaneYUp = 4,
    /// 2D in the XY plane with Y down the screen: +X forward, -Y up. Right is -Z.
    PlaneYDown = 5,
}

/// A position with unit, perpendicular directions.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Frame {
    /// Where it is.
    pub position: DVec3,
    /// The way it faces.
    pub forward: DVec3,
    /// The way its top points.
    pub up: DVec3,
    /// The way its right side points.
    pub right: DVec3,
}

/// A position with a unit quaternion, ready for an engine's transform.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Pose {
    /// Where it is.
    pub position: DVec3,
    /// Turns the engine's forward, up and right axes onto those of the frame.
    pub rotation: DQuat,
}

impl Axes {
    /// The frame at the origin with no rotation. Its `up` is world up.
    #[inline]
    pub fn rest(self) -> Frame {
        self.directions(DVec3::ZERO, DMat3::IDENTITY)
    }

    /// Whether this is one of the 2D presets.
    #[inline]
    pub fn is_planar(self) -> bool {
        matches!(self, Self::PlaneYUp | Self::PlaneYDown)
    }

    /// The frame that a pose stands for. Its quaternion may have any length but zero.
    #[inline(always)]
    pub fn frame(self, pose: Pose) -> Frame {
        // Dividing by the squared length spares a square root that normalising first would need.
        let [x, y, z, w] = pose.rotation.to_array();
        let scale = 2.0 / ((x * x + z * z) + (y * y + w * w));
        let turned = DMat3::from_cols(
            DVec3::new(
                1.0 - (y * y + z * z) * scale,
                (x * y + w * z) * scale,
                (x * z - w * y) * scale,
            ),
            DVec3::new(
                (x * y - w * z) * scale,
                1.0 - (x * x + z * z) * scale,
                (y * z + w * x) * scale,
            ),
            DVec3::new(
                (x * z + w * y) * scale,
                (y * z - w * x) * scale,
                1.0 - (x * x + y * y) * scale,
            ),
        );
        self.directions(pose.position, turned)
    }

    /// The directions that offsets and profiles call right and up. In 2D, right is in the plane,
    /// to the right of travel, and up is out of it.
    #[inline(always)]
    pub(crate) fn across(self, frame: &Frame) -> [DVec3; 2] {
        if self.is_planar() { [-frame.up, -frame.right] } else { [frame.right, frame.up] }
    }

    /// The pose that stands for a frame.
    pub fn pose(self, frame: Frame) -> Pose {
        Pose { position: frame.position, rotation: self.rotation(frame.forward, frame.up) }
    }

    /// The rotation onto a unit `forward` and a unit `up` perpendicular to it.
    #[inline(always)]
    pub(crate) fn rotation(self, forward: DVec3, up: DVec3) -> DQuat {
        let side = forward.cross(up);
        let [x, y, z] = match self {
            Self::Unity | Self::Gltf => [-side, up, forward],
            Self::Godot => [side, up, -forward],
            Self::Unreal => [forward, -side, up],
            Self::PlaneYUp => [forward, up, side],
            Self::PlaneYDown => [forward, -up, -side],
        };
        // Each row is the quaternion times four of one of its own parts. The largest is the exact one.
        let (sum, difference) = (x.x + y.y, x.x - y.y);
        let rows = [
            [(1.0 - z.z) + difference, x.y + y.x, x.z + z.x, y.z - z.y],
            [x.y + y.x, (1.0 - z.z) - difference, y.z + z.y, z.x - x.z],
            [x.z + z.x, y.z + z.y, (1.0 + z.z) - sum, x.y - y.x],
            [y.z - z.y, z.x - x.z, x.y - y.x, (1.0 + z.z) + sum],
        ];
        let choices = [usize::from(difference < 0.0), 2 + usize::from(sum > 0.0)];
        let row = choices[usize::from(z.z > 0.0)];
        DQuat::from_array(rows[row]) * (0.5 / rows[row][row].sqrt())
    }

    /// The rotation onto a unit `forward`, with up as near to `up` as it can be. Where the two are
    /// parallel it uses world up, or else pitches straight up or down from rest.
    pub(crate) fn facing(self, forward: DVec3, up: DVec3) -> DQuat {
        let rest = self.rest();
        let pitched = rest.forward * -forward.dot(rest.up).signum();
        let up = [up, rest.up, pitched].into_iter().find_map(|up| across(up, forward));
        self.rotation(forward, up.unwrap_or(pitched))
    }

    #[inline(always)]
    fn directions(self, position: DVec3, turned: DMat3) -> Frame {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = turned;
        let (forward, up, right) = match self {
            Self::Unity => (z, y, x),
            Self::Godot => (-z, y, x),
            Self::Gltf => (z, y, -x),
            Self::Unreal => (x, z, y),
            Self::PlaneYUp => (x, y, z),
            Self::PlaneYDown => (x, -y, -z),
        };
        Frame { position, forward, up, right }
    }
}

/// The direction of the part of `up` that lies across a unit `forward`, if there is one.
fn across(up: DVec3, forward: DVec3) -> Option<DVec3> {
    let rest = up.reject_from_normalized(forward);
    (rest.length() > PARALLEL * up.length()).then(|| rest.normalize())
}

/// 1 where the square of a pitch's sine is under `start`, easing to 0 where it is over `end`.
#[inline]
pub(crate) fn fade(sine: f64, start: f64, end: f64) -> f64 {
    let share = ((end - sine * sine) * (end - start).recip()).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Pose {
    /// Where `local`, given in this pose's own space, is in the world.
    #[inline]
    pub fn transform(self, local: Pose) -> Pose {
        Pose {
            position: self.position + self.rotation * local.position,
            rotation: self.rotation * local.rotation,
        }
    }

    /// The pose that undoes this one.
    #[inline]
    pub fn inverse(self) -> Pose {
        let rotation = self.rotation.conjugate();
        Pose { position: rotation * -self.position, rotation }
    }
}
