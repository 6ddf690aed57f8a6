//! Swept profiles.

use crate::attached::keyed;
use crate::shapes::{built, closed, hostile, polyline, saddle, square};
use crate::support::{assert_close, assert_near, between, even, in_cube, tracks};
use arcway::{
    Axes, Cause, DVec3, Gap, Interpolation, Key, MeshBuffers, MeshOptions, Path, PathOptions,
    Placement, Profile, ProfilePoint,
};
use fastrand::Rng;

struct Mesh {
    positions: Vec<DVec3>,
    normals: Vec<DVec3>,
    uvs: Vec<[f32; 2]>,
    triangles: Vec<[usize; 3]>,
}

fn mesh(path: &Path, options: MeshOptions) -> Mesh {
    let size = path.extrude(&options, MeshBuffers::default()).unwrap();
    let (mut positions, mut normals) =
        (vec![[f32::NAN; 3]; size.vertex_count], vec![[f32::NAN; 3]; size.vertex_count]);
    let (mut uvs, mut indices) =
        (vec![[f32::NAN; 2]; size.vertex_count], vec![u32::MAX; size.index_count]);
    let buffers = MeshBuffers {
        positions: &mut positions,
        normals: &mut normals,
        uvs: &mut uvs,
        indices: &mut indices,
    };
    assert_eq!(path.extrude(&options, buffers), Ok(size));
    let wide = |floats: Vec<[f32; 3]>| {
        floats.into_iter().map(|floats| DVec3::from(floats.map(f64::from))).collect::<Vec<_>>()
    };
    let (positions, normals) = (wide(positions), wide(normals));
    assert!(
        positions.iter().all(|position| position.is_finite())
            && normals.iter().all(|normal| (normal.length() - 1.0).abs() < 1e-5)
    );
    assert!(indices.iter().all(|&index| (index as usize) < size.vertex_count));
    Mesh {
        positions,
        normals,
        uvs,
        triangles: indices
            .as_chunks()
            .0
            .iter()
            .map(|corners| corners.map(|index| index as usize))
            .collect(),
    }
}

fn strip(width: f64, deviation: f64) -> MeshOptions<'static> {
    MeshOptions { profile: Profile::Strip(width), deviation, ..MeshOptions::default() }
}

impl Mesh {
    fn cross(&self, [a, b, c]: [usize; 3]) -> DVec3 {
        (self.positions[b] - self.positions[a]).cross(self.positions[c] - self.positions[a])
    }

    fn area(&self) -> f64 {
        self.triangles.iter().map(|&triangle| self.cross(triangle).length() / 2.0).sum()
    }

    /// How far the true sweep of each profile point gets from that point's line in the mesh.
    fn worst_gap(&self, path: &Path, profile: &[ProfilePoint], scale: impl Fn(f64) -> f64) -> f64 {
        let gap = |(index, point): (usize, &ProfilePoint)| {
            let line: Vec<_> =
                self.positions.iter().copied().skip(index).step_by(profile.len()).collect();
            let line = Path::from_polyline(
                &line,
                &PathOptions { orientation: arcway::Orientation::None, ..PathOptions::default() },
            )
            .unwrap();
            let truth = |at| {
                let frame = path.frame(at).unwrap();
                frame.position + frame.right * point.right * scale(at) + frame.up * point.up
            };
            even(path.length(), 4000)
                .map(|at| line.nearest(truth(at)).unwrap().gap)
                .fold(0.0, f64::max)
        };
        profile.iter().enumerate().map(gap).fold(0.0, f64::max)
    }
}

#[test]
fn the_deviation_holds_at_the_profiles_edges_under_roll_and_scale() {
    let mut random = Rng::with_seed(110);
    for round in 0..36 {
        let path = built(&tracks::winding(8, round), PathOptions::default());
        let at = |share: f64| share * path.length();
        let interpolation = [Interpolation::Linear, Interpolation::Smooth][round as usize % 2];
        let roll = [0.1, 0.3, 0.55, 0.9].map(|share| Key {
            at: at(share),
            value: between(&mut random, -1.0, 1.0) * [0.0, 0.5, 7.0][round as usize % 3],
        });
        let path = keyed(&path, interpolation, &[(at(0.2), 1.0), (at(0.25), 0.3), (at(0.7), 1.5)])
            .with_roll(&roll, interpolation, Placement::Distance)
            .unwrap();
        let profile = [(-2.0, 0.5), (-1.5, 0.0), (1.0, 0.0), (1.0, 1.0)]
            .map(|(right, up)| ProfilePoint { right, up });
        let (deviation, is_scaled) = ([0.001, 0.01, 0.1, 2.0][round as usize / 9], round % 5 < 2);
        let options = MeshOptions {
            profile: Profile::Points(&profile),
            deviation,
            width_channel: is_scaled.then_some(1),
            ..MeshOptions::default()
        };
        let worst = mesh(&path, options).worst_gap(&path, &profile, |at| {
            if is_scaled { path.channel(1, at).unwrap() } else { 1.0 }
        });
        // Nor is it wasteful.
        assert!(
            worst <= deviation && worst > 0.3 * deviation,
            "round {round}: {worst} for {deviation}"
        );
    }
}

#[test]
fn a_loose_deviation_drops_knots() {
    let mut random = Rng::with_seed(111);
    let waypoints: Vec<_> = (0..1000)
        .map(|step| {
            crate::untidy::heading(f64::from(step) / 300.0) * 300.0 + in_cube(&mut random, 0.02)
        })
        .collect();
    let profile = [-2.0, 2.0].map(|right| ProfilePoint { right, up: 0.0 });
    for path in [Path::from_waypoints, Path::from_polyline]
        .map(|build| build(&waypoints, &PathOptions::default()).unwrap())
    {
        let loose = mesh(&path, strip(4.0, 1.0));
        assert!(
            loose.positions.len() < 100 && loose.worst_gap(&path, &profile, |_| 1.0) <= 1.0,
            "{}",
            loose.positions.len()
        );
        let spaced = mesh(&path, MeshOptions { spacing: Some(5.0), ..strip(4.0, 1.0) });
        assert!(spaced.uvs.windows(2).all(|pair| pair[1][1] - pair[0][1] <= 5.001));
    }
}

#[test]
fn fronts_and_normals_face_out_for_each_engine() {
    // Unity and glTF take the front from (b − a) × (c − a), and Godot and Unreal from its opposite.
    for (axes, sign) in [
        (Axes::Unity, 1.0),
        (Axes::Gltf, 1.0),
        (Axes::Godot, -1.0),
        (Axes::Unreal, -1.0),
        (Axes::PlaneYUp, 1.0),
    ] {
        let waypoints: Vec<_> = saddle()
            .iter()
            .map(|&point| if axes.is_planar() { point.with_z(0.0) } else { point } * 10.0)
            .collect();
        let path = Path::from_waypoints(&waypoints, &PathOptions { axes, ..closed() }).unwrap();
        let [flat, tube] = [Profile::Strip(1.0), Profile::Tube { radius: 0.5, sides: 8 }]
            .map(|profile| mesh(&path, MeshOptions { profile, ..MeshOptions::default() }));
        for mesh in [&flat, &tube] {
            assert!(mesh.triangles.iter().all(|&triangle| {
                mesh.cross(triangle).normalize().dot(mesh.normals[triangle[0]]) * sign > 0.8
            }));
        }
        let frame = path.frame(0.0).unwrap();
        assert_near(flat.normals[0], if axes.is_planar() { -DVec3::Z } else { frame.up }, 1e-6);
        assert_near(tube.normals[3], (tube.positions[3] - frame.position) * 2.0, 1e-5);
    }
}

#[test]
fn a_closed_path_has_no_seam_and_uvs_go_by_distance() {
    let ring = Path::from_waypoints(&saddle(), &closed()).unwrap();
    for path in [ring.clone(), square()] {
        let tube = mesh(
            &path,
            MeshOptions {
                profile: Profile::Tube { radius: 0.3, sides: 6 },
                uv_length: 3.0,
                ..MeshOptions::default()
            },
        );
        let last = tube.positions.len() - 7;
        assert_eq!(
            (&tube.positions[..7], &tube.normals[..7]),
            (&tube.positions[last..], &tube.normals[last..])
        );
        assert_eq!(
            (tube.positions[0], tube.normals[0], tube.uvs[6][0]),
            (tube.positions[6], tube.normals[6], 1.0)
        );
        assert_eq!(f64::from(tube.uvs[last][1]), (path.length() / 3.0).round());
    }
    let (open, origin) = (ring.slice(0.0, 40.0).unwrap(), DVec3::splat(5.0));
    let road = mesh(&open, MeshOptions { origin, ..strip(2.0, 0.01) });
    for (edges, uvs) in road.positions.chunks(2).zip(road.uvs.chunks(2)) {
        assert_near(
            edges[0].midpoint(edges[1]) + origin,
            open.position(uvs[0][1].into()).unwrap(),
            1e-5,
        );
    }
}

#[test]
fn corners_are_mitred_gaps_are_holes_and_repeated_points_are_creases() {
    let frame = mesh(&square(), strip(2.0, 0.01));
    assert_eq!(frame.triangles.len(), 8);
    assert_close(frame.area(), 12.0 * 12.0 - 8.0 * 8.0, 1e-5);
    let gaps = [Gap { from: 13.0, to: 15.0 }, Gap { from: 38.0, to: 3.0 }];
    assert_close(
        mesh(&square().with_gaps(&gaps, Placement::Distance).unwrap(), strip(2.0, 0.01)).area(),
        66.0,
        1e-5,
    );

    let line = keyed(
        &polyline([[0.0, 0.0, 0.0], [0.0, 0.0, 10.0]]),
        Interpolation::Linear,
        &[(0.0, 1.0), (10.0, 6.0)],
    );
    let kerb = [(0.0, 0.0), (0.0, 1.0), (0.0, 1.0), (1.0, 1.0)]
        .map(|(right, up)| ProfilePoint { right, up });
    let ramp = mesh(
        &line,
        MeshOptions {
            profile: Profile::Points(&kerb),
            height_channel: Some(1),
            ..MeshOptions::default()
        },
    );
    assert_eq!(ramp.triangles.len(), 4);
    assert_near(ramp.normals[1], -DVec3::X, 1e-6);
    assert_near(ramp.normals[2], DVec3::new(0.0, 2.0, -1.0).normalize(), 1e-6);
}

#[test]
fn hostile_curves_give_sound_meshes_and_bad_options_are_named() {
    let mut random = Rng::with_seed(112);
    for round in 0..100 {
        let path = built(&hostile(&mut random), PathOptions { closed: round % 3 == 0, ..closed() });
        let size = path.length();
        assert!(mesh(&path, strip(size / 50.0, (size / 2000.0).max(1e-5))).positions.len() < 5000);
    }
    let ring = Path::from_waypoints(&saddle(), &closed()).unwrap();
    let refusal = |options| ring.extrude(&options, MeshBuffers::default()).unwrap_err();
    assert_eq!(refusal(strip(0.0, 1.0)).argument.name, "options.width");
    assert_eq!(refusal(strip(1.0, 0.0)).argument.name, "options.deviation");
    assert_eq!(
        refusal(MeshOptions { profile: Profile::Points(&[]), ..strip(1.0, 1.0) }).to_string(),
        "options.profile has no length"
    );
    assert!(matches!(
        refusal(MeshOptions { spacing: Some(1e-9), ..strip(1.0, 1.0) }).cause,
        Cause::TooLarge { .. }
    ));
    let wide =
        MeshOptions { profile: Profile::Tube { radius: 1e9, sides: 255 }, ..strip(1.0, 1e-6) };
    assert!(matches!(refusal(wide).cause, Cause::TooLarge { .. }));
}
