// The queries of QueryCosts.cs, made from C in the same process.
#include <arcway.h>
#include <math.h>
#include <string.h>

enum { QUERIES = 4096 };

typedef struct {
    double distance, parameter;
    ArcwayVec3 point;
} Input;

#define SINGLE(title, Result, call, answer)                       \
    if (strcmp(name, title) == 0) {                               \
        double sum = 0;                                           \
        for (const Input *i = inputs; i < inputs + QUERIES; i++) { \
            Result out;                                           \
            if (call != ARCWAY_OK) return NAN;                    \
            sum += (double)(answer);                              \
        }                                                         \
        return sum;                                               \
    }

double through_c(const char *name, const ArcwayPath *p, const Input *inputs, const double *distances) {
    static ArcwayVec3 positions[QUERIES];
    static float floats[7 * QUERIES];
    SINGLE("Position", ArcwayVec3, arcway_path_position(p, i->distance, &out), out.z)
    SINGLE("Forward", ArcwayVec3, arcway_path_forward(p, i->distance, &out), out.z)
    SINGLE("Curvature", ArcwayVec3, arcway_path_curvature(p, i->distance, &out), out.z)
    SINGLE("Frame", ArcwayFrame, arcway_path_frame(p, i->distance, &out), out.right.z)
    SINGLE("Pose", ArcwayPose, arcway_path_pose(p, i->distance, &out), out.rotation.w)
    SINGLE("Parameter", double, arcway_path_parameter(p, i->distance, &out), out)
    SINGLE("DistanceAtParameter", double, arcway_path_distance_at_parameter(p, i->parameter, &out), out)
    SINGLE("PositionAtParameter", ArcwayVec3, arcway_path_position_at_parameter(p, i->parameter, &out), out.z)
    SINGLE("KnotDistance", double, arcway_path_knot_distance(p, (size_t)i->parameter, &out), out)
    SINGLE("Wrap", double, arcway_path_wrap(p, 3 * i->distance, &out), out)
    SINGLE("ShortestWay", double, arcway_path_shortest_way(p, i->distance, i->parameter, &out), out)
    SINGLE("Channel", double, arcway_path_channel(p, 1, i->distance, &out), out)
    SINGLE("IsGap", int32_t, arcway_path_is_gap(p, i->distance, &out), out)
    SINGLE("Nearest", ArcwayNearest, arcway_path_nearest(p, &i->point, &out), out.gap)
    SINGLE("Nearest in a window", ArcwayNearest,
           arcway_path_nearest_within(p, &i->point, &(ArcwayWindow){i->distance, 10}, &out), out.gap)
    SINGLE("Crossings", size_t, arcway_path_crossings(p, &(ArcwayPlane){i->point, {1, 0, 0}}, NULL, 0, &out), out)
    SINGLE("ToWorld", ArcwayVec3, arcway_path_to_world(p, &(ArcwayPathCoordinates){i->distance, 1, 2}, &out), out.z)
    SINGLE("ToCoordinates", ArcwayPathCoordinates, arcway_path_to_coordinates(p, &i->point, NULL, &out), out.up)
    SINGLE("TryReach", double, arcway_path_reach(p, i->distance / 2, 10, &out), out)
    SINGLE("LookAt", ArcwayPose, arcway_path_look_at(p, i->distance, &i->point, NULL, &out), out.rotation.w)
    SINGLE("LookAlong", ArcwayPose, arcway_path_look_along(p, i->distance, 2, 5, &out), out.rotation.w)
    if (strcmp(name, "Positions") == 0 && arcway_path_positions(p, distances, QUERIES, positions) == ARCWAY_OK)
        return positions[0].z;
    if (strcmp(name, "Poses into floats") == 0 &&
        arcway_path_poses_float(p, distances, QUERIES, NULL, floats, 7 * sizeof(float)) == ARCWAY_OK)
        return floats[0];
    return NAN;
}
