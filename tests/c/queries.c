// Frames, cameras, spatial queries, attached data and derived paths.
#include "check.h"

// A closed square of side 10 that starts along +Z and turns right.
static ArcwayPath *square(ArcwayPathOptions options) {
    const ArcwayVec3 corners[] = {{0, 0, 0}, {0, 0, 10}, {10, 0, 10}, {10, 0, 0}};
    ArcwayPath *path;
    options.closed = 1;
    OK(arcway_path_from_polyline(corners, 4, &options, &path));
    return path;
}

static ArcwayFrame frame_at(const ArcwayPath *path, double distance) {
    ArcwayFrame frame;
    OK(arcway_path_frame(path, distance, &frame));
    return frame;
}

static void keys_and_roll_turn_frames(const ArcwayPath *level) {
    const ArcwayVec3 ups[] = {{1, 0, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
    const ArcwayQuat turned[] = {{0, 1, 0, 0}, {0, 1, 0, 0}, {0, -1, 0, 0}, {0, 1, 0, 0}};
    const ArcwayKey roll[] = {{0, 0}, {1, PI}};
    ArcwayPathOptions options = arcway_default_path_options();
    ArcwayPath *paths[4];
    options.key_count = 4;
    options.ups = ups;
    options.rotations = turned;
    options.start_up = vec3(-1, 0, 0);
    for (int i = 0; i < 3; i++) {
        options.orientation = ARCWAY_ORIENTATION_TRANSPORT + i;
        paths[i] = square(options);
    }
    OK(arcway_path_with_roll(level, roll, 2, ARCWAY_INTERPOLATION_LINEAR, ARCWAY_PLACEMENT_KNOT, &paths[3]));
    NEAR(frame_at(level, 5).right, 1, 0, 0, 1e-12);
    NEAR(frame_at(paths[0], 5).up, -1, 0, 0, 1e-9);
    NEAR(frame_at(paths[1], 0).up, 1, 0, 0, 1e-9);
    NEAR(frame_at(paths[2], 15).forward, 0, 0, -1, 1e-9);
    NEAR(frame_at(paths[3], 5).up, 1, 0, 0, 1e-6);
    for (int i = 0; i < 4; i++) arcway_path_free(paths[i]);
}

static void cameras_face_a_target_or_a_chord(const ArcwayPath *path) {
    const ArcwayVec3 target = {50, 0, 5};
    ArcwayPose pose;
    OK(arcway_path_look_at(path, 5, &target, NULL, &pose));
    CLOSE(pose.rotation.y, sin(PI / 4), 1e-12);
    OK(arcway_path_look_along(path, 10, 2, 2, &pose));
    CLOSE(pose.rotation.y, sin(PI / 8), 1e-12);
}

static void spatial_queries_find_their_points(const ArcwayPath *path) {
    const ArcwayVec3 points[] = {{4, 0, -1}, {1, 2, 7}};
    const ArcwayWindow window = {5, 2};
    const ArcwayPlane plane = {{0, 0, 3}, {0, 0, 2}};
    ArcwayNearest nearest, many[2];
    ArcwayCrossing crossing;
    ArcwayPathCoordinates place;
    ArcwayVec3 back;
    double distances[9];
    size_t count;
    OK(arcway_path_nearest(path, &points[0], &nearest));
    CLOSE(nearest.distance, 36, 1e-9);
    CLOSE(nearest.gap, 1, 1e-9);
    OK(arcway_path_nearest_many(path, points, 2, many));
    CHECK(!memcmp(&nearest, &many[0], sizeof nearest));
    OK(arcway_path_nearest_within(path, &points[0], &window, &nearest));
    NEAR(nearest.position, 0, 0, 3, 1e-9);

    OK(arcway_path_crossings(path, &plane, &crossing, 1, &count));
    CHECK(count == 2 && crossing.direction == 1);
    CLOSE(crossing.distance, 3, 1e-9);

    OK(arcway_path_to_coordinates(path, &points[1], NULL, &place));
    NEAR(vec3(place.distance, place.right, place.up), 7, 1, 2, 1e-9);
    OK(arcway_path_to_world(path, &place, &back));
    NEAR(back, 1, 2, 7, 1e-9);

    OK(arcway_path_reach(path, 7, 5, distances));
    CLOSE(distances[0], 14, 1e-9);
    FAILS(arcway_path_reach(path, 7, 50, distances), ARCWAY_ERROR_NOT_FOUND, "length");

    OK(arcway_path_mesh_distances(path, 0.01, 0, NULL, 0, &count));
    CHECK(count == 5);
    OK(arcway_path_mesh_distances(path, 0.01, 5, distances, 9, &count));
    CHECK(count == 9 && distances[3] == 15);
}

static void attached_data_comes_along_to_derived_paths(const ArcwayPath *bare) {
    const ArcwayMarker marker = {.distance = 12, .id = 7};
    const ArcwayKnotMarker knot_marker = {.knot = 2, .id = 8};
    const ArcwayKey widths[] = {{10, 1}, {20, 3}};
    const ArcwayGap gap = {11, 13};
    const ArcwayPose lift = {{0, 5, 0}, {0, 0, 0, 1}};
    ArcwayPath *paths[8];
    const ArcwayPath *pieces[2];
    ArcwayMarker found[2];
    size_t count;
    double width;
    int32_t is_gap;
    OK(arcway_path_with_knot_markers(bare, &knot_marker, 1, &paths[0]));
    OK(arcway_path_markers(paths[0], found, 2, &count));
    CHECK(count == 1 && found[0].distance == 20 && found[0].id == 8);
    OK(arcway_path_with_markers(paths[0], &marker, 1, &paths[1]));
    OK(arcway_path_with_channel(paths[1], 4, widths, 2, ARCWAY_INTERPOLATION_LINEAR, ARCWAY_PLACEMENT_DISTANCE, &paths[2]));
    OK(arcway_path_with_gaps(paths[2], &gap, 1, ARCWAY_PLACEMENT_DISTANCE, &paths[3]));
    OK(arcway_path_slice(paths[3], 10, 20, &paths[4]));
    OK(arcway_path_reversed(paths[4], &paths[5]));
    pieces[0] = paths[4];
    pieces[1] = paths[4];
    FAILS(arcway_path_join(pieces, 2, 0, 0, &paths[6]), ARCWAY_ERROR_OUT_OF_RANGE, "pieces[1]");
    pieces[1] = paths[5];
    OK(arcway_path_join(pieces, 2, 1, 0, &paths[6]));
    OK(arcway_path_moved(paths[6], &lift, &paths[7]));
    for (int i = 0; i < 7; i++) arcway_path_free(paths[i]);

    NEAR(position_at(paths[7], 20), 20, 5, 10, 1e-9);
    OK(arcway_path_markers(paths[7], found, 2, &count));
    CHECK(count == 2 && found[0].distance == 2 && found[1].distance == 18);
    OK(arcway_path_channel(paths[7], 4, 15, &width));
    CLOSE(width, 2, 1e-12);
    FAILS(arcway_path_channel(paths[7], 5, 15, &width), ARCWAY_ERROR_NOT_FOUND, "channel");
    OK(arcway_path_is_gap(paths[7], 18, &is_gap));
    CHECK(is_gap == 1);
    arcway_path_free(paths[7]);
}

int main(void) {
    ArcwayPath *path = square(arcway_default_path_options());
    keys_and_roll_turn_frames(path);
    cameras_face_a_target_or_a_chord(path);
    spatial_queries_find_their_points(path);
    attached_data_comes_along_to_derived_paths(path);
    arcway_path_free(path);
    return finish();
}
