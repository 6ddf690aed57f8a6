use super::shared::*;
use crate::network::ArcwayNetwork2D;
use crate::queries::ArcwayPath2D;
use arcway::{DQuat, Pose, Upright};
use godot::classes::Path2D;
use godot::classes::notify::CanvasItemNotification;

follow_node! {
    /// Moves along its parent `Path2D` at true speed, and signals what it passes.
    ///
    /// It replaces `PathFollow2D`, and has the same names for what they share. Set `speed` and it
    /// moves by itself.
    ArcwayFollow2D: Node2D, INode2D, CanvasItemNotification, Path2D;
    fields {
        /// Turns with the path.
        #[export]
        #[var(get = is_rotating, set)]
        #[init(val = true)]
        rotates: bool,
        /// Keeps a sprite upright where it goes left. With Mirror it faces left there, and with Tilt
        /// it always faces right.
        #[export(enum = (Off, Mirror, Tilt))]
        #[var(set)]
        upright: i32,
    }
    setters { set_rotates(rotates: bool), set_upright(upright: i32) }
    items {
        /// It is upside down where it goes left, which suits a view from above.
        #[constant]
        const UPRIGHT_OFF: i32 = 0;
        /// It is mirrored where it goes left.
        #[constant]
        const UPRIGHT_MIRROR: i32 = 1;
        /// It tilts with the path, and always faces right.
        #[constant]
        const UPRIGHT_TILT: i32 = 2;

        #[func]
        fn is_rotating(&self) -> bool {
            self.rotates
        }
    }
}

routes!(ArcwayFollow2D, ArcwayNetwork2D, ArcwayPath2D);

impl ArcwayFollow2D {
    const LOOK_AHEAD: f64 = 500.0;
    const GRAVITY: f64 = 980.0;
    const EDIT_SIGNAL: Option<&str> = None;

    /// Whether turning the path can change its transform.
    fn is_drawn_by_the_world(&self) -> bool {
        self.upright != Self::UPRIGHT_OFF
    }

    fn shape_pose(&mut self) -> Result<()> {
        let upright = choice("upright", self.upright)?;
        if self.rider.follower.upright == Upright::Mirror && upright != Upright::Mirror {
            self.mirror(false);
        }
        (self.rider.follower.upright, self.rider.follower.offset) = (upright, self.v_offset);
        Ok(())
    }

    fn mirror(&mut self, is_mirrored: bool) {
        let Vector2 { x, y } = self.base().get_scale();
        self.base_mut().set_scale(Vector2::new(x, if is_mirrored { -y.abs() } else { y.abs() }));
    }

    fn show(&mut self, build: &Build) -> Result<()> {
        let pose = self.rider.on_curve(build, |follower, path| match &self.rider.source {
            _ if !self.rotates => {
                let on_path =
                    Pose { position: path.position(follower.distance)?, rotation: DQuat::IDENTITY };
                let position = self.rider.in_parent(on_path).position + self.v_offset * DVec3::Y;
                Ok(Pose { position, ..on_path })
            }
            Some(source) if self.is_drawn_by_the_world() => {
                let up = self.rider.on_route(source.basis().transpose() * path.axes().rest().up);
                follower.pose_tilted(path, up).map(|pose| self.rider.in_parent(pose))
            }
            _ => follower.pose(path).map(|pose| self.rider.in_parent(pose)),
        })?;
        let position = pose.position + pose.rotation * (self.h_offset * DVec3::X);
        let at = Transform2D::narrow(affine(Pose { position, ..pose }));
        self.base_mut().set_position(at.origin);
        if self.rotates {
            self.base_mut().set_rotation(at.a.angle());
            if self.upright == Self::UPRIGHT_MIRROR {
                self.mirror(at.determinant() < 0.0);
            }
        }
        Ok(())
    }
}
