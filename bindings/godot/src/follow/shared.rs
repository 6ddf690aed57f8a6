//! All that the two follower nodes have in common. An extension's classes cannot inherit from each
//! other, so it is a macro. Each class adds its own fields, and says how it is posed.

pub use crate::build::Build;
pub use crate::convert::{Convert, affine};
pub use crate::errors::{Complaint, choice, finite, in_range, report};
pub use crate::journey::Journey;
pub use crate::network::{read_choices, read_place, write_place};
pub use crate::rider::{Driving, Rider, is_teleport, wrap};
pub use crate::source::{Source, warnings};
pub(crate) use crate::{clock, signals};
pub use arcway::{Acceleration, Coaster, DVec3, Event, Facing, Follower, Path, Result, Wrap};
pub use godot::prelude::*;

/// The signed way from a follower to a written distance. On a loop, one inside the path is reached
/// the short way, so that an animation which starts again has gone on across the seam.
pub fn way_to(follower: &Follower, path: &Path, distance: f64) -> f64 {
    let (way, length) = (distance - follower.distance, path.length());
    let is_short_way = follower.wrap == Wrap::Loop && (0.0..=length).contains(&distance);
    let laps = if is_short_way { (way / length).round() } else { 0.0 };
    (way - laps * length) * f64::from(follower.direction)
}

/// Godot's loops keep a whole number of laps at the end of the path, and not at its start.
pub fn place(follower: &mut Follower, path: &Path, distance: f64) -> Result<()> {
    follower.place(path, distance)?;
    if follower.wrap == Wrap::Loop && follower.distance == 0.0 && distance != 0.0 {
        follower.lap = follower.lap.saturating_sub(1);
        follower.place(path, path.length())?;
    }
    Ok(())
}

macro_rules! follow_node {
    (
        $(#[doc = $doc:tt])*
        $class:ident: $base:ident, $virtuals:ident, $notice:ident, $parent:ident;
        fields { $($fields:tt)* }
        setters { $($setters:tt)* }
        items { $($items:tt)* }
    ) => {
        $(#[doc = $doc])*
        /// With `loop` it goes on from the other end, instead of stopping.
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// The distance along the curve, before the path's scale. Writing it skips what lies
            /// between, unless `progress_emits` is on.
            #[export(range = (0.0, 100.0, 0.001, or_greater, or_less))]
            #[var(get, set)]
            progress: PhantomVar<f64>,
            /// `progress` as a share of the path's length.
            #[var(get, set, hint = RANGE, hint_string = "0,1,0.0001,or_less,or_greater", usage_flags = [EDITOR])]
            progress_ratio: PhantomVar<f64>,
            /// The offset along the node's own x, before the path's scale.
            #[export]
            #[var(set)]
            h_offset: f64,
            /// The offset along the node's own y, before the path's scale.
            #[export]
            #[var(set)]
            v_offset: f64,
            $($fields)*
            /// Has no effect, since every position is exact. It is here for scenes and scripts that set it.
            #[var(get = get_cubic_interpolation, set = set_cubic_interpolation, usage_flags = [STORAGE])]
            #[init(val = true)]
            cubic_interp: bool,
            #[export]
            #[var(rename = loop, get = has_loop, set = set_loop)]
            #[init(val = true)]
            is_loop: bool,
            /// Turns round at each end, whatever `loop` says.
            #[export]
            #[var(set)]
            ping_pong: bool,
            /// Faces the way that it is going, instead of backing up.
            #[export]
            #[var(set)]
            face_travel: bool,
            /// Writing `progress` travels there and sends the signals on the way, as for an animation.
            #[export]
            progress_emits: bool,
            /// Runs the drive in the editor. Turning it off, or saving, puts the node back.
            #[var(get, set, usage_flags = [EDITOR])]
            preview: PhantomVar<bool>,

            /// Where the speed comes from.
            #[export_group(name = "Drive")]
            #[export(enum = (Constant, Timed, Accelerate, Markers, Coaster, Timeline))]
            #[var(set)]
            drive: i32,
            /// World units a second. Every drive keeps it up to date.
            #[export]
            #[var(get, set)]
            speed: PhantomVar<f64>,
            /// Seconds along the timeline of the path's markers. Writing it goes there, as `progress` does.
            #[var(get, set, usage_flags = [EDITOR])]
            time: PhantomVar<f64>,
            /// Scales time: 0.5 is slow motion, and 0 a pause.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            #[var(set)]
            #[init(val = 1.0)]
            speed_scale: f64,
            /// Keeps under the speeds of the path's markers or `ArcwaySpeedLimits`. Drives that keep time ignore it.
            #[export]
            #[var(set)]
            obey_markers: bool,
            /// When it steps. Auto is in physics frames if the node is interpolated, and otherwise in
            /// drawn ones. With Manual, call `advance`.
            #[export(enum = (Auto, Physics, Idle, Manual))]
            #[var(set)]
            process_callback: i32,
            /// Seconds for the whole path.
            #[export_subgroup(name = "Timed")]
            #[export]
            #[var(set)]
            #[init(val = 5.0)]
            duration: f64,
            /// How the timed drive starts and ends.
            #[export(enum = (Linear, QuadIn, QuadOut, QuadInOut, CubicIn, CubicOut, CubicInOut, SineIn, SineOut, SineInOut, Smoothstep, Smootherstep))]
            #[var(set)]
            easing: i32,
            /// The signed speed that the accelerate drive makes for.
            #[export_subgroup(name = "Accelerate")]
            #[export]
            #[var(set)]
            target_speed: f64,
            /// The speed gained in a second.
            #[export]
            #[var(set)]
            #[init(val = 5.0)]
            acceleration: f64,
            /// The speed lost in a second, when slowing for the target speed, a limit or a stop.
            #[export]
            #[var(set)]
            #[init(val = 5.0)]
            braking: f64,
            /// The coaster's acceleration towards the world's down.
            #[export_subgroup(name = "Coaster")]
            #[export]
            #[var(set)]
            #[init(val = Self::GRAVITY)]
            gravity: f64,
            /// Each second the coaster loses this times the square of its speed.
            #[export]
            #[var(set)]
            drag: f64,
            /// Each second the coaster loses this much speed.
            #[export]
            #[var(set)]
            friction: f64,

            /// Goes on for ever through its path's network, and turns at random at each fork.
            #[export_group(name = "Routes")]
            #[export]
            wander: bool,
            /// How far ahead it chooses its turns as it wanders, and how much of a route it keeps behind it.
            #[export]
            #[var(set)]
            #[init(val = Self::LOOK_AHEAD)]
            look_ahead: f64,

            /// 1 or -1. A ping-pong end flips it.
            #[var(get, set)]
            direction: PhantomVar<i32>,
            /// Crossings of a loop's seam, or round trips of a ping-pong.
            #[var(get, set)]
            lap: PhantomVar<i64>,

            rider: Rider,
            /// What `show` last drew, so that a node at rest is left alone.
            shown: Option<(std::rc::Rc<Build>, f64, i32)>,
            has_been_placed: bool,
            steps_in_drawn_frames: bool,
            node: Option<Gd<$base>>,
            before_preview: Option<[f64; 2]>,
            #[init(val = clock::is_editor())]
            is_in_editor: bool,
            complaint: Complaint,
            base: Base<$base>,
        }

        api! {
            setters {
                set_h_offset(h_offset: f64),
                set_v_offset(v_offset: f64),
                set_loop(is_loop: bool),
                set_ping_pong(ping_pong: bool),
                set_face_travel(face_travel: bool),
                set_drive(drive: i32),
                set_speed_scale(speed_scale: f64),
                set_obey_markers(obey_markers: bool),
                set_process_callback(process_callback: i32),
                set_duration(duration: f64),
                set_easing(easing: i32),
                set_target_speed(target_speed: f64),
                set_acceleration(acceleration: f64),
                set_braking(braking: f64),
                set_gravity(gravity: f64),
                set_drag(drag: f64),
                set_friction(friction: f64),
                set_look_ahead(look_ahead: f64),
                $($setters)*
            }

            impl $class {
                $($items)*
                /// `speed` stays as it is written.
                #[constant]
                const DRIVE_CONSTANT: i32 = 0;
                /// The whole path takes `duration`, with `easing`.
                #[constant]
                const DRIVE_TIMED: i32 = 1;
                /// Steady acceleration or braking towards `target_speed`.
                #[constant]
                const DRIVE_ACCELERATE: i32 = 2;
                /// The speeds of the path's markers, with steady acceleration between them.
                #[constant]
                const DRIVE_MARKERS: i32 = 3;
                /// Rolls under `gravity`.
                #[constant]
                const DRIVE_COASTER: i32 = 4;
                /// Keeps to the `time` and `wait` of the path's markers.
                #[constant]
                const DRIVE_TIMELINE: i32 = 5;
                #[constant]
                const EASING_LINEAR: i32 = arcway::Easing::Linear as i32;
                #[constant]
                const EASING_QUAD_IN: i32 = arcway::Easing::QuadIn as i32;
                #[constant]
                const EASING_QUAD_OUT: i32 = arcway::Easing::QuadOut as i32;
                #[constant]
                const EASING_QUAD_IN_OUT: i32 = arcway::Easing::QuadInOut as i32;
                #[constant]
                const EASING_CUBIC_IN: i32 = arcway::Easing::CubicIn as i32;
                #[constant]
                const EASING_CUBIC_OUT: i32 = arcway::Easing::CubicOut as i32;
                #[constant]
                const EASING_CUBIC_IN_OUT: i32 = arcway::Easing::CubicInOut as i32;
                #[constant]
                const EASING_SINE_IN: i32 = arcway::Easing::SineIn as i32;
                #[constant]
                const EASING_SINE_OUT: i32 = arcway::Easing::SineOut as i32;
                #[constant]
                const EASING_SINE_IN_OUT: i32 = arcway::Easing::SineInOut as i32;
                #[constant]
                const EASING_SMOOTHSTEP: i32 = arcway::Easing::Smoothstep as i32;
                #[constant]
                const EASING_SMOOTHERSTEP: i32 = arcway::Easing::Smootherstep as i32;
                #[constant]
                const PROCESS_CALLBACK_AUTO: i32 = clock::AUTO;
                #[constant]
                const PROCESS_CALLBACK_PHYSICS: i32 = clock::PHYSICS;
                #[constant]
                const PROCESS_CALLBACK_IDLE: i32 = clock::IDLE;
                #[constant]
                const PROCESS_CALLBACK_MANUAL: i32 = clock::MANUAL;

                /// It has passed a marker. This comes once for each passing, at any frame rate.
                #[signal]
                fn marker_reached(marker: Gd<Node>);
                /// Its route has passed the junction that has this number in its network.
                #[signal]
                fn junction_reached(junction: i64);
                /// It has come to an end, with `loop` and `ping_pong` off.
                #[signal]
                fn ended();
                /// It has crossed the seam of a loop.
                #[signal]
                fn lapped(lap: i64);
                /// It has turned round at an end.
                #[signal]
                fn turned();
                /// It has come to rest where `stop_at` or `go_to` said.
                #[signal]
                fn stopped();

                /// Runs the drive for `delta` seconds, and sends the signals before it returns.
                #[func(gd_self)]
                fn advance(mut this: Gd<Self>, delta: f64) {
                    let events = this.bind_mut().step(delta);
                    Self::finish(this, concat!(stringify!($class), ".advance"), events);
                }

                /// Goes a signed distance in world units, in its `direction`, and sends the signals on the way.
                #[func(gd_self)]
                fn travel(mut this: Gd<Self>, distance: f64) {
                    let events = this.bind_mut().go(|_, _| distance, None);
                    Self::finish(this, concat!(stringify!($class), ".travel"), events);
                }

                /// Rests on exactly this progress when it next comes to it, until `clear_stop`.
                #[func]
                fn stop_at(&mut self, progress: f64) {
                    let result = self.driven().and_then(|build| {
                        let follower = &mut self.rider.follower;
                        follower.stop_at(&build.path, build.distance(progress, follower.wrap))
                    });
                    report(concat!(stringify!($class), ".stop_at"), result);
                }

                /// Goes to a progress in `seconds`, in place of its drive, and waits there until `clear_stop`.
                /// With `loop` or `ping_pong`, one past an end is across the seam or round the turn.
                #[func]
                fn go_to(&mut self, progress: f64, seconds: f64, #[opt(default = 11)] easing: i32) {
                    let result = self.driven().and_then(|build| {
                        let follower = &mut self.rider.follower;
                        let (distance, length) = (build.distance(progress, follower.wrap), build.path.length());
                        let is_clamped = follower.wrap == Wrap::Clamp && distance.is_finite();
                        let distance = if is_clamped { distance.clamp(0.0, length) } else { distance };
                        follower.go_to(&build.path, distance, seconds, choice("easing", easing)?)
                    });
                    report(concat!(stringify!($class), ".go_to"), result);
                    self.choose_frames();
                }

                #[func]
                fn get_time(&self) -> f64 {
                    let follower = &self.rider.follower;
                    let playing = follower.time().filter(|_| follower.drive == arcway::Drive::Timeline);
                    let here = || self.rider.build.as_ref()?.path.time_at_distance(follower.distance).ok();
                    playing.or_else(here).unwrap_or(0.0)
                }

                #[func]
                fn set_time(&mut self, value: f64) {
                    let sent = self.seek_time(value).map(|events| self.send(events));
                    report(concat!(stringify!($class), ".set_time"), sent);
                }

                /// Goes on from a stop, or back to its drive after `go_to`.
                #[func]
                fn clear_stop(&mut self) {
                    report(concat!(stringify!($class), ".clear_stop"), self.rider.clear_stop());
                    self.choose_frames();
                }

                /// The `progress` at the end of the path, or 0 if there is no path.
                #[func]
                fn get_length(&mut self) -> f64 {
                    self.rider.sync().map_or(0.0, |build| build.drawn().length())
                }

                #[func]
                fn get_progress(&self) -> f64 {
                    self.rider.progress()
                }

                #[func]
                fn set_progress(&mut self, value: f64) {
                    let sent = self.seek(value).map(|events| self.send(events));
                    report(concat!(stringify!($class), ".set_progress"), sent);
                }

                #[func]
                fn get_progress_ratio(&self) -> f64 {
                    let length = self.rider.build.as_ref().map(|build| build.drawn().length());
                    length.map_or(0.0, |length| self.get_progress() / length)
                }

                #[func]
                fn set_progress_ratio(&mut self, value: f64) {
                    let build = finite("progress_ratio", value).and_then(|_| self.rider.sync_at_any_scale());
                    if let Some(build) = report(concat!(stringify!($class), ".set_progress_ratio"), build) {
                        self.set_progress(value * build.drawn().length());
                    }
                }

                #[func]
                fn get_cubic_interpolation(&self) -> bool {
                    self.cubic_interp
                }

                #[func]
                fn set_cubic_interpolation(&mut self, enabled: bool) {
                    self.cubic_interp = enabled;
                }

                #[func]
                fn has_loop(&self) -> bool {
                    self.is_loop
                }

                #[func]
                fn get_speed(&self) -> f64 {
                    self.rider.follower.speed
                }

                #[func]
                fn set_speed(&mut self, speed: f64) {
                    let follower = Follower { speed, ..self.rider.follower };
                    let was_at_rest = self.is_at_rest();
                    self.accept(concat!(stringify!($class), ".set_speed"), follower);
                    if self.is_at_rest() != was_at_rest {
                        self.choose_frames();
                    }
                }

                #[func]
                fn get_direction(&self) -> i32 {
                    self.rider.follower.direction
                }

                #[func]
                fn set_direction(&mut self, direction: i32) {
                    let follower = Follower { direction, ..self.rider.follower };
                    self.accept(concat!(stringify!($class), ".set_direction"), follower);
                }

                #[func]
                fn get_lap(&self) -> i64 {
                    self.rider.follower.lap
                }

                #[func]
                fn set_lap(&mut self, lap: i64) {
                    self.rider.follower.lap = lap;
                }

                #[func]
                fn get_preview(&self) -> bool {
                    self.before_preview.is_some()
                }

                #[func]
                fn set_preview(&mut self, is_on: bool) {
                    if is_on {
                        self.before_preview.get_or_insert([self.get_progress(), self.get_speed()]);
                    } else if let Some([progress, speed]) = self.before_preview.take() {
                        (self.rider.follower.speed, self.rider.follower.direction) = (speed, 1);
                        report(concat!(stringify!($class), ".set_preview"), self.seek(progress));
                    }
                }
            }
        }

        impl $class {
            fn finish(this: Gd<Self>, context: &str, events: Result<Vec<Event>>) {
                if let Some(events) = report(context, events).filter(|events| !events.is_empty()) {
                    signals::emit(this.upcast(), events, false);
                }
            }

            /// The base, more cheaply, for calls that send no notification back.
            fn node(&mut self) -> &mut Gd<$base> {
                let node = self.node.take().unwrap_or_else(|| self.base().clone());
                self.node.insert(node)
            }

            fn send(&self, events: Vec<Event>) {
                if !events.is_empty() && !self.is_in_editor {
                    signals::emit_deferred(self.base().instance_id(), events, false);
                }
            }

            fn accept(&mut self, context: &str, follower: Follower) {
                if let Some(follower) = report(context, Rider::checked(follower)) {
                    self.rider.follower = follower;
                }
            }

            fn driving(&self) -> Result<Driving> {
                let Self { drive, duration, target_speed, acceleration, braking, gravity, drag, friction, .. } = *self;
                Ok(Driving {
                    drive,
                    duration,
                    easing: choice("easing", self.easing)?,
                    acceleration: Acceleration { target_speed, acceleration, braking },
                    coaster: Coaster { gravity, drag, friction },
                    has_ceiling: self.obey_markers,
                })
            }

            fn apply(&mut self) -> Result<()> {
                in_range("h_offset", self.h_offset, -arcway::MAX_SPEED, arcway::MAX_SPEED)?;
                in_range("v_offset", self.v_offset, -arcway::MAX_SPEED, arcway::MAX_SPEED)?;
                in_range("speed_scale", self.speed_scale, 0.0, arcway::MAX_RATE)?;
                clock::check(self.process_callback)?;
                self.driving()?.check()?;
                self.rider.look_ahead = in_range("look_ahead", self.look_ahead, 0.0, arcway::MAX_SPEED)?;
                self.shape_pose()?;
                let can_loop = self.rider.can_loop();
                let follower = &mut self.rider.follower;
                follower.wrap = wrap(self.is_loop && can_loop, self.ping_pong);
                follower.facing = if self.face_travel { Facing::Travel } else { Facing::Path };
                follower.rate = self.speed_scale;
                self.shown = None;
                let drawn = self.rider.sync().map_or(Ok(()), |build| self.redraw(build));
                self.choose_frames();
                drawn
            }

            fn is_at_rest(&self) -> bool {
                self.drive == Self::DRIVE_CONSTANT && self.get_speed() == 0.0 && self.rider.follower.drive != arcway::Drive::GoTo
            }

            /// A node at rest needs no frames, if its path tells it of edits.
            fn choose_frames(&mut self) {
                let sleeps = Self::EDIT_SIGNAL.is_some() && self.is_at_rest() && self.rider.journey.is_none();
                let callback = if sleeps { clock::MANUAL } else { self.process_callback };
                self.steps_in_drawn_frames = clock::start(self.node(), callback);
                // Any edit that was to wake it is still to be caught up with.
                self.node().set_process_internal(true);
            }

            /// Has each edit of the path give it a drawn frame, or ends that.
            fn listen(&mut self, is_on: bool) -> Option<()> {
                let (signal, mut path) = (Self::EDIT_SIGNAL?, self.node().get_parent()?.try_cast::<$parent>().ok()?);
                let wake = self.node().callable("set_process_internal").bind(&[true.to_variant()]);
                if is_on {
                    path.connect(signal, &wake);
                } else {
                    path.disconnect(signal, &wake);
                }
                Some(())
            }

            /// A drawn frame that is only to catch up with the path. They go on until it has.
            fn catch_up(&mut self) {
                let result = self.rider.sync().and_then(|build| self.redraw(build));
                self.node().set_process_internal(result.is_err());
                if result.is_err() {
                    self.complaint.note(stringify!($class), result);
                }
            }

            fn driven(&mut self) -> Result<std::rc::Rc<Build>> {
                let build = self.rider.sync()?;
                self.rider.drive(self.driving()?, &build).map(|()| build)
            }

            fn redraw(&mut self, build: std::rc::Rc<Build>) -> Result<()> {
                let (distance, heading) = (self.rider.follower.distance, self.rider.follower.heading());
                if self.is_drawn_by_the_world() || !self.shown.as_ref().is_some_and(|old| std::rc::Rc::ptr_eq(&old.0, &build) && (old.1, old.2) == (distance, heading)) {
                    self.show(&build)?;
                    self.shown = Some((build, distance, heading));
                }
                Ok(())
            }

            fn arrive(&mut self, build: std::rc::Rc<Build>, events: Vec<Event>) -> Result<Vec<Event>> {
                let has_jumped = events.iter().any(|event| is_teleport(event, &build.path));
                self.redraw(build)?;
                if has_jumped {
                    self.base_mut().reset_physics_interpolation();
                }
                Ok(events)
            }

            fn step(&mut self, delta: f64) -> Result<Vec<Event>> {
                self.plan_ahead(delta)?;
                let (build, mut events) = (self.driven()?, Vec::new());
                let up = self.rider.source.as_ref().filter(|_| self.drive == Self::DRIVE_COASTER).map(|source| {
                    self.rider.on_route(source.to_world().matrix3.transpose() * build.path.axes().rest().up)
                });
                let (follower, heard) = (&mut self.rider.follower, |event| events.push(event));
                match up {
                    Some(up) => follower.advance_tilted_with(&build.path, up, delta, heard),
                    None => follower.advance_with(&build.path, delta, heard),
                }?;
                self.arrive(build, events)
            }

            fn go(&mut self, way: impl FnOnce(&Follower, &Build) -> f64, progress: Option<f64>) -> Result<Vec<Event>> {
                let (build, mut events) = (self.rider.sync()?, Vec::new());
                let way = way(&self.rider.follower, &build);
                self.rider.follower.move_with(&build.path, way, |event| events.push(event))?;
                if let Some(progress) = progress {
                    self.rider.note(&build, progress);
                }
                self.arrive(build, events)
            }

            fn seek(&mut self, progress: f64) -> Result<Vec<Event>> {
                finite("progress", progress)?;
                self.has_been_placed = true;
                let Follower { wrap, lap, .. } = self.rider.follower;
                match self.rider.sync_at_any_scale() {
                    Ok(_) if self.progress_emits && !self.is_in_editor => {
                        let way = |follower: &Follower, build: &Build| way_to(follower, &build.path, build.distance(progress, wrap));
                        return self.go(way, Some(progress));
                    }
                    Ok(build) => {
                        place(&mut self.rider.follower, &build.path, build.distance(progress, wrap))?;
                        self.rider.note(&build, progress);
                        let has_jumped = self.rider.follower.lap != lap && wrap == Wrap::Loop && !build.path.is_closed();
                        self.redraw(build)?;
                        if has_jumped {
                            self.base_mut().reset_physics_interpolation();
                        }
                    }
                    Err(_) => {
                        Rider::checked(Follower { distance: progress, ..self.rider.follower })?;
                        self.rider.leave(progress);
                        self.node().set_process_internal(true);
                    }
                }
                Ok(Vec::new())
            }

            fn seek_time(&mut self, time: f64) -> Result<Vec<Event>> {
                let build = self.rider.sync()?;
                build.duration()?;
                let mut there = self.rider.follower;
                there.drive_timeline(&build.path, time)?;
                let events = self.seek(build.progress(there.distance))?;
                if self.drive == Self::DRIVE_TIMELINE {
                    self.driven()?;
                    self.rider.follower.direction = there.direction;
                    self.rider.follower.drive_timeline(&build.path, there.time().unwrap_or(time))?;
                }
                Ok(events)
            }

            /// Whether a script or an animation has just placed it, and it has no speed of its own.
            fn has_nothing_to_add(&mut self) -> bool {
                std::mem::take(&mut self.has_been_placed) && self.is_at_rest()
            }

            fn frame(&mut self, delta: f64) {
                let result = if self.is_in_editor && self.before_preview.is_none() {
                    self.rider.sync().and_then(|build| self.redraw(build))
                } else {
                    self.step(delta).map(|events| self.send(events))
                };
                let has_changed = self.complaint.note(stringify!($class), result);
                if has_changed && self.is_in_editor {
                    self.base_mut().update_configuration_warnings();
                }
            }
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notice) {
                match what {
                    $notice::INTERNAL_PROCESS if !self.steps_in_drawn_frames => self.catch_up(),
                    $notice::INTERNAL_PROCESS | $notice::INTERNAL_PHYSICS_PROCESS if self.has_nothing_to_add() => {}
                    $notice::INTERNAL_PROCESS => {
                        let delta = self.node().get_process_delta_time();
                        self.frame(delta);
                    }
                    $notice::INTERNAL_PHYSICS_PROCESS => {
                        let delta = self.node().get_physics_process_delta_time();
                        self.frame(delta);
                    }
                    $notice::PARENTED | $notice::ENTER_TREE => {
                        let source = Source::above::<$parent>(&self.base());
                        self.rider.source = source;
                        if what == $notice::ENTER_TREE {
                            self.listen(true);
                            report(stringify!($class), self.apply());
                        }
                    }
                    $notice::EXIT_TREE => drop(self.listen(false)),
                    $notice::UNPARENTED => {
                        self.rider.leave(self.rider.progress());
                        self.rider.source = None;
                    }
                    $notice::EDITOR_PRE_SAVE => self.set_preview(false),
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                warnings(self.rider.source.as_ref(), self.rider.framing, stringify!($parent))
            }
        }
    };
}
