//! The ways in which a script can make a path.

macro_rules! makers {
    ($class:ident, $node:ident, $curve:ident, $vectors:ident, $transform:ident; $($own:tt)*) => {
        #[godot_api(secondary)]
        impl $class {
            $($own)*

            /// Through every waypoint. Moving one changes four segments.
            #[constant]
            const SMOOTHING_CATMULL_ROM: i32 = Smoothing::CatmullRom as i32;
            /// Through every waypoint, with no jump in curvature.
            #[constant]
            const SMOOTHING_CUBIC_SPLINE: i32 = Smoothing::CubicSpline as i32;
            /// Through the middle of each leg, and inside the corners.
            #[constant]
            const SMOOTHING_MIDPOINTS: i32 = Smoothing::Midpoints as i32;
            /// Through every waypoint, and never overshooting one.
            #[constant]
            const SMOOTHING_MONOTONE: i32 = Smoothing::Monotone as i32;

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

            /// A smooth path from waypoints. `smoothing` is one of the constants.
            #[func]
            fn from_waypoints(
                points: $vectors,
                #[opt(default = false)] closed: bool,
                #[opt(default = 0)] smoothing: i32,
            ) -> Option<Gd<Self>> {
                Self::fixed(choice("smoothing", smoothing).and_then(|smoothing| {
                    let options = PathOptions { smoothing, ..Self::options(closed) };
                    Path::from_waypoints(&widened(points.as_slice()), &options)
                }))
            }

            /// Straight lines between the points, with corners rounded into arcs of `corner_radius`.
            #[func]
            fn from_polyline(
                points: $vectors,
                #[opt(default = false)] closed: bool,
                #[opt(default = 0.0)] corner_radius: f64,
            ) -> Option<Gd<Self>> {
                let options = PathOptions { corner_radius, ..Self::options(closed) };
                Self::fixed(Path::from_polyline(&widened(points.as_slice()), &options))
            }

            /// `from_polyline`, with a radius for each point.
            #[func]
            fn from_corners(
                points: $vectors,
                radii: PackedFloat64Array,
                #[opt(default = false)] closed: bool,
            ) -> Option<Gd<Self>> {
                let options = PathOptions { corner_radii: radii.as_slice(), ..Self::options(closed) };
                Self::fixed(Path::from_polyline(&widened(points.as_slice()), &options))
            }

            /// Cubic Bézier segments: a first point, and then two controls and an end for each.
            #[func]
            fn from_cubics(points: $vectors, #[opt(default = false)] closed: bool) -> Option<Gd<Self>> {
                Self::fixed(Path::from_cubics(&widened(points.as_slice()), &Self::options(closed)))
            }

            /// Quadratic Bézier segments: a first point, and then a control and an end for each.
            #[func]
            fn from_quadratics(points: $vectors, #[opt(default = false)] closed: bool) -> Option<Gd<Self>> {
                Self::fixed(Path::from_quadratics(&widened(points.as_slice()), &Self::options(closed)))
            }

            /// A smooth path with few points, from a recording whose points are at most `error` off.
            #[func]
            fn from_recording(
                points: $vectors,
                error: f64,
                #[opt(default = false)] closed: bool,
            ) -> Option<Gd<Self>> {
                Self::fixed(Path::from_recording(&widened(points.as_slice()), error, &Self::options(closed)))
            }

            /// A smooth curve that leaves one transform and arrives at another, as a follower faces.
            #[func]
            fn from_link(from: $transform, to: $transform) -> Option<Gd<Self>> {
                let options = Self::options(false);
                let [from, to] = [from, to].map(|end| frame(options.axes, end.widen()));
                Self::fixed(Path::from_link(&from, &to, &options))
            }

            /// The pieces end to end. With `align`, each first moves onto the end of the one before.
            #[func]
            fn join(
                pieces: Array<Option<Gd<$class>>>,
                #[opt(default = false)] align: bool,
                #[opt(default = false)] closed: bool,
            ) -> Option<Gd<Self>> {
                let in_world = |piece: Option<Gd<Self>>| {
                    piece.ok_or(invalid("a piece", "is null"))?.bind().subject.ask(|on| on.moved(DAffine3::IDENTITY))
                };
                let pieces: Result<Vec<_>> = pieces.iter_shared().map(in_world).collect();
                Self::fixed(pieces.and_then(|pieces| Path::join(&Vec::from_iter(&pieces), JoinOptions { align, closed })))
            }

            /// A copy that runs beside it, as a lane does, to the right of travel. In 2D leave `up` at 0.
            #[func]
            fn offset(&self, right: f64, #[opt(default = 0.0)] up: f64) -> Option<Gd<Self>> {
                self.derived(|on| on.path.offset(right, up))
            }

            /// A copy of the part between two distances. On a closed path it may cross the seam.
            #[func]
            fn slice(&self, from: f64, to: f64) -> Option<Gd<Self>> {
                self.derived(|on| on.path.slice(on.on_path(from)?, on.on_path(to)?))
            }

            /// A copy that runs the other way.
            #[func]
            fn reversed(&self) -> Option<Gd<Self>> {
                self.derived(|on| on.path.reversed())
            }

            /// A copy that is turned and shifted. The transform's scale is ignored.
            #[func]
            fn moved(&self, by: $transform) -> Option<Gd<Self>> {
                Self::fixed(self.subject.ask(|on| on.moved(rigid(by.widen()))))
            }

            /// The same shape as a curve, for a path node and so for followers, runners and roads.
            #[func]
            fn to_curve(&self) -> Option<Gd<$curve>> {
                self.ask(|on| Ok(Some(Outline::of(&on.moved(DAffine3::IDENTITY)?)?.into())))
            }
        }
    };
}
