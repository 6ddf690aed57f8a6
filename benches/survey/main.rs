//! Every public operation on inputs that nothing was tuned to, to find what grows too fast.
//!
//! `cargo bench --bench survey -- WORD` keeps the inputs that mention it. With `export`, it only
//! writes them to `target/survey/`, for the benchmark that times C and C#.

#![allow(clippy::disallowed_methods, reason = "only the library needs the same bits everywhere")]

#[path = "../../tests/support/mod.rs"]
mod support;

mod inputs;
mod stepping;

use arcway::*;
use inputs::Input;
use std::hint::black_box;
use std::time::{Duration, Instant};
use support::{even, in_cube, in_repository};

const PROBES: usize = 512;
const TIME_EACH: Duration = Duration::from_millis(60);
const DT: f64 = 1.0 / 60.0;

const CAR: SpeedLimits = SpeedLimits { top: 70.0, lateral: 12.0, acceleration: 6.0, braking: 10.0 };

/// What one query is asked about.
struct Probe<'a> {
    path: &'a Path,
    /// The same, a little to one side, as after an edit.
    edited: &'a Path,
    distance: f64,
    parameter: f64,
    /// Within 5 of the path on each axis.
    point: DVec3,
    forward: DVec3,
}

/// The rows of one input.
#[derive(Default)]
struct Column(Vec<(&'static str, f64)>);

impl Column {
    /// Records the least nanoseconds that `run` took for one of `count`, on fresh inputs.
    fn time<I, T>(
        &mut self,
        name: &'static str,
        count: usize,
        mut input: impl FnMut() -> I,
        mut run: impl FnMut(&mut I) -> T,
    ) {
        let (started, mut rounds, mut least) = (Instant::now(), 0, f64::INFINITY);
        while rounds < 2 || started.elapsed() < TIME_EACH {
            let (mut input, start) = (input(), Instant::now());
            let output = black_box(run(&mut input));
            least = least.min(start.elapsed().as_secs_f64());
            drop(output);
            rounds += 1;
        }
        self.0.push((name, least * 1e9 / count as f64));
    }
}

fn main() {
    let word = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    if word == "export" {
        let folder = in_repository("target/survey");
        std::fs::create_dir_all(&folder).unwrap();
        return inputs::all().for_each(|input| {
            std::fs::write(folder.join(format!("{}.bin", input.name)), input.to_bytes()).unwrap()
        });
    }
    let surveyed = inputs::all().filter(|input| input.name.contains(&word)).map(|input| {
        let mut column = Column::default();
        let paths = making(&input, &mut column);
        asking(&paths, &mut column);
        (input.name, column.0)
    });
    let (names, columns): (Vec<_>, Vec<_>) = surveyed.unzip();
    println!("| ns | {} |\n|---|{}", names.join(" | "), "--:|".repeat(names.len()));
    for (row, (name, _)) in columns[0].iter().enumerate() {
        let cells: Vec<_> = columns.iter().map(|column| format!("{:.0}", column[row].1)).collect();
        println!("| {name} | {} |", cells.join(" | "));
    }
}

/// Times what makes a path, for each segment, and returns the paths with data attached.
fn making(input: &Input, column: &mut Column) -> Vec<Path> {
    let build = |options: &PathOptions| {
        input.paths.iter().map(|points| input.build(points, options)).collect::<Vec<_>>()
    };
    let paths = build(&PathOptions::default());
    let segments: usize = paths.iter().map(|path| path.knot_count() - 1).sum();
    for (name, orientation) in [
        ("build, a segment", Orientation::Level),
        ("… no frames", Orientation::None),
        ("… transport", Orientation::Transport),
    ] {
        column.time(
            name,
            segments,
            || (),
            |()| build(&PathOptions { orientation, ..PathOptions::default() }),
        );
    }
    column.0.push((
        "bytes a segment",
        paths.iter().map(Path::memory).sum::<usize>() as f64 / segments as f64,
    ));

    let keys = |path: &Path| -> Vec<_> {
        (0..path.knot_count())
            .map(|knot| Key { at: knot as f64, value: 0.1 * (knot % 5) as f64 })
            .collect()
    };
    let attached = |path: &Path| {
        let markers: Vec<_> = even(path.length(), path.knot_count())
            .map(|distance| Marker { distance, id: 0 })
            .collect();
        let gaps: Vec<_> =
            keys(path).iter().skip(1).map(|key| Gap { from: key.at - 0.01, to: key.at }).collect();
        path.with_markers(&markers)?.with_gaps(&gaps, Placement::Knot)?.with_channel(
            1,
            &keys(path),
            Interpolation::Smooth,
            Placement::Knot,
        )
    };
    let timed = |path: &Path| {
        let time = |knot: usize| Key { at: knot as f64, value: knot as f64 };
        path.with_timing(&(0..path.knot_count()).map(time).collect::<Vec<_>>(), Placement::Knot)
    };
    let paced = |path: &Path| path.with_speed_limits(2, CAR);
    let shift = Pose { position: DVec3::X, rotation: DQuat::from_rotation_y(1.0) };
    let mut each = |name, make: &dyn Fn(&Path) -> Result<Path>| {
        column.time(
            name,
            segments,
            || (),
            |()| paths.iter().map(|path| make(path).unwrap()).collect::<Vec<_>>(),
        );
    };
    each("attach a marker, key and gap", &attached);
    each("attach a key time", &timed);
    each("speed limits", &paced);
    each("roll", &|path| path.with_roll(&keys(path), Interpolation::Smooth, Placement::Knot));
    each("slice", &|path| path.slice(0.001 * path.length(), 0.999 * path.length()));
    each("join to itself", &|path| {
        Path::join(&[path, path], JoinOptions { align: true, closed: false })
    });
    each("reverse", &Path::reversed);
    each("move", &|path| path.moved(shift));
    each("mesh to 0.01", &|path| {
        path.mesh_distances(0.01, None, |distance| _ = black_box(distance)).map(|()| path.clone())
    });
    // A cusp folds any lane, so some inputs have no figure.
    let lanes = || paths.iter().map(|path| path.offset(0.0, 0.01)).collect::<Result<Vec<_>>>();
    match lanes() {
        Ok(_) => column.time("lane", segments, || (), |()| lanes()),
        Err(_) => column.0.push(("lane", f64::NAN)),
    }
    let road = MeshOptions { profile: Profile::Strip(8.0), ..MeshOptions::default() };
    let sizes = paths.iter().map(|path| path.extrude(&road, MeshBuffers::default()).unwrap());
    let room = sizes.map(|size| size.vertex_count).max().unwrap_or(0);
    let buffers =
        || (vec![[1.0; 3]; room], vec![[1.0; 3]; room], vec![[1.0; 2]; room], vec![1; 3 * room]);
    column.time("extrude a road", segments, buffers, |(positions, normals, uvs, indices)| {
        for path in &paths {
            path.extrude(&road, MeshBuffers { positions, normals, uvs, indices }).unwrap();
        }
    });
    let bake = || {
        paths.iter().map(|path| path.bake(&BakeOptions::default()).unwrap().memory()).sum::<usize>()
    };
    column.time("bake", segments, || (), |()| bake());
    column.0.push(("baked bytes a segment", bake() as f64 / segments as f64));
    let bytes: usize = paths.iter().map(|path| paced(path).unwrap().memory_beyond(path)).sum();
    column.0.push(("speed limits' bytes a segment", bytes as f64 / segments as f64));
    paths.iter().map(|path| paced(&timed(&attached(path)?)?)).collect::<Result<_>>().unwrap()
}

fn asking(paths: &[Path], column: &mut Column) {
    let nudge = Pose { position: DVec3::X * 0.01, rotation: DQuat::IDENTITY };
    let edited: Vec<_> = paths.iter().map(|path| path.moved(nudge).unwrap()).collect();
    let mut random = fastrand::Rng::new();
    let mut probes = || -> Vec<_> {
        let probe = |_| {
            let index = random.usize(..paths.len());
            let path = &paths[index];
            let (distance, parameter) =
                (random.f64() * path.length(), random.f64() * (path.knot_count() - 1) as f64);
            // From somewhere else, so that preparing the probe does not warm the cache for it.
            let near = path.frame(random.f64() * path.length()).unwrap();
            Probe {
                path,
                edited: &edited[index],
                distance,
                parameter,
                point: near.position + in_cube(&mut random, 5.0),
                forward: near.forward,
            }
        };
        (0..PROBES).map(probe).collect()
    };
    macro_rules! single {
        ($($name:literal, |$probe:ident| $query:expr;)*) => {$(
            column.time($name, PROBES, &mut probes, |probes| probes.iter().for_each(|$probe| _ = black_box($query.unwrap())));
        )*};
    }
    single! {
        "position", |p| p.path.position(p.distance);
        "forward", |p| p.path.forward(p.distance);
        "curvature", |p| p.path.curvature(p.distance);
        "frame", |p| p.path.frame(p.distance);
        "parameter", |p| p.path.parameter(p.distance);
        "distance at parameter", |p| p.path.distance_at_parameter(p.parameter);
        "channel", |p| p.path.channel(1, p.distance);
        "channel speed, of limits", |p| p.path.channel_speed(2, p.distance);
        "distance at time", |p| p.path.distance_at_time(p.parameter);
        "time at distance", |p| p.path.time_at_distance(p.distance);
        "is gap", |p| p.path.is_gap(p.distance);
        "nearest", |p| p.path.nearest(p.point);
        "nearest in a window", |p| p.path.nearest_within(p.point, Window { distance: p.distance, radius: 10.0 });
        "to coordinates", |p| p.path.to_coordinates(p.point, None);
        "reach", |p| p.path.reach(p.distance, 10.0);
        "look at", |p| p.path.look_at(p.distance, p.point, None);
        "look along", |p| p.path.look_along(p.distance, 2.0, 5.0);
    }
    let (fixed, mut found) = (probes(), 0);
    let mut cross = |p: &Probe| {
        p.path.crossings(Plane { point: p.point, normal: p.forward }, |_| found += 1).unwrap()
    };
    fixed[..64].iter().for_each(&mut cross);
    column.time(
        "crossings, each found",
        found,
        || (),
        |()| {
            fixed[..64].iter().for_each(|p| {
                p.path
                    .crossings(Plane { point: p.point, normal: p.forward }, |crossing| {
                        _ = black_box(crossing)
                    })
                    .unwrap()
            });
        },
    );

    stepping::followers(&mut probes, column);
    stepping::runners(&mut probes, column);

    // A batch reads one path, so it takes the longest.
    let path = paths.iter().max_by_key(|path| path.knot_count()).unwrap();
    let distances = || -> Vec<_> { (0..PROBES).map(|_| fastrand::f64() * path.length()).collect() };
    let (mut positions, mut floats) = ([DVec3::ZERO; PROBES], [0.0; 7 * PROBES]);
    column.time("batch positions", PROBES, distances, |all| {
        path.positions(all, &mut positions).unwrap()
    });
    column.time("batch poses", PROBES, distances, |all| {
        path.poses_f32(all, DVec3::ZERO, &mut floats, 7).unwrap()
    });
    let baked = path.bake(&BakeOptions::default()).unwrap();
    column.time("baked batch poses", PROBES, distances, |all| {
        baked.poses_f32(all, &mut floats, 7).unwrap()
    });
    let crowd = || -> Vec<_> {
        distances()
            .iter()
            .map(|&distance| stepping::under_way(path, distance, |_| Ok(())))
            .collect()
    };
    column.time("crowd, each follower", PROBES, crowd, |all| {
        let out =
            CrowdPoses::Floats(FloatPoses { origin: DVec3::ZERO, out: &mut floats, stride: 7 });
        path.advance_crowd(all, DT, out, &mut []).unwrap()
    });
}
