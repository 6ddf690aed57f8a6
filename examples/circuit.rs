//! Turns a few waypoints into a banked three-lane circuit with kerbs and fence posts, and draws
//! its meshes as SVG on standard output.

use arcway::{
    Axes, DVec3, Interpolation, Key, MeshBuffers, MeshOptions, Path, PathOptions, Placement,
    Profile, ProfilePoint, Result, Smoothing,
};

#[rustfmt::skip]
const WAYPOINTS: [[f64; 3]; 9] = [
    [-10.0, 0.0, 42.0], [45.0, 0.0, 42.0], [80.0, 3.0, 12.0], [62.0, 7.0, -30.0], [22.0, 9.0, -28.0],
    [-12.0, 8.0, -8.0], [-52.0, 5.0, -28.0], [-84.0, 2.0, 2.0], [-60.0, 0.0, 38.0],
];
const LANE_WIDTH: f64 = 3.5;
const HALF_WIDTH: f64 = 1.5 * LANE_WIDTH;
/// Radians of bank for each unit of curvature.
const BANKING: f64 = 5.0;

/// A shape to draw: its corners and its colour.
type Face = (Vec<DVec3>, [f64; 3]);

fn main() -> Result<()> {
    let road = banked_road()?;
    let mut faces = mesh(&road, Profile::Strip(2.0 * HALF_WIDTH), |_| [105.0, 110.0, 120.0])?;
    let mut marks = Vec::new();
    for side in [-1.0, 1.0] {
        let kerb = [(-0.7, 0.0), (0.0, 0.25), (0.7, 0.0)]
            .map(|(right, up)| ProfilePoint { right: right + side * (HALF_WIDTH + 0.7), up });
        let stripes = |v: f32| if v % 2.0 < 1.0 { [235.0, 60.0, 55.0] } else { [250.0; 3] };
        faces.extend(mesh(&road, Profile::Points(&kerb), stripes)?);

        // On a lane of their own, the posts are evenly spaced on both sides of a bend.
        let fence = road.offset(side * (HALF_WIDTH + 2.5), 0.0)?;
        for distance in fence.spaced_distances(0.0, 5.0, true)? {
            let foot = fence.position(distance)?;
            marks.push((vec![foot, foot + DVec3::Y * 2.2], [120.0, 80.0, 40.0]));
        }
        let line = road.offset(side * LANE_WIDTH / 2.0, 0.0)?;
        for distance in line.spaced_distances(0.0, 7.0, true)? {
            let ends = [line.position(distance)?, line.position(line.wrap(distance + 3.0)?)?];
            marks.push((ends.into(), [255.0; 3]));
        }
    }
    draw(&[faces, marks].concat());
    Ok(())
}

/// Leans into each bend, by the curvature at its knot.
fn banked_road() -> Result<Path> {
    let options = PathOptions {
        closed: true,
        smoothing: Smoothing::CubicSpline,
        axes: Axes::Godot,
        ..PathOptions::default()
    };
    let flat = Path::from_waypoints(&WAYPOINTS.map(DVec3::from_array), &options)?;
    let lean = |knot| {
        let at = flat.knot_distance(knot)?;
        Ok(Key { at, value: BANKING * flat.curvature(at)?.dot(flat.frame(at)?.right) })
    };
    let roll = (0..WAYPOINTS.len()).map(lean).collect::<Result<Vec<_>>>()?;
    flat.with_roll(&roll, Interpolation::Smooth, Placement::Distance)
}

/// The triangles of a swept profile, coloured by their v and lit from one side.
fn mesh(path: &Path, profile: Profile, colour: impl Fn(f32) -> [f64; 3]) -> Result<Vec<Face>> {
    let options = MeshOptions { profile, deviation: 0.05, uv_length: 4.0, ..Default::default() };
    let size = path.extrude(&options, MeshBuffers::default())?;
    let (mut positions, mut indices) =
        (vec![[0.0; 3]; size.vertex_count], vec![0; size.index_count]);
    let (mut normals, mut uvs) = (positions.clone(), vec![[0.0; 2]; size.vertex_count]);
    let (positions, normals, uvs) = (&mut positions, &mut normals, &mut uvs);
    path.extrude(&options, MeshBuffers { positions, normals, uvs, indices: &mut indices })?;

    let wide = |floats: [f32; 3]| DVec3::from(floats.map(f64::from));
    let face = |triangle: &[u32]| {
        let corners = triangle.iter().map(|&index| index as usize);
        let first = corners.clone().min().unwrap_or_default();
        let light = wide(normals[first]).dot(DVec3::new(0.4, 0.9, 0.3)).min(1.0);
        let shade = colour(uvs[first][1]).map(|part| part * light);
        (corners.map(|index| wide(positions[index])).collect(), shade)
    };
    Ok(indices.chunks(3).map(face).collect())
}

fn draw(faces: &[Face]) {
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 400">"#);
    println!(r##"<rect width="880" height="400" fill="#dcebd0"/>"##);
    for (corners, [red, green, blue]) in faces {
        let on_page = |point: &DVec3| {
            format!("{:.1} {:.1}", 450.0 + 4.5 * point.x, 200.0 + 3.5 * point.z - 3.0 * point.y)
        };
        let points: Vec<_> = corners.iter().map(on_page).collect();
        let colour = format!("#{:02x}{:02x}{:02x}", *red as u8, *green as u8, *blue as u8);
        println!(r#"<path d="M{}Z" fill="{colour}" stroke="{colour}"/>"#, points.join("L"));
    }
    println!("</svg>");
}
