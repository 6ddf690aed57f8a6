//! The build of a network node's paths, which its followers share, made again after an edit.
//!
//! Like a path's, it has the node's scale but not its position or rotation.

use crate::build::Build;
use crate::convert::{Convert, pose, rigid};
use crate::errors::{in_range, invalid};
use crate::outline::Framing;
use crate::source::Source;
use arcway::{
    DAffine3, DQuat, DVec3, Network, NetworkOptions, Path, Place, Pose, Result, RouteOptions,
    RouteStart, Wrap,
};
use godot::classes::{Path2D, Path3D};
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

/// The metadata that a path node keeps for its network.
pub const COST: &str = "arcway_cost";
pub const TWO_WAY: &str = "arcway_two_way";

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Settings {
    pub two_way: bool,
    pub forks: bool,
    pub gap: f64,
    pub max_turn: f64,
}

/// One of a network's paths, as it was found.
#[derive(Clone)]
pub struct Member {
    pub node: InstanceId,
    pub build: Rc<Build>,
    /// From the build's space to the network's.
    pub pose: Pose,
    is_mirrored: bool,
    /// Unlike `pose`, this does not change by rounding as the network moves.
    transform: DAffine3,
    is_two_way: bool,
    /// Keeps the build alive for the next look.
    _source: Rc<Source>,
}

pub struct Layout {
    pub network: Network,
    pub members: Vec<Member>,
    pub costs: RefCell<Vec<f64>>,
    indices: HashMap<InstanceId, u32>,
}

struct Attempt {
    settings: Settings,
    members: Vec<Member>,
    layout: Result<Rc<Layout>>,
}

/// What a network node and its followers share.
#[derive(Default)]
pub struct Grid {
    pub node: Cell<Option<InstanceId>>,
    pub settings: Cell<Settings>,
    /// Cleared in each frame, so that the paths are looked at once, and only if they are needed.
    pub is_fresh: Cell<bool>,
    last: RefCell<Option<Attempt>>,
}

impl Grid {
    /// The network as it is now.
    pub fn layout(&self) -> Result<Rc<Layout>> {
        if let Some(last) = self.last.borrow().as_ref().filter(|_| self.is_fresh.get()) {
            return last.layout.clone();
        }
        let (members, settings) = (self.members()?, self.settings.get());
        self.is_fresh.set(true);
        let is_same = |old: &Attempt| old.settings == settings && old.members == members;
        let last = self.last.take().filter(is_same).unwrap_or_else(|| Attempt {
            settings,
            layout: Layout::new(&members, settings).map(Rc::new),
            members,
        });
        self.last.borrow_mut().insert(last).layout.clone()
    }

    /// Forgets the last build, so that the next reads its paths' metadata again.
    pub fn forget(&self) {
        self.last.take();
    }

    /// Tells the last build of a cost that a path's metadata now has.
    pub fn set_cost(&self, path: InstanceId, cost: f64) {
        if let Some(Attempt { layout: Ok(layout), .. }) = &*self.last.borrow()
            && let Ok(index) = layout.index_of(path)
        {
            layout.costs.borrow_mut()[index as usize] = cost;
        }
    }

    /// From the network's space to the world.
    pub fn to_world(&self) -> Result<DAffine3> {
        Ok(rigid(transforms(&self.owner()?)[1]))
    }

    fn owner(&self) -> Result<Gd<Node>> {
        let node = self.node.get().and_then(|id| Gd::try_from_instance_id(id).ok());
        // Its children enter in order and leave in reverse, and have no global transform meanwhile.
        let is_whole = |node: &Gd<Node>| {
            let last = if node.get_child_count() > 0 { node.get_child(-1) } else { None };
            last.as_ref().unwrap_or(node).is_inside_tree()
        };
        node.filter(is_whole).ok_or(invalid("the network", "is not in the scene tree"))
    }

    /// A path that is still to be drawn is left out.
    fn members(&self) -> Result<Vec<Member>> {
        let (owner, inward) = (self.owner()?, self.to_world()?.inverse());
        let is_3d = owner.clone().try_cast::<Node3D>().is_ok();
        let member = |node: Gd<Node>| {
            let source = match is_3d {
                true => Source::of(node.clone().try_cast::<Path3D>().ok()?.upcast()),
                false => Source::of(node.clone().try_cast::<Path2D>().ok()?.upcast()),
            }?;
            let build = source.build(Framing::default()).ok()?;
            let placement = pose(inward * source.to_world());
            Some(Member {
                node: node.instance_id(),
                build,
                pose: placement.unwrap_or_default(),
                is_mirrored: placement.is_none(),
                transform: transforms(&node)[0],
                is_two_way: node.has_meta(TWO_WAY) && node.get_meta(TWO_WAY).booleanize(),
                _source: source,
            })
        };
        Ok(owner.get_children().iter_shared().filter_map(member).collect())
    }
}

/// A node's own transform, and its global one.
fn transforms(node: &Gd<Node>) -> [DAffine3; 2] {
    match node.clone().try_cast::<Node3D>() {
        Ok(node) => [node.get_transform(), node.get_global_transform()].map(Convert::widen),
        Err(node) => {
            let node = node.cast::<Node2D>();
            [node.get_transform(), node.get_global_transform()].map(Convert::widen)
        }
    }
}

pub fn checked_cost(cost: f64) -> Result<f64> {
    if cost == f64::INFINITY { Ok(cost) } else { in_range("cost", cost, 0.0, 1e12) }
}

pub fn cost_of(node: &Node) -> Result<f64> {
    let given = if node.has_meta(COST) { node.get_meta(COST) } else { return Ok(1.0) };
    checked_cost(given.try_to_relaxed().map_err(|_| invalid(COST, "is not a number"))?)
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.build, &other.build)
            && (self.transform, self.is_two_way) == (other.transform, other.is_two_way)
    }
}

impl Member {
    fn placed(&self) -> Result<Path> {
        if self.is_mirrored {
            return Err(invalid("a path", "is mirrored within its network"));
        }
        let is_in_place =
            self.pose.position == DVec3::ZERO && self.pose.rotation == DQuat::IDENTITY;
        if is_in_place { Ok(self.build.path.clone()) } else { self.build.path.moved(self.pose) }
    }
}

impl Layout {
    fn new(members: &[Member], settings: Settings) -> Result<Self> {
        if members.is_empty() {
            return Err(invalid("the network", "has no paths as its children"));
        }
        let paths = members.iter().map(Member::placed).collect::<Result<Vec<_>>>()?;
        let numbered = || (0..).zip(members);
        let two_way_paths: Vec<u32> =
            numbered().filter(|it| it.1.is_two_way).map(|it| it.0).collect();
        let Settings { two_way, forks, gap, max_turn } = settings;
        let options = NetworkOptions {
            two_way,
            two_way_paths: &two_way_paths,
            links: &[],
            forks,
            gap,
            max_turn,
        };
        let costs =
            members.iter().map(|member| cost_of(&Gd::<Node>::from_instance_id(member.node)));
        Ok(Self {
            network: Network::from_paths(&paths.iter().collect::<Vec<_>>(), &options)?,
            members: members.to_vec(),
            costs: RefCell::new(costs.collect::<Result<_>>()?),
            indices: numbered().map(|(index, member)| (member.node, index)).collect(),
        })
    }

    pub fn index_of(&self, node: InstanceId) -> Result<u32> {
        self.indices.get(&node).copied().ok_or(invalid("path", "is not one of the network's"))
    }

    /// The place at a progress on a path node, clamped as Godot's are.
    pub fn place(&self, node: InstanceId, progress: f64, direction: i32) -> Result<Place> {
        let path = self.index_of(node)?;
        let distance = self.members[path as usize].build.distance(progress, Wrap::Clamp);
        Ok(Place {
            path,
            distance: distance.clamp(0.0, self.network.path(path)?.length()),
            direction,
        })
    }

    /// The cheapest route by the paths' costs.
    pub fn route<'a>(
        &self,
        start: impl Into<RouteStart<'a>>,
        stops: &[Place],
        closed: bool,
    ) -> Result<Option<Path>> {
        self.network.route_via(start, stops, &RouteOptions { costs: &self.costs.borrow(), closed })
    }

    /// Passes a route that goes along this build's paths.
    pub fn own(&self, route: Path) -> Result<Path> {
        let whole = RouteStart::Along { route: &route, from: 0.0, to: route.length() };
        match self.network.route_by_choices(whole, &[]) {
            Ok(_) => Ok(route),
            Err(_) => Err(invalid("route", "is not one through this network as it is now")),
        }
    }

    pub fn nearest(&self, point: DVec3) -> Result<Place> {
        Ok(self.network.nearest(point)?.place)
    }
}
