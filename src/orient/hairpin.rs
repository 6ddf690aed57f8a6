//! Hairpins: cusps that rounding has opened a little.
//!
//! Recorded data that doubles back does so in a loop far too tight to see, in a plane that noise
//! chose. Carried round that, a rider could come out upside down. So it turns about up instead.

use super::pieces::Piece;
use crate::curve::Heading;
use arrayvec::ArrayVec;

/// A turn is tight if its radius is under this many resolutions.
const TIGHT_RADIUS: f64 = 20.0;
/// A tight turn is taken to last until the direction is within one over this of its asymptote.
/// Each side is then up to 1,000 resolutions long.
const TIGHT_EXTENT: f64 = 10.0;
/// The longest hairpin, in resolutions.
const LONGEST: f64 = 2000.0;
/// The cosine under which a turn goes back the way it came.
const DOUBLES_BACK: f64 = -0.9;

/// The parameter ranges of a heading's tight turns, in order of their middles.
pub(super) fn tight_turns(heading: &Heading, resolution: f64) -> ArrayVec<[f64; 2], 4> {
    let (directions, radius) = (&heading.directions, TIGHT_RADIUS * resolution);
    // The radius at a minimum of the leg m is 3m²/|m′|, and |m′| is at most four longest legs.
    let limit = (radius * directions.longest() * (4.0 / 3.0)).sqrt();
    let mut turns = ArrayVec::new();
    for t in [0.0].into_iter().chain(directions.dips(limit)).chain([1.0]) {
        let squared = directions.at(t).length_squared();
        if squared <= limit * limit && 3.0 * squared < radius * directions.derivative(t).length() {
            let reach = TIGHT_EXTENT * squared.sqrt() / directions.derivative(t).length();
            turns.push([t - reach, t + reach].map(|local| heading.parameter(local)));
        }
    }
    turns
}

/// Drops the pieces of each hairpin, so that frames hold there, and marks the piece after it.
pub(super) fn close_hairpins(pieces: &mut Vec<Piece>, resolution: f64) {
    let (mut kept, mut last_wide) = (0, None::<usize>);
    for index in 0..pieces.len() {
        if !pieces[index].tight {
            if let Some(before) = last_wide.filter(|&before| before + 1 < kept) {
                let doubles_back =
                    pieces[before].last_direction().dot(pieces[index].first_direction())
                        < DOUBLES_BACK;
                if doubles_back && pieces[index].from - pieces[before].to <= LONGEST * resolution {
                    (kept, pieces[index].after_hairpin) = (before + 1, true);
                }
            }
            last_wide = Some(kept);
        }
        if kept < index {
            pieces.swap(kept, index);
        }
        kept += 1;
    }
    pieces.truncate(kept);
}
