//! The orientation rules, fitted into a table of quaternions.
//!
//! The rules that follow the tangent work in rule space, where forward is +X and up is +Y, so
//! they are written once for every preset.

mod aligned;
mod bend;
mod carry;
mod cut;
mod derive;
mod fit;
mod fitter;
mod free;
mod kinks;
mod level;
mod piece;
mod roll;
mod rotations;
mod samples;
mod transport;
mod turn;
mod yaw;

pub(crate) use bend::Origin;
pub(crate) use derive::RotationsSplice;
pub(crate) use fitter::Framed;
pub(crate) use rotations::{Rotations, is_jump};

use crate::error::{Cause, Error, Result, unit_rotation, unit_vector};
use crate::frame::Axes;
use crate::measure::Geometry;
use crate::memory;
use bytemuck::{CheckedBitPattern, NoUninit};
use glam::{DMat3, DQuat, DVec3};
use piece::{Course, STEEP};
use rotations::Follows;
use triomphe::Arc;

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
    /// Turning in the XY plane alone.
    Planar,
    Yaw,
    /// With the caller's start up, as is the next.
    Level(Option<DVec3>),
    Transport(Option<DVec3>),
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
        let start_up = start_up.transpose()?;
        let rotations =
            || keys("options.rotations", self.rotations, intervals, closed, unit_rotation);
        Ok(match self.orientation {
            Orientation::None => Rule::None,
            Orientation::Yaw => Rule::Yaw,
            Orientation::Free => {
                let mut rotations = rotations()?;
                for rotation in rotations.iter_mut().filter(|_| self.transform.is_some()) {
                    *rotation = self
                        .axes
                        .facing(turned(*rotation * rest.forward), turned(*rotation * rest.up));
                }
                Rule::Free(rotations)
            }
            _ if self.axes.is_planar() => Rule::Planar,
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
    /// `is_sampled` says that the curve's directions come from points alone.
    pub fn build(
        self,
        geometry: &Arc<Geometry>,
        axes: Axes,
        is_sampled: bool,
    ) -> Result<Option<Framed>> {
        let rest = axes.rest();
        let pole = if let Self::Planar = self { DVec3::Z } else { rest.up };
        let to_world = DMat3::from_cols(rest.forward, pole, rest.forward.cross(pole));
        let (to_rule, mut follows) = (to_world.transpose(), Follows::Tangent);
        let course = Course { geometry, to_rule, is_sampled };
        let (mut pieces, is_upright);
        match self {
            Self::None => return Ok(None),
            Self::Free(rotations) => return free::build(geometry, &rotations).map(Some),
            Self::Planar => (pieces, is_upright) = (course.flat_pieces()?, false),
            Self::Yaw => {
                (pieces, is_upright) = (yaw::plan(&course, axes.is_planar())?, true);
                follows = Follows::Heading;
            }
            Self::Level(up) => {
                pieces = course.pieces(|_| Some(STEEP))?;
                is_upright = pieces.iter().all(|piece| !piece.steep);
                level::plan(&mut pieces, &course, up.map(|up| to_rule * up))?;
            }
            Self::Transport(up) => {
                (pieces, is_upright) = (course.pieces(|_| None)?, false);
                transport::plan(&mut pieces, geometry, up.map(|up| to_rule * up));
            }
            Self::Aligned(mut ups) => {
                (pieces, is_upright) = (course.pieces(|_| None)?, false);
                ups.iter_mut().for_each(|up| *up = to_rule * *up);
                aligned::plan(&mut pieces, geometry, &ups)?;
            }
        }
        let mut framed = fit::build(geometry, &pieces, to_world, follows)?;
        framed.rotations.is_upright = is_upright;
        Ok(Some(framed))
    }
}
