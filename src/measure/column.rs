//! A list that takes no room while all of its items are the same.

use crate::error::Result;
use crate::memory;

pub(crate) struct Column<T> {
    /// The items before the last run of equal ones.
    head: Vec<T>,
    last: T,
    count: usize,
}

impl<T: Copy + PartialEq> Column<T> {
    /// An empty column, which reads as `usual`.
    pub fn new(usual: T) -> Self {
        Self { head: Vec::new(), last: usual, count: 0 }
    }

    pub fn collect(usual: T, items: impl ExactSizeIterator<Item = T>) -> Result<Self> {
        let (mut column, total) = (Self::new(usual), items.len());
        for item in items {
            column.push(item, total)?;
        }
        Ok(column)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        *self.head.get(index).unwrap_or(&self.last)
    }

    /// Adds an item, of about `expected` in all.
    #[inline(always)]
    pub fn push(&mut self, item: T, expected: usize) -> Result<()> {
        if item != self.last && self.count > 0 {
            let room = expected.max(self.count) - self.head.len();
            memory::reserve(&mut self.head, room)?;
            self.head.resize(self.count, self.last);
        }
        (self.last, self.count) = (item, self.count + 1);
        Ok(())
    }

    pub fn truncate(&mut self, count: usize) {
        if count <= self.head.len() {
            self.head.truncate(count);
            self.last = self.head.pop().unwrap_or(self.last);
        }
        self.count = self.count.min(count);
    }

    pub fn bytes(&self) -> usize {
        memory::bytes(&self.head)
    }
}
