// Each way of making a path is tried under a rising cap until it fits. Until then it must fail
// with a status, and leave the process and its other paths as they were.
#include "capped.h"
#include <malloc.h>

enum { POINTS = 1000, CAP_STEP = 8192, BALLAST_BYTES = 2048 };
enum { WAYPOINTS, SPLINE, CHORDS, MARKERS, CHANNEL, ROLL, GAPS, SLICE, JOIN, REVERSE, MOVE, WAYS };

static ArcwayVec3 *points;
static ArcwayMarker markers[POINTS];
static ArcwayKey keys[POINTS];
static ArcwayGap gaps[POINTS];

static ArcwayStatus make(int way, const ArcwayPath *source, ArcwayPath **out) {
    ArcwayPathOptions options = arcway_default_path_options();
    const ArcwayPath *pieces[] = {source, source};
    const ArcwayPose motion = {{1, 2, 3}, {0, 0.6, 0, 0.8}};
    switch (way) {
    case MARKERS: return arcway_path_with_markers(source, markers, POINTS, out);
    case CHANNEL: return arcway_path_with_channel(source, 1, keys, POINTS, ARCWAY_INTERPOLATION_SMOOTH, 0, out);
    case ROLL: return arcway_path_with_roll(source, keys, 9, ARCWAY_INTERPOLATION_SMOOTH, 0, out);
    case GAPS: return arcway_path_with_gaps(source, gaps, POINTS, 0, out);
    case SLICE: return arcway_path_slice(source, 1, POINTS, out);
    case JOIN: return arcway_path_join(pieces, 2, 1, 0, out);
    case REVERSE: return arcway_path_reversed(source, out);
    case MOVE: return arcway_path_moved(source, &motion, out);
    case SPLINE:
        options.smoothing = ARCWAY_SMOOTHING_CUBIC_SPLINE;
        options.orientation = ARCWAY_ORIENTATION_TRANSPORT;
        options.closed = 1;
        break;
    case CHORDS: options.chords = 4; break;
    }
    return arcway_path_from_waypoints(points, POINTS / 4, &options, out);
}

// Takes the heap's spare room first, so that `room` is all that there is.
static ArcwayStatus make_within(size_t room, int way, const ArcwayPath *source, ArcwayPath **out) {
    const size_t in_use = memory_in_use();
    void **ballast = NULL, **block;
    cap_memory(in_use);
    for (; (block = malloc(BALLAST_BYTES)); ballast = block) *block = ballast;
    cap_memory(in_use + room);
    ArcwayStatus status = make(way, source, out);
    cap_memory(RLIM_INFINITY);
    for (; (block = ballast); free(block)) ballast = *block;
    return status;
}

static void the_largest_path_does_not_fit_in_a_gigabyte(void) {
    ArcwayVec3 *most = helix(ARCWAY_MAX_SEGMENTS + 1);
    ArcwayPath *path = NULL;
    cap_memory(1 << 30);
    FAILS(arcway_path_from_polyline(most, ARCWAY_MAX_SEGMENTS + 1, NULL, &path), ARCWAY_ERROR_OUT_OF_MEMORY, "memory");
    OK(arcway_path_from_polyline(most, POINTS, NULL, &path));
    arcway_path_free(path);
    free(most);
}

int main(void) {
    // By default the heap grows by 128 KB at a time, which would step over most of the caps.
    mallopt(M_TOP_PAD, 0);
    points = helix(POINTS);
    for (int i = 0; i < POINTS; i++) {
        markers[i] = (ArcwayMarker){i, i};
        keys[i] = (ArcwayKey){i, i % 3};
        gaps[i] = (ArcwayGap){i, i + 0.5};
    }
    ArcwayPath *source;
    OK(make(WAYPOINTS, NULL, &source));
    const ArcwayVec3 before = position_at(source, 100);

    for (int way = 0; way < WAYS; way++) {
        ArcwayPath *path = NULL;
        ArcwayStatus status;
        size_t refusals = 0;
        do {
            status = make_within(refusals * CAP_STEP, way, source, &path);
        } while (status == ARCWAY_ERROR_OUT_OF_MEMORY && CHECK(path == NULL) && ++refusals);
        OK(status);
        CHECK(refusals > 0 && strstr(arcway_last_error(), "memory"));
        CHECK(gap_between(position_at(source, 100), before) == 0);
        arcway_path_free(path);
    }
    arcway_path_free(source);
    free(points);
    the_largest_path_does_not_fit_in_a_gigabyte();
    return finish();
}
