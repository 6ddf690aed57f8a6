//! `ArcwayPath3D` and `ArcwayPath2D`: the questions that a script can ask of a path.

use crate::convert::{Convert, affine};
use crate::errors::{invalid, report};
use crate::outline::{Framing, Outline};
use crate::source::{Build, Source};
use arcway::{
    Axes, DAffine3, DVec3, Nearest, Path, PathCoordinates, PathOptions, Pose, Result, Window,
};
use godot::classes::{Curve2D, Curve3D, Path2D, Path3D};
use godot::prelude::*;
use std::rc::Rc;

#[derive(Default)]
enum Subject {
    #[default]
    Nothing,
    Node(Rc<Source>),
    Fixed(Rc<Build>),
}

/// A path, and where it is in the world.
struct Placed<'a> {
    path: &'a Path,
    to_world: DAffine3,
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
            Self::Fixed(build) => {
                question(Placed { path: &build.path, to_world: DAffine3::IDENTITY })
            }
            Self::Node(source) if source.exists() => {
                let build = source.build(Framing::default())?;
                question(Placed { path: &build.path, to_world: source.to_world() })
            }
            Self::Node(_) => Err(invalid("the path node", "has been freed")),
            Self::Nothing => {
                Err(invalid("this object", "is empty: make one with `of` or `from_curve`"))
            }
        }
    }
}

macro_rules! path_class {
    ($class:ident, $node:ident, $curve:ident, $vector:ident, $vectors:ident, $transform:ident, $axes:ident) => {
        /// Answers questions about a path, exactly.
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

            fn fixed(path: Result<Path>) -> Option<Gd<Self>> {
                let subject = Subject::Fixed(Build::fixed(report(stringify!($class), path)?));
                Some(Gd::from_object(Self { subject }))
            }

            fn through(
                points: &$vectors,
                closed: bool,
                build: fn(&[DVec3], &PathOptions) -> Result<Path>,
            ) -> Option<Gd<Self>> {
                let points: Vec<_> = points.as_slice().iter().map(|point| point.widen()).collect();
                Self::fixed(build(
                    &points,
                    &PathOptions { closed, axes: Axes::$axes, ..Default::default() },
                ))
            }
        }

        #[godot_api]
        impl $class {
            /// A live view of a path node, in global coordinates. It follows the node's edits and
            /// moves, and shares its build with the nodes on it.
            #[func]
            fn of(path: Option<Gd<$node>>) -> Option<Gd<Self>> {
                let source = path
                    .and_then(|path| Source::of(path.upcast()))
                    .ok_or(invalid("path", "is null"));
                Some(Gd::from_object(Self {
                    subject: Subject::Node(report(stringify!($class), source)?),
                }))
            }

            /// A copy of a curve as it is now, in the curve's own coordinates.
            #[func]
            fn from_curve(curve: Option<Gd<$curve>>) -> Option<Gd<Self>> {
                let curve = curve.ok_or(invalid("curve", "is null"));
                Self::fixed(
                    curve.and_then(|curve| Outline::from(&*curve).build(Framing::default(), None)),
                )
            }

            /// A smooth path through every point.
            #[func]
            fn from_waypoints(
                points: $vectors,
                #[opt(default = false)] closed: bool,
            ) -> Option<Gd<Self>> {
                Self::through(&points, closed, Path::from_waypoints)
            }

            /// Straight lines between the points.
            #[func]
            fn from_polyline(
                points: $vectors,
                #[opt(default = false)] closed: bool,
            ) -> Option<Gd<Self>> {
                Self::through(&points, closed, Path::from_polyline)
            }

            /// The true length.
            #[func]
            fn get_length(&self) -> f64 {
                self.ask(|on| Ok(on.path.length()))
            }

            /// Whether it returns to its first point.
            #[func]
            fn is_closed(&self) -> bool {
                self.ask(|on| Ok(on.path.is_closed()))
            }

            /// The distance of one of the curve's points. 2.5 is half way, by the Bézier parameter,
            /// from point 2 to point 3.
            #[func]
            fn get_point_offset(&self, point: f64) -> f64 {
                self.ask(|on| on.path.distance_at_parameter(point))
            }

            /// The reverse of `get_point_offset`.
            #[func]
            fn sample_parameter(&self, distance: f64) -> f64 {
                self.ask(|on| on.path.parameter(on.on_path(distance)?))
            }

            /// The point at a distance.
            #[func]
            fn sample(&self, distance: f64) -> $vector {
                self.ask(|on| Ok(on.point(on.path.position(on.on_path(distance)?)?)))
            }

            /// The point and the level frame at a distance, with the curve's tilt.
            #[func]
            fn sample_with_rotation(&self, distance: f64) -> $transform {
                self.ask(|on| Ok(on.transform(on.path.pose(on.on_path(distance)?)?)))
            }

            /// The unit direction of travel.
            #[func]
            fn sample_forward(&self, distance: f64) -> $vector {
                self.ask(|on| Ok(on.vector(on.path.forward(on.on_path(distance)?)?)))
            }

            /// A vector towards the centre of the turn, whose length is one over the radius.
            #[func]
            fn sample_curvature(&self, distance: f64) -> $vector {
                self.ask(|on| Ok(on.vector(on.path.curvature(on.on_path(distance)?)?)))
            }

            /// `sample` for each distance.
            #[func]
            fn sample_many(&self, distances: PackedFloat64Array) -> $vectors {
                self.ask(|on| {
                    Ok(on
                        .batch(&distances, Path::positions)?
                        .into_iter()
                        .map(|at| on.point::<$vector>(at))
                        .collect())
                })
            }

            /// `sample_forward` for each distance.
            #[func]
            fn sample_forwards(&self, distances: PackedFloat64Array) -> $vectors {
                self.ask(|on| {
                    Ok(on
                        .batch(&distances, Path::forwards)?
                        .into_iter()
                        .map(|at| on.vector::<$vector>(at))
                        .collect())
                })
            }

            /// `sample_with_rotation` for each distance.
            #[func]
            fn sample_transforms(&self, distances: PackedFloat64Array) -> Array<$transform> {
                self.ask(|on| {
                    Ok(on
                        .batch(&distances, Path::poses)?
                        .into_iter()
                        .map(|at| on.transform::<$transform>(at))
                        .collect())
                })
            }

            /// The distance of the path's nearest point.
            #[func]
            fn get_closest_offset(&self, point: $vector) -> f64 {
                self.ask(|on| Ok(on.path.nearest(on.inward(point))?.distance))
            }

            /// The path's nearest point.
            #[func]
            fn get_closest_point(&self, point: $vector) -> $vector {
                self.ask(|on| Ok(on.point(on.path.nearest(on.inward(point))?.position)))
            }

            /// `get_closest_offset`, looking only within `radius` of `distance` along the path. This
            /// keeps a car on its own leg of a figure of eight.
            #[func]
            fn get_closest_offset_within(&self, point: $vector, distance: f64, radius: f64) -> f64 {
                self.ask(|on| {
                    let window = Window { distance: on.on_path(distance)?, radius };
                    Ok(on.path.nearest_within(on.inward(point), window)?.distance)
                })
            }

            /// `get_closest_offset` for each point.
            #[func]
            fn get_closest_offsets(&self, points: $vectors) -> PackedFloat64Array {
                self.ask(|on| {
                    let points: Vec<_> =
                        points.as_slice().iter().map(|&point| on.inward(point)).collect();
                    let mut found = vec![Nearest::default(); points.len()];
                    on.path.nearest_many(&points, &mut found)?;
                    Ok(found.iter().map(|nearest| nearest.distance).collect())
                })
            }

            /// The signed way from one distance to another, across the seam if that is shorter.
            #[func]
            fn get_shortest_way(&self, from: f64, to: f64) -> f64 {
                self.ask(|on| on.path.shortest_way(on.on_path(from)?, on.on_path(to)?))
            }

            /// The point at a distance, moved along the frame's right and up. In 2D only `up` is in
            /// the plane.
            #[func]
            fn sample_beside(&self, distance: f64, right: f64, up: f64) -> $vector {
                self.ask(|on| {
                    Ok(on.point(on.path.to_world(PathCoordinates {
                        distance: on.on_path(distance)?,
                        right,
                        up,
                    })?))
                })
            }

            /// The reverse of `sample_beside`: a point's distance, right and up, as x, y and z.
            #[func]
            fn get_coordinates(&self, point: $vector) -> Vector3 {
                self.ask(|on| {
                    let PathCoordinates { distance, right, up } =
                        on.path.to_coordinates(on.inward(point), None)?;
                    Ok(Vector3::narrow(DVec3::new(distance, right, up)))
                })
            }

            /// The distances at which the path crosses a plane, or in 2D a line, in order.
            #[func]
            fn get_crossings(&self, point: $vector, normal: $vector) -> PackedFloat64Array {
                self.ask(|on| {
                    let plane =
                        arcway::Plane { point: on.inward(point), normal: on.turned_inward(normal) };
                    let mut found = PackedFloat64Array::new();
                    on.path
                        .crossings(plane, |crossing| found.push(crossing.distance))
                        .map(|()| found)
                })
            }

            /// The first distance ahead whose point is `length` away in a straight line, or behind
            /// for a negative length. It is -1 if there is none.
            #[func]
            fn get_reach(&self, distance: f64, length: f64) -> f64 {
                self.ask(|on| Ok(on.path.reach(on.on_path(distance)?, length)?.unwrap_or(-1.0)))
            }

            /// Distances whose connecting lines stay within `deviation` of the path, and are at most
            /// `spacing` apart unless that is 0.
            #[func]
            fn tessellate(
                &self,
                deviation: f64,
                #[opt(default = 0.0)] spacing: f64,
            ) -> PackedFloat64Array {
                self.ask(|on| {
                    let (spacing, mut found) =
                        ((spacing != 0.0).then_some(spacing), PackedFloat64Array::new());
                    on.path
                        .mesh_distances(deviation, spacing, |distance| found.push(distance))
                        .map(|()| found)
                })
            }

            /// A view from a distance towards a target.
            #[func]
            fn look_at(&self, distance: f64, target: $vector) -> $transform {
                self.ask(|on| {
                    Ok(on.transform(on.path.look_at(
                        on.on_path(distance)?,
                        on.inward(target),
                        None,
                    )?))
                })
            }

            /// A view along the chord from `behind` a distance to `ahead` of it, which turns smoothly.
            #[func]
            fn look_along(&self, distance: f64, behind: f64, ahead: f64) -> $transform {
                self.ask(|on| {
                    Ok(on.transform(on.path.look_along(on.on_path(distance)?, behind, ahead)?))
                })
            }
        }
    };
}

path_class!(ArcwayPath3D, Path3D, Curve3D, Vector3, PackedVector3Array, Transform3D, Godot);
path_class!(ArcwayPath2D, Path2D, Curve2D, Vector2, PackedVector2Array, Transform2D, PlaneYDown);
