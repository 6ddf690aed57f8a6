//! The box round some points or cubics.

use super::Cubic;
use super::bernstein::roots;

use glam::DVec3;

/// A box along the axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least x, y and z.
    pub min: DVec3,
    /// The greatest x, y and z.
    pub max: DVec3,
}

impl Bounds {
    pub(super) const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    #[inline]
    pub(crate) fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::including)
    }

    /// The smallest box round these curves.
    pub(crate) fn tight(cubics: impl Iterator<Item = Cubic> + Clone) -> Self {
        let mut bounds = Self::around(cubics.clone().flat_map(|cubic| [cubic.start, cubic.end]));
        for cubic in cubics {
            if cubic.controls(DVec3::ZERO).into_iter().fold(bounds, Self::including) != bounds {
                let turns = (0..3).flat_map(|axis| roots(cubic.legs().0.map(|leg| leg[axis])));
                bounds = turns.map(|t| cubic.point(t)).fold(bounds, Self::including);
            }
        }
        bounds
    }

    /// The square of the way from a point to the box.
    #[inline]
    pub(crate) fn squared_gap(&self, point: DVec3) -> f64 {
        (self.min - point).max(point - self.max).max(DVec3::ZERO).length_squared()
    }

    #[inline]
    fn including(self, point: DVec3) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }
}
