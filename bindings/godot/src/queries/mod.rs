//! `ArcwayPath3D` and `ArcwayPath2D`: paths for scripts.

#[macro_use]
mod asking;
#[macro_use]
mod making;

use crate::build::Build;
use crate::convert::{Convert, affine, pose, rigid};
use crate::errors::{choice, invalid, report};
use crate::outline::{Framing, Outline};
use crate::source::Source;
use arcway::{
    Axes, CircularArc, DAffine3, DVec3, Frame, JoinOptions, Nearest, Path, PathCoordinates,
    PathOptions, Pose, Result, Smoothing, Window, Wrap,
};
use godot::classes::{Curve2D, Curve3D, Path2D, Path3D};
use godot::prelude::*;
use std::rc::Rc;

#[derive(Default)]
enum Subject {
    #[default]
    Nothing,
    Node(Rc<Source>),
    /// With where it is in the world.
    Fixed(Box<Path>, DAffine3),
}

/// A path, and where it is in the world.
struct Placed<'a> {
    path: &'a Path,
    to_world: DAffine3,
    build: Option<&'a Build>,
}

impl Placed<'_> {
    fn inward(&self, point: impl Convert<Wide = DVec3>) -> DVec3 {
        self.to_world.matrix3.transpose() * (point.widen() - self.to_world.translation)
    }

    fn turned_inward(&self, vector: impl Convert<Wide = DVec3>) -> DVec3 {
        self.to_world.matrix3.transpose() * vector.widen()
    }

    fn point<V: Convert<Wide = DVec3>>(&self, point: DVec3) -> V {
        V::narrow(self.to_world.transform_point3(point))
    }

    fn vector<V: Convert<Wide = DVec3>>(&self, vector: DVec3) -> V {
        V::narrow(self.to_world.transform_vector3(vector))
    }

    fn transform<T: Convert<Wide = DAffine3>>(&self, pose: Pose) -> T {
        T::narrow(self.to_world * affine(pose))
    }

    /// Clamps as Godot's curves do, but goes round a closed path.
    fn on_path(&self, distance: f64) -> Result<f64> {
        let length = self.path.length();
        if self.path.is_closed() && !(0.0..=length).contains(&distance) {
            return self.path.wrap(distance);
        }
        Ok(distance.clamp(0.0, length))
    }

    fn duration(&self) -> Result<f64> {
        self.build.map_or_else(|| self.path.duration(), Build::duration)
    }

    fn coordinates(
        &self,
        point: impl Convert<Wide = DVec3>,
        window: Option<Window>,
    ) -> Result<Vector3> {
        let PathCoordinates { distance, right, up } =
            self.path.to_coordinates(self.inward(point), window)?;
        Ok(Vector3::narrow(DVec3::new(distance, right, up)))
    }

    /// A copy in the world's coordinates, and then moved on.
    fn moved(&self, by: DAffine3) -> Result<Path> {
        let motion = by * self.to_world;
        if motion == DAffine3::IDENTITY {
            return Ok(self.path.clone());
        }
        self.path.moved(pose(motion).ok_or(invalid("the transform", "mirrors, or has no size"))?)
    }

    fn batch<T: Clone + Default>(
        &self,
        distances: &PackedFloat64Array,
        read: impl FnOnce(&Path, &[f64], &mut [T]) -> Result<()>,
    ) -> Result<Vec<T>> {
        let distances: Result<Vec<_>> =
            distances.as_slice().iter().map(|&at| self.on_path(at)).collect();
        let distances = distances?;
        let mut out = vec![T::default(); distances.len()];
        read(self.path, &distances, &mut out).map(|()| out)
    }
}

impl Subject {
    fn ask<T>(&self, question: impl FnOnce(Placed) -> Result<T>) -> Result<T> {
        match self {
            Self::Fixed(path, to_world) => {
                question(Placed { path, to_world: *to_world, build: None })
            }
            Self::Node(source) if source.exists() => {
                let build = source.build(Framing::default())?;
                question(Placed {
                    path: &build.path,
                    to_world: source.to_world(),
                    build: Some(&build),
                })
            }
            Self::Node(_) => Err(invalid("the path node", "has been freed")),
            Self::Nothing => {
                Err(invalid("this object", "is empty: make one with `of` or `from_curve`"))
            }
        }
    }
}

fn widened<V: Convert<Wide = DVec3> + Copy>(points: &[V]) -> Vec<DVec3> {
    points.iter().map(|point| point.widen()).collect()
}

fn frame(axes: Axes, at: DAffine3) -> Frame {
    let rest = axes.rest();
    let [forward, up, right] = [rest.forward, rest.up, rest.right].map(|axis| at.matrix3 * axis);
    Frame { position: at.translation, forward, up, right }
}

macro_rules! path_class {
    ($class:ident, $axes:ident) => {
        /// Makes paths and answers questions about them, exactly.
        ///
        /// Distances are clamped to an open path, and go round a closed one. A call that fails prints
        /// the cause and gives zero, an empty array or null.
        #[derive(GodotClass)]
        #[class(tool, init, base = RefCounted)]
        pub struct $class {
            subject: Subject,
        }

        impl $class {
            #[inline]
            fn ask<T: Default>(&self, question: impl FnOnce(Placed) -> Result<T>) -> T {
                report(stringify!($class), self.subject.ask(question)).unwrap_or_default()
            }

            fn options(closed: bool) -> PathOptions<'static> {
                PathOptions { closed, axes: Axes::$axes, ..Default::default() }
            }

            /// The path, without its place in the world.
            pub fn path(&self) -> Result<Path> {
                self.subject.ask(|on| Ok(on.path.clone()))
            }

            pub fn placed(path: Path, to_world: DAffine3) -> Option<Gd<Self>> {
                Some(Gd::from_object(Self { subject: Subject::Fixed(path.into(), to_world) }))
            }

            fn fixed(path: Result<Path>) -> Option<Gd<Self>> {
                Self::placed(report(stringify!($class), path)?, DAffine3::IDENTITY)
            }

            fn derived(&self, derive: impl FnOnce(&Placed) -> Result<Path>) -> Option<Gd<Self>> {
                self.ask(|on| Ok(Self::placed(derive(&on)?, on.to_world)))
            }

            /// One whole turn that does not rise is a closed circle.
            fn arc(arc: CircularArc) -> Option<Gd<Self>> {
                let closed = arc.rise == 0.0 && arc.radians.abs() == std::f64::consts::TAU;
                Self::fixed(Path::from_arc(&arc, &Self::options(closed)))
            }
        }
    };
}

path_class!(ArcwayPath3D, Godot);
questions!(ArcwayPath3D, Vector3, PackedVector3Array, Transform3D, Aabb);
makers! {
    ArcwayPath3D, Path3D, Curve3D, PackedVector3Array, Transform3D;

    /// An arc from `start` round an axis through `center`, turning as `Vector3.rotated` does. With
    /// a `rise` along the axis it is a helix. Without, an angle of `TAU` is a closed circle.
    #[func]
    fn from_arc(
        center: Vector3,
        axis: Vector3,
        start: Vector3,
        angle: f64,
        #[opt(default = 0.0)] rise: f64,
    ) -> Option<Gd<Self>> {
        let [centre, axis, start] = [center, axis, start].map(Convert::widen);
        Self::arc(CircularArc { centre, axis, start, radians: angle, rise })
    }
}

path_class!(ArcwayPath2D, PlaneYDown);
questions!(ArcwayPath2D, Vector2, PackedVector2Array, Transform2D, Rect2);
makers! {
    ArcwayPath2D, Path2D, Curve2D, PackedVector2Array, Transform2D;

    /// An arc from `start` round `center`, turning as `Vector2.rotated` does. An angle of `TAU` is
    /// a closed circle.
    #[func]
    fn from_arc(center: Vector2, start: Vector2, angle: f64) -> Option<Gd<Self>> {
        let [centre, start] = [center, start].map(Convert::widen);
        Self::arc(CircularArc { centre, axis: DVec3::Z, start, radians: angle, rise: 0.0 })
    }
}
