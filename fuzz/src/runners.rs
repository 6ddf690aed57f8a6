//! Runners, and the body step on its own.

use crate::checks::{change, damage, load_format_1, many, one, reload, stepped};
use crate::followers;
use crate::input::Input;
use crate::paths::Paths;
use crate::world::world;
use arcway::ffi::*;
use arcway::*;

pub struct Character {
    /// None until a path with frames has been made.
    runner: Option<Runner>,
    body: Body,
    options: RunnerOptions,
}

impl Character {
    pub fn new(path: &Path) -> Self {
        let options = arcway_default_runner_options();
        let mut runner = one(|out| unsafe { arcway_runner_init(path, &options, out) });
        runner.iter_mut().for_each(|runner| runner.follower.speed = 5.0);
        Self { runner, body: Body::default(), options }
    }

    pub fn set_up(&mut self, input: &Input, paths: &Paths) {
        let (call, other) = (input.below(15), paths.pick(input));
        let Some(runner) = self.runner.as_mut().filter(|_| call != 0) else {
            let options = input.optional(&self.options);
            self.runner = one(|out| unsafe { arcway_runner_init(other, options, out) });
            return;
        };
        let own = input.pointer(paths.with_version(input, runner.follower.version));
        match call {
            1 | 2 => followers::set_up(input, paths, &mut runner.follower),
            3 => {
                let options: &mut [f64; 14] = bytemuck::cast_mut(&mut self.options);
                options[input.below(12)] = input.up_to(1.5);
                let RunnerOptions { planar, runs_off_ends, ramps_launch, .. } = &mut self.options;
                *[planar, runs_off_ends, ramps_launch][input.below(3)] = input.choice(2);
                runner.options = self.options;
            }
            4 => damage(input, runner, |bytes| unsafe { arcway_runner_launch(bytes, 1.0) }),
            5 => {
                load_format_1(input, 896, runner, arcway_runner_load);
                runner.follower.version = paths.current().version();
            }
            6 => reload(input, runner, arcway_runner_load),
            _ => {
                let amount = || input.up_to(6.0);
                let _ = change(runner, |runner| unsafe {
                    match call {
                        7 => arcway_runner_jump(runner, amount()),
                        8 => arcway_runner_launch(runner, input.number()),
                        9 => arcway_runner_switch(other, runner, input.up_to(0.5)),
                        10 => arcway_runner_rebind(other, runner, input.choice(5), own, amount()),
                        11 if input.rarely() => {
                            let (position, rotation) = (input.vector(), input.rotation());
                            arcway_runner_carry(runner, &arcway::Pose { position, rotation })
                        }
                        11 => arcway_runner_cut_jump(runner, input.up_to(1.0)),
                        12 | 13 => {
                            let heading = input.choice(3).wrapping_sub(1);
                            arcway_runner_transfer(other, runner, heading, input.up_to(0.5))
                        }
                        _ => {
                            let (distance, offset) = (input.distance(other), input.number());
                            arcway_runner_place(other, runner, distance, offset, amount())
                        }
                    }
                });
            }
        }
        one(|out| unsafe { arcway_runner_pose(runner, out) });
    }

    pub fn step(&mut self, input: &Input, paths: &Paths) {
        let Some(runner) = &mut self.runner else { return };
        let path = input.pointer(paths.with_version(input, runner.follower.version));
        let (world, dt) = (world(input), input.up_to(0.8));
        let world = input.optional(&world);
        let _ = change(runner, |runner| {
            stepped(input, |events, capacity, step| unsafe {
                arcway_runner_advance(path, runner, dt, world, events, capacity, step)
            })
        });
        one(|out| unsafe { arcway_runner_pose(runner, out) });
    }

    pub fn step_body(&mut self, input: &Input, paths: &Paths) {
        let (body, call) = (&mut self.body, input.below(9));
        let _ = match call {
            0 => return damage(input, body, |bytes| unsafe { arcway_body_launch(bytes, 1.0) }),
            1 => return body.offset = input.number(),
            2 => change(body, |body| unsafe { arcway_body_jump(body, input.up_to(6.0)) }),
            3 => change(body, |body| unsafe { arcway_body_launch(body, input.number()) }),
            5 => change(body, |body| unsafe { arcway_body_cut_jump(body, input.up_to(1.0)) }),
            _ => {
                let stride = stride(input, paths.pick(input));
                if call == 4 {
                    body.position = stride.from.position;
                }
                let (world, options) = (world(input), input.optional(&self.options));
                let (stride, world) = (input.pointer(&stride), input.optional(&world));
                change(body, |body| {
                    many(1, |out| unsafe { arcway_body_step(body, stride, options, world, out) })
                })
            }
        };
    }
}

fn stride(input: &Input, path: &Path) -> RawStride {
    let [from, to] = [(); 2].map(|()| {
        let mut frame = path.frame(input.distance(path)).unwrap_or_default();
        if input.rarely() {
            input.damage(&mut frame);
        }
        frame
    });
    let axes = if input.rarely() { input.choice(6) } else { path.axes() as i32 };
    let (had_floor, floor) = (input.choice(2), input.choice(2));
    RawStride { from, to, dt: input.up_to(0.1), had_floor, floor, axes }
}
