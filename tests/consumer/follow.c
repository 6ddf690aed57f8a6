// Rides a cart along a curve whose length, and whose point at half of it, have closed forms.
#include <arcway.h>
#include <math.h>
#include <stdio.h>

int main(void) {
    const ArcwayVec3 points[] = {{0, 0, 0}, {2, 0, 0}, {4, 4, 0}};
    const double length = 5.91577143017839, half_way_x = 4 * 0.610738683;
    ArcwayPath *path = NULL;
    ArcwayFollower cart;
    ArcwayStep step;
    ArcwayVec3 position;

    int failed = arcway_check_version(ARCWAY_VERSION_MAJOR, ARCWAY_VERSION_MINOR) ||
                 arcway_path_from_quadratics(points, 3, NULL, &path) ||
                 arcway_follower_init(path, &cart);
    cart.speed = length / 2;
    for (int frame = 0; frame < 60 && !failed; frame++)
        failed = arcway_follower_advance(path, &cart, 1 / 60.0, NULL, 0, &step);
    failed = failed || arcway_path_position(path, cart.distance, &position);
    arcway_path_free(path);
    if (failed) {
        puts(arcway_last_error());
        return 1;
    }

    printf("After one second the cart is at %.4f, %.4f\n", position.x, position.y);
    return fabs(position.x - half_way_x) > 1e-5;
}
