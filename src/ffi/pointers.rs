//! Turns the host's pointers into references. Each function here needs its pointer to be null,
//! or else valid for the call as the header's rules say.

use super::status::{Status, guard};
use crate::error::{Cause, Choices, Error, Result};
use crate::memory;
use crate::output::{Output, OverlappingOutput, check_stride};
use crate::path::Path;
use crate::path::reading::Reading;
use std::ptr::NonNull;

#[inline(always)]
pub(super) fn usable<T>(name: &'static str, pointer: *const T) -> Result<NonNull<T>> {
    match NonNull::new(pointer.cast_mut()) {
        Some(pointer) if pointer.is_aligned() => Ok(pointer),
        Some(_) => Err(Error::new(name, Cause::Invalid("is not aligned"))),
        None => Err(Error::new(name, Cause::Null)),
    }
}

/// An empty array may be null.
#[inline(always)]
fn array<T>(name: &'static str, pointer: *const T, count: usize) -> Result<NonNull<[T]>> {
    let limit = isize::MAX as usize / size_of::<T>();
    if count > limit {
        return Err(Error::new(name, Cause::TooLarge { count, what: "items", limit }));
    }
    let pointer = if count == 0 { NonNull::dangling() } else { usable(name, pointer)? };
    Ok(NonNull::slice_from_raw_parts(pointer, count))
}

#[inline(always)]
pub(super) unsafe fn item<'a, T>(name: &'static str, pointer: *const T) -> Result<&'a T> {
    // SAFETY: it is not null and is aligned, and the caller vouches for the rest.
    Ok(unsafe { usable(name, pointer)?.as_ref() })
}

/// A follower, runner or body, in whose enums the host may have written anything.
#[inline(always)]
pub(super) unsafe fn checked<'a, T: Choices>(
    name: &'static str,
    pointer: *const T,
) -> Result<&'a T> {
    // SAFETY: `Bits` has the layout of `T` and takes any bytes, and the check passes only a valid `T`.
    unsafe {
        T::check_bits(item(name, pointer.cast())?)?;
        Ok(&*pointer)
    }
}

#[inline(always)]
pub(super) unsafe fn checked_mut<'a, T: Choices>(
    name: &'static str,
    pointer: *mut T,
) -> Result<&'a mut T> {
    // SAFETY: it is aligned and holds a valid `T`, and the caller vouches for the rest.
    unsafe {
        checked(name, pointer)?;
        Ok(&mut *pointer)
    }
}

#[inline(always)]
pub(super) unsafe fn optional<'a, T>(
    name: &'static str,
    pointer: *const T,
) -> Result<Option<&'a T>> {
    // SAFETY: the caller vouches for a pointer that is not null.
    (!pointer.is_null()).then(|| unsafe { item(name, pointer) }).transpose()
}

#[inline(always)]
pub(super) unsafe fn list<'a, T>(
    name: &'static str,
    pointer: *const T,
    count: usize,
) -> Result<&'a [T]> {
    // SAFETY: it is aligned and of a possible size, and the caller vouches for the rest.
    Ok(unsafe { array(name, pointer, count)?.as_ref() })
}

#[inline(always)]
pub(super) unsafe fn list_mut<'a, T>(
    name: &'static str,
    pointer: *mut T,
    count: usize,
) -> Result<&'a mut [T]> {
    // SAFETY: it is aligned and of a possible size, and the caller vouches for the rest.
    Ok(unsafe { array(name, pointer, count)?.as_mut() })
}

/// An array of handles, each of which is checked.
pub(super) unsafe fn path_list<'a>(
    name: &'static str,
    paths: *const *const Path,
    count: usize,
) -> Result<Vec<&'a Path>> {
    // SAFETY: the caller vouches for the array, and for each pointer in it.
    unsafe {
        let paths = list(name, paths, count)?.iter().enumerate();
        memory::try_collect(paths.map(|(index, &path)| item(name, path).map_err(|it| it.at(index))))
    }
}

/// An array of the host's that is only written, item by item. No reference to it is ever made.
pub(super) struct HostArray<T> {
    first: NonNull<T>,
    count: usize,
    /// In bytes.
    stride: usize,
}

impl<T> Output<T> for HostArray<T> {
    #[inline(always)]
    fn room(&self) -> usize {
        self.count
    }

    #[inline(always)]
    fn put(&mut self, index: usize, item: T) {
        assert!(index < self.count);
        // SAFETY: whoever made this vouched for `count` aligned items at this stride.
        unsafe { self.first.byte_add(index * self.stride).write(item) }
    }
}

impl OverlappingOutput for HostArray<[f32; 7]> {
    #[inline(always)]
    fn part(&mut self, start: usize, count: usize) -> impl OverlappingOutput {
        assert!(start < self.count && count <= self.count - start);
        // SAFETY: it is one of the items that whoever made this vouched for.
        Self { first: unsafe { self.first.byte_add(start * self.stride) }, count, ..*self }
    }

    #[inline(always)]
    fn put_overlapping(&mut self, index: usize, first: [f32; 4], last: [f32; 4]) {
        assert!(index < self.count);
        // SAFETY: as in `put`, and both writes lie inside the item.
        unsafe {
            let floats = self.first.byte_add(index * self.stride).cast::<f32>();
            floats.cast().write(first);
            floats.add(3).cast().write(last);
        }
    }
}

#[inline(always)]
pub(super) unsafe fn output<T>(
    name: &'static str,
    pointer: *mut T,
    count: usize,
) -> Result<HostArray<T>> {
    Ok(HostArray { first: array(name, pointer, count)?.cast(), count, stride: size_of::<T>() })
}

/// `count` items of `N` floats that start `stride` bytes apart.
#[inline(always)]
pub(super) unsafe fn strided_output<const N: usize>(
    out: *mut f32,
    count: usize,
    stride: usize,
) -> Result<HostArray<[f32; N]>> {
    if !stride.is_multiple_of(size_of::<f32>()) {
        return Err(Error::new("stride", Cause::Invalid("is not a whole number of floats")));
    }
    let floats = check_stride(stride / size_of::<f32>(), N)?;
    let reach =
        count.checked_sub(1).map_or(0, |gaps| gaps.saturating_mul(floats).saturating_add(N));
    Ok(HostArray { first: array("out", out, reach)?.cast(), count, stride })
}

/// An export that writes one value, and only on success.
#[inline(always)]
pub(super) unsafe fn give<T>(out: *mut T, make: impl FnOnce() -> Result<T>) -> Status {
    guard(
        #[inline(always)]
        || {
            let out = usable("out", out)?;
            // SAFETY: it is not null and is aligned, and the caller vouches for the rest.
            make().map(
                #[inline(always)]
                |value| unsafe { out.write(value) },
            )
        },
    )
}

/// An export that asks a path for one value.
#[inline(always)]
pub(super) unsafe fn ask<T>(
    path: *const Path,
    out: *mut T,
    query: impl FnOnce(&Path) -> Result<T>,
) -> Status {
    // SAFETY: the caller vouches for both pointers.
    unsafe { ask_of("path", path, out, query) }
}

/// An export that asks a handle for one value.
#[inline(always)]
pub(super) unsafe fn ask_of<H, T>(
    name: &'static str,
    handle: *const H,
    out: *mut T,
    query: impl FnOnce(&H) -> Result<T>,
) -> Status {
    #[cold]
    fn refuse<H, T>(name: &'static str, handle: *const H, out: *mut T) -> Status {
        guard(|| usable(name, handle).and(usable("out", out)).map(drop))
    }
    // Testing first keeps the making of an error out of the way of a query of a few nanoseconds.
    if usable(name, handle).is_err() || usable("out", out).is_err() {
        return refuse(name, handle, out);
    }
    // SAFETY: the caller vouches for both pointers.
    unsafe {
        give(
            out,
            #[inline(always)]
            || query(item(name, handle)?),
        )
    }
}

/// A handle for the host to own.
pub(super) fn boxed<T>(value: T) -> Result<*mut T> {
    // A list of one has the layout of a `Box<T>`, but unlike that it can fail without aborting.
    Ok(Box::into_raw(memory::collect([value])?.into_boxed_slice()).cast())
}

/// An export that reads a path at one distance. The answer goes straight to the host.
#[inline(always)]
pub(super) unsafe fn read<'a, R: Reading>(
    path: *const Path,
    distance: f64,
    out: *mut R::Answer,
    reading: impl FnOnce(&'a Path) -> R,
) -> Status {
    struct One<T>(NonNull<T>);
    impl<T> Output<T> for One<T> {
        fn room(&self) -> usize {
            1
        }

        #[inline(always)]
        fn put(&mut self, _: usize, item: T) {
            // SAFETY: it is not null and is aligned, and the caller of `read` vouches for the rest.
            unsafe { self.0.write(item) }
        }
    }
    if usable("path", path).is_err() || usable("out", out).is_err() {
        // SAFETY: it only refuses the pointers.
        return unsafe { ask(path, out, |_| Ok(R::Answer::default())) };
    }
    guard(
        #[inline(always)]
        || {
            // SAFETY: the caller vouches for the pointer.
            let path = unsafe { item("path", path)? };
            path.write_one(reading(path), distance, One(usable("out", out)?))
        },
    )
}

/// An export that makes a path for the host to own.
pub(super) unsafe fn give_path(out: *mut *mut Path, make: impl FnOnce() -> Result<Path>) -> Status {
    // SAFETY: the caller vouches for the pointer.
    unsafe { give(out, || boxed(make()?)) }
}

/// An export that lists answers: it writes those that fit, and counts them all.
pub(super) unsafe fn give_all<T>(
    out: *mut T,
    capacity: usize,
    count: *mut usize,
    find: impl FnOnce(&mut dyn FnMut(T)) -> Result<()>,
) -> Status {
    guard(|| {
        // SAFETY: the caller vouches for the array.
        let (mut out, count) = (unsafe { output("out", out, capacity)? }, usable("count", count)?);
        let mut found = 0;
        find(&mut |answer| {
            if found < capacity {
                out.put(found, answer);
            }
            found += 1;
        })?;
        // SAFETY: it is not null and is aligned, and the caller vouches for the rest.
        unsafe { count.write(found) };
        Ok(())
    })
}
