//! Reads the fuzzer's bytes as a sequence of C calls, and checks the boundary's promises after each.
//!
//! Every pointer passed is null or valid, as the header asks. That is the reason for each `unsafe`.

#![no_main]

mod baked;
mod checks;
mod followers;
mod input;
mod networks;
mod paths;
mod queries;
mod roads;
mod runners;
mod sound;
mod world;

use input::Input;

/// Keeps one run short. Longer sequences reach nothing that these cannot.
const MAX_CALLS: usize = 48;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = &Input::new(bytes);
    let mut paths = paths::Paths::new(input);
    let mut crowd = followers::Crowd::new(paths.current());
    let mut character = runners::Character::new(paths.current());
    let mut tracker = arcway::ffi::arcway_default_tracker();
    let mut town = networks::Town::default();
    for _ in 0..MAX_CALLS {
        if input.is_used_up() {
            break;
        }
        let call = input.byte();
        input.extreme.set(call >= 192);
        match call % 19 {
            0 => paths.build(input),
            1 => paths.attach(input),
            2 => paths.derive(input),
            3 => queries::sample(input, paths.pick(input)),
            4 => queries::batch(input, paths.pick(input)),
            5 => queries::search(input, paths.pick(input)),
            6 => crowd.set_up(input, &paths),
            7 => crowd.step_one(input, &paths),
            8 => crowd.step_all(input, &paths),
            9 => character.set_up(input, &paths),
            10 => character.step(input, &paths),
            11 => baked::bake_and_read(input, paths.pick(input)),
            12 => crowd.track(input, &paths, &mut tracker),
            13 => roads::extrude(input, paths.pick(input)),
            14 => roads::read_back(input, paths.pick(input)),
            15 => character.step_body(input, &paths),
            _ => town.act(input, &mut paths),
        }
    }
});
