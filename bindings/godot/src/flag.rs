//! Notices an object's signals without calling into the engine.

use godot::prelude::*;
use std::cell::Cell;
use std::rc::Rc;

/// Godot disconnects its signals when it is freed.
#[derive(GodotClass)]
#[class(tool, no_init, internal)]
struct ArcwayListener {
    is_raised: Rc<Cell<bool>>,
}

#[godot_api]
impl ArcwayListener {
    #[func]
    fn raise(&self) {
        self.is_raised.set(true);
    }
}

/// It starts raised, and each of its signals raises it again.
pub struct Flag {
    is_raised: Rc<Cell<bool>>,
    _listener: Gd<ArcwayListener>,
}

impl Flag {
    pub fn new(mut object: Gd<Object>, signals: &[&str]) -> Self {
        let is_raised = Rc::new(Cell::new(true));
        let listener = Gd::from_object(ArcwayListener { is_raised: is_raised.clone() });
        for &signal in signals {
            object.connect(signal, &listener.callable("raise"));
        }
        Self { is_raised, _listener: listener }
    }

    pub fn take(&self) -> bool {
        self.is_raised.take()
    }

    pub fn set(&self, is_raised: bool) {
        self.is_raised.set(is_raised);
    }
}
