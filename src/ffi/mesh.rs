//! Meshes, and placing things along a path.

use super::pointers::{ask, give_all, item, list, optional, output};
use super::status::Status;
use crate::error::{Result, choice, in_range};
use crate::mesh::{MeshOptions, MeshSize, Outputs, Profile, ProfilePoint};
use crate::path::Path;
use bytemuck::CheckedBitPattern;
use glam::DVec3;

/// What a mesh sweeps along a path.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
pub enum MeshShape {
    /// A flat strip of some width, centred on the path and facing up.
    Strip = 0,
    /// A tube of some radius and sides round the path, facing outwards.
    Tube = 1,
    /// The caller's own points.
    Profile = 2,
}

/// How to make a mesh. Start from arcway_default_mesh_options.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RawMeshOptions {
    /// How far the lines along the mesh may be from the true sweep of each point of the profile.
    pub deviation: f64,
    /// If not 0, the furthest apart that two rings of vertices may be.
    pub spacing: f64,
    /// The distance over which v grows by 1. A closed path changes it a little, to end on a whole v.
    pub uv_length: f64,
    /// Positions are relative to this.
    pub origin: DVec3,
    /// Of a strip.
    pub width: f64,
    /// Of a tube.
    pub radius: f64,
    /// How many faces go round a tube.
    pub sides: u32,
    /// An ArcwayMeshShape.
    pub shape: i32,
    /// A channel that multiplies the profile's right, or -1.
    pub width_channel: i64,
    /// A channel that multiplies the profile's up, or -1.
    pub height_channel: i64,
    /// For ARCWAY_MESH_SHAPE_PROFILE: a line that faces up where it runs to the right. A point
    /// given twice is a crease, and a last point that is the first closes it smoothly.
    pub profile: *const ProfilePoint,
    /// The number of those points.
    pub profile_count: usize,
}

/// Where a mesh goes. Each array takes as much as fits, and any may be NULL.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RawMeshBuffers {
    /// Three floats a vertex.
    pub positions: *mut f32,
    /// Three floats a vertex, of unit length.
    pub normals: *mut f32,
    /// Two floats a vertex. u goes from 0 to 1 across the profile, and v grows with the distance.
    pub uvs: *mut f32,
    /// How many vertices each of those has room for.
    pub vertex_capacity: usize,
    /// Three for each triangle, wound as the path's axes need.
    pub indices: *mut u32,
    /// How many indices there is room for.
    pub index_capacity: usize,
}

/// A strip 1 wide, within 0.01 of the truth.
#[unsafe(no_mangle)]
pub extern "C" fn arcway_default_mesh_options() -> RawMeshOptions {
    let MeshOptions { deviation, uv_length, origin, .. } = MeshOptions::default();
    RawMeshOptions {
        deviation,
        spacing: 0.0,
        uv_length,
        origin,
        width: 1.0,
        radius: 0.5,
        sides: 12,
        shape: MeshShape::Strip as i32,
        width_channel: -1,
        height_channel: -1,
        profile: std::ptr::null(),
        profile_count: 0,
    }
}

unsafe fn read_options<'a>(raw: &RawMeshOptions) -> Result<MeshOptions<'a>> {
    let channel = |name, id: i64| {
        in_range(name, id as f64, -1.0, u32::MAX.into()).map(|_| u32::try_from(id).ok())
    };
    Ok(MeshOptions {
        profile: match choice("options.shape", raw.shape)? {
            MeshShape::Strip => Profile::Strip(raw.width),
            MeshShape::Tube => Profile::Tube { radius: raw.radius, sides: raw.sides },
            MeshShape::Profile => {
                // SAFETY: the caller vouches for the pointer.
                Profile::Points(unsafe { list("options.profile", raw.profile, raw.profile_count)? })
            }
        },
        deviation: raw.deviation,
        spacing: (raw.spacing != 0.0).then_some(raw.spacing),
        uv_length: raw.uv_length,
        origin: raw.origin,
        width_channel: channel("options.width_channel", raw.width_channel)?,
        height_channel: channel("options.height_channel", raw.height_channel)?,
    })
}

/// Sweeps a profile along the path, leaving holes at its gaps. It writes what fits and gives the
/// whole size, so a first call with NULL `buffers` says how much room is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_extrude(
    path: *const Path,
    options: *const RawMeshOptions,
    buffers: *const RawMeshBuffers,
    out: *mut MeshSize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer, and for those in the two structs.
    unsafe {
        ask(path, out, |path| {
            let options = read_options(item("options", options)?)?;
            let none = std::mem::zeroed();
            let to = optional("buffers", buffers)?.unwrap_or(&none);
            let room = |array: *mut f32| if array.is_null() { 0 } else { to.vertex_capacity };
            let outputs = Outputs {
                positions: output("buffers.positions", to.positions.cast(), room(to.positions))?,
                normals: output("buffers.normals", to.normals.cast(), room(to.normals))?,
                uvs: output("buffers.uvs", to.uvs.cast(), room(to.uvs))?,
                indices: output(
                    "buffers.indices",
                    to.indices,
                    if to.indices.is_null() { 0 } else { to.index_capacity },
                )?,
            };
            path.write_mesh(&options, outputs)
        })
    }
}

/// Lists distances `spacing` apart, from `start`. If `fitted` is not 0 the spacing changes a
/// little, so that the last is as far from the end as the first is from the start. On a closed path
/// they go once round, and when fitted the last is one spacing short of the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_spaced_distances(
    path: *const Path,
    start: f64,
    spacing: f64,
    fitted: i32,
    out: *mut f64,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_all(out, capacity, count, |visit| {
            item("path", path)?
                .spaced_distances(start, spacing, fitted != 0)
                .map(|all| all.for_each(visit))
        })
    }
}
