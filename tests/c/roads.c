// Rounded corners, arcs, links, recordings, lanes, meshes and reading back.
#include "golden.h"

static const ArcwayVec3 CORNER[] = {{0, 0, 0}, {0, 0, 10}, {10, 0, 10}};

static void options_round_corners_and_aim_ends(void) {
    const double radii[] = {0, 4, 0};
    ArcwayPathOptions options = arcway_default_path_options();
    ArcwayPath *paths[3], *refused;
    ArcwayVec3 forward;
    options.corner_radius = 2;
    OK(arcway_path_from_polyline(CORNER, 3, &options, &paths[0]));
    CLOSE(length_of(paths[0]), 16 + PI, 1e-6);
    options.corner_radii = radii;
    options.key_count = 3;
    OK(arcway_path_from_polyline(CORNER, 3, &options, &paths[1]));
    CLOSE(length_of(paths[1]), 12 + 2 * PI, 1e-6);
    options.key_count = 2;
    FAILS(arcway_path_from_polyline(CORNER, 3, &options, &refused), ARCWAY_ERROR_INVALID, "corner_radii");

    options = arcway_default_path_options();
    options.end_direction = vec3(0, 0, 5);
    OK(arcway_path_from_waypoints(CORNER, 3, &options, &paths[2]));
    OK(arcway_path_forward(paths[2], length_of(paths[2]), &forward));
    NEAR(forward, 0, 0, 1, 1e-9);
    for (int i = 0; i < 3; i++) arcway_path_free(paths[i]);
}

static void a_circle_has_lanes_and_a_tube(void) {
    const ArcwayVec3 centre = {0, 0, 0}, axis = {0, 1, 0}, start = {10, 0, 0};
    ArcwayPathOptions options = arcway_default_path_options();
    ArcwayMeshOptions tube = arcway_default_mesh_options();
    ArcwayPath *circle, *lane, *refused;
    ArcwayMeshSize size;
    size_t count;
    options.closed = 1;
    OK(arcway_path_from_arc(&centre, &axis, &start, 2 * PI, 0, &options, &circle));
    OK(arcway_path_offset(circle, 3, 0, &lane));
    CLOSE(length_of(lane), 14 * PI, 1e-3);
    FAILS(arcway_path_offset(circle, 12, 0, &refused), ARCWAY_ERROR_OUT_OF_RANGE, "folds");
    OK(arcway_path_spaced_distances(lane, 0, 4.1, 1, NULL, 0, &count));
    CHECK(count == 11);

    tube.shape = ARCWAY_MESH_SHAPE_TUBE;
    tube.sides = 5;
    OK(arcway_path_extrude(circle, &tube, NULL, &size));
    CHECK(size.vertex_count % 6 == 0 && size.index_count == (size.vertex_count / 6 - 1) * 5 * 6);
    tube.sides = 2;
    FAILS(arcway_path_extrude(circle, &tube, NULL, &size), ARCWAY_ERROR_OUT_OF_RANGE, "sides");
    arcway_path_free(circle);
    arcway_path_free(lane);
}

// Mixes in a path's knots and the start of its mesh, and frees it.
static void mix_road(ArcwayPath *path) {
    enum { ROOM = 200 };
    static float positions[3 * ROOM], normals[3 * ROOM], uvs[2 * ROOM];
    static ArcwayKnot knots[ROOM];
    const ArcwayMeshBuffers buffers = {positions, normals, uvs, ROOM, NULL, 0};
    const ArcwayMeshOptions strip = arcway_default_mesh_options();
    ArcwayMeshSize size;
    size_t count;
    OK(arcway_path_knots(path, knots, ROOM, &count));
    mix(knots, (count < ROOM ? count : ROOM) * sizeof knots[0]);
    OK(arcway_path_extrude(path, &strip, &buffers, &size));
    count = size.vertex_count < ROOM ? size.vertex_count : ROOM;
    mix(positions, 3 * count * sizeof(float));
    mix(normals, 3 * count * sizeof(float));
    mix(uvs, 2 * count * sizeof(float));
    arcway_path_free(path);
}

static void scenario(ArcwayPathOptions options) {
    enum { POINTS = 40 };
    ArcwayVec3 points[POINTS];
    ArcwayFrame ends[2];
    ArcwayPath *paths[6];
    for (int i = 0; i < POINTS; i++) {
        points[i].x = 0.1 * i * i + golden_random();
        points[i].y = golden_random();
        points[i].z = 10.0 * i;
    }
    OK(arcway_path_from_recording(points, POINTS, 0.5, &options, &paths[0]));
    OK(arcway_path_from_arc(&points[0], &points[1], &points[30], 9, 5, &options, &paths[1]));
    OK(arcway_path_frame(paths[0], 3, &ends[0]));
    OK(arcway_path_frame(paths[1], 3, &ends[1]));
    OK(arcway_path_from_link(&ends[0], &ends[1], &options, &paths[2]));
    options.smoothing = ARCWAY_SMOOTHING_MONOTONE;
    OK(arcway_path_from_waypoints(points, POINTS, &options, &paths[3]));
    OK(arcway_path_offset(paths[3], 1.5, 0.5, &paths[4]));
    options.corner_radius = 8;
    OK(arcway_path_from_polyline(points, POINTS, &options, &paths[5]));
    for (int i = 0; i < 6; i++) mix_road(paths[i]);
}

int main(void) {
    options_round_corners_and_aim_ends();
    a_circle_has_lanes_and_a_tube();
    check_golden(scenario, 0x72eeda1b8c59505fu);
    return finish();
}
