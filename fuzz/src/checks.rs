//! Makes a call and checks what it did to its outputs and to the caller's state.

use crate::input::Input;
use crate::sound::Sound;
use arcway::Event;
use arcway::ffi::{RawStep, Status, arcway_last_error};
use bytemuck::{CheckedBitPattern, NoUninit, bytes_of};
use std::ffi::CStr;
use std::marker::PhantomData;

/// Fills outputs beforehand. As a double or a float it is NaN, so one left unwritten is noticed.
const UNWRITTEN: u64 = u64::MAX;

/// Whether a call succeeded. A failure must have a cause other than Arcway itself.
#[track_caller]
pub fn succeeded(status: Status) -> bool {
    if status != Status::Ok {
        let message = unsafe { CStr::from_ptr(arcway_last_error()) }.to_str().unwrap();
        let is_our_fault = status == Status::ErrorInternal || message.contains("cannot be fitted");
        assert!(!is_our_fault && !message.is_empty(), "{status:?}: {message}");
    }
    status == Status::Ok
}

/// Room for a call to write items in.
pub struct Output<T>(Vec<u64>, PhantomData<T>);

impl<T: Sound> Output<T> {
    pub fn new(count: usize) -> Self {
        Self(vec![UNWRITTEN; (count * size_of::<T>()).div_ceil(8)], PhantomData)
    }

    pub fn pointer(&mut self) -> *mut T {
        self.0.as_mut_ptr().cast()
    }

    /// An item that the call says it wrote.
    #[track_caller]
    pub fn read(&self, index: usize) -> T {
        assert!((index + 1) * size_of::<T>() <= size_of_val(&*self.0), "past the capacity");
        let item = unsafe { self.0.as_ptr().cast::<T>().add(index).read() };
        assert!(item.is_sound(), "unsound output {item:?}");
        item
    }

    /// Checks the first `count` items after a success, or that a failure wrote nothing.
    #[track_caller]
    pub fn check(&self, status: Status, count: usize) {
        if succeeded(status) {
            for index in 0..count {
                self.read(index);
            }
        } else {
            assert!(self.0.iter().all(|&word| word == UNWRITTEN), "{status:?} wrote output");
        }
    }
}

/// A call that writes `count` items.
#[track_caller]
pub fn many<T: Sound>(count: usize, call: impl FnOnce(*mut T) -> Status) -> Status {
    let mut out = Output::new(count);
    let status = call(out.pointer());
    out.check(status, count);
    status
}

/// A call that writes one item.
#[track_caller]
pub fn one<T: Sound>(call: impl FnOnce(*mut T) -> Status) -> Option<T> {
    let mut out = Output::new(1);
    let status = call(out.pointer());
    out.check(status, 1);
    (status == Status::Ok).then(|| out.read(0))
}

/// A call that writes what fits, and counts all that there are.
#[track_caller]
pub fn listed<T: Sound>(input: &Input, call: impl FnOnce(*mut T, usize, *mut usize) -> Status) {
    let capacity = input.below(32);
    let (mut out, mut count) = (Output::new(capacity), 0);
    let status = call(out.pointer(), capacity, &mut count);
    out.check(status, count.min(capacity));
}

/// A call that writes `width` floats for each of `count` items, a stride apart.
#[track_caller]
pub fn strided(
    input: &Input,
    count: usize,
    width: usize,
    call: impl FnOnce(*mut f32, usize) -> Status,
) -> Status {
    let stride = if input.rarely() { input.below(64) } else { 4 * (width + input.below(3)) };
    let mut out = Output::<f32>::new(count * stride / 4 + width);
    let status = call(out.pointer(), stride);
    out.check(status, 0);
    if status == Status::Ok {
        for index in 0..count * width {
            out.read(index / width * stride / 4 + index % width);
        }
    }
    status
}

/// A call that writes events and a step.
#[track_caller]
pub fn stepped(
    input: &Input,
    call: impl FnOnce(*mut Event, usize, *mut RawStep) -> Status,
) -> Status {
    let capacity = [16, 0, 1, 2][input.below(4)];
    let (mut events, mut step) = (Output::new(capacity), Output::new(1));
    let buffer = if capacity == 0 { std::ptr::null_mut() } else { events.pointer() };
    let status = call(buffer, capacity, step.pointer());
    step.check(status, 1);
    if status == Status::Ok {
        events.check(status, step.read(0).event_count);
    }
    status
}

/// A call that changes the caller's state. It need not mend damage that it has no need to read.
#[track_caller]
pub fn change<T: Sound + NoUninit>(state: &mut T, call: impl FnOnce(*mut T) -> Status) -> Status {
    let before = *state;
    let status = call(state);
    if succeeded(status) {
        assert!(state.is_sound() || !before.is_sound(), "{before:?}\nbecame unsound:\n{state:?}");
    } else {
        assert!(bytes_of(state) == bytes_of(&before), "{status:?} changed\n{before:?}\n{state:?}");
    }
    status
}

/// Damages a follower, runner or body. If an enum then has none of its values, `call` must refuse
/// those bytes, and the state stays as it was.
#[track_caller]
pub fn damage<T: NoUninit + CheckedBitPattern>(
    input: &Input,
    state: &mut T,
    call: impl FnOnce(*mut T) -> Status,
) {
    let mut words: Vec<u64> = bytemuck::cast_slice(bytes_of(state)).to_vec();
    input.damage_words(&mut words);
    match bytemuck::checked::try_pod_read_unaligned(bytemuck::cast_slice(&words)) {
        Ok(damaged) => *state = damaged,
        Err(_) => {
            let before = words.clone();
            assert!(!succeeded(call(words.as_mut_ptr().cast())) && words == before);
        }
    }
}

/// Loads a saved copy of `state`, from an odd address and sometimes cut short.
#[track_caller]
pub fn reload<T: Sound + NoUninit>(
    input: &Input,
    state: &mut T,
    load: unsafe extern "C" fn(*const u8, usize, *mut T) -> Status,
) {
    let saved = [&[0], bytes_of(state)].concat();
    let size = if input.rarely() { input.below(size_of::<T>()) } else { size_of::<T>() };
    let _ = change(state, |out| unsafe { load(input.array(&saved[1..]), size, out) });
}

/// Loads one of release 0.1's saves that are as long as `T` then was, usually damaged.
#[track_caller]
pub fn load_format_1<T: Sound + NoUninit>(
    input: &Input,
    size: usize,
    state: &mut T,
    load: unsafe extern "C" fn(*const u8, usize, *mut T) -> Status,
) {
    let lines = include_str!("../../tests/format_1/saved.txt").lines();
    let saves: Vec<_> = lines
        .filter_map(|line| line.split('|').nth(1))
        .filter(|hex| hex.len() == 2 * size)
        .collect();
    let hex = saves[input.below(saves.len())];
    let word = |at: usize| u64::from_str_radix(&hex[16 * at..][..16], 16).unwrap().swap_bytes();
    let mut words: Vec<_> = (0..size / 8).map(word).collect();
    let damages = input.below(3);
    for _ in 0..damages {
        input.damage_words(&mut words);
    }
    let before = *state;
    match succeeded(unsafe { load(words.as_ptr().cast(), size, state) }) {
        // Loading need not find damage that no call reads.
        true => assert!(state.is_sound() || damages > 0, "{state:?}"),
        false => assert!(damages > 0 && bytes_of(state) == bytes_of(&before)),
    }
}
