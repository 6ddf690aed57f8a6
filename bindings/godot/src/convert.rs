//! Godot's floats to and from the core's doubles. 2D is the plane z = 0.

use arcway::{DAffine3, DVec3};
use glam::DMat3;
use godot::builtin::{Basis, Transform2D, Transform3D, Vector2, Vector3};
use godot::classes::MultiMesh;

pub trait Convert {
    type Wide;
    fn widen(self) -> Self::Wide;
    fn narrow(wide: Self::Wide) -> Self;
}

impl Convert for Vector3 {
    type Wide = DVec3;

    fn widen(self) -> DVec3 {
        DVec3::new(self.x.into(), self.y.into(), self.z.into())
    }

    fn narrow(wide: DVec3) -> Self {
        Self::new(wide.x as f32, wide.y as f32, wide.z as f32)
    }
}

impl Convert for Vector2 {
    type Wide = DVec3;

    fn widen(self) -> DVec3 {
        DVec3::new(self.x.into(), self.y.into(), 0.0)
    }

    fn narrow(wide: DVec3) -> Self {
        Self::new(wide.x as f32, wide.y as f32)
    }
}

impl Convert for Transform3D {
    type Wide = DAffine3;

    fn widen(self) -> DAffine3 {
        let [x, y, z] = self.basis.rows;
        let matrix3 = DMat3::from_cols(x.widen(), y.widen(), z.widen()).transpose();
        DAffine3 { matrix3, translation: self.origin.widen() }
    }

    fn narrow(wide: DAffine3) -> Self {
        let DMat3 { x_axis, y_axis, z_axis } = wide.matrix3.transpose();
        let rows = [Vector3::narrow(x_axis), Vector3::narrow(y_axis), Vector3::narrow(z_axis)];
        Self::new(Basis { rows }, Vector3::narrow(wide.translation))
    }
}

impl Convert for Transform2D {
    type Wide = DAffine3;

    fn widen(self) -> DAffine3 {
        DAffine3::from_cols(self.a.widen(), self.b.widen(), DVec3::Z, self.origin.widen())
    }

    fn narrow(wide: DAffine3) -> Self {
        let DMat3 { x_axis, y_axis, .. } = wide.matrix3;
        let origin = Vector2::narrow(wide.translation);
        Self::from_cols(Vector2::narrow(x_axis), Vector2::narrow(y_axis), origin)
    }
}

#[inline]
pub fn affine(pose: arcway::Pose) -> DAffine3 {
    DAffine3::from_rotation_translation(pose.rotation, pose.position)
}

/// The reverse of `affine`, for a rigid transform that does not mirror.
pub fn pose(rigid: DAffine3) -> Option<arcway::Pose> {
    let rotation = || arcway::DQuat::from_mat3(&rigid.matrix3).normalize();
    (rigid.matrix3.determinant() > 0.0)
        .then(|| arcway::Pose { position: rigid.translation, rotation: rotation() })
}

/// Godot's `orthonormalized`, in doubles and with z kept first, since that is the way a node faces.
pub fn unscaled(basis: DMat3) -> DMat3 {
    let z = basis.z_axis.normalize();
    let y = basis.y_axis.reject_from_normalized(z).normalize();
    let x = basis.x_axis.reject_from_normalized(z).reject_from_normalized(y).normalize();
    DMat3::from_cols(x, y, z)
}

/// A transform less its scale and skew. It may still mirror.
pub fn rigid(transform: DAffine3) -> DAffine3 {
    DAffine3 { matrix3: unscaled(transform.matrix3), ..transform }
}

pub const TRANSFORM_FLOATS: usize = 12;

/// The floats that each instance has in a 3D `MultiMesh`'s buffer.
pub fn instance_stride(multimesh: &MultiMesh) -> usize {
    let extras = [multimesh.is_using_colors(), multimesh.is_using_custom_data()];
    TRANSFORM_FLOATS + 4 * extras.map(usize::from).iter().sum::<usize>()
}

#[inline]
pub fn write_instance(transform: DAffine3, floats: &mut [f32]) {
    let Transform3D { basis: Basis { rows: [x, y, z] }, origin } = Transform3D::narrow(transform);
    floats[..TRANSFORM_FLOATS].copy_from_slice(&[
        x.x, x.y, x.z, origin.x, y.x, y.y, y.z, origin.y, z.x, z.y, z.z, origin.z,
    ]);
}
