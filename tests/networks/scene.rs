//! Seeded networks whose junctions are known from how they were made.

use crate::support::{between, in_cube};
use crate::*;
use fastrand::Rng;

pub struct Scene {
    pub paths: Vec<Path>,
    /// For each path, the distance and node of each place where it touches a junction, in order.
    pub touches: Vec<Vec<(f64, usize)>>,
    pub two_way: Vec<u32>,
    pub network: Network,
    pub scale: f64,
}

impl Scene {
    /// Curved streets, polylines and rings between random nodes, some of them part way along
    /// others. Each has markers on its ends, on its junctions and between.
    pub fn new(random: &mut Rng) -> Self {
        let scale = [0.01, 1.0, 1.0, 300.0][random.usize(..4)];
        let origin = in_cube(random, 1.0) * [0.0, 1e4 * scale][random.usize(..2)];
        let hill = DVec3::new(1.0, 0.1, 1.0) * scale;
        let mut nodes: Vec<_> =
            (0..random.usize(2..9)).map(|_| origin + in_cube(random, 100.0) * hill).collect();
        let (mut paths, mut touches, mut links) =
            (Vec::<Path>::new(), Vec::<Vec<_>>::new(), Vec::new());
        let orientation =
            [Orientation::Level, Orientation::Transport, Orientation::Yaw][random.usize(..3)];
        for index in 0..random.u32(2..25) {
            let ends = [(); 2].map(|()| match random.usize(..4) {
                0 if index > 0 => {
                    let on = random.usize(..paths.len());
                    let distance = paths[on].length() * between(random, 0.05, 0.95);
                    nodes.push(paths[on].position(distance).unwrap());
                    touches[on].push((distance, nodes.len() - 1));
                    (nodes.len() - 1, Some(at(on as u32, distance)))
                }
                _ => (random.usize(..nodes.len()), None),
            });
            let [from, to] = ends.map(|end| nodes[end.0]);
            let bends = (1..=2)
                .map(|bend| from.lerp(to, f64::from(bend) / 3.0) + in_cube(random, 20.0) * hill);
            let points: Vec<_> = [from].into_iter().chain(bends).chain([to]).collect();
            let options = PathOptions {
                closed: from == to && random.bool(),
                orientation,
                ..PathOptions::default()
            };
            let path = match random.usize(..4) {
                0 => Path::from_polyline(&points, &options),
                _ => Path::from_waypoints(&points, &options),
            };
            let (path, mut own) = (path.unwrap(), Vec::new());
            for ((node, fork), distance) in ends.into_iter().zip([0.0, path.length()]) {
                links.extend(fork.map(|first| Link { first, second: at(index, distance) }));
                own.push((distance, node));
            }
            touches.push(own);
            paths.push(path);
        }
        for (path, touches) in paths.iter_mut().zip(&mut touches) {
            touches.sort_by(|a, b| a.0.total_cmp(&b.0));
            let spots =
                touches.iter().map(|it| it.0).chain([0.3, 0.3, 0.6].map(|it| it * path.length()));
            let mut markers: Vec<_> =
                spots.map(|distance| Marker { distance, id: random.u64(..3) }).collect();
            markers.retain(|_| random.bool());
            *path = path.with_markers(&markers).unwrap();
        }
        let share = [0.0, 0.3, 1.0][random.usize(..3)];
        let two_way: Vec<_> = (0..paths.len() as u32).filter(|_| random.f64() < share).collect();
        let network = network(
            &paths,
            NetworkOptions {
                gap: 1e-5 * scale,
                links: &links,
                two_way_paths: &two_way,
                ..Default::default()
            },
        );
        Self { paths, touches, two_way, network, scale }
    }

    /// Anywhere, and often on an end or a junction.
    pub fn place(&self, random: &mut Rng) -> Place {
        let path = random.usize(..self.paths.len());
        let distance = match random.usize(..3) {
            0 => random.choice(&self.touches[path]).unwrap().0,
            _ => self.paths[path].length() * random.f64(),
        };
        at(path as u32, distance)
    }

    pub fn position(&self, place: Place) -> DVec3 {
        self.paths[place.path as usize].position(place.distance).unwrap()
    }

    /// A route of any kind that is more than a speck.
    pub fn route(&self, random: &mut Rng) -> Path {
        loop {
            let (from, stops) = (self.place(random), [self.place(random), self.place(random)]);
            let closed = RouteOptions { closed: true, ..RouteOptions::default() };
            let route = match random.usize(..3) {
                0 => self.network.route(from, stops[0]).unwrap(),
                1 => self
                    .network
                    .route_via(from, &stops[..random.usize(..2)], &closed)
                    .ok()
                    .flatten(),
                _ => self.network.route_by_choices(from, &[(); 6].map(|()| random.u32(..))).ok(),
            };
            if let Some(route) = route.filter(|route| route.length() > self.scale) {
                return route;
            }
        }
    }
}
