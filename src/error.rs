//! What can go wrong, and the checks that every module shares.

use bytemuck::CheckedBitPattern;
use std::fmt;

/// The result of a fallible call.
pub type Result<T> = std::result::Result<T, Error>;

/// A refused call: which argument, and why. Making one never allocates.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{argument} {cause}")]
pub struct Error {
    /// The argument at fault.
    pub argument: Argument,
    /// What is wrong with it.
    pub cause: Cause,
}

/// An argument, or one item of it. It prints as `followers[3].speed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument {
    /// Its name in the function's signature.
    pub name: &'static str,
    /// The offending item of a list.
    pub index: Option<usize>,
    /// The offending field of that item.
    pub field: Option<&'static str>,
}

/// Why a call was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Cause {
    #[error("is a null pointer")]
    Null,
    #[error("is not finite")]
    NotFinite,
    #[error("is {value:?}, outside {min:?} to {max:?}")]
    OutOfRange { value: f64, min: f64, max: f64 },
    #[error("has the unknown value {0}")]
    UnknownChoice(i32),
    #[error("has {count} items, but needs {rule}")]
    WrongCount { count: usize, rule: &'static str },
    #[error("needs {count} {what}, past the limit of {limit}")]
    TooLarge { count: usize, what: &'static str, limit: usize },
    #[error("has no length")]
    NoLength,
    #[error("has a chord of 1e-10 or shorter")]
    ShortChord,
    #[error("cannot be met: {asked:e} is below {least:e}, the least for this path")]
    Tolerance { asked: f64, least: f64 },
    #[error("needs more memory than the system gave")]
    OutOfMemory,
    #[error("has no frames: it was built with the orientation `none`")]
    NoFrames,
    #[error("has no {0}")]
    NotFound(&'static str),
    #[error("{0}")]
    Invalid(&'static str),
    #[error("starts {0:?} from the end of the piece before, too far to weld")]
    WideGap(f64),
    #[error("is {0:?} from the rest of its junction, too far to weld")]
    Apart(f64),
    #[error(
        "folds over itself at {0:?} along its source, where the turn is tighter than the offset"
    )]
    Fold(f64),
    #[error("belongs to another version of the path: rebind it first")]
    WrongPath,
    #[error("is damaged: {0}")]
    Damaged(&'static str),
    #[error("gave a bad answer: {0}")]
    Callback(&'static str),
}

impl Error {
    #[cold]
    pub(crate) fn new(name: &'static str, cause: Cause) -> Self {
        Self { argument: Argument { name, index: None, field: None }, cause }
    }

    /// Blames one item of the argument.
    pub(crate) fn at(mut self, index: usize) -> Self {
        self.argument.index = Some(index);
        self
    }

    /// Blames the same thing, as a field of `argument`.
    pub(crate) fn of(self, argument: &'static str) -> Self {
        let field = Some(self.argument.name);
        Self { argument: Argument { name: argument, index: None, field }, ..self }
    }

    /// Blames the same thing, as a field of one item of `list`.
    pub(crate) fn within(self, list: &'static str, index: usize) -> Self {
        self.of(list).at(index)
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)?;
        self.index.map_or(Ok(()), |index| write!(out, "[{index}]"))?;
        self.field.map_or(Ok(()), |field| write!(out, ".{field}"))
    }
}

/// The largest coordinate accepted. Doubles still resolve a micrometre there.
pub const MAX_COORDINATE: f64 = 1e9;

/// Passes a number between two finite limits, both included.
#[inline]
pub(crate) fn in_range(name: &'static str, value: f64, min: f64, max: f64) -> Result<f64> {
    if value >= min && value <= max {
        Ok(value)
    } else if value.is_finite() {
        Err(Error::new(name, Cause::OutOfRange { value, min, max }))
    } else {
        Err(Error::new(name, Cause::NotFinite))
    }
}

#[inline]
pub(crate) fn finite(name: &'static str, value: f64) -> Result<f64> {
    in_range(name, value, f64::MIN, f64::MAX)
}

/// Passes a point or offset whose coordinates are finite and within the limit.
#[inline]
pub(crate) fn in_world(name: &'static str, point: glam::DVec3) -> Result<glam::DVec3> {
    for coordinate in point.to_array() {
        in_range(name, coordinate, -MAX_COORDINATE, MAX_COORDINATE)?;
    }
    Ok(point)
}

/// Passes a vector that has a direction, as a unit vector.
pub(crate) fn unit_vector(name: &'static str, vector: glam::DVec3) -> Result<glam::DVec3> {
    let unit = in_world(name, vector)?.try_normalize();
    unit.ok_or_else(|| Error::new(name, Cause::Invalid("is zero, so it has no direction")))
}

/// Passes a quaternion that is a rotation, as a unit quaternion.
pub(crate) fn unit_rotation(name: &'static str, rotation: glam::DQuat) -> Result<glam::DQuat> {
    if finite(name, rotation.length_squared())? < f64::MIN_POSITIVE {
        return Err(Error::new(name, Cause::Invalid("is zero, so it is not a rotation")));
    }
    Ok(rotation.normalize())
}

/// A struct that hosts write. The bytes of its enums are checked before there is ever a reference
/// to it.
pub(crate) trait Choices: CheckedBitPattern {
    /// Fails with the name of a field that holds none of its enum's values.
    fn name_bad_choice(_: &Self::Bits) -> Result<()> {
        Ok(())
    }

    /// Passes only bytes that are a valid `Self`.
    #[inline(always)]
    fn check_bits(bits: &Self::Bits) -> Result<()> {
        if Self::is_valid_bit_pattern(bits) { Ok(()) } else { Err(Self::refuse(bits)) }
    }

    #[cold]
    fn refuse(bits: &Self::Bits) -> Error {
        let unnamed = Error::new("memory", Cause::Damaged("it was overwritten"));
        Self::name_bad_choice(bits).err().unwrap_or(unnamed)
    }

    /// Reads saved bytes, which need not be aligned. `size` says how many there must be.
    fn read(bytes: &[u8], size: &'static str) -> Result<Self> {
        let wrong_size = Error::new("bytes", Cause::WrongCount { count: bytes.len(), rule: size });
        let bits = bytemuck::try_pod_read_unaligned(bytes).map_err(|_| wrong_size)?;
        bytemuck::checked::try_pod_read_unaligned(bytes).map_err(|_| Self::refuse(&bits))
    }
}

/// Reads an integer that a host wrote as one of an enum's values.
#[inline]
pub(crate) fn choice<T: CheckedBitPattern>(name: &'static str, value: i32) -> Result<T> {
    bytemuck::checked::try_cast(value).map_err(|_| Error::new(name, Cause::UnknownChoice(value)))
}
