// Paths, frames and queries have the same bits everywhere.
#include "golden.h"

enum { POINTS = 13, QUERIES = 150 };

static ArcwayVec3 random_point(void) {
    ArcwayVec3 point;
    point.x = 40 * golden_random();
    point.y = 25 * golden_random();
    point.z = 40 * golden_random();
    return point;
}

static void mix_batches(const ArcwayPath *path) {
    static double distances[QUERIES], parameters[QUERIES];
    static ArcwayVec3 vectors[QUERIES];
    static ArcwayFrame frames[QUERIES];
    static ArcwayPose poses[QUERIES];
    static float floats[QUERIES * 7];
    for (int i = 0; i < QUERIES; i++) distances[i] = golden_random() * length_of(path);
    OK(arcway_path_positions(path, distances, QUERIES, vectors));
    MIX(vectors);
    OK(arcway_path_forwards(path, distances, QUERIES, vectors));
    MIX(vectors);
    OK(arcway_path_curvatures(path, distances, QUERIES, vectors));
    MIX(vectors);
    OK(arcway_path_parameters(path, distances, QUERIES, parameters));
    MIX(parameters);
    OK(arcway_path_frames(path, distances, QUERIES, frames));
    MIX(frames);
    OK(arcway_path_poses(path, distances, QUERIES, poses));
    MIX(poses);
    OK(arcway_path_poses_float(path, distances, QUERIES, NULL, floats, 28));
    MIX(floats);
}

static void mix_queries(const ArcwayPath *path) {
    ArcwayPathInfo info;
    OK(arcway_path_info(path, &info));
    MIX(info.length);
    MIX(info.bounds);
    MIX(info.version);
    for (int i = 0; i < 10; i++) {
        ArcwayPlane plane;
        ArcwayNearest nearest;
        ArcwayCrossing crossings[4];
        ArcwayPose pose;
        double reached = 0;
        size_t count;
        plane.point = random_point();
        plane.normal = random_point();
        OK(arcway_path_nearest(path, &plane.point, &nearest));
        MIX(nearest);
        OK(arcway_path_crossings(path, &plane, crossings, 4, &count));
        mix(crossings, (count < 4 ? count : 4) * sizeof crossings[0]);
        OK(arcway_path_look_along(path, nearest.distance, 1, 2, &pose));
        MIX(pose);
        if (arcway_path_reach(path, nearest.distance, 3, &reached) == ARCWAY_OK) MIX(reached);
    }
}

static void scenario(ArcwayPathOptions options) {
    const ArcwayKey roll[] = {{0.5, -1}, {2, 0.25}, {3.5, 7}};
    for (int round = 0; round < 15; round++) {
        ArcwayVec3 points[POINTS];
        ArcwayQuat rotations[POINTS];
        ArcwayPath *paths[5];
        const ArcwayPath *pieces[2];
        for (int i = 0; i < POINTS; i++) {
            ArcwayVec3 axis = random_point();
            ArcwayQuat rotation = {axis.x - 20, axis.y - 12, axis.z - 20, 10};
            rotations[i] = rotation;
            points[i] = random_point();
        }
        points[4] = points[3];
        options.orientation = round % 5;
        options.smoothing = round % 3;
        options.axes = round % 4;
        options.closed = round % 2;
        options.alpha = round < 6 ? 0.5 : 0.7;
        options.rotations = rotations;
        options.key_count = round < 10 ? POINTS : 5 + (size_t)options.closed;
        if (round < 10) OK(arcway_path_from_waypoints(points, POINTS, &options, &paths[0]));
        else OK(arcway_path_from_cubics(points, POINTS, &options, &paths[0]));
        OK(arcway_path_with_roll(paths[0], roll, 3, ARCWAY_INTERPOLATION_SMOOTH, ARCWAY_PLACEMENT_KNOT, &paths[1]));
        OK(arcway_path_slice(paths[1], 7, 50, &paths[2]));
        OK(arcway_path_reversed(paths[0], &paths[3]));
        pieces[0] = paths[2];
        pieces[1] = paths[3];
        OK(arcway_path_join(pieces, 2, 1, 0, &paths[4]));
        for (int i = 0; i < 5; i += 4) {
            mix_batches(paths[i]);
            mix_queries(paths[i]);
        }
        for (int i = 0; i < 5; i++) arcway_path_free(paths[i]);
    }
}

int main(void) {
    check_golden(scenario, 0xe8d55aa7122bbe0fu);
    return finish();
}
