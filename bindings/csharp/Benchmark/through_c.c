// The operations of Operations.cs, made from C in the same process.
#include <arcway.h>
#include <math.h>
#include <string.h>

enum { MOST_QUERIES = 4096, POSE_FLOATS = 7, EVENTS = 16 };
static const double FRAME = 1.0 / 60;

typedef struct {
    const ArcwayPath *path;
    const ArcwayBaked *baked;
    int64_t index;
    double distance, parameter;
    ArcwayVec3 point;
} Input;

typedef struct {
    const ArcwayVec3 *points;
    const ArcwayKey *keys;
    const ArcwayKnotMarker *markers;
    const ArcwayKey *rolls;
    const ArcwayGap *gaps;
    const ArcwayPath *halves[2];
    int64_t point_count, segments;
} Source;

typedef struct {
    ArcwayBody body;
    ArcwayStride stride;
} Strider;

typedef struct {
    const ArcwayNetwork *network;
    ArcwayPlace from, to;
    ArcwayVec3 point;
} Trip;

typedef float Floats[POSE_FLOATS];

// If this is the operation asked for, makes the call for each input `i` on its path `p`, and
// returns the sum of the answers.
#define EACH(title, Result, call, answer)                        \
    if (strcmp(name, title) == 0) {                              \
        double sum = 0;                                          \
        for (const Input *i = inputs; i < inputs + count; i++) { \
            const ArcwayPath *p = i->path;                       \
            Result out;                                          \
            (void)p;                                             \
            if (call != ARCWAY_OK) return NAN;                   \
            sum += (double)(answer);                             \
        }                                                        \
        return sum;                                              \
    }

// The same for a call that makes a path from the source `S`.
#define MAKE(title, call) EACH(title, ArcwayPath *, call, length_of(out))
#define S (&((const Source *)states)[i - inputs])
#define T (&((const Trip *)states)[i - inputs])

#define REBIND(title, policy)                                   \
    EACH("Rebind where nothing moved, " title, ArcwayFollower *, \
         arcway_follower_rebind(p, out = &followers[i->index], policy, p, 0), out->distance)

#define BATCH(title, call, answer) \
    if (strcmp(name, title) == 0) return call == ARCWAY_OK ? answer : NAN;

static double length_of(ArcwayPath *made) {
    double length = NAN;
    arcway_path_length(made, &length);
    arcway_path_free(made);
    return length;
}

static ArcwayStatus reach_or_zero(const ArcwayPath *path, double distance, double *out) {
    *out = 0;
    ArcwayStatus status = arcway_path_reach(path, distance, 10, out);
    return status == ARCWAY_ERROR_NOT_FOUND ? ARCWAY_OK : status;
}

static ArcwayStatus switch_if_able(const ArcwayPath *path, ArcwayRunner *runner, int *switched) {
    ArcwayStatus status = arcway_runner_switch(path, runner, 0.25);
    *switched = status == ARCWAY_OK;
    return status == ARCWAY_ERROR_NOT_FOUND ? ARCWAY_OK : status;
}

static ArcwayStatus build(const Source *source, ArcwayPath **out) {
    size_t count = (size_t)source->point_count;
    return source->point_count == source->segments + 1 ? arcway_path_from_polyline(source->points, count, NULL, out)
                                                       : arcway_path_from_cubics(source->points, count, NULL, out);
}

// The list of routes is made once, as a game in C would keep it.
static const ArcwayPath *const *routes_of(const Input *inputs, size_t count) {
    static const ArcwayPath *routes[MOST_QUERIES];
    if (routes[0] != inputs->path)
        for (size_t i = 0; i < count; i++) routes[i] = inputs[i].path;
    return routes;
}

double through_c(const char *name, const Input *inputs, int32_t count, void *states) {
    static ArcwayVec3 positions[MOST_QUERIES];
    static float floats[POSE_FLOATS * MOST_QUERIES];
    static ArcwayEvent events[EVENTS];
    ArcwayFollower *followers = states;
    ArcwayRunner *runners = states;
    Strider *striders = states;
    const ArcwayRunnerOptions options = arcway_default_runner_options();
    ArcwayStep step;
    const size_t n = (size_t)count, stride = POSE_FLOATS * sizeof(float), last_float = POSE_FLOATS * n - 1;

    EACH("Position", ArcwayVec3, arcway_path_position(p, i->distance, &out), out.z)
    EACH("Forward", ArcwayVec3, arcway_path_forward(p, i->distance, &out), out.z)
    EACH("Curvature", ArcwayVec3, arcway_path_curvature(p, i->distance, &out), out.z)
    EACH("Frame", ArcwayFrame, arcway_path_frame(p, i->distance, &out), out.right.z)
    EACH("Pose", ArcwayPose, arcway_path_pose(p, i->distance, &out), out.rotation.w)
    EACH("Frame in place", ArcwayFrame, arcway_path_frame(p, i->distance, &out), out.right.z)
    EACH("Pose in place", ArcwayPose, arcway_path_pose(p, i->distance, &out), out.rotation.w)
    EACH("Parameter", double, arcway_path_parameter(p, i->distance, &out), out)
    EACH("DistanceAtParameter", double, arcway_path_distance_at_parameter(p, i->parameter, &out), out)
    EACH("PositionAtParameter", ArcwayVec3, arcway_path_position_at_parameter(p, i->parameter, &out), out.z)
    EACH("KnotDistance", double, arcway_path_knot_distance(p, (size_t)i->parameter, &out), out)
    EACH("Wrap", double, arcway_path_wrap(p, 3 * i->distance, &out), out)
    EACH("ShortestWay", double, arcway_path_shortest_way(p, i->distance, i->distance / 3, &out), out)
    EACH("Channel", double, arcway_path_channel(p, 1, i->distance, &out), out)
    EACH("IsGap", int32_t, arcway_path_is_gap(p, i->distance, &out), out)
    EACH("Nearest", ArcwayNearest, arcway_path_nearest(p, &i->point, &out), out.gap)
    EACH("Nearest in a window", ArcwayNearest,
           arcway_path_nearest_within(p, &i->point, &(ArcwayWindow){i->distance, 10}, &out), out.gap)
    EACH("Crossings", size_t, arcway_path_crossings(p, &(ArcwayPlane){i->point, {1, 0, 0}}, NULL, 0, &out), out)
    EACH("ToWorld", ArcwayVec3, arcway_path_to_world(p, &(ArcwayPathCoordinates){i->distance, 1, 2}, &out), out.z)
    EACH("ToCoordinates", ArcwayPathCoordinates, arcway_path_to_coordinates(p, &i->point, NULL, &out), out.up)
    EACH("TryReach", double, reach_or_zero(p, i->distance / 2, &out), out)
    EACH("LookAt", ArcwayPose, arcway_path_look_at(p, i->distance, &i->point, NULL, &out), out.rotation.w)
    EACH("LookAlong", ArcwayPose, arcway_path_look_along(p, i->distance, 2, 5, &out), out.rotation.w)
    EACH("Baked pose", Floats, arcway_baked_pose(i->baked, i->distance, out), out[6])

    BATCH("Positions", arcway_path_positions(inputs->path, states, n, positions), positions[n - 1].z)
    BATCH("Poses into floats", arcway_path_poses_float(inputs->path, states, n, NULL, floats, stride), floats[last_float])
    BATCH("Baked poses", arcway_baked_poses(inputs->baked, states, n, floats, stride), floats[last_float])
    BATCH("Crowd into floats",
          arcway_crowd_advance_float(inputs->path, followers, n, FRAME, NULL, floats, stride, NULL, 0, &step), floats[last_float])

    // The drive is in the followers.
    if (strncmp(name, "Follower step", strlen("Follower step")) == 0) name = "Follower step";
    EACH("Follower step", ArcwayStep, arcway_follower_advance(p, &followers[i->index], FRAME, events, EVENTS, &out),
         (double)out.event_count + followers[i->index].distance)
    REBIND("KeepFraction", ARCWAY_REBIND_KEEP_FRACTION)
    REBIND("Project", ARCWAY_REBIND_PROJECT)
    REBIND("KeepKnot", ARCWAY_REBIND_KEEP_KNOT)
    EACH("Lane switch", int, switch_if_able(p, &runners[i->index], &out), out)
    EACH("Body step, no world", ArcwayBodyReport,
         arcway_body_step(&striders[i->index].body, &striders[i->index].stride, &options, NULL, &out), out.progress)
    EACH("Runner tick, no world", ArcwayStep, arcway_runner_advance(p, &runners[i->index], FRAME, NULL, events, EVENTS, &out),
         (double)out.event_count + runners[i->index].position.z)

    MAKE("Build", build(S, &out))
    MAKE("WithKnotMarkers", arcway_path_with_knot_markers(p, S->markers, (size_t)S->segments, &out))
    MAKE("WithChannel",
         arcway_path_with_channel(p, 2, S->keys, (size_t)S->segments, ARCWAY_INTERPOLATION_LINEAR, ARCWAY_PLACEMENT_KNOT, &out))
    MAKE("WithRoll",
         arcway_path_with_roll(p, S->rolls, (size_t)S->segments, ARCWAY_INTERPOLATION_SMOOTH, ARCWAY_PLACEMENT_KNOT, &out))
    MAKE("WithGaps", arcway_path_with_gaps(p, S->gaps, (size_t)S->segments, ARCWAY_PLACEMENT_KNOT, &out))
    MAKE("Slice", arcway_path_slice(p, 0.01 * i->distance, 0.99 * i->distance, &out))
    MAKE("Join", arcway_path_join(S->halves, 2, 0, 0, &out))
    MAKE("Reversed", arcway_path_reversed(p, &out))
    MAKE("Moved", arcway_path_moved(p, &(ArcwayPose){{1, 2, 3}, {0, 0, 0, 1}}, &out))
    EACH("MeshDistances", size_t, arcway_path_mesh_distances(p, 0.01, 0, NULL, 0, &out), out)

    EACH("Nearest in a network", ArcwayNetworkNearest, arcway_network_nearest(T->network, &T->point, &out), out.gap)
    MAKE("Route, and Dispose", arcway_network_route(T->network, &T->from, &T->to, &out))
    MAKE("Route to the next fork, and Dispose",
         arcway_network_route_by_choices(T->network, &(ArcwayRouteStart){.place = T->from}, NULL, 0, &out))
    BATCH("Routed cars into floats",
          arcway_crowd_advance_on_paths_float(routes_of(inputs, n), followers, n, FRAME, NULL, floats, stride, NULL, 0, &step),
          floats[last_float - 4])
    return NAN;
}
