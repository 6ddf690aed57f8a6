//! `ArcwaySpeedLimits`.

use crate::clock;
use crate::errors::{Complaint, report};
use crate::outline::Framing;
use crate::rider::STAND_IN;
use crate::source::{SPEEDS, Source, warnings};
use arcway::{Result, SpeedLimits};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::rc::Rc;

/// Gives its parent path the quickest speeds that keep to these limits, in place of its markers' speeds.
///
/// A follower on the accelerate drive, with `obey_markers`, then brakes ahead for each bend.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ArcwaySpeedLimits {
    /// The greatest speed, in world units a second.
    #[export]
    #[var(set)]
    #[init(val = 30.0)]
    top_speed: f64,
    /// The most acceleration across the way, which sets the speed in bends.
    #[export]
    #[var(set)]
    #[init(val = 8.0)]
    lateral: f64,
    /// The most speed gained in a second.
    #[export]
    #[var(set)]
    #[init(val = 5.0)]
    acceleration: f64,
    /// The most speed lost in a second.
    #[export]
    #[var(set)]
    #[init(val = 5.0)]
    braking: f64,
    source: Option<Rc<Source>>,
    complaint: Complaint,
    base: Base<Node>,
}

api! {
    setters {
        set_top_speed(top_speed: f64),
        set_lateral(lateral: f64),
        set_acceleration(acceleration: f64),
        set_braking(braking: f64),
    }

    impl ArcwaySpeedLimits {}
}

impl ArcwaySpeedLimits {
    fn apply(&mut self) -> Result<()> {
        let Self { top_speed: top, lateral, acceleration, braking, .. } = *self;
        let limits = SpeedLimits { top, lateral, acceleration, braking };
        STAND_IN.with_speed_limits(SPEEDS, limits)?;
        if let Some(source) = &self.source {
            source.set_limits(self.base().instance_id(), Some(limits));
        }
        Ok(())
    }
}

#[godot_api]
impl INode for ArcwaySpeedLimits {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                let source = self.base().get_parent().and_then(Source::of);
                self.source = source;
                report("ArcwaySpeedLimits", self.apply());
                self.base_mut().set_process_internal(clock::is_editor());
            }
            NodeNotification::INTERNAL_PROCESS => {
                let result = Source::build_of(self.source.as_ref(), Framing::default());
                if self.complaint.has_changed(result.map(drop)) {
                    self.base_mut().update_configuration_warnings();
                }
            }
            NodeNotification::EXIT_TREE => {
                if let Some(source) = self.source.take() {
                    source.set_limits(self.base().instance_id(), None);
                }
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.source.as_ref(), Framing::default(), "Path3D or a Path2D")
    }
}
