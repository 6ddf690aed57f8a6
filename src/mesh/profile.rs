//! The shape that is swept, with its normals and texture coordinates.

use crate::error::{Cause, Error, MAX_COORDINATE, Result, in_range};
use arrayvec::ArrayVec;
use glam::DVec2;
use std::f64::consts::TAU;

/// The most points in a profile. A tube has one more than its sides.
pub const MAX_PROFILE_POINTS: usize = 256;

/// A point of a profile, in the path's frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ProfilePoint {
    /// To the right of the path.
    pub right: f64,
    /// Above it.
    pub up: f64,
}

/// The shape that is swept along a path.
#[derive(Clone, Copy, Debug)]
pub enum Profile<'a> {
    /// A flat strip this wide, centred on the path and facing up.
    Strip(f64),
    /// A tube round the path, facing outwards.
    Tube {
        /// From the path to each corner.
        radius: f64,
        /// How many faces go round it.
        sides: u32,
    },
    /// A line through points, which faces up where it runs to the right. A point given twice is a
    /// crease, and a last point that is the first closes it smoothly.
    Points(&'a [ProfilePoint]),
}

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub point: DVec2,
    pub normal: DVec2,
    pub u: f32,
    /// Whether a face lies between it and the next.
    pub leads_on: bool,
}

pub(super) type Vertices = ArrayVec<Vertex, MAX_PROFILE_POINTS>;

impl Profile<'_> {
    pub(super) fn vertices(self, vertices: &mut Vertices) -> Result<()> {
        let size = |name, size| in_range(name, size, f64::MIN_POSITIVE, MAX_COORDINATE);
        let mut add =
            |point| vertices.push(Vertex { point, normal: DVec2::Y, u: 0.0, leads_on: false });
        match self {
            Self::Strip(width) => {
                let half = DVec2::X * (size("options.width", width)? / 2.0);
                [-half, half].into_iter().for_each(add);
            }
            Self::Tube { radius, sides } => {
                size("options.radius", radius)?;
                in_range("options.sides", sides.into(), 3.0, MAX_PROFILE_POINTS as f64 - 1.0)?;
                for side in 0..=sides {
                    add(-radius
                        * DVec2::from(libm::sincos(
                            TAU * f64::from(side % sides) / f64::from(sides),
                        )));
                }
            }
            Self::Points(points) => {
                let (name, count, limit) = ("options.profile", points.len(), MAX_PROFILE_POINTS);
                if count > limit {
                    return Err(Error::new(name, Cause::TooLarge { count, what: "points", limit }));
                }
                for (index, point) in points.iter().enumerate() {
                    let check = |field, value| {
                        in_range(field, value, -MAX_COORDINATE, MAX_COORDINATE)
                            .map_err(|error| error.within(name, index))
                    };
                    add(DVec2::new(check("right", point.right)?, check("up", point.up)?));
                }
            }
        }
        shade(vertices)
    }
}

/// Works out all but the points.
fn shade(vertices: &mut [Vertex]) -> Result<()> {
    let edge = |vertices: &[Vertex], index: usize| {
        vertices.get(index + 1).map_or(DVec2::ZERO, |next| next.point - vertices[index].point)
    };
    let length: f64 = (0..vertices.len()).map(|index| edge(vertices, index).length()).sum();
    if length == 0.0 {
        return Err(Error::new("options.profile", Cause::NoLength));
    }
    let (last, mut along) = (vertices.len() - 1, 0.0);
    let is_closed = vertices[0].point == vertices[last].point;
    for index in 0..=last {
        let before = index
            .checked_sub(1)
            .or(is_closed.then_some(last - 1))
            .map_or(DVec2::ZERO, |before| edge(vertices, before));
        let (own, after) = (
            edge(vertices, index),
            edge(vertices, if is_closed && index == last { 0 } else { index }),
        );
        let normal =
            (before.normalize_or_zero() + after.normalize_or_zero()).perp().normalize_or(DVec2::Y);
        vertices[index] = Vertex {
            normal,
            u: (along / length) as f32,
            leads_on: own != DVec2::ZERO,
            ..vertices[index]
        };
        along += own.length();
    }
    Ok(())
}
