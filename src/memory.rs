//! Allocations that fail with an error instead of ending the host.

use crate::error::{Cause, Error, Result};
use triomphe::Arc;

pub(crate) fn out_of_memory<E>(_: E) -> Error {
    Error::new("path", Cause::OutOfMemory)
}

pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(out_of_memory)?;
    Ok(items)
}

#[inline(always)]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(out_of_memory)
}

#[inline(always)]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

pub(crate) fn collect<T>(source: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    try_collect(source.into_iter().map(Ok))
}

pub(crate) fn try_collect<T>(source: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let source = source.into_iter();
    let (least, most) = source.size_hint();
    let mut items = with_capacity(most.unwrap_or(least))?;
    for item in source {
        push(&mut items, item?)?;
    }
    Ok(items)
}

/// The standard `Arc` has no way to fail but to abort.
pub(crate) fn share<T>(value: T) -> Result<Arc<T>> {
    Arc::try_new(value).map_err(out_of_memory)
}

/// Gives back spare room, if there is memory for the copy. `shrink_to_fit` would abort without it.
pub(crate) fn trim<T: Copy>(items: &mut Vec<T>) {
    // Copying is not worth it for a little spare room.
    if items.capacity() > items.len() + items.len() / 32
        && let Ok(mut exact) = with_capacity(items.len())
    {
        exact.extend_from_slice(items);
        *items = exact;
    }
}

/// The bytes that a vector holds on the heap.
pub(crate) fn bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
