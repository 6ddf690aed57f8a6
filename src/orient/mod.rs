//! The orientation rules, fitted into a table of quaternions.
//!
//! The rules that follow the tangent work in rule space, where forward is +X and up is +Y, so
//! they are written once for every preset.

mod aligned;
mod carry;
mod fit;
mod free;
mod hairpin;
mod level;
mod pieces;
mod roll;
mod rotations;
mod samples;

pub(crate) use rotations::{Rotations, RotationsBuilder};

use crate::error::{Cause, Error, Result, unit_rotation, unit_vector};
use crate::frame::Axes;
use crate::measure::Geometry;
use crate::memory;
use bytemuck::{CheckedBitPattern, NoUninit};
use glam::{DMat3, DQuat, DVec3};

/// Which way things face along a path.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Orientation {
    /// Along the tangent, with right horizontal wherever the path is no steeper than 60 degrees.
    /// Roads stay flat and loops do not flip.
    #[default]
    Level = 0,
    /// Along the flattened tangent, and always upright.
    Yaw = 1,
    /// Along the tangent, with the least twist from a start up.
    Transport = 2,
    /// Along the tangent, rolled to meet an up vector or rotation at each knot.
    Aligned = 3,
    /// Through a rotation at each knot, whatever the tangent does.
    Free = 4,
    /// No frames, for hosts that want positions only.
    None = 5,
}

/// What the caller said about orientation, before the transform.
pub(crate) struct Request<'a> {
    pub orientation: Orientation,
    pub axes: Axes,
    pub start_up: Option<DVec3>,
    pub ups: &'a [DVec3],
    pub rotations: &'a [DQuat],
    pub transform: Option<DMat3>,
}

/// A checked request, in world space, with a key for each knot where the rule needs them.
pub(crate) enum Rule {
    None,
    /// Turning about this axis alone.
    Flat(DVec3),
    Level(DVec3),
    Transport(DVec3),
    Aligned(Vec<DVec3>),
    Free(Vec<DQuat>),
}

impl Request<'_> {
    pub fn check(&self, intervals: usize, closed: bool) -> Result<Rule> {
        let rest = self.axes.rest();
        let turned = |vector: DVec3| {
            self.transform.map_or(vector, |matrix| (matrix * vector).normalize_or(vector))
        };
        let start_up = self.start_up.map(|up| unit_vector("options.start_up", up).map(turned));
        let start_up = start_up.unwrap_or(Ok(rest.up))?;
        let rotations =
            || keys("options.rotations", self.rotations, intervals, closed, unit_rotation);
        Ok(match self.orientation {
            Orientation::None => Rule::None,
            Orientation::Yaw => Rule::Flat(rest.up),
            Orientation::Free => {
                let mut rotations = rotations()?;
                for rotation in rotations.iter_mut().filter(|_| self.transform.is_some()) {
                    *rotation = self
                        .axes
                        .facing(turned(*rotation * rest.forward), turned(*rotation * rest.up));
                }
                Rule::Free(rotations)
            }
            _ if self.axes.is_planar() => Rule::Flat(DVec3::Z),
            Orientation::Level => Rule::Level(start_up),
            Orientation::Transport => Rule::Transport(start_up),
            Orientation::Aligned => {
                let mut ups = match self.ups {
                    [] if !self.rotations.is_empty() => {
                        memory::collect(rotations()?.iter().map(|&q| q * rest.up))?
                    }
                    ups => keys("options.ups", ups, intervals, closed, unit_vector)?,
                };
                ups.iter_mut().for_each(|up| *up = turned(*up));
                Rule::Aligned(ups)
            }
        })
    }
}

/// One checked key for each end of each interval. A closed path ends on its first key.
fn keys<T: Copy>(
    name: &'static str,
    given: &[T],
    intervals: usize,
    closed: bool,
    check: impl Fn(&'static str, T) -> Result<T>,
) -> Result<Vec<T>> {
    let knots = intervals + usize::from(!closed);
    if given.len() != knots && given.len() != intervals + 1 {
        return Err(Error::new(
            name,
            Cause::WrongCount { count: given.len(), rule: "one for each knot" },
        ));
    }
    memory::try_collect(
        (0..intervals + 1)
            .map(|knot| check(name, given[knot % knots]).map_err(|error| error.at(knot))),
    )
}

impl Rule {
    pub fn build(self, geometry: &Geometry, axes: Axes) -> Result<Option<Rotations>> {
        let rest = axes.rest();
        let pole = if let Self::Flat(pole) = self { pole } else { rest.up };
        let to_world = DMat3::from_cols(rest.forward, pole, rest.forward.cross(pole));
        let to_rule = to_world.transpose();
        let mut pieces = match &self {
            Self::None => return Ok(None),
            Self::Free(rotations) => return free::build(geometry, rotations).map(Some),
            Self::Flat(_) => pieces::flattened(geometry, to_rule)?,
            _ => pieces::along(geometry, to_rule, matches!(self, Self::Level(_)))?,
        };
        match self {
            Self::Level(up) => level::plan(&mut pieces, geometry, to_rule * up)?,
            Self::Transport(up) => carry::plan_transport(&mut pieces, geometry, to_rule * up),
            Self::Aligned(mut ups) => {
                ups.iter_mut().for_each(|up| *up = to_rule * *up);
                aligned::plan(&mut pieces, geometry, &ups)?;
            }
            _ => {}
        }
        fit::build(geometry, &pieces, to_world).map(Some)
    }
}
