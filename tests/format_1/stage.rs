//! The paths that the fixtures were saved on, and the way that each is played on. Release 0.1 ran
//! this same code to record them, so it must keep its meaning.

use arcway::*;

/// Closed and hilly, about 130 long, with markers on both sides of its seam and a speed channel.
pub fn circuit() -> Path {
    let points = [[0.0, 8.0, 0.0], [30.0, 1.0, 5.0], [40.0, 6.0, 30.0], [5.0, 0.0, 35.0]];
    let options = PathOptions { closed: true, ..PathOptions::default() };
    let path = Path::from_waypoints(&points.map(DVec3::from_array), &options).unwrap();
    dressed(&path, &[0.0, 0.0, 20.0, 20.0, 20.05, 77.7, path.length()])
}

/// Straight and 60 long, with a gap.
pub fn lane(x: f64) -> Path {
    let points = [DVec3::new(x, 0.0, 0.0), DVec3::new(x, 0.0, 60.0)];
    let path = Path::from_polyline(&points, &PathOptions::default()).unwrap();
    let path = path.with_gaps(&[Gap { from: 30.05, to: 30.3 }], Placement::Distance).unwrap();
    dressed(&path, &[0.0, 5.02, 5.04, 5.04, 5.08, 19.43, 19.46, 19.47, 42.01, 59.97, 59.99, 60.0])
}

/// Open and curved, about 60 long, with markers by knot. Each release measures those a little
/// differently.
pub fn bend() -> Path {
    let points = [[0.0, 0.0, 0.0], [13.0, 2.0, 11.0], [31.0, 1.0, 7.0], [44.0, 3.0, 26.0]];
    let path = Path::from_waypoints(&points.map(DVec3::from_array), &PathOptions::default());
    let markers =
        [(1.0, 1), (1.37, 2), (2.0, 3), (3.0, 4)].map(|(knot, id)| KnotMarker { knot, id });
    path.unwrap().with_knot_markers(&markers).unwrap()
}

fn dressed(path: &Path, distances: &[f64]) -> Path {
    let markers: Vec<_> =
        distances.iter().zip(1..).map(|(&distance, id)| Marker { distance, id }).collect();
    let keys = [(0.0, 9.0), (25.0, 25.0), (50.0, 6.0)].map(|(at, value)| Key { at, value });
    let marked = path.with_markers(&markers).unwrap();
    marked.with_channel(4, &keys, Interpolation::Linear, Placement::Distance).unwrap()
}

/// A wall across the lanes at z = 20, for a body that is a point.
pub fn wall(sweep: &Sweep) -> Result<Option<Hit>> {
    let fraction = (20.0 - sweep.from.z) / (sweep.to.z - sweep.from.z);
    let hit = Hit { fraction, normal: DVec3::NEG_Z, collider: 77, ..Hit::default() };
    Ok((sweep.from.z <= 20.0 && sweep.to.z > 20.0).then_some(hit))
}

/// Takes 50 steps of 0.21 s through a buffer of two. Gives each event as
/// `index,kind,id,lap,direction@time`, with the time counted from the first step.
pub fn play(mut advance: impl FnMut(f64, &mut [Event]) -> Step) -> Vec<String> {
    let (mut buffer, mut heard) = ([Event::default(); 2], Vec::new());
    for frame in 1..=50 {
        let mut dt = 0.21;
        loop {
            let step = advance(dt, &mut buffer);
            for Event { index, kind, id, lap, direction, time, .. } in &buffer[..step.event_count] {
                let time = f64::from(frame) * 0.21 - dt + time;
                heard.push(format!("{index},{kind:?},{id},{lap},{direction}@{time:.7}"));
            }
            if !step.more {
                break;
            }
            dt = step.time_left;
        }
    }
    heard
}
