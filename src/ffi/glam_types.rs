//! glam's types as the binding generators must see them, since they cannot read another crate.
//! The layout test holds these to the real ones.

#![allow(missing_docs, reason = "x, y, z and w need no comment in the header")]

/// A point or a vector.
#[repr(C)]
pub struct DVec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A rotation. No rotation is 0, 0, 0, 1.
#[repr(C)]
pub struct DQuat {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub w: f64,
}

/// An affine transform, by its columns.
#[repr(C)]
pub struct DAffine3 {
    pub x_axis: DVec3,
    pub y_axis: DVec3,
    pub z_axis: DVec3,
    pub translation: DVec3,
}
