use crate::support::assert_close;
use crate::*;

#[test]
fn a_restored_follower_goes_on_with_the_same_bits_and_events() {
    let (path, followers) = every_drive();
    for mut original in followers {
        // It is saved with an event still owed.
        assert!(original.advance(&path, 30.0, &mut [Event::default(); 2]).unwrap().more);
        let file = [&[0], original.as_bytes()].concat();
        let (rebuilt, mut restored) = (every_drive().0, Follower::from_bytes(&file[1..]).unwrap());
        let events = run(&path, &mut original, frames(2000, 1.0 / 60.0), 2);
        assert!(!events.is_empty());
        assert_eq!(run(&rebuilt, &mut restored, frames(2000, 1.0 / 60.0), 2), events);
        assert_eq!(restored.as_bytes(), original.as_bytes());
    }
}

/// The fixture holds a follower of each drive, as format 1 saved it. It is never written again.
/// Each has reported the first of the two markers at 16, and owes the second.
#[test]
fn followers_saved_in_format_1_still_open() {
    let path = marked(&line(64.0), &[16.0, 16.0, 36.0]);
    let path = with_speeds(&path, &[(0.0, 0.0), (64.0, 16.0)], Interpolation::Linear);
    let saved = include_str!("format-1.hex")
        .lines()
        .map(|line| Follower::from_bytes(&crate::support::from_hex(line)).unwrap());
    // Constant and coasting at 10, and the others from rest with an acceleration of 2.
    let drives = [Drive::Constant, Drive::Timed, Drive::Accelerate, Drive::Channel, Drive::Coaster];
    assert_eq!(saved.clone().map(|cart| cart.drive).collect::<Vec<_>>(), drives);
    for mut cart in saved {
        let events = run(&path, &mut cart, [2.5], 4);
        assert_eq!((marker_ids(&events), events[0].time, cart.lap), (vec![1, 2], 0.0, 3));
        assert_close(events[1].time, 2.0, 1e-9);
    }
}
