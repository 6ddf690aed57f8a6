//! One small test for each kind of fault that hostile input has shown.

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

#[test]
fn a_deviation_that_needs_too_many_lines_is_refused() {
    let corner = |index: u32| DVec3::new(f64::from(index % 2), f64::from(index % 3), 0.0) * 1e5;
    let points: Vec<_> = (0..9000).map(corner).collect();
    let options = PathOptions { orientation: Orientation::None, ..PathOptions::default() };
    let bends = Path::from_waypoints(&points, &options).unwrap();
    let error = bends.mesh_distances(1e-5, None, |_| panic!("it began")).unwrap_err();
    assert!(error.argument.name == "deviation" && matches!(error.cause, Cause::TooLarge { .. }));

    let (lines, mut count) = (Path::from_polyline(&points, &options).unwrap(), 0);
    lines.mesh_distances(1e-5, None, |_| count += 1).unwrap();
    assert_eq!(count, points.len());
}

#[test]
fn a_tiny_curve_has_the_frames_of_a_large_one_or_no_length() {
    let points = [[2.0, 6.0, 6.0], [4.0, 4.0, 4.0], [4.0, 4.0, -3.0], [6.0, 5.0, -3.0]];
    let middle_up = |scale: f64| {
        let points = points.map(|point| DVec3::from(point) * scale);
        let path = Path::from_cubics(&points, &PathOptions::default())?;
        Result::Ok(path.frame(path.length() / 2.0)?.up)
    };
    assert!(middle_up(2e-66).unwrap().abs_diff_eq(middle_up(1.0).unwrap(), 1e-4));
    assert_eq!(middle_up(1e-89).unwrap_err().cause, Cause::NoLength);
}

#[test]
fn a_runner_can_be_respawned_after_the_fastest_fall() {
    let floor = polyline(&[[0.0; 3], [0.0, 0.0, 9.0]], &PathOptions::default());
    let pit = floor.with_gaps(&[Gap { from: 0.0, to: 9.0 }], Placement::Distance).unwrap();
    let options = RunnerOptions { tick: 10.0, gravity: 1e9, ..RunnerOptions::default() };
    let mut runner = Runner::new(&pit, &options).unwrap();
    runner.follower.rate = MAX_RATE;
    let _ = runner.advance(&pit, 1e4, None, &mut []).unwrap();
    assert!(runner.pose().unwrap().position.y < -1e17);
    runner.place(&floor, 2.0, 0.0, 0.0).unwrap();
    assert!(runner.position.abs_diff_eq(DVec3::Z * 2.0, 1e-9));
}
