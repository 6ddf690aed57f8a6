//! Advancing the followers of a crowd. It knows nothing of poses.

use crate::follow::event::EventBuffer;
use crate::follow::follower::Follower;
use crate::follow::glide::Course;
use crate::path::Path;
use fearless_simd::Simd;

/// One step of checked followers, made in the order of their indices.
pub(super) struct Advance<'a, 'b> {
    pub dt: f64,
    pub events: &'a mut EventBuffer<'b>,
    /// The index of the first follower that a full buffer has left waiting.
    pub first_waiting: Option<usize>,
}

impl Advance<'_, '_> {
    /// Advances followers that start at the index `start`, and writes their distances.
    #[inline(always)]
    pub fn block<S: Simd>(
        &mut self,
        simd: S,
        path: &Path,
        followers: &mut [Follower],
        start: usize,
        distances: &mut [f64],
    ) {
        let (course, dt) = (Course::of(path), self.dt);
        let (fours, rest) = followers.as_chunks_mut();
        let whole = 4 * fours.len();
        let mut index = start;
        for (four, distances) in fours.iter_mut().zip(distances.as_chunks_mut().0) {
            let glided = match course.markers {
                [] => course.unmarked().glide_four(simd, four, dt),
                _ => course.glide_four(simd, four, dt),
            };
            match glided {
                Some(glided) => *distances = glided,
                None => self.each(path, four, index, distances),
            }
            index += 4;
        }
        self.each(path, rest, index, &mut distances[whole..]);
    }

    #[cold]
    fn each(
        &mut self,
        path: &Path,
        followers: &mut [Follower],
        start: usize,
        distances: &mut [f64],
    ) {
        for ((follower, distance), index) in followers.iter_mut().zip(distances).zip(start..) {
            self.one(path, follower, index);
            *distance = follower.distance;
        }
    }

    #[inline]
    pub fn one(&mut self, path: &Path, follower: &mut Follower, index: usize) {
        match Course::of(path).glide(follower, self.dt) {
            Some(glide) => glide.apply(follower),
            None => self.walk(path, follower, index),
        }
    }

    #[inline(never)]
    fn walk(&mut self, path: &Path, follower: &mut Follower, index: usize) {
        self.events.index = index as u64;
        if !follower.update(|state| state.advance_or_hold(path, self.dt, self.events)) {
            self.first_waiting.get_or_insert(index);
        }
    }
}
