//! Moving shapes, turning and rounding: the ways in which a body comes to overlap something.

use crate::rig::*;
use crate::scene::RADIUS;
use arcway::EventKind::*;
use arcway::{DQuat, DVec3};
use parry3d_f64::shape::SharedShape;

#[test]
fn a_wall_that_closes_in_very_slowly_is_never_entered() {
    with_each_host(&line(), 10.0, |rig| {
        let centre = DVec3::new(RADIUS + 1.0, 0.0, 60.0);
        rig.scene.add(SharedShape::cuboid(1.0, 5.0, 50.0), centre, DQuat::from_rotation_y(-5e-4));
        rig.run_to(100.0);
        rig.runner.follower.offset = 3.0;
        rig.run(30);
        assert!(rig.runner.position.x < 0.0);
        assert_eq!(rig.deepest, 0.0);
    });
}

#[test]
fn an_oncoming_box_is_never_missed_by_a_host_that_reports_overlaps() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..60 {
        let (speed, closing) = (random.f64() * 60.0 - 5.0, 10.0 + random.f64() * 50.0);
        let (start, width) = (6.0 + random.f64(), 0.1 + random.f64() * 2.0);
        with_each_host(&line(), speed.max(0.0), |rig| {
            if !rig.scene.host.reports_overlap {
                return;
            }
            let train = rig.scene.add_box([-width, 0.0, start], [width, 3.0, start + 4.0]);
            while rig.events.is_empty() {
                rig.scene.colliders[0].centre.z -= closing * TICK;
                rig.tick();
                assert!(rig.scene.colliders[0].centre.z > rig.runner.position.z, "it went by");
            }
            assert_eq!((rig.events[0].id, rig.deepest), (train, 0.0));
        });
    }
}

#[test]
fn standing_up_under_a_low_roof_does_not_push_the_body_through_the_floor() {
    with_each_host(&line(), 5.0, |rig| {
        rig.scene.add_box([-5.0, 1.5, -5.0], [5.0, 3.0, 50.0]);
        rig.run(10);
        assert_eq!(rig.runner.position.y, 0.0);
        assert_eq!(rig.kinds().contains(&Blocked), rig.scene.host.reports_overlap);
    });
}

#[test]
fn pitching_into_a_wall_over_a_crest_does_not_let_the_body_through() {
    let crest = pitching(-8.0);
    for at in (0..100).map(|step| 4.0 + f64::from(step) / 250.0) {
        with_each_host(&crest, 20.0, |rig| {
            let frame = crest.frame(at).unwrap();
            let upright = DQuat::from_rotation_x((at - 2.0) / 8.0);
            rig.scene.add(SharedShape::cuboid(5.0, 5.0, 0.01), frame.position, upright);
            // Leaning on a rail must not distract it.
            rig.scene.add_box([0.5, -20.0, -20.0], [1.0, 20.0, 20.0]);
            rig.runner.follower.offset = 1.0;
            rig.run(30);
            assert!(rig.runner.follower.distance < at, "passed the wall at {at}");
        });
    }
}

#[test]
fn float_hosts_keep_their_walls_a_thousand_from_the_origin() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..20 {
        let (speed, turn) = (1.0 + 40.0 * random.f64(), 0.002 + 0.5 * random.f64());
        with_each_host(&lane(1000.0, 1000.0), speed, |rig| {
            rig.runner.place(&rig.path, 990.0, 0.0, 0.0).unwrap();
            let (centre, turned) =
                (DVec3::new(1000.42, 1000.0, 990.0), DQuat::from_rotation_y(-turn / 20.0));
            rig.scene.add(SharedShape::cuboid(0.01, 5.0, 30.0), centre, turned);
            rig.scene.add_box([990.0, 995.0, 1005.0], [1010.0, 1005.0, 1005.01]);
            rig.runner.follower.offset = 2.0;
            rig.run(200);
            assert!(rig.runner.position.x < 1000.1 && rig.runner.position.z < 1005.0);
            assert_eq!(rig.deepest, 0.0);
        });
    }
}
