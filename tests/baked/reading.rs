//! Single and batch reads, the documented layout, and refusals.

use crate::baked;
use crate::shapes::{self, built, oriented};
use crate::support::{between, in_cube, tracks};
use arcway::*;
use bytemuck::cast_slice;

/// Small, too large for the cache, and with many crowded buckets.
fn paths(vectors: Vectors) -> [Path; 3] {
    let (mut random, mut point) = (fastrand::Rng::with_seed(1), DVec3::ZERO);
    let mut next = |_| {
        let size = 10_f64.powf(between(&mut random, -4.0, 1.0));
        point += in_cube(&mut random, size);
        point
    };
    let (corners, options): (Vec<_>, _) =
        ((0..500).map(&mut next).collect(), PathOptions { vectors, ..PathOptions::default() });
    let uneven = Path::from_polyline(&corners, &options).unwrap();
    [built(&tracks::track64(), options), built(&tracks::winding(1000, 2), options), uneven]
}

/// At random and on knots, with some that are only rounded off an end.
fn distances(path: &Path, count: usize) -> Vec<f64> {
    let (mut random, length) = (fastrand::Rng::with_seed(count as u64), path.length());
    let distance = |_| match random.usize(..20) {
        0 => [-0.0, -9e-7 * length, length, length * (1.0 + 9e-7)][random.usize(..4)],
        1..5 => path.knot_distance(random.usize(..path.knot_count())).unwrap(),
        _ => random.f64() * length,
    };
    (0..count).map(distance).collect()
}

#[test]
fn batches_have_the_bits_of_single_reads_at_every_level() {
    let references = paths(Vectors::Baseline).map(|path| baked(&path));
    for vectors in [Vectors::Best, Vectors::Baseline, Vectors::Sse4, Vectors::Avx2] {
        for (path, reference) in paths(vectors).iter().zip(&references) {
            let baked = baked(path);
            assert!(baked.data() == reference.data());
            for count in [0, 1, 63, 64, 65, 3000] {
                let distances = distances(path, count);
                let singles: Vec<_> =
                    distances.iter().map(|&at| reference.pose(at).unwrap()).collect();
                let mut poses = vec![BakedPose::default(); count];
                baked.poses(&distances, &mut poses).unwrap();
                assert!(cast_slice::<_, u32>(&poses) == cast_slice::<_, u32>(&singles));
                for (width, stride) in [(7, 7), (7, 9), (3, 3), (3, 4)] {
                    let mut floats = vec![9.0; count * stride];
                    let read = if width == 7 { Baked::poses_f32 } else { Baked::positions_f32 };
                    read(&baked, &distances, &mut floats, stride).unwrap();
                    for (item, single) in
                        floats.chunks(stride).zip(cast_slice::<_, [u32; 7]>(&singles))
                    {
                        assert_eq!(cast_slice::<_, u32>(&item[..width]), &single[..width]);
                        assert!(item[width..].iter().all(|&between| between == 9.0));
                    }
                }
            }
        }
    }
}

/// Reads the data as `docs/baked.md` says to, with a plain search for the span.
#[test]
fn the_data_has_the_documented_layout() {
    for path in paths(Vectors::Best) {
        let baked = baked(&path);
        let (words, wide) =
            (cast_slice::<_, u32>(baked.data()), cast_slice::<_, u64>(baked.data()));
        let [format, count, starts, buckets, fine_bits, scale, length] =
            std::array::from_fn(|word| words[word] as usize);
        assert_eq!(
            (format as u32, length as u32),
            (BAKED_FORMAT, (path.length() as f32).to_bits())
        );
        assert!(baked.data().len().is_multiple_of(16) && baked.memory() >= baked.data().len());
        let starts = &cast_slice::<_, f64>(wide)[2 * starts..][..count];
        for distance in distances(&path, 2000) {
            let scaled =
                distance.clamp(0.0, path.length()) * f64::from(f32::from_bits(scale as u32));
            let (shifted, place) = (4096.0 + scaled, (4096.0 + scaled).to_bits() & ((1 << 52) - 1));
            let span = starts.partition_point(|&start| start <= shifted) - 1;
            let bucket = wide[2 * buckets + (place >> fine_bits) as usize];
            let guess = (bucket.wrapping_add(place) >> fine_bits) as usize;
            assert!(guess == span || (count..=count + span).contains(&guess));

            let u = (shifted - starts[span]) as f32;
            let term = |power: usize, lane: usize| {
                f32::from_bits(words[32 * (1 + span) + 8 * power + lane])
            };
            let value = |lane| (0..4).rev().fold(0.0, |sum, power| sum * u + term(power, lane));
            let pose =
                BakedPose { position: [0, 1, 2].map(value), rotation: [4, 5, 6, 7].map(value) };
            assert_eq!(baked.pose(distance).unwrap(), pose);
            assert_eq!(baked.position(distance).unwrap(), pose.position);
        }
    }
}

#[test]
fn a_refused_batch_names_the_item_and_writes_nothing() {
    let (baked, mut out) = (baked(&shapes::square()), [0.0; 700]);
    for bad in [f64::NAN, -f64::NAN, f64::INFINITY, -1e-3, 40.001, -1e300] {
        assert_eq!(baked.pose(bad).unwrap_err().argument.name, "distance");
        for index in [0, 70, 99] {
            let mut distances = [1.0; 100];
            distances[index] = bad;
            for read in [Baked::poses_f32, Baked::positions_f32] {
                let error = read(&baked, &distances, &mut out, 7).unwrap_err();
                assert_eq!(error.argument.to_string(), format!("distances[{index}]"));
            }
        }
    }
    let name = |result: Result<()>| result.unwrap_err().argument.name;
    assert_eq!(name(baked.poses_f32(&[1.0; 101], &mut out, 7)), "out");
    assert_eq!(name(baked.poses_f32(&[1.0; 100], &mut out, 8)), "out");
    assert_eq!(name(baked.poses_f32(&[1.0], &mut out, 6)), "stride");
    assert_eq!(name(baked.positions_f32(&[1.0], &mut out, 2)), "stride");
    assert_eq!(out, [0.0; 700]);
}

#[test]
fn bad_options_are_refused_by_name() {
    let (path, plain) = (shapes::square(), BakeOptions::default());
    let name = |options| path.bake(&options).unwrap_err().argument.name;
    for bad in [f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-20] {
        assert_eq!(name(BakeOptions { tolerance: Some(bad), ..plain }), "tolerance");
        assert_eq!(name(BakeOptions { angle_tolerance: Some(bad), ..plain }), "angle_tolerance");
    }
    assert_eq!(name(BakeOptions { origin: DVec3::splat(2e9), ..plain }), "origin");
    let frameless = built(&tracks::winding(2, 1), oriented(Orientation::None));
    assert_eq!(frameless.bake(&plain).unwrap_err().cause, Cause::NoFrames);
}

#[test]
fn reads_allocate_nothing() {
    let path = &paths(Vectors::Best)[2];
    let (baked, distances, mut out) = (baked(path), distances(path, 200), [0.0; 1400]);
    let counted = allocation_counter::measure(|| {
        baked.pose(1.0).unwrap();
        baked.poses_f32(&distances, &mut out, 7).unwrap();
        baked.positions_f32(&distances, &mut out, 7).unwrap();
    });
    assert_eq!(counted.count_total, 0);
}
