//! A host's obstacles, which answer at random and sometimes with nonsense.

use crate::input::Input;
use crate::sound::Sound;
use arcway::ffi::RawWorld;
use arcway::{Hit, Sweep};
use std::ffi::c_void;

/// A world that takes its answers from `input`, which must outlive it.
pub fn world(input: &Input) -> RawWorld {
    let sweep = if input.byte() == 255 { None } else { Some(answer as _) };
    RawWorld { sweep, context: std::ptr::from_ref(input).cast_mut().cast() }
}

unsafe extern "C" fn answer(context: *mut c_void, sweep: *const Sweep, hit: *mut Hit) -> i32 {
    let (input, sweep, hit) = unsafe { (&*context.cast::<Input>(), &*sweep, &mut *hit) };
    assert!(sweep.is_sound() && sweep.from != sweep.to, "the host was asked {sweep:?}");
    let result = input.choice(2);
    if result == 1 {
        hit.fraction = input.up_to(1.0);
        hit.normal = match input.below(4) {
            0 => sweep.from - sweep.to,
            1 => sweep.up,
            2 => (sweep.from - sweep.to).normalize() * 4.0 + input.vector(),
            _ => input.vector(),
        };
        hit.depth = if input.rarely() { input.up_to(1.0) } else { 0.0 };
        hit.collider = input.below(3) as u64;
        if input.below(2) == 0 {
            hit.point = sweep.from + input.vector();
        }
        if input.below(4) == 0 {
            hit.velocity = input.vector();
        }
    }
    result
}
