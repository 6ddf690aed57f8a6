//! Carries a rotation along the tangent without twisting it.

use super::piece::{Base, Kink, Piece};
use crate::curve::Quadratic;
use crate::frame::Axes;
use crate::measure::Warp;
use crate::measure::nodes::{LAST, Nodes, PLACES, four, integrate};
use crate::rotation::about_x;
use fearless_simd::{Level, dispatch, prelude::*};
use glam::{DQuat, DVec3};

/// The preset whose forward and up are those of rule space.
const RULE_SPACE: Axes = Axes::PlaneYUp;
/// Half a turn about up.
const ABOUT_FACE: DQuat = DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0);
/// One plus the cosine of a turn within a milliradian of straight back. There the least turn
/// has no axis that survives `float` rounding.
const CUSP: f64 = 5e-7;
/// Directions within this share of the first one's length of it keep the twist integral exact
/// to about 1e-12, and turn by at most 30°.
const GENTLE: f64 = 0.5;
/// Halving this often reaches the limit of a double; what is left is a corner.
const MAX_HALVINGS: u32 = 52;

/// Facing along `forward` with up as near to `up` as it can be.
pub(super) fn facing(forward: DVec3, up: DVec3) -> DQuat {
    RULE_SPACE.facing(forward, up)
}

/// The roll that brings a rotation's up nearest to `up`, within half a turn.
pub(super) fn roll_to(rotation: DQuat, up: DVec3) -> f64 {
    let local = rotation.conjugate() * up;
    libm::atan2(local.z, local.y)
}

/// Turns to face `forward` by the least rotation. A cusp turns about up.
pub(super) fn turn_to(rotation: DQuat, forward: DVec3) -> DQuat {
    let facing = rotation * DVec3::X;
    if 1.0 + facing.dot(forward) < CUSP {
        return turn_to(rotation * ABOUT_FACE, forward);
    }
    let swing = DQuat::from_vec4(facing.cross(forward).extend(1.0 + facing.dot(forward)));
    (swing * rotation).normalize()
}

/// Turns to face the way that a piece starts.
pub(super) fn enter(rotation: DQuat, piece: &Piece) -> DQuat {
    let forward = piece.first_direction();
    let turns_back = piece.turns_back && forward.dot(rotation * DVec3::X) < 0.0;
    turn_to(if turns_back { rotation * ABOUT_FACE } else { rotation }, forward)
}

/// Whether [`twists`] is exact over these directions.
pub(super) fn is_gentle(directions: &Quadratic) -> bool {
    let [a, b, c] = directions.0;
    a.distance_squared(b).max(a.distance_squared(c)) < GENTLE * GENTLE * a.length_squared()
}

/// At each node of a warp, the roll that undoes the twist of one swing from the first direction F. Its
/// rate is F·(T × T′) / (1 + F·T).
#[inline(always)]
pub(super) fn twists<S: Simd>(simd: S, directions: &Quadratic, warp: &Warp) -> Nodes {
    let first = directions.0[0].normalize();
    // v × v′ is a quadratic too, since its cubic terms cancel.
    let [a, b, c] = directions.0;
    let control = |turn: DVec3, v: DVec3| DVec3::new(first.dot(turn), first.dot(v), 0.0);
    let both = Quadratic([
        control(2.0 * a.cross(b), a),
        control(a.cross(c), b),
        control(2.0 * b.cross(c), c),
    ]);
    let mut rates = [0.0; 16];
    for (quarter, rates) in rates.chunks_exact_mut(4).enumerate() {
        let [places, slopes] = warp.at_four(four(simd, &PLACES, quarter));
        let ([x, y, z], [turning, along, _]) = (directions.at_four(places), both.at_four(places));
        let size = (x * x + y * y + z * z).sqrt();
        (turning * slopes / (size * (size + along))).store_slice(rates);
    }
    integrate(simd, &rates).0
}

/// The rotation at the end of `directions`, from the one at their start.
pub(super) fn carry(rotation: DQuat, directions: &Quadratic) -> DQuat {
    fn halving(rotation: DQuat, directions: &Quadratic, halvings: u32) -> DQuat {
        let last = directions.0[2].try_normalize();
        if is_gentle(directions) {
            let rotation = turn_to(rotation, directions.0[0].normalize());
            let twisted = rotation
                * about_x(
                    dispatch!(Level::baseline(), simd => twists(simd, directions, &Warp::WHOLE))
                        [LAST],
                );
            last.map_or(twisted, |last| turn_to(twisted, last))
        } else if halvings == MAX_HALVINGS || directions.longest() == 0.0 {
            last.map_or(rotation, |last| turn_to(rotation, last))
        } else {
            let halves = [directions.part(0.0, 0.5), directions.part(0.5, 1.0)];
            halves.iter().fold(rotation, |rotation, half| halving(rotation, half, halvings + 1))
        }
    }
    halving(rotation, directions, 0)
}

/// Gives each piece its carried rotation, turning at corners. Returns the one at their end, or at
/// the start of `exit`.
pub(super) fn carry_along(pieces: &mut [Piece], start: DQuat, exit: Option<&Piece>) -> DQuat {
    // Where the kink that is being crossed starts, and the rotation before it.
    let (mut rotation, mut kink) = (start, (0, start));
    let leave = |kink: &mut [Piece], before: DQuat, after: DQuat, next: &Piece| {
        let entered = enter(before, next);
        if !kink.is_empty() {
            unwind(kink, roll_to(turn_to(after, next.first_direction()), entered * DVec3::Y));
        }
        entered
    };
    for index in 0..pieces.len() {
        let (behind, [piece, ..]) = pieces.split_at_mut(index) else { break };
        rotation = match piece.kink {
            Kink::None => leave(&mut behind[kink.0..], kink.1, rotation, piece),
            _ => enter(rotation, piece),
        };
        piece.base = Base::Carried(rotation);
        rotation = carry(rotation, &piece.heading.directions);
        if piece.kink == Kink::None {
            kink = (index + 1, rotation);
        }
    }
    exit.map_or(rotation, |exit| leave(&mut pieces[kink.0..], kink.1, rotation, exit))
}

/// Rolls a kink so that it ends this much further round. The roll goes where the turning is, since
/// that is where the twist came from.
fn unwind(kink: &mut [Piece], roll: f64) {
    /// Flanks take the roll only if nothing else turns.
    const FLANK_WEIGHT: f64 = 1e-9;
    // Where all its turning is at corners, so is the roll.
    if kink.iter().all(|piece| piece.heading.directions.is_straight()) {
        return;
    }
    let weight = |piece: &Piece| {
        let [a, b, c] = piece.heading.directions.0.map(DVec3::normalize_or_zero);
        let turning = a.distance_squared(b) + b.distance_squared(c);
        if piece.kink == Kink::Flank { FLANK_WEIGHT * turning } else { turning }
    };
    let (total, mut done) = (kink.iter().map(weight).sum::<f64>(), 0.0);
    for piece in kink {
        if let Base::Carried(start) = &mut piece.base {
            *start *= about_x(done);
        }
        piece.unwind = roll * (weight(piece) / total.max(f64::MIN_POSITIVE));
        done += piece.unwind;
    }
}
