//! Knowing a ramp from a kerb, and its lip from the rest of it.

use super::body::BodyMemory;
use super::options::RunnerOptions;
use super::stride::Stride;
use glam::DVec3;

/// A normal that has come this much nearer to up has gone over a crest. It is about 1°.
const FLATTER: f64 = 0.01;
/// The cosine of 15°: the facets of a curved ramp turn by less.
const SAME_RAMP: f64 = 0.966;
/// Ground this many skins off a plane has left it. Engines are good to about half of this.
pub(super) const OFF_PLANE: f64 = 0.5;
/// A slope is a ramp once the body has run this many skins up it.
const SHORTEST: f64 = 40.0;
/// A lip launches a body only if it would then rise by this many skins.
const LEAST_HOP: f64 = 5.0;
/// A plane whose normal has less than this along up is no ramp.
const LEAST_UP: f64 = 0.1;

/// Keeps track of the ramp under a body that has moved by `own` from one support to another. The
/// edge of a step slopes too, but it is short, and the body `has_crested` it or turns over it.
pub(super) fn follow(
    memory: &mut BodyMemory,
    [old, new]: [DVec3; 2],
    own: DVec3,
    has_crested: bool,
    up: DVec3,
    skin: f64,
) {
    let is_hollow = !has_crested && old.dot(new) >= SAME_RAMP && (new - old).dot(up) <= FLATTER;
    let (run, shortest) =
        (if is_hollow { memory.ramp_run + own } else { DVec3::ZERO }, SHORTEST * skin);
    if run.length() >= shortest {
        memory.ramp = normal_of(run, up);
    } else if own.dot(memory.ramp).abs() > 2.0 * OFF_PLANE * skin {
        memory.ramp = DVec3::ZERO;
    }
    memory.ramp_run = run.clamp_length_max(shortest);
}

/// The normal of the floor between two bases, which need not be their up.
pub(super) fn on_floor(Stride { from, to, .. }: &Stride) -> DVec3 {
    normal_of((to.position - from.position).reject_from_normalized(to.right), to.up)
}

fn normal_of(chord: DVec3, up: DVec3) -> DVec3 {
    let normal = |chord| up.reject_from_normalized(chord).normalize_or_zero();
    chord.try_normalize().map_or(DVec3::ZERO, normal)
}

/// If a body that moved by `own` would have flown from its ramp instead: how much higher it
/// would be, and its vertical speed. It rises by no more than `last_rise`.
pub(super) fn flight(
    ramp: DVec3,
    own: DVec3,
    last_rise: f64,
    stride: &Stride,
    options: &RunnerOptions,
) -> Option<(f64, f64)> {
    let (up, dt, gravity) = (stride.to.up, stride.dt, options.gravity);
    if ramp.dot(up) < LEAST_UP || dt == 0.0 {
        return None;
    }
    let rise = -own.reject_from_normalized(up).dot(ramp) / ramp.dot(up);
    let rise = rise.min(last_rise);
    let (speed, higher) = (rise / dt, rise - gravity * dt * dt / 2.0 - own.dot(up));
    let is_a_hop = speed > (2.0 * gravity * LEAST_HOP * options.skin).sqrt();
    (is_a_hop && higher > OFF_PLANE * options.skin).then_some((higher, speed - gravity * dt))
}
