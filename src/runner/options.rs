//! The settings of a runner and of its body.

use crate::error::{MAX_COORDINATE, Result, in_range};
use bytemuck::{Pod, Zeroable};
use std::f64::consts::PI;

const DEGREE: f64 = PI / 180.0;
/// The longest tick, in seconds. With the limits on speeds it keeps every product finite.
pub(super) const MAX_TICK: f64 = 10.0;
/// The shortest tick, in seconds.
pub(super) const MIN_TICK: f64 = 1e-6;
/// A sweep needs some skin to tell touching from overlapping.
const MIN_SKIN: f64 = 1e-9;

/// How a runner moves. Lengths are in the host's unit; the defaults assume metres and seconds.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct RunnerOptions {
    /// Seconds in one tick, from 1e-6 to 10. Default 1/60.
    pub tick: f64,
    /// Acceleration against the frame's up. Default 9.81.
    pub gravity: f64,
    /// How fast the body moves towards the steered offset. Default 8.
    pub steer_speed: f64,
    /// The deepest drop in one tick that a running body follows without falling. Default 0.3.
    pub fall_threshold: f64,
    /// The highest ledge that a running body climbs. Default 0.3.
    pub step_height: f64,
    /// The clearance kept between the shape and whatever it touches. Default 0.01.
    pub skin: f64,
    /// The steepest surface that is a support, in radians, from 1 to 89 degrees. Default 45.
    pub slope_limit: f64,
    /// A wall this near to head-on stops the body; others are slid along. In radians, from 1 to
    /// 90 degrees. Default 30.
    pub block_angle: f64,
    /// Seconds after running off an edge in which a jump still works. Default 0.1.
    pub jump_grace: f64,
    /// How far away a lane may be switched to. Default 10.
    pub switch_reach: f64,
    /// Seconds for which a jump asked for in the air waits for a landing. Default 0.
    pub jump_buffer: f64,
    /// How fast the drawn pose turns round, and after a corner or a transfer, in radians a second.
    /// Default 12.
    pub turn_speed: f64,
    /// Not 0 if only steering moves it sideways: it stops at walls instead of sliding round them.
    pub planar: i32,
    /// Not 0 if it runs off a clamped end of an open path and falls, instead of stopping there.
    pub runs_off_ends: i32,
    /// Not 0 if the lip of a ramp launches it, with the speed at which it was rising.
    pub ramps_launch: i32,
    /// Leave it 0.
    pub reserved: u32,
}

impl Default for RunnerOptions {
    fn default() -> Self {
        Self {
            tick: 1.0 / 60.0,
            gravity: 9.81,
            steer_speed: 8.0,
            fall_threshold: 0.3,
            step_height: 0.3,
            skin: 0.01,
            slope_limit: 45.0 * DEGREE,
            block_angle: 30.0 * DEGREE,
            jump_grace: 0.1,
            switch_reach: 10.0,
            jump_buffer: 0.0,
            turn_speed: 12.0,
            planar: 0,
            runs_off_ends: 0,
            ramps_launch: 0,
            reserved: 0,
        }
    }
}

/// Each number's name and range, in the order of the fields.
const RANGES: [(&str, f64, f64); 12] = [
    ("options.tick", MIN_TICK, MAX_TICK),
    ("options.gravity", 0.0, MAX_COORDINATE),
    ("options.steer_speed", 0.0, MAX_COORDINATE),
    ("options.fall_threshold", 0.0, MAX_COORDINATE),
    ("options.step_height", 0.0, MAX_COORDINATE),
    ("options.skin", MIN_SKIN, MAX_COORDINATE),
    // Sliding divides by the sines and cosines of these two.
    ("options.slope_limit", 0.999 * DEGREE, 89.001 * DEGREE),
    ("options.block_angle", 0.999 * DEGREE, 90.001 * DEGREE),
    ("options.jump_grace", 0.0, MAX_COORDINATE),
    ("options.switch_reach", 0.0, MAX_COORDINATE),
    ("options.jump_buffer", 0.0, MAX_COORDINATE),
    ("options.turn_speed", 0.0, MAX_COORDINATE),
];

impl RunnerOptions {
    #[inline(always)]
    pub(super) fn check(&self) -> Result<()> {
        // The flags at the end may hold anything.
        let values: &[f64; RANGES.len() + 2] = bytemuck::cast_ref(self);
        let mut checks = values.iter().zip(&RANGES);
        // Every call checks these, so the pass that finds nothing has no branches.
        if checks
            .clone()
            .fold(true, |all, (value, (_, min, max))| all & (value >= min) & (value <= max))
        {
            return Ok(());
        }
        checks.try_for_each(|(&value, &(name, min, max))| in_range(name, value, min, max).map(drop))
    }
}
