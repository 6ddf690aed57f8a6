use super::shared::*;
use crate::outline::Framing;
use arcway::{DQuat, DVec3, Orientation, Pose};
use godot::classes::Path3D;
use godot::classes::notify::Node3DNotification;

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
        #[var(set)]
        use_model_front: bool,
        /// Banks by the tilts of the curve's points.
        #[export]
        #[var(set)]
        #[init(val = true)]
        tilt_enabled: bool,
    }
    setters {
        set_rotation_mode(rotation_mode: i32),
        set_use_model_front(use_model_front: bool),
        set_tilt_enabled(tilt_enabled: bool),
    }
    constants {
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
    }
}

impl ArcwayFollow3D {
    const GRAVITY: f64 = 9.8;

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
        let follower = &self.rider.follower;
        let pose = if self.rotation_mode == Self::ROTATION_NONE {
            let position = build.path.position(follower.distance)? + self.h_offset * DVec3::X;
            Pose { position, rotation: DQuat::IDENTITY }
        } else {
            let Pose { position, rotation } = follower.pose(&build.path)?;
            Pose {
                position,
                rotation: if self.use_model_front { rotation * HALF_TURN } else { rotation },
            }
        };
        let position = pose.position + pose.rotation * (self.v_offset * DVec3::Y);
        let at = Transform3D::narrow(build.local(Pose { position, ..pose }));
        let node = self.node();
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
