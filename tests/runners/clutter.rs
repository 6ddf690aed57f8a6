//! Random inputs among random obstacles on a straight track, where nothing excuses an overlap.

use crate::rig::*;
use arcway::{DQuat, DVec3};
use fastrand::Rng;
use parry3d_f64::shape::SharedShape;

pub fn random_shape(random: &mut Rng) -> (SharedShape, DQuat) {
    let mut size = || 0.01 + 1.5 * random.f64() * random.f64();
    let (x, y, z) = (size(), size(), size());
    let shape = match random.u8(..4) {
        0 => SharedShape::ball(x),
        1 => SharedShape::capsule_y(y, x),
        _ => SharedShape::cuboid(x, y, z),
    };
    let tilt = if random.bool() { DVec3::ZERO } else { DVec3::ZERO.map(|_| random.f64() * 3.0) };
    (shape, DQuat::from_scaled_axis(tilt))
}

#[test]
fn translation_never_enters_a_shape_or_sinks_under_the_floor() {
    for seed in 0..30 {
        with_each_host(&line(), 0.0, |rig| {
            let mut random = Rng::with_seed(seed);
            for _ in 0..25 {
                let (shape, rotation) = random_shape(&mut random);
                let place = DVec3::ZERO.map(|_| random.f64()) * DVec3::new(6.0, 3.0, 30.0);
                rig.scene.add(shape, place + DVec3::new(-3.0, -0.5, 4.0), rotation);
            }
            for tick in 0..400 {
                match random.u8(..40) {
                    0 | 1 => rig.runner.offset = random.f64() * 6.0 - 3.0,
                    2 => rig.runner.launch(random.f64() * 14.0 - 4.0).unwrap(),
                    3 | 4 => rig.runner.follower.speed = random.f64() * 20.0 - 3.0,
                    5 => rig.runner.follower.speed = random.f64() * 400.0 - 200.0,
                    _ => {}
                }
                if !(0.0..36.0).contains(&rig.runner.follower.distance) { rig.runner.follower.speed = rig.runner.follower.speed.copysign(18.0 - rig.runner.follower.distance) }
                rig.tick();
                assert_eq!(rig.deepest, 0.0, "seed {seed}, tick {tick}");
                assert!(rig.runner.position.y > -SKIN, "seed {seed}, tick {tick}");
            }
        });
    }
}
