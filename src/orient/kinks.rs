//! Kinks: places where rounding or noise, and not the author, chose how the tangent turns.
//!
//! Recorded points scatter where the recorder stops, and double back in a hairpin too tight to
//! see. Carried through either, a rider could come out upside down. So frames leave a kink as if
//! it were one corner. They hold still in a hairpin, and follow the tangent through the rest.

use super::piece::{Course, Kink, Piece};
use crate::curve::Heading;
use crate::error::Result;
use crate::memory;
use arrayvec::ArrayVec;
use glam::DVec3;

/// A turn is tight if its radius is under this many resolutions.
const TIGHT_RADIUS: f64 = 20.0;
/// A tight turn is taken to last until the direction is within one over this of its asymptote.
const TIGHT_EXTENT: f64 = 10.0;
/// The longest hairpin, in resolutions.
const LONGEST_HAIRPIN: f64 = 2000.0;
/// Points that noise of 2% of the usual spacing scatters are within this share of it of each other.
const SPECK_SHARE: f64 = 0.07;
/// A segment that short is a speck if it turns from a neighbour by more than this cosine's angle.
/// Fine detail turns less.
const SPECK_TURN: f64 = 0.94;
/// The cosine under which points go back the way they came, but for such noise.
const REVERSAL: f64 = -0.994;
/// The same across a kink, whose ends are still a little turned.
const KINK_REVERSAL: f64 = -0.9;
/// Smoothing bends this share of a segment's parameter towards a speck or round a reversal.
const BENT_SHARE: f64 = 0.15;

/// How much of each segment's start, middle and end is kink. Empty if the points show none.
pub(super) struct Roughness(Vec<[Kink; 3]>);

impl Roughness {
    pub fn find(course: &Course) -> Result<Self> {
        let (shape, mut kinks) = (&*course.geometry.shape, Vec::new());
        if !course.is_sampled {
            return Ok(Self(kinks));
        }
        let chord =
            |segment: usize| shape.powers[segment + 1].start() - shape.powers[segment].start();
        let segments = (0..shape.segment_count()).filter(|&segment| chord(segment) != DVec3::ZERO);
        let closing = segments.clone().next().filter(|_| course.geometry.closed);
        let neighbours = segments.clone().zip(segments.clone().skip(1).chain(closing));
        let turns = |[a, b]: [DVec3; 2], cosine: f64| {
            a.dot(b) < cosine * (a.length_squared() * b.length_squared()).sqrt()
        };
        let mut longest_speck = None;
        for (before, after) in neighbours.clone() {
            let chords = [chord(before), chord(after)];
            if !turns(chords, SPECK_TURN) {
                continue;
            }
            let limit = match longest_speck {
                Some(limit) => limit,
                None => *longest_speck.insert(
                    SPECK_SHARE * median(segments.clone().map(|segment| chord(segment).length()))?,
                ),
            };
            let (specks, reverses) =
                (chords.map(|chord| chord.length() < limit), turns(chords, REVERSAL));
            if kinks.is_empty() && (reverses || specks != [false; 2]) {
                kinks = memory::collect((0..shape.segment_count()).map(|_| [Kink::None; 3]))?;
            }
            for (segment, end, is_speck) in [(before, 2, specks[0]), (after, 0, specks[1])] {
                if is_speck {
                    kinks[segment] = [Kink::Core; 3];
                } else if reverses && specks == [false; 2] {
                    kinks[segment][end] = Kink::Core;
                }
            }
        }
        // Specks come in clusters, in which two may line up by chance.
        if let Some(limit) = longest_speck.filter(|_| !kinks.is_empty()) {
            let pairs = memory::collect(neighbours)?;
            let forwards = pairs.iter().map(|&(before, after)| (before, after, 0));
            let backwards = pairs.iter().rev().map(|&(before, after)| (after, before, 2));
            for (speck, beside, end) in forwards.chain(backwards) {
                if kinks[speck][1] == Kink::Core && chord(beside).length() < limit {
                    kinks[beside] = [Kink::Core; 3];
                } else if kinks[speck][1] == Kink::Core && kinks[beside][end] == Kink::None {
                    kinks[beside][end] = Kink::Flank;
                }
            }
        }
        Ok(Self(kinks))
    }

    /// Cuts a heading where its kinks start and end.
    #[inline(always)]
    pub fn split(
        &self,
        segment: usize,
        heading: &Heading,
        resolution: f64,
    ) -> impl Iterator<Item = (Heading, Kink)> {
        let [start, middle, end] = self.0.get(segment).copied().unwrap_or([Kink::None; 3]);
        let mut ranges = ArrayVec::<([f64; 2], Kink), 6>::new();
        if !heading.directions.is_straight() {
            tight_turns(heading, resolution, |range| ranges.push((range, Kink::Tight)));
            let ends = [([0.0, BENT_SHARE], start), ([1.0 - BENT_SHARE, 1.0], end)];
            ranges.extend(ends.into_iter().filter(|range| range.1 > middle));
        }
        let mut from = heading.from;
        std::iter::from_fn(move || {
            if from >= heading.to {
                return None;
            }
            let edges = ranges.iter().flat_map(|range| range.0);
            let to = edges.filter(|&edge| edge > from).fold(heading.to, f64::min);
            let holding = ranges.iter().filter(|([low, high], _)| *low <= from && from < *high);
            let kink =
                holding.fold(middle, |most, range| if range.1 > most { range.1 } else { most });
            let part = if ranges.is_empty() { *heading } else { heading.part(from, to) };
            from = to;
            Some((part, kink))
        })
    }
}

fn median(lengths: impl Iterator<Item = f64>) -> Result<f64> {
    let mut lengths = memory::collect(lengths)?;
    let middle = lengths.len() / 2;
    Ok(*lengths.select_nth_unstable_by(middle, f64::total_cmp).1)
}

/// Gives `add` the parameter range of each of a heading's tight turns.
fn tight_turns(heading: &Heading, resolution: f64, mut add: impl FnMut([f64; 2])) {
    let (directions, radius) = (&heading.directions, TIGHT_RADIUS * resolution);
    // The radius at a minimum of the leg m is 3m²/|m′|, and |m′| is at most four longest legs.
    let limit = (radius * directions.longest() * (4.0 / 3.0)).sqrt();
    for t in [0.0].into_iter().chain(directions.dips(limit)).chain([1.0]) {
        let squared = directions.at(t).length_squared();
        if squared <= limit * limit && 3.0 * squared < radius * directions.derivative(t).length() {
            let reach = TIGHT_EXTENT * squared.sqrt() / directions.derivative(t).length();
            add([t - reach, t + reach].map(|local| heading.parameter(local)));
        }
    }
}

/// Marks where the path doubles back, and keeps a kink from breaking a steep stretch in two.
pub(super) fn settle(pieces: &mut Vec<Piece>, course: &Course) {
    close_hairpins(pieces, course.geometry.resolution());
    for after in (1..pieces.len()).filter(|_| course.is_sampled) {
        let limit = if pieces[after].kink == Kink::None { REVERSAL } else { KINK_REVERSAL };
        pieces[after].turns_back |= doubles_back(&pieces[after - 1], &pieces[after], limit);
    }
    let mut before = None::<usize>;
    for after in 0..=pieces.len() {
        if pieces.get(after).is_some_and(|piece| piece.kink != Kink::None) {
            continue;
        }
        let kink = before.replace(after).map_or(0, |before| before + 1)..after;
        if kink.is_empty() {
            continue;
        }
        let before = kink.start.checked_sub(1);
        if let Some(before) = before.filter(|_| after < pieces.len()) {
            pieces[after].turns_back = doubles_back(&pieces[before], &pieces[after], KINK_REVERSAL);
        }
        let sides = [before, Some(after)]
            .map(|side| side.and_then(|side| pieces.get(side)).map(|piece| piece.steep));
        if sides.contains(&Some(true)) {
            pieces[kink].iter_mut().for_each(|piece| piece.steep = true);
        }
    }
}

/// Drops the pieces of each hairpin, so that frames hold there, and marks the piece after it.
fn close_hairpins(pieces: &mut Vec<Piece>, resolution: f64) {
    let (mut kept, mut last_wide) = (0, None::<usize>);
    for index in 0..pieces.len() {
        if pieces[index].kink != Kink::Tight {
            if let Some(before) = last_wide.filter(|&before| before + 1 < kept)
                && doubles_back(&pieces[before], &pieces[index], KINK_REVERSAL)
                && pieces[index].from - pieces[before].to <= LONGEST_HAIRPIN * resolution
            {
                (kept, pieces[index].turns_back) = (before + 1, true);
            }
            last_wide = Some(kept);
        }
        if kept < index {
            pieces[kept] = pieces[index];
        }
        kept += 1;
    }
    pieces.truncate(kept);
}

fn doubles_back(before: &Piece, after: &Piece, cosine: f64) -> bool {
    let (into, out) = (before.heading.directions.0[2], after.heading.directions.0[0]);
    into.dot(out) < 0.0 && into.dot(out) < cosine * into.length() * out.length()
}
