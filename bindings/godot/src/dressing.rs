//! What roads and rows share: each is made from its parent's path, and again after an edit.

use crate::build::Build;
use crate::errors::Complaint;
use crate::outline::Framing;
use crate::source::{Source, warnings};
use arcway::Result;
use godot::classes::Path3D;
use godot::classes::notify::Node3DNotification;
use godot::obj::WithBaseField;
use godot::prelude::*;
use std::rc::Rc;

#[derive(Default)]
pub struct Dressing {
    source: Option<Rc<Source>>,
    complaint: Complaint,
}

impl Dressing {
    pub fn build(&self) -> Result<Rc<Build>> {
        Source::build_of(self.source.as_ref(), Framing::default())
    }

    pub fn warnings(&self) -> PackedStringArray {
        warnings(self.source.as_ref(), Framing::default(), "Path3D")
    }
}

pub trait Dressed: WithBaseField<Base: Inherits<Node>> {
    fn dressing(&mut self) -> &mut Dressing;

    /// Makes it again, if its path or a setting has changed.
    fn sync(&mut self) -> Result<()>;

    fn notice(&mut self, what: Node3DNotification) {
        let node = |this: &Self| this.base().clone().upcast::<Node>();
        match what {
            Node3DNotification::ENTER_TREE => {
                self.dressing().source = Source::above::<Path3D>(&node(self));
                node(self).set_process_internal(true);
            }
            Node3DNotification::EXIT_TREE => self.dressing().source = None,
            Node3DNotification::READY | Node3DNotification::INTERNAL_PROCESS => {
                let result = self.sync();
                if self.dressing().complaint.note(&Self::class_id().to_cow_str(), result) {
                    self.base_mut().upcast_mut::<Node>().update_configuration_warnings();
                }
            }
            _ => {}
        }
    }
}
