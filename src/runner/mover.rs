//! A body part of the way through a tick: where it has got to, and what is under it.

use super::ground::{self, Ground, Stand};
use super::report::BodyReport;
use super::stride::{Aim, Stride};
use super::sweeper::{NO_MOVE, Stop, Surface, Sweeper};
use super::world::Contact;
use crate::error::Result;
use glam::DVec3;

pub(super) struct Mover<'a> {
    pub sweeper: Sweeper<'a>,
    pub report: &'a mut BodyReport,
    pub stride: &'a Stride,
    pub aim: &'a Aim,
    /// Where the feet are so far.
    pub position: DVec3,
    /// The last level ground that it was on, while it is running.
    pub stand: Option<Stand>,
    /// The new base's forward or its opposite, whichever way the body is going. Zero at rest.
    pub way: DVec3,
    /// The walls that were close in the last tick.
    pub old_walls: [Contact; 2],
    /// How deep the last tick left it in something, and then how deep this one does.
    pub crush: [f64; 2],
    pub has_climbed: bool,
    /// Whether a move across has met a support.
    pub is_ridden: bool,
    /// Whether it has gone over the top of something.
    pub has_crested: bool,
}

impl<'a> Mover<'a> {
    #[inline]
    pub fn new(
        sweeper: Sweeper<'a>,
        report: &'a mut BodyReport,
        stride: &'a Stride,
        aim: &'a Aim,
        position: DVec3,
        stand: Option<Stand>,
    ) -> Self {
        Self {
            sweeper,
            report,
            stride,
            aim,
            position,
            stand,
            way: DVec3::ZERO,
            old_walls: Default::default(),
            crush: [0.0; 2],
            has_climbed: false,
            is_ridden: false,
            has_crested: false,
        }
    }

    /// The body's height over the floor where it now is, even if there is none.
    pub fn height(&self) -> f64 {
        self.stride.height_at(self.position, self.stride.progress(self.position))
    }

    /// Whether there is a floor under the body: the new base's, unless it was blocked.
    pub fn has_floor(&self) -> bool {
        if self.report.blocked.is_some() { self.aim.had_floor } else { self.aim.floor }
    }

    pub fn to_floor(&self) -> f64 {
        if self.has_floor() { self.height().max(0.0) } else { f64::INFINITY }
    }

    pub fn ground_below(&mut self, reach: f64) -> Result<Option<Ground>> {
        let (feet, to_floor) = (self.position, self.to_floor());
        let climbed_from = self.stand.filter(|stand| {
            self.has_climbed || (self.is_ridden && (feet - stand.feet).dot(self.stride.to.up) > 0.0)
        });
        let ground = ground::below(&mut self.sweeper, feet, reach, to_floor, climbed_from)?;
        Ok(ground.map(|ground| ground.coming_from(self.stand, self.stride.to.up)))
    }

    /// How far up the top of a wall is, if that is within a step of the ground.
    pub fn ledge(&mut self, wall: &Stop) -> Result<Option<f64>> {
        let step = self.sweeper.options.step_height;
        if matches!(wall.surface, Surface::Support | Surface::Ceiling) || step == 0.0 {
            return Ok(None);
        }
        self.stand = self.ground_below(step)?.map(|ground| ground.stand).or(self.stand);
        let Some(stand) = self.stand else { return Ok(None) };
        ground::step_up(&mut self.sweeper, self.position, stand, &wall.hit)
    }

    /// Makes as much of a small correction as is clear.
    pub fn nudge(&mut self, motion: DVec3) -> Result<()> {
        if motion.length() > NO_MOVE {
            self.position += self.sweeper.clear_part(self.position, motion)? * motion;
        }
        Ok(())
    }

    /// Without its sideways part, if the body is held to its plane.
    pub fn in_plane(&self, vector: DVec3) -> DVec3 {
        match self.sweeper.options.planar {
            0 => vector,
            _ => vector.reject_from_normalized(self.stride.to.right),
        }
    }
}
