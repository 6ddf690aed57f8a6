//! Markers, channels and gaps.

use crate::shapes::{polyline, square};
use crate::support::{assert_close, even};
use arcway::{Gap, Interpolation, Key, KnotMarker, Marker, Path, Placement};

pub fn keyed(path: &Path, interpolation: Interpolation, keys: &[(f64, f64)]) -> Path {
    let keys: Vec<_> = keys.iter().map(|&(at, value)| Key { at, value }).collect();
    path.with_channel(1, &keys, interpolation, Placement::Distance).unwrap()
}

fn line() -> Path {
    polyline([[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [20.0, 0.0, 0.0]])
}

#[test]
fn markers_are_sorted_and_ties_keep_their_order() {
    let marker = |distance, id| Marker { distance, id };
    let path = line()
        .with_markers(&[marker(9.0, 1), marker(2.0, 5), marker(2.0, 3), marker(20.000001, 4)])
        .unwrap();
    assert_eq!(path.markers(), [marker(2.0, 5), marker(2.0, 3), marker(9.0, 1), marker(20.0, 4)]);
    assert_eq!(path.version(), line().version());
    let by_knot = path
        .with_knot_markers(&[KnotMarker { knot: 2.0, id: 1 }, KnotMarker { knot: 1.0, id: 2 }])
        .unwrap();
    assert_eq!(by_knot.markers(), [marker(4.0, 2), marker(20.0, 1)]);
    let refusal = path.with_markers(&[marker(1.0, 0), marker(21.0, 0)]).unwrap_err();
    assert!(refusal.to_string().starts_with("markers[1].distance is 21.0, outside"));
}

#[test]
fn channels_step_or_slope_between_keys_and_hold_beyond_them() {
    let values = |interpolation| {
        let path =
            keyed(&line(), interpolation, &[(12.0, 30.0), (4.0, 10.0), (12.0, 0.0), (20.0, 8.0)]);
        [0.0, 4.0, 8.0, 12.0, 14.0, 20.0].map(|distance| path.channel(1, distance).unwrap())
    };
    assert_eq!(values(Interpolation::Stepped), [10.0, 10.0, 10.0, 0.0, 0.0, 8.0]);
    assert_eq!(values(Interpolation::Linear), [10.0, 10.0, 20.0, 0.0, 2.0, 8.0]);
    assert_eq!(values(Interpolation::Smooth), [10.0, 10.0, 20.0, 0.0, 1.25, 8.0]);
}

#[test]
fn smooth_channels_have_no_kink_and_no_overshoot() {
    let keys = [(0.0, 0.0), (1.0, 10.0), (15.0, 11.0), (16.0, 40.0), (18.0, 40.0), (19.0, -5.0)];
    for path in [line(), square()] {
        let path = keyed(&path, Interpolation::Smooth, &keys);
        let value = |distance: f64| path.channel(1, path.wrap(distance).unwrap()).unwrap();
        for pair in keys.windows(2) {
            let ((from, low), (to, high)) = (pair[0], pair[1]);
            let values: Vec<_> = even(to - from, 100).map(|step| value(from + step)).collect();
            assert!(values.windows(2).all(|step| (step[1] - step[0]) * (high - low) >= 0.0));
            assert_close(value(to + 1e-7) - high, high - value(to - 1e-7), 1e-10);
        }
    }
}

#[test]
fn channels_wrap_on_a_closed_path_and_are_kept_by_id() {
    let path = keyed(&square(), Interpolation::Linear, &[(5.0, 10.0), (35.0, 20.0)]);
    assert_eq!(
        [0.0, 2.5, 37.5, 40.0].map(|distance| path.channel(1, distance).unwrap()),
        [15.0, 12.5, 17.5, 15.0]
    );
    let by_knot = [Key { at: 1.0, value: 1.0 }, Key { at: 2.0, value: 3.0 }];
    let both = path.with_channel(0, &by_knot, Interpolation::Linear, Placement::Knot).unwrap();
    assert_eq!((both.channel(0, 15.0), both.channel(1, 0.0)), (Ok(2.0), Ok(15.0)));
    let removed = keyed(&both, Interpolation::Linear, &[]);
    assert_eq!(
        removed.channel(1, 0.0).unwrap_err().to_string(),
        "path has no channel with that id"
    );
}

#[test]
fn gaps_may_overlap_and_cross_the_seam() {
    let gaps = [(12.0, 20.0), (10.0, 15.0), (13.0, 14.0), (38.0, 2.0), (25.0, 25.0)]
        .map(|(from, to)| Gap { from, to });
    let path = square().with_gaps(&gaps, Placement::Distance).unwrap();
    for distance in even(40.0, 80) {
        let expected = (10.0..20.0).contains(&distance) || !(2.0..38.0).contains(&distance);
        assert_eq!(path.is_gap(distance), Ok(expected), "{distance}");
    }
    assert!(line().with_gaps(&[Gap { from: 5.0, to: 2.0 }], Placement::Distance).is_err());
}

#[test]
fn attaching_costs_only_the_memory_of_what_is_attached() {
    let path = crate::shapes::built(&crate::support::tracks::track64(), Default::default());
    let marked = path.with_markers(&[arcway::Marker::default(); 1000]).unwrap();
    let channelled = keyed(&marked, Interpolation::Linear, &[(0.0, 1.0)]);
    assert!((16_000..16_200).contains(&marked.memory_beyond(&path)));
    assert!(channelled.memory_beyond(&marked) < 400 && channelled.memory_beyond(&path) > 16_000);
    assert_eq!(marked.memory_beyond(&path.reversed().unwrap()), marked.memory());
}
