//! The table of quaternions: building it, and cutting, turning or reversing it.

use crate::error::Result;
use crate::frame::Axes;
use crate::measure::{Geometry, Poly, Table, TableBuilder};
use glam::{DMat4, DQuat, DVec4};

/// A step of at most this many resolutions is blended if it will not fit, as at a cusp.
pub(super) const SLIVER: f64 = 16.0;
/// The excess of a step that turns too far to sample, which makes the next about half as long.
pub(super) const TOO_SHARP: f64 = 200.0;

/// Quaternions to normalise when read. Every position span starts one of these spans, so one
/// search finds both.
pub(crate) struct Rotations {
    pub spans: Table<Note>,
}

#[derive(Clone, Copy)]
pub(crate) struct Note {
    pub position_span: u32,
    /// Whether the rotation ignores the direction of travel.
    pub free: bool,
}

pub(crate) struct RotationsBuilder {
    spans: TableBuilder<Note>,
}

/// The short way between two rotations.
pub(super) fn blend([from, to]: [DQuat; 2]) -> Poly {
    let to = if from.dot(to) < 0.0 { -to } else { to };
    Poly::new([from.into(), (to - from).into()])
}

/// The matrix of a linear map on quaternions.
pub(super) fn matrix(map: impl Fn(DQuat) -> DQuat) -> DMat4 {
    let [x, y, z, w] = DVec4::AXES.map(|axis| map(DQuat::from_vec4(axis)).into());
    DMat4::from_cols(x, y, z, w)
}

impl Rotations {
    /// The same frames on the `reversed` geometry, turned round to face the new way.
    pub fn reversed(&self, reversed: &Geometry, axes: Axes) -> Result<Self> {
        let rest = axes.rest();
        let pivot = if axes.is_planar() { rest.right } else { rest.up };
        let about_face = matrix(|rotation| rotation * DQuat::from_vec4(pivot.extend(0.0)));
        let mut built = RotationsBuilder::new(self.spans.end())?;
        for cut in self.spans.cut(0.0, reversed.length).rev() {
            let mut poly = cut.poly.part(1.0, 0.0);
            if !cut.note.free {
                poly.map(&about_face);
            }
            built.push(reversed.length - cut.to, poly, cut.note.free)?;
        }
        built.finish(reversed)
    }
}

impl RotationsBuilder {
    pub fn new(spans: usize) -> Result<Self> {
        Ok(Self { spans: TableBuilder::with_capacity(spans)? })
    }

    /// Adds a span, with the sign that follows on from the last.
    #[inline(always)]
    pub fn push(&mut self, start: f64, mut poly: Poly, free: bool) -> Result<()> {
        if self.spans.end_value().is_some_and(|end| end.dot(poly.0[0].into()) < 0.0) {
            poly.0
                .as_flattened_mut()
                .iter_mut()
                .for_each(|coefficient| *coefficient = -*coefficient);
        }
        self.spans.push(start, &poly, Note { position_span: 0, free })
    }

    /// Adds `source` between two distances, starting at `offset` and turned by `turn`.
    pub fn append(
        &mut self,
        source: &Rotations,
        from: f64,
        to: f64,
        offset: f64,
        turn: DQuat,
    ) -> Result<()> {
        let turning = matrix(|rotation| turn * rotation);
        for mut cut in source.spans.cut(from, to) {
            if turn != DQuat::IDENTITY {
                cut.poly.map(&turning);
            }
            self.push(offset + (cut.from - from), cut.poly, cut.note.free)?;
        }
        Ok(())
    }

    /// The rotation that the last span ends on.
    pub fn end(&self) -> Option<DQuat> {
        self.spans.end_value().map(|end| DQuat::from_vec4(end).normalize())
    }

    pub fn finish(self, geometry: &Geometry) -> Result<Rotations> {
        let (last, first) =
            (self.spans.end_value().unwrap_or(DVec4::W), self.spans.polys[0].at(0.0));
        let end = if geometry.closed { first * last.dot(first).signum() } else { last };
        let mut spans =
            self.spans.finish(geometry.length, end, Note { position_span: 0, free: false })?;
        let mut position_span = 0;
        for span in 0..=spans.end() {
            while geometry.spans.start(position_span + 1) <= spans.start(span) {
                position_span += 1;
            }
            spans.notes[span].position_span = position_span as u32;
        }
        Ok(Rotations { spans })
    }
}
