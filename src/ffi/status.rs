//! Statuses, the per-thread message, and the guard that every export runs under.

use crate::error::{Cause, Error, Result};
use libc::c_char;
use std::cell::Cell;
use std::fmt::Display;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What a call did. These numbers never change.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Status {
    /// It worked.
    Ok = 0,
    /// A pointer was NULL.
    ErrorNull = 1,
    /// A number was infinite or NaN.
    ErrorNotFinite = 2,
    /// A number was outside its range.
    ErrorOutOfRange = 3,
    /// An enum value, a count or a mix of arguments made no sense.
    ErrorInvalid = 4,
    /// The input was past a stated limit.
    ErrorTooLarge = 5,
    /// The path, or one of its chords, has no length.
    ErrorNoLength = 6,
    /// The tolerance asked for cannot be met.
    ErrorTolerance = 7,
    /// The system gave no more memory.
    ErrorOutOfMemory = 8,
    /// The path was built with ARCWAY_ORIENTATION_NONE.
    ErrorNoFrames = 9,
    /// What was looked for is not there.
    ErrorNotFound = 10,
    /// A follower or runner belongs to another version of the path.
    ErrorWrongPath = 11,
    /// A follower or runner holds data that Arcway did not write.
    ErrorDamaged = 12,
    /// A callback failed or gave a bad answer.
    ErrorCallback = 13,
    /// A fault in Arcway itself. Please report it.
    ErrorInternal = 14,
}

/// Longer than any message, with room for the closing zero.
const MESSAGE_BYTES: usize = 256;

thread_local! {
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// What went wrong in this thread's last failed call, as UTF-8, or "" if none has failed. The
/// text is Arcway's, and lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn arcway_last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast())
}

/// Runs an export's body, so that neither an error nor a panic goes further than its status.
#[inline(always)]
pub(super) fn guard(call: impl FnOnce() -> Result<()>) -> Status {
    let status = AssertUnwindSafe(
        #[inline(always)]
        || call().map_or_else(|error| refuse(&error), |()| Status::Ok),
    );
    catch_unwind(status)
        .unwrap_or_else(|_| report(Status::ErrorInternal, &"a fault in Arcway itself"))
}

#[cold]
fn refuse(error: &Error) -> Status {
    let status = match error.cause {
        Cause::Null => Status::ErrorNull,
        Cause::NotFinite => Status::ErrorNotFinite,
        Cause::OutOfRange { .. } | Cause::WideGap(_) | Cause::Apart(_) | Cause::Fold(_) => {
            Status::ErrorOutOfRange
        }
        Cause::UnknownChoice(_) | Cause::WrongCount { .. } | Cause::Invalid(_) => {
            Status::ErrorInvalid
        }
        Cause::TooLarge { .. } => Status::ErrorTooLarge,
        Cause::NoLength | Cause::ShortChord => Status::ErrorNoLength,
        Cause::Tolerance { .. } => Status::ErrorTolerance,
        Cause::OutOfMemory => Status::ErrorOutOfMemory,
        Cause::NoFrames => Status::ErrorNoFrames,
        Cause::NotFound(_) => Status::ErrorNotFound,
        Cause::WrongPath => Status::ErrorWrongPath,
        Cause::Damaged(_) => Status::ErrorDamaged,
        Cause::Callback(_) => Status::ErrorCallback,
    };
    report(status, error)
}

#[cold]
fn report(status: Status, message: &dyn Display) -> Status {
    let mut bytes = [0; MESSAGE_BYTES];
    // Running out of room only cuts the message short.
    let _ = write!(&mut bytes[..MESSAGE_BYTES - 1], "{message}");
    MESSAGE.set(bytes);
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("on purpose")), Status::ErrorInternal);
        assert!(MESSAGE.get().starts_with(b"a fault in Arcway itself\0"));
    }
}
