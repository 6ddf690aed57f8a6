use crate::*;

#[test]
fn stepping_allocates_nothing() {
    let (path, mut crowd) = every_drive();
    let edited = path.moved(Pose { position: DVec3::X, ..Pose::default() }).unwrap();
    let (mut events, mut poses, mut heard) = ([Event::default(); 2], [Pose::default(); 5], 0);
    let allocations = allocation_counter::measure(|| {
        for _ in 0..2000 {
            heard += path
                .advance_crowd(&mut crowd, 0.02, CrowdPoses::Doubles(&mut poses), &mut events)
                .unwrap()
                .event_count;
            for cart in &mut crowd {
                heard += cart.advance(&path, 0.02, &mut events).unwrap().event_count;
                heard += cart.move_by(&path, 0.3, &mut events).unwrap().event_count;
                cart.clone().rebind(&edited, Rebind::Project(&path)).unwrap();
                Follower { offset: 1.0, ..*cart }.pose(&path).unwrap();
                let tracker = &mut Tracker::default();
                cart.clone().track_with(&path, tracker, DVec3::X, 0.01, drop).unwrap();
                assert!(cart.advance(&edited, 0.02, &mut events).is_err());
            }
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(heard > 100);
}
