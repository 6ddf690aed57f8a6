//! The direction of travel, including where a cubic's derivative is zero.

use super::Quadratic;
use arrayvec::ArrayVec;
use glam::DVec3;

/// Inside a cubic, a leg counts as zero only under this share of the longest too. Zeroing it
/// bends the directions round it by about as much.
const CUSP_SHARE: f64 = 1e-6;

/// The direction of travel between two parameters of a cubic. Its length means nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heading {
    pub from: f64,
    pub to: f64,
    pub directions: Quadratic,
}

impl Heading {
    /// The unit direction at a parameter of the cubic.
    pub fn at(&self, t: f64) -> DVec3 {
        let direction = self.directions.at(self.local(t));
        direction.try_normalize().unwrap_or_else(|| self.directions.0[2].normalize())
    }

    #[inline(always)]
    pub fn part(&self, from: f64, to: f64) -> Self {
        Self { from, to, directions: self.directions.part(self.local(from), self.local(to)) }
    }

    /// The cubic's parameter at a share of this heading, kept inside it.
    pub fn parameter(&self, local: f64) -> f64 {
        if local >= 1.0 { self.to } else { self.from + local.max(0.0) * (self.to - self.from) }
    }

    #[inline(always)]
    pub fn local(&self, t: f64) -> f64 {
        ((t - self.from) / (self.to - self.from)).clamp(0.0, 1.0)
    }
}

/// The unit direction of a cubic with these legs. On a cusp it is the outgoing one.
pub(crate) fn direction(legs: Quadratic, t: f64, noise: f64) -> DVec3 {
    /// A parameter this little short of a cusp is on it.
    const ON_CUSP: f64 = 1e-12;
    let headings = headings(legs, noise);
    // A sliver cut from a path far from the origin can round to a point.
    headings.iter().rfind(|heading| heading.from <= t + ON_CUSP).map_or(DVec3::X, |on| on.at(t))
}

/// Cuts a cubic with these legs at its cusps. Legs no longer than `noise` count as zero.
pub(crate) fn headings(legs: Quadratic, noise: f64) -> ArrayVec<Heading, 3> {
    let stop = legs.stop_size(noise);
    let mut found = ArrayVec::<Heading, 3>::new();
    let Some(whole) = without_stops(legs, stop) else { return found };
    let stop = stop.min(CUSP_SHARE * whole.longest());
    let cusps = whole.dips(stop);
    let uncut = if cusps.is_empty() { Some(whole) } else { only_pauses(&whole, stop) };
    if let Some(directions) = uncut {
        found.push(Heading { from: 0.0, to: 1.0, directions });
        return found;
    }
    let mut from = 0.0;
    for &to in cusps.iter().chain(&[1.0]) {
        if let Some(directions) = without_stops(whole.part(from, to), stop) {
            found.push(Heading { from, to, directions });
            from = to;
        }
    }
    match found.last_mut() {
        Some(last) => last.to = 1.0,
        None => found.push(Heading { from: 0.0, to: 1.0, directions: whole }),
    }
    found
}

/// The direction of legs that are c·(t − t₀)²: a straight line that stops and goes on, which is
/// what handles as long as the segment give.
fn only_pauses(legs: &Quadratic, stop: f64) -> Option<Quadratic> {
    let [a, b, c] = legs.0;
    let bend = c - b - (b - a);
    let t = (a - b).dot(bend) / bend.length_squared();
    (legs.at(t).length() <= stop && legs.derivative(t).length() <= stop)
        .then_some(Quadratic([bend; 3]))
}

/// Divides out the factor t or 1 − t that makes an end zero, which leaves the direction alone.
fn without_stops(legs: Quadratic, stop: f64) -> Option<Quadratic> {
    let [a, b, c] = legs.0;
    let line = |from: DVec3, to: DVec3| [from, from.midpoint(to), to];
    Some(Quadratic(match legs.0.map(|leg| leg.length_squared() > stop * stop) {
        [true, _, true] => [a, b, c],
        [false, true, true] => line(2.0 * b, c),
        [true, true, false] => line(a, 2.0 * b),
        [true, false, false] => [a; 3],
        [false, true, false] => [b; 3],
        [false, false, true] => [c; 3],
        [false, false, false] => return None,
    }))
}
