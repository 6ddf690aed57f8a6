//! Scenes that hold on any physics engine. They run on parry here, and on PhysX in `tests/physx`.

pub mod shapes;
pub mod stage;
pub mod steps;

mod clutter;
mod moving;
mod platformer;
mod walls;
