use super::shared::*;
use crate::network::ArcwayNetwork3D;
use crate::outline::Framing;
use crate::queries::ArcwayPath3D;
use arcway::{DQuat, Orientation, Pose};
use godot::classes::notify::Node3DNotification;
use godot::classes::path_follow_3d::RotationMode;
use godot::classes::{Path3D, PathFollow3D};

const HALF_TURN: DQuat = DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0);

follow_node! {
    /// Moves along its parent `Path3D` at true speed, and signals what it passes.
    ///
    /// It replaces `PathFollow3D`, and has the same names for what they share. Set `speed` and it
    /// moves by itself.
    ArcwayFollow3D: Node3D, INode3D, Node3DNotification, Path3D;
    fields {
        /// How it turns with the path, as in `PathFollow3D`.
        #[export(enum = (None, Y, XY, XYZ, Oriented))]
        #[var(set)]
        #[init(val = 3)]
        rotation_mode: i32,
        /// Faces along +z, as imported models do, instead of -z.
        #[export]
        #[var(get = is_using_model_front, set)]
        use_model_front: bool,
        /// Banks by the tilts of the curve's points.
        #[export]
        #[var(get = is_tilt_enabled, set)]
        #[init(val = true)]
        tilt_enabled: bool,
    }
    setters {
        set_rotation_mode(rotation_mode: i32),
        set_use_model_front(use_model_front: bool),
        set_tilt_enabled(tilt_enabled: bool),
    }
    items {
        /// It does not turn.
        #[constant]
        const ROTATION_NONE: i32 = 0;
        /// It turns about y only.
        #[constant]
        const ROTATION_Y: i32 = 1;
        /// It stays level, and goes upside down only over a loop.
        #[constant]
        const ROTATION_XY: i32 = 2;
        /// It is carried along with no twist.
        #[constant]
        const ROTATION_XYZ: i32 = 3;
        /// The same as `ROTATION_XY`.
        #[constant]
        const ROTATION_ORIENTED: i32 = 4;

        /// The same as `PathFollow3D.correct_posture`.
        #[func]
        fn correct_posture(transform: Transform3D, rotation_mode: RotationMode) -> Transform3D {
            PathFollow3D::correct_posture(transform, rotation_mode)
        }

        #[func]
        fn is_using_model_front(&self) -> bool {
            self.use_model_front
        }

        #[func]
        fn is_tilt_enabled(&self) -> bool {
            self.tilt_enabled
        }
    }
}

routes!(ArcwayFollow3D, ArcwayNetwork3D, ArcwayPath3D);

impl ArcwayFollow3D {
    const LOOK_AHEAD: f64 = 30.0;
    const GRAVITY: f64 = 9.8;
    const EDIT_SIGNAL: Option<&str> = Some("curve_changed");

    fn is_drawn_by_the_world(&self) -> bool {
        false
    }

    fn shape_pose(&mut self) -> Result<()> {
        in_range("rotation_mode", self.rotation_mode.into(), 0.0, 4.0)?;
        let orientation = match self.rotation_mode {
            Self::ROTATION_Y => Orientation::Yaw,
            Self::ROTATION_XYZ => Orientation::Transport,
            _ => Orientation::Level,
        };
        self.rider.framing = Framing { orientation, has_tilt: self.tilt_enabled };
        self.rider.follower.offset =
            if self.use_model_front { -self.h_offset } else { self.h_offset };
        Ok(())
    }

    fn show(&mut self, build: &Build) -> Result<()> {
        let pose = if self.rotation_mode == Self::ROTATION_NONE {
            let position =
                self.rider.on_curve(build, |follower, path| path.position(follower.distance))?;
            let position =
                self.rider.in_parent(Pose { position, rotation: DQuat::IDENTITY }).position;
            Pose { position: position + self.h_offset * DVec3::X, rotation: DQuat::IDENTITY }
        } else {
            let Pose { position, rotation } =
                self.rider.in_parent(self.rider.on_curve(build, Follower::pose)?);
            Pose {
                position,
                rotation: if self.use_model_front { rotation * HALF_TURN } else { rotation },
            }
        };
        let position = pose.position + pose.rotation * (self.v_offset * DVec3::Y);
        let at = Transform3D::narrow(affine(Pose { position, ..pose }));
        // A route has level frames, whatever the mode.
        let is_flattened = self.rotation_mode == Self::ROTATION_Y && self.rider.journey.is_some();
        let at = if is_flattened { Self::correct_posture(at, RotationMode::Y) } else { at };
        // Each dereference of a `Gd` looks the object up, so this does for all three calls.
        let node: &mut Node3D = self.node();
        let scale = node.get_basis().get_scale();
        // Reading a scale back from a turned basis rounds it, and that would add up over frames.
        let is_unit = (scale - Vector3::ONE).length_squared() < 1e-10;
        let at = if is_unit { at } else { at.scaled_local(scale) };
        // `base_mut` lets a notification come back in, but costs as much as all the rest.
        if node.is_local_transform_notification_enabled() {
            self.base_mut().set_transform(at);
        } else {
            node.set_transform(at);
        }
        Ok(())
    }
}
