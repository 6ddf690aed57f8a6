//! An endless track: tiles are joined on ahead and sliced off behind, and the world is shifted
//! back to the origin so that `f32` stays precise.

use arcway::{
    DVec3, Event, Follower, JoinOptions, Marker, Path, PathOptions, Pose, Rebind, Result,
};

/// The length of track that is kept on each side of the player.
const VIEW: f64 = 150.0;
/// How far the player may stray from the origin.
pub const RANGE: f64 = 1000.0;
/// How far the player goes in a frame.
pub const STRIDE: f64 = 2.0;

/// A tile that bends to one side, with a coin half way along it.
fn tile(bend: f64) -> Result<Path> {
    let controls = [[0., 0., 0.], [0., 0., 30.], [bend / 3., 0., 60.], [bend, 0., 90.]];
    let path = Path::from_cubics(&controls.map(DVec3::from_array), &PathOptions::default())?;
    path.with_markers(&[Marker { distance: path.length() / 2.0, id: 0 }])
}

/// Each frame, shows `draw` the track, the player's pose, and any shift that the world has just
/// made. Gives the coins collected and the coins that were laid behind the player.
pub fn run(distance: f64, mut draw: impl FnMut(&Path, Pose, DVec3)) -> Result<(usize, usize)> {
    let (tiles, mut random) =
        ([tile(-25.0)?, tile(0.0)?, tile(25.0)?], fastrand::Rng::with_seed(1));
    let mut track = tiles[1].clone();
    let mut player = Follower { speed: STRIDE * 60.0, ..Follower::new(&track) };
    let (mut collected, mut laid) = (0, 1);
    for _ in 0..(distance / STRIDE) as usize {
        if track.length() - player.distance < VIEW {
            let cut = (player.distance - VIEW).max(0.0);
            let pieces = [&track.slice(cut, track.length())?, &tiles[random.usize(..3)]];
            track = Path::join(&pieces, JoinOptions { align: true, closed: false })?;
            player.rebind(&track, Rebind::KeepDistance { cut })?;
            laid += 1;
        }
        let (position, mut shift) = (track.position(player.distance)?, DVec3::ZERO);
        if position.length() > RANGE {
            shift = -position;
            track = track.moved(Pose { position: shift, ..Pose::default() })?;
            player.rebind(&track, Rebind::KeepDistance { cut: 0.0 })?;
        }
        collected += player.advance(&track, 1.0 / 60.0, &mut [Event::default(); 4])?.event_count;
        draw(&track, track.pose(player.distance)?, shift);
    }
    let ahead = track.markers().iter().filter(|coin| coin.distance > player.distance).count();
    Ok((collected, laid - ahead))
}

fn main() -> Result<()> {
    let mut most = 0;
    let (collected, laid) = run(1e6, |track, _, _| most = track.memory().max(most))?;
    println!("1,000 km in at most {most} bytes, collecting {collected} coins of {laid}");
    Ok(())
}
