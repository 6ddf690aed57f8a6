//! Building, attaching and deriving.

use crate::checks::{one, succeeded};
use crate::input::Input;
use arcway::ffi::*;
use arcway::*;

/// Joining a path to itself again and again grows without end, so larger paths are not kept.
const MAX_KEPT_BYTES: u64 = 1 << 20;
/// How many knots of each new path are read.
const CHECKED_KNOTS: usize = 6;

/// Every path made so far, oldest first. Never empty.
pub struct Paths(Vec<Path>);

impl Paths {
    pub fn new(input: &Input) -> Self {
        let mut paths = Self(Vec::new());
        paths.build(input);
        if paths.0.is_empty() {
            let corners = [DVec3::ZERO, DVec3::Z * 10.0, DVec3::new(5.0, 2.0, 15.0)];
            paths.0.push(Path::from_polyline(&corners, &PathOptions::default()).unwrap());
        }
        paths
    }

    pub fn current(&self) -> &Path {
        self.0.last().unwrap()
    }

    /// Mostly the newest.
    pub fn pick(&self, input: &Input) -> &Path {
        let age = usize::from(input.byte()).saturating_sub(160) % self.0.len();
        &self.0[self.0.len() - 1 - age]
    }

    /// Mostly the newest that has this version.
    pub fn with_version(&self, input: &Input, version: u64) -> &Path {
        let found = self.0.iter().rfind(|path| path.version() == version);
        found.filter(|_| !input.rarely()).unwrap_or_else(|| self.pick(input))
    }

    #[track_caller]
    pub fn keep(&mut self, made: Option<*mut Path>) {
        let Some(path) = made else { return };
        unsafe {
            let info = one(|out| arcway_path_info(path, out)).unwrap();
            assert!(info.length > 0.0 && info.tolerance > 0.0, "{info:?}");
            // Knots are where the odd cases are.
            let knots = (0..CHECKED_KNOTS).map_while(|knot| (*path).knot_distance(knot).ok());
            for distance in knots.chain([0.37 * info.length, info.length.next_down(), info.length])
            {
                let position = one(|out| arcway_path_position(path, distance, out)).unwrap();
                let outside = (info.bounds.min - position).max(position - info.bounds.max);
                assert!(outside.max_element() <= info.tolerance, "{position} is outside {info:?}");
                one(|out| arcway_path_forward(path, distance, out)).unwrap();
                one(|out| arcway_path_curvature(path, distance, out)).unwrap();
                one(|out| arcway_path_frame(path, distance, out));
            }
            if info.memory <= MAX_KEPT_BYTES {
                self.0.push((*path).clone());
            }
            arcway_path_free(path);
        }
    }

    pub fn build(&mut self, input: &Input) {
        let (form, knots, closed) = (input.below(8), input.below(10), input.flag());
        let stride = [3, 2, 1, 3, 1, 3, 1, 1][form];
        let count = match form {
            _ if input.rarely() => input.below(32),
            0 | 1 if !closed => (stride * knots).saturating_sub(stride - 1),
            _ => stride * knots,
        };
        let mut options = RawPathOptions {
            closed: closed.into(),
            smoothing: input.choice(4),
            axes: input.choice(6),
            orientation: input.choice(6),
            vectors: input.choice(4),
            key_count: if input.rarely() { input.below(12) } else { knots },
            ..arcway_default_path_options()
        };
        let points = input.points(count);

        let (transform, ups, rotations): (_, Vec<_>, Vec<_>);
        let wants_keys = matches!(options.orientation, 3 | 4) != input.rarely();
        if wants_keys && options.orientation != 4 && input.flag() {
            ups = (0..options.key_count).map(|_| input.vector()).collect();
            options.ups = ups.as_ptr();
        } else if wants_keys {
            rotations = (0..options.key_count).map(|_| input.rotation()).collect();
            options.rotations = rotations.as_ptr();
        }
        if input.rarely() {
            let [x, y, z, shift] = [(); 4].map(|()| input.vector());
            transform = DAffine3::from_cols(x, y, z, shift);
            options.transform = &transform;
        }
        if input.rarely() {
            options.tolerance = input.up_to(0.1);
        }
        if input.rarely() {
            options.alpha = input.up_to(1.0);
        }
        if input.rarely() {
            options.start_up = input.vector();
        }
        let radii: Vec<_>;
        if form == 2 && input.flag() {
            options.corner_radius = input.up_to(5.0);
            if input.flag() {
                radii = (0..options.key_count).map(|_| input.up_to(5.0)).collect();
                options.corner_radii = radii.as_ptr();
            }
        }
        if input.rarely() {
            (options.start_direction, options.end_direction) = (input.vector(), input.vector());
        }
        if input.rarely() {
            options.chords = input.choice(70) as u32;
        }

        if std::env::var_os("ARCWAY_FUZZ_TRACE").is_some() {
            eprintln!("form {form}: {points:?}\n{options:?}");
        }
        let (first, count) = (input.array(&points), input.count(&points));
        let options = input.pointer(&options);
        self.keep(one(|out| unsafe {
            match form {
                0 => arcway_path_from_cubics(first, count, options, out),
                1 => arcway_path_from_quadratics(first, count, options, out),
                2 => arcway_path_from_polyline(first, count, options, out),
                3 => arcway_path_from_knots(first.cast(), count / 3, options, out),
                4 => arcway_path_from_waypoints(first, count, options, out),
                5 => arcway_path_from_recording(first, count, input.up_to(1.0), options, out),
                6 => {
                    let [centre, axis, start] = [(); 3].map(|()| input.vector());
                    let (radians, rise) = (input.number().clamp(-99.0, 99.0), input.number());
                    let centre = input.pointer(&centre);
                    arcway_path_from_arc(centre, &axis, &start, radians, rise, options, out)
                }
                _ => {
                    let [from, to] = [(); 2].map(|()| {
                        let [position, forward, up, right] = [(); 4].map(|()| input.vector());
                        Frame { position, forward, up, right }
                    });
                    arcway_path_from_link(input.pointer(&from), &to, options, out)
                }
            }
        }));
        succeeded(arcway_check_version(input.byte().into(), 1));
    }

    pub fn attach(&mut self, input: &Input) {
        let (source, placement) = (self.pick(input), input.choice(2));
        let place = || if placement == 1 { input.up_to(3.0) } else { input.distance(source) };
        let mut pairs = input.list(6, || (place(), input.up_to(12.0)));
        if !input.rarely() {
            pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        let (path, count) = (input.pointer(source), input.count(&pairs));
        let keys: Vec<_> = pairs.iter().map(|&(at, value)| Key { at, value }).collect();
        let keys = input.array(&keys);
        let made = one(|out| unsafe {
            match input.below(6) {
                5 => {
                    let [top, lateral, acceleration, braking] = [(); 4].map(|()| input.up_to(12.0));
                    let limits = SpeedLimits { top, lateral, acceleration, braking };
                    arcway_path_with_speed_limits(
                        path,
                        input.below(2) as u32,
                        input.pointer(&limits),
                        out,
                    )
                }
                4 => {
                    let (mut time, waits) = (0.0, input.below(3));
                    let later = |&(at, more): &(f64, f64)| {
                        time += more / 4.0;
                        Key { at, value: time }
                    };
                    let twice = pairs.iter().enumerate().flat_map(|(index, pair)| {
                        std::iter::repeat_n(pair, 1 + usize::from(index % 2 == waits))
                    });
                    let times: Vec<_> = twice.map(later).collect();
                    arcway_path_with_timing(
                        path,
                        input.array(&times),
                        input.count(&times),
                        placement,
                        out,
                    )
                }
                0 if placement == 1 => {
                    let markers: Vec<_> =
                        pairs.iter().map(|&(knot, _)| KnotMarker { knot, id: 1 }).collect();
                    arcway_path_with_knot_markers(path, input.array(&markers), count, out)
                }
                0 => {
                    let markers: Vec<_> =
                        pairs.iter().map(|&(distance, _)| Marker { distance, id: 1 }).collect();
                    arcway_path_with_markers(path, input.array(&markers), count, out)
                }
                1 => {
                    let (id, interpolation) = (input.below(2) as u32, input.choice(3));
                    arcway_path_with_channel(path, id, keys, count, interpolation, placement, out)
                }
                2 => arcway_path_with_roll(path, keys, count, input.choice(3), placement, out),
                _ => {
                    let gaps: Vec<_> =
                        pairs.iter().map(|&(from, _)| Gap { from, to: place() }).collect();
                    arcway_path_with_gaps(path, input.array(&gaps), count, placement, out)
                }
            }
        });
        self.keep(made);
    }

    pub fn derive(&mut self, input: &Input) {
        let source = self.pick(input);
        let path = input.pointer(source);
        let made = one(|out| unsafe {
            match input.below(7) {
                6 => {
                    let channel = input.below(2) as u32;
                    arcway_path_offset_by_channel(path, channel, input.up_to(0.1), 0.0, out)
                }
                5 => arcway_path_offset(path, input.up_to(1.0), input.up_to(1.0), out),
                4 => arcway_path_clone(path, out),
                0 => arcway_path_slice(path, input.distance(source), input.distance(source), out),
                1 => arcway_path_reversed(path, out),
                2 => {
                    let motion = Pose { position: input.vector(), rotation: input.rotation() };
                    arcway_path_moved(path, input.pointer(&motion), out)
                }
                _ => {
                    let pieces = input.list(4, || input.pointer(self.pick(input)));
                    let (first, count) = (input.array(&pieces), input.count(&pieces));
                    arcway_path_join(first, count, input.choice(2), input.choice(2), out)
                }
            }
        });
        self.keep(made);
    }
}
