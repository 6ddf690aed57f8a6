//! Saving a path as an editor would, and building it again.

use crate::attached::keyed;
use crate::shapes::{built, closed, hostile, saddle, square};
use crate::support::{assert_close, assert_near, even, points};
use arcway::{
    DVec3, Gap, Interpolation, JoinOptions, Key, Knot, Path, PathOptions, Placement, Smoothing,
};

#[test]
fn any_path_is_built_again_from_what_it_reads_back() {
    let mut random = fastrand::Rng::with_seed(100);
    let corners: Vec<_> = square().knots().map(|knot| knot.position).collect();
    let rounded =
        Path::from_polyline(&corners, &PathOptions { corner_radius: 3.0, ..closed() }).unwrap();
    let mut paths = vec![
        square(),
        rounded.offset(1.0, 0.5).unwrap(),
        square().offset(-1.0, 0.0).unwrap(),
        rounded,
    ];
    paths.push(
        Path::from_waypoints(
            &saddle(),
            &PathOptions { smoothing: Smoothing::Midpoints, ..closed() },
        )
        .unwrap(),
    );
    paths.extend((0..20).map(|_| built(&hostile(&mut random), PathOptions::default())));
    for (round, path) in paths.iter().enumerate() {
        let at = |share: f64| share * path.length();
        let interpolation =
            [Interpolation::Linear, Interpolation::Stepped, Interpolation::Smooth][round % 3];
        let path = keyed(
            path,
            interpolation,
            &[(at(0.1), 1.0), (at(0.4), 5.0), (at(0.4), 2.0), (at(0.9), 0.0)],
        );
        let gap = if path.is_closed() {
            Gap { from: at(0.8), to: at(0.1) }
        } else {
            Gap { from: at(0.3), to: at(0.6) }
        };
        let path = path.with_gaps(&[gap], Placement::Distance).unwrap();
        let [part, back] = [path.slice(at(0.2), at(0.85)), path.reversed()].map(Result::unwrap);
        let joined =
            Path::join(&[&part, &back], JoinOptions { align: true, closed: false }).unwrap();
        for source in [path, part, back, joined] {
            let knots: Vec<_> = source.knots().collect();
            let mut keys = Vec::new();
            assert_eq!(source.channel_ids().collect::<Vec<_>>(), [1]);
            let interpolation = source.channel_keys(1, |key| keys.push(key)).unwrap();
            let copy =
                Path::from_knots(&knots, &PathOptions { closed: source.is_closed(), ..closed() })
                    .and_then(|copy| {
                        copy.with_channel(1, &keys, interpolation, Placement::Distance)
                    })
                    .and_then(|copy| {
                        copy.with_gaps(&source.gaps().collect::<Vec<_>>(), Placement::Distance)
                    })
                    .unwrap();
            for distance in even(1.0, 211).map(|share| (0.001 + 0.998 * share) * source.length()) {
                assert_near(
                    copy.position(distance).unwrap(),
                    source.position(distance).unwrap(),
                    2.0 * source.tolerance(),
                );
                assert_close(
                    copy.channel(1, distance).unwrap(),
                    source.channel(1, distance).unwrap(),
                    4e-4,
                );
                assert_eq!(copy.is_gap(distance), source.is_gap(distance));
            }
        }
    }
}

#[test]
fn an_editors_own_knots_and_keys_come_back() {
    let [a, b, c] = points([[0.0, 0.0, 0.0], [3.0, 0.0, 9.0], [12.0, 1.0, 9.0]]);
    let knots = [
        Knot { position: a, ..Knot::default() },
        Knot { position: b, handle_in: DVec3::ZERO, handle_out: DVec3::Z },
        Knot { position: c, handle_in: -DVec3::X, handle_out: DVec3::ZERO },
    ];
    let path = Path::from_knots(&knots, &PathOptions::default()).unwrap();
    assert_eq!(path.knots().len(), 3);
    for (read, given) in path.knots().zip(knots) {
        assert_eq!(read.position, given.position);
        assert_near(read.handle_in, given.handle_in, 1e-13);
        assert_near(read.handle_out, given.handle_out, 1e-13);
    }
    let (given, mut read) = (
        [Key { at: 1.0, value: 2.0 }, Key { at: 5.0, value: 2.0 }, Key { at: 7.0, value: 3.0 }],
        Vec::new(),
    );
    let path = path.with_channel(9, &given, Interpolation::Smooth, Placement::Distance).unwrap();
    assert_eq!(
        (path.channel_keys(9, |key| read.push(key)), read),
        (Ok(Interpolation::Smooth), given.to_vec())
    );
}
