//! Everything that a host asks of one follower. Each call checks, and hands the work on.

use super::drive::{
    Acceleration, Coaster, Coasting, DriveSettings, Driver, Easing, GoTo, Playhead, Timed,
    TimedDrive, Trip,
};
use super::event::{Event, EventBuffer, Listener, Outcome, Step};
use super::facing::{Facing, Upright, faced};
use super::follower::Follower;
use super::format_1::FollowerFormat1;
use super::glide::Course;
use super::motion::{MAX_STEP, Motion, Wrap};
use super::offset::offset_pose;
use super::passed::End;
use super::rebind::Rebind;
use super::state::Stop;
use super::tracker::Tracker;
use crate::error::{Cause, Choices, Error, Result, in_range, in_world};
use crate::frame::Pose;
use crate::output::Output;
use crate::path::Path;
use glam::DVec3;

/// # Moving
impl Follower {
    /// Advances by `dt` seconds, and gives `on_event` each thing that it passes.
    #[inline]
    pub fn advance_with(
        &mut self,
        path: &Path,
        dt: f64,
        on_event: impl FnMut(Event),
    ) -> Result<Outcome> {
        self.advance_into(path, dt, Listener(on_event)).map(Outcome::from)
    }

    /// Advances by `dt` seconds and writes what it passes. An empty buffer discards events.
    ///
    /// While the step has `more`, call again with its `time_left`.
    #[inline]
    pub fn advance(&mut self, path: &Path, dt: f64, events: &mut [Event]) -> Result<Step> {
        self.advance_into(path, dt, events)
    }

    #[inline(always)]
    pub(crate) fn advance_into(
        &mut self,
        path: &Path,
        dt: f64,
        mut events: impl Output<Event>,
    ) -> Result<Step> {
        // If this gave a `Step`, a glide's would go through the same memory, and take twice as long.
        #[inline(never)]
        fn walk(
            follower: &mut Follower,
            path: &Path,
            dt: f64,
            events: &mut dyn Output<Event>,
        ) -> (usize, f64, bool, bool) {
            let step =
                follower.update(|state| state.advance(path, dt, &mut EventBuffer::new(events)));
            (step.event_count, step.time_left, step.more, step.ended)
        }
        self.check(path)?;
        let dt = in_range("dt", dt, 0.0, MAX_STEP)?;
        let Some(glide) = Course::of(path).glide(self, dt) else {
            let (event_count, time_left, more, ended) = walk(self, path, dt, &mut events);
            return Ok(Step { event_count, time_left, more, ended, distance_left: 0.0 });
        };
        glide.apply(self);
        Ok(Step::default())
    }

    /// Goes a signed distance in its `direction`, and gives `on_event` each thing that it passes.
    /// Its speed and rate play no part.
    pub fn move_with(
        &mut self,
        path: &Path,
        distance: f64,
        on_event: impl FnMut(Event),
    ) -> Result<Outcome> {
        self.move_into(path, distance, &mut Listener(on_event)).map(Outcome::from)
    }

    /// The same with a buffer. While the step has `more`, call again with its `distance_left`.
    pub fn move_by(
        &mut self,
        path: &Path,
        distance: f64,
        mut events: &mut [Event],
    ) -> Result<Step> {
        self.move_into(path, distance, &mut events)
    }

    pub(crate) fn move_into(
        &mut self,
        path: &Path,
        distance: f64,
        events: &mut dyn Output<Event>,
    ) -> Result<Step> {
        self.check(path)?;
        let distance = in_range("distance", distance, -MAX_STEP, MAX_STEP)?;
        Ok(self.update(|state| state.move_by(path, distance, &mut EventBuffer::new(events))))
    }

    /// Goes to a distance on this path or on another, and skips what lies between. A distance
    /// past an end is clamped, wrapped or folded as `wrap` says, and whole laps are counted.
    pub fn place(&mut self, path: &Path, distance: f64) -> Result<()> {
        let mut placed = Self { distance, version: path.version(), ..*self };
        placed.check(path)?;
        placed.update(|state| {
            if self.version != path.version() {
                state.stop = Stop::None;
            }
            state.place(path, distance);
        });
        *self = placed;
        Ok(())
    }

    /// Moves to an edited path, with any stop that it is heading for. It keeps its speed and
    /// drive. A place past an end becomes that end.
    ///
    /// Markers with the same ids in the same order are the same markers. One that the edit carries
    /// past the follower is reported in its next step, and one carried back is not repeated.
    pub fn rebind(&mut self, path: &Path, policy: Rebind) -> Result<()> {
        Self { version: path.version(), ..*self }.check(path)?;
        policy.check(self.version)?;
        let mut state = self.state();
        state.rebind(path, policy)?;
        state.retime(&self.state(), path, policy)?;
        self.version = path.version();
        self.store(&state);
        Ok(())
    }
}

/// # Tracking a moving point
impl Follower {
    /// Advances by `dt` seconds towards the path's nearest place to `target`, within the tracker's
    /// limits, whatever its drive and `wrap`. It changes to another leg of the path when that is
    /// clearly nearer.
    ///
    /// ```
    /// use arcway::{DVec3, Follower, Path, PathOptions, Tracker};
    ///
    /// let rail = Path::from_polyline(&[DVec3::ZERO, DVec3::X * 50.0], &PathOptions::default())?;
    /// let mut camera = Follower::new(&rail);
    /// let mut tracker = Tracker { top_speed: 8.0, ..Tracker::default() };
    ///
    /// let hero = DVec3::new(30.0, -5.0, 4.0);
    /// camera.track_with(&rail, &mut tracker, hero, 1.0, |_| {})?;
    /// assert_eq!(camera.speed, 8.0);
    /// let view = rail.look_at(camera.distance, hero, None)?;
    /// # Ok::<(), arcway::Error>(())
    /// ```
    pub fn track_with(
        &mut self,
        path: &Path,
        tracker: &mut Tracker,
        target: DVec3,
        dt: f64,
        on_event: impl FnMut(Event),
    ) -> Result<Outcome> {
        self.track_into(path, tracker, target, dt, &mut Listener(on_event)).map(Outcome::from)
    }

    /// The same with a buffer. While the step has `more`, call again with its `time_left`.
    pub fn track(
        &mut self,
        path: &Path,
        tracker: &mut Tracker,
        target: DVec3,
        dt: f64,
        mut events: &mut [Event],
    ) -> Result<Step> {
        self.track_into(path, tracker, target, dt, &mut events)
    }

    pub(crate) fn track_into(
        &mut self,
        path: &Path,
        tracker: &mut Tracker,
        target: DVec3,
        dt: f64,
        events: &mut dyn Output<Event>,
    ) -> Result<Step> {
        self.check(path)?;
        tracker.check()?;
        let (target, dt) = (in_world("target", target)?, in_range("dt", dt, 0.0, MAX_STEP)?);
        let mut state = self.state();
        let step = tracker.track(path, &mut state, target, dt, &mut EventBuffer::new(events))?;
        self.store(&state);
        Ok(step)
    }

    /// Goes straight to where tracking `target` would bring it to rest, on this path or on another.
    /// Call it to start, and after the target teleports.
    pub fn snap_to(&mut self, path: &Path, tracker: &mut Tracker, target: DVec3) -> Result<()> {
        tracker.check()?;
        self.place(path, tracker.resting_place(path, in_world("target", target)?)?)?;
        self.speed = 0.0;
        // A step of no time finds the target anew.
        tracker.memory.has_target = 0;
        self.track_into(path, tracker, target, 0.0, &mut Listener(drop)).map(drop)
    }
}

/// # Reading
impl Follower {
    /// Where to draw it: `offset` to the right of the path, and turned as `facing` and `upright`
    /// say. With an offset, it goes round a sharp corner without a jump.
    pub fn pose(&self, path: &Path) -> Result<Pose> {
        self.check(path)?;
        let mut motion = self.motion();
        motion.fold(path.length());
        Self { direction: motion.direction as i32, ..*self }.pose_at(path, motion.distance)
    }

    /// The pose of a checked follower, at a distance that is on the path.
    #[inline(always)]
    pub(super) fn pose_at(&self, path: &Path, distance: f64) -> Result<Pose> {
        let pose = offset_pose(path, distance, self.offset)?;
        if !self.may_be_turned() {
            return Ok(pose);
        }
        let rotation = faced(path.axes(), pose.rotation, self.faces_backwards(), self.upright);
        Ok(Pose { rotation, ..pose })
    }

    /// Whether its pose can have another rotation than the frame's.
    #[inline]
    pub(super) fn may_be_turned(&self) -> bool {
        self.faces_backwards() || self.upright != Upright::Off
    }

    #[inline]
    pub(super) fn faces_backwards(&self) -> bool {
        self.facing == Facing::Travel && self.motion().heading() < 0.0
    }

    /// The way that it is going, or would go: 1 towards the end of the path, -1 towards the start.
    #[inline]
    pub fn heading(&self) -> i32 {
        if (self.speed < 0.0) == (self.direction < 0) { 1 } else { -1 }
    }

    /// Whether it stands at a clamped end that it has run into.
    #[inline]
    pub(crate) fn has_ended(&self) -> bool {
        self.memory().key.is_busy() && self.state().has_ended()
    }

    /// Its drive, with the numbers that it was given.
    pub fn drive_settings(&self) -> DriveSettings {
        self.memory().drive().settings()
    }

    /// The seconds along its timeline, or since it set off to go to a distance.
    pub fn time(&self) -> Option<f64> {
        self.memory().drive().time()
    }

    /// The distance that it is to stop at, or is waiting at.
    pub fn stop(&self) -> Option<f64> {
        self.memory().stop().distance()
    }

    /// The channel that its speed may not exceed.
    pub fn ceiling(&self) -> Option<u32> {
        self.memory().ceiling()
    }

    /// The bytes to save. They are the same on every platform.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }

    /// Reads a follower that this release, or an earlier one, saved.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if let Ok(old) = bytemuck::try_pod_read_unaligned::<FollowerFormat1>(bytes) {
            return old.upgrade();
        }
        let follower = Self::read(bytes, "the size of a follower")?;
        follower.check_fields().map(|()| follower)
    }
}

/// # Drives and limits
///
/// Changing to another kind of drive clears the stop. Changing a drive's numbers keeps it.
impl Follower {
    /// Ends any other drive, and goes on at this speed.
    pub fn drive_constant(&mut self, speed: f64) -> Result<()> {
        *self = Self { speed, ..*self }.driven_by(Driver::Constant)?;
        Ok(())
    }

    /// Takes `duration` seconds from one end of the path to the other, starting from where it is.
    /// A loop repeats the easing, and a `direction` of -1 plays it backwards. It clears any ceiling.
    pub fn drive_timed(&mut self, path: &Path, duration: f64, easing: Easing) -> Result<()> {
        let settings = TimedDrive { duration, easing };
        let mut timed = self.driven_by(Driver::Timed(Timed { settings, phase: 0.0 }))?;
        timed.check(path)?;
        timed.update(|state| {
            state.settle(path);
            state.drive.resume(path, &mut state.motion);
        });
        *self = timed;
        Ok(())
    }

    /// Plays the path's timeline from a time, and skips what lies between here and there. A
    /// `direction` of -1 plays it backwards. The timeline's ends stand in for the path's, and a time
    /// past one is clamped, wrapped or folded as `wrap` says. It clears any ceiling.
    pub fn drive_timeline(&mut self, path: &Path, time: f64) -> Result<()> {
        let (timeline, time) = (path.timeline()?, in_range("time", time, -MAX_STEP, MAX_STEP)?);
        let mut playing = self.driven_by(Driver::Timeline(Playhead::new(timeline, 0.0)))?;
        playing.check(path)?;
        playing.update(|state| {
            let (was_placed, from) = (state.is_displaced, state.motion.distance);
            state.motion = Motion { distance: time, ..state.motion };
            state.motion.fold(timeline.duration());
            let head = Playhead::new(timeline, state.motion.distance);
            let (to, passed) = (timeline.at(head.time)[0], state.passed);
            state.drive = Driver::Timeline(head);
            state.place(path, to.min(path.length()));
            // One that has not moved does not report its spot again.
            if to == from && !was_placed {
                state.passed = passed;
                state.passed.end = End::None;
            }
        });
        *self = playing;
        Ok(())
    }

    /// Goes to a distance in `duration` seconds, reports that it has stopped, and waits there. On a
    /// loop or a ping-pong, a distance past an end is across the seam or round the turn. It clears
    /// any stop or ceiling.
    pub fn go_to(
        &mut self,
        path: &Path,
        distance: f64,
        duration: f64,
        easing: Easing,
    ) -> Result<()> {
        let destination = match self.wrap {
            Wrap::Clamp => path.on_path("distance", distance)?,
            _ => in_range("distance", distance, -MAX_STEP, MAX_STEP)?,
        };
        let settings = GoTo { destination, duration, easing };
        let mut going = self.driven_by(Driver::GoTo(Trip { settings, time: 0.0 }))?;
        going.check(path)?;
        going.update(|state| state.stop = Stop::None);
        *self = going;
        Ok(())
    }

    /// Speeds up or brakes towards a target speed.
    pub fn drive_accelerate(&mut self, settings: Acceleration) -> Result<()> {
        *self = self.driven_by(Driver::Accelerate(settings))?;
        Ok(())
    }

    /// Takes its speed from a channel of the path, whatever the sign of the values there. It goes
    /// the way of its `direction`.
    pub fn drive_channel(&mut self, path: &Path, channel: u32) -> Result<()> {
        path.channel_track(channel)?;
        let driven = self.driven_by(Driver::Channel(channel))?;
        driven.check(path).map(|()| *self = driven)
    }

    /// Rolls under gravity from its present speed. It may stall and roll back. Writing its speed
    /// at any time is a launch or a brake.
    pub fn drive_coaster(&mut self, forces: Coaster) -> Result<()> {
        let energy = match self.memory().drive() {
            Driver::Coaster(coasting) => coasting.energy,
            _ => 0.0,
        };
        *self = self.driven_by(Driver::Coaster(Coasting::new(forces, energy)))?;
        Ok(())
    }

    fn driven_by(mut self, drive: Driver) -> Result<Self> {
        // A drive call mends a `drive` that the host wrote.
        self.drive = self.memory().drive().kind();
        self.check_fields()?;
        drive.check()?;
        self.update(|state| {
            if state.drive.kind() != drive.kind() {
                state.stop = Stop::None;
            }
            if drive.keeps_time() {
                state.ceiling = None;
            }
            state.drive = drive;
        });
        Ok(self)
    }

    /// Makes it stop exactly at a distance when it next comes to it, and wait there. An
    /// accelerating follower brakes for it, as hard as it must. Any other stops dead.
    pub fn stop_at(&mut self, path: &Path, distance: f64) -> Result<()> {
        self.check(path)?;
        let distance = path.on_path("distance", distance)?;
        if self.stop() != Some(distance) {
            self.update(|state| state.stop = Stop::Ahead(distance));
        }
        Ok(())
    }

    /// Forgets its stop, so that it goes on.
    pub fn clear_stop(&mut self) -> Result<()> {
        self.check_fields().map(|()| self.update(|state| state.stop = Stop::None))
    }

    /// Keeps its speed under a channel of the path. An accelerating follower brakes ahead for it.
    /// One that must keep time cannot have a ceiling.
    pub fn set_ceiling(&mut self, path: &Path, channel: u32) -> Result<()> {
        if !path.is_route() {
            path.channel_track(channel)?;
        }
        self.check_fields()?;
        if self.memory().drive().keeps_time() {
            return Err(Error::new("follower", Cause::Invalid("is timed, so it cannot slow down")));
        }
        let mut limited = *self;
        limited.update(|state| state.ceiling = Some(channel));
        limited.check(path).map(|()| *self = limited)
    }

    /// Forgets its ceiling.
    pub fn clear_ceiling(&mut self) -> Result<()> {
        self.check_fields().map(|()| self.update(|state| state.ceiling = None))
    }
}
