//! A path's poses as floats, in one flat buffer that a processor or a shader reads.

mod fit;
mod grid;
mod read;
mod table;

pub use table::BAKED_FORMAT;

use crate::error::{Cause, Error, Result, finite, in_range, in_world};
use crate::frame::Axes;
use crate::path::Path;
use bytemuck::{Pod, Zeroable};
use fearless_simd::Level;
use fit::Fitter;
use glam::DVec3;
use grid::Grid;
use table::Table;

/// The most spans in a baked path. They would take about 3 GB.
pub const MAX_BAKED_SPANS: usize = 16_777_216;

/// The text of the GLSL include that reads [`Baked::data`].
pub const BAKED_GLSL: &str = include_str!("../../shaders/arcway.glsl");
/// The same in HLSL.
pub const BAKED_HLSL: &str = include_str!("../../shaders/arcway.hlsl");

/// The default, and the default as a share of the length for a path shorter than 1.
const DEFAULT_TOLERANCE: f64 = 1e-4;
const DEFAULT_ANGLE_TOLERANCE: f64 = 1e-3;
/// A path's own frames promise no better than the least. Past the most, a fit means nothing.
const ANGLE_TOLERANCES: (f64, f64) = (1e-4, 1.0);
/// A fit cannot follow the rounding in a path's own positions, which is a few of these for each
/// unit of its coordinates and length.
const NOISE: f64 = 32.0 * f64::EPSILON;
/// Terms that matter to a smaller tolerance are too small for floats.
const LEAST_TOLERANCE: f64 = 1e-24;

/// How to bake a path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BakeOptions {
    /// How far a position may be from the path's, before the rounding of floats. The default is
    /// 1e-4, or that share of a length under 1.
    pub tolerance: Option<f64>,
    /// How far a rotation may be from the path's, from 1e-4 to 1 radians. The default is 1e-3.
    pub angle_tolerance: Option<f64>,
    /// Positions are relative to this. Floats are finest near it.
    pub origin: DVec3,
}

/// A position and a rotation as floats.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct BakedPose {
    /// Relative to the origin that the path was baked with.
    pub position: [f32; 3],
    /// The quaternion's x, y, z and w.
    pub rotation: [f32; 4],
}

/// A path's poses as floats, within a checked tolerance: several times as quick to read as the
/// path, and readable by a shader.
///
/// It never changes, so any number of threads may read it. It does not need its path to live.
pub struct Baked {
    table: Table,
    grid: Grid,
    length: f64,
    level: Level,
    tolerance: f64,
    angle_tolerance: f64,
    origin: DVec3,
    /// The [`identity`] of its path.
    source: Identity,
}

type Identity = ([u64; 2], f64, Axes);

/// The same for paths that differ only in their markers, channels and gaps.
fn identity(path: &Path) -> Identity {
    ([path.version(), path.attached.frames_version], path.length(), path.axes())
}

impl Path {
    /// Fits floats to this path's poses. Corners stay sharp.
    ///
    /// ```
    /// # use arcway::*;
    /// # let path = Path::from_polyline(&[DVec3::ZERO, DVec3::Z * 10.0], &PathOptions::default())?;
    /// // `path` runs 10 along Z.
    /// let baked = path.bake(&BakeOptions::default())?;
    /// let mut sparks = [BakedPose::default(); 2];
    /// baked.poses(&[2.5, 5.0], &mut sparks)?;
    /// assert!((sparks[1].position[2] - 5.0).abs() < 1e-4);
    /// # Ok::<(), arcway::Error>(())
    /// ```
    pub fn bake(&self, options: &BakeOptions) -> Result<Baked> {
        self.check_frames()?;
        let (length, origin) = (self.length(), in_world("origin", options.origin)?);
        let tolerance = self.baking_tolerance(options.tolerance)?;
        let (least, most) = ANGLE_TOLERANCES;
        let angle_tolerance = options.angle_tolerance.unwrap_or(DEFAULT_ANGLE_TOLERANCE);
        let angle_tolerance = in_range("angle_tolerance", angle_tolerance, least, most)?;

        let grid = Grid::new(length);
        let fitted = Fitter { path: self, origin, grid, tolerance, angle_tolerance }.fit()?;
        let table = Table::new(&fitted.spans, &fitted.starts, grid, length)?;
        let (level, source) = (self.level(), identity(self));
        Ok(Baked { table, grid, length, level, tolerance, angle_tolerance, origin, source })
    }

    fn baking_tolerance(&self, asked: Option<f64>) -> Result<f64> {
        let bounds = self.bounds();
        let largest = bounds.min.abs().max(bounds.max.abs()).max_element();
        let least = (NOISE * (largest + self.length())).max(LEAST_TOLERANCE);
        match asked {
            Some(asked) if finite("tolerance", asked)? < least => {
                Err(Error::new("tolerance", Cause::Tolerance { asked, least }))
            }
            Some(asked) => Ok(asked),
            None => Ok(least.max(DEFAULT_TOLERANCE * self.length().min(1.0))),
        }
    }
}

impl Baked {
    /// The path's arc length.
    #[inline]
    pub fn length(&self) -> f64 {
        self.length
    }

    /// How far a position may be from the path's. The rounding of floats adds up to 2.4e-7 of its
    /// distance from the origin.
    pub fn tolerance(&self) -> f64 {
        self.tolerance
    }

    /// How far a rotation may be from the path's, in radians.
    pub fn angle_tolerance(&self) -> f64 {
        self.angle_tolerance
    }

    /// What positions are relative to.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// The buffer that the shader includes read. Its size is a multiple of 16.
    pub fn data(&self) -> &[u8] {
        self.table.bytes()
    }

    /// The bytes that it holds.
    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.data().len()
    }

    /// Passes the path that this was baked from, with any markers, channels or gaps.
    pub(crate) fn check_source(&self, path: &Path) -> Result<()> {
        if identity(path) != self.source {
            return Err(Error::new("baked", Cause::Invalid("was baked from another path")));
        }
        Ok(())
    }
}

impl std::fmt::Debug for Baked {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Baked")
            .field("length", &self.length)
            .field("tolerance", &self.tolerance)
            .field("spans", &self.table.span_count())
            .finish_non_exhaustive()
    }
}
