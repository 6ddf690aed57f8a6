// Building and sampling paths, and what the boundary promises about bad arguments.
#include "check.h"

static const ArcwayVec3 corner[] = {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}};

static void every_builder_makes_the_same_line(void) {
    const ArcwayVec3 ends[] = {{0, 0, 0}, {9, 0, 0}};
    const ArcwayVec3 quadratic[] = {{0, 0, 0}, {1, 0, 0}, {9, 0, 0}};
    const ArcwayVec3 cubic[] = {{0, 0, 0}, {0, 0, 0}, {9, 0, 0}, {9, 0, 0}};
    const ArcwayKnot knots[] = {{{0, 0, 0}, {0, 0, 0}, {2, 0, 0}}, {{9, 0, 0}, {-1, 0, 0}, {0, 0, 0}}};
    ArcwayPath *paths[5];
    OK(arcway_path_from_polyline(ends, 2, NULL, &paths[0]));
    OK(arcway_path_from_waypoints(ends, 2, NULL, &paths[1]));
    OK(arcway_path_from_quadratics(quadratic, 3, NULL, &paths[2]));
    OK(arcway_path_from_cubics(cubic, 4, NULL, &paths[3]));
    OK(arcway_path_from_knots(knots, 2, NULL, &paths[4]));
    for (size_t i = 0; i < COUNT(paths); i++) {
        ArcwayVec3 vector;
        double parameter, distance;
        CHECK(length_of(paths[i]) == 9);
        NEAR(position_at(paths[i], 2.5), 2.5, 0, 0, 1e-6);
        OK(arcway_path_forward(paths[i], 9, &vector));
        NEAR(vector, 1, 0, 0, 1e-12);
        OK(arcway_path_curvature(paths[i], 4, &vector));
        NEAR(vector, 0, 0, 0, 1e-12);
        OK(arcway_path_parameter(paths[i], 2.5, &parameter));
        OK(arcway_path_position_at_parameter(paths[i], parameter, &vector));
        NEAR(vector, 2.5, 0, 0, 1e-6);
        OK(arcway_path_distance_at_parameter(paths[i], parameter, &distance));
        CLOSE(distance, 2.5, 1e-6);
        arcway_path_free(paths[i]);
    }
}

static void options_close_and_transform_a_path(void) {
    const ArcwayTransform stretch = {{3, 0, 0}, {0, 1, 0}, {0, 0, 4}, {0, 7, 0}};
    ArcwayPathOptions options = arcway_default_path_options();
    ArcwayPath *path;
    ArcwayPathInfo info;
    double distance;
    options.closed = 1;
    options.tolerance = 1e-9;
    options.transform = &stretch;
    OK(arcway_path_from_polyline(corner, 3, &options, &path));
    OK(arcway_path_info(path, &info));
    CHECK(info.length == 12 && info.tolerance == 1e-9 && info.closed && info.knot_count == 3);
    CHECK(info.has_frames && info.axes == ARCWAY_AXES_UNITY && info.memory > 0);
    size_t added;
    OK(arcway_path_memory_beyond(path, path, &added));
    CHECK(added < 100 && info.memory > 500);
    NEAR(info.bounds.min, 0, 7, 0, 0);
    NEAR(info.bounds.max, 3, 7, 4, 0);
    OK(arcway_path_knot_distance(path, 2, &distance));
    CHECK(distance == 7);
    OK(arcway_path_wrap(path, -1, &distance));
    CHECK(distance == 11);
    OK(arcway_path_shortest_way(path, 11, 2, &distance));
    CHECK(distance == 3);
    arcway_path_free(path);
}

static void batches_match_single_calls_and_keep_to_their_stride(void) {
    const double distances[] = {0, 0.4, 1.1, 1.9};
    const ArcwayVec3 origin = {1, 0, 0};
    struct { float position[3], rotation[4], scale; } transforms[4];
    ArcwayVec3 positions[4], forwards[4], curvatures[4], vector;
    ArcwayFrame frames[4], frame;
    ArcwayPose poses[4], pose;
    double parameters[4], parameter;
    float packed[4][3];
    ArcwayPath *path;
    OK(arcway_path_from_waypoints(corner, 3, NULL, &path));
    for (int i = 0; i < 4; i++) transforms[i].scale = 2;
    OK(arcway_path_positions(path, distances, 4, positions));
    OK(arcway_path_forwards(path, distances, 4, forwards));
    OK(arcway_path_curvatures(path, distances, 4, curvatures));
    OK(arcway_path_parameters(path, distances, 4, parameters));
    OK(arcway_path_frames(path, distances, 4, frames));
    OK(arcway_path_poses(path, distances, 4, poses));
    OK(arcway_path_positions_float(path, distances, 4, NULL, packed[0], sizeof packed[0]));
    OK(arcway_path_poses_float(path, distances, 4, &origin, (float *)transforms, sizeof transforms[0]));
    for (int i = 0; i < 4; i++) {
        CHECK(gap_between(positions[i], position_at(path, distances[i])) == 0);
        OK(arcway_path_forward(path, distances[i], &vector));
        CHECK(gap_between(forwards[i], vector) == 0);
        OK(arcway_path_curvature(path, distances[i], &vector));
        CHECK(gap_between(curvatures[i], vector) == 0);
        OK(arcway_path_parameter(path, distances[i], &parameter));
        OK(arcway_path_frame(path, distances[i], &frame));
        OK(arcway_path_pose(path, distances[i], &pose));
        CHECK(parameter == parameters[i] && !memcmp(&frame, &frames[i], sizeof frame));
        CHECK(!memcmp(&pose, &poses[i], sizeof pose) && packed[i][2] == (float)pose.position.z);
        CHECK(transforms[i].position[0] == (float)(pose.position.x - 1) && transforms[i].scale == 2);
        CHECK(transforms[i].rotation[3] == (float)pose.rotation.w);
    }
    OK(arcway_path_positions(path, NULL, 0, NULL));
    arcway_path_free(path);
}

static void bad_arguments_are_named_and_change_nothing(void) {
    const double distances[] = {0, 5};
    ArcwayPathOptions options = arcway_default_path_options();
    ArcwayPath *path, *none = NULL;
    ArcwayVec3 out[2] = {{7, 7, 7}, {7, 7, 7}};
    ArcwayFrame frame;
    float floats[8];
    options.orientation = ARCWAY_ORIENTATION_NONE;
    OK(arcway_path_from_polyline(corner, 3, &options, &path));
    FAILS(arcway_path_frame(path, 0, &frame), ARCWAY_ERROR_NO_FRAMES, "no frames");
    FAILS(arcway_path_position(NULL, 0, out), ARCWAY_ERROR_NULL, "path is a null pointer");
    FAILS(arcway_path_position(path, 0, NULL), ARCWAY_ERROR_NULL, "out");
    FAILS(arcway_path_position(path, NAN, out), ARCWAY_ERROR_NOT_FINITE, "distance");
    FAILS(arcway_path_positions(path, distances, 2, out), ARCWAY_ERROR_OUT_OF_RANGE, "distances[1]");
    FAILS(arcway_path_positions(path, distances, SIZE_MAX, out), ARCWAY_ERROR_TOO_LARGE, "distances");
    FAILS(arcway_path_positions_float(path, distances, 1, NULL, floats, 8), ARCWAY_ERROR_INVALID, "stride");
    FAILS(arcway_path_positions_float(path, distances, 1, NULL, floats, 13), ARCWAY_ERROR_INVALID, "stride");
    FAILS(arcway_path_from_polyline(NULL, 3, NULL, &none), ARCWAY_ERROR_NULL, "points");
    FAILS(arcway_path_from_cubics(corner, 3, NULL, &none), ARCWAY_ERROR_INVALID, "3n + 1");
    options.tolerance = 1e-30;
    FAILS(arcway_path_from_polyline(corner, 3, &options, &none), ARCWAY_ERROR_TOLERANCE, "tolerance");
    options.axes = 99;
    FAILS(arcway_path_from_polyline(corner, 3, &options, &none), ARCWAY_ERROR_INVALID, "options.axes");
    CHECK(none == NULL && out[0].x == 7);
    arcway_path_free(path);
    arcway_path_free(NULL);
}

static void the_header_matches_the_library(void) {
    OK(arcway_check_version(ARCWAY_VERSION_MAJOR, ARCWAY_VERSION_MINOR));
    FAILS(arcway_check_version(ARCWAY_VERSION_MAJOR, ARCWAY_VERSION_MINOR + 1), ARCWAY_ERROR_INVALID, "version");
    FAILS(arcway_check_version(ARCWAY_VERSION_MAJOR + 1, ARCWAY_VERSION_MINOR), ARCWAY_ERROR_INVALID, "version");
}

int main(void) {
    every_builder_makes_the_same_line();
    options_close_and_transform_a_path();
    batches_match_single_calls_and_keep_to_their_stride();
    bad_arguments_are_named_and_change_nothing();
    the_header_matches_the_library();
    return finish();
}
