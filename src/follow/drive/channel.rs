//! Speed from a channel. Its square is linear between keys, which is steady acceleration, so a
//! speed of 0 is left and reached in finite time.

use super::Drive;
use crate::error::Result;
use crate::follow::Follower;
use crate::follow::leg::Leg;
use crate::path::Path;
use crate::track::Ramp;

impl Follower {
    /// Takes its speed from a channel of the path, whatever the sign of the values there. It goes
    /// the way of its `direction`.
    pub fn drive_channel(&mut self, path: &Path, channel: u32) -> Result<()> {
        let driven = self.with_drive(Drive::Channel, channel, [0.0; 4]);
        driven.check(path).map(|()| *self = driven)
    }
}

pub(super) fn leg(follower: &mut Follower, path: &Path, time: f64) -> Option<Leg> {
    let (distance, heading) = (follower.distance, f64::from(follower.direction));
    let ramps = &path.channel_track(follower.memory.option).ok()?.ramps;
    let begun = ramps
        .partition_point(|&(start, _)| start < distance || (start == distance && heading > 0.0));
    let (start, ramp) = &ramps[begun.saturating_sub(1)];
    let edge =
        if heading > 0.0 { ramps.get(begun).map_or(path.length(), |next| next.0) } else { *start };
    let edge = edge.clamp(0.0, path.length());
    let speeds = [speed(ramp, distance, follower.memory.carry), speed(ramp, edge, 0.0)];
    if edge == distance {
        return Some(Leg::lasting(0.0, heading, speeds));
    }
    if speeds == [0.0; 2] && ramp.is_constant() {
        follower.speed = 0.0;
        return None;
    }
    let leg = Leg::covering(follower.way_to(edge, heading), heading, speeds);
    let duration = if speeds == [0.0; 2] { 0.0 } else { leg.duration };
    Some(Leg { lands: Some(edge), duration, ..leg }.until(time))
}

fn speed(ramp: &Ramp, distance: f64, carry: f64) -> f64 {
    let Ramp { from, to, .. } = ramp;
    // Each weight is exact near the other key, where the speed may be 0.
    let (gone, left) =
        (((distance - from.at) + carry).max(0.0), ((to.at - distance) - carry).max(0.0));
    if ramp.is_constant() || left == 0.0 {
        return to.value.abs();
    }
    ((from.value * from.value * left + to.value * to.value * gone) / (gone + left)).sqrt()
}
