//! Writes a swept profile's vertices and triangles into the caller's buffers.

use super::profile::{Profile, Vertex, Vertices};
use super::rings::Extrusion;
use super::section::{Curve, Section};
use super::sieve::Rings;
use crate::error::{Cause, Error, Result, in_range, in_world};
use crate::frame::Axes;
use crate::output::Output;
use crate::path::Path;
use crate::track::Track;
use fearless_simd::dispatch;
use glam::{DVec2, DVec3};

/// The most vertices that one mesh may ask for.
pub const MAX_MESH_VERTICES: usize = 256_000_000;

/// How to make a mesh.
#[derive(Clone, Copy, Debug)]
pub struct MeshOptions<'a> {
    /// The shape that is swept.
    pub profile: Profile<'a>,
    /// How far the lines along the mesh may be from the true sweep of each point of the profile.
    pub deviation: f64,
    /// The furthest apart that two rings of vertices may be.
    pub spacing: Option<f64>,
    /// The distance over which v grows by 1. A closed path changes it a little, to end on a whole v.
    pub uv_length: f64,
    /// Positions are relative to this.
    pub origin: DVec3,
    /// A channel that multiplies the profile's right.
    pub width_channel: Option<u32>,
    /// A channel that multiplies the profile's up.
    pub height_channel: Option<u32>,
}

impl Default for MeshOptions<'_> {
    fn default() -> Self {
        Self {
            profile: Profile::Strip(1.0),
            deviation: 0.01,
            spacing: None,
            uv_length: 1.0,
            origin: DVec3::ZERO,
            width_channel: None,
            height_channel: None,
        }
    }
}

/// Where a mesh goes. Each array takes as much as fits, so any may be empty.
#[derive(Debug, Default)]
pub struct MeshBuffers<'a> {
    /// One for each vertex, as are the next two.
    pub positions: &'a mut [[f32; 3]],
    /// Of unit length.
    pub normals: &'a mut [[f32; 3]],
    /// u goes from 0 to 1 across the profile, and v grows with the distance.
    pub uvs: &'a mut [[f32; 2]],
    /// Three for each triangle, wound as the path's axes need.
    pub indices: &'a mut [u32],
}

/// How much there is of a mesh, whether or not it fitted.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MeshSize {
    /// Positions, normals and UVs.
    pub vertex_count: usize,
    /// Three for each triangle.
    pub index_count: usize,
}

pub(crate) struct Outputs<Vectors, Uvs, Indices> {
    pub positions: Vectors,
    pub normals: Vectors,
    pub uvs: Uvs,
    pub indices: Indices,
}

struct Writer<'a, Vectors, Uvs, Indices> {
    out: Outputs<Vectors, Uvs, Indices>,
    profile: &'a [Vertex],
    origin: DVec3,
    v_per_unit: f64,
    /// Whether a triangle's front is the side that (b − a) × (c − a) points away from.
    is_flipped: bool,
    size: MeshSize,
}

impl Path {
    /// Sweeps a profile along the path, leaving holes at its gaps. A first call with no buffers
    /// gives their size.
    ///
    /// ```
    /// # use arcway::*;
    /// # let path = Path::from_polyline(&[DVec3::ZERO, DVec3::Z * 10.0], &PathOptions::default())?;
    /// let road = MeshOptions { profile: Profile::Strip(8.0), ..MeshOptions::default() };
    /// let size = path.extrude(&road, MeshBuffers::default())?;
    /// let (mut positions, mut indices) = (vec![[0.0; 3]; size.vertex_count], vec![0; size.index_count]);
    /// path.extrude(&road, MeshBuffers { positions: &mut positions, indices: &mut indices, ..Default::default() })?;
    /// assert_eq!((positions[0], indices.len()), ([-4.0, 0.0, 0.0], 6));
    /// # Ok::<(), arcway::Error>(())
    /// ```
    pub fn extrude(&self, options: &MeshOptions, out: MeshBuffers) -> Result<MeshSize> {
        let MeshBuffers { positions, normals, uvs, indices } = out;
        self.write_mesh(options, Outputs { positions, normals, uvs, indices })
    }

    pub(crate) fn write_mesh<V: Output<[f32; 3]>>(
        &self,
        options: &MeshOptions,
        out: Outputs<V, impl Output<[f32; 2]>, impl Output<u32>>,
    ) -> Result<MeshSize> {
        let mut profile = Vertices::new();
        options.profile.vertices(&mut profile)?;
        let whole = self.whole_leg()?;
        let curve =
            Curve { geometry: &whole.geometry, rotations: whole.rotations()?, axes: self.axes() };
        let extrusion = self.extrusion(curve, options, &profile)?;
        let repeats =
            self.length() / in_range("options.uv_length", options.uv_length, 1e-9, f64::MAX)?;
        let repeats = if self.is_closed() { libm::round(repeats).max(1.0) } else { repeats };
        let rest = self.axes().rest();
        let [right, up] = self.axes().across(&rest);
        let is_against = matches!(self.axes(), Axes::Godot | Axes::Unreal);
        let mut writer = Writer {
            out,
            profile: &profile,
            origin: in_world("options.origin", options.origin)?,
            v_per_unit: repeats / self.length(),
            is_flipped: (rest.forward.cross(right).dot(up) < 0.0) != is_against,
            size: MeshSize::default(),
        };
        dispatch!(self.level(), simd => extrusion.place(simd, &mut writer));
        Ok(writer.size)
    }

    fn extrusion<'a>(
        &'a self,
        curve: Curve<'a>,
        options: &MeshOptions,
        profile: &[Vertex],
    ) -> Result<Extrusion<'a>> {
        let channel = |id: Option<u32>| id.map(|id| self.channel_track(id)).transpose();
        let points = profile.iter().map(|vertex| vertex.point);
        let (least, most) =
            (points.clone().fold(DVec2::MAX, DVec2::min), points.fold(DVec2::MIN, DVec2::max));
        let corners = [least, most, least.with_x(most.x), most.with_x(least.x)];
        let extrusion = Extrusion {
            path: self,
            curve,
            scales: [channel(options.width_channel)?, channel(options.height_channel)?],
            corners: corners
                .into_iter()
                .take(if least.cmplt(most).all() { 4 } else { 2 })
                .collect(),
            size: most.max(-least),
            deviation: in_range(
                "options.deviation",
                options.deviation,
                curve.geometry.noise.fine,
                f64::MAX,
            )?
            .min(1e30),
            spacing: in_range(
                "options.spacing",
                options.spacing.unwrap_or(f64::MAX),
                f64::MIN_POSITIVE,
                f64::MAX,
            )?,
        };
        let (limit, vertices) =
            (MAX_MESH_VERTICES, |rings: f64| (rings * profile.len() as f64) as usize);
        if vertices(rough_bound(&extrusion)) > limit {
            let count = vertices(dispatch!(self.level(), simd => extrusion.most_rings(simd)));
            if count > limit {
                return Err(Error::new(
                    "options",
                    Cause::TooLarge { count, what: "vertices", limit },
                ));
            }
        }
        Ok(extrusion)
    }
}

/// Far more rings than there can be, at no cost. No span turns by much over a radian.
fn rough_bound(extrusion: &Extrusion) -> f64 {
    let (path, tracks) = (extrusion.path, extrusion.scales.iter().flatten());
    let ramps = tracks.clone().copied().chain(path.gap_track()).map(|track| track.ramps.len());
    let stretches = (extrusion.curve.geometry.spans.end() + ramps.sum::<usize>()) as f64;
    let reach = extrusion.size.length() * tracks.copied().map(Track::largest).fold(1.0, f64::max);
    let bend = 4.0 * path.length() / stretches + 32.0 * reach;
    stretches * (4.0 + (bend / (4.0 * extrusion.deviation)).sqrt())
        + path.length() / extrusion.spacing
}

impl<V: Output<[f32; 3]>, U: Output<[f32; 2]>, I: Output<u32>> Rings for Writer<'_, V, U, I> {
    #[inline(always)]
    fn add(&mut self, section: &Section, is_joined: bool) {
        let (first, width) = (self.size.vertex_count, self.profile.len());
        let Outputs { positions, normals, uvs, indices } = &mut self.out;
        let (section, v) = (
            Section { position: section.position - self.origin, ..*section },
            (section.distance * self.v_per_unit) as f32,
        );
        for (index, vertex) in (first..).zip(self.profile) {
            if index < positions.room() {
                positions.put(index, section.point(vertex.point).as_vec3().to_array());
            }
            if index < normals.room() {
                normals
                    .put(index, section.normal(vertex.point, vertex.normal).as_vec3().to_array());
            }
            if index < uvs.room() {
                uvs.put(index, [vertex.u, v]);
            }
            if is_joined && vertex.leads_on {
                let (behind, ahead) = ((index - width) as u32, index as u32);
                let (second, third) =
                    if self.is_flipped { (behind + 1, ahead) } else { (ahead, behind + 1) };
                let room = indices.room();
                for (slot, corner) in (self.size.index_count..room).zip([
                    behind,
                    second,
                    third,
                    third,
                    second,
                    ahead + 1,
                ]) {
                    indices.put(slot, corner);
                }
                self.size.index_count += 6;
            }
        }
        self.size.vertex_count += width;
    }
}
