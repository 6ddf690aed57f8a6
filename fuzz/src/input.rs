//! Turns bytes into arguments. Most bytes give plausible values, so that calls succeed and reach
//! deep states; the rest give hostile ones.

use arcway::{DQuat, DVec3, Path};
use bytemuck::Pod;
use std::cell::Cell;

/// Limits, thresholds and the edges of what doubles hold. Each is used with either sign.
#[rustfmt::skip]
const EDGES: [f64; 28] = [
    0.0, 5e-324, f64::MIN_POSITIVE, 1e-300, 1e-200, 1e-160, 1e-100, 1e-80, 1e-40, 1e-20,
    f64::EPSILON, 1e-12, 1e-10, 1e-9, 1e-6, 1e-3, 1e4, 1e6, 1e8, 1e9, 1e15, 1e19, 1e39, 1e155, 1e300,
    f64::MAX, f64::INFINITY, f64::NAN,
];
/// The ends of the ranges that arguments are allowed.
const EXTREMES: [f64; 10] = [5e-324, 1e-300, 1e-150, 1e-9, 1e-6, 10.0, 1e6, 1e9, -1e9, 1e15];

/// The bytes that are left. Past their end it reads zeros.
pub struct Input<'a> {
    bytes: Cell<&'a [u8]>,
    /// While set, half of all numbers are extreme but allowed, so that extremes meet each other.
    pub extreme: Cell<bool>,
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes: Cell::new(bytes), extreme: Cell::new(false) }
    }

    pub fn is_used_up(&self) -> bool {
        self.bytes.get().is_empty()
    }

    pub fn byte(&self) -> u8 {
        let (&first, rest) = self.bytes.get().split_first().unwrap_or((&0, &[]));
        self.bytes.set(rest);
        first
    }

    pub fn below(&self, count: usize) -> usize {
        usize::from(self.byte()) % count
    }

    pub fn flag(&self) -> bool {
        self.below(2) == 1
    }

    pub fn rarely(&self) -> bool {
        self.byte() >= 240
    }

    /// One of an enum's `count` values, or rarely none of them.
    pub fn choice(&self, count: i32) -> i32 {
        match self.byte() {
            252 => count,
            253 => -1,
            254 => i32::MIN,
            255 => i32::MAX,
            byte => i32::from(byte) % count,
        }
    }

    /// Mostly `plausible` of a byte below 208.
    fn number_or(&self, plausible: impl FnOnce(f64) -> f64) -> f64 {
        match self.byte() {
            byte @ 104..208 if self.extreme.get() => EXTREMES[usize::from(byte) % EXTREMES.len()],
            byte @ ..208 => plausible(byte.into()),
            208..216 => plausible(self.below(208) as f64) + self.edge(),
            216..224 => plausible(self.below(208) as f64) * self.edge(),
            224..248 => self.edge(),
            248..250 => self.edge().next_up(),
            250..252 => self.edge().next_down(),
            252.. => f64::from_le_bytes([(); 8].map(|()| self.byte())),
        }
    }

    fn edge(&self) -> f64 {
        let index = self.below(2 * EDGES.len());
        EDGES[index / 2] * [1.0, -1.0][index % 2]
    }

    /// Mostly a small whole number, so that points coincide and line up.
    pub fn number(&self) -> f64 {
        self.number_or(|byte| (byte + 6.0) % 13.0 - 6.0)
    }

    /// Mostly from 0 to `most`, and often exactly either.
    pub fn up_to(&self, most: f64) -> f64 {
        self.number_or(|byte| (byte / 192.0).min(1.0) * most)
    }

    pub fn distance(&self, path: &Path) -> f64 {
        if self.rarely() {
            let knot = path.knot_distance(self.below(8)).unwrap_or_default();
            return knot + self.edge();
        }
        self.up_to(path.length())
    }

    pub fn vector(&self) -> DVec3 {
        DVec3::new(self.number(), self.number(), self.number())
    }

    /// Points of any size and place, some of which all but repeat an earlier one.
    pub fn points(&self, count: usize) -> Vec<DVec3> {
        let power = |most: usize| (0..self.below(most + 1)).fold(1.0_f64, |power, _| power * 10.0);
        let scale = match self.below(8) {
            5 => power(8),
            6 => power(15).recip(),
            7 => power(110).recip(),
            _ => 1.0,
        };
        let shift = if self.below(4) == 3 { DVec3::splat(0.3 * power(9)) } else { DVec3::ZERO };
        let mut squash = DVec3::ONE;
        if self.flag() {
            squash[self.below(3)] = if self.flag() { power(18).recip() } else { 0.0 };
        }
        let mut points: Vec<DVec3> = Vec::new();
        for index in 0..count {
            let vector = self.vector() * squash * scale;
            points.push(match self.below(4) {
                3 if index > 0 => points[index - 1 - self.below(index.min(4))] + vector / power(20),
                _ => shift + vector,
            });
        }
        points
    }

    pub fn rotation(&self) -> DQuat {
        let rotation =
            DQuat::from_xyzw(self.number(), self.number(), self.number(), self.up_to(6.0));
        if self.rarely() { rotation } else { rotation.normalize() }
    }

    pub fn list<T>(&self, most: usize, item: impl FnMut() -> T) -> Vec<T> {
        std::iter::repeat_with(item).take(self.below(most + 1)).collect()
    }

    /// A pointer that is rarely null.
    pub fn pointer<T>(&self, item: &T) -> *const T {
        if self.byte() == 255 { std::ptr::null() } else { item }
    }

    /// Null half the time, for the arguments that allow it.
    pub fn optional<T>(&self, item: &T) -> *const T {
        if self.flag() { item } else { std::ptr::null() }
    }

    /// The start of an array, rarely null.
    pub fn array<T>(&self, items: &[T]) -> *const T {
        if self.byte() == 255 { std::ptr::null() } else { items.as_ptr() }
    }

    /// The length of an array, or rarely one that no array can have.
    pub fn count<T>(&self, items: &[T]) -> usize {
        if self.byte() == 255 { usize::MAX - self.below(4) } else { items.len() }
    }

    /// Overwrites one field of plain data, or part of one.
    pub fn damage<T: Pod>(&self, data: &mut T) {
        self.damage_words(bytemuck::cast_slice_mut(std::slice::from_mut(data)));
    }

    pub fn damage_words(&self, words: &mut [u64]) {
        let word = &mut words[self.below(words.len())];
        match self.below(5) {
            0 => *word = self.number().to_bits(),
            1 => *word ^= 1 << self.below(64),
            2 => *word = [0, 1, u64::MAX, u64::MAX / 2, u64::MAX / 2 + 1][self.below(5)],
            half => bytemuck::cast_mut::<_, [i32; 2]>(word)[half % 2] = self.choice(64),
        }
    }
}
