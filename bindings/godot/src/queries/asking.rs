//! The questions that a script can ask of a path.

macro_rules! questions {
    ($class:ident, $vector:ident, $vectors:ident, $transform:ident, $bounds:ident) => {
        #[godot_api]
        impl $class {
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

            /// A box round the whole path. It is the smallest, unless the path's node is turned.
            #[func]
            fn get_bounds(&self) -> $bounds {
                self.ask(|on| {
                    let arcway::Bounds { min, max } = on.path.bounds();
                    let own = $bounds::new($vector::narrow(min), $vector::narrow(max - min));
                    Ok($transform::narrow(on.to_world) * own)
                })
            }

            /// The `progress` that a node on this path has at a distance. They differ under a scale.
            #[func]
            fn to_progress(&self, distance: f64) -> f64 {
                self.ask(|on| {
                    on.on_path(distance).map(|at| on.build.map_or(at, |it| it.progress(at)))
                })
            }

            /// The reverse of `to_progress`.
            #[func]
            fn to_distance(&self, progress: f64) -> f64 {
                self.ask(|on| {
                    on.on_path(on.build.map_or(progress, |it| it.distance(progress, Wrap::Loop)))
                })
            }

            /// The seconds that the timeline of its markers takes.
            #[func]
            fn get_duration(&self) -> f64 {
                self.ask(|on| on.duration())
            }

            /// The distance at which that timeline is at a time.
            #[func]
            fn get_offset_at_time(&self, time: f64) -> f64 {
                self.ask(|on| on.duration().and(on.path.distance_at_time(time)))
            }

            /// When that timeline first comes to a distance.
            #[func]
            fn sample_time(&self, distance: f64) -> f64 {
                self.ask(|on| on.duration().and(on.path.time_at_distance(on.on_path(distance)?)))
            }

            /// The speed that its markers or its `ArcwaySpeedLimits` give at a distance.
            #[func]
            fn sample_speed(&self, distance: f64) -> f64 {
                self.ask(|on| on.path.channel_speed(crate::source::SPEEDS, on.on_path(distance)?))
            }

            /// Whether a distance is in a marker's gap.
            #[func]
            fn is_gap(&self, distance: f64) -> bool {
                self.ask(|on| on.path.is_gap(on.on_path(distance)?))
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

            /// `sample_curvature` for each distance.
            #[func]
            fn sample_curvatures(&self, distances: PackedFloat64Array) -> $vectors {
                self.ask(|on| {
                    let found = on.batch(&distances, Path::curvatures)?;
                    Ok(found.into_iter().map(|at| on.vector::<$vector>(at)).collect())
                })
            }

            /// `sample_parameter` for each distance.
            #[func]
            fn sample_parameters(&self, distances: PackedFloat64Array) -> PackedFloat64Array {
                self.ask(|on| Ok(on.batch(&distances, Path::parameters)?.into()))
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
                self.ask(|on| on.coordinates(point, None))
            }

            /// `get_coordinates`, looking only within `radius` of `distance` along the path.
            #[func]
            fn get_coordinates_within(
                &self,
                point: $vector,
                distance: f64,
                radius: f64,
            ) -> Vector3 {
                self.ask(|on| {
                    on.coordinates(point, Some(Window { distance: on.on_path(distance)?, radius }))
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

            /// Distances `spacing` apart, from `start`. With `fitted` the spacing changes a little, so
            /// that both ends look alike, or a closed path has no odd gap.
            #[func]
            fn get_spaced_offsets(
                &self,
                spacing: f64,
                #[opt(default = 0.0)] start: f64,
                #[opt(default = false)] fitted: bool,
            ) -> PackedFloat64Array {
                self.ask(|on| Ok(on.path.spaced_distances(start, spacing, fitted)?.collect()))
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
