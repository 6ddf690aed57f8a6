//! A tilted path, against a copy of it that has really been turned.

use crate::support::{assert_close, assert_near, between, in_cube};
use crate::*;
use arcway::{Axes, DQuat, Pose, Upright};

#[allow(clippy::disallowed_methods, reason = "only the library needs the same bits everywhere")]
fn turn(scaled_axis: DVec3) -> DQuat {
    DQuat::from_scaled_axis(scaled_axis)
}

#[test]
fn a_coaster_rolls_as_on_a_turned_copy_while_the_tilt_changes() {
    let (path, mut random) = (circuit(PathOptions::default()), fastrand::Rng::with_seed(1));
    for _ in 0..20 {
        let mut cart = moving(&path, Wrap::Loop, between(&mut random, 0.0, 10.0));
        let (drag, friction) = (0.01 * random.f64(), random.f64());
        cart.drive_coaster(Coaster { drag, friction, ..Coaster::default() }).unwrap();
        let (mut twin, spin) = (cart, in_cube(&mut random, 0.1));
        for step in 0..30 {
            let rotation = turn(spin * f64::from(step));
            let turned = path.moved(Pose { position: DVec3::ZERO, rotation }).unwrap();
            twin.rebind(&turned, Rebind::KeepDistance { cut: 0.0 }).unwrap();
            _ = twin.advance(&turned, 0.1, &mut []).unwrap();
            _ = cart.advance_tilted(&path, rotation.inverse() * DVec3::Y, 0.1, &mut []).unwrap();
            assert_close(cart.distance, twin.distance, 1e-5);
            assert_close(cart.speed, twin.speed, 1e-5);
        }
    }
}

#[test]
fn a_sprite_is_upright_in_the_world() {
    let flat = PathOptions { axes: Axes::PlaneYUp, ..PathOptions::default() };
    let path = Path::from_polyline(&[DVec3::ZERO, DVec3::X], &flat).unwrap();
    for (step, upright) in (0..40).zip([Upright::Mirror, Upright::Tilt].into_iter().cycle()) {
        let rotation = turn(DVec3::Z * 0.3 * f64::from(step));
        let turned = path.moved(Pose { position: DVec3::ZERO, rotation }).unwrap();
        let wanted = Follower { upright, ..Follower::new(&turned) }.pose(&turned).unwrap();
        let sprite = Follower { upright, ..Follower::new(&path) };
        let pose = sprite.pose_tilted(&path, rotation.inverse() * DVec3::Y).unwrap();
        for axis in DVec3::AXES {
            assert_near(rotation * pose.rotation * axis, wanted.rotation * axis, 1e-6);
        }
    }
}

#[test]
fn a_bad_up_is_named_and_changes_nothing() {
    let (path, followers) = every_drive();
    for (before, up) in followers.into_iter().zip([DVec3::ZERO, DVec3::NAN].into_iter().cycle()) {
        let mut cart = before;
        assert_eq!(cart.advance_tilted(&path, up, 1.0, &mut []).unwrap_err().argument.name, "up");
        assert_eq!(cart.pose_tilted(&path, up).unwrap_err().argument.name, "up");
        assert_eq!(cart, before);
    }
}
