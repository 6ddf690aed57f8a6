//! `ArcwayRow3D`.

use crate::build::Build;
use crate::convert::{Convert, instance_stride, write_instance};
use crate::dressing::{Dressed, Dressing};
use crate::errors::{finite, in_range, invalid, report};
use arcway::{MAX_COORDINATE, Pose, Result};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::notify::Node3DNotification;
use godot::classes::{IMultiMeshInstance3D, MultiMeshInstance3D};
use godot::prelude::*;
use std::rc::Rc;

const MOST_INSTANCES: f64 = 1e6;

/// Stands the instances of its `MultiMesh` evenly along its parent `Path3D`, as for fence posts.
///
/// Give it a `MultiMesh` with a mesh. It sets the instance count and the transforms.
#[derive(GodotClass)]
#[class(tool, init, base = MultiMeshInstance3D)]
pub struct ArcwayRow3D {
    /// The distance between instances, along the path.
    #[export]
    #[var(set)]
    #[init(val = 2.0)]
    spacing: f64,
    /// Changes the spacing a little, so that there is one at each end, or no odd gap in a lap.
    #[export]
    #[var(set)]
    #[init(val = true)]
    fitted: bool,
    /// Where each instance is from the path, in its own axes.
    #[export]
    #[var(set)]
    offset: Vector3,
    dressing: Dressing,
    shown_on: Option<(Rc<Build>, InstanceId)>,
    base: Base<MultiMeshInstance3D>,
}

api! {
    setters { set_spacing(spacing: f64), set_fitted(fitted: bool), set_offset(offset: Vector3) }

    impl ArcwayRow3D {
        /// Takes up any change now, instead of in the next frame.
        #[func]
        fn update(&mut self) {
            report("ArcwayRow3D.update", self.sync());
        }
    }
}

impl ArcwayRow3D {
    fn apply(&mut self) -> Result<()> {
        in_range("spacing", self.spacing, 1e-6, MAX_COORDINATE)?;
        finite("offset", self.offset.widen().length()).map(|_| self.shown_on = None)
    }
}

impl Dressed for ArcwayRow3D {
    fn dressing(&mut self) -> &mut Dressing {
        &mut self.dressing
    }

    fn sync(&mut self) -> Result<()> {
        let build = self.dressing.build()?;
        let mut multimesh =
            self.base().get_multimesh().ok_or(invalid("the MultiMesh", "is not set"))?;
        let id = multimesh.instance_id();
        if self.shown_on.as_ref().is_some_and(|old| Rc::ptr_eq(&old.0, &build) && old.1 == id) {
            return Ok(());
        }
        if build.path.length() / self.spacing > MOST_INSTANCES {
            return Err(invalid("spacing", "would make over a million instances"));
        }
        let distances = build.path.spaced_distances(0.0, self.spacing, self.fitted)?;
        multimesh.set_instance_count(0);
        multimesh.set_transform_format(TransformFormat::TRANSFORM_3D);
        multimesh.set_instance_count(distances.len() as i32);
        let stride = instance_stride(&multimesh);
        // Any colours are white.
        let mut floats = vec![1.0; stride * distances.len()];
        for (distance, floats) in distances.zip(floats.chunks_exact_mut(stride)) {
            let pose = build.path.pose(distance)?;
            let position = pose.position + pose.rotation * self.offset.widen();
            write_instance(build.local(Pose { position, ..pose }), floats);
        }
        multimesh.set_buffer(&floats.into());
        self.shown_on = Some((build, id));
        Ok(())
    }
}

#[godot_api]
impl IMultiMeshInstance3D for ArcwayRow3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.notice(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut all = self.dressing.warnings();
        if self.base().get_multimesh().is_none() {
            all.push("Give it a MultiMesh with the mesh to repeat.");
        }
        all
    }
}
