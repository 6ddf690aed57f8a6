//! Baked and exact paths beside the tables at equal distances. All write floats.

use crate::paths::{QUERIES, Track, each};
use crate::race::{Table, race};
use crate::support::oracle::{self, Truth};
use crate::tables::{EvenTable, ParameterTable, PointTable, SPACING};
use arcway::ffi::{Status, arcway_baked_pose, arcway_baked_poses};
use arcway::{BakeOptions, Baked, DQuat, DVec3, Path, PathOptions, Vectors};
use fearless_simd::Level;
use glam::{DMat3, Quat, Vec3};
use std::hint::black_box;

/// A way to fill a buffer with items of `N` floats, each starting with a position.
pub type Fill<'a, const N: usize> = Box<dyn Fn(&[f64], &mut [[f32; N]]) + 'a>;

/// The ways that one method answers.
struct Method<'a> {
    name: &'static str,
    position: Fill<'a, 3>,
    positions: Fill<'a, 3>,
    pose: Fill<'a, 7>,
    poses: Fill<'a, 7>,
    bytes: usize,
}

fn looped<'a, const N: usize>(one: impl Fn(f64) -> [f32; N] + 'a) -> Fill<'a, N> {
    Box::new(move |distances, out| each(distances, out, &one))
}

impl<'a> Method<'a> {
    fn peer(name: &'static str, table: &'a impl EvenTable) -> Self {
        Self {
            name,
            position: looped(|distance| table.position(distance)),
            positions: Box::new(|distances, out| table.positions(distances, out)),
            pose: looped(|distance| table.pose(distance)),
            poses: Box::new(|distances, out| table.poses(distances, out)),
            bytes: table.bytes(),
        }
    }

    fn baked(baked: &'a Baked) -> Self {
        Self {
            name: "baked",
            position: looped(|distance| baked.position(distance).unwrap()),
            positions: Box::new(|at, out| {
                baked.positions_f32(at, out.as_flattened_mut(), 3).unwrap()
            }),
            pose: looped(|distance| bytemuck::cast(baked.pose(distance).unwrap())),
            poses: Box::new(|at, out| baked.poses(at, bytemuck::cast_slice_mut(out)).unwrap()),
            bytes: baked.memory(),
        }
    }

    fn exact(path: &'a Path) -> Self {
        Self {
            name: "exact",
            position: looped(|distance| path.position(distance).unwrap().as_vec3().to_array()),
            positions: Box::new(|at, out| {
                path.positions_f32(at, DVec3::ZERO, out.as_flattened_mut(), 3).unwrap()
            }),
            pose: looped(|distance| {
                let pose = path.pose(distance).unwrap();
                let (at, turn) = (pose.position.as_vec3(), pose.rotation.as_quat());
                [at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w]
            }),
            poses: Box::new(|at, out| {
                path.poses_f32(at, DVec3::ZERO, out.as_flattened_mut(), 7).unwrap()
            }),
            bytes: path.memory(),
        }
    }
}

/// The worst of one kind of error, at the track's true points.
fn worst<const N: usize>(
    track: &Track,
    fill: &Fill<N>,
    error: fn(&[f32; N], &Truth) -> f64,
) -> f64 {
    let length = track.path.length();
    let distances: Vec<_> = track.truths.iter().map(|truth| truth.distance.min(length)).collect();
    let mut out = vec![[0.0; N]; distances.len()];
    fill(&distances, &mut out);
    out.iter().zip(&track.truths).map(|(answer, truth)| error(answer, truth)).fold(0.0, f64::max)
}

pub fn position_error<const N: usize>(track: &Track, fill: &Fill<N>) -> f64 {
    worst(track, fill, |answer, truth| Vec3::from_slice(answer).as_dvec3().distance(truth.position))
}

/// From the frame that has a level right.
fn rotation_error(track: &Track, fill: &Fill<7>) -> f64 {
    worst(track, fill, |answer, truth| {
        let forward = truth.velocity.normalize();
        let right = DVec3::Y.cross(forward).normalize();
        let level = DQuat::from_mat3(&DMat3::from_cols(right, forward.cross(right), forward));
        let turn = level.conjugate() * Quat::from_slice(&answer[3..]).as_dquat();
        2.0 * libm::atan2(turn.xyz().length(), turn.w.abs())
    })
}

fn timed<const N: usize>(
    table: &Table,
    track: &Track,
    [what, against]: [&str; 2],
    fills: [&Fill<N>; 2],
) {
    table.row(&format!("{what}, ns"), &track.name, against, || {
        let (mut a, mut b) = (vec![[0.0; N]; QUERIES], vec![[0.0; N]; QUERIES]);
        let mut ours = |distances: &Vec<f64>| fills[0](distances, black_box(&mut a));
        let mut theirs = |distances: &Vec<f64>| fills[1](distances, black_box(&mut b));
        let times = race(QUERIES, track.distances(), [&mut ours, &mut theirs]);
        [0, 1].map(|side| (times[side], Some(position_error(track, fills[side]))))
    });
}

fn compare(table: &Table, track: &Track, ours: &Method, theirs: &Method) {
    let (name, against) = (ours.name, theirs.name);
    let what = |what: &str| format!("{name}: {what}");
    timed(table, track, [&what("one position"), against], [&ours.position, &theirs.position]);
    timed(table, track, [&what("batch positions"), against], [&ours.positions, &theirs.positions]);
    timed(table, track, [&what("one pose"), against], [&ours.pose, &theirs.pose]);
    timed(table, track, [&what("batch poses"), against], [&ours.poses, &theirs.poses]);
    let measured = |name, measure: &dyn Fn(&Method) -> f64| {
        table.row(&what(name), &track.name, against, || [ours, theirs].map(|m| (measure(m), None)));
    };
    measured("position error, µm", &|method| 1e6 * position_error(track, &method.poses));
    measured("rotation error, µrad", &|method| 1e6 * rotation_error(track, &method.poses));
    measured("memory, bytes a segment", &|method| method.bytes as f64 / track.cubics.len() as f64);
}

pub fn rows(table: &Table, track: &Track) {
    let (path, level) = (&track.path, Level::new());
    let baked = path.bake(&BakeOptions::default()).unwrap();
    let points = PointTable::new(path, SPACING, level);
    let parameters = ParameterTable::new(path, &track.cubics, SPACING, level);
    let peers = [Method::peer("point table", &points), Method::peer("table of t", &parameters)];
    let ours = [Method::baked(&baked), Method::exact(path)];
    for (ours, theirs) in ours.iter().flat_map(|ours| peers.iter().map(move |peer| (ours, peer))) {
        compare(table, track, ours, theirs);
    }
    against_usual_batch(table, track, "baked: batch poses", &ours[0], &points);
    through_c(table, track, &baked, &peers[0]);
    with_avx2(table, track);

    table.row("baked: baking, ns a segment", &track.name, "building the path", || {
        let controls = oracle::controls(&track.cubics);
        let mut ours = |_: &()| drop(black_box(path.bake(&BakeOptions::default())));
        let mut theirs =
            |_: &()| drop(black_box(Path::from_cubics(&controls, &PathOptions::default())));
        race(track.cubics.len(), || (), [&mut ours, &mut theirs]).map(|time| (time, None))
    });
}

fn against_usual_batch(
    table: &Table,
    track: &Track,
    what: &str,
    ours: &Method,
    points: &PointTable,
) {
    let theirs: Fill<7> = Box::new(|distances, out| points.poses_in_turn(distances, out));
    timed(table, track, [what, "point table, one nlerp at a time"], [&ours.poses, &theirs]);
}

/// The functions are called through pointers that the compiler cannot see through.
fn through_c(table: &Table, track: &Track, baked: &Baked, theirs: &Method) {
    let one: Fill<7> = Box::new(|distances, out| {
        let function: unsafe extern "C" fn(*const Baked, f64, *mut f32) -> Status =
            arcway_baked_pose;
        let function = black_box(function);
        for (slot, &distance) in out.iter_mut().zip(distances) {
            // SAFETY: both pointers come from references.
            assert!(unsafe { function(baked, distance, slot.as_mut_ptr()) } == Status::Ok);
        }
    });
    let many: Fill<7> = Box::new(|distances, out| {
        let function: unsafe extern "C" fn(*const Baked, _, _, *mut f32, usize) -> _ =
            arcway_baked_poses;
        let function = black_box(function);
        let (count, out) = (out.len().min(distances.len()), out.as_mut_ptr().cast());
        // SAFETY: both arrays hold `count` items.
        assert!(unsafe { function(baked, distances.as_ptr(), count, out, 28) } == Status::Ok);
    });
    timed(table, track, ["baked: one pose through C", theirs.name], [&one, &theirs.pose]);
    timed(table, track, ["baked: batch poses through C", theirs.name], [&many, &theirs.poses]);
}

/// Most players' processors have nothing wider.
#[cfg(target_arch = "x86_64")]
fn with_avx2(table: &Table, track: &Track) {
    let Some(avx2) = Level::new().as_avx2() else { return };
    let options = PathOptions { vectors: Vectors::Avx2, ..PathOptions::default() };
    let path = Path::from_cubics(&oracle::controls(&track.cubics), &options).unwrap();
    let baked = path.bake(&BakeOptions::default()).unwrap();
    let points = PointTable::new(&path, SPACING, Level::Avx2(avx2));
    let (ours, theirs) = (Method::baked(&baked), Method::peer("point table", &points));
    let what = "baked: batch poses with AVX2";
    timed(table, track, [what, theirs.name], [&ours.poses, &theirs.poses]);
    against_usual_batch(table, track, what, &ours, &points);
}

#[cfg(not(target_arch = "x86_64"))]
fn with_avx2(_: &Table, _: &Track) {}
