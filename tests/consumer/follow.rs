//! Rides a cart along a curve whose point at half of its length has a closed form.

use arcway::{DVec3, Follower, Path};

fn main() -> Result<(), arcway::Error> {
    let points = [DVec3::ZERO, DVec3::new(2.0, 0.0, 0.0), DVec3::new(4.0, 4.0, 0.0)];
    let path = Path::from_quadratics(&points, &Default::default())?;
    let mut cart = Follower::new(&path);
    cart.speed = 5.91577143017839 / 2.0;
    for _ in 0..60 {
        cart.advance(&path, 1.0 / 60.0, &mut [])?;
    }
    let position = path.position(cart.distance)?;
    println!("After one second the cart is at {:.4}, {:.4}", position.x, position.y);
    assert!((position.x - 4.0 * 0.610738683).abs() < 1e-5);
    Ok(())
}
