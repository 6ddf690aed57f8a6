//! A channel as the most that a follower's speed may be.
//!
//! The square of the speed is linear in distance along a ceiling's stretch and along any leg, so
//! each question here is where two straight lines cross.

use super::channel::Stretch;
use crate::follow::leg::{Leg, SNAP, rounding};
use crate::follow::motion::{Motion, Wrap, end_of};
use crate::path::Path;
use crate::track::Track;

/// A squared speed within this share of the ceiling's is on it, and only rounding parts them.
const ON_CEILING: f64 = 1e-9;

/// The slower of a leg and the ceiling, for as long as it is the slower. None if that is rest.
pub(super) fn cap(path: &Path, track: &Track, motion: &Motion, leg: Leg) -> Option<Leg> {
    let stretch = Stretch::ahead(path, track, motion, leg.heading).limiting(track);
    let ceiling = stretch.leg()?;
    if stretch.way == 0.0 {
        return Some(ceiling);
    }
    let shared = leg.travel.min(stretch.way);
    let headroom =
        |travel: f64| square(ceiling.speed_after(travel)) - square(leg.speed_after(travel));
    let (here, there) = (headroom(0.0), headroom(shared));
    let crossing = shared * here / (here - there);
    let crosses = (here < 0.0) != (there < 0.0) && crossing > SNAP;
    let is_capped = if crosses { here < 0.0 } else { there < 0.0 };
    let slower =
        if is_capped { ceiling } else { leg }.within(if crosses { crossing } else { shared });
    let reaches_edge = !crosses && shared == stretch.way;
    Some(if reaches_edge { Leg { lands: Some(stretch.edge), ..slower } } else { slower })
}

/// What a follower that brakes ahead for the ceiling may do next.
pub(super) struct Allowance {
    /// Its speed, less any rounding that put it over the ceiling.
    pub speed: f64,
    /// Its acceleration, which is negative for braking.
    pub gain: f64,
    /// How far that holds.
    pub travel: f64,
    /// The key that it then lands on, if it goes so far.
    pub lands: Option<f64>,
}

impl Allowance {
    /// For a follower that would like to accelerate by `wanted`.
    pub fn new(
        path: &Path,
        track: &Track,
        motion: &Motion,
        heading: f64,
        wanted: f64,
        braking: f64,
    ) -> Self {
        let stretch = Stretch::ahead(path, track, motion, heading).limiting(track);
        let ([top, at_edge], way) = (stretch.speeds, stretch.way);
        let speed = motion.speed.abs();
        let slope = if way > 0.0 { (square(at_edge) - square(top)) / (2.0 * way) } else { 0.0 };
        let headroom = square(top) - square(speed);
        let on_ceiling = ON_CEILING * square(top) + 2.0 * braking * rounding(path);
        let fastest = square(speed) + 2.0 * wanted * way;
        let spare = (safe_square(path, track, motion, stretch, braking, fastest) - square(speed))
            / (2.0 * braking);

        let (speed, gain, to_ceiling) = if spare <= rounding(path) {
            (speed, -braking, way)
        } else if headroom < -on_ceiling {
            (speed, -braking, -headroom / (2.0 * (slope + braking).max(0.0)))
        } else if headroom <= on_ceiling {
            (speed.min(top), wanted.min(slope).max(-braking), way)
        } else {
            (speed, wanted, headroom / (2.0 * (wanted - slope).max(0.0)))
        };
        let to_braking = if gain > -braking { spare * braking / (gain + braking) } else { way };
        let travel = to_ceiling.min(to_braking);
        match travel < way - rounding(path) {
            true => Self { speed, gain, travel, lands: None },
            false => Self { speed, gain, travel: way, lands: Some(stretch.edge) },
        }
    }
}

/// The greatest squared speed from which braking meets every key from the end of `stretch` on. It
/// looks no further than could matter to a follower whose squared speed stays under `fastest`.
fn safe_square(
    path: &Path,
    track: &Track,
    motion: &Motion,
    mut stretch: Stretch,
    braking: f64,
    fastest: f64,
) -> f64 {
    let enough = fastest + 2.0 * braking * stretch.way;
    let (mut safe, mut shed, mut ends) = (f64::INFINITY, 0.0, 0);
    loop {
        shed += 2.0 * braking * stretch.way;
        safe = safe.min(square(stretch.speeds[1]) + shed);
        let (mut distance, mut heading) = (stretch.edge, stretch.heading);
        let is_at_end = distance == end_of(path, heading);
        if is_at_end {
            ends += 1;
            match motion.wrap {
                Wrap::Loop if ends < 2 => distance = end_of(path, -heading),
                Wrap::PingPong if ends < 2 => heading = -heading,
                _ => return safe,
            }
        }
        if shed > safe.min(enough) {
            return safe;
        }
        stretch = match is_at_end {
            true => {
                Stretch::ahead(path, track, &Motion { distance, carry: 0.0, ..*motion }, heading)
            }
            false => stretch.next(path, track, motion),
        }
        .limiting(track);
        safe = safe.min(square(stretch.speeds[0]) + shed);
    }
}

fn square(speed: f64) -> f64 {
    speed * speed
}
