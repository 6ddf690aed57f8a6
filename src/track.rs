//! A number that varies along a distance. Channels, gaps and roll are all tracks.

use crate::error::Result;
use crate::memory;
use bytemuck::{CheckedBitPattern, NoUninit};

/// How a value goes from one key to the next.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Interpolation {
    /// In a straight line.
    #[default]
    Linear = 0,
    /// It holds, then jumps at the next key.
    Stepped = 1,
    /// With a continuous slope, and never beyond the two keys.
    Smooth = 2,
}

/// A value at a place on a path.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Key {
    /// A distance or a knot, as the call's placement says.
    pub at: f64,
    /// The value there.
    pub value: f64,
}

/// The cubic between two keys. Both are by distance, and may lie outside a sliced path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ramp {
    pub from: Key,
    pub to: Key,
    slopes: [f64; 2],
    /// Whether it only holds a neighbour's value, over a piece that was given none.
    pub is_borrowed: bool,
}

/// Ramps, each with the distance from which it applies. The first applies from 0.
#[derive(Debug, Default)]
pub(crate) struct Track {
    pub ramps: Vec<(f64, Ramp)>,
    /// The keys that it was made from, unless it is derived from another track.
    given: Option<(Vec<Key>, Interpolation)>,
    /// Whether it holds speed limits, whose values are read as the speeds that they drive at.
    is_speed: bool,
}

impl Ramp {
    pub(crate) const ZERO: Self = Self {
        from: Key { at: 0.0, value: 0.0 },
        to: Key { at: 1.0, value: 0.0 },
        slopes: [0.0; 2],
        is_borrowed: false,
    };

    pub fn constant(value: f64) -> Self {
        Self::linear(Key { at: 0.0, value }, Key { at: 1.0, value })
    }

    pub fn linear(from: Key, to: Key) -> Self {
        Self { from, to, slopes: [secant(from, to); 2], is_borrowed: false }
    }

    pub fn borrowed(value: f64) -> Self {
        Self { is_borrowed: true, ..Self::constant(value) }
    }

    pub fn with_slopes(self, slopes: [f64; 2]) -> Self {
        Self { slopes, ..self }
    }

    pub fn secant(&self) -> f64 {
        secant(self.from, self.to)
    }

    pub fn is_constant(&self) -> bool {
        self.from.value == self.to.value
    }

    /// Exact at both keys, and never beyond them.
    #[inline]
    pub fn value(&self, distance: f64) -> f64 {
        let Self { from, to, slopes, .. } = *self;
        if self.is_constant() || distance >= to.at {
            return to.value;
        }
        let (width, rise) = (to.at - from.at, to.value - from.value);
        let u = ((distance - from.at) / width).max(0.0);
        let bow = (slopes[0] * width - rise) * (1.0 - u) - (slopes[1] * width - rise) * u;
        let value = from.value + u * (rise + (1.0 - u) * bow);
        value.max(from.value.min(to.value)).min(from.value.max(to.value))
    }

    /// The speed that it drives at, where `carry` is what rounding left out of the distance. Its
    /// square is linear, which is steady acceleration, so 0 is left and reached in finite time.
    #[inline]
    pub fn speed(&self, distance: f64, carry: f64) -> f64 {
        let Self { from, to, .. } = self;
        // Each weight is exact near the other key, where the speed may be 0.
        let gone = ((distance - from.at) + carry).max(0.0);
        let left = ((to.at - distance) - carry).max(0.0);
        if self.is_constant() || left == 0.0 {
            return to.value.abs();
        }
        ((from.value * from.value * left + to.value * to.value * gone) / (gone + left)).sqrt()
    }

    #[inline]
    pub fn slope(&self, distance: f64) -> f64 {
        let Self { from, to, slopes, .. } = *self;
        if self.is_constant() {
            return 0.0;
        }
        let u = ((distance - from.at) / (to.at - from.at)).clamp(0.0, 1.0);
        slopes[0] * (1.0 - u) * (1.0 - 3.0 * u)
            + slopes[1] * u * (3.0 * u - 2.0)
            + self.secant() * 6.0 * u * (1.0 - u)
    }

    /// The largest size of its values between two distances.
    pub fn largest_between(&self, from: f64, to: f64) -> f64 {
        self.value(from).abs().max(self.value(to).abs())
    }

    pub fn shifted(mut self, by: f64) -> Self {
        self.from.at += by;
        self.to.at += by;
        self
    }
}

fn secant(from: Key, to: Key) -> f64 {
    let slope = (to.value - from.value) / (to.at - from.at);
    if slope.is_finite() { slope } else { 0.0 }
}

/// The rate at a key between two others, given with their sizes: the harmonic mean where they
/// agree and zero where they oppose, so that nothing overshoots.
pub(crate) fn gentle_rate<V>((before, before_size): (V, f64), (after, after_size): (V, f64)) -> V
where
    V: std::ops::Mul<f64, Output = V> + std::ops::Add<Output = V>,
{
    let total = (before_size + after_size).max(f64::MIN_POSITIVE);
    before * (after_size / total) + after * (before_size / total)
}

pub(crate) fn gentle_slope(before: f64, after: f64) -> f64 {
    gentle_rate((before, before.abs()), (after, after.abs()))
}

impl Track {
    /// From keys sorted by distance. With `lap`, the last key leads on to the first a lap later,
    /// which is that far along and that much higher. Without it, the end values hold.
    pub fn new(
        keys: &[Key],
        interpolation: Interpolation,
        length: f64,
        lap: Option<Key>,
    ) -> Result<Self> {
        let count = keys.len() as isize;
        let key = |index: isize| match lap {
            Some(lap) => {
                let (key, laps) =
                    (keys[index.rem_euclid(count) as usize], index.div_euclid(count) as f64);
                Key { at: key.at + laps * lap.at, value: key.value + laps * lap.value }
            }
            None => keys[index.clamp(0, count - 1) as usize],
        };
        let slope = |index: isize| {
            // A key given twice, as at both ends of a closed path, is one key unless it jumps.
            let before = index - 1 - isize::from(key(index - 1) == key(index));
            let after = index + 1 + isize::from(key(index + 1) == key(index));
            gentle_slope(secant(key(before), key(index)), secant(key(index), key(after)))
        };
        let mut track = Self {
            ramps: memory::with_capacity(keys.len() + 1)?,
            given: Some((memory::collect(keys.iter().copied())?, interpolation)),
            is_speed: false,
        };
        for index in -1..count {
            let (from, to) = (key(index), key(index + 1));
            let ramp = match interpolation {
                Interpolation::Stepped => Ramp::constant(from.value),
                _ if to.at <= from.at => Ramp::constant(from.value),
                Interpolation::Linear => Ramp::linear(from, to),
                Interpolation::Smooth => {
                    Ramp::linear(from, to).with_slopes([slope(index), slope(index + 1)])
                }
            };
            track.push(if index < 0 { 0.0 } else { from.at.min(length) }, ramp)?;
        }
        Ok(track)
    }

    /// From speeds in order of distance, from one end of the path to the other.
    pub fn of_speeds(keys: impl ExactSizeIterator<Item = Key> + Clone) -> Result<Self> {
        let ramps = memory::with_capacity(keys.len())?;
        let mut track = Self { ramps, given: None, is_speed: true };
        for (from, to) in keys.clone().zip(keys.skip(1)).filter(|(from, to)| to.at > from.at) {
            track.push(from.at, Ramp::linear(from, to))?;
        }
        memory::trim(&mut track.ramps);
        Ok(track)
    }

    fn emptied(&self) -> Result<Self> {
        let ramps = memory::with_capacity(self.ramps.len())?;
        Ok(Self { ramps, given: None, is_speed: self.is_speed })
    }

    /// Adds a ramp, in place of any that would apply nowhere.
    pub fn push(&mut self, start: f64, ramp: Ramp) -> Result<()> {
        while self.ramps.pop_if(|last| last.0 >= start).is_some() {}
        match self.ramps.last() {
            Some((_, last))
                if last.is_constant()
                    && ramp.is_constant()
                    && (last.to.value, last.is_borrowed) == (ramp.to.value, ramp.is_borrowed) =>
            {
                Ok(())
            }
            _ => memory::push(&mut self.ramps, (start, ramp)),
        }
    }

    /// The ramp that applies at a distance.
    #[inline]
    pub fn index(&self, distance: f64) -> usize {
        self.ramps.partition_point(|ramp| ramp.0 <= distance).saturating_sub(1)
    }

    #[inline]
    pub fn value(&self, distance: f64) -> f64 {
        self.read(&self.ramps[self.index(distance)].1, distance)
    }

    #[inline]
    fn read(&self, ramp: &Ramp, distance: f64) -> f64 {
        if self.is_speed { ramp.speed(distance, 0.0) } else { ramp.value(distance) }
    }

    pub fn speed(&self, distance: f64) -> f64 {
        self.ramps[self.index(distance)].1.speed(distance, 0.0)
    }

    /// Adds the stretch of `source` from `from` to `to`, starting at `offset`.
    pub fn append(&mut self, source: &Self, from: f64, to: f64, offset: f64) -> Result<()> {
        self.is_speed = source.is_speed && (self.is_speed || self.ramps.len() <= 1);
        for &(start, ramp) in &source.ramps[source.index(from)..=source.index(to)] {
            self.push(offset + (start.max(from) - from), ramp.shifted(offset - from))?;
        }
        Ok(())
    }

    pub fn reversed(&self, length: f64) -> Result<Self> {
        let mut track = self.emptied()?;
        let mirror = |key: Key| Key { at: length - key.at, ..key };
        let mut end = length;
        for &(start, ramp @ Ramp { from, to, slopes, .. }) in self.ramps.iter().rev() {
            let ramp = Ramp {
                from: mirror(to),
                to: mirror(from),
                slopes: [-slopes[1], -slopes[0]],
                ..ramp
            };
            track.push(length - end, ramp)?;
            end = start;
        }
        Ok(track)
    }

    /// The ramp that applies from a distance, and the distance at which the next takes over.
    #[inline]
    pub fn ramp_from(&self, distance: f64) -> (Ramp, f64) {
        let index = self.index(distance);
        (self.ramps[index].1, self.ramps.get(index + 1).map_or(f64::INFINITY, |next| next.0))
    }

    /// Each ramp that applies anywhere on a path this long, with where.
    pub fn stretches(&self, length: f64) -> impl Iterator<Item = ([f64; 2], Ramp)> {
        let ends = self.ramps.iter().skip(1).map(|next| next.0).chain([length]);
        let all = self
            .ramps
            .iter()
            .zip(ends)
            .map(move |(&(from, ramp), to)| ([from, to.min(length)], ramp));
        all.filter(|([from, to], _)| to > from)
    }

    /// The largest size of any value.
    pub fn largest(&self) -> f64 {
        self.ramps
            .iter()
            .fold(0.0, |most, (_, ramp)| ramp.from.value.abs().max(ramp.to.value.abs()).max(most))
    }

    /// The same values on other distances. `key` is `place`, carried on past the path's ends.
    pub fn mapped(&self, place: impl Fn(f64) -> f64, key: impl Fn(f64) -> f64) -> Result<Self> {
        let mut track = self.emptied()?;
        for &(start, ramp @ Ramp { from, to, slopes, .. }) in &self.ramps {
            let moved =
                Ramp::linear(Key { at: key(from.at), ..from }, Key { at: key(to.at), ..to });
            let ramp = match moved.to.at - moved.from.at {
                _ if ramp.is_constant() => ramp,
                width if width > 0.0 => {
                    moved.with_slopes(slopes.map(|slope| slope * (to.at - from.at) / width))
                }
                _ => Ramp::constant(to.value),
            };
            track.push(place(start), ramp)?;
        }
        Ok(track)
    }

    /// Gives `visit` keys that make it again on a path this long, and returns their interpolation.
    pub fn keys(&self, length: f64, mut visit: impl FnMut(Key)) -> Interpolation {
        /// Lines over this many equal parts of a smooth ramp are within 1e-4 of its rise.
        const PARTS: f64 = 128.0;
        if let Some((keys, interpolation)) = &self.given {
            keys.iter().copied().for_each(visit);
            return *interpolation;
        }
        let mut last = None;
        let mut add = |key: Key| {
            if last.replace(key) != Some(key) {
                visit(key);
            }
        };
        for ([from, to], ramp) in self.stretches(length) {
            let is_line =
                ramp.slopes.iter().all(|slope| (slope - ramp.secant()).abs() <= 1e-9 * slope.abs());
            let parts = if is_line {
                1.0
            } else {
                libm::ceil(PARTS * (to - from) / (ramp.to.at - ramp.from.at)).clamp(1.0, PARTS)
            };
            let places = (0..parts as u32).map(|part| from + (to - from) * f64::from(part) / parts);
            places.chain([to]).for_each(|at| add(Key { at, value: self.read(&ramp, at) }));
        }
        add(Key { at: length, value: self.value(length) });
        Interpolation::Linear
    }

    pub fn bytes(&self) -> usize {
        memory::bytes(&self.ramps) + self.given.as_ref().map_or(0, |given| memory::bytes(&given.0))
    }
}
