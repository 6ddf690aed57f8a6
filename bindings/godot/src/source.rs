//! One build of each `Path3D` or `Path2D`, shared by the nodes on it and made again after an edit.
//!
//! A build has the path node's scale but not its position or rotation. So its distances are the
//! world's, and moving or turning the node costs nothing.

use crate::convert::{Convert, affine, unscaled};
use crate::errors::invalid;
use crate::flag::Flag;
use crate::outline::{Framing, Outline};
use arcway::{
    DAffine3, DVec3, Follower, Gap, Interpolation, Key, Marker, Path, Placement, Pose, Rebind,
    Result,
};
use glam::DMat3;
use godot::classes::{Curve2D, Curve3D, Path2D, Path3D};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

/// The channel that holds the markers' speeds.
pub const SPEEDS: u32 = 0;

/// A smaller share of change in a scale is the rounding of a turned `Basis`.
const SCALE_NOISE: f64 = 4e-6;

thread_local! {
    static SOURCES: RefCell<HashMap<InstanceId, Weak<Source>>> = RefCell::default();
}

pub struct Build {
    pub path: Path,
    curve: Option<InstanceId>,
    /// Back to the path node's own space, if that is scaled.
    unstretch: Option<DMat3>,
}

impl Build {
    pub fn fixed(path: Path) -> Rc<Self> {
        Rc::new(Self { path, curve: None, unstretch: None })
    }

    /// How a place on `old_path`, which is that of `old`, carries over to this build.
    pub fn policy<'a>(&self, old: &Self, old_path: &'a Path) -> Rebind<'a> {
        if self.curve != old.curve {
            Rebind::KeepDistance { cut: 0.0 }
        } else if self.path.knot_count() == old_path.knot_count() {
            Rebind::KeepKnot(old_path)
        } else {
            Rebind::Project(old_path)
        }
    }

    pub fn local_vector(&self, vector: DVec3) -> DVec3 {
        self.unstretch.map_or(vector, |back| back * vector)
    }

    /// The transform of a child of the path node that has this pose.
    #[inline]
    pub fn local(&self, pose: Pose) -> DAffine3 {
        let pose = affine(pose);
        self.unstretch.map_or(pose, |back| DAffine3 {
            matrix3: unscaled(back * pose.matrix3),
            translation: back * pose.translation,
        })
    }
}

/// What a marker node adds to its path.
#[derive(Clone, Copy)]
pub struct Mark {
    pub distance: f64,
    pub speed: Option<f64>,
    pub gap_length: f64,
}

enum PathNode {
    /// With a flag for anything that may have changed its curve, or whether it is in the tree.
    Space(Gd<Path3D>, Flag),
    Plane(Gd<Path2D>),
}

/// A curve, with a flag for its edits.
struct Watch {
    curve: Gd<Resource>,
    edits: Flag,
}

impl Watch {
    fn new(curve: Gd<Resource>) -> Self {
        Self { edits: Flag::new(curve.clone().upcast(), &["changed"]), curve }
    }

    fn outline(&self) -> Outline {
        match self.curve.clone().try_cast::<Curve3D>() {
            Ok(curve) => Outline::from(&*curve),
            Err(curve) => Outline::from(&*curve.cast::<Curve2D>()),
        }
    }
}

#[derive(Default)]
struct State {
    watch: Option<Watch>,
    basis: DMat3,
    /// `basis` is `turn * stretch`.
    turn: DMat3,
    stretch: DMat3,
    to_world: DAffine3,
    builds: Vec<(Framing, Result<Rc<Build>>)>,
    /// The build that the marks' distances are measured on.
    marked: Option<Rc<Build>>,
    marks: Vec<(InstanceId, Mark)>,
    have_marks_changed: bool,
}

pub struct Source {
    id: InstanceId,
    node: PathNode,
    state: RefCell<State>,
}

impl Source {
    /// The source of a `Path3D` or a `Path2D`.
    pub fn of(node: Gd<Node>) -> Option<Rc<Self>> {
        let id = node.instance_id();
        SOURCES.with_borrow(|all| all.get(&id)?.upgrade()).or_else(|| {
            let space = node.try_cast::<Path3D>().map(|node| {
                let signals = &["curve_changed", "tree_exiting", "tree_exited"];
                PathNode::Space(node.clone(), Flag::new(node.upcast(), signals))
            });
            let node = space.or_else(|node| node.try_cast().map(PathNode::Plane)).ok()?;
            let source = Rc::new(Self { id, node, state: RefCell::default() });
            SOURCES.with_borrow_mut(|all| all.insert(id, Rc::downgrade(&source)));
            Some(source)
        })
    }

    /// The source of a node's parent, if that is a `P`.
    pub fn above<P: Inherits<Node>>(node: &Node) -> Option<Rc<Self>> {
        Self::of(node.get_parent()?.try_cast::<P>().ok()?.upcast())
    }

    /// The path of a node that may have none.
    pub fn build_of(source: Option<&Rc<Self>>, framing: Framing) -> Result<Rc<Build>> {
        source.ok_or(invalid("the parent", "is not a path"))?.build(framing)
    }

    pub fn exists(&self) -> bool {
        self.id.lookup_validity()
    }

    /// From a build's space to the world, as of the last call to `build`.
    pub fn to_world(&self) -> DAffine3 {
        self.state.borrow().to_world
    }

    /// The path as it is now.
    pub fn build(&self, framing: Framing) -> Result<Rc<Build>> {
        let state = &mut *self.state.borrow_mut();
        let transform = match &self.node {
            PathNode::Space(node, changes) if !changes.take() => {
                node.get_global_transform().widen()
            }
            PathNode::Space(node, changes) => {
                // Outside the tree it sends no signal for a new curve.
                let (curve, is_placed) = (node.get_curve(), node.is_inside_tree());
                changes.set(curve.is_none() || !is_placed);
                state.watch(curve.map(Gd::upcast))?;
                if is_placed { node.get_global_transform() } else { node.get_transform() }.widen()
            }
            // It has no signal for a new curve.
            PathNode::Plane(node) => {
                state.watch(node.get_curve().map(Gd::upcast))?;
                node.get_global_transform().widen()
            }
        };
        if state.watch.as_ref().is_some_and(|watch| watch.edits.take()) {
            state.builds.clear();
        }
        state.place(transform)?;
        if std::mem::take(&mut state.have_marks_changed) {
            state.mark_again();
        }
        if let Some((_, build)) = state.builds.iter().find(|built| built.0 == framing) {
            return build.clone();
        }
        let build = state.build(framing);
        state.builds.push((framing, build.clone()));
        build
    }

    pub fn mark(&self, id: InstanceId) -> Option<Mark> {
        self.state.borrow().marks.iter().find(|mark| mark.0 == id).map(|mark| mark.1)
    }

    /// Adds, changes or removes a mark. Its distance is on the last build.
    pub fn set_mark(&self, id: InstanceId, mark: Option<Mark>) {
        let state = &mut *self.state.borrow_mut();
        match (state.marks.iter().position(|mark| mark.0 == id), mark) {
            (Some(index), Some(mark)) => state.marks[index].1 = mark,
            (Some(index), None) => drop(state.marks.remove(index)),
            (None, mark) => state.marks.extend(mark.map(|mark| (id, mark))),
        }
        state.have_marks_changed = true;
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        SOURCES.with_borrow_mut(|all| all.remove(&self.id));
    }
}

impl State {
    fn watch(&mut self, curve: Option<Gd<Resource>>) -> Result<()> {
        let curve = curve.ok_or(invalid("the path", "has no curve"))?;
        let id = curve.instance_id_unchecked();
        if self.watch.as_ref().is_none_or(|watch| watch.curve.instance_id_unchecked() != id) {
            self.watch = Some(Watch::new(curve));
        }
        Ok(())
    }

    fn place(&mut self, transform: DAffine3) -> Result<()> {
        let basis = transform.matrix3;
        if basis != self.basis {
            if !basis.determinant().is_normal() {
                return Err(invalid("the path", "has a scale of zero"));
            }
            (self.basis, self.turn) = (basis, unscaled(basis));
            let stretch = self.turn.transpose() * basis;
            let noise = SCALE_NOISE * stretch.diagonal().max_element();
            if !stretch.abs_diff_eq(self.stretch, noise) {
                let is_unit = stretch.abs_diff_eq(DMat3::IDENTITY, noise);
                self.stretch = if is_unit { DMat3::IDENTITY } else { stretch };
                self.builds.clear();
            }
        }
        self.to_world = DAffine3 { matrix3: self.turn, ..transform };
        Ok(())
    }

    fn build(&mut self, framing: Framing) -> Result<Rc<Build>> {
        let watch = self.watch.as_ref().ok_or(invalid("the path", "has no curve"))?;
        let stretch = Some(self.stretch).filter(|&stretch| stretch != DMat3::IDENTITY);
        let mut build = Build {
            path: watch.outline().build(framing, stretch.map(DAffine3::from_mat3))?,
            curve: Some(watch.curve.instance_id()),
            unstretch: stretch.map(|stretch| stretch.inverse()),
        };
        if let Some(old) =
            self.marked.as_ref().filter(|old| old.path.version() != build.path.version())
        {
            // Marks ride an edit just as followers do. One past the end waits for the path to grow.
            for (_, mark) in
                self.marks.iter_mut().filter(|mark| mark.1.distance <= old.path.length())
            {
                let mut rider = Follower { distance: mark.distance, ..Follower::new(&old.path) };
                rider.rebind(&build.path, build.policy(old, &old.path))?;
                mark.distance = rider.distance;
            }
        }
        if !self.marks.is_empty() {
            build.path = with_marks(&build.path, &self.marks)?;
        }
        Ok(self.marked.insert(Rc::new(build)).clone())
    }

    fn mark_again(&mut self) {
        // A channel cannot be taken off a path.
        let has_speeds = self.marks.iter().any(|mark| mark.1.speed.is_some());
        self.builds.retain(|(_, build)| {
            build.as_ref().is_ok_and(|build| has_speeds || build.path.channel(SPEEDS, 0.0).is_err())
        });
        for (_, build) in &mut self.builds {
            *build = build.clone().and_then(|old| {
                Ok(Rc::new(Build { path: with_marks(&old.path, &self.marks)?, ..*old }))
            });
        }
    }
}

fn with_marks(path: &Path, marks: &[(InstanceId, Mark)]) -> Result<Path> {
    let (mut markers, mut speeds, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
    for (id, mark) in marks {
        let at = mark.distance.min(path.length());
        let to = (at + mark.gap_length).min(path.length());
        markers.push(Marker { distance: at, id: id.to_i64() as u64 });
        speeds.extend(mark.speed.map(|value| Key { at, value }));
        gaps.extend((to > at).then_some(Gap { from: at, to }));
    }
    let path = path.with_markers(&markers)?.with_gaps(&gaps, Placement::Distance)?;
    if speeds.is_empty() {
        return Ok(path);
    }
    path.with_channel(SPEEDS, &speeds, Interpolation::Linear, Placement::Distance)
}

/// A node's configuration warnings about its path.
pub fn warnings(source: Option<&Rc<Source>>, framing: Framing, parent: &str) -> PackedStringArray {
    let warning = match source.map(|source| source.build(framing)) {
        None => Some(format!("This node only works as a child of a {parent}.")),
        Some(build) => build.err().map(|error| format!("There is nothing to follow: {error}.")),
    };
    warning.iter().map(GString::from).collect()
}
