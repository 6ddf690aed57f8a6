//! Turns events into signals.
//!
//! A handler may do anything to the node, even free it. So signals are sent only while the node's
//! Rust side is not borrowed: at the end of a call from a script, or deferred from a notification.

use crate::convert::Convert;
use arcway::{Event, EventKind};
use godot::prelude::*;

/// The object whose instance id the core has handed back, if it still exists.
pub fn object(id: u64) -> Option<Gd<Object>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(id as i64)?).ok()
}

/// Sends each event's signal from `node`. Those of a crowd start with the instance's index.
pub fn emit(mut node: Gd<Object>, events: Vec<Event>, is_crowd: bool) {
    for event in events {
        if !node.is_instance_valid() {
            return;
        }
        let other = (event.kind != EventKind::Junction).then(|| object(event.id)).flatten();
        let contact = || vec![other.to_variant(), Vector3::narrow(event.normal).to_variant()];
        let (name, mut arguments) = match event.kind {
            EventKind::Marker if other.is_none() => continue,
            EventKind::Marker => ("marker_reached", vec![other.to_variant()]),
            EventKind::Junction => ("junction_reached", vec![(event.id as i64).to_variant()]),
            EventKind::End => ("ended", vec![]),
            EventKind::Lap => ("lapped", vec![event.lap.to_variant()]),
            EventKind::Turn => ("turned", vec![]),
            EventKind::Stopped => ("stopped", vec![]),
            EventKind::Jumped => ("jumped", vec![]),
            EventKind::Fell => ("fell", vec![]),
            EventKind::Switched => ("switched", vec![]),
            EventKind::Landed => ("landed", contact()),
            EventKind::Blocked => ("blocked", contact()),
            EventKind::Slid => ("slid", contact()),
            EventKind::Held => ("held", contact()),
            EventKind::Bumped => ("bumped", contact()),
            EventKind::Pushed => ("pushed", contact()),
        };
        if is_crowd {
            arguments.insert(0, (event.index as i64).to_variant());
        }
        node.emit_signal(name, &arguments);
        if let Some(mut marker) = other.filter(|_| event.kind == EventKind::Marker)
            && marker.is_instance_valid()
            && node.is_instance_valid()
        {
            marker.emit_signal("reached", &[node.to_variant()]);
        }
    }
}

/// The same, later in this frame.
pub fn emit_deferred(id: InstanceId, events: Vec<Event>, is_crowd: bool) {
    let mut events = Some(events);
    let send = move |_: &[&Variant]| {
        if let (Some(node), Some(events)) = (Gd::try_from_instance_id(id).ok(), events.take()) {
            emit(node, events, is_crowd);
        }
    };
    Callable::from_fn("arcway_signals", send).call_deferred(&[]);
}
