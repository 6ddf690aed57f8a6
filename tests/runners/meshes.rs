//! Running on a triangle mesh of the track itself.

use crate::rig::*;
use crate::support::assert_close;
use arcway::DVec3;
use arcway::EventKind::*;

/// Paves `length` of the track with quads of `facet`, each vertex up to `rough` above it.
fn pave(rig: &mut Rig, length: f64, facet: f64, rough: f64) {
    let mut random = fastrand::Rng::with_seed(9);
    let rungs = (0..=(length / facet) as u32).map(|rung| {
        let frame = rig.path.frame(f64::from(rung) * facet).unwrap();
        let lift = if rung < 3 { DVec3::ZERO } else { frame.up * rough };
        [-2.0, 2.0].map(|side| frame.position + side * frame.right + random.f64() * lift)
    });
    rig.scene.add_strip(rungs);
}

/// Weaves and jumps for `length`, and checks that nothing but the jumps was noticed.
fn cross_without_snagging(rig: &mut Rig, length: f64) {
    let speed = rig.runner.follower.speed;
    let ticks = (length / speed / TICK) as u32;
    for tick in 0..ticks {
        rig.runner.follower.offset = if tick % 40 < 20 { 1.0 } else { -1.0 };
        if tick % 70 == 10 {
            rig.runner.jump(5.0).unwrap();
        }
        rig.tick();
    }
    assert_close(rig.runner.follower.distance, f64::from(ticks) * speed * TICK, 1e-9);
    for trouble in [Fell, Blocked, Slid, Held, Bumped] {
        assert!(!rig.kinds().contains(&trouble), "{:?}", rig.first(trouble));
    }
}

#[test]
fn a_level_mesh_costs_one_sweep_a_tick() {
    for path in [line(), banked_turn(20.0, 0.0)] {
        with_each_host(&path, 13.0, |rig| {
            pave(rig, 60.0, 0.7, 0.0);
            cross_without_snagging(rig, 13.0 * 4.001);
            assert_eq!(rig.scene.sweeps, 240);
        });
    }
}

#[test]
fn curved_meshes_do_not_snag() {
    let tracks = [pitching(10.0), pitching(-10.0), banked_turn(10.0, 0.6), banked_turn(10.0, -0.3)];
    for (path, facet) in tracks.iter().flat_map(|path| [0.3, 1.0, 2.5].map(|facet| (path, facet))) {
        for speed in [4.0, 15.0, 60.0, 200.0] {
            with_each_host(path, speed, |rig| {
                pave(rig, 50.0, facet, 0.0);
                cross_without_snagging(rig, 40.0);
                assert!(local(&rig.runner).y > -1e-9);
                // At 200 one tick turns the capsule into the mesh, which some hosts then ignore.
                let may_overlap = speed == 200.0 && !rig.scene.host.reports_overlap;
                assert!(
                    may_overlap || rig.deepest < SKIN,
                    "{} with facets of {facet}",
                    rig.deepest
                );
            });
        }
    }
}

#[test]
fn a_rough_mesh_is_ridden_over() {
    for speed in [2.0, 15.0, 60.0] {
        with_each_host(&line(), speed, |rig| {
            pave(rig, 40.0, 0.8, 0.1);
            cross_without_snagging(rig, 30.0);
            assert_eq!(rig.deepest, 0.0);
        });
    }
}
