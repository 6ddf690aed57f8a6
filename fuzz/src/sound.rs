//! What a successful call may write: finite numbers, unit rotations and square frames.

use arcway::ffi::{NetworkInfo, PathInfo, RawDriveSettings, RawStep};
use arcway::*;
use std::fmt::Debug;

/// How far a unit vector's length, or the cosine of a right angle, may be off.
const UNIT_ERROR: f64 = 1e-6;
/// A sweep's rotation comes from the host's own frame, which may be this far from square.
const HOST_FRAME_ERROR: f64 = 1e-4;

pub trait Sound: Copy + Debug {
    fn is_sound(&self) -> bool;
}

pub fn is_unit(length: f64) -> bool {
    (length - 1.0).abs() <= UNIT_ERROR
}

macro_rules! sound_when {
    ($($kind:ty: |$value:pat_param| $holds:expr;)*) => {$(
        impl Sound for $kind {
            fn is_sound(&self) -> bool {
                let $value = *self;
                $holds
            }
        }
    )*};
}

sound_when! {
    i32: |flag| flag == 0 || flag == 1;
    u32: |_| true;
    usize: |_| true;
    *mut Path: |path| !path.is_null();
    *mut Network: |network| !network.is_null();
    Place: |place| place.distance >= 0.0 && place.distance.is_finite();
    f32: |number| number.is_finite();
    f64: |number| number.is_finite();
    DVec3: |vector| vector.is_finite();
    DQuat: |rotation| is_unit(rotation.length());
    Frame: |Frame { position, forward, up, right }| position.is_finite()
        && [(forward, up), (up, right), (right, forward)]
            .iter()
            .all(|(a, b)| is_unit(a.length()) && a.dot(*b).abs() <= UNIT_ERROR);
    Sweep: |Sweep { from, to, rotation, up, travel }| [from, to, up].is_sound()
        && (0.0..=1.0).contains(&travel)
        && (rotation.length() - 1.0).abs() <= HOST_FRAME_ERROR;
    // What Arcway writes, it must accept again.
    Follower: |follower| Follower::from_bytes(follower.as_bytes()).is_ok();
    Runner: |runner @ Runner { memory, .. }| Runner::from_bytes(runner.as_bytes()).is_ok()
        && [runner.base, memory.previous].is_sound()
        && runner.position.is_sound() && runner.vertical_speed.is_sound()
        && runner.follower.is_sound() && runner.lane_switch.is_sound()
        && runner.report.is_sound() && memory.body.is_sound();
    LaneSwitch: |switch| switch == bytemuck::Zeroable::zeroed()
        || switch.duration.is_finite() && switch.elapsed.is_finite() && switch.relative.is_sound();
}

macro_rules! sound_fields {
    ($($kind:ty: $($($field:ident).+),+;)*) => {
        sound_when! { $($kind: |value| $(value.$($field).+.is_sound())&&+;)* }
    };
}

sound_fields! {
    Pose: position, rotation;
    PathInfo: length, tolerance, bounds.min, bounds.max, closed, has_frames;
    NetworkInfo: path_count;
    NetworkNearest: place, gap, position;
    Junction: ahead, place;
    RouteLeg: from, to;
    Tracker: memory.target, memory.lead;
    Marker: distance;
    Knot: position, handle_in, handle_out;
    Key: at, value;
    Gap: from, to;
    Nearest: distance, gap, position;
    Crossing: distance, position, direction;
    PathCoordinates: distance, right, up;
    Event: time, distance, normal;
    RawStep: time_left, distance_left, more, ended;
    RawDriveSettings: duration, braking, drag, stop, has_stop, has_ceiling, destination, time;
    BodyMemory: grace, wall_ahead.normal, wall_beside.normal, support_velocity, lever, carry, drift, ramp;
    Body: position, offset, vertical_speed, memory, support.normal, velocity;
    BodyReport: progress, pushed.normal, bumped.normal, held.normal, slid.normal, blocked.normal,
        landed.normal, lead;
}

impl<T: Sound, const N: usize> Sound for [T; N] {
    fn is_sound(&self) -> bool {
        self.iter().all(T::is_sound)
    }
}
