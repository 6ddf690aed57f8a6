//! Outlines with circular parts: arcs, and polylines with rounded corners.

use super::Cubic;
use super::arc::Helix;
use super::outline::{Label, Labels, Outline, check_size};
use crate::error::{Cause, Error, MAX_COORDINATE, Result, finite, in_range, in_world, unit_vector};
use crate::memory;
use glam::DVec3;

/// Legs within this angle of straight on or straight back have no plane to be rounded in.
const IN_LINE: f64 = 1e-9;

/// How far a shape may be from the truth, given its length and its largest coordinate.
pub(crate) trait Accuracy: Fn(f64, f64) -> f64 {}
impl<F: Fn(f64, f64) -> f64> Accuracy for F {}

/// An arc, a circle or a helix.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CircularArc {
    /// Any point of its axis.
    pub centre: DVec3,
    /// The direction of its axis, of any length but zero.
    pub axis: DVec3,
    /// Its first point, which sets the radius.
    pub start: DVec3,
    /// How far it turns. A positive turn sets off along axis × (start − centre).
    pub radians: f64,
    /// How far it moves along the axis in all.
    pub rise: f64,
}

/// The end of one leg of a polyline and the start of the next.
#[derive(Clone, Copy, Default)]
struct Corner {
    angle: f64,
    /// How much of each leg its arc takes.
    cut: f64,
}

impl Outline {
    pub fn from_arc(arc: &CircularArc, closed: bool, accuracy: impl Accuracy) -> Result<Self> {
        let (axis, start) = (unit_vector("axis", arc.axis)?, in_world("start", arc.start)?);
        let across = (in_world("centre", arc.centre)? - start).reject_from_normalized(axis);
        let rise = in_range("rise", arc.rise, -MAX_COORDINATE, MAX_COORDINATE)?;
        let angle = finite("radians", arc.radians)?.abs();
        if angle < IN_LINE * IN_LINE {
            return Err(Error::new("radians", Cause::Invalid("is zero, so there is no arc")));
        }
        if across.length() <= 4.0 * f64::EPSILON * arc.centre.distance(start) {
            return Err(Error::new(
                "start",
                Cause::Invalid("is on the axis, so there is no radius"),
            ));
        }
        let ahead = across.cross(axis) * arc.radians.signum();
        let helix = Helix { start, across, ahead, rise: axis * (rise / angle), angle };
        let size = start.abs().max_element() + across.length() * angle.min(2.0) + rise.abs();
        let steps = helix.steps(accuracy(helix.length(), size) / angle.max(1.0))?;
        let cubics = (0..steps).map(|step| helix.cubic(step, steps));
        let mut outline = Self::closing(cubics, closed, Cubic::line)?;
        for (index, cubic) in outline.cubics.iter().enumerate() {
            in_world("arc", cubic.end).map_err(|error| error.at(index))?;
        }
        let label = |index| Label::new(u32::from(index >= steps), 1.0);
        outline.labels = Labels::Listed(memory::collect((0..outline.cubics.len()).map(label))?);
        Ok(outline)
    }

    /// A polyline's outline with each corner rounded. Each knot moves to the middle of its arc.
    pub fn rounded(self, radius: impl Fn(usize) -> f64, accuracy: impl Accuracy) -> Result<Self> {
        let (lines, closed) = (&self.cubics, self.closed);
        // Repeated points make no leg. The last of them gives the radius.
        let legs =
            memory::collect((0..lines.len()).filter(|&line| lines[line].start != lines[line].end))?;
        let (count, way) = (legs.len(), |leg: usize| lines[legs[leg]].end - lines[legs[leg]].start);
        let before = |leg: usize| (leg + count - 1) % count;
        let wanted = memory::collect((0..count).map(|leg| {
            let (into, out) = (way(before(leg)).normalize(), way(leg).normalize());
            let (sine, cosine) = (into.cross(out).length(), into.dot(out));
            let angle =
                if sine > IN_LINE && (closed || leg > 0) { libm::atan2(sine, cosine) } else { 0.0 };
            Corner { angle, cut: radius(legs[leg]) * libm::tan(angle / 2.0) }
        }))?;
        // A leg that is too short for the arcs at its two ends shrinks both alike.
        let fit =
            |leg: usize| way(leg).length() / (wanted[leg].cut + wanted[(leg + 1) % count].cut);
        let arcs = memory::collect((0..count).map(|leg| {
            let Corner { angle, cut } = wanted[leg];
            let (into, out) = (way(before(leg)).normalize(), way(leg).normalize());
            let cut = cut * fit(before(leg)).min(fit(leg)).min(1.0);
            let (start, radius) =
                (lines[legs[leg]].start - into * cut, cut / libm::tan(angle / 2.0));
            let across = into.cross(out).cross(into).normalize_or_zero() * radius;
            (cut > 0.0).then_some(Helix {
                start,
                across,
                ahead: into * radius,
                rise: DVec3::ZERO,
                angle,
            })
        }))?;

        // Each arc is a little long, and those errors add up along the path.
        let turning: f64 = arcs.iter().flatten().map(|arc| arc.angle).sum();
        let length = (0..count).map(|leg| way(leg).length()).sum::<f64>();
        let size = lines.iter().fold(0.0_f64, |size, line| size.max(line.end.abs().max_element()));
        let error = accuracy(length / 2.0, size) / turning.max(1.0);
        let half = |leg: usize, half: usize| {
            let Some(arc) = arcs[leg % count] else { return Ok(None) };
            let steps = arc.steps(error)?.div_ceil(2);
            Result::Ok(Some(
                (half * steps..(half + 1) * steps).map(move |step| arc.cubic(step, 2 * steps)),
            ))
        };
        let total = (0..count).map(|leg| Ok(half(leg, 0)?.map_or(0, |half| 2 * half.len())));
        let total = lines.len() + total.sum::<Result<usize>>()?;
        check_size("points", total)?;

        let (mut cubics, mut labels) =
            (memory::with_capacity(total)?, memory::with_capacity(total)?);
        let leg_start =
            |leg: usize| arcs[leg].map_or(lines[legs[leg]].start, |arc| arc.point(arc.angle / 2.0));
        let (mut at, mut leg) = (if count > 0 { leg_start(0) } else { DVec3::ZERO }, 0);
        for (knot, line) in lines.iter().enumerate() {
            let mut add = |cubic: Cubic, at: &mut DVec3| {
                let cubic = Cubic { start: std::mem::replace(at, cubic.end), ..cubic };
                labels.push(Label::new(knot as u32, cubic.polygon()));
                cubics.push(cubic);
            };
            if legs.get(leg) != Some(&knot) {
                add(Cubic::line(at, at), &mut at);
                continue;
            }
            half(leg, 1)?.into_iter().flatten().for_each(|cubic| add(cubic, &mut at));
            leg += 1;
            let end = arcs[leg % count].map_or(line.end, |arc| arc.start);
            // Arcs that have shrunk to meet leave only rounding between them.
            let is_used_up =
                at.distance(end) <= 16.0 * f64::EPSILON * (size + way(leg - 1).length());
            if !is_used_up || (arcs[leg - 1].is_none() && arcs[leg % count].is_none()) {
                add(Cubic::line(at, end), &mut at);
            }
            half(leg, 0)?.into_iter().flatten().for_each(|cubic| add(cubic, &mut at));
            if arcs[leg % count].is_none() {
                let last = cubics.len() - 1;
                (cubics[last].end, at) = (line.end, line.end);
            }
        }
        Ok(Self { cubics, labels: Labels::Listed(labels), is_sampled: false, ..self })
    }
}
