// Baked paths. The path is an L: 3 along +Z, then 4 along +X.
#include "check.h"

static ArcwayBaked *baked_corner(const ArcwayVec3 *origin) {
    const ArcwayVec3 points[] = {{0, 0, 0}, {0, 0, 3}, {4, 0, 3}};
    ArcwayPath *path;
    ArcwayBaked *baked;
    OK(arcway_path_from_polyline(points, COUNT(points), NULL, &path));
    OK(arcway_path_bake(path, 0, origin, &baked));
    arcway_path_free(path);
    return baked;
}

static void a_baked_path_outlives_its_path_and_keeps_the_corner(void) {
    const ArcwayVec3 origin = {1, 2, 0};
    ArcwayBaked *baked = baked_corner(&origin);
    ArcwayBakedInfo info;
    float pose[7];
    uint32_t format;
    OK(arcway_baked_info(baked, &info));
    memcpy(&format, info.data, sizeof format);
    CHECK(info.tolerance == 1e-4 && info.angle_tolerance == 1e-3 && info.origin.y == 2);
    CLOSE(info.length, 7, 1e-9);
    CHECK(format == ARCWAY_BAKED_FORMAT && arcway_baked_memory(baked) >= info.data_size);
    OK(arcway_baked_pose(baked, 3 - 1e-9, pose));
    NEAR(vec3(pose[0], pose[1], pose[2]), -1, -2, 3, 1e-4);
    CLOSE(fabs(pose[6]), 1, 1e-4);
    OK(arcway_baked_pose(baked, 3 + 1e-9, pose));
    CLOSE(pose[4] * pose[6], 0.5, 1e-4);
    OK(arcway_baked_position(baked, 5, pose));
    NEAR(vec3(pose[0], pose[1], pose[2]), 1, -2, 3, 1e-4);
    arcway_baked_free(baked);
}

static void batches_have_the_bits_of_single_calls_and_skip_the_stride(void) {
    enum { MANY = 150, STRIDE = 9 };
    ArcwayBaked *baked = baked_corner(NULL);
    static float poses[MANY][STRIDE], positions[MANY][STRIDE];
    double distances[MANY];
    for (int i = 0; i < MANY; i++) distances[i] = 7.0 * (i * 37 % MANY) / MANY;
    OK(arcway_baked_poses(baked, distances, MANY, poses[0], sizeof poses[0]));
    OK(arcway_baked_positions(baked, distances, MANY, positions[0], sizeof positions[0]));
    for (int i = 0; i < MANY; i++) {
        float pose[STRIDE] = {0}, position[STRIDE] = {0};
        OK(arcway_baked_pose(baked, distances[i], pose));
        OK(arcway_baked_position(baked, distances[i], position));
        CHECK(!memcmp(pose, poses[i], sizeof pose) && !memcmp(position, positions[i], sizeof pose));
    }
    arcway_baked_free(baked);
}

static void a_crowd_poses_from_a_baked_path(void) {
    const ArcwayVec3 points[] = {{0, 0, 0}, {0, 0, 3}, {4, 0, 3}}, origin = {0, 1, 0};
    ArcwayBaked *baked = baked_corner(&origin);
    ArcwayPath *path;
    ArcwayFollower cart;
    ArcwayStep step;
    float pose[7];
    OK(arcway_path_from_polyline(points, COUNT(points), NULL, &path));
    OK(arcway_follower_init(path, &cart));
    cart.speed = 6;
    cart.offset = 0.5;
    FAILS(arcway_crowd_advance_baked(path, NULL, &cart, 1, 1, pose, 28, NULL, 0, &step),
          ARCWAY_ERROR_NULL, "baked");
    OK(arcway_crowd_advance_baked(path, baked, &cart, 1, 1, pose, 28, NULL, 0, &step));
    NEAR(vec3(pose[0], pose[1], pose[2]), 3, -1, 2.5, 1e-4);
    arcway_baked_free(baked);
    arcway_path_free(path);
}

static void bad_arguments_are_named(void) {
    const ArcwayVec3 points[] = {{0, 0, 0}, {0, 0, 3}};
    const double distances[] = {1, 8};
    ArcwayPath *path;
    ArcwayBaked *baked = baked_corner(NULL), *made = NULL;
    float out[14] = {0};
    OK(arcway_path_from_polyline(points, COUNT(points), NULL, &path));
    FAILS(arcway_path_bake(NULL, 0, NULL, &made), ARCWAY_ERROR_NULL, "path");
    FAILS(arcway_path_bake(path, 0, NULL, NULL), ARCWAY_ERROR_NULL, "out");
    FAILS(arcway_path_bake(path, NAN, NULL, &made), ARCWAY_ERROR_NOT_FINITE, "tolerance");
    FAILS(arcway_path_bake(path, 1e-20, NULL, &made), ARCWAY_ERROR_TOLERANCE, "tolerance");
    FAILS(arcway_path_bake_with_angle(path, 0, 2, NULL, &made), ARCWAY_ERROR_OUT_OF_RANGE, "angle");
    FAILS(arcway_baked_pose(NULL, 1, out), ARCWAY_ERROR_NULL, "baked");
    FAILS(arcway_baked_pose(baked, 1, NULL), ARCWAY_ERROR_NULL, "out");
    FAILS(arcway_baked_poses(baked, distances, 2, out, 28), ARCWAY_ERROR_OUT_OF_RANGE, "distances[1]");
    FAILS(arcway_baked_poses(baked, distances, 1, out, 24), ARCWAY_ERROR_INVALID, "stride");
    CHECK(made == NULL && out[2] == 0 && arcway_baked_memory(NULL) == 0);
    OK(arcway_baked_poses(baked, NULL, 0, NULL, 28));
    arcway_baked_free(NULL);
    arcway_baked_free(baked);
    arcway_path_free(path);
}

int main(void) {
    a_baked_path_outlives_its_path_and_keeps_the_corner();
    batches_have_the_bits_of_single_calls_and_skip_the_stride();
    a_crowd_poses_from_a_baked_path();
    bad_arguments_are_named();
    return finish();
}
