//! A follower that stays on a path node through its edits.

use crate::build::Build;
use crate::errors::{error, invalid};
use crate::journey::Journey;
use crate::outline::Framing;
use crate::source::{SPEEDS, Source};
use arcway::{
    Acceleration, Cause, Coaster, DVec3, Drive, Easing, Event, EventKind, Follower, Key, Path,
    Result, Wrap,
};
use std::rc::Rc;
use std::sync::LazyLock;

/// What settings are checked on while a node has no path, as when its scene is being loaded.
pub static STAND_IN: LazyLock<Path> = LazyLock::new(|| {
    let speeds = [Key { at: 0.0, value: 1.0 }];
    let times = [0.0, 1.0].map(|at| Key { at, value: at });
    Path::from_polyline(&[DVec3::ZERO, DVec3::X], &Default::default())
        .and_then(|line| line.with_channel(SPEEDS, &speeds, Default::default(), Default::default()))
        .and_then(|line| line.with_timing(&times, Default::default()))
        .expect("a unit line is a path")
});

pub fn wrap(is_loop: bool, is_ping_pong: bool) -> Wrap {
    match (is_loop, is_ping_pong) {
        (_, true) => Wrap::PingPong,
        (true, _) => Wrap::Loop,
        _ => Wrap::Clamp,
    }
}

/// Whether an event is a jump from one end of an open path to the other, not to be interpolated.
pub fn is_teleport(event: &Event, path: &Path) -> bool {
    event.kind == EventKind::Lap && !path.is_closed()
}

#[derive(Clone, Copy, PartialEq)]
pub struct Driving {
    pub drive: i32,
    pub duration: f64,
    pub easing: Easing,
    pub acceleration: Acceleration,
    pub coaster: Coaster,
    pub has_ceiling: bool,
}

impl Driving {
    /// Passes settings that would suit any drive, so that the order of setting them is free.
    pub fn check(&self) -> Result<()> {
        [1, 2, 4, self.drive].into_iter().try_for_each(|drive| {
            Self { drive, ..*self }.start(&mut Follower::new(&STAND_IN), &STAND_IN)
        })
    }

    pub fn start(&self, follower: &mut Follower, path: &Path) -> Result<()> {
        let has_speeds = path.channel(SPEEDS, 0.0).is_ok();
        follower.clear_ceiling()?;
        match self.drive {
            0 => follower.drive_constant(follower.speed),
            1 => return follower.drive_timed(path, self.duration, self.easing),
            2 => follower.drive_accelerate(self.acceleration),
            3 if has_speeds => follower.drive_channel(path, SPEEDS),
            3 => Err(invalid("drive", "is Markers, but no marker on the path has a speed")),
            4 => follower.drive_coaster(self.coaster),
            5 if follower.drive == Drive::Timeline => return Ok(()),
            5 => return follower.drive_timeline(path, path.time_at_distance(follower.distance)?),
            unknown => Err(error("drive", Cause::UnknownChoice(unknown))),
        }?;
        if self.has_ceiling && has_speeds { follower.set_ceiling(path, SPEEDS) } else { Ok(()) }
    }
}

#[derive(Clone)]
pub struct Rider {
    pub follower: Follower,
    pub source: Option<Rc<Source>>,
    pub framing: Framing,
    /// What the follower is on. Until there is one, its distance is the progress that it wishes for.
    pub build: Option<Rc<Build>>,
    /// Its route, if it has left its parent for one. `build` is then that route.
    pub journey: Option<Journey>,
    /// How much of a route it keeps behind it.
    pub look_ahead: f64,
    /// A distance and the progress that was written for it, which must read back unrounded.
    written: Option<[f64; 2]>,
    /// The settings that the follower has been given, and whether the path had speeds then.
    driving: Option<(Driving, bool)>,
    has_speeds: bool,
}

impl Default for Rider {
    fn default() -> Self {
        Self {
            follower: Follower { wrap: Wrap::Loop, ..Follower::new(&STAND_IN) },
            source: None,
            framing: Framing::default(),
            build: None,
            journey: None,
            look_ahead: 0.0,
            written: None,
            driving: None,
            has_speeds: false,
        }
    }
}

impl Rider {
    /// Brings the follower onto the path as it is now.
    pub fn sync(&mut self) -> Result<Rc<Build>> {
        if let Some(journey) = &self.journey {
            return match journey.current()? {
                Some(route) => Ok(route),
                None => self.sync_route(&journey.clone()),
            };
        }
        self.board(Source::build_of(self.source.as_ref(), self.framing)?)
    }

    /// The same, for setting its progress.
    #[inline]
    pub fn sync_at_any_scale(&mut self) -> Result<Rc<Build>> {
        match &self.source {
            Some(source) if self.journey.is_none() => {
                self.board(source.build_at_any_scale(self.framing)?)
            }
            _ => self.sync(),
        }
    }

    #[inline]
    pub fn progress(&self) -> f64 {
        let distance = self.follower.distance;
        match (self.written, &self.build) {
            (Some([at, progress]), _) if at == distance => progress,
            (_, Some(build)) => build.progress(distance),
            _ => distance,
        }
    }

    /// Notes that it has just gone to a progress, unless that was at or past an end.
    #[inline]
    pub fn note(&mut self, build: &Build, progress: f64) {
        let is_inside = progress > 0.0 && progress < build.drawn().length();
        self.written = is_inside.then_some([self.follower.distance, progress]);
    }

    /// Takes it off its build, to start at this progress on the next.
    pub fn leave(&mut self, progress: f64) {
        (self.follower.distance, self.build, self.written) = (progress, None, None);
        self.journey = None;
    }

    #[inline]
    fn board(&mut self, build: Rc<Build>) -> Result<Rc<Build>> {
        if !self.build.as_ref().is_some_and(|old| Rc::ptr_eq(old, &build)) {
            self.change_to(&build)?;
        }
        Ok(build)
    }

    /// Drops whatever needs speeds, if the build that it is going onto has none.
    pub fn notice_speeds(&mut self, build: &Build) -> Result<()> {
        self.has_speeds = build.path.channel(SPEEDS, 0.0).is_ok();
        if let Some((driving, true)) = self.driving.filter(|_| !self.has_speeds) {
            self.follower.clear_ceiling()?;
            if driving.drive == 3 {
                self.follower.drive_constant(0.0)?;
            }
        }
        if self.follower.drive == Drive::Timeline && build.path.duration().is_err() {
            self.follower.drive_constant(0.0)?;
            self.driving = None;
        }
        Ok(())
    }

    #[cold]
    fn change_to(&mut self, build: &Rc<Build>) -> Result<()> {
        self.notice_speeds(build)?;
        let (progress, follower) = (self.progress(), &mut self.follower);
        match &self.build {
            Some(old) => {
                follower.rebind(&build.path, build.policy(old, &old.path, follower.distance))?
            }
            None => follower.place(&build.path, build.distance(progress, follower.wrap))?,
        }
        self.written = None;
        let old = self.build.replace(build.clone());
        if old.is_none_or(|old| old.drawn().version() == build.drawn().version()) {
            self.note(build, progress);
        }
        Ok(())
    }

    /// Asks for a pose on the curve as it is drawn, which is where Godot's nodes take theirs.
    #[inline]
    pub fn on_curve<T>(&self, build: &Build, pose: impl FnOnce(&Follower, &Path) -> T) -> T {
        if !build.is_scaled() {
            return pose(&self.follower, &build.path);
        }
        let Follower { speed, direction, offset, facing, upright, wrap, .. } = self.follower;
        let (curve, distance) = (build.drawn(), self.progress().min(build.drawn().length()));
        pose(
            &Follower {
                distance,
                speed,
                direction,
                offset,
                facing,
                upright,
                wrap,
                ..Follower::new(curve)
            },
            curve,
        )
    }

    /// Gives the follower these settings, unless it has them.
    pub fn drive(&mut self, driving: Driving, build: &Build) -> Result<()> {
        let wanted = Some((driving, self.has_speeds));
        // A trip outlasts changes to the numbers of the drive that it stands in for.
        let is_on_a_trip = self.follower.drive == Drive::GoTo
            && self.driving.is_some_and(|(old, _)| old.drive == driving.drive);
        if self.driving != wanted && !is_on_a_trip {
            if driving.drive == Drive::Timeline as i32 {
                build.duration()?;
            }
            driving.start(&mut self.follower, &build.path)?;
            self.driving = wanted;
        }
        Ok(())
    }

    /// Goes on from a stop, or back to its drive from a trip.
    pub fn clear_stop(&mut self) -> Result<()> {
        if self.follower.drive == Drive::GoTo {
            self.follower.drive_constant(self.follower.speed)?;
            self.driving = None;
        }
        self.follower.clear_stop()
    }

    /// Passes a follower whose fields are all in range.
    pub fn checked(follower: Follower) -> Result<Follower> {
        let Follower { speed, rate, offset, direction, .. } = follower;
        let mut trial = Follower { speed, rate, offset, direction, ..Follower::new(&STAND_IN) };
        trial.place(&STAND_IN, follower.distance).map(|()| follower)
    }
}
