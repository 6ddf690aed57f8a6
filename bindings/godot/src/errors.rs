//! Errors go to Godot's debugger, and the call that failed changes nothing.

use arcway::{Argument, Cause, Error, Result};
use bytemuck::CheckedBitPattern;

pub fn error(name: &'static str, cause: Cause) -> Error {
    Error { argument: Argument { name, index: None, field: None }, cause }
}

pub fn invalid(name: &'static str, why: &'static str) -> Error {
    error(name, Cause::Invalid(why))
}

pub fn finite(name: &'static str, value: f64) -> Result<f64> {
    if value.is_finite() { Ok(value) } else { Err(error(name, Cause::NotFinite)) }
}

pub fn in_range(name: &'static str, value: f64, min: f64, max: f64) -> Result<f64> {
    let is_inside = (min..=max).contains(&finite(name, value)?);
    if is_inside { Ok(value) } else { Err(error(name, Cause::OutOfRange { value, min, max })) }
}

/// One of the core's enums, from its number.
pub fn choice<T: CheckedBitPattern>(name: &'static str, value: i32) -> Result<T> {
    bytemuck::checked::try_cast(value).map_err(|_| error(name, Cause::UnknownChoice(value)))
}

/// Prints the error, if there is one.
pub fn report<T>(context: &str, result: Result<T>) -> Option<T> {
    result.map_err(|error| godot::global::godot_error!("{context}: {error}")).ok()
}

/// Prints an error that would come again in every frame only once.
#[derive(Default)]
pub struct Complaint(Option<Error>);

impl Complaint {
    #[inline]
    pub fn has_changed(&mut self, result: Result<()>) -> bool {
        std::mem::replace(&mut self.0, result.err()) != self.0
    }

    /// Says whether the outcome differs from the last. A path that is still to be drawn is no
    /// error, as with Godot's own nodes: the editor shows a warning for that.
    #[inline]
    pub fn note(&mut self, context: &str, result: Result<()>) -> bool {
        let has_changed = self.has_changed(result);
        if has_changed && self.0.is_some_and(|error| !is_unfinished(error)) {
            report(context, result);
        }
        has_changed
    }
}

fn is_unfinished(error: Error) -> bool {
    error.cause == Cause::NoLength
        || ["the parent", "the path", "curve", "the MultiMesh"].contains(&error.argument.name)
}

/// A class's `#[godot_api]` block, with setters that pass the new value through the class's `apply`
/// and put the old one back if that fails.
macro_rules! api {
    (
        setters { $($setter:ident($field:ident: $type:ident)),* $(,)? }
        impl $class:ident { $($items:tt)* }
    ) => {
        #[godot_api]
        impl $class {
            $($items)*
            $(
                #[func]
                fn $setter(&mut self, value: $type) {
                    let old = std::mem::replace(&mut self.$field, value);
                    let context = concat!(stringify!($class), ".", stringify!($setter));
                    if $crate::errors::report(context, self.apply()).is_none() {
                        self.$field = old;
                    }
                }
            )*
        }
    };
}
