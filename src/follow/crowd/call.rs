//! Advancing many followers, and writing their poses, in one call.

use super::advance::Advance;
use super::baked::pose_from_baked;
use super::check::{Extras, Followers, Unchecked};
use super::poses::{Doubles, Floats, NoPoses, PoseOutput, Poser, pose_one, pose_plainly};
use super::scattered::advance_and_pose_scattered;
use super::source::Source;
use crate::baked::Baked;
use crate::error::{Cause, Error, Result, in_range};
use crate::follow::event::{Event, EventBuffer, Listener, Step};
use crate::follow::follower::Follower;
use crate::follow::motion::MAX_STEP;
use crate::follow::state::Held;
use crate::frame::Pose;
use crate::output::{Output, Strided};
use crate::path::Path;
use fearless_simd::{Level, Simd, dispatch};
use glam::DVec3;
use std::ops::Range;

/// This many are advanced and then posed, while they are still in the cache.
const BLOCK: usize = 256;
/// Fewer followers than this are quicker one at a time than through a block.
const FEW: usize = 16;

/// Where a crowd's poses go. Each is the one that [`Follower::pose`] gives.
#[derive(Debug)]
pub enum CrowdPoses<'a> {
    /// Nowhere.
    None,
    /// One pose for each follower.
    Doubles(&'a mut [Pose]),
    /// x, y and z, then the quaternion's x, y, z and w.
    Floats(FloatPoses<'a>),
    /// x and y, then the cosine and sine of the angle from +X towards +Y. It needs a 2D path.
    Planar(FloatPoses<'a>),
}

/// An engine's array of floats.
#[derive(Debug)]
pub struct FloatPoses<'a> {
    /// Positions are relative to this.
    pub origin: DVec3,
    /// The array.
    pub out: &'a mut [f32],
    /// The floats from the start of one pose to the start of the next.
    pub stride: usize,
}

impl<'a> FloatPoses<'a> {
    fn output<const N: usize>(self) -> Result<Floats<Strided<'a, N>, N>> {
        Ok(Floats { origin: self.origin, out: Strided::new(self.out, self.stride)? })
    }
}

impl Path {
    /// Advances every follower by `dt` seconds, with the bits of [`Follower::advance`], and writes
    /// its pose. `on_event` gets the events in order of follower, each with its index.
    pub fn advance_crowd_with(
        &self,
        followers: &mut [Follower],
        dt: f64,
        poses: CrowdPoses,
        on_event: impl FnMut(Event),
    ) -> Result<()> {
        advance_slice(Source::Shared(self, None), followers, dt, poses, &mut Listener(on_event))
            .map(drop)
    }

    /// The same with a buffer. A follower whose event does not fit waits there and keeps the time
    /// that it is owed. The step then has `more`, and a `time_left` of 0 to call again with. Such a
    /// call touches only the followers that it has room for, unless it is the last.
    pub fn advance_crowd(
        &self,
        followers: &mut [Follower],
        dt: f64,
        poses: CrowdPoses,
        mut events: &mut [Event],
    ) -> Result<Step> {
        advance_slice(Source::Shared(self, None), followers, dt, poses, &mut events)
    }

    /// As [`Self::advance_crowd_with`], with each follower on the path at its own index. A path may
    /// be listed many times.
    pub fn advance_on_paths_with(
        paths: &[&Path],
        followers: &mut [Follower],
        dt: f64,
        poses: CrowdPoses,
        on_event: impl FnMut(Event),
    ) -> Result<()> {
        advance_slice(scattered(&paths, followers)?, followers, dt, poses, &mut Listener(on_event))
            .map(drop)
    }

    /// The same with a buffer, as [`Self::advance_crowd`].
    pub fn advance_on_paths(
        paths: &[&Path],
        followers: &mut [Follower],
        dt: f64,
        poses: CrowdPoses,
        mut events: &mut [Event],
    ) -> Result<Step> {
        advance_slice(scattered(&paths, followers)?, followers, dt, poses, &mut events)
    }
}

impl Baked {
    /// As [`Path::advance_crowd_with`] on the path that this was baked from, with poses read from
    /// here. Floats are relative to the origin in `poses`, whichever one this was baked with.
    pub fn advance_crowd_with(
        &self,
        path: &Path,
        followers: &mut [Follower],
        dt: f64,
        poses: CrowdPoses,
        on_event: impl FnMut(Event),
    ) -> Result<()> {
        advance_slice(
            Source::Shared(path, Some(self)),
            followers,
            dt,
            poses,
            &mut Listener(on_event),
        )
        .map(drop)
    }

    /// The same with a buffer, as [`Path::advance_crowd`].
    pub fn advance_crowd(
        &self,
        path: &Path,
        followers: &mut [Follower],
        dt: f64,
        poses: CrowdPoses,
        mut events: &mut [Event],
    ) -> Result<Step> {
        advance_slice(Source::Shared(path, Some(self)), followers, dt, poses, &mut events)
    }
}

fn scattered<'a>(paths: &'a &[&Path], followers: &[Follower]) -> Result<Source<'a>> {
    if paths.len() != followers.len() {
        let cause = Cause::WrongCount { count: paths.len(), rule: "one for each follower" };
        return Err(Error::new("paths", cause));
    }
    Ok(Source::Scattered(paths))
}

fn advance_slice(
    source: Source,
    mut followers: &mut [Follower],
    dt: f64,
    poses: CrowdPoses,
    events: &mut dyn Output<Event>,
) -> Result<Step> {
    let followers = &mut followers;
    match poses {
        CrowdPoses::None => advance_crowd(source, followers, dt, NoPoses, events),
        CrowdPoses::Doubles(out) => advance_crowd(source, followers, dt, Doubles(out), events),
        CrowdPoses::Floats(to) => advance_crowd(source, followers, dt, to.output::<7>()?, events),
        CrowdPoses::Planar(to) => advance_crowd(source, followers, dt, to.output::<4>()?, events),
    }
}

pub(crate) fn advance_crowd<P: PoseOutput>(
    source: Source,
    crowd: &mut dyn Followers,
    dt: f64,
    mut poses: P,
    events: &mut dyn Output<Event>,
) -> Result<Step> {
    let dt = in_range("dt", dt, 0.0, MAX_STEP)?;
    let (count, events) = (crowd.unchecked().len(), &mut EventBuffer::new(events));
    if let Source::Shared(path, baked) = source {
        P::check_path(path)?;
        baked.map_or(Ok(()), |baked| baked.check_source(path))?;
    }
    poses.check(count)?;
    let part = if dt == 0.0 { next_part(source, crowd.unchecked(), events)? } else { None };
    let range = part.clone().unwrap_or(0..count);

    // All are checked first, so that a failed call changes nothing.
    if part.is_some() {
        crowd.checked(source, 0..1)?;
    }
    let (mut followers, extras) = crowd.checked(source, range.clone())?;
    let (mut advance, start) = (Advance { dt, events, first_waiting: None }, range.start);
    match source {
        Source::Shared(path, baked) => dispatch!(path.level(), simd => {
            advance_and_pose(simd, (path, baked), followers, start, &mut advance, extras, &mut poses)
        })?,
        Source::Scattered(paths) => {
            let paths = paths.checked(range)?;
            for (path, index) in paths.iter().zip(start..) {
                P::check_path(path).map_err(|error| Error::new("paths", error.cause).at(index))?;
            }
            let level = paths.first().map_or(Level::baseline(), |path| path.level());
            dispatch!(level, simd => {
                advance_and_pose_scattered(simd, paths, followers, start, &mut advance, &mut poses)
            })?;
        }
    }

    let first_waiting = advance.first_waiting;
    if start > 0 {
        followers = crowd.checked(source, 0..1)?.0;
    }
    if let Some(first) = followers.first_mut() {
        let note = first_waiting.filter(|_| count > BLOCK).map_or(0, |index| index + 1);
        first.memory_mut().first_waiting = note.try_into().unwrap_or(0);
    }
    Ok(events.step(0.0, first_waiting.is_some()))
}

/// The followers that fill the buffer again in a call that goes on with a step. None if it is not
/// such a call, or will be the last: that one takes in all that the host has done meanwhile.
///
/// Passing over the whole crowd for each buffer of events would take the square of its size.
fn next_part(
    source: Source,
    crowd: &[Unchecked],
    events: &EventBuffer,
) -> Result<Option<Range<usize>>> {
    let note = crowd.first().map_or(0, |first| first.memory.first_waiting as usize);
    let Some(start) = note.checked_sub(1) else { return Ok(None) };
    let mut trial = events.for_trial();
    for (index, follower) in crowd.iter().enumerate().skip(start) {
        if follower.memory.held() == Held::Nothing {
            continue;
        }
        let path = source.path(index)?;
        if !follower.check(path, index)?.state().catch_up(path, &mut trial) {
            return Ok(Some(start..index + 1));
        }
    }
    Ok(None)
}

#[inline(always)]
fn advance_and_pose<S: Simd, P: PoseOutput>(
    simd: S,
    (path, baked): (&Path, Option<&Baked>),
    followers: &mut [Follower],
    start: usize,
    advance: &mut Advance,
    extras: Extras,
    out: &mut P,
) -> Result<()> {
    if followers.len() < FEW && baked.is_none() {
        for (follower, index) in followers.iter_mut().zip(start..) {
            advance.one(path, follower, index);
            if P::IS_WANTED {
                pose_one(simd, path, follower, index, out)?;
            }
        }
        return Ok(());
    }
    let mut distances = [0.0; BLOCK];
    let mut poser = None;
    if P::IS_WANTED && baked.is_none() && (extras.offsets || extras.turns) {
        poser = Some(Poser::<S, BLOCK>::new(simd, extras));
    }
    for (followers, start) in followers.chunks_mut(BLOCK).zip((start..).step_by(BLOCK)) {
        let distances = &mut distances[..followers.len()];
        advance.block(simd, path, followers, start, distances);
        match (&mut poser, baked) {
            _ if !P::IS_WANTED => {}
            (_, Some(baked)) => {
                pose_from_baked(simd, (path, baked), (followers, distances), start, extras, out)?;
            }
            (Some(poser), None) => poser.pose(path, followers, distances, start, out)?,
            (None, None) => pose_plainly(simd, path, distances, start, out),
        }
    }
    Ok(())
}
