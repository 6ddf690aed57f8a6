use crate::support::{assert_close, points};
use crate::*;

const GRAVITY: f64 = 9.81;

fn coasting(path: &Path, wrap: Wrap, speed: f64, drag: f64, friction: f64) -> Follower {
    let mut cart = moving(path, wrap, speed);
    cart.drive_coaster(Coaster { gravity: GRAVITY, drag, friction }).unwrap();
    cart
}

fn polyline<const N: usize>(corners: [[f64; 3]; N], closed: bool) -> Path {
    Path::from_polyline(&points(corners), &PathOptions { closed, ..PathOptions::default() })
        .unwrap()
}

fn energy(path: &Path, cart: &Follower) -> f64 {
    0.5 * cart.speed * cart.speed + GRAVITY * path.position(cart.distance).unwrap().y
}

#[test]
fn without_friction_it_keeps_its_energy_for_a_hundred_laps_at_any_frame_rate() {
    let corners =
        polyline([[0.0, 8.0, 0.0], [9.0, 0.0, 0.0], [9.0, 5.0, 9.0], [0.0, 1.0, 9.0]], true);
    for path in [circuit(PathOptions::default()), corners] {
        for dt in [1.0 / 144.0, 1.0 / 30.0, 0.37, 11.0] {
            let mut cart = coasting(&path, Wrap::Loop, 6.0, 0.0, 0.0);
            let start = energy(&path, &cart);
            for _ in 0..(2000.0 / dt) as usize {
                if cart.lap < 100 {
                    run(&path, &mut cart, [dt], 4);
                    assert_close(energy(&path, &cart), start, 1e-9);
                }
            }
            assert!(cart.lap >= 100);
        }
    }
}

#[test]
fn it_stalls_at_the_height_of_its_energy_and_rolls_back() {
    let path = marked(&polyline([[0.0; 3], [40.0, 30.0, 0.0]], false), &[5.0]);
    let (pull, mut cart) = (0.6 * GRAVITY, coasting(&path, Wrap::Clamp, 10.0, 0.0, 0.0));
    let mut at_the_top = cart;
    run(&path, &mut at_the_top, [10.0 / pull], 0);
    assert_close(at_the_top.distance, 50.0 / pull, 1e-9);
    let events = run(&path, &mut cart, [4.0], 1);
    let speed_at_marker = (100.0 - 10.0 * pull).sqrt();
    assert_eq!(events.len(), 3);
    for (event, time) in events.iter().zip([10.0 - speed_at_marker, 10.0 + speed_at_marker, 20.0]) {
        assert_close(event.time, time / pull, 1e-4);
    }
    assert_close(cart.speed, -10.0, 1e-9);
}

/// A bead on a cycloid takes the same time to the bottom from any height.
#[test]
fn it_swings_on_a_cycloid_with_the_tautochrones_period() {
    let cycloid =
        |angle: f64| DVec3::new(angle + libm::sin(angle), 1.0 - libm::cos(angle), 0.0) * 5.0;
    let waypoints: Vec<_> = (-200..=200).map(|step| cycloid(f64::from(step) / 80.0)).collect();
    let path = Path::from_waypoints(&waypoints, &PathOptions::default()).unwrap();
    let path = marked(&path, &[path.length() / 2.0]);
    let half_period = std::f64::consts::TAU * (5.0 / GRAVITY).sqrt();
    for (distance, dt) in [(2.0, 1.0 / 60.0), (15.0, 0.5)] {
        let mut cart = Follower { distance, ..coasting(&path, Wrap::Clamp, 0.0, 0.0, 0.0) };
        let events = run(&path, &mut cart, frames((45.0 / dt) as usize, dt), 4);
        assert_eq!(events.len(), 10);
        assert_close(events[9].time, 9.5 * half_period, 1e-3);
    }
}

#[test]
fn drag_and_friction_slow_it_as_their_closed_forms_say() {
    let level = line(1000.0);
    let mut dragged = coasting(&level, Wrap::Clamp, 20.0, 0.05, 0.0);
    run(&level, &mut dragged, frames(600, 1.0 / 60.0), 0);
    assert_close(dragged.distance, libm::log(11.0) / 0.05, 1e-3);
    assert_close(dragged.speed, 20.0 / 11.0, 1e-4);

    let mut rubbed = coasting(&level, Wrap::Clamp, 20.0, 0.0, 4.0);
    run(&level, &mut rubbed, frames(600, 1.0 / 60.0), 0);
    assert_close(rubbed.distance, 50.0, 1e-9);
    assert_eq!(rubbed.speed, 0.0);

    let slope = polyline([[0.0, 3000.0, 0.0], [4000.0, 0.0, 0.0]], false);
    let mut falling = coasting(&slope, Wrap::Clamp, 0.0, 0.05, 1.0);
    run(&slope, &mut falling, [60.0], 0);
    assert_close(falling.speed, ((0.6 * GRAVITY - 1.0) / 0.05).sqrt(), 1e-6);
}

#[test]
fn friction_brings_it_to_rest_in_a_sharp_valley() {
    let path = polyline([[-4.0, 3.0, 0.0], [0.0; 3], [4.0, 3.0, 0.0]], false);
    let mut cart = coasting(&path, Wrap::Clamp, 0.0, 0.0, 1.0);
    run(&path, &mut cart, frames(3600, 1.0 / 60.0), 0);
    assert_close(cart.distance, 5.0, 1e-6);
    assert_close(cart.speed, 0.0, 1e-6);
}

#[test]
fn a_launch_and_an_origin_shift_both_keep_the_speed_that_the_host_sees() {
    let path = line(100.0);
    let mut cart = coasting(&path, Wrap::Clamp, 1.0, 0.0, 0.0);
    run(&path, &mut cart, [1.0], 0);
    cart.speed = 5.0;
    run(&path, &mut cart, [1.0], 0);
    let raised = path.moved(Pose { position: DVec3::Y * 500.0, ..Pose::default() }).unwrap();
    cart.rebind(&raised, Rebind::KeepDistance { cut: 0.0 }).unwrap();
    run(&raised, &mut cart, [1.0], 0);
    assert_close(cart.distance, 11.0, 1e-9);
}

#[test]
fn it_falls_down_the_screen_in_2d() {
    let options = PathOptions { axes: Axes::PlaneYDown, ..PathOptions::default() };
    let path = Path::from_polyline(&[DVec3::ZERO, DVec3::Y * 100.0], &options).unwrap();
    let mut cart = coasting(&path, Wrap::Clamp, 0.0, 0.0, 0.0);
    run(&path, &mut cart, [2.0], 0);
    assert_close(cart.distance, 2.0 * GRAVITY, 1e-9);
}
