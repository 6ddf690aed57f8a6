//! `ArcwayRunner3D`. It runs in its parent's space, so a level that moves takes it along.

mod casts;
mod lane;
mod one_way;

use crate::convert::{Convert, affine, rigid};
use crate::errors::{Complaint, error, in_range, invalid, report};
use crate::outline::Framing;
use crate::rider::{Driving, STAND_IN, is_teleport, wrap};
use crate::source::{Source, warnings};
use crate::{clock, signals};
use arcway::{
    Acceleration, Cause, DAffine3, Drive, Event, Facing, MAX_SPEED, Path, Pose, Result, Runner,
    RunnerOptions, World,
};
use casts::first_shape;
use godot::builtin::math::ApproxEq;
use godot::classes::notify::Node3DNotification;
use godot::classes::{AnimatableBody3D, IAnimatableBody3D, Path3D};
use godot::prelude::*;
use lane::Lane;
use one_way::{Obstacles, drop_time};
use std::rc::Rc;

/// A character that runs along a `Path3D`, and steers, jumps and switches lanes among colliders.
///
/// The path is its floor, and gravity acts against the path's up, so loops need nothing special.
/// Its origin is its feet: give it one `CollisionShape3D` that stands on that. With `loop`
/// it goes on from the other end, instead of stopping.
#[derive(GodotClass)]
#[class(tool, init, base = AnimatableBody3D)]
pub struct ArcwayRunner3D {
    /// The path that it is on. Without one it takes its parent. Writing it goes straight there:
    /// `switch_lane` eases.
    #[export]
    #[var(get, set)]
    lane: Option<Gd<Path3D>>,
    /// The distance along the lane's curve, before its scale, as for a follower. Writing it is a respawn.
    #[export(range = (0.0, 100.0, 0.001, or_greater))]
    #[var(set)]
    progress: f64,
    /// World units a second along the lane. A negative speed goes back. Every drive keeps it up to date.
    #[export]
    #[var(set)]
    speed: f64,
    /// How far to the right of the lane it steers for, in world units.
    #[export]
    #[var(set)]
    h_offset: f64,
    #[export]
    #[var(rename = loop, get = has_loop, set = set_loop)]
    is_loop: bool,
    /// Turns round when it goes back.
    #[export]
    #[var(set)]
    face_travel: bool,
    /// Stops at walls instead of sliding round them, as in a side-scroller.
    #[export]
    #[var(set)]
    planar: bool,
    /// Runs off an open end and falls, instead of stopping there.
    #[export]
    #[var(set)]
    runs_off_ends: bool,

    /// Where the speed comes from. A wall takes the speed of Accelerate.
    #[export_group(name = "Drive")]
    #[export(enum = (Constant = 0, Accelerate = 2, Markers = 3))]
    #[var(set)]
    drive: i32,
    /// The signed speed that the accelerate drive makes for.
    #[export]
    #[var(set)]
    target_speed: f64,
    /// The speed gained in a second.
    #[export]
    #[var(set)]
    #[init(val = 20.0)]
    acceleration: f64,
    /// The speed lost in a second, when slowing for the target speed or a limit.
    #[export]
    #[var(set)]
    #[init(val = 20.0)]
    braking: f64,
    /// Keeps under the speeds of the lane's markers.
    #[export]
    #[var(set)]
    obey_markers: bool,

    /// Acceleration against the lane's up.
    #[export_group(name = "Jumping")]
    #[export]
    #[var(set)]
    #[init(val = 9.8)]
    gravity: f64,
    /// Seconds after running off an edge in which a jump still works.
    #[export]
    #[var(set)]
    #[init(val = RunnerOptions::default().jump_grace)]
    jump_grace: f64,
    /// Seconds for which a jump asked for in the air waits for a landing.
    #[export]
    #[var(set)]
    jump_buffer: f64,
    /// The lip of a ramp launches it.
    #[export]
    #[var(set)]
    ramps_launch: bool,

    /// The highest ledge that it climbs.
    #[export_group(name = "Footing")]
    #[export]
    #[var(set)]
    #[init(val = RunnerOptions::default().step_height)]
    step_height: f64,
    /// The deepest drop in one physics frame that it follows without falling.
    #[export]
    #[var(set)]
    #[init(val = RunnerOptions::default().fall_threshold)]
    floor_snap_length: f64,
    /// The steepest surface that it stands on, in radians.
    #[export(range = (1.0, 89.0, 0.1, radians_as_degrees))]
    #[var(set)]
    #[init(val = RunnerOptions::default().slope_limit)]
    floor_max_angle: f64,
    /// A wall this near to head-on stops it, and others are slid along. In radians.
    #[export(range = (1.0, 90.0, 0.1, radians_as_degrees))]
    #[var(set)]
    #[init(val = RunnerOptions::default().block_angle)]
    block_angle: f64,
    /// The layers of one-way platforms. It stands on those, and passes through from below and the side.
    #[export(flags_3d_physics)]
    one_way_mask: u32,
    /// The clearance kept round its shape.
    #[export]
    #[var(set)]
    #[init(val = RunnerOptions::default().skin)]
    safe_margin: f64,

    /// How fast it moves to `h_offset`.
    #[export_group(name = "Steering")]
    #[export]
    #[var(set)]
    #[init(val = RunnerOptions::default().steer_speed)]
    steer_speed: f64,
    /// How fast it turns round, in radians a second.
    #[export]
    #[var(set)]
    #[init(val = RunnerOptions::default().turn_speed)]
    turn_speed: f64,
    /// How far away a lane may be switched to.
    #[export]
    #[var(set)]
    #[init(val = RunnerOptions::default().switch_reach)]
    switch_reach: f64,

    /// Until it is first needed, the fields above are all that there is.
    running: Option<(Runner, Lane)>,
    to_world: DAffine3,
    /// Seconds for which one-way platforms are not there.
    dropping: f64,
    complaint: Complaint,
    base: Base<AnimatableBody3D>,
}

api! {
    setters {
        set_speed(speed: f64),
        set_h_offset(h_offset: f64),
        set_loop(is_loop: bool),
        set_face_travel(face_travel: bool),
        set_planar(planar: bool),
        set_runs_off_ends(runs_off_ends: bool),
        set_drive(drive: i32),
        set_target_speed(target_speed: f64),
        set_acceleration(acceleration: f64),
        set_braking(braking: f64),
        set_obey_markers(obey_markers: bool),
        set_gravity(gravity: f64),
        set_jump_grace(jump_grace: f64),
        set_jump_buffer(jump_buffer: f64),
        set_ramps_launch(ramps_launch: bool),
        set_step_height(step_height: f64),
        set_floor_snap_length(floor_snap_length: f64),
        set_floor_max_angle(floor_max_angle: f64),
        set_block_angle(block_angle: f64),
        set_safe_margin(safe_margin: f64),
        set_steer_speed(steer_speed: f64),
        set_turn_speed(turn_speed: f64),
        set_switch_reach(switch_reach: f64),
    }

    impl ArcwayRunner3D {
        /// `speed` stays as it is written.
        #[constant]
        const DRIVE_CONSTANT: i32 = Drive::Constant as i32;
        /// Steady acceleration or braking towards `target_speed`.
        #[constant]
        const DRIVE_ACCELERATE: i32 = Drive::Accelerate as i32;
        /// The speeds of the lane's markers, with steady acceleration between them.
        #[constant]
        const DRIVE_MARKERS: i32 = Drive::Channel as i32;

        /// It has passed a marker.
        #[signal]
        fn marker_reached(marker: Gd<Node>);
        /// It has come to an end of its lane.
        #[signal]
        fn ended();
        /// It has crossed the seam of a loop.
        #[signal]
        fn lapped(lap: i64);
        /// It has taken off.
        #[signal]
        fn jumped();
        /// It has lost its footing.
        #[signal]
        fn fell();
        /// A lane switch has run its time.
        #[signal]
        fn switched();
        /// It has come down. The collider is null for the lane itself.
        #[signal]
        fn landed(collider: Option<Gd<Node3D>>, normal: Vector3);
        /// A wall has stopped it.
        #[signal]
        fn blocked(collider: Option<Gd<Node3D>>, normal: Vector3);
        /// It has begun to slide along a wall.
        #[signal]
        fn slid(collider: Option<Gd<Node3D>>, normal: Vector3);
        /// A wall has ended a sideways move.
        #[signal]
        fn held(collider: Option<Gd<Node3D>>, normal: Vector3);
        /// It has hit a ceiling.
        #[signal]
        fn bumped(collider: Option<Gd<Node3D>>, normal: Vector3);
        /// Something that moved into it has pushed it.
        #[signal]
        fn pushed(collider: Option<Gd<Node3D>>, normal: Vector3);

        /// Takes one step of `delta` seconds and sends the signals. It does this by itself in each
        /// physics frame, until you call `set_physics_process(false)`.
        #[func(gd_self)]
        fn advance(mut this: Gd<Self>, delta: f64) {
            let events = this.bind_mut().step(delta);
            signals::emit(this.upcast(), report("ArcwayRunner3D.advance", events).unwrap_or_default(), false);
        }

        /// Takes off at this speed. It is false with no footing, unless `jump_buffer` keeps the jump.
        #[func]
        fn jump(&mut self, speed: f64) -> bool {
            self.attempt("ArcwayRunner3D.jump", |runner, _| runner.jump(speed))
        }

        /// Sets the upward speed in any state, for double jumps, springs and dives.
        #[func]
        fn launch(&mut self, speed: f64) {
            self.attempt("ArcwayRunner3D.launch", |runner, _| runner.launch(speed));
        }

        /// Keeps this share of a jump's upward speed. Call it when the button is let go.
        #[func]
        fn cut_jump(&mut self, share: f64) {
            self.attempt("ArcwayRunner3D.cut_jump", |runner, _| runner.cut_jump(share));
        }

        /// Falls through the one-way platform that it stands on. It is false on anything else.
        #[func]
        fn drop_through(&mut self) -> bool {
            // A GridMap and a CSG shape have layers too, and share no class with a body.
            let layers = self.get_floor_collider().and_then(|floor| floor.get("collision_layer").try_to::<u32>().ok());
            let drops = layers.is_some_and(|layers| layers & self.one_way_mask != 0);
            if drops {
                self.dropping = drop_time(&self.options());
            }
            drops
        }

        /// Eases over to a lane that runs beside it. It is false if that is out of reach.
        #[func]
        fn switch_lane(&mut self, to: Option<Gd<Path3D>>, duration: f64) -> bool {
            self.leave_for("ArcwayRunner3D.switch_lane", to, |runner, path| runner.switch(path, duration))
        }

        /// Goes over to the nearest place on any path, at any angle, keeping its position and speed.
        /// It is false if that is out of reach.
        #[func]
        fn transfer(&mut self, to: Option<Gd<Path3D>>, duration: f64) -> bool {
            self.leave_for("ArcwayRunner3D.transfer", to, |runner, path| runner.transfer(path, 0, duration))
        }

        /// Respawns at a progress, and a height over its lane.
        #[func]
        fn place(&mut self, progress: f64, height: f64) {
            let offset = self.h_offset;
            if self.attempt("ArcwayRunner3D.place", |runner, lane| lane.put(runner, progress, offset, height)) {
                self.show(true);
            }
        }

        /// Whether it is on its feet.
        #[func]
        fn is_on_floor(&self) -> bool {
            self.running.as_ref().is_none_or(|(runner, _)| !runner.is_airborne())
        }

        /// What it stands on. It is null in the air, and on the lane itself.
        #[func]
        fn get_floor_collider(&self) -> Option<Gd<Node3D>> {
            signals::object(self.running.as_ref()?.0.support.collider)?.try_cast().ok()
        }

        /// How fast it moved against its parent in the last step, in the world's axes.
        #[func]
        fn get_velocity(&self) -> Vector3 {
            let velocity = self.running.as_ref().map(|(runner, _)| runner.velocity);
            Vector3::narrow(self.to_world.transform_vector3(velocity.unwrap_or_default()))
        }

        /// How far its feet are above its lane. It is negative down a gap.
        #[func]
        fn get_height(&self) -> f64 {
            self.running.as_ref().map_or(0.0, |(runner, lane)| {
                (runner.position - runner.base.position).dot(lane.path.axes().frame(runner.base).up)
            })
        }

        #[func]
        fn get_lane(&self) -> Option<Gd<Path3D>> {
            self.lane.as_ref().filter(|lane| lane.is_instance_valid()).cloned()
        }

        #[func]
        fn set_lane(&mut self, lane: Option<Gd<Path3D>>) {
            (self.lane, self.running) = (lane, None);
            self.appear();
            self.base_mut().update_configuration_warnings();
        }

        #[func]
        fn set_progress(&mut self, progress: f64) {
            if self.base().is_node_ready() && self.sync().is_ok() {
                self.place(progress, 0.0);
            } else if report("ArcwayRunner3D.set_progress", in_range("progress", progress, -1e15, 1e15)).is_some() {
                (self.progress, self.running) = (progress, None);
            }
        }

        #[func]
        fn has_loop(&self) -> bool {
            self.is_loop
        }
    }
}

impl ArcwayRunner3D {
    fn options(&self) -> RunnerOptions {
        RunnerOptions {
            gravity: self.gravity,
            steer_speed: self.steer_speed,
            fall_threshold: self.floor_snap_length,
            step_height: self.step_height,
            skin: self.safe_margin,
            slope_limit: self.floor_max_angle,
            block_angle: self.block_angle,
            jump_grace: self.jump_grace,
            switch_reach: self.switch_reach,
            jump_buffer: self.jump_buffer,
            turn_speed: self.turn_speed,
            planar: self.planar.into(),
            runs_off_ends: self.runs_off_ends.into(),
            ramps_launch: self.ramps_launch.into(),
            ..RunnerOptions::default()
        }
    }

    fn driving(&self) -> Driving {
        let Self { drive, target_speed, acceleration, braking, .. } = *self;
        let acceleration = Acceleration { target_speed, acceleration, braking };
        Driving {
            drive,
            acceleration,
            has_ceiling: self.obey_markers,
            duration: 1.0,
            easing: Default::default(),
            coaster: Default::default(),
        }
    }

    fn configured(&self, mut runner: Runner) -> Runner {
        runner.options = self.options();
        (runner.follower.speed, runner.follower.offset) = (self.speed, self.h_offset);
        runner.follower.wrap = wrap(self.is_loop, false);
        runner.follower.facing = if self.face_travel { Facing::Travel } else { Facing::Path };
        runner
    }

    fn apply(&mut self) -> Result<()> {
        in_range("speed", self.speed, -MAX_SPEED, MAX_SPEED)?;
        in_range("h_offset", self.h_offset, -MAX_SPEED, MAX_SPEED)?;
        if ![Self::DRIVE_CONSTANT, Self::DRIVE_ACCELERATE, Self::DRIVE_MARKERS]
            .contains(&self.drive)
        {
            return Err(error("drive", Cause::UnknownChoice(self.drive)));
        }
        self.driving().check()?;
        Runner::new(&STAND_IN, &self.options())?;
        self.running = self.running.take().map(|(runner, lane)| (self.configured(runner), lane));
        Ok(())
    }

    fn source(&self) -> Option<Rc<Source>> {
        match &self.lane {
            Some(lane) => lane.is_instance_valid().then(|| Source::of(lane.clone().upcast()))?,
            None => Source::above::<Path3D>(&self.base()),
        }
    }

    fn space(&self) -> Result<DAffine3> {
        if !self.base().is_inside_tree() {
            return Err(invalid("the runner", "is not in the tree"));
        }
        let parent = self.base().get_parent_node_3d();
        Ok(parent.map_or(DAffine3::IDENTITY, |parent| rigid(parent.get_global_transform().widen())))
    }

    fn sync(&mut self) -> Result<&mut (Runner, Lane)> {
        let space = self.space()?;
        let running = match self.running.take() {
            Some(running) => self.running.insert(running),
            None => {
                let lane = Lane::new(
                    self.source()
                        .ok_or(invalid("the parent", "is not a path, and no lane is set"))?,
                    space,
                )?;
                let mut runner = self.configured(Runner::new(&lane.path, &self.options())?);
                lane.put(&mut runner, self.progress, self.h_offset, 0.0)?;
                self.to_world = space;
                self.running.insert((runner, lane))
            }
        };
        running.1.sync(&mut running.0, space).map(|()| running)
    }

    /// Says whether the action was done. Finding no footing or no lane is no error.
    fn attempt(
        &mut self,
        context: &str,
        action: impl FnOnce(&mut Runner, &Lane) -> Result<()>,
    ) -> bool {
        match self.sync().and_then(|(runner, lane)| action(runner, lane)) {
            Err(error) if matches!(error.cause, Cause::NotFound(_)) => false,
            result => report(context, result).is_some(),
        }
    }

    fn leave_for(
        &mut self,
        context: &str,
        to: Option<Gd<Path3D>>,
        leave: impl FnOnce(&mut Runner, &Path) -> Result<()>,
    ) -> bool {
        let source =
            to.clone().and_then(|to| Source::of(to.upcast())).ok_or(invalid("to", "is null"));
        let lane = source.and_then(|source| Lane::new(source, self.space()?));
        let Some(lane) = report(context, lane) else { return false };
        let has_left = self.attempt(context, |runner, _| leave(runner, &lane.path));
        if let Some(running) = self.running.as_mut().filter(|_| has_left) {
            (self.progress, self.speed) =
                (lane.build.progress(running.0.follower.distance), running.0.follower.speed);
            (self.h_offset, self.lane, running.1) = (running.0.follower.offset, to, lane);
        }
        has_left
    }

    fn step(&mut self, delta: f64) -> Result<Vec<Event>> {
        self.sync()?;
        let mut events = Vec::new();
        if in_range("delta", delta, 0.0, f64::MAX)? == 0.0 {
            return Ok(events);
        }
        let (old, space, driving) = (self.to_world, self.space()?, self.driving());
        let drift = DAffine3 {
            matrix3: (space.matrix3 - old.matrix3) / delta,
            translation: (space.translation - old.translation) / delta,
        };
        let (options, one_way) =
            (RunnerOptions { tick: delta, ..self.options() }, self.one_way_mask);
        let is_dropping = self.dropping > 0.0;
        let mut obstacles =
            Obstacles::of(&mut self.base_mut(), [space, drift], options, one_way, is_dropping)?;
        self.dropping -= delta;
        let Some((runner, lane)) = &mut self.running else { return Ok(events) };
        driving.start(&mut runner.follower, &lane.path)?;
        runner.options.tick = delta;
        let world = obstacles.as_mut().map(|obstacles| obstacles as &mut dyn World);
        let stepped = runner.advance_with(&lane.path, delta, world, |event| {
            events.push(Event { normal: space.transform_vector3(event.normal), ..event });
        });
        runner.options.tick = RunnerOptions::default().tick;
        // Between steps it reads no markers' speeds, so that it can go to a lane that has none.
        runner.follower.clear_ceiling()?;
        if runner.follower.drive == Drive::Channel {
            runner.follower.drive_constant(runner.follower.speed)?;
        }
        stepped?;
        let has_jumped = events.iter().any(|event| is_teleport(event, &lane.path));
        self.show(has_jumped);
        Ok(events)
    }

    /// Goes to its place, if it has one yet. Its next step reports what is wrong if not.
    fn appear(&mut self) {
        if self.sync().is_ok() {
            self.show(true);
        }
    }

    /// Godot interpolates between physics frames itself, so this shows the last tick.
    fn show(&mut self, has_jumped: bool) -> Option<()> {
        self.to_world = self.space().ok()?;
        let (runner, lane) = self.running.as_ref()?;
        let pose = Pose { position: runner.position, ..runner.pose().ok()? };
        (self.progress, self.speed) =
            (lane.build.progress(runner.follower.distance), runner.follower.speed);
        let at = Transform3D::narrow(self.to_world * affine(pose));
        // Each move of a body puts off the editor's refresh of every node's warnings.
        if !(clock::is_editor() && self.base().get_global_transform().approx_eq(&at)) {
            self.base_mut().set_global_transform(at);
        }
        has_jumped.then(|| self.base_mut().reset_physics_interpolation())
    }
}

#[godot_api]
impl IAnimatableBody3D for ArcwayRunner3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                // That would hold each new transform back for a frame.
                self.base_mut().set_sync_to_physics(false);
                self.running = None;
            }
            Node3DNotification::READY => {
                self.base_mut().set_physics_process(true);
                self.appear();
            }
            Node3DNotification::PHYSICS_PROCESS if clock::is_editor() => {
                self.running = None;
                let result = self.sync().map(drop);
                self.show(false);
                if self.complaint.has_changed(result) {
                    self.base_mut().update_configuration_warnings();
                }
            }
            Node3DNotification::PHYSICS_PROCESS => {
                let delta = self.base().get_physics_process_delta_time();
                let result = self.step(delta).map(|events| {
                    if !events.is_empty() {
                        signals::emit_deferred(self.base().instance_id(), events, false);
                    }
                });
                self.complaint.note("ArcwayRunner3D", result);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut all =
            warnings(self.source().as_ref(), Framing::default(), "Path3D, or with a lane");
        let mut body = self.base().clone();
        if let Some(owner) = first_shape(&mut body)
            && body.shape_owner_get_transform(owner).origin.y <= 0.0
        {
            all.push("The runner's origin is its feet. Raise its shape to stand on that.");
        }
        all
    }
}
