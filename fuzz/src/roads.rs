//! Meshes, even placing and reading back.

use crate::checks::{Output, listed, succeeded};
use crate::input::Input;
use crate::queries::MAX_LINES;
use arcway::ffi::*;
use arcway::*;

const ROOM: usize = 64;

pub fn extrude(input: &Input, source: &Path) {
    let profile = input.list(5, || ProfilePoint { right: input.number(), up: input.number() });
    let channel = || i64::from(input.choice(3)) - 1;
    let options = RawMeshOptions {
        shape: input.choice(3),
        width: input.up_to(8.0),
        radius: input.up_to(8.0),
        sides: input.choice(9) as u32,
        profile: input.array(&profile),
        profile_count: input.count(&profile),
        // A finer mesh is allowed, but only spends the fuzzer's time.
        deviation: input.up_to(1.0).max(1e-4 * (source.length() + 8.0)),
        spacing: if input.flag() { source.length() / 7.0 } else { 0.0 },
        uv_length: input.up_to(9.0),
        width_channel: channel(),
        height_channel: channel(),
        ..arcway_default_mesh_options()
    };
    let is_huge = |size: f64| size.abs() > 1e3 && size.abs() < 1e13;
    let sizes = profile.iter().flat_map(|point| [point.right, point.up]);
    if sizes.chain([options.width, options.radius]).any(is_huge) {
        return;
    }
    let [mut positions, mut normals, mut uvs] = [3, 3, 2].map(|n| Output::<f32>::new(n * ROOM));
    let (mut indices, mut size) = ([0; ROOM], MeshSize::default());
    let buffers = RawMeshBuffers {
        positions: positions.pointer(),
        normals: normals.pointer(),
        uvs: uvs.pointer(),
        vertex_capacity: input.below(ROOM),
        indices: indices.as_mut_ptr(),
        index_capacity: input.below(ROOM),
    };
    let (path, options) = (input.pointer(source), input.pointer(&options));
    let status = unsafe { arcway_path_extrude(path, options, &buffers, &mut size) };
    let written = size.vertex_count.min(buffers.vertex_capacity);
    [(positions, 3), (normals, 3), (uvs, 2)]
        .iter()
        .for_each(|(out, n)| out.check(status, n * written));
    if succeeded(status) {
        assert!(indices.iter().all(|&index| index == 0 || (index as usize) < size.vertex_count));
    }
}

pub fn read_back(input: &Input, source: &Path) {
    let (path, mut interpolation) = (input.pointer(source), 0);
    let (start, spacing, id) = (input.distance(source), input.distance(source), input.below(2));
    unsafe {
        listed(input, |out, room, count| arcway_path_knots(path, out, room, count));
        listed(input, |out, room, count| arcway_path_channel_ids(path, out, room, count));
        listed(input, |out, room, count| arcway_path_timing_keys(path, out, room, count));
        listed(input, |out, room, count| arcway_path_gaps(path, out, room, count));
        listed(input, |out, room, count| {
            arcway_path_channel_keys(path, id as u32, &mut interpolation, out, room, count)
        });
        if !(MAX_LINES..MAX_MESH_DISTANCES as f64).contains(&(source.length() / spacing)) {
            listed(input, |out, room, count| {
                arcway_path_spaced_distances(
                    path,
                    start,
                    spacing,
                    input.choice(2),
                    out,
                    room,
                    count,
                )
            });
        }
    }
}
