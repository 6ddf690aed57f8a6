//! Followers, one at a time and as a crowd.

use crate::checks::{change, damage, load_format_1, many, one, reload, stepped, strided};
use crate::input::Input;
use crate::paths::Paths;
use crate::sound::Sound;
use arcway::ffi::*;
use arcway::*;
use std::ptr::null_mut;

/// Enough for a call that goes on with a step to take only part of the crowd.
const SIZE: usize = 261;
/// Sizes of crowd that take each route: one at a time, in fours with some left over, and in blocks.
const COUNTS: [usize; 8] = [0, 1, 3, 9, 15, 17, 22, SIZE];

#[repr(transparent)]
#[derive(Clone, Copy, Debug)]
pub struct Crowd([Follower; SIZE]);

// An array has no padding of its own.
unsafe impl bytemuck::NoUninit for Crowd {}

impl Sound for Crowd {
    fn is_sound(&self) -> bool {
        self.0.is_sound()
    }
}

impl Crowd {
    pub fn new(path: &Path) -> Self {
        Self([one(|out| unsafe { arcway_follower_init(path, out) }).unwrap(); SIZE])
    }

    /// Mostly the first, so that calls build on one another.
    fn pick(&mut self, input: &Input) -> &mut Follower {
        &mut self.0[usize::from(input.byte()).saturating_sub(192) % SIZE]
    }

    pub fn set_up(&mut self, input: &Input, paths: &Paths) {
        let follower = self.pick(input);
        set_up(input, paths, follower);
        one(|out| unsafe { arcway_follower_drive_settings(follower, out) });
        if input.rarely() {
            self.0 = [self.0[0]; SIZE];
        }
    }

    pub fn step_one(&mut self, input: &Input, paths: &Paths) {
        let follower = self.pick(input);
        let path = input.pointer(paths.with_version(input, follower.version));
        let (is_move, amount) = (input.below(4) == 3, input.up_to(6.0));
        let sign = if is_move && input.flag() { -4.0 } else { 1.0 };
        let step = if is_move { arcway_follower_move } else { arcway_follower_advance };
        for _ in 0..=input.below(3) {
            let _ = change(follower, |follower| {
                stepped(input, |events, capacity, out| unsafe {
                    step(path, follower, sign * amount, events, capacity, out)
                })
            });
        }
        one(|out| unsafe { arcway_follower_pose(path, follower, out) });
        if input.rarely() {
            let up = input.vector();
            let up = input.pointer(&up);
            let _ = change(follower, |follower| {
                stepped(input, |events, capacity, out| unsafe {
                    arcway_follower_advance_tilted(
                        path, follower, up, amount, events, capacity, out,
                    )
                })
            });
            one(|out| unsafe { arcway_follower_pose_tilted(path, follower, up, out) });
        }
    }

    pub fn track(&mut self, input: &Input, paths: &Paths, tracker: &mut Tracker) {
        let follower = self.pick(input);
        let path = input.pointer(paths.with_version(input, follower.version));
        let (target, dt) = (input.vector(), input.up_to(0.3));
        let target = input.pointer(&target);
        match input.below(8) {
            0 => *tracker = arcway_default_tracker(),
            1 => input.damage(tracker),
            2 => (tracker.top_speed, tracker.acceleration) = (input.up_to(50.0), input.up_to(50.0)),
            3 => (tracker.damping, tracker.trail) = (input.up_to(1.0), input.number()),
            _ => {}
        }
        let _ = change(tracker, |tracker| {
            change(follower, |follower| match input.rarely() {
                true => unsafe { arcway_follower_snap_to(path, follower, tracker, target) },
                false => stepped(input, |events, room, step| unsafe {
                    arcway_follower_track(path, follower, tracker, target, dt, events, room, step)
                }),
            })
        });
    }

    pub fn step_all(&mut self, input: &Input, paths: &Paths) {
        let path = input.pointer(paths.with_version(input, self.0[0].version));
        let (count, dt, origin) =
            (COUNTS[input.below(8)], input.up_to(3.0) * input.below(2) as f64, input.vector());
        let origin = input.optional(&origin);
        if input.below(3) == 2 {
            return self.step_on_paths(input, paths, count, dt, origin);
        }
        let _ = change(self, |crowd| {
            let crowd = crowd.cast();
            stepped(input, |events, room, step| unsafe {
                let poses =
                    |out| arcway_crowd_advance(path, crowd, count, dt, out, events, room, step);
                let width = match input.below(4) {
                    0 => return poses(null_mut()),
                    1 => return many(count, poses),
                    2 => 7,
                    _ => 4,
                };
                let floats =
                    if width == 7 { arcway_crowd_advance_float } else { arcway_crowd_advance_2d };
                strided(input, count, width, |out, stride| {
                    floats(path, crowd, count, dt, origin, out, stride, events, room, step)
                })
            })
        });
    }

    fn step_on_paths(
        &mut self,
        input: &Input,
        paths: &Paths,
        count: usize,
        dt: f64,
        origin: *const DVec3,
    ) {
        let own = |follower: &Follower| input.pointer(paths.with_version(input, follower.version));
        let each: Vec<_> = self.0[..count].iter().map(own).collect();
        let each = input.array(&each);
        let _ = change(self, |crowd| {
            let crowd = crowd.cast();
            stepped(input, |events, room, step| unsafe {
                let poses = |out| {
                    arcway_crowd_advance_on_paths(each, crowd, count, dt, out, events, room, step)
                };
                let width = match input.below(4) {
                    0 => return poses(null_mut()),
                    1 => return many(count, poses),
                    2 => 7,
                    _ => 4,
                };
                let floats = if width == 7 {
                    arcway_crowd_advance_on_paths_float
                } else {
                    arcway_crowd_advance_on_paths_2d
                };
                strided(input, count, width, |out, stride| {
                    floats(each, crowd, count, dt, origin, out, stride, events, room, step)
                })
            })
        });
    }
}

/// Writes a field, does damage, or makes any call on a follower but a step.
pub fn set_up(input: &Input, paths: &Paths, follower: &mut Follower) {
    let own = paths.with_version(input, follower.version);
    match input.below(22) {
        0 => follower.speed = input.number(),
        1 => follower.wrap = [Wrap::Clamp, Wrap::Loop, Wrap::PingPong][input.below(3)],
        2 => follower.distance = input.distance(own),
        3 => (follower.rate, follower.offset) = (input.up_to(3.0), input.number()),
        4 => follower.direction = 2 * input.below(2) as i32 - 1,
        5 => damage(input, follower, |bytes| unsafe {
            let mut step = RawStep::default();
            arcway_crowd_advance(own, bytes, 1, 1.0, null_mut(), null_mut(), 0, &mut step)
        }),
        15 => {
            follower.facing = [Facing::Path, Facing::Travel][input.below(2)];
            follower.upright = [Upright::Off, Upright::Mirror, Upright::Tilt][input.below(3)];
        }
        16 => {
            load_format_1(input, 136, follower, arcway_follower_load);
            follower.version = own.version();
        }
        6 => reload(input, follower, arcway_follower_load),
        call => {
            let (path, other) = (input.pointer(own), paths.pick(input));
            let amount = || input.up_to(12.0);
            let _ = change(follower, |follower| unsafe {
                match call {
                    7 => arcway_follower_place(other, follower, input.distance(other)),
                    8 => arcway_follower_rebind(other, follower, input.choice(5), path, amount()),
                    9 => arcway_follower_drive_constant(follower, input.number()),
                    10 => arcway_follower_drive_timed(path, follower, amount(), input.choice(12)),
                    11 => arcway_follower_drive_accelerate(
                        follower,
                        input.number(),
                        amount(),
                        amount(),
                    ),
                    12 => arcway_follower_stop_at(path, follower, input.distance(own)),
                    13 => arcway_follower_clear_stop(follower),
                    14 => arcway_follower_drive_channel(path, follower, input.below(2) as u32),
                    17 => arcway_follower_set_ceiling(path, follower, input.below(2) as u32),
                    20 => arcway_follower_drive_timeline(path, follower, amount()),
                    21 => {
                        let distance =
                            if input.flag() { input.number() } else { input.distance(own) };
                        arcway_follower_go_to(path, follower, distance, amount(), input.choice(12))
                    }
                    18 => arcway_follower_clear_ceiling(follower),
                    _ => arcway_follower_drive_coaster(follower, amount(), amount(), amount()),
                }
            });
        }
    }
}
