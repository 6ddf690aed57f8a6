//! What an earlier release saved still opens.

use crate::support::{assert_near, from_hex, points};
use arcway::{Path, PathOptions, Runner};

/// The fixture is never written again. Its runner left the origin along +Z a quarter of a second
/// ago, at 10 a second, jumping at 8 under a gravity of 20 and taking half a second to switch to
/// the lane at x = 3.
#[test]
fn a_runner_saved_in_format_1_goes_on_with_its_jump_and_its_switch() {
    let lane =
        Path::from_polyline(&points([[3.0, 0.0, 0.0], [3.0, 0.0, 100.0]]), &PathOptions::default())
            .unwrap();
    let mut runner = Runner::from_bytes(&from_hex(include_str!("format-1.hex"))).unwrap();
    let _ = runner.advance(&lane, 0.15, None, &mut []).unwrap();
    assert_near(runner.position, [3.0 * 0.8 * 0.8 * (3.0 - 2.0 * 0.8), 1.6, 4.0], 1e-9);
    let _ = runner.advance(&lane, 0.5, None, &mut []).unwrap();
    assert_near(runner.position, [3.0, 0.0, 9.0], 1e-9);
    assert!(!runner.is_airborne());
}
