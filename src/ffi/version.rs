//! Checks that a header and a library belong together.

use super::status::{Status, guard};
use crate::error::{Cause, Error};

const fn number(digits: &str) -> u32 {
    match u32::from_str_radix(digits, 10) {
        Ok(number) => number,
        Err(_) => panic!("cargo gives versions as numbers"),
    }
}

const MAJOR: u32 = number(env!("CARGO_PKG_VERSION_MAJOR"));
const MINOR: u32 = number(env!("CARGO_PKG_VERSION_MINOR"));

/// Pass ARCWAY_VERSION_MAJOR and ARCWAY_VERSION_MINOR. It fails unless this library can serve a
/// program compiled with that header. Before 1.0 the minor versions must be equal.
#[unsafe(no_mangle)]
pub extern "C" fn arcway_check_version(major: u32, minor: u32) -> Status {
    const MISMATCH: &str =
        concat!("does not match the library, which is ", env!("CARGO_PKG_VERSION"));
    guard(|| match major == MAJOR && (minor == MINOR || (major > 0 && minor < MINOR)) {
        true => Ok(()),
        false => Err(Error::new("the header's version", Cause::Invalid(MISMATCH))),
    })
}
