//! `ArcwayRoad3D`.

use crate::build::Build;
use crate::convert::Convert;
use crate::dressing::{Dressed, Dressing};
use crate::errors::report;
use crate::rider::STAND_IN;
use arcway::{DVec3, MeshBuffers, MeshOptions, Path, Profile, ProfilePoint, Result};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::node::InternalMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{
    ArrayMesh, CollisionShape3D, ConcavePolygonShape3D, IMeshInstance3D, Mesh, MeshInstance3D,
    StaticBody3D,
};
use godot::obj::IndexEnum;
use godot::prelude::*;
use std::rc::Rc;

/// A strip or a profile swept along its parent `Path3D`, with a collider if you want one.
///
/// It follows the curve's edits and tilts, and markers' gaps leave holes. Give it a
/// `material_override`, since its mesh is made again after each edit.
#[derive(GodotClass)]
#[class(tool, init, base = MeshInstance3D)]
pub struct ArcwayRoad3D {
    /// The width of the flat strip that is swept when there is no `profile`.
    #[export]
    #[var(set)]
    #[init(val = 4.0)]
    width: f64,
    /// The cross-section, as right and up. It faces up where it runs to the right, and a point
    /// given twice is a crease.
    #[export]
    #[var(set)]
    profile: PackedVector2Array,
    /// How far the mesh's lines may be from the true sweep.
    #[export]
    #[var(set)]
    #[init(val = MeshOptions::default().deviation)]
    deviation: f64,
    /// The furthest apart that two rings may be, or 0 for no limit.
    #[export]
    #[var(set)]
    spacing: f64,
    /// The distance over which a texture repeats.
    #[export]
    #[var(set)]
    #[init(val = 4.0)]
    uv_length: f64,
    /// Gives it a static body of the same triangles.
    #[export]
    #[var(set)]
    use_collision: bool,
    /// The layers of that body.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    collision_layer: u32,
    dressing: Dressing,
    shown_on: Option<Rc<Build>>,
    body: Option<Gd<StaticBody3D>>,
    base: Base<MeshInstance3D>,
}

api! {
    setters {
        set_width(width: f64),
        set_profile(profile: PackedVector2Array),
        set_deviation(deviation: f64),
        set_spacing(spacing: f64),
        set_uv_length(uv_length: f64),
        set_use_collision(use_collision: bool),
        set_collision_layer(collision_layer: u32),
    }

    impl ArcwayRoad3D {
        /// Takes up any change now, instead of in the next frame.
        #[func]
        fn update(&mut self) {
            report("ArcwayRoad3D.update", self.sync());
        }
    }
}

impl ArcwayRoad3D {
    fn extrude(&self, path: &Path, out: MeshBuffers) -> Result<arcway::MeshSize> {
        let point = |at: &Vector2| ProfilePoint { right: at.x.into(), up: at.y.into() };
        let points: Vec<_> = self.profile.as_slice().iter().map(point).collect();
        // The inspector adds points one at a time.
        let profile =
            if points.len() < 2 { Profile::Strip(self.width) } else { Profile::Points(&points) };
        let spacing = (self.spacing != 0.0).then_some(self.spacing);
        let Self { deviation, uv_length, .. } = *self;
        path.extrude(
            &MeshOptions { profile, deviation, spacing, uv_length, ..Default::default() },
            out,
        )
    }

    fn apply(&mut self) -> Result<()> {
        // A profile that is half typed in is reported when it is swept, and not refused.
        let profile = std::mem::take(&mut self.profile);
        let checked = self.extrude(&STAND_IN, MeshBuffers::default());
        self.profile = profile;
        checked.map(|_| self.shown_on = None)
    }

    fn collide(&mut self, corners: impl Iterator<Item = Vector3>) {
        if let Some(mut old) = self.body.take().filter(|body| body.is_instance_valid()) {
            old.set_collision_layer(0);
            old.queue_free();
        }
        if self.use_collision {
            let (mut body, mut holder) = (StaticBody3D::new_alloc(), CollisionShape3D::new_alloc());
            let mut shape = ConcavePolygonShape3D::new_gd();
            shape.set_faces(&corners.collect());
            holder.set_shape(&shape);
            body.add_child(&holder);
            body.set_collision_layer(self.collision_layer);
            self.base_mut().add_child_ex(&body).internal(InternalMode::BACK).done();
            self.body = Some(body);
        }
    }
}

impl Dressed for ArcwayRoad3D {
    fn dressing(&mut self) -> &mut Dressing {
        &mut self.dressing
    }

    fn sync(&mut self) -> Result<()> {
        let build = self.dressing.build()?;
        if self.shown_on.as_ref().is_some_and(|old| Rc::ptr_eq(old, &build)) {
            return Ok(());
        }
        let size = self.extrude(&build.path, MeshBuffers::default())?;
        let (mut positions, mut normals) =
            (vec![[0.0; 3]; size.vertex_count], vec![[0.0; 3]; size.vertex_count]);
        let (mut uvs, mut indices) = (vec![[0.0; 2]; size.vertex_count], vec![0; size.index_count]);
        let out = MeshBuffers {
            positions: &mut positions,
            normals: &mut normals,
            uvs: &mut uvs,
            indices: &mut indices,
        };
        self.extrude(&build.path, out)?;

        let positions: PackedVector3Array =
            positions.into_iter().map(Vector3::from_array).collect();
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        let mut set = |kind: ArrayType, array: Variant| arrays.set(kind.to_index(), &array);
        set(ArrayType::VERTEX, positions.to_variant());
        set(
            ArrayType::NORMAL,
            PackedVector3Array::from_iter(normals.into_iter().map(Vector3::from_array))
                .to_variant(),
        );
        set(
            ArrayType::TEX_UV,
            PackedVector2Array::from_iter(uvs.into_iter().map(Vector2::from_array)).to_variant(),
        );
        set(
            ArrayType::INDEX,
            PackedInt32Array::from_iter(indices.iter().map(|&index| index as i32)).to_variant(),
        );
        let mut mesh = ArrayMesh::new_gd();
        if !indices.is_empty() {
            mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        }
        // The build has the path's scale already.
        let [x, y, z] = DVec3::AXES.map(|axis| Vector3::narrow(build.local_vector(axis)));
        self.base_mut().set_transform(Transform3D::from_cols(x, y, z, Vector3::ZERO));
        self.base_mut().set_mesh(&mesh);
        self.collide(indices.iter().map(|&index| positions[index as usize]));
        self.shown_on = Some(build);
        Ok(())
    }
}

#[godot_api]
impl IMeshInstance3D for ArcwayRoad3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.notice(what);
        // The scene's file needs no copy of the mesh.
        if what == Node3DNotification::EDITOR_PRE_SAVE {
            self.base_mut().set_mesh(Gd::<Mesh>::null_arg());
            self.shown_on = None;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.dressing.warnings()
    }
}
