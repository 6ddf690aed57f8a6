//! Which way a follower's pose faces.

use crate::frame::Axes;
use bytemuck::{CheckedBitPattern, NoUninit};
use glam::{DQuat, DVec3};

/// Which way a follower's pose faces.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Facing {
    /// As the path's frame does, so it backs up when it goes the other way.
    #[default]
    Path = 0,
    /// The way that it is going, or last went, so a patrol turns round.
    Travel = 1,
}

/// What a pose on a 2D path does where facing left would turn it upside down.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Upright {
    /// Nothing, which is right for a view from above.
    #[default]
    Off = 0,
    /// It rolls over, so a sprite is its own mirror image: upright, tilted, and facing left.
    Mirror = 1,
    /// It makes half a turn in the plane, so a sprite is upright and tilted, but still faces right.
    Tilt = 2,
}

/// A sprite this near to vertical is not yet upside down, so rounding cannot flick it on a ladder.
/// It is twice the angle that frames are good to.
const VERTICAL: f64 = 2e-4;

/// A frame's rotation, turned round if it should face `backwards`, and then kept upright.
#[inline]
pub(super) fn faced(axes: Axes, mut rotation: DQuat, backwards: bool, upright: Upright) -> DQuat {
    let rest = axes.rest();
    if backwards {
        rotation *= half_turn(if axes.is_planar() { rest.right } else { rest.up });
    }
    kept_upright(axes, rotation, upright, rest.up)
}

/// A rotation, turned over as `upright` says if it is upside down against `up`.
#[inline]
pub(super) fn kept_upright(axes: Axes, rotation: DQuat, upright: Upright, up: DVec3) -> DQuat {
    let rest = axes.rest();
    let is_upside_down = || axes.is_planar() && (rotation * rest.up).dot(up) < -VERTICAL;
    match upright {
        Upright::Mirror if is_upside_down() => rotation * half_turn(rest.forward),
        Upright::Tilt if is_upside_down() => rotation * half_turn(rest.right),
        _ => rotation,
    }
}

#[inline]
fn half_turn(axis: DVec3) -> DQuat {
    DQuat::from_vec4(axis.extend(0.0))
}

/// Whether a change of `angle` could alter what [`faced`] does to keep a rotation upright.
#[inline]
pub(super) fn is_near_vertical(axes: Axes, rotation: DQuat, angle: f64) -> bool {
    let up = axes.rest().up;
    axes.is_planar() && (rotation * up).dot(up).abs() <= VERTICAL + angle
}
