//! `ArcwayMarker3D` and `ArcwayMarker2D`.

use crate::build::Build;
use crate::clock;
use crate::convert::{Convert, affine};
use crate::errors::{Complaint, finite, in_range, report};
use crate::outline::Framing;
use crate::source::{Mark, Source, warnings};
use arcway::{MAX_COORDINATE, MAX_SPEED, MAX_TIME, Result};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{IMarker2D, IMarker3D, Marker2D, Marker3D, Path2D, Path3D};
use godot::prelude::*;
use std::rc::Rc;

macro_rules! marker_node {
    ($class:ident, $base:ident, $virtuals:ident, $notice:ident, $parent:ident, $transform:ident) => {
        /// A place on the parent path that followers, crowds and runners report, once for each passing.
        ///
        /// Drag it in the editor and it snaps to the path. It rides edits of the curve.
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// The distance along the curve, before the path's scale, as for a follower.
            #[export(range = (0.0, 100.0, 0.001, or_greater))]
            #[var(get, set)]
            progress: f64,
            /// The speed here, for followers that take their speed or their speed limit from markers.
            /// A negative one says nothing.
            #[export]
            #[var(set)]
            #[init(val = -1.0)]
            speed: f64,
            /// The seconds at which a follower on the timeline drive is here. A negative time says nothing.
            #[export]
            #[var(set)]
            #[init(val = -1.0)]
            time: f64,
            /// How many seconds that follower then stays.
            #[export(range = (0.0, 10.0, 0.001, or_greater))]
            #[var(set)]
            wait: f64,
            /// How far on from here the path is no floor to a runner, in world units.
            #[export(range = (0.0, 100.0, 0.001, or_greater))]
            #[var(set)]
            gap_length: f64,
            source: Option<Rc<Source>>,
            shown_on: Option<Rc<Build>>,
            shown_at: $transform,
            complaint: Complaint,
            base: Base<$base>,
        }

        api! {
            setters { set_speed(speed: f64), set_time(time: f64), set_wait(wait: f64), set_gap_length(gap_length: f64) }

            impl $class {
                /// `by` has reached this marker.
                #[signal]
                fn reached(by: Gd<Node>);

                #[func]
                fn get_progress(&self) -> f64 {
                    let mark = self.source.as_ref().and_then(|source| source.mark(self.id()));
                    mark.map_or(self.progress, |mark| mark.progress)
                }

                #[func]
                fn set_progress(&mut self, value: f64) {
                    let context = concat!(stringify!($class), ".set_progress");
                    if let Some(value) = report(context, in_range("progress", value, 0.0, f64::MAX)) {
                        // An edit that is still to be built must not carry the new progress along.
                        self.build();
                        self.publish(value);
                    }
                }
            }
        }

        impl $class {
            fn id(&self) -> InstanceId {
                self.base().instance_id()
            }

            fn build(&self) -> Option<Rc<Build>> {
                self.source.as_ref()?.build(Framing::default()).ok()
            }

            fn apply(&mut self) -> Result<()> {
                in_range("speed", finite("speed", self.speed)?.max(0.0), 0.0, MAX_SPEED)?;
                let time = in_range("time", finite("time", self.time)?.max(0.0), 0.0, MAX_TIME)?;
                in_range("wait", self.wait, 0.0, MAX_TIME - time)?;
                in_range("gap_length", self.gap_length, 0.0, MAX_COORDINATE)?;
                self.publish(self.get_progress());
                Ok(())
            }

            fn publish(&mut self, progress: f64) {
                self.progress = progress;
                let speed = (self.speed >= 0.0).then_some(self.speed);
                let times = (self.time >= 0.0).then_some([self.time, self.time + self.wait]);
                if let Some(source) = &self.source {
                    let mark = Mark { progress, speed, gap_length: self.gap_length, times };
                    source.set_mark(self.id(), Some(mark));
                }
                self.show();
            }

            fn show(&mut self) {
                let Some(build) = self.build() else { return };
                if self.shown_on.as_ref().is_some_and(|old| Rc::ptr_eq(old, &build)) {
                    return;
                }
                let curve = build.drawn();
                if let Ok(pose) = curve.pose(self.get_progress().min(curve.length())) {
                    let scale = self.base().get_scale();
                    let at = $transform::narrow(affine(pose)).scaled_local(scale);
                    self.base_mut().set_transform(at);
                    self.shown_at = self.base().get_transform();
                }
                self.shown_on = Some(build);
            }

            /// Goes to the nearest place on the path, if the editor has moved it.
            fn snap(&mut self) -> Option<()> {
                if self.shown_on.is_some() && self.base().get_position() != self.shown_at.origin {
                    let (build, to_world) = (self.build()?, self.source.as_ref()?.to_world());
                    let point = self.base().get_global_position().widen();
                    let nearest = build.path.nearest(to_world.inverse().transform_point3(point));
                    self.publish(build.progress(nearest.ok()?.distance));
                }
                Some(())
            }
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notice) {
                match what {
                    $notice::ENTER_TREE => {
                        let source = Source::above::<$parent>(&self.base());
                        self.source = source;
                        self.set_progress(self.progress);
                        self.base_mut().set_process_internal(true);
                    }
                    $notice::EXIT_TREE => {
                        (self.progress, self.shown_on) = (self.get_progress(), None);
                        if let Some(source) = self.source.take() {
                            source.set_mark(self.id(), None);
                        }
                    }
                    $notice::INTERNAL_PROCESS => {
                        if clock::is_editor() {
                            self.snap();
                            let result = Source::build_of(self.source.as_ref(), Framing::default());
                            if self.complaint.has_changed(result.map(drop)) {
                                self.base_mut().update_configuration_warnings();
                            }
                        }
                        self.show();
                    }
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                warnings(self.source.as_ref(), Framing::default(), stringify!($parent))
            }
        }
    };
}

marker_node!(ArcwayMarker3D, Marker3D, IMarker3D, Node3DNotification, Path3D, Transform3D);
marker_node!(ArcwayMarker2D, Marker2D, IMarker2D, CanvasItemNotification, Path2D, Transform2D);
