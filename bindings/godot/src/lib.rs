//! Arcway's nodes and script classes for Godot 4. They convert and call: the maths is the core's.

// Each module imports only those above it.
#[macro_use]
mod errors;

mod convert;

mod outline;

mod build;

mod flag;

mod source;

mod clock;

mod signals;

mod layout;

mod rider;

mod journey;

mod marker;

mod speed_limits;

mod queries;

mod network;

mod follow;

mod camera;

mod crowd;

mod runner;

mod dressing;

mod road;

mod row;

use godot::init::{ExtensionLibrary, gdextension};

struct Arcway;

// SAFETY: this only names the entry point. The add-on has no other unsafe code.
#[gdextension]
unsafe impl ExtensionLibrary for Arcway {}
