//! `ArcwayCamera3D`.

use crate::convert::Convert;
use crate::errors::{Complaint, finite, invalid, report};
use crate::rider::{Rider, STAND_IN};
use crate::source::{Source, warnings};
use crate::{clock, signals};
use arcway::{DVec3, Event, Follower, Result, Tracker};
use godot::classes::notify::Node3DNotification;
use godot::classes::{Camera3D, ICamera3D, Path3D};
use godot::prelude::*;

/// A camera that rides its parent `Path3D`, keeps abreast of a target and looks at it.
///
/// It never overshoots, and keeps to its own leg of the path until another is clearly nearer.
#[derive(GodotClass)]
#[class(tool, init, base = Camera3D)]
pub struct ArcwayCamera3D {
    /// The node to keep abreast of and look at.
    #[export]
    #[var(get, set)]
    target: Option<Gd<Node3D>>,
    /// Where it looks, from the target, in the world's axes.
    #[export]
    #[var(set)]
    look_offset: Vector3,
    /// How far behind the target's nearest place it keeps.
    #[export]
    #[var(set)]
    trail: f64,
    /// Seconds in which it closes 63% of a small lag.
    #[export]
    #[var(set)]
    #[init(val = Tracker::default().damping)]
    damping: f64,
    /// Its greatest speed.
    #[export]
    #[var(set)]
    #[init(val = Tracker::default().top_speed)]
    top_speed: f64,
    /// The most that its speed changes in a second.
    #[export]
    #[var(set)]
    #[init(val = Tracker::default().acceleration)]
    acceleration: f64,
    /// Its distance along the curve, before the path's scale.
    #[var(get, no_set)]
    progress: PhantomVar<f64>,
    rider: Rider,
    tracker: Tracker,
    has_snapped: bool,
    complaint: Complaint,
    base: Base<Camera3D>,
}

api! {
    setters {
        set_look_offset(look_offset: Vector3),
        set_trail(trail: f64),
        set_damping(damping: f64),
        set_top_speed(top_speed: f64),
        set_acceleration(acceleration: f64),
    }

    impl ArcwayCamera3D {
        /// It has passed a marker.
        #[signal]
        fn marker_reached(marker: Gd<Node>);
        /// It has come to an end of an open path.
        #[signal]
        fn ended();
        /// It has crossed the seam of a closed path.
        #[signal]
        fn lapped(lap: i64);

        /// Goes straight to the target's place, as after a teleport.
        #[func]
        fn snap(&mut self) {
            self.has_snapped = false;
            report("ArcwayCamera3D.snap", self.step(0.0));
        }

        #[func]
        fn get_progress(&self) -> f64 {
            self.rider.progress()
        }

        #[func]
        fn get_target(&self) -> Option<Gd<Node3D>> {
            self.target.as_ref().filter(|target| target.is_instance_valid()).cloned()
        }

        #[func]
        fn set_target(&mut self, target: Option<Gd<Node3D>>) {
            self.target = target;
            self.base_mut().update_configuration_warnings();
        }
    }
}

impl ArcwayCamera3D {
    fn apply(&mut self) -> Result<()> {
        finite("look_offset", self.look_offset.widen().length())?;
        let Self { top_speed, acceleration, damping, trail, .. } = *self;
        let tracker = Tracker { top_speed, acceleration, damping, trail, ..self.tracker };
        Follower::new(&STAND_IN).snap_to(&STAND_IN, &mut { tracker }, DVec3::ZERO)?;
        self.tracker = tracker;
        Ok(())
    }

    fn target_position(&self) -> Option<DVec3> {
        let target =
            self.target.as_ref().filter(|node| node.is_instance_valid() && node.is_inside_tree());
        target.map(|node| node.get_global_position().widen())
    }

    fn step(&mut self, delta: f64) -> Result<Vec<Event>> {
        let (build, mut events) = (self.rider.sync()?, Vec::new());
        let target = self.target_position().ok_or(invalid("target", "is not in the tree"))?;
        let to_path = self
            .rider
            .source
            .as_ref()
            .map(|source| source.to_world().inverse())
            .unwrap_or_default();
        let (point, follower) = (to_path.transform_point3(target), &mut self.rider.follower);
        let snaps = !std::mem::replace(&mut self.has_snapped, true);
        if snaps {
            follower.snap_to(&build.path, &mut self.tracker, point)?;
        } else {
            follower.track_with(&build.path, &mut self.tracker, point, delta, |event| {
                events.push(event)
            })?;
        }
        let sight = to_path.transform_point3(target + self.look_offset.widen());
        let view = build.path.look_at(
            follower.distance,
            sight,
            Some(to_path.transform_vector3(DVec3::Y)),
        )?;
        let at = to_path.inverse() * crate::convert::affine(view);
        self.base_mut().set_global_transform(Transform3D::narrow(at));
        if snaps {
            self.base_mut().reset_physics_interpolation();
        }
        Ok(events)
    }

    fn frame(&mut self, delta: f64) {
        self.has_snapped &= !clock::is_editor();
        let events = match self.target_position() {
            Some(_) => self.step(delta),
            None => self.rider.sync().map(|_| Vec::new()),
        };
        let result = events.map(|events| {
            if !events.is_empty() {
                signals::emit_deferred(self.base().instance_id(), events, false);
            }
        });
        if self.complaint.note("ArcwayCamera3D", result) {
            self.base_mut().update_configuration_warnings();
        }
    }
}

#[godot_api]
impl ICamera3D for ArcwayCamera3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        let frames = |this: &Self| clock::frames(&this.base(), clock::AUTO);
        match what {
            Node3DNotification::ENTER_TREE => {
                let source = Source::above::<Path3D>(&self.base());
                (self.rider.source, self.has_snapped) = (source, false);
                // Camera3D turns the internal callbacks on and off for itself.
                self.base_mut().set_process(true);
                self.base_mut().set_physics_process(true);
            }
            Node3DNotification::EXIT_TREE => self.rider = Rider::default(),
            Node3DNotification::PHYSICS_PROCESS if frames(self).0 => {
                let delta = self.base().get_physics_process_delta_time();
                self.frame(delta);
            }
            Node3DNotification::PROCESS if frames(self).1 => {
                let delta = self.base().get_process_delta_time();
                self.frame(delta);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut all = warnings(self.rider.source.as_ref(), self.rider.framing, "Path3D");
        if self.target.is_none() {
            all.push("Set a target for the camera to track.");
        }
        all
    }
}
