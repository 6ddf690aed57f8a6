//! `ArcwayCrowd3D`.

use crate::build::Build;
use crate::convert::{Convert, TRANSFORM_FLOATS, instance_stride, write_instance};
use crate::errors::{Complaint, error, in_range, invalid, report};
use crate::journey::Journey;
use crate::network::{ArcwayNetwork3D, read_place};
use crate::outline::Framing;
use crate::queries::ArcwayPath3D;
use crate::rider::{Rider, is_teleport, wrap};
use crate::source::{Source, warnings};
use crate::{clock, signals};
use arcway::{
    Cause, CrowdPoses, DVec3, Event, Facing, Follower, MAX_RATE, MAX_SPEED, Pose, Result,
};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::notify::Node3DNotification;
use godot::classes::{IMultiMeshInstance3D, MultiMesh, MultiMeshInstance3D, Path3D};
use godot::prelude::*;
use std::rc::Rc;

/// Followers posed at a time, so that their poses are still in the cache when they are written.
const BLOCK: usize = 256;

/// How far ahead an instance chooses its turns as it wanders, and how much of a route it keeps behind it.
const LOOK_AHEAD: f64 = 30.0;

/// Moves every instance of its `MultiMesh` along its parent `Path3D`, in one call a frame.
///
/// Give it a `MultiMesh` with 3D transforms, a mesh and an instance count. Instances start evenly
/// spaced. Their colours and custom data are left as they are. With `loop` they go on from the
/// other end, instead of stopping.
#[derive(GodotClass)]
#[class(tool, init, base = MultiMeshInstance3D)]
pub struct ArcwayCrowd3D {
    /// World units a second. Writing it sets the speed of every instance.
    #[export]
    #[var(set)]
    speed: f64,
    /// Scales time: 0.5 is slow motion, and 0 a pause.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    speed_scale: f64,
    #[export]
    #[var(rename = loop, get = has_loop, set = set_loop)]
    #[init(val = true)]
    is_loop: bool,
    /// Instances turn round at each end, whatever `loop` says.
    #[export]
    #[var(set)]
    ping_pong: bool,
    /// Instances face the way that they are going, instead of backing up.
    #[export]
    #[var(set)]
    face_travel: bool,
    /// When it steps, as in `ArcwayFollow3D`.
    #[export(enum = (Auto, Physics, Idle, Manual))]
    #[var(set)]
    process_callback: i32,
    /// Every instance goes on for ever through its path's network, and turns at random at each fork.
    #[export]
    wander: bool,
    source: Option<Rc<Source>>,
    build: Option<Rc<Build>>,
    followers: Vec<Follower>,
    /// One for each follower once any has been given a route. They are lent it for each call.
    riders: Vec<Rider>,
    buffer: PackedFloat32Array,
    widest_offset: f64,
    complaint: Complaint,
    base: Base<MultiMeshInstance3D>,
}

api! {
    setters {
        set_speed_scale(speed_scale: f64),
        set_loop(is_loop: bool),
        set_ping_pong(ping_pong: bool),
        set_face_travel(face_travel: bool),
        set_process_callback(process_callback: i32),
    }

    impl ArcwayCrowd3D {
        /// An instance has passed a marker.
        #[signal]
        fn marker_reached(index: i64, marker: Gd<Node>);
        /// An instance's route has passed the junction that has this number in its network.
        #[signal]
        fn junction_reached(index: i64, junction: i64);
        /// An instance has come to an end, with `loop` and `ping_pong` off.
        #[signal]
        fn ended(index: i64);
        /// An instance has crossed the seam of a loop.
        #[signal]
        fn lapped(index: i64, lap: i64);
        /// An instance has turned round at an end.
        #[signal]
        fn turned(index: i64);

        /// Moves every instance by `delta` seconds, fills the `MultiMesh` and sends the signals.
        #[func(gd_self)]
        fn advance(mut this: Gd<Self>, delta: f64) {
            let events = this.bind_mut().step(delta);
            signals::emit(this.upcast(), report("ArcwayCrowd3D.advance", events).unwrap_or_default(), true);
        }

        /// Sends an instance the cheapest way to a place in its path's network. False if there is no way there.
        #[func]
        fn route_to(&mut self, index: i64, place: Variant) -> bool {
            let may_turn = self.riders.get(index as usize).is_none_or(Rider::may_turn);
            self.on_journey("ArcwayCrowd3D.route_to", index, |rider, journey| {
                rider.route_to(journey, read_place(journey.grid(), &journey.layout, &place)?, may_turn)
            })
        }

        /// Puts an instance on a route: from where it is if the route passes there, and otherwise from its start.
        #[func]
        fn ride(&mut self, index: i64, route: Gd<ArcwayPath3D>) {
            self.on_journey("ArcwayCrowd3D.ride", index, |rider, journey| rider.ride(journey, route.bind().path()?).map(|()| true));
        }

        /// Each instance's distance along its route, or else along the curve, before the path's scale.
        #[func]
        fn get_progresses(&mut self) -> PackedFloat64Array {
            self.read(|follower, build| build.progress(follower.distance))
        }

        /// Places each instance, and skips what lies between.
        #[func]
        fn set_progresses(&mut self, progresses: PackedFloat64Array) {
            self.write("ArcwayCrowd3D.set_progresses", &progresses, |follower, build, value| {
                if value == build.progress(follower.distance) {
                    return Ok(());
                }
                follower.place(&build.path, build.distance(value, follower.wrap))
            });
        }

        /// Each instance's speed.
        #[func]
        fn get_speeds(&mut self) -> PackedFloat64Array {
            self.read(|follower, _| follower.speed)
        }

        /// Gives each instance its own speed.
        #[func]
        fn set_speeds(&mut self, speeds: PackedFloat64Array) {
            self.write("ArcwayCrowd3D.set_speeds", &speeds, |follower, _, value| {
                in_range("speed", value, -MAX_SPEED, MAX_SPEED).map(|value| follower.speed = value)
            });
        }

        /// How far to the right of the path each instance is, in world units.
        #[func]
        fn get_offsets(&mut self) -> PackedFloat64Array {
            self.read(|follower, _| follower.offset)
        }

        /// Puts each instance this far to the right of the path.
        #[func]
        fn set_offsets(&mut self, offsets: PackedFloat64Array) {
            self.write("ArcwayCrowd3D.set_offsets", &offsets, |follower, _, value| {
                in_range("offset", value, -MAX_SPEED, MAX_SPEED).map(|value| follower.offset = value)
            });
            self.widest_offset = self.followers.iter().map(|follower| follower.offset.abs()).fold(0.0, f64::max);
        }

        #[func]
        fn set_speed(&mut self, speed: f64) {
            if report("ArcwayCrowd3D.set_speed", in_range("speed", speed, -MAX_SPEED, MAX_SPEED)).is_some() {
                self.speed = speed;
                self.followers.iter_mut().for_each(|follower| follower.speed = speed);
            }
        }

        #[func]
        fn has_loop(&self) -> bool {
            self.is_loop
        }
    }
}

fn lend<T>(rider: &mut Rider, follower: &mut Follower, work: impl FnOnce(&mut Rider) -> T) -> T {
    rider.follower = *follower;
    let result = work(rider);
    *follower = rider.follower;
    result
}

impl ArcwayCrowd3D {
    fn apply(&mut self) -> Result<()> {
        in_range("speed_scale", self.speed_scale, 0.0, MAX_RATE)?;
        let callback = self.process_callback;
        clock::check(callback)?;
        clock::start(&mut self.base_mut(), callback);
        self.configure();
        Ok(())
    }

    fn configure(&mut self) {
        let facing = if self.face_travel { Facing::Travel } else { Facing::Path };
        for follower in &mut self.followers {
            (follower.wrap, follower.facing) = (wrap(self.is_loop, self.ping_pong), facing);
            follower.rate = self.speed_scale;
        }
    }

    fn multimesh(&self) -> Result<Gd<MultiMesh>> {
        let multimesh = self.base().get_multimesh().ok_or(invalid("multimesh", "is not set"))?;
        let is_3d = multimesh.get_transform_format() == TransformFormat::TRANSFORM_3D;
        is_3d.then_some(multimesh).ok_or(invalid("multimesh", "needs the transform format 3D"))
    }

    /// Brings the followers onto the path as it is now, one for each instance.
    fn sync(&mut self) -> Result<(Rc<Build>, Gd<MultiMesh>)> {
        let build = Source::build_of(self.source.as_ref(), Framing::default())?;
        let multimesh = self.multimesh()?;
        let old = self.build.replace(build.clone());
        if let Some(old) = old.filter(|old| !Rc::ptr_eq(old, &build) && self.riders.is_empty()) {
            for follower in &mut self.followers {
                follower.rebind(&build.path, build.policy(&old, &old.path, follower.distance))?;
            }
        }
        let count = multimesh.get_instance_count() as usize;
        if count != self.followers.len() {
            self.followers.truncate(count);
            for index in self.followers.len()..count {
                let mut follower = Follower { speed: self.speed, ..Rider::default().follower };
                follower.place(&build.path, build.path.length() * index as f64 / count as f64)?;
                self.followers.push(follower);
            }
            self.configure();
        }
        if !self.riders.is_empty() || (self.wander && !clock::is_editor()) {
            self.seat_riders(&build);
            for (rider, follower) in self.riders.iter_mut().zip(&mut self.followers) {
                lend(rider, follower, Rider::sync)?;
            }
        }
        Ok((build, multimesh))
    }

    /// Gives a rider to each follower that has none, and so is on the parent's build.
    fn seat_riders(&mut self, build: &Rc<Build>) {
        self.riders.resize_with(self.followers.len(), || {
            let mut rider = Rider::default();
            (rider.source, rider.build, rider.look_ahead) =
                (self.source.clone(), Some(build.clone()), LOOK_AHEAD);
            rider
        });
    }

    /// What an instance is on.
    fn build_at<'a>(&'a self, index: usize, parent: &'a Build) -> &'a Build {
        self.riders.get(index).and_then(|rider| rider.build.as_deref()).unwrap_or(parent)
    }

    fn on_journey(
        &mut self,
        context: &str,
        index: i64,
        change: impl FnOnce(&mut Rider, &Journey) -> Result<bool>,
    ) -> bool {
        let node = self.base().clone();
        // Syncing them all would make routing every instance take the square of their number.
        let count = self.multimesh().map(|multimesh| multimesh.get_instance_count() as usize);
        let is_seated = count == Ok(self.riders.len());
        let seated =
            if is_seated { Ok(()) } else { self.sync().map(|(build, _)| self.seat_riders(&build)) };
        let result = seated.and_then(|()| {
            let index =
                in_range("index", index as f64, 0.0, self.riders.len() as f64 - 1.0)? as usize;
            lend(&mut self.riders[index], &mut self.followers[index], |rider| {
                rider.on_journey(|| ArcwayNetwork3D::home_of(&node), change)
            })
        });
        report(context, result) == Some(true)
    }

    /// Steps each instance on what it rides, and writes its pose.
    fn step_riders(&mut self, delta: f64, stride: usize, events: &mut Vec<Event>) -> Result<()> {
        let (node, delta) = (self.base().clone(), in_range("delta", delta, 0.0, f64::MAX)?);
        let instances = self.riders.iter_mut().zip(&mut self.followers);
        let floats = self.buffer.as_mut_slice().chunks_exact_mut(stride);
        for (index, ((rider, follower), floats)) in (0..).zip(instances.zip(floats)) {
            lend(rider, follower, |rider| -> Result<()> {
                if self.wander {
                    let ahead = LOOK_AHEAD + rider.follower.speed.abs() * self.speed_scale * delta;
                    rider.wander(|| ArcwayNetwork3D::home_of(&node), ahead)?;
                }
                rider.follower.wrap = wrap(self.is_loop && rider.can_loop(), self.ping_pong);
                let Some(build) = &rider.build else { return Ok(()) };
                rider.follower.advance_with(&build.path, delta, |event| {
                    events.push(Event { index, ..event })
                })?;
                write_instance(
                    build.local(rider.in_parent(rider.follower.pose(&build.path)?)),
                    floats,
                );
                Ok(())
            })?;
        }
        Ok(())
    }

    fn read(&mut self, field: impl Fn(&Follower, &Build) -> f64) -> PackedFloat64Array {
        report("ArcwayCrowd3D", self.sync());
        let Some(build) = &self.build else { return PackedFloat64Array::new() };
        self.followers
            .iter()
            .enumerate()
            .map(|(index, follower)| field(follower, self.build_at(index, build)))
            .collect()
    }

    fn write(
        &mut self,
        context: &str,
        values: &PackedFloat64Array,
        set: impl Fn(&mut Follower, &Build, f64) -> Result<()>,
    ) {
        let written = self.sync().and_then(|(build, _)| {
            if values.len() != self.followers.len() {
                let rule = "one for each instance";
                return Err(error("the array", Cause::WrongCount { count: values.len(), rule }));
            }
            let mut followers = self.followers.clone();
            for (index, (follower, &value)) in
                followers.iter_mut().zip(values.as_slice()).enumerate()
            {
                set(follower, self.build_at(index, &build), value)?;
            }
            Ok(followers)
        });
        if let Some(followers) = report(context, written) {
            self.followers = followers;
        }
    }

    fn step(&mut self, delta: f64) -> Result<Vec<Event>> {
        let ((build, mut multimesh), mut events) = (self.sync()?, Vec::new());
        if self.followers.is_empty() {
            return Ok(events);
        }
        let stride = instance_stride(&multimesh);
        if stride > TRANSFORM_FLOATS {
            self.buffer = multimesh.get_buffer();
        }
        self.buffer.resize(stride * self.followers.len());
        if self.riders.is_empty() {
            self.step_blocks(&build, delta, stride, &mut events)?;
            self.bound(&build, &mut multimesh);
        } else {
            self.step_riders(delta, stride, &mut events)?;
            // With no box of ours, Godot finds the one round the instances.
            multimesh.set_custom_aabb(Aabb::default());
        }
        multimesh.set_buffer(&self.buffer);
        for event in events
            .iter()
            .filter(|event| is_teleport(event, &self.build_at(event.index as usize, &build).path))
        {
            multimesh.reset_instance_physics_interpolation(event.index as i32);
        }
        Ok(events)
    }

    /// Steps and poses instances that are all on one build.
    fn step_blocks(
        &mut self,
        build: &Build,
        delta: f64,
        stride: usize,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        let mut poses = [Pose::default(); BLOCK];
        let blocks = self
            .followers
            .chunks_mut(BLOCK)
            .zip(self.buffer.as_mut_slice().chunks_mut(BLOCK * stride));
        for (block, (followers, floats)) in blocks.enumerate() {
            let poses = &mut poses[..followers.len()];
            build.path.advance_crowd_with(
                followers,
                delta,
                CrowdPoses::Doubles(poses),
                |event| {
                    events.push(Event { index: event.index + (block * BLOCK) as u64, ..event });
                },
            )?;
            for (&pose, floats) in poses.iter().zip(floats.chunks_exact_mut(stride)) {
                write_instance(build.local(pose), floats);
            }
        }
        Ok(())
    }

    /// Gives the box round the path, so that Godot need not find one round every instance.
    fn bound(&self, build: &Build, multimesh: &mut MultiMesh) {
        let mesh = multimesh.get_mesh().map(|mesh| mesh.get_aabb()).unwrap_or_default();
        let (path, margin) = (build.path.bounds(), DVec3::splat(self.widest_offset));
        let corners = Aabb::new(
            Vector3::narrow(path.min - margin),
            Vector3::narrow(path.max - path.min + 2.0 * margin),
        );
        let [x, y, z] = DVec3::AXES.map(|axis| Vector3::narrow(build.local_vector(axis)));
        let to_local = Transform3D::from_cols(x, y, z, Vector3::ZERO);
        let bounds = (to_local * corners).grow(mesh.position.length() + mesh.size.length());
        if multimesh.get_custom_aabb() != bounds {
            multimesh.set_custom_aabb(bounds);
        }
    }

    fn frame(&mut self, delta: f64) {
        if clock::is_editor() {
            // The editor shows where they start.
            self.followers.clear();
            self.riders.clear();
            let result = self.step(0.0).map(drop);
            if self.complaint.has_changed(result) {
                self.base_mut().update_configuration_warnings();
            }
            return;
        }
        let result = self.step(delta).map(|events| {
            if !events.is_empty() {
                signals::emit_deferred(self.base().instance_id(), events, true);
            }
        });
        self.complaint.note("ArcwayCrowd3D", result);
    }
}

#[godot_api]
impl IMultiMeshInstance3D for ArcwayCrowd3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::PARENTED => {
                let source = Source::above::<Path3D>(&self.base());
                self.source = source;
            }
            Node3DNotification::UNPARENTED => {
                self.source = None;
                if !std::mem::take(&mut self.riders).is_empty() {
                    self.followers.clear();
                }
            }
            Node3DNotification::ENTER_TREE => drop(report("ArcwayCrowd3D", self.apply())),
            Node3DNotification::INTERNAL_PROCESS => {
                let delta = self.base().get_process_delta_time();
                self.frame(delta);
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => {
                let delta = self.base().get_physics_process_delta_time();
                self.frame(delta);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut all = warnings(self.source.as_ref(), Framing::default(), "Path3D");
        if let Err(error) = self.multimesh() {
            all.push(&format!("There is nothing to move: {error}."));
        }
        all
    }
}
