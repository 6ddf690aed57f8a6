//! Batches have the bits of single calls, and a failed one writes nothing.

use crate::shapes::{built, hostile, square};
use crate::support::{between, tracks};
use arcway::{DVec3, Path, PathOptions, Result, Vectors};
use std::fmt::Debug;

#[track_caller]
fn assert_same<T: Clone + Default + Debug>(
    (path, distances): (&Path, &[f64]),
    batch: fn(&Path, &[f64], &mut [T]) -> Result<()>,
    single: fn(&Path, f64) -> Result<T>,
) {
    let mut answers = vec![T::default(); distances.len()];
    batch(path, distances, &mut answers).unwrap();
    for (answer, &distance) in answers.iter().zip(distances) {
        // Debug text tells every double apart, signed zeros too.
        assert_eq!(format!("{answer:?}"), format!("{:?}", single(path, distance).unwrap()));
    }
}

#[test]
fn batches_have_the_bits_of_single_calls_at_every_vector_level() {
    let mut random = fastrand::Rng::with_seed(5);
    for vectors in [Vectors::Best, Vectors::Baseline, Vectors::Sse4, Vectors::Avx2] {
        for cubics in [tracks::track64(), hostile(&mut random), hostile(&mut random)] {
            let path = built(&cubics, PathOptions { vectors, ..PathOptions::default() });
            let mut distances: Vec<_> =
                (0..301).map(|_| between(&mut random, 0.0, path.length())).collect();
            distances
                .extend([0.0, -0.0, -1e-7, 1.0, 1.0 + 1e-7].map(|share| share * path.length()));
            distances.extend((0..path.knot_count()).map(|knot| path.knot_distance(knot).unwrap()));
            let few = (&path, &distances[298..306]);
            assert_same(few, Path::positions, Path::position);
            assert_same(few, Path::poses, Path::pose);
            let batch = (&path, &distances[..]);
            assert_same(batch, Path::positions, Path::position);
            assert_same(batch, Path::forwards, Path::forward);
            assert_same(batch, Path::curvatures, Path::curvature);
            assert_same(batch, Path::parameters, Path::parameter);
            assert_same(batch, Path::poses, Path::pose);
            assert_same(batch, Path::frames, Path::frame);

            let origin = DVec3::new(100.0, -3.0, 0.5);
            let (mut positions, mut poses) =
                (vec![7.0; 4 * distances.len()], vec![7.0; 8 * distances.len()]);
            path.positions_f32(&distances, origin, &mut positions, 4).unwrap();
            path.poses_f32(&distances, origin, &mut poses, 8).unwrap();
            for (index, &distance) in distances.iter().enumerate() {
                let pose = path.pose(distance).unwrap();
                let (position, rotation) = (
                    (pose.position - origin).as_vec3().to_array(),
                    pose.rotation.as_quat().to_array(),
                );
                assert_eq!(positions[4 * index..][..4], [&position[..], &[7.0]].concat());
                assert_eq!(poses[8 * index..][..8], [&position[..], &rotation, &[7.0]].concat());
            }
        }
    }
}

#[test]
fn a_refused_batch_names_the_item_and_writes_nothing() {
    let (path, mut out, mut floats) = (square(), [DVec3::ONE; 3], [1.0; 8]);
    let message = |result: Result<()>| result.unwrap_err().to_string();
    assert_eq!(
        message(path.positions(&[1.0, 2.0, f64::NAN], &mut out)),
        "distances[2] is not finite"
    );
    assert!(
        message(path.forwards(&[1.0, 41.0], &mut out)).starts_with("distances[1] is 41.0, outside")
    );
    assert!(message(path.positions(&[1.0; 4], &mut out)).starts_with("out has 3 items"));
    assert!(
        message(path.positions_f32(&[1.0; 3], DVec3::ZERO, &mut floats, 3))
            .starts_with("out has 2 items")
    );
    assert!(message(path.poses_f32(&[1.0], DVec3::ZERO, &mut floats, 6)).starts_with("stride"));
    assert_eq!((out, floats), ([DVec3::ONE; 3], [1.0; 8]));
}
