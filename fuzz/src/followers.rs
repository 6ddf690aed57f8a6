//! Followers, one at a time and as a crowd.

use crate::checks::{change, many, one, reload, stepped, strided};
use crate::input::Input;
use crate::paths::Paths;
use arcway::ffi::*;
use arcway::*;

/// More than one vector's worth, with some left over.
const SIZE: usize = 9;

pub struct Crowd([Follower; SIZE]);

impl Crowd {
    pub fn new(path: &Path) -> Self {
        Self([one(|out| unsafe { arcway_follower_init(path, out) }).unwrap(); SIZE])
    }

    /// Mostly the first, so that calls build on one another.
    fn pick(&mut self, input: &Input) -> &mut Follower {
        &mut self.0[usize::from(input.byte()).saturating_sub(192) % SIZE]
    }

    pub fn set_up(&mut self, input: &Input, paths: &Paths) {
        set_up(input, paths, self.pick(input));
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
    }

    pub fn step_all(&mut self, input: &Input, paths: &Paths) {
        let path = input.pointer(paths.with_version(input, self.0[0].version));
        let (count, dt, origin) = (input.below(SIZE + 1), input.up_to(3.0), input.vector());
        let origin = input.optional(&origin);
        let _ = change(&mut self.0, |crowd| {
            let crowd = crowd.cast();
            stepped(input, |events, room, step| unsafe {
                let poses =
                    |out| arcway_crowd_advance(path, crowd, count, dt, out, events, room, step);
                let width = match input.below(4) {
                    0 => return poses(std::ptr::null_mut()),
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
}

/// Writes a field, does damage, or makes any call on a follower but a step.
pub fn set_up(input: &Input, paths: &Paths, follower: &mut Follower) {
    let own = paths.with_version(input, follower.version);
    match input.below(16) {
        0 => follower.speed = input.number(),
        1 => follower.wrap = input.choice(3),
        2 => follower.distance = input.distance(own),
        3 => (follower.rate, follower.offset) = (input.up_to(3.0), input.number()),
        4 => follower.direction = 2 * input.below(2) as i32 - 1,
        5 => input.damage(follower),
        6 => reload(input, follower, arcway_follower_load),
        call => {
            let (path, other) = (input.pointer(own), paths.pick(input));
            let amount = || input.up_to(12.0);
            let _ = change(follower, |follower| unsafe {
                match call {
                    7 => arcway_follower_place(other, follower, input.distance(other)),
                    8 => arcway_follower_rebind(other, follower, input.choice(3), path, amount()),
                    9 => arcway_follower_drive_constant(follower, input.number()),
                    10 => arcway_follower_drive_timed(path, follower, amount(), input.choice(11)),
                    11 => arcway_follower_drive_accelerate(
                        follower,
                        input.number(),
                        amount(),
                        amount(),
                    ),
                    12 => arcway_follower_stop_at(path, follower, input.distance(own)),
                    13 => arcway_follower_clear_stop(follower),
                    14 => arcway_follower_drive_channel(path, follower, input.below(2) as u32),
                    _ => arcway_follower_drive_coaster(follower, amount(), amount(), amount()),
                }
            });
        }
    }
}
