//! A rider's route, and the ways to change it that keep the rider where it is.

use crate::build::Build;
use crate::convert::pose;
use crate::layout::{Grid, Layout, Member};
use crate::rider::Rider;
use arcway::{
    DVec3, Drive, Follower, Network, Path, Place, Pose, Rebind, Rebuilt, Result, RouteLeg,
    RouteStart, Wrap,
};
use godot::prelude::*;
use std::rc::Rc;

/// The network that a rider's parent is in, and that parent.
pub type Home = (Rc<Grid>, InstanceId);

#[derive(Clone)]
pub struct Journey {
    grid: Rc<Grid>,
    pub layout: Rc<Layout>,
    route: Rc<Build>,
    /// The rider's parent, in whose space it is posed.
    home: Member,
    /// Whether wandering has found no way on from the end of the route.
    ends_at_dead_end: bool,
}

impl Journey {
    pub fn route(&self) -> &Path {
        &self.route.path
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its route, unless the network has been built again since that was made.
    #[inline]
    pub fn current(&self) -> Result<Option<Rc<Build>>> {
        Ok(Rc::ptr_eq(&self.grid.layout()?, &self.layout).then(|| self.route.clone()))
    }
}

impl Rider {
    /// Changes its route. A change that says false, or fails, leaves it as it was.
    pub fn on_journey(
        &mut self,
        home: impl FnOnce() -> Result<Home>,
        change: impl FnOnce(&mut Self, &Journey) -> Result<bool>,
    ) -> Result<bool> {
        self.sync()?;
        let before = self.clone();
        let journey = self.journey.clone().map_or_else(|| self.board_network(home()?), Ok);
        let result = journey.and_then(|journey| change(self, &journey));
        if result != Ok(true) {
            *self = before;
        }
        result
    }

    /// Whether a new route may set off back the way that it came.
    pub fn may_turn(&self) -> bool {
        let has_ended = |journey: &Journey| self.follower.distance == journey.route().length();
        self.follower.speed == 0.0 || self.journey.as_ref().is_none_or(has_ended)
    }

    /// Whether it may go on from the start when it comes to the end of what it rides.
    pub fn can_loop(&self) -> bool {
        self.journey.as_ref().is_none_or(|journey| journey.route().is_closed())
    }

    /// Takes it from its parent onto a route along the whole of that.
    fn board_network(&mut self, (grid, parent): Home) -> Result<Journey> {
        // A path's own nodes are ready before the network hears that it has been added.
        if !grid.layout().is_ok_and(|layout| layout.index_of(parent).is_ok()) {
            grid.is_fresh.set(false);
        }
        let layout = grid.layout()?;
        let path = layout.index_of(parent)?;
        let whole = layout.network.path(path)?;
        let leg = RouteLeg { path, direction: 1, from: 0.0, to: whole.length() };
        let route = Rc::new(Build::of_route(
            layout.network.route_from_legs(&[leg], whole.is_closed())?,
            parent,
        ));
        let home = layout.members[path as usize].clone();
        let journey = Journey { grid, layout, route, home, ends_at_dead_end: false };
        self.embark(&journey, journey.route().clone(), Some(Rebind::KeepDistance { cut: 0.0 }))
    }

    /// Brings its route into the network as it is now.
    pub fn sync_route(&mut self, journey: &Journey) -> Result<Rc<Build>> {
        let layout = journey.grid.layout()?;
        let home = layout.members[layout.index_of(journey.home.node)? as usize].clone();
        let index = |member: &Member| layout.index_of(member.node).unwrap_or(u32::MAX);
        let indices: Vec<_> = journey.layout.members.iter().map(index).collect();
        let rebuilt = Rebuilt { indices: &indices, motion: Pose::default() };
        let (route, distance) =
            self.ask(journey, &layout, |network, now| network.carry_route(&rebuilt, now))?;
        let cut = self.follower.distance - distance;
        let moved = Journey { layout, home, ..journey.clone() };
        Ok(self.embark(&moved, route, Some(Rebind::KeepDistance { cut }))?.route)
    }

    /// Goes the cheapest way to a place. False if there is none.
    pub fn route_to(&mut self, journey: &Journey, goal: Place, may_turn: bool) -> Result<bool> {
        let may_turn = may_turn || self.follower.direction < 0;
        let way = self.ask(journey, &journey.layout, |network, now| {
            network.route_ahead(now, goal, may_turn)
        })?;
        let Some(way) = way else { return Ok(false) };
        self.join(journey, way)?;
        self.follower.direction = 1;
        Ok(true)
    }

    pub fn take(&mut self, journey: &Journey, choices: &[u32]) -> Result<()> {
        let (route, Follower { distance, offset, .. }) = (journey.route(), self.follower);
        // A pose with an offset starts to round a corner two offsets before it.
        let to = (distance + 2.0 * offset.abs()).min(route.length());
        let start = RouteStart::Along { route, from: (distance - self.look_ahead).max(0.0), to };
        self.join(journey, journey.layout.network.route_by_choices(start, choices)?)
    }

    pub fn ride(&mut self, journey: &Journey, route: Path) -> Result<()> {
        self.join(journey, journey.layout.own(route)?)
    }

    /// Takes a route from where it is, or from the start of one that does not pass there.
    fn join(&mut self, journey: &Journey, route: Path) -> Result<()> {
        let here = journey.route().place_at(self.follower.distance)?;
        let policy =
            route.distance_at_place(here, 0.0)?.map(|_| Rebind::KeepPlace(journey.route()));
        self.embark(journey, route, policy).map(drop)
    }

    /// Adds turns at random until this much lies ahead, or there is no way on.
    pub fn wander(&mut self, home: impl FnOnce() -> Result<Home>, ahead: f64) -> Result<()> {
        self.sync()?;
        if self.journey.is_none() {
            self.board_network(home()?)?;
        }
        while let Some(journey) = &self.journey {
            let (route, distance) = (journey.route(), self.follower.distance);
            if !route.is_closed() && route.length() - distance >= ahead {
                break;
            }
            let (journey, seed) = (journey.clone(), godot::global::randi() as u64);
            match self
                .ask(&journey, &journey.layout, |network, now| network.wander(now, ahead, seed))?
            {
                Some(onwards) => self.join(&journey, onwards)?,
                // It asks again in each frame, since a closed path may open.
                None => {
                    self.journey = Some(Journey { ends_at_dead_end: true, ..journey });
                    break;
                }
            }
        }
        Ok(())
    }

    /// Has an accelerating follower brake for the end of its route, unless it has a stop of its own.
    pub fn brake_for_end(&mut self, is_wandering: bool) -> Result<()> {
        let Some(journey) = self.journey.as_ref().filter(|it| !is_wandering || it.ends_at_dead_end)
        else {
            return Ok(());
        };
        let (follower, route) = (&mut self.follower, journey.route());
        let has_no_plan = follower.wrap == Wrap::Clamp && follower.stop().is_none();
        if has_no_plan && follower.drive == Drive::Accelerate && follower.distance < route.length()
        {
            follower.stop_at(route, route.length())?;
        }
        Ok(())
    }

    /// Takes a pose on what it rides to its parent's own space.
    #[inline]
    pub fn in_parent(&self, on_path: Pose) -> Pose {
        let Some(Journey { home, .. }) = &self.journey else { return on_path };
        let Pose { position, rotation } = home.pose;
        let back = rotation.inverse();
        let in_build = Pose {
            position: back * (on_path.position - position),
            rotation: back * on_path.rotation,
        };
        if home.build.is_scaled() {
            pose(home.build.local(in_build)).unwrap_or(in_build)
        } else {
            in_build
        }
    }

    /// Takes a direction in its parent's build to the space of what it rides.
    #[inline]
    pub fn on_route(&self, direction: DVec3) -> DVec3 {
        self.journey.as_ref().map_or(direction, |it| it.home.pose.rotation * direction)
    }

    /// Asks a build of the network about its next route.
    fn ask<T>(
        &self,
        journey: &Journey,
        layout: &Layout,
        question: impl FnOnce(&Network, &arcway::Journey) -> Result<T>,
    ) -> Result<T> {
        let (route, costs) = (journey.route(), &layout.costs.borrow());
        question(
            &layout.network,
            &arcway::Journey { route, follower: &self.follower, behind: self.look_ahead, costs },
        )
    }

    /// With no policy, it goes to the route's start.
    fn embark(
        &mut self,
        journey: &Journey,
        route: Path,
        policy: Option<Rebind>,
    ) -> Result<Journey> {
        let route = Rc::new(Build::of_route(route, journey.home.node));
        self.notice_speeds(&route)?;
        let follower = &mut self.follower;
        if follower.stop() == Some(journey.route().length()) && self.journey.is_some() {
            follower.clear_stop()?;
        }
        if follower.wrap == Wrap::Loop && !route.path.is_closed() {
            follower.wrap = Wrap::Clamp;
        }
        match policy {
            Some(policy) => follower.rebind(&route.path, policy),
            None => follower.place(&route.path, 0.0),
        }?;
        self.leave(self.follower.distance);
        self.build = Some(route.clone());
        Ok(self
            .journey
            .insert(Journey { route, ends_at_dead_end: false, ..journey.clone() })
            .clone())
    }
}
