//! One small test for each kind of fault that fuzzing has found.

use arcway::*;

fn polyline(points: &[[f64; 3]], options: &PathOptions) -> Path {
    let points: Vec<_> = points.iter().copied().map(DVec3::from).collect();
    Path::from_polyline(&points, options).unwrap()
}

#[test]
fn a_near_knot_just_past_a_window_does_not_hide_what_is_inside() {
    let points: Vec<_> = (0..=70).map(|x| [f64::from(x), 0.0, 0.0]).collect();
    let path = polyline(&points, &PathOptions::default());
    for middle in (1..68).map(f64::from) {
        let window = Window { distance: middle, radius: 1.5 };
        let nearest = path.nearest_within(DVec3::X * 70.0, window).unwrap();
        assert!((nearest.distance - (middle + 1.5)).abs() < 1e-9, "{nearest:?} in {window:?}");
    }
}
