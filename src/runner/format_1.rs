//! Runners as release 0.1 saved them. These layouts must never change.

use super::body::{Body, BodyMemory, RunnerState};
use super::events::Touches;
use super::lane::LaneSwitch;
use super::options::{MAX_TICK, RunnerOptions};
use super::report::BodyReport;
use super::state::{RUNNER_FORMAT, Runner, RunnerMemory};
use super::world::Contact;
use crate::error::{Cause, Error, Result, choice};
use crate::follow::FollowerFormat1;
use crate::frame::{Axes, Pose};
use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec3};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct RunnerFormat1 {
    format: u32,
    state: i32,
    position: DVec3,
    vertical_speed: f64,
    follower: FollowerFormat1,
    options: [f64; 10],
    base: Pose,
    switch_duration: f64,
    switch_elapsed: f64,
    switch_relative: Pose,
    progress: f64,
    contacts: [ContactFormat1; 6],
    fell: i32,
    sweeps: u32,
    previous: Pose,
    remainder: f64,
    settled: f64,
    circuit: f64,
    grace: f64,
    walls: [ContactFormat1; 2],
    /// All zero, or a copy of the follower that had yet to pass the events of the last tick.
    copy: FollowerFormat1,
    sunk: i32,
    axes: i32,
    owed: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ContactFormat1 {
    normal: DVec3,
    collider: u64,
}

impl ContactFormat1 {
    fn upgrade(self) -> Contact {
        Contact { normal: self.normal, collider: self.collider }
    }
}

impl RunnerFormat1 {
    /// The same runner in today's format, not yet checked.
    pub fn upgrade(&self) -> Result<Runner> {
        let Self { position, vertical_speed, base, previous, remainder, circuit, axes, .. } = *self;
        let (1, Ok(owed)) = (self.format, self.owed.try_into()) else {
            return Err(Error::new("runner", Cause::Damaged("its memory was overwritten")));
        };
        let state = choice("state", self.state)?;
        let latest = self.follower.upgrade()?;
        let is_behind = self.copy.format != 0 && latest.distance == self.settled;
        let follower = if is_behind { self.follower.upgrade_behind(&self.copy)? } else { latest };
        let settled = if is_behind { follower.distance } else { self.settled };

        let [wall_ahead, wall_beside] = self.walls.map(ContactFormat1::upgrade);
        let memory =
            BodyMemory { grace: self.grace, wall_ahead, wall_beside, ..Default::default() };
        let offset = follower.offset;
        // What it stood on was not saved, and its next tick finds out.
        let up = base.rotation * choice::<Axes>("memory.axes", axes)?.rest().up;
        let normal = if state == RunnerState::Running { up } else { DVec3::ZERO };
        let (support, velocity) = (Contact { normal, collider: 0 }, DVec3::ZERO);
        let body = Body {
            position,
            offset,
            vertical_speed,
            state,
            sunk: self.sunk,
            memory,
            support,
            velocity,
        };
        let (report, mut touches) = (self.report(), Touches::default());
        touches.note(&report, self.options().tick.clamp(0.0, MAX_TICK), false);
        Ok(Runner {
            format: RUNNER_FORMAT,
            state,
            position,
            vertical_speed,
            velocity,
            support,
            follower,
            options: self.options(),
            base,
            lane_switch: LaneSwitch {
                duration: self.switch_duration,
                elapsed: self.switch_elapsed,
                relative: self.switch_relative,
            },
            report,
            memory: RunnerMemory {
                body,
                previous,
                remainder,
                settled,
                circuit,
                shift: DVec3::ZERO,
                overrun: 0.0,
                turn: DQuat::IDENTITY,
                touches,
                is_mirrored: 0,
                is_heading_back: (follower.heading() < 0).into(),
                axes,
                owed,
            },
        })
    }

    fn options(&self) -> RunnerOptions {
        let [tick, gravity, steer_speed, fall_threshold, step_height, rest @ ..] = self.options;
        let [skin, slope_limit, block_angle, jump_grace, switch_reach] = rest;
        RunnerOptions {
            tick,
            gravity,
            steer_speed,
            fall_threshold,
            step_height,
            skin,
            slope_limit,
            block_angle,
            jump_grace,
            switch_reach,
            ..Default::default()
        }
    }

    fn report(&self) -> BodyReport {
        let [pushed, bumped, held, slid, blocked, landed] =
            self.contacts.map(ContactFormat1::upgrade);
        let Self { progress, fell, sweeps, .. } = *self;
        BodyReport {
            progress,
            pushed,
            bumped,
            held,
            slid,
            blocked,
            landed,
            fell,
            sweeps,
            lead: 0.0,
        }
    }
}
