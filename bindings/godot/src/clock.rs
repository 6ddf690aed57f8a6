//! When a node takes its step.

use godot::classes::{Engine, Node};
use godot::obj::Singleton;

pub const AUTO: i32 = 0;
pub const PHYSICS: i32 = 1;
pub const IDLE: i32 = 2;
pub const MANUAL: i32 = 3;

pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Whether a node with this `process_callback` steps in physics frames, and whether in drawn ones.
pub fn frames(node: &Node, callback: i32) -> (bool, bool) {
    match callback {
        _ if is_editor() => (false, true),
        AUTO if node.is_inside_tree() && node.is_physics_interpolated_and_enabled() => {
            (true, false)
        }
        PHYSICS => (true, false),
        MANUAL => (false, false),
        _ => (false, true),
    }
}

/// Uses the internal callbacks, so that a script on the node keeps `_process` for itself. Says
/// whether it steps in drawn frames.
pub fn start(node: &mut Node, callback: i32) -> bool {
    let (physics, idle) = frames(node, callback);
    node.set_physics_process_internal(physics);
    node.set_process_internal(idle);
    idle
}

pub fn check(callback: i32) -> arcway::Result<f64> {
    crate::errors::in_range("process_callback", callback.into(), AUTO.into(), MANUAL.into())
}
