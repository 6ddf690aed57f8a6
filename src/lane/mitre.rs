//! Joins the pieces of a parallel where its source has a corner.
//!
//! Outside the corner both sides go straight on until they meet. Inside it they are cut back to
//! where they cross, and what is cut keeps its knots there.

use crate::curve::{Cubic, Label, Outline, Pacing, check_size};
use crate::error::{Cause, Error, Result, in_world};
use crate::measure::{Geometry, Spot};
use crate::memory;
use crate::orient::Origin;
use glam::DVec3;

/// A mitre goes on for at most this many offsets. A sharper corner is then cut straight across.
const LONGEST_MITRE: f64 = 10.0;
/// A line that has no part of the source abreast of it takes this share of its neighbour's parameter.
const BORROWED_SHARE: f64 = 1e-6;
/// Newton's method needs a few steps for each piece that is cut away.
const MAX_STEPS: usize = 64;

pub(super) struct Piece {
    segment: usize,
    origin: Origin,
    cubic: Cubic,
    /// The size of its offset, and of its error.
    offset: f64,
    allowed: f64,
    /// The range of its t that is not cut away.
    kept: [f64; 2],
    /// The points that it must be led from and to, if they are not its own ends.
    leads: [Option<DVec3>; 2],
    /// Which of its ends are cut back to the inside of a corner.
    is_cut: [bool; 2],
}

impl Piece {
    pub fn new(segment: usize, origin: Origin, cubic: Cubic, offset: f64, allowed: f64) -> Self {
        let (kept, leads, is_cut) = ([0.0, 1.0], [None; 2], [false; 2]);
        Self { segment, origin, cubic, offset, allowed, kept, leads, is_cut }
    }

    /// For a segment with no direction, which keeps only its knot.
    pub fn point(segment: usize) -> Self {
        let origin = Origin { spans: [0; 2], ts: [0.0, 1.0] };
        Self {
            kept: [1.0; 2],
            ..Self::new(segment, origin, Cubic::line(DVec3::ZERO, DVec3::ZERO), 0.0, 0.0)
        }
    }

    fn is_kept(&self) -> bool {
        self.kept[1] > self.kept[0]
    }

    fn direction(&self, t: f64) -> DVec3 {
        crate::curve::direction(self.cubic.legs(), t, 0.0)
    }

    fn source_t(&self, t: f64) -> f64 {
        self.origin.ts[0] * (1.0 - t) + self.origin.ts[1] * t
    }
}

/// A place on the pieces.
#[derive(Clone, Copy)]
struct Cursor {
    piece: usize,
    t: f64,
}

struct Pieces<'a> {
    all: Vec<Piece>,
    source: &'a Geometry,
}

pub(super) fn outline(all: Vec<Piece>, source: &Geometry) -> Result<(Outline, Vec<Origin>)> {
    let mut pieces = Pieces { all, source };
    let mut before = pieces.all.iter().position(Piece::is_kept);
    while let Some((index, after)) =
        before.and_then(|index| Some((index, pieces.neighbour(index, true)?)))
    {
        let after =
            if pieces.all[index].leads[1].is_none() { pieces.join(index, after)? } else { after };
        before = (after > index).then_some(after);
    }
    for index in 0..pieces.all.len() {
        for end in 0..2 {
            if pieces.all[index].is_cut[end] && pieces.all[index].is_kept() {
                pieces.ease(index, end);
            }
        }
    }
    pieces.lay_out()
}

impl Pieces<'_> {
    /// The next piece that is kept, one way or the other.
    fn neighbour(&self, piece: usize, ahead: bool) -> Option<usize> {
        let count = self.all.len();
        let room = if self.source.closed {
            count
        } else if ahead {
            count - 1 - piece
        } else {
            piece
        };
        let others =
            (1..=room).map(|step| if ahead { piece + step } else { piece + count - step } % count);
        others.into_iter().find(|&other| self.all[other].is_kept())
    }

    /// Makes two pieces meet, and returns the piece that then follows the joint.
    fn join(&mut self, before: usize, after: usize) -> Result<usize> {
        let (first, second) = (&self.all[before], &self.all[after]);
        let (end, start) = (first.cubic.end, second.cubic.start);
        if end.distance(start) <= first.allowed.max(second.allowed) {
            return Ok(after);
        }
        let (into, out, longest) = (
            first.direction(1.0),
            second.direction(0.0),
            LONGEST_MITRE * first.offset.max(second.offset),
        );
        match nearest_approach([end, start], [into, out]) {
            Some([on, back]) if on < 0.0 && back > 0.0 => return self.cut_back(before, after),
            Some([on, back]) if on > 0.0 && back < 0.0 => {
                let tips = [end + into * on.min(longest), start + out * back.max(-longest)];
                let is_blunt = on.max(-back) > longest;
                let tips = if is_blunt { tips } else { [tips[0].midpoint(tips[1]); 2] };
                (self.all[before].leads[1], self.all[after].leads[0]) =
                    (Some(tips[0]), Some(tips[1]));
            }
            // A step sideways, or a turn straight back, is bridged by a line.
            _ => (self.all[before].leads[1], self.all[after].leads[0]) = (Some(end), Some(start)),
        }
        Ok(after)
    }

    fn cut_back(&mut self, before: usize, after: usize) -> Result<usize> {
        let corner = Spot { segment: self.all[after].segment, t: self.all[after].origin.ts[0] };
        let fold = Error::new("lane", Cause::Fold(self.source.distance(corner)));
        let mut cursors = [Cursor { piece: before, t: 1.0 }, Cursor { piece: after, t: 0.0 }];
        let first_ways = cursors.map(|at| self.all[at.piece].direction(at.t));
        for _ in 0..MAX_STEPS {
            let points = cursors.map(|at| self.all[at.piece].cubic.point(at.t));
            let ways = cursors.map(|at| self.all[at.piece].direction(at.t));
            let steps = nearest_approach(points, ways)
                .filter(|_| (0..2).all(|side| ways[side].dot(first_ways[side]) > 0.0));
            let steps = steps.ok_or(fold)?;
            if steps[0].abs().max(steps[1].abs()) > self.all[before].allowed / 16.0 {
                cursors = [
                    self.walk(cursors[0], steps[0]).ok_or(fold)?,
                    self.walk(cursors[1], steps[1]).ok_or(fold)?,
                ];
                continue;
            }
            let ([from, to], count, crossing) =
                (cursors, self.all.len(), points[0].midpoint(points[1]));
            let between = (to.piece + count - from.piece - 1) % count;
            if between < (after + count - before - 1) % count
                || (!self.source.closed && to.piece <= from.piece)
            {
                break;
            }
            (1..=between).for_each(|step| self.all[(from.piece + step) % count].kept = [1.0; 2]);
            for (end, at) in [(1, from), (0, to)] {
                let piece = &mut self.all[at.piece];
                (piece.kept[end], piece.leads[end], piece.is_cut[end]) =
                    (at.t, Some(crossing), true);
            }
            return Ok(to.piece);
        }
        Err(fold)
    }

    /// In 3D the two sides of a corner may pass each other by. Where the pieces beside it are
    /// short, this shares the way to the crossing among those within an offset of it.
    fn ease(&mut self, mut index: usize, end: usize) {
        let mut left = self.all[index].offset;
        while let Some(next) = self.neighbour(index, end == 0) {
            let Piece { cubic, kept, leads, allowed, .. } = &mut self.all[index];
            let (near, far, length) =
                (kept[end], kept[1 - end], cubic.polygon() * (kept[1] - kept[0]));
            let shift = leads[end].map_or(DVec3::ZERO, |lead| lead - cubic.point(near));
            if length >= left || leads[1 - end].is_some() || shift.length() <= *allowed {
                return;
            }
            let slope = -shift * (length / left) / (far - near);
            (cubic.start, cubic.end) =
                (cubic.start + shift - slope * near, cubic.end + shift + slope * (1.0 - near));
            (cubic.leave, cubic.arrive) = (cubic.leave + slope / 3.0, cubic.arrive + slope / 3.0);
            let meeting = Some(cubic.point(far));
            leads[1 - end] = meeting;
            self.all[next].leads[end] = meeting;
            (index, left) = (next, left - length);
        }
    }

    /// About this far along the kept pieces, unless they end first.
    fn walk(&self, Cursor { mut piece, mut t }: Cursor, mut distance: f64) -> Option<Cursor> {
        for _ in 0..self.all.len() {
            let Piece { cubic, kept, allowed, .. } = &self.all[piece];
            let speed = (3.0 * cubic.legs().at(t).length()).max(cubic.polygon() / 2.0);
            let reached = (t + distance / speed).clamp(kept[0], kept[1]);
            distance -= (reached - t) * speed;
            if distance.abs() <= allowed / 32.0 {
                return Some(Cursor { piece, t: reached });
            }
            piece = self.neighbour(piece, distance > 0.0)?;
            t = self.all[piece].kept[usize::from(distance < 0.0)];
        }
        None
    }

    fn lay_out(&self) -> Result<(Outline, Vec<Origin>)> {
        let first = self.all.iter().find(|piece| piece.is_kept());
        let first = first.ok_or_else(|| Error::new("lane", Cause::NoLength))?;
        let start = first.leads[0].unwrap_or(first.cubic.start);
        let mut laid = Laid {
            source: self.source,
            at: start,
            cubics: Vec::new(),
            labels: Vec::new(),
            origins: Vec::new(),
        };
        for piece in &self.all {
            laid.add_piece(piece)?;
        }
        if self.source.closed {
            let (last, piece) = (
                self.all.iter().rfind(|piece| piece.is_kept()).unwrap_or(first),
                &self.all[self.all.len() - 1],
            );
            if last.leads[1].is_some() && laid.at != start {
                laid.add_line(piece, 1.0, start)?;
            }
            let at = laid.at;
            for cubic in laid.cubics.iter_mut().rev().take_while(|cubic| cubic.end == at) {
                *cubic = if cubic.start == at {
                    Cubic::line(start, start)
                } else {
                    Cubic { end: start, ..*cubic }
                };
            }
        }
        check_size("lane", laid.cubics.len())?;
        Ok((Outline::labelled(laid.cubics, laid.labels, self.source.closed), laid.origins))
    }
}

/// How far along each of two lines it is nearest to the other, unless they are parallel.
fn nearest_approach([from, to]: [DVec3; 2], [a, b]: [DVec3; 2]) -> Option<[f64; 2]> {
    const PARALLEL: f64 = 1e-6;
    let (normal, gap) = (a.cross(b), to - from);
    let along = |other: DVec3| gap.cross(other).dot(normal) / normal.length_squared();
    (normal.length() > PARALLEL).then(|| [along(b), along(a)])
}

/// The lane's cubics, end to end.
struct Laid<'a> {
    source: &'a Geometry,
    at: DVec3,
    cubics: Vec<Cubic>,
    labels: Vec<Label>,
    origins: Vec<Origin>,
}

impl Laid<'_> {
    fn add_piece(&mut self, piece: &Piece) -> Result<()> {
        let Piece { cubic, kept: [from, to], leads, .. } = *piece;
        if !piece.is_kept() {
            return self.add(piece, [0.0, 1.0], Cubic::line(self.at, self.at));
        }
        if from > 0.0 {
            self.add(piece, [0.0, from], Cubic::line(self.at, self.at))?;
        }
        if let Some(lead) = leads[0].filter(|&lead| lead != self.at) {
            self.add_line(piece, from, lead)?;
        }
        // A piece bends towards its lead only near that end.
        let is_apart = |end: usize, t: f64| {
            leads[end].filter(|lead| lead.distance(cubic.point(t)) > piece.allowed)
        };
        let near = (piece.offset / cubic.polygon()).min((to - from) / 3.0);
        let is_beyond = |lead: DVec3, t: f64, way: f64| {
            (lead - cubic.point(t)).normalize().dot(piece.direction(t)) * way > 1.0 - 1e-9
        };
        let (mut start, mut end) = (from, to);
        match is_apart(0, from) {
            Some(lead) if is_beyond(lead, from, -1.0) => {
                self.add_line(piece, from, cubic.point(from))?
            }
            Some(_) => start += near,
            None => {}
        }
        let after = is_apart(1, to).map(|lead| (lead, is_beyond(lead, to, 1.0)));
        if let Some((_, false)) = after {
            end -= near;
        }
        for range in
            [[from, start], [start, end], [end, to]].into_iter().filter(|range| range[1] > range[0])
        {
            let mut part = if range == [0.0, 1.0] { cubic } else { cubic.part(range[0], range[1]) };
            if range[1] == to && !matches!(after, Some((_, true))) {
                part.end = leads[1].unwrap_or(part.end);
            }
            self.add(piece, range, part)?;
        }
        if let Some((lead, true)) = after {
            self.add_line(piece, to, lead)?;
        }
        if to < 1.0 {
            self.add(piece, [to, 1.0], Cubic::line(self.at, self.at))?;
        }
        Ok(())
    }

    /// Adds a line with all of it abreast of one place on a piece.
    fn add_line(&mut self, piece: &Piece, t: f64, end: DVec3) -> Result<()> {
        self.add(piece, [t; 2], Cubic::line(self.at, end))
    }

    /// Adds a cubic, from where the last one ends, for a range of a piece's t.
    fn add(&mut self, piece: &Piece, range: [f64; 2], cubic: Cubic) -> Result<()> {
        let (shape, ts) = (&*self.source.shape, range.map(|t| piece.source_t(t)));
        let [from, to] =
            ts.map(|t| self.source.parameter_in_interval(Spot { segment: piece.segment, t }));
        let weight = if range[1] > range[0] {
            to - from
        } else {
            BORROWED_SHARE * piece.cubic.polygon().min(1.0)
                / self.source.spans.length_of(piece.segment).max(1.0)
        };
        let pacing = if ts[1] > ts[0] {
            shape.pacing(piece.segment).part(ts[0], ts[1])
        } else {
            Pacing::STEADY
        };
        let start = std::mem::replace(&mut self.at, in_world("lane", cubic.end)?);
        let is_line =
            cubic.leave.abs_diff_eq((cubic.end - start) / 3.0, 1e-9 * cubic.leave.length())
                && cubic.arrive.abs_diff_eq(cubic.leave, 1e-9 * cubic.leave.length());
        memory::push(
            &mut self.cubics,
            if is_line { Cubic::line(start, cubic.end) } else { Cubic { start, ..cubic } },
        )?;
        memory::push(
            &mut self.labels,
            Label { knot: shape.knot(piece.segment) as u32, weight, pacing },
        )?;
        memory::push(&mut self.origins, Origin { ts, ..piece.origin })
    }
}
