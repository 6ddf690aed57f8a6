//! One tick: the follower plans it, the body makes what it can of it, and the distance follows.

use super::base::{ABREAST, Ends, lane_pose, lead};
use super::body::MAX_STATE;
use super::events::{Owed, report_owed};
use super::guide::{Plan, destination};
use super::report::BodyReport;
use super::state::Runner;
use super::stride::Stride;
use super::world::{World, is_zero};
use crate::error::Result;
use crate::follow::{Drive, EventBuffer, MAX_STEP};
use crate::frame::{Frame, Pose};
use crate::path::Path;
use glam::{DQuat, DVec3};

/// A shifted base makes for its place at this share of its speed along the path, so that no move
/// is twice the usual one.
const CATCH_UP: f64 = 0.9;
/// A corner that would lengthen a move by more than that shifts the base instead.
const LONGEST_MOVE: f64 = 1.0 + CATCH_UP;
/// A plan that ends further than this from where its travel leads has turned or started again.
const TRAVEL_ROUNDING: f64 = 1e-6;

/// A tick's way along the path.
struct Leg {
    plan: Plan,
    /// Distances, which go on past an end that it runs off.
    from: f64,
    to: f64,
    is_past_end: bool,
}

impl Runner {
    /// One tick, which begins at the time `start`. False if its events did not all fit.
    #[inline(always)]
    pub(super) fn tick(
        &mut self,
        path: &Path,
        start: f64,
        world: Option<&mut (dyn World + '_)>,
        events: &mut EventBuffer,
    ) -> Result<bool> {
        let (axes, dt) = (path.axes(), self.options.tick * self.follower.rate);
        let (leg, old_shift) = (self.plan_leg(path), self.memory.shift);
        let was_switching = self.lane_switch.is_active();
        if was_switching {
            self.lane_switch = self.lane_switch.after(dt);
            // The rise of an eased floor is no ramp.
            self.memory.body.memory.ramp = DVec3::ZERO;
        }
        if !is_zero(old_shift) {
            self.memory.shift =
                old_shift.move_towards(DVec3::ZERO, CATCH_UP * leg.plan.travel.abs());
        }
        let is_plain = !was_switching && is_zero(old_shift) && !leg.is_past_end;
        let mut base = match is_plain {
            true => lane_pose(path, leg.to, self.memory.is_mirrored != 0)?,
            false => self.eased_base(path, leg.to)?,
        };
        let restarts = leg.plan.crosses_seam && !path.is_closed() && !leg.is_past_end;
        if restarts {
            self.carry_to(base);
        }
        let floor = has_floor(path, leg.to)?;
        let had_floor =
            if world.is_some() && !restarts { has_floor(path, leg.from)? } else { floor };
        let mut stride = Stride {
            from: axes.frame(self.base),
            to: axes.frame(base),
            had_floor,
            floor,
            dt,
            axes,
        };
        self.memory.previous = self.last_pose();
        let mut has_cornered = self.is_abrupt(&stride, &leg, base.rotation, is_plain)
            && self.round_corner(path, &leg, &mut stride, &mut base)?;

        let body = &mut self.memory.body;
        let was_running = !body.is_airborne();
        self.report = BodyReport::default();
        body.step_checked(&stride, self.options.tick, &self.options, world, &mut self.report)?;
        self.note_events(was_running, was_switching);

        let is_on_course = !self.report.blocked.is_some() && self.report.lead == 0.0;
        let fitted = if restarts || (is_on_course && !leg.is_past_end) {
            leg.plan.commit(&mut self.follower, path, start, events)
        } else {
            if !has_cornered {
                let unmade = (old_shift - self.memory.shift) * (1.0 - self.report.progress);
                self.memory.shift += unmade.project_onto_normalized(axes.rest().forward);
            }
            let (fitted, distance) = self.follow_body(path, &leg, start, events)?;
            base = self.bases(path).at(distance)?;
            if self.bases(path).has_corner(distance, leg.to, distance - leg.to)? {
                let new = axes.frame(base);
                self.reseat(&mut base, &stride.to, new);
                has_cornered = true;
            }
            fitted
        };
        if !is_on_course {
            self.come_abreast(path, &mut base)?;
        }
        if has_cornered {
            self.absorb_turn(base.rotation);
        }
        self.base = base;
        self.turn_for(axes, dt);
        Ok(fitted && self.report_own(start + self.options.tick, events))
    }

    #[inline(never)]
    fn eased_base(&self, path: &Path, distance: f64) -> Result<Pose> {
        self.bases(path).at(distance)
    }

    #[inline(always)]
    fn plan_leg(&mut self, path: &Path) -> Leg {
        let may_run_off = self.options.runs_off_ends != 0 || self.memory.overrun != 0.0;
        if may_run_off { self.run_off(path) } else { self.leg_on(path) }
    }

    #[inline(always)]
    fn leg_on(&self, path: &Path) -> Leg {
        let plan = Plan::new(&self.follower, path, self.options.tick);
        Leg { plan, from: self.follower.distance, to: plan.distance, is_past_end: false }
    }

    #[cold]
    fn run_off(&mut self, path: &Path) -> Leg {
        let leg = self.leg_on(path);
        let is_end = |distance| distance == 0.0 || distance == path.length();
        let runs_off = self.bases(path).ends == Ends::RunOff;
        if !(runs_off && is_end(leg.from)) {
            // The path has grown under it, or its wrap has changed.
            self.memory.shift +=
                std::mem::take(&mut self.memory.overrun) * path.axes().rest().forward;
        }
        let stops_there = self.follower.stop() == Some(leg.to);
        if !runs_off || (self.memory.overrun == 0.0 && (!is_end(leg.to) || stops_there)) {
            return leg;
        }
        let plan = Plan::endless(&self.follower, path, self.options.tick);
        let from = leg.from + self.memory.overrun;
        let to = from + plan.travel * f64::from(self.follower.direction);
        Leg { plan, from, to: to.clamp(-MAX_STATE / 2.0, MAX_STATE / 2.0), is_past_end: true }
    }

    /// Whether the base turns too fast to draw, or swings the body too far. A plain base is the
    /// path's own frame.
    #[inline(always)]
    fn is_abrupt(&self, stride: &Stride, leg: &Leg, rotation: DQuat, is_plain: bool) -> bool {
        let most = self.options.turn_speed * stride.dt;
        let turn = stride.to.forward.distance_squared(stride.from.forward);
        // A quaternion that changes by q moves a point at r by 2qr at most, which is cheap to know.
        let change = (rotation - self.base.rotation).length_squared();
        let arm = self.memory.body.position.distance_squared(stride.from.position);
        let room = CATCH_UP * leg.plan.travel;
        let is_gentle = is_plain && 4.0 * change * arm <= room * room;
        turn > most * most || (!is_gentle && turn > 0.0 && self.is_thrown(stride, leg))
    }

    #[inline(never)]
    fn is_thrown(&self, stride: &Stride, leg: &Leg) -> bool {
        let (Stride { from, to, .. }, feet) = (stride, self.memory.body.position);
        let swung = to.position + to.direction(from.components(feet - from.position));
        let most = LONGEST_MOVE * leg.plan.travel;
        swung.distance_squared(feet) > most * most
    }

    /// At a corner the body sets off along the new leg from where it is, and the base is shifted
    /// to suit. False if there is no corner.
    #[cold]
    fn round_corner(
        &mut self,
        path: &Path,
        leg: &Leg,
        stride: &mut Stride,
        base: &mut Pose,
    ) -> Result<bool> {
        let has_corner = self.bases(path).has_corner(leg.from, leg.to, leg.plan.travel)?;
        if has_corner && self.is_thrown(stride, leg) {
            let advance = leg.plan.travel * f64::from(self.follower.direction) * stride.to.forward;
            let from = Frame { position: stride.to.position - advance, ..stride.to };
            self.reseat(base, &stride.from, from);
            stride.to.position = base.position;
            stride.from = Frame { position: base.position - advance, ..stride.to };
        }
        Ok(has_corner)
    }

    /// Shifts `base`, and with it `new`, so that the body has the offset there that it had in `old`.
    fn reseat(&mut self, base: &mut Pose, old: &Frame, new: Frame) {
        let feet = self.memory.body.position;
        let was = old.components(feet - old.position);
        let height = self.height_on_new_base(was.y, &new, feet);
        self.shift_base(base, feet - new.position - new.direction(DVec3::new(was.x, height, 0.0)));
    }

    fn shift_base(&mut self, base: &mut Pose, by: DVec3) {
        let shift = self.memory.shift + base.rotation.conjugate() * by;
        self.memory.shift = shift.clamp_length_max(MAX_STATE / 4.0);
        base.position += by;
    }

    #[inline(always)]
    fn note_events(&mut self, was_running: bool, was_switching: bool) {
        let (report, memory) = (&self.report, &mut self.memory);
        let (has_fallen, has_landed) = (report.fell != 0, report.landed.is_some());
        let has_jumped = memory.body.is_airborne() && !has_fallen && (was_running || has_landed);
        memory.owed = memory.touches.note(report, self.options.tick, was_switching)
            | Owed::Fell.bit_if(has_fallen)
            | Owed::Landed.bit_if(has_landed)
            | Owed::Switched.bit_if(was_switching && !self.lane_switch.is_active())
            | Owed::Jumped.bit_if(has_jumped);
    }

    /// Takes the follower to where the body has got to, in one move so that each marker between
    /// is passed once. Gives whether its events fitted, and the distance.
    #[inline(never)]
    fn follow_body(
        &mut self,
        path: &Path,
        leg: &Leg,
        start: f64,
        events: &mut EventBuffer,
    ) -> Result<(bool, f64)> {
        let (mut plan, direction) = (leg.plan, f64::from(self.follower.direction));
        let (bases, BodyReport { progress, lead, blocked, .. }) = (self.bases(path), self.report);
        let (wanted, ahead) =
            (plan.travel * direction, bases.at(leg.to)?.rotation * path.axes().rest().forward);
        let has_momentum = matches!(self.follower.drive, Drive::Accelerate | Drive::Coaster);
        if has_momentum && blocked.normal.dot(ahead) * wanted < 0.0 {
            plan.speed = 0.0;
        }
        if (leg.from + wanted - leg.to).abs() > TRAVEL_ROUNDING && bases.ends != Ends::Wrap {
            let travel = plan.travel * progress;
            let fitted = plan.commit_travel(&mut self.follower, path, travel, start, events);
            return Ok((fitted, destination(self.follower, path)));
        }
        let mut distance = leg.from + wanted * progress + lead;
        if !bases.has_corner(distance, leg.to, distance - leg.from - wanted)? {
            distance = bases.abreast_of(self.memory.body.position, distance)?;
        }
        let (on_path, overrun) = bases.split(distance)?;
        let end = if bases.ends == Ends::Stop { on_path } else { distance };
        let travel = ((end - self.follower.distance) * direction).clamp(-MAX_STEP, MAX_STEP);
        self.memory.overrun = overrun.clamp(-MAX_STATE / 2.0, MAX_STATE / 2.0);
        let fitted = plan.commit_travel(&mut self.follower, path, travel, start, events);
        Ok((fitted, on_path + self.memory.overrun))
    }

    /// Shifts the base by what the distance could not follow, and readies the next tick's carry.
    #[inline(never)]
    fn come_abreast(&mut self, path: &Path, base: &mut Pose) -> Result<()> {
        let forward = base.rotation * path.axes().rest().forward;
        let ahead = lead(path.axes(), *base, self.memory.body.position);
        if ahead.abs() > ABREAST {
            self.shift_base(base, ahead * forward);
        }
        // A train turns with its track, so it has another velocity at a box's corner than under it.
        let memory = &mut self.memory.body.memory;
        if memory.support_velocity != DVec3::ZERO && memory.lever != DVec3::ZERO {
            let bend = forward.cross(path.curvature(self.follower.distance)?);
            let turn = bend.cross(memory.lever).clamp_length_max(1.0);
            memory.support_velocity += turn * memory.support_velocity.dot(forward);
        }
        Ok(())
    }

    /// Reports its own events, as happening at `time`. False if the buffer filled first.
    #[inline]
    pub(super) fn report_own(&mut self, time: f64, events: &mut EventBuffer) -> bool {
        let owed = &mut self.memory.owed;
        *owed == 0 || report_owed(owed, &self.report, &self.follower, time, events)
    }
}

#[inline(always)]
fn has_floor(path: &Path, distance: f64) -> Result<bool> {
    Ok((0.0..=path.length()).contains(&distance) && !path.is_gap(distance)?)
}
