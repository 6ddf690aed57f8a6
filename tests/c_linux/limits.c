// Input past a stated limit is refused under a 1 GB cap, before any work that takes memory.
#include "capped.h"

enum { MEGABYTE = 1 << 20, TILE_SEGMENTS = 4097 };

static long peak_megabytes(void) {
    struct rusage usage;
    CHECK(getrusage(RUSAGE_SELF, &usage) == 0);
    return usage.ru_maxrss / 1024;
}

static void too_many_segments(void) {
    // Never written, so it takes address space but no memory.
    const size_t segments = ARCWAY_MAX_SEGMENTS + 1;
    void *zeros = calloc(segments + 1, sizeof(ArcwayKnot));
    ArcwayPath *path = NULL;
    const ArcwayStatus large = ARCWAY_ERROR_TOO_LARGE;
    FAILS(arcway_path_from_cubics(zeros, 3 * segments + 1, NULL, &path), large, "segments");
    FAILS(arcway_path_from_quadratics(zeros, 2 * segments + 1, NULL, &path), large, "segments");
    FAILS(arcway_path_from_polyline(zeros, segments + 1, NULL, &path), large, "segments");
    FAILS(arcway_path_from_knots(zeros, segments + 1, NULL, &path), large, "segments");
    FAILS(arcway_path_from_waypoints(zeros, segments + 1, NULL, &path), large, "segments");
    FAILS(arcway_path_from_polyline(zeros, SIZE_MAX, NULL, &path), large, "points");

    // Here it is the segment that closes the path that is one too many.
    ArcwayPathOptions options = arcway_default_path_options();
    options.closed = 1;
    FAILS(arcway_path_from_cubics(zeros, 3 * segments, &options, &path), large, "segments");
    ((ArcwayVec3 *)zeros)[0].x = 1;
    FAILS(arcway_path_from_polyline(zeros, segments, &options, &path), large, "segments");
    FAILS(arcway_path_from_knots(zeros, segments, &options, &path), large, "segments");
    FAILS(arcway_path_from_waypoints(zeros, segments, &options, &path), large, "segments");

    // The last of the most points that are allowed.
    ((ArcwayVec3 *)zeros)[segments - 1].y = 1.01 * ARCWAY_MAX_COORDINATE;
    FAILS(arcway_path_from_polyline(zeros, segments, NULL, &path), ARCWAY_ERROR_OUT_OF_RANGE, "points[4000000]");
    CHECK(path == NULL);
    free(zeros);
}

static void too_much_from_one_tile(void) {
    ArcwayVec3 *points = helix(TILE_SEGMENTS + 1);
    ArcwayPath *tile, *path = NULL;
    OK(arcway_path_from_polyline(points, TILE_SEGMENTS + 1, NULL, &tile));

    ArcwayPathOptions options = arcway_default_path_options();
    options.chords = ARCWAY_MAX_CHORDS_PER_SEGMENT;
    FAILS(arcway_path_from_polyline(points, TILE_SEGMENTS + 1, &options, &path), ARCWAY_ERROR_TOO_LARGE, "chords");
    options.chords++;
    FAILS(arcway_path_from_polyline(points, 2, &options, &path), ARCWAY_ERROR_OUT_OF_RANGE, "chords");
    options.chords = 0;
    options.tolerance = 1e-30;
    FAILS(arcway_path_from_waypoints(points, TILE_SEGMENTS, &options, &path), ARCWAY_ERROR_TOLERANCE, "tolerance");

    const ArcwayPath *pieces[ARCWAY_MAX_SEGMENTS / TILE_SEGMENTS + 1];
    for (size_t i = 0; i < COUNT(pieces); i++) pieces[i] = tile;
    FAILS(arcway_path_join(pieces, COUNT(pieces), 1, 0, &path), ARCWAY_ERROR_TOO_LARGE, "segments");
    FAILS(arcway_path_join(pieces, 2, 0, 0, &path), ARCWAY_ERROR_OUT_OF_RANGE, "weld");

    ArcwayKey roll = {0, 1.01 * ARCWAY_MAX_ROLL};
    FAILS(arcway_path_with_roll(tile, &roll, 1, 0, 0, &path), ARCWAY_ERROR_OUT_OF_RANGE, "keys[0]");
    size_t count;
    double spacing = length_of(tile) / (ARCWAY_MAX_MESH_DISTANCES + 2);
    FAILS(arcway_path_mesh_distances(tile, 1, spacing, NULL, 0, &count), ARCWAY_ERROR_TOO_LARGE, "spacing");
    CHECK(path == NULL);

    ArcwayFollower follower;
    ArcwayStep step;
    const ArcwayStatus outside = ARCWAY_ERROR_OUT_OF_RANGE;
    OK(arcway_follower_init(tile, &follower));
    FAILS(arcway_follower_drive_constant(&follower, 1.01 * ARCWAY_MAX_SPEED), outside, "speed");
    FAILS(arcway_follower_advance(tile, &follower, 1.01 * ARCWAY_MAX_STEP, NULL, 0, &step), outside, "dt");
    follower.rate = 1.01 * ARCWAY_MAX_RATE;
    FAILS(arcway_follower_advance(tile, &follower, 1, NULL, 0, &step), outside, "rate");
    arcway_path_free(tile);
    free(points);
}

int main(void) {
    cap_memory(1000 * MEGABYTE);
    // The peak is inherited from the process that started this one.
    long before = peak_megabytes();
    too_many_segments();
    too_much_from_one_tile();
    CHECK(peak_megabytes() < before + 32);
    return finish();
}
