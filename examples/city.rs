//! A city of 1,000 one-way streets with 5,000 cars, each on its own route. It runs for a minute,
//! and then draws itself as SVG on standard output.

use arcway::{
    CrowdPoses, DVec3, EventKind, Follower, Network, NetworkOptions, Path, PathOptions, Place,
    Pose, Rebind, Result, RouteOptions, RouteStart,
};
use fastrand::Rng;

const BLOCK: f64 = 100.0;
/// Every fifth street is an avenue, which routes prefer.
const AVENUE_COST: f64 = 0.7;

pub(crate) struct City {
    pub(crate) streets: Vec<Path>,
    pub(crate) network: Network,
    costs: Vec<f64>,
    pub(crate) routes: Vec<Path>,
    pub(crate) cars: Vec<Follower>,
    pub(crate) poses: Vec<Pose>,
    random: Rng,
}

impl City {
    /// A warped grid of `columns` by `rows` crossings, both even, so that every street can be
    /// reached from every other.
    pub(crate) fn new(columns: usize, rows: usize, cars: usize) -> Result<Self> {
        let (mut streets, mut costs) = (Vec::new(), Vec::new());
        for (lines, length, is_row) in [(rows, columns, true), (columns, rows, false)] {
            for (line, block) in (0..lines).flat_map(|it| (0..length - 1).map(move |at| (it, at))) {
                let mut points = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| match is_row {
                    true => ground(block as f64 + share, line as f64),
                    false => ground(line as f64, block as f64 + share),
                });
                if (line % 2 == 0) != is_row {
                    points.reverse();
                }
                streets.push(Path::from_waypoints(&points, &PathOptions::default())?);
                costs.push(if line % 5 == 2 { AVENUE_COST } else { 1.0 });
            }
        }
        let network =
            Network::from_paths(&streets.iter().collect::<Vec<_>>(), &NetworkOptions::default())?;
        let (poses, random) = (vec![Pose::default(); cars], Rng::with_seed(7));
        let mut city =
            Self { streets, network, costs, routes: Vec::new(), cars: Vec::new(), poses, random };
        for _ in 0..cars {
            let [from, to] = [city.anywhere(), city.anywhere()];
            let route = city.route(from.into(), to)?;
            let speed = 9.0 + 6.0 * city.random.f64();
            city.cars.push(Follower { speed, ..Follower::new(&route) });
            city.routes.push(route);
        }
        Ok(city)
    }

    pub(crate) fn anywhere(&mut self) -> Place {
        let street = self.random.u32(..self.streets.len() as u32);
        Place::new(street, self.streets[street as usize].length() * self.random.f64())
    }

    fn route(&self, start: RouteStart, to: Place) -> Result<Path> {
        let options = RouteOptions { costs: &self.costs, closed: false };
        Ok(self.network.route_via(start, &[to], &options)?.expect("every street can be reached"))
    }

    /// Moves every car, and sends those that arrive somewhere else. Gives how many did.
    pub(crate) fn frame(&mut self, dt: f64) -> Result<usize> {
        let (routes, mut arrived) = (self.routes.iter().collect::<Vec<_>>(), Vec::new());
        let poses = CrowdPoses::Doubles(&mut self.poses);
        Path::advance_on_paths_with(&routes, &mut self.cars, dt, poses, |event| {
            if event.kind == EventKind::End {
                arrived.push(event.index as usize);
            }
        })?;
        for &car in &arrived {
            let (to, old) = (self.anywhere(), &self.routes[car]);
            let here = RouteStart::Along { route: old, from: old.length(), to: old.length() };
            let new = self.route(here, to)?;
            self.cars[car].rebind(&new, Rebind::KeepPlace(old))?;
            self.routes[car] = new;
        }
        Ok(arrived.len())
    }
}

/// The point at some blocks east and south.
fn ground(east: f64, south: f64) -> DVec3 {
    let sway = |along: f64, across: f64| 0.45 * libm::sin(0.6 * along + libm::sin(0.35 * across));
    DVec3::new(east + sway(south, east), 0.1 * sway(east + south, south), south + sway(east, south))
        * BLOCK
}

fn main() -> Result<()> {
    let mut city = City::new(38, 14, 5000)?;
    for _ in 0..120 {
        city.frame(0.5)?;
    }
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-80 -80 3860 1460" fill="none">"#);
    println!(r##"<rect x="-80" y="-80" width="3860" height="1460" fill="#1d2430"/>"##);
    let stroke = |lines: String, colour: &str, width: u32| {
        println!(
            r#"<path d="{lines}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>"#
        );
    };
    stroke(city.streets.iter().map(line).collect::<Result<_>>()?, "#3b4658", 16);
    let long = city.routes.iter().filter(|route| route.length() > 28.0 * BLOCK);
    for (route, colour) in long.zip(["#e8554e", "#35b6e8", "#58c96b"]) {
        stroke(line(route)?, colour, 20);
    }
    let dots =
        city.poses.iter().map(|pose| format!("M{:.0} {:.0}h0", pose.position.x, pose.position.z));
    stroke(dots.collect(), "#ffe9a8", 7);
    println!("</svg>");
    Ok(())
}

fn line(path: &Path) -> Result<String> {
    let mut distances = Vec::new();
    path.mesh_distances(1.0, None, |distance| distances.push(distance))?;
    let points = distances.into_iter().map(|distance| path.position(distance));
    let points = points.map(|point| point.map(|it| format!("{:.0} {:.0}", it.x, it.z)));
    Ok(format!("M{}", points.collect::<Result<Vec<_>>>()?.join(" ")))
}
