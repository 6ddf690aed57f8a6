//! Moving a body among obstacles: straight if it can, and otherwise up, sideways, forwards and down.

use super::detour::Detour;
use super::ground::{self, Ground, Stand};
use super::report::BodyReport;
use super::stride::{Aim, ON_PLANE, Stride};
use super::sweeper::{LOOK_AHEAD, NO_MOVE, Stop, Surface, Sweeper};
use super::world::Contact;
use crate::error::Result;
use glam::DVec3;

/// Overlaps that are pushed out of in one tick. A body still inside after them is crushed.
const MAX_PUSHES: u32 = 4;
/// Contacts in a row with no headway that end a part: a surface, a step up, and a crease.
const MAX_STALLS: u32 = 4;
/// A leg shorter than this many skins makes no headway.
const HEADWAY: f64 = 0.1;
/// Normals with a cosine above this are taken for the same face of a wall.
const SAME_FACE: f64 = 0.7;
/// Normals with a cosine above this differ only by the host's rounding.
const SAME_PLANE: f64 = 0.9999;
/// A surface whose normal has less than this along an axis cannot be left along that axis.
const LEAST_LEVERAGE: f64 = 0.1;
/// How far a shape is taken to reach from its feet, in skins, to judge how far a turn moves it.
const BODY_SIZE: f64 = 200.0;
/// A wall that is clipped by this many skins or fewer is stepped round.
const HAIR: f64 = 4.0;
/// A normal that leans along a wall by this sine is askew to it.
const ASKEW: f64 = 0.1;
/// A wall is grazed if it closes in by less than this for each unit along it.
const GRAZING: f64 = 0.4;
/// A running body may slip this many skins along the path to settle in a groove.
const GROOVE_SLIP: f64 = 2.0;

/// The parts of a move that is not clear, in their order.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Up,
    Sideways,
    Forwards,
    Down,
}

/// How a move across went.
pub(super) enum Passage {
    /// Straight to the target.
    Clear,
    /// In parts, and perhaps not all the way. The way down is still to do.
    Winding,
    /// Nowhere: there is no way out of this overlap.
    Crushed(Stop),
}

pub(super) struct Mover<'a> {
    pub sweeper: Sweeper<'a>,
    pub report: &'a mut BodyReport,
    stride: &'a Stride,
    aim: &'a Aim,
    /// Where the feet are so far.
    pub position: DVec3,
    /// The last level ground that it was on, while it is running.
    pub stand: Option<Stand>,
    /// The new base's forward or its opposite, whichever way the body is going. Zero at rest.
    way: DVec3,
    /// The walls that were close in the last tick.
    old_walls: [Contact; 2],
    has_climbed: bool,
    /// Whether a move across has met a support.
    is_ridden: bool,
    /// Whether it has gone over the top of something.
    pub has_crested: bool,
}

impl<'a> Mover<'a> {
    #[inline]
    pub fn new(
        sweeper: Sweeper<'a>,
        report: &'a mut BodyReport,
        stride: &'a Stride,
        aim: &'a Aim,
        position: DVec3,
        stand: Option<Stand>,
    ) -> Self {
        Self {
            sweeper,
            report,
            stride,
            aim,
            position,
            stand,
            way: DVec3::ZERO,
            old_walls: Default::default(),
            has_climbed: false,
            is_ridden: false,
            has_crested: false,
        }
    }

    /// Restores the skin against the walls that were close in the last tick. The shape may have
    /// turned into one since, and a host that ignores overlaps would then let the body through.
    #[inline]
    pub fn keep_off_walls(&mut self, walls: [Contact; 2]) -> Result<()> {
        self.old_walls = walls;
        walls.into_iter().filter(Contact::is_some).try_for_each(|wall| self.keep_off(wall))
    }

    fn keep_off(&mut self, wall: Contact) -> Result<()> {
        let away = LOOK_AHEAD * self.sweeper.options.skin * wall.normal;
        let found = self.sweeper.cast(self.position + away, -away)?.filter(|stop| {
            let is_same_face = stop.hit.normal.dot(wall.normal) > SAME_FACE;
            !stop.is_inside() && stop.hit.collider == wall.collider && is_same_face
        });
        let Some(stop) = found else { return Ok(()) };
        // A wall behind is being left anyway, and must not put the body ahead.
        let (away, way) = ((1.0 - stop.fraction) * away, self.way_from(self.position));
        self.nudge(self.in_plane(away - away.dot(way).max(0.0) * way))
    }

    /// Moves towards `target`, but not down to it unless the way is clear. The body started the
    /// tick at `start`.
    #[inline]
    pub fn move_across(&mut self, start: DVec3, target: DVec3) -> Result<Passage> {
        match self.sweeper.cast(self.position, target - self.position)? {
            Some(stop) => self.move_in_parts(start, target, stop),
            None => {
                self.position = target;
                Ok(Passage::Clear)
            }
        }
    }

    /// Falls to `height` over the floor, sliding off what is steep. Gives what it comes to rest on:
    /// a support, a wedge or the floor.
    pub fn fall_to(&mut self, height: f64) -> Result<Option<Ground>> {
        let (up, lands) = (self.stride.to.up, self.has_floor() && height <= ON_PLANE);
        let depth = self.height() - if lands { 0.0 } else { height };
        let motion = -depth.max(0.0) * up;
        let first = if depth > NO_MOVE { self.sweeper.cast(self.position, motion)? } else { None };
        self.position += first.map_or(1.0, |stop| stop.fraction) * motion;
        // Only ground that is really there makes an edge a stair.
        self.stand = None;
        let stop = match first {
            // The edge of a stair is landed on, however steeply a round shape meets it.
            Some(edge) if !self.was_on(&edge) && self.ledge(&edge)?.is_some() => {
                let ground = Ground::at(self.position, first, up);
                return Ok(Some(Ground { stand: self.stand.unwrap_or(ground.stand), ..ground }));
            }
            Some(wall) if !wall.is_support() => {
                self.travel(Part::Down, (1.0 - wall.fraction) * motion)?
            }
            first => first,
        };
        if let Some(support) = stop.filter(Stop::is_support)
            && self.slip_off(&support)?
        {
            return Ok(None);
        }
        Ok((stop.is_some() || lands).then(|| Ground::at(self.position, stop, up)))
    }

    /// Whether this is a face that it was already sliding down, or a seam in one.
    fn was_on(&self, face: &Stop) -> bool {
        let is_same = |wall: &Contact| wall.normal.dot(face.hit.normal) > SAME_PLANE;
        self.old_walls.iter().any(|wall| is_same(wall) || self.is_seam(face, wall))
    }

    /// A seam in a wall's mesh can answer a box with a normal that is askew to the wall.
    fn is_seam(&self, stop: &Stop, wall: &Contact) -> bool {
        let up = self.stride.to.up;
        let is_askew = stop.hit.normal.dot(up.cross(wall.normal)).abs() >= ASKEW;
        wall.collider == stop.hit.collider && wall.normal.dot(up) > 0.0 && is_askew
    }

    /// Slides on down a wall if its support is only a seam. Real ground stops that move too.
    fn slip_off(&mut self, support: &Stop) -> Result<bool> {
        let (up, skin) = (self.stride.to.up, self.sweeper.options.skin);
        let walls = self.sweeper.walls;
        let Some(wall) = walls.into_iter().find(|wall| self.is_seam(support, wall)) else {
            return Ok(false);
        };
        let downhill = (-up).reject_from_normalized(wall.normal).normalize_or_zero();
        let motion = self.in_plane(HAIR * skin * downhill);
        let slips = self.sweeper.cast(self.position, motion)?.is_none();
        self.position += motion * f64::from(slips);
        Ok(slips)
    }

    /// Puts a running body that has moved across back on the ground, if there is any within `reach`.
    pub fn settle(&mut self, reach: f64) -> Result<Option<Ground>> {
        let Some(ground) = self.ground_below(reach)? else { return self.settle_in_groove(reach) };
        self.position = ground.feet;
        let (up, skin) = (self.stride.to.up, self.sweeper.options.skin);
        if let Some(stop) = ground.stop.filter(|stop| stop.is_support() && stop.is_crowded(skin)) {
            // A sweep that just clears an edge leaves less than a skin under the feet.
            self.nudge(stop.crowding / stop.hit.normal.dot(up) * up)?;
        }
        Ok(Some(ground))
    }

    /// The same with `spare` more reach, if the body came straight from `start` over ground that
    /// splits the drop into two that are each within `reach`.
    pub fn settle_two_steps(
        &mut self,
        start: DVec3,
        reach: f64,
        spare: f64,
    ) -> Result<Option<Ground>> {
        let middle = start.midpoint(self.position);
        match self.sweeper.cast_along(middle, -self.stride.to.up, reach)? {
            Some(stop) => self.settle(reach + spare.min(stop.fraction * reach)),
            None => Ok(None),
        }
    }

    /// Steep faces bear a body that cannot slide off them.
    fn settle_in_groove(&mut self, reach: f64) -> Result<Option<Ground>> {
        let (start, report, to) = (self.position, *self.report, self.stride.to);
        let stop = self.travel(Part::Down, -reach * to.up)?;
        *self.report = report;
        let slip = (self.position - start).dot(to.forward).abs();
        if stop.is_some() && slip <= GROOVE_SLIP * self.sweeper.options.skin {
            return Ok(Some(Ground::at(self.position, stop, to.up)));
        }
        self.position = start;
        Ok(None)
    }

    /// The body's height over the floor where it now is, even if there is none.
    pub fn height(&self) -> f64 {
        self.stride.height_at(self.position, self.stride.progress(self.position))
    }

    /// Whether there is a floor under the body: the new base's, unless it was blocked.
    pub fn has_floor(&self) -> bool {
        if self.report.blocked.is_some() { self.aim.had_floor } else { self.aim.floor }
    }

    fn ground_below(&mut self, reach: f64) -> Result<Option<Ground>> {
        let to_floor = if self.has_floor() { self.height() } else { f64::INFINITY };
        let (feet, to_floor) = (self.position, to_floor.max(0.0));
        let climbed_from = self.stand.filter(|stand| {
            self.has_climbed || (self.is_ridden && (feet - stand.feet).dot(self.stride.to.up) > 0.0)
        });
        let ground = ground::below(&mut self.sweeper, feet, reach, to_floor, climbed_from)?;
        Ok(ground.map(|ground| ground.coming_from(self.stand, self.stride.to.up)))
    }

    #[inline(never)]
    fn move_in_parts(&mut self, start: DVec3, target: DVec3, first: Stop) -> Result<Passage> {
        let to = self.stride.to;
        self.way = self.way_from(start);

        let (mut stop, mut pushes) = (Some(first), 0);
        while let Some(inside) = stop.filter(Stop::is_inside) {
            if pushes == MAX_PUSHES || !self.push_out(&inside) {
                (self.position, self.report.blocked) = (start, inside.hit.contact());
                return Ok(Passage::Crushed(inside));
            }
            pushes += 1;
            stop = self.sweeper.cast(self.position, target - self.position)?;
        }

        let [up, sideways, forwards] = self.parts(self.position, target);
        if let Some(ceiling) = self.travel(Part::Up, up)? {
            self.report.bumped = ceiling.hit.contact();
        }
        if let Some(wall) = self.travel(Part::Sideways, sideways)? {
            self.report.held = wall.hit.contact();
        }
        // Sliding may have moved the body along the path. If that, or a push, has put it ahead of
        // its target, it stays there.
        let left = (target - self.position).dot(to.forward);
        if left * self.way.dot(to.forward) > 0.0 {
            let forwards = forwards + (left - forwards.dot(to.forward)) * to.forward;
            if let Some(wall) = self.travel(Part::Forwards, forwards)? {
                self.report.blocked = wall.hit.contact();
            }
        }
        Ok(Passage::Winding)
    }

    fn way_from(&self, start: DVec3) -> DVec3 {
        let forward = self.stride.to.forward;
        let advance = (self.aim.anchor - start).dot(forward);
        if advance.abs() > NO_MOVE { advance.signum() * forward } else { DVec3::ZERO }
    }

    /// The up, sideways and forward parts of a move. The last is parallel to the floor.
    fn parts(&self, start: DVec3, target: DVec3) -> [DVec3; 3] {
        let (to, anchor) = (self.stride.to, self.aim.anchor);
        let rise = (target - anchor).dot(to.up) - self.stride.carried_height(start, anchor);
        let sideways = -self.stride.carried_offset(start, anchor) * to.right;
        [rise.max(0.0) * to.up, sideways, target - start - rise * to.up - sideways]
    }

    /// Leaves an overlap the way the host says, unless that is through the floor.
    fn push_out(&mut self, stop: &Stop) -> bool {
        let (from, up, normal) = (self.stride.from, self.stride.to.up, stop.hit.normal);
        // Ground that the shape has pitched into, or that has risen, is only footing.
        let is_ground = stop.is_support() || self.sweeper.is_level(normal, from.up);
        // Nor is it pushed by what it has turned into.
        let to = self.stride.to;
        let turn = from.up.distance(to.up).max(from.forward.distance(to.forward));
        let own = if stop.hit.velocity == DVec3::ZERO { turn * BODY_SIZE } else { 0.0 };
        if stop.hit.depth > own * self.sweeper.options.skin && !is_ground {
            self.report.pushed = stop.hit.contact();
        }
        let mut way = self.in_plane(normal);
        let sinks_to = self.stride.old_height(self.position + stop.crowding * normal);
        if self.aim.floor && sinks_to < -self.sweeper.options.skin && normal.dot(up) < 0.0 {
            if stop.surface == Surface::Ceiling {
                return false;
            }
            way = way.reject_from_normalized(up);
        }
        let has_way_out = way.length() >= LEAST_LEVERAGE;
        if has_way_out {
            self.position += Detour::along(way, DVec3::ZERO, *stop).shift;
        }
        has_way_out
    }

    /// Makes one part of a move, going round what it can. Gives the stop that ended it early.
    fn travel(&mut self, part: Part, mut straight: DVec3) -> Result<Option<Stop>> {
        let (mut detour, mut stalls) = (None::<Detour>, 0);
        loop {
            let motion = straight + detour.map_or(DVec3::ZERO, |detour| detour.shift);
            if motion.length() <= NO_MOVE {
                self.position += motion;
                return Ok(None);
            }
            let stop = self.sweeper.cast(self.position, motion)?;
            let clear = stop.map_or(1.0, |stop| stop.fraction);
            let made = match detour {
                Some(it) => it.least_share(&mut self.sweeper, self.position, straight, clear)?,
                None => clear,
            };
            self.position += made * motion;
            straight *= 1.0 - made;
            let last = detour.take();
            if made < clear {
                self.has_crested |= last.is_some_and(|last| last.guide.is_support());
                continue;
            }
            let Some(stop) = stop else { return Ok(None) };

            let has_stalled = made * motion.length() < HEADWAY * self.sweeper.options.skin;
            stalls = if has_stalled { stalls + 1 } else { 0 };
            if stalls > MAX_STALLS || (part != Part::Down && self.sweeper.is_spent()) {
                return Ok(Some(stop));
            }
            let is_across = matches!(part, Part::Sideways | Part::Forwards);
            self.is_ridden |= is_across && stop.is_support();
            if is_across && self.climb(&stop)? {
                continue;
            }
            let other = last.filter(|_| has_stalled).map(|last| last.guide);
            detour = self.go_round(part, straight, stop, other);
            if detour.is_none() && !(part == Part::Forwards && self.slip_past(straight, &stop)?) {
                return Ok(Some(stop));
            }
        }
    }

    /// Steps aside from a wall that is only clipped by a hair. To a box, a seam in a mesh that it
    /// grazes can answer as such a wall.
    fn slip_past(&mut self, straight: DVec3, wall: &Stop) -> Result<bool> {
        if self.sweeper.options.planar != 0 || wall.surface == Surface::SideWall {
            return Ok(false);
        }
        let (hair, right) = (HAIR * self.sweeper.options.skin, self.stride.to.right);
        let onwards = straight.normalize_or_zero() * hair / GRAZING;
        for aside in [hair * right, -hair * right] {
            let ahead = self.sweeper.cast(self.position + aside, onwards)?;
            if ahead.is_none() && self.sweeper.cast(self.position, aside)?.is_none() {
                self.position += aside;
                self.report.slid = wall.hit.contact();
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Rises to the top of a wall if it is a ledge.
    fn climb(&mut self, wall: &Stop) -> Result<bool> {
        let Some(rise) = self.ledge(wall)? else { return Ok(false) };
        self.position += rise * self.stride.to.up;
        (self.has_climbed, self.has_crested) = (true, true);
        Ok(true)
    }

    /// How far up the top of a wall is, if that is within a step of the ground.
    fn ledge(&mut self, wall: &Stop) -> Result<Option<f64>> {
        let step = self.sweeper.options.step_height;
        if matches!(wall.surface, Surface::Support | Surface::Ceiling) || step == 0.0 {
            return Ok(None);
        }
        self.stand = self.ground_below(step)?.map(|ground| ground.stand).or(self.stand);
        let Some(stand) = self.stand else { return Ok(None) };
        ground::step_up(&mut self.sweeper, self.position, stand, &wall.hit)
    }

    /// The way along a surface, if this part has one. `other` is a surface that it still touches.
    fn go_round(
        &mut self,
        part: Part,
        straight: DVec3,
        stop: Stop,
        other: Option<Stop>,
    ) -> Option<Detour> {
        let (to, options, normal) = (self.stride.to, self.sweeper.options, stop.hit.normal);
        let sinks = |shift: DVec3| {
            let height = (self.position + straight + shift - self.aim.anchor).dot(to.up);
            self.aim.floor && shift.dot(to.up) < -NO_MOVE && height < 0.0
        };
        let surface = match stop.surface {
            // With no room to duck under it, a ceiling is a wall.
            Surface::Ceiling if part == Part::Forwards => {
                let has_room = !sinks(Detour::along(to.up, straight, stop).shift);
                if has_room { Surface::Ceiling } else { self.sweeper.wall(normal) }
            }
            surface => surface,
        };
        let axis = match (part, surface) {
            (Part::Sideways | Part::Forwards, Surface::Support) => to.up,
            (Part::Forwards, Surface::Ceiling) => to.up,
            // A wall that blocks is seldom exactly square, and must not stop steering too.
            (Part::Sideways, Surface::CrossWall) if normal.dot(self.way) <= 0.0 => to.forward,
            (Part::Up | Part::Down, Surface::CrossWall) => to.forward,
            (Part::Up | Part::Down, Surface::SideWall) if options.planar != 0 => to.forward,
            (Part::Up | Part::Down | Part::Forwards, Surface::SideWall) if options.planar == 0 => {
                to.right
            }
            _ => return None,
        };
        if normal.dot(axis).abs() < LEAST_LEVERAGE
            && (options.planar != 0 || surface != stop.surface)
        {
            return None;
        }
        let mut detour = Detour::along(axis, straight, stop);
        let enters = |other: &Stop| (straight + detour.shift).dot(other.hit.normal) < -NO_MOVE;
        let differs = |other: &Stop| other.hit.normal.dot(normal) < SAME_PLANE;
        if let Some(other) = other.filter(enters).filter(differs) {
            detour = Detour::between(other, straight, stop)?;
            if sinks(detour.shift) || !self.can_follow_crease(part, straight, detour.shift) {
                return None;
            }
            detour.shift = self.in_plane(detour.shift);
        }
        if surface == Surface::Ceiling {
            self.report.bumped = stop.hit.contact();
        }
        if axis == to.right && part != Part::Up {
            self.report.slid = stop.hit.contact();
        }
        Some(detour)
    }

    /// A crease is judged as a slope is: it is walked along if it is level enough, and else slid down.
    fn can_follow_crease(&self, part: Part, straight: DVec3, shift: DVec3) -> bool {
        let (to, options) = (self.stride.to, self.sweeper.options);
        let slack = HEADWAY * options.skin;
        let rise = (straight + shift).dot(to.up).abs();
        let run = (straight + shift).reject_from_normalized(to.up).length();
        let steepest = libm::tan(options.slope_limit);
        let leaves_plane = options.planar != 0 && shift.dot(to.right).abs() > slack;
        let is_passable = match part {
            Part::Up | Part::Down => (run - slack) * steepest < rise,
            Part::Sideways | Part::Forwards => {
                let widest = straight.length() / libm::sin(options.block_angle);
                rise <= run * steepest + slack && run <= widest + options.skin
            }
        };
        is_passable && !leaves_plane
    }

    /// Makes as much of a small correction as is clear.
    pub fn nudge(&mut self, motion: DVec3) -> Result<()> {
        if motion.length() > NO_MOVE {
            self.position += self.sweeper.clear_part(self.position, motion)? * motion;
        }
        Ok(())
    }

    /// Without its sideways part, if the body is held to its plane.
    fn in_plane(&self, vector: DVec3) -> DVec3 {
        match self.sweeper.options.planar {
            0 => vector,
            _ => vector.reject_from_normalized(self.stride.to.right),
        }
    }
}
