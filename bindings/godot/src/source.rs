//! One build of each `Path3D` or `Path2D`, shared by the nodes on it and made again after an edit.
//!
//! A build has the path node's scale but not its position or rotation, so moving or turning the
//! node costs nothing.

use crate::build::{Build, is_same_scale};
use crate::convert::{Convert, unscaled};
use crate::errors::invalid;
use crate::flag::Flag;
use crate::outline::{Framing, Outline};
use arcway::{
    Cause, DAffine3, Follower, Gap, Interpolation, Key, Marker, Placement, Result, SpeedLimits,
    Wrap,
};
use glam::DMat3;
use godot::classes::{Curve2D, Curve3D, Path2D, Path3D};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

/// The channel that holds the markers' speeds.
pub const SPEEDS: u32 = 0;

thread_local! {
    static SOURCES: RefCell<HashMap<InstanceId, Weak<Source>>> = RefCell::default();
}

/// What a marker node adds to its path.
#[derive(Clone, Copy)]
pub struct Mark {
    pub progress: f64,
    pub speed: Option<f64>,
    pub gap_length: f64,
    /// When a timeline arrives, and when it leaves.
    pub times: Option<[f64; 2]>,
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
    /// The build that the marks are measured on.
    marked: Option<Rc<Build>>,
    marks: Vec<(InstanceId, Mark)>,
    /// The last one counts.
    limits: Vec<(InstanceId, SpeedLimits)>,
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

    /// From the path node's own space to the world's axes, as of the same call.
    pub fn basis(&self) -> DMat3 {
        self.state.borrow().basis
    }

    /// The path as it is now.
    pub fn build(&self, framing: Framing) -> Result<Rc<Build>> {
        self.refreshed(framing, true)
    }

    /// The same, but sooner, since it may overlook a new scale. That does for setting a progress.
    pub fn build_at_any_scale(&self, framing: Framing) -> Result<Rc<Build>> {
        self.refreshed(framing, false)
    }

    fn refreshed(&self, framing: Framing, needs_scale: bool) -> Result<Rc<Build>> {
        let state = &mut *self.state.borrow_mut();
        let transform = match &self.node {
            PathNode::Space(node, changes) if !changes.take() => (needs_scale
                || state.builds.is_empty())
            .then(|| node.get_global_transform().widen()),
            PathNode::Space(node, changes) => {
                // Outside the tree it sends no signal for a new curve.
                let (curve, is_placed) = (node.get_curve(), node.is_inside_tree());
                changes.set(curve.is_none() || !is_placed);
                state.watch(curve.map(Gd::upcast))?;
                Some(
                    if is_placed { node.get_global_transform() } else { node.get_transform() }
                        .widen(),
                )
            }
            // It has no signal for a new curve.
            PathNode::Plane(node) => {
                state.watch(node.get_curve().map(Gd::upcast))?;
                Some(node.get_global_transform().widen())
            }
        };
        if state.watch.as_ref().is_some_and(|watch| watch.edits.take()) {
            state.builds.clear();
        }
        if let Some(transform) = transform {
            state.place(transform)?;
        }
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

    /// Adds, changes or removes a mark. Its progress is on the last build.
    pub fn set_mark(&self, id: InstanceId, mark: Option<Mark>) {
        let state = &mut *self.state.borrow_mut();
        set(&mut state.marks, id, mark);
        state.have_marks_changed = true;
    }

    /// Adds, changes or removes a node's speed limits.
    pub fn set_limits(&self, id: InstanceId, limits: Option<SpeedLimits>) {
        let state = &mut *self.state.borrow_mut();
        set(&mut state.limits, id, limits);
        state.builds.clear();
    }
}

fn set<T>(list: &mut Vec<(InstanceId, T)>, id: InstanceId, item: Option<T>) {
    match (list.iter().position(|entry| entry.0 == id), item) {
        (Some(index), Some(item)) => list[index].1 = item,
        (Some(index), None) => drop(list.remove(index)),
        (None, item) => list.extend(item.map(|item| (id, item))),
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
            if !is_same_scale(stretch, self.stretch) {
                let is_unit = is_same_scale(stretch, DMat3::IDENTITY);
                self.stretch = if is_unit { DMat3::IDENTITY } else { stretch };
                self.builds.clear();
            }
        }
        self.to_world = DAffine3 { matrix3: self.turn, ..transform };
        Ok(())
    }

    fn build(&mut self, framing: Framing) -> Result<Rc<Build>> {
        let watch = self.watch.as_ref().ok_or(invalid("the path", "has no curve"))?;
        let mut build =
            Build::new(watch.curve.instance_id(), &watch.outline(), framing, self.stretch)?;
        let old = self.marked.as_ref().filter(|old| build.has_curve_of(old)).map(|old| old.drawn());
        if let Some(old) = old.filter(|old| old.version() != build.drawn().version()) {
            // Marks ride an edit just as followers do. One past the end waits for the path to grow.
            for (_, mark) in self.marks.iter_mut().filter(|mark| mark.1.progress <= old.length()) {
                let mut rider = Follower { distance: mark.progress, ..Follower::new(old) };
                rider.rebind(build.drawn(), build.edit(old))?;
                mark.progress = rider.distance;
            }
        }
        let limits = self.limits.last().map(|limits| limits.1);
        if let Some(limits) = limits {
            build.path = build.path.with_speed_limits(SPEEDS, limits)?;
        }
        if !self.marks.is_empty() {
            build = with_marks(build, &self.marks, limits.is_some())?;
        }
        Ok(self.marked.insert(Rc::new(build)).clone())
    }

    fn mark_again(&mut self) {
        let has_limits = !self.limits.is_empty();
        self.builds.retain(|(_, build)| build.is_ok());
        for (_, build) in &mut self.builds {
            *build = build.clone().and_then(|old| {
                with_marks(Build::clone(&old), &self.marks, has_limits).map(Rc::new)
            });
        }
    }
}

fn with_marks(mut build: Build, marks: &[(InstanceId, Mark)], has_limits: bool) -> Result<Build> {
    let path = &build.path;
    let (mut markers, mut speeds, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
    let mut times = Vec::new();
    for (id, mark) in marks {
        let at = build.distance(mark.progress, Wrap::Clamp).min(path.length());
        let to = (at + mark.gap_length).min(path.length());
        markers.push(Marker { distance: at, id: id.to_i64() as u64 });
        speeds.extend(mark.speed.map(|value| Key { at, value }));
        times.extend(mark.times.into_iter().flatten().map(|value| Key { at, value }));
        gaps.extend((to > at).then_some(Gap { from: at, to }));
    }
    build.path = path.with_markers(&markers)?.with_gaps(&gaps, Placement::Distance)?;
    if !has_limits {
        build.path =
            build.path.with_channel(SPEEDS, &speeds, Interpolation::Linear, Placement::Distance)?;
    }
    let timed = build.path.with_timing(&times, Placement::Distance);
    build.bad_times = match timed.as_ref().map_err(|error| error.cause) {
        Err(Cause::Invalid(_)) => Some(invalid(
            "the timeline",
            "has markers whose times, with their waits, do not rise along the path",
        )),
        _ => None,
    };
    build.path = timed.or_else(|_| build.path.with_timing(&[], Placement::Distance))?;
    Ok(build)
}

/// A node's configuration warnings about its path.
pub fn warnings(source: Option<&Rc<Source>>, framing: Framing, parent: &str) -> PackedStringArray {
    let warning = match source.map(|source| source.build(framing)) {
        None => Some(format!("This node only works as a child of a {parent}.")),
        Some(build) => build.err().map(|error| format!("There is nothing to follow: {error}.")),
    };
    warning.iter().map(GString::from).collect()
}
