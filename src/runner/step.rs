//! The body step: one tick of running, jumping or falling from one base to the next.

use super::body::{Body, BodyMemory, MAX_STATE, RunnerState};
use super::glance::GLANCE_EVERY;
use super::ground::{Ground, Stand};
use super::mover::Mover;
use super::options::{MIN_TICK, RunnerOptions};
use super::passage::Passage;
use super::ramp;
use super::report::BodyReport;
use super::stride::{Aim, ON_PLANE, Stride};
use super::sweeper::Sweeper;
use super::world::{Contact, World, is_zero};
use crate::error::{MAX_COORDINATE, Result};
use crate::frame::Frame;
use glam::DVec3;

/// An endless fall goes no further, so that the body stays within its limit however it is turned.
const FALL_LIMIT: DVec3 = DVec3::splat(MAX_STATE / 2.0);

/// The facts of one tick.
struct Tick<'a> {
    /// With its new base moved on by the body's support.
    stride: &'a Stride,
    options: &'a RunnerOptions,
    aim: Aim,
    start: DVec3,
    /// The world's time.
    seconds: f64,
    /// How far a support carries the body: right, up and forward.
    carried: DVec3,
    /// The height over the anchor that the body makes for.
    height: f64,
    /// Whether it runs on the floor and need not look for ground.
    sticks: bool,
}

impl Tick<'_> {
    #[inline(always)]
    fn reaches_floor(&self) -> bool {
        self.aim.floor && self.height <= ON_PLANE
    }

    #[inline(always)]
    fn target(&self) -> DVec3 {
        let Aim { anchor, .. } = self.aim;
        if self.reaches_floor() { anchor } else { anchor + self.height * self.stride.to.up }
    }

    #[inline(always)]
    fn floor(&self) -> Ground {
        Ground::at(self.aim.anchor, None, self.stride.to.up)
    }

    /// The move to `position`, less what a support gave.
    fn own_move(&self, position: DVec3) -> DVec3 {
        position - self.start - self.stride.to.direction(self.carried)
    }
}

impl Body {
    /// Moves the body through one tick. Unless it is blocked, or the report has a `lead`, it ends
    /// on the normal plane of `stride.to`. On an error it is left as it was.
    pub fn step(
        &mut self,
        stride: &Stride,
        options: &RunnerOptions,
        world: Option<&mut dyn World>,
    ) -> Result<BodyReport> {
        self.check()?;
        stride.check()?;
        options.check()?;
        let (mut moved, mut report) = (*self, BodyReport::default());
        moved.step_checked(stride, stride.dt, options, world, &mut report)?;
        *self = moved;
        Ok(report)
    }

    /// The step itself, for inputs that are known to be sound and a blank report. The world's own
    /// time, `seconds`, differs from the stride's for a runner that is slowed.
    #[inline(always)]
    pub(super) fn step_checked(
        &mut self,
        stride: &Stride,
        seconds: f64,
        options: &RunnerOptions,
        world: Option<&mut (dyn World + '_)>,
        report: &mut BodyReport,
    ) -> Result<()> {
        let carried = self.take_carry(&stride.from) * seconds;
        let (mut moved_on, mut carrying) = (None, stride);
        if carried.z != 0.0 {
            let position = stride.to.position + carried.z * stride.to.forward;
            carrying = moved_on.insert(Stride { to: Frame { position, ..stride.to }, ..*stride });
        }
        let tick = self.plan(carrying, options, carried, seconds);
        report.progress = 1.0;
        let is_off_course = match world {
            Some(world) => self.move_in_world(&tick, world, report)?,
            None => {
                self.move_freely(&tick, report);
                false
            }
        };
        if is_off_course || carried.z != 0.0 {
            if report.blocked.is_some() {
                report.progress = stride.progress(self.position);
            }
            let lead = stride.lead_at(self.position, report.progress);
            report.lead = if lead.abs() > ON_PLANE { lead } else { 0.0 };
        }
        if seconds >= MIN_TICK {
            self.velocity = (self.position - tick.start) * seconds.recip();
        }
        Ok(())
    }

    /// A support's velocity is kept in the base's axes, so that it follows a bend in the air too.
    #[inline(always)]
    fn take_carry(&mut self, base: &Frame) -> DVec3 {
        let velocity = std::mem::take(&mut self.memory.support_velocity);
        if !is_zero(velocity) {
            self.memory.carry = base.components(velocity);
        }
        self.memory.carry
    }

    #[inline(always)]
    fn plan<'a>(
        &self,
        stride: &'a Stride,
        options: &'a RunnerOptions,
        carried: DVec3,
        seconds: f64,
    ) -> Tick<'a> {
        let (start, dt, skin) = (self.position, stride.dt, options.skin);
        let (offset, most) = (stride.old_offset(start) + carried.x, options.steer_speed * dt);
        let offset =
            (self.offset + self.memory.drift + carried.x).max(offset - most).min(offset + most);
        let anchor = stride.to.position + offset * stride.to.right;
        let level = stride.carried_height(start, anchor);
        let sunk = self.sunk != 0 && level < -options.step_height;
        let (had_floor, floor) = (stride.had_floor && !sunk, stride.floor && !sunk);

        // On the floor, a body may seem to be above it only because the floor turns.
        let rounds_a_corner = || stride.old_height(start) <= skin && stride.drop() <= skin;
        let sticks = !self.is_airborne()
            && floor
            && carried.y <= 0.0
            && (level <= skin || rounds_a_corner());
        let height = if sticks {
            level.min(0.0)
        } else if self.is_airborne() {
            level + (self.vertical_speed * dt - options.gravity * dt * dt / 2.0)
        } else {
            level + carried.y.max(0.0)
        };
        let aim = Aim { anchor, height: level, had_floor, floor };
        Tick { stride, options, aim, start, seconds, carried, height, sticks }
    }

    #[inline(always)]
    fn move_freely(&mut self, tick: &Tick, report: &mut BodyReport) {
        let reach = if self.is_airborne() { ON_PLANE } else { tick.options.fall_threshold };
        let ground = (tick.aim.floor && tick.height <= reach).then(|| tick.floor());
        self.position = ground.map_or_else(|| tick.target(), |ground| ground.feet);
        (self.memory.wall_ahead, self.memory.wall_beside) = Default::default();
        (self.memory.crush, self.memory.dip) = (0.0, 0.0);
        let flight = self.flight(tick);
        if let Some((higher, _)) = flight {
            self.position += higher * tick.stride.to.up;
        }
        self.finish(tick, ground, flight.map(|(_, speed)| speed), report);
        self.sunk = (!tick.aim.floor && tick.height < -tick.options.step_height).into();
    }

    /// Gives whether the body may have been moved off the new normal plane.
    #[inline(never)]
    fn move_in_world(
        &mut self,
        tick: &Tick,
        world: &mut dyn World,
        report: &mut BodyReport,
    ) -> Result<bool> {
        let Tick { stride, options, start, .. } = *tick;
        let to = &stride.to;
        let sweeper = Sweeper::new(world, stride.axes.rotation(to.forward, to.up), to, options);
        let feet = start - self.memory.stand_depth * stride.from.up;
        let stand = self.can_jump().then_some(Stand { feet, toe: self.memory.stand_toe });
        let mut mover = Mover::new(sweeper, report, stride, &tick.aim, start, stand);
        mover.crush[0] = self.memory.crush;
        mover.keep_off_walls([self.memory.wall_ahead, self.memory.wall_beside])?;
        mover.sweeper.is_at_wall = mover.old_walls[0].is_some();

        let is_due = tick.sticks && self.is_glance_due(tick.seconds);
        let passage = self.move_across(&mut mover, tick, is_due)?;
        let is_clear = matches!(passage, Passage::Clear);
        // A blocked body does not get the whole of the floor's drop between the bases.
        let floor_drop = || tick.aim.height - stride.old_height(start);
        let height = match is_clear {
            true => tick.height,
            false => tick.height - (1.0 - stride.progress(mover.position)) * floor_drop(),
        };
        let ground = match passage {
            Passage::Crushed(stop) => Some(Ground::at(mover.position, Some(stop), to.up)),
            Passage::Clear if tick.sticks || self.is_airborne() => {
                tick.reaches_floor().then(|| tick.floor())
            }
            Passage::Winding if self.is_airborne() => mover.fall_to(height)?,
            _ => self.keep_footing(&mut mover, tick, height, is_clear)?,
        };
        let is_on_floor = ground.is_some_and(|ground| ground.stop.is_none());
        let carrier = self.memory.carrier;
        let may_be_carried = mover.sweeper.has_seen_motion
            || !is_zero(self.memory.carry)
            || (carrier != 0 && carrier == self.support.collider);
        let has_yet_to_look = is_due && self.memory.since_glance > 0.0;
        let ground = if is_on_floor && (may_be_carried || has_yet_to_look) {
            // Something that moves just ahead is looked for again at once.
            self.memory.since_glance = GLANCE_EVERY * f64::from(mover.sweeper.has_seen_motion);
            mover.flush_support(carrier)?.or(ground)
        } else {
            ground
        };
        self.position = mover.position;
        let flight = self.flight(tick).filter(|_| !mover.report.blocked.is_some());
        if let Some((higher, _)) = flight {
            let dip = std::mem::take(&mut self.memory.dip);
            mover.position -= dip * to.up;
            mover.nudge((dip + higher) * to.up)?;
            self.position = mover.position;
        }

        self.sunk = (!mover.has_floor() && mover.height() < -options.step_height).into();
        [self.memory.wall_ahead, self.memory.wall_beside] = mover.sweeper.walls;
        self.memory.crush = mover.crush[1];
        let (old, has_crested) = (self.support, mover.has_crested);
        report.sweeps = mover.sweeper.sweeps;
        self.finish(tick, ground, flight.map(|(_, speed)| speed), report);
        if options.ramps_launch != 0 && ground.is_some_and(|ground| ground.stop.is_some()) {
            let (normals, own) = ([old.normal, self.support.normal], tick.own_move(self.position));
            ramp::follow(&mut self.memory, normals, own, has_crested, to.up, options.skin);
        }
        Ok(!(is_clear && tick.sticks))
    }

    /// Counts a tick on the floor, and gives whether it is time to look at that.
    #[inline(always)]
    fn is_glance_due(&mut self, seconds: f64) -> bool {
        let BodyMemory { since_glance, dip, .. } = &mut self.memory;
        *since_glance = (*since_glance + seconds).min(GLANCE_EVERY);
        // Half a tick early, so that rounding does not choose the tick.
        *since_glance + seconds / 2.0 >= GLANCE_EVERY && *dip == 0.0
    }

    /// The move across, which on clear floor may be a glance or the way back up from one.
    #[inline(always)]
    fn move_across(&mut self, mover: &mut Mover, tick: &Tick, is_due: bool) -> Result<Passage> {
        let (dip, target) = (std::mem::take(&mut self.memory.dip), tick.target());
        if dip > 0.0 && mover.rise_from_dip(dip, target)? {
            return Ok(Passage::Clear);
        }
        let is_in_the_open =
            mover.sweeper.sweeps == 0 && self.support.collider == 0 && is_zero(self.memory.carry);
        if is_due
            && is_in_the_open
            && let Some(dip) = mover.glance(target)?
        {
            (self.memory.since_glance, self.memory.dip) = (0.0, dip);
            return Ok(Passage::Clear);
        }
        mover.move_across(tick.start, target)
    }

    /// The ground under a running body that was to be at `height`. A steep drop, the edge of a
    /// platform and a gap are one case: there is none within the fall threshold.
    fn keep_footing(
        &mut self,
        mover: &mut Mover,
        tick: &Tick,
        height: f64,
        is_clear: bool,
    ) -> Result<Option<Ground>> {
        let (up, end) = (tick.stride.to.up, mover.position);
        let RunnerOptions { fall_threshold, step_height, .. } = *tick.options;
        let risen = (mover.height() - height).max(0.0);
        let reach = fall_threshold + risen + tick.carried.y.abs();
        let mut ground = mover.settle(reach)?;
        if ground.is_none() && is_clear && self.memory.spare_drop > 0.0 {
            ground = mover.settle_two_steps(tick.start, reach, self.memory.spare_drop)?;
        }
        let drop = (end - mover.position).dot(up);
        mover.has_crested |= drop > ramp::OFF_PLANE * tick.options.skin;
        self.memory.spare_drop = (self.memory.spare_drop + reach - drop).clamp(0.0, step_height);
        Ok(ground)
    }

    #[inline(always)]
    fn flight(&self, tick: &Tick) -> Option<(f64, f64)> {
        (tick.options.ramps_launch != 0).then_some(())?;
        let last_rise = self.velocity.dot(tick.stride.to.up) * tick.seconds - tick.carried.y;
        // Over a crest in the floor, speed along the path turns into speed forwards.
        let last_rise = if self.support.collider == 0 { last_rise } else { f64::INFINITY };
        ramp::flight(
            self.memory.ramp,
            tick.own_move(self.position),
            last_rise,
            tick.stride,
            tick.options,
        )
    }

    /// Brings the state up to date with where the body has got to.
    #[inline(always)]
    fn finish(
        &mut self,
        tick: &Tick,
        ground: Option<Ground>,
        launch: Option<f64>,
        report: &mut BodyReport,
    ) {
        if !is_zero(tick.carried) {
            self.be_carried(tick, report);
        }
        if self.is_airborne() {
            return self.fly(tick, ground, report);
        }
        match (ground, launch) {
            (Some(ground), None) => self.stand_on(tick, &ground),
            (_, launch) => {
                self.take_off((launch.unwrap_or(0.0) + self.memory.carry.y).min(MAX_STATE));
                self.memory.grace = tick.options.jump_grace;
                report.fell = launch.is_none().into();
            }
        }
    }

    /// A wall ends a carry into it.
    fn be_carried(&mut self, tick: &Tick, report: &BodyReport) {
        let Frame { right, forward, .. } = tick.stride.to;
        if report.held.normal.dot(right) * tick.carried.x < 0.0 {
            self.memory.carry.x = 0.0;
        } else {
            self.memory.drift =
                (self.memory.drift + tick.carried.x).clamp(-MAX_COORDINATE, MAX_COORDINATE);
        }
        if report.blocked.normal.dot(forward) * tick.carried.z < 0.0 {
            self.memory.carry.z = 0.0;
        }
    }

    #[inline(always)]
    fn fly(&mut self, tick: &Tick, ground: Option<Ground>, report: &mut BodyReport) {
        let (dt, up) = (tick.stride.dt, tick.stride.to.up);
        self.position = self.position.clamp(-FALL_LIMIT, FALL_LIMIT);
        self.vertical_speed = (self.vertical_speed - tick.options.gravity * dt).max(-MAX_STATE);
        if report.bumped.is_some() {
            self.vertical_speed = self.vertical_speed.min(0.0);
        }
        let is_buffered = self.memory.buffered_time > 0.0;
        self.memory.grace = (self.memory.grace - dt).max(0.0);
        self.memory.buffered_time = (self.memory.buffered_time - dt).max(0.0);
        let comes_down = |ground: &Ground| {
            ground.stop.is_none_or(|stop| self.vertical_speed <= stop.hit.velocity.dot(up).max(0.0))
        };
        let Some(ground) = ground.filter(comes_down) else { return };
        (self.state, self.vertical_speed) = (RunnerState::Running, 0.0);
        (self.memory.grace, self.memory.spare_drop) = (0.0, tick.options.step_height);
        self.stand_on(tick, &ground);
        report.landed = self.support;
        if is_buffered {
            self.take_off(self.memory.buffered_speed + self.memory.carry.y);
        }
    }

    #[inline(always)]
    fn stand_on(&mut self, tick: &Tick, ground: &Ground) {
        let (to, launches) = (&tick.stride.to, tick.options.ramps_launch != 0);
        let memory = &mut self.memory;
        let Some(hit) = ground.stop.as_ref().map(|stop| &stop.hit) else {
            self.support = Contact { normal: to.up, collider: 0 };
            (memory.carry, memory.drift) = Default::default();
            (memory.stand_depth, memory.stand_toe) = (0.0, 0.0);
            memory.ramp = if launches { ramp::on_floor(tick.stride) } else { DVec3::ZERO };
            return;
        };
        self.support = hit.contact();
        let bounded = |length: f64| length.clamp(-MAX_COORDINATE, MAX_COORDINATE);
        memory.stand_depth = bounded((self.position - ground.stand.feet).dot(to.up));
        memory.stand_toe = bounded(ground.stand.toe);
        memory.lever =
            hit.point().map_or(DVec3::ZERO, |point| (self.position - point).map(bounded));
        (memory.support_velocity, memory.carry) = (hit.velocity, to.components(hit.velocity));
        if hit.velocity != DVec3::ZERO {
            memory.carrier = hit.collider;
        } else if memory.carrier != hit.collider {
            memory.drift = 0.0;
        }
    }
}
