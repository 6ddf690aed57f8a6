// Arcway moves things along curves at true constant speed. Licence: MIT OR Apache-2.0.
// This file is generated from the Rust sources.
//
// Rules for every function:
// - One that can fail returns a status. On failure it has changed nothing, and
//   arcway_last_error names the argument and the cause.
// - A pointer is either NULL, which is an error unless its comment allows it, or valid for the
//   whole call. An array may be NULL when its count is 0. Arrays that are written overlap no other
//   argument. No pointer is kept after the call.
// - Paths never change, so any number of threads may read one. Each ArcwayPath that a function
//   gives out is the caller's to free, and outlives those it was made from.
// - A distance outside 0..length is an error, except that up to 1e-6 of the length outside counts
//   as the end.
//
// Contents:
//   1. Errors and versions
//   2. Points and rotations
//   3. Building a path
//   4. Reading a path
//   5. Reading many distances at once
//   6. Markers, channels, roll and gaps
//   7. New paths from old
//   8. Spatial queries and cameras
//   9. Baked paths
//   10. Meshes, and placing things
//   11. Reading a path back
//   12. Followers
//   13. Drives
//   14. Timelines and speed limits
//   15. Tracking a moving point
//   16. Crowds
//   17. Networks and routes
//   18. A follower's next route
//   19. Runners
//   20. A runner's body, without a path

#ifndef ARCWAY_H
#define ARCWAY_H

#include <stddef.h>
#include <stdint.h>

#define ARCWAY_VERSION_MAJOR 0
#define ARCWAY_VERSION_MINOR 2
#define ARCWAY_VERSION_PATCH 0

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// ==== 1. Errors and versions =====================================================================

// What a call did. These numbers never change.
enum ArcwayStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It worked.
  ARCWAY_OK = 0,
  // A pointer was NULL.
  ARCWAY_ERROR_NULL = 1,
  // A number was infinite or NaN.
  ARCWAY_ERROR_NOT_FINITE = 2,
  // A number was outside its range.
  ARCWAY_ERROR_OUT_OF_RANGE = 3,
  // An enum value, a count or a mix of arguments made no sense.
  ARCWAY_ERROR_INVALID = 4,
  // The input was past a stated limit.
  ARCWAY_ERROR_TOO_LARGE = 5,
  // The path, or one of its chords, has no length.
  ARCWAY_ERROR_NO_LENGTH = 6,
  // The tolerance asked for cannot be met.
  ARCWAY_ERROR_TOLERANCE = 7,
  // The system gave no more memory.
  ARCWAY_ERROR_OUT_OF_MEMORY = 8,
  // The path was built with ARCWAY_ORIENTATION_NONE.
  ARCWAY_ERROR_NO_FRAMES = 9,
  // What was looked for is not there.
  ARCWAY_ERROR_NOT_FOUND = 10,
  // A follower or runner belongs to another version of the path.
  ARCWAY_ERROR_WRONG_PATH = 11,
  // A follower or runner holds data that Arcway did not write.
  ARCWAY_ERROR_DAMAGED = 12,
  // A callback failed or gave a bad answer.
  ARCWAY_ERROR_CALLBACK = 13,
  // A fault in Arcway itself. Please report it.
  ARCWAY_ERROR_INTERNAL = 14,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayStatus ArcwayStatus;
#else
typedef int32_t ArcwayStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What went wrong in this thread's last failed call, as UTF-8, or "" if none has failed. The
// text is Arcway's, and lasts until the thread's next failure.
const char *arcway_last_error(void);

// Pass ARCWAY_VERSION_MAJOR and ARCWAY_VERSION_MINOR. It fails unless this library can serve a
// program compiled with that header. Before 1.0 the minor versions must be equal.
ArcwayStatus arcway_check_version(uint32_t major, uint32_t minor);

// The largest coordinate accepted. Doubles still resolve a micrometre there.
#define ARCWAY_MAX_COORDINATE 1e9

// ==== 2. Points and rotations ====================================================================

// A point or a vector.
typedef struct ArcwayVec3 {
  double x;
  double y;
  double z;
} ArcwayVec3;

// A rotation. No rotation is 0, 0, 0, 1.
typedef struct ArcwayQuat {
  double x;
  double y;
  double z;
  double w;
} ArcwayQuat;

// An affine transform, by its columns.
typedef struct ArcwayTransform {
  struct ArcwayVec3 x_axis;
  struct ArcwayVec3 y_axis;
  struct ArcwayVec3 z_axis;
  struct ArcwayVec3 translation;
} ArcwayTransform;

// An engine's conventions: which of its axes are forward, up and right.
enum ArcwayAxes
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Left-handed: +Z forward, +Y up, +X right.
  ARCWAY_AXES_UNITY = 0,
  // Right-handed: -Z forward, +Y up, +X right.
  ARCWAY_AXES_GODOT = 1,
  // Right-handed: +Z forward, +Y up, -X right.
  ARCWAY_AXES_GLTF = 2,
  // Left-handed: +X forward, +Z up, +Y right.
  ARCWAY_AXES_UNREAL = 3,
  // 2D in the XY plane: +X forward, +Y up. Right is +Z, out of the plane.
  ARCWAY_AXES_2D_Y_UP = 4,
  // 2D in the XY plane with Y down the screen: +X forward, -Y up. Right is -Z.
  ARCWAY_AXES_2D_Y_DOWN = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayAxes ArcwayAxes;
#else
typedef int32_t ArcwayAxes;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A position with unit, perpendicular directions.
typedef struct ArcwayFrame {
  // Where it is.
  struct ArcwayVec3 position;
  // The way it faces.
  struct ArcwayVec3 forward;
  // The way its top points.
  struct ArcwayVec3 up;
  // The way its right side points.
  struct ArcwayVec3 right;
} ArcwayFrame;

// A position with a unit quaternion, ready for an engine's transform.
typedef struct ArcwayPose {
  // Where it is.
  struct ArcwayVec3 position;
  // Turns the engine's forward, up and right axes onto those of the frame.
  struct ArcwayQuat rotation;
} ArcwayPose;

// ==== 3. Building a path =========================================================================

// A box along the axes.
typedef struct ArcwayBounds {
  // The least x, y and z.
  struct ArcwayVec3 min;
  // The greatest x, y and z.
  struct ArcwayVec3 max;
} ArcwayBounds;

// The most segments in one path.
#define ARCWAY_MAX_SEGMENTS 4000000

// A point with its handles, as editors store it.
typedef struct ArcwayKnot {
  // Where the path passes.
  struct ArcwayVec3 position;
  // From `position` to the control point before it.
  struct ArcwayVec3 handle_in;
  // From `position` to the control point after it.
  struct ArcwayVec3 handle_out;
} ArcwayKnot;

// How waypoints become a curve.
enum ArcwaySmoothing
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Through every waypoint, with a continuous tangent. Moving one changes four segments.
  ARCWAY_SMOOTHING_CATMULL_ROM = 0,
  // Through every waypoint, with continuous curvature: natural, or periodic when closed.
  ARCWAY_SMOOTHING_CUBIC_SPLINE = 1,
  // Quadratics through the midpoints between waypoints, which round off each corner.
  ARCWAY_SMOOTHING_MIDPOINTS = 2,
  // As Catmull-Rom, but along no axis does it leave the range of the two waypoints beside it.
  ARCWAY_SMOOTHING_MONOTONE = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwaySmoothing ArcwaySmoothing;
#else
typedef int32_t ArcwaySmoothing;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The most chords to a segment.
#define ARCWAY_MAX_CHORDS_PER_SEGMENT 4096

// The most chords in one path.
#define ARCWAY_MAX_CHORDS 16777216

// Which way things face along a path.
enum ArcwayOrientation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Along the tangent, with right horizontal wherever the path is no steeper than 60 degrees.
  // Roads stay flat and loops do not flip.
  ARCWAY_ORIENTATION_LEVEL = 0,
  // Along the flattened tangent, and always upright.
  ARCWAY_ORIENTATION_YAW = 1,
  // Along the tangent, with the least twist from a start up.
  ARCWAY_ORIENTATION_TRANSPORT = 2,
  // Along the tangent, rolled to meet an up vector or rotation at each knot.
  ARCWAY_ORIENTATION_ALIGNED = 3,
  // Through a rotation at each knot, whatever the tangent does.
  ARCWAY_ORIENTATION_FREE = 4,
  // No frames, for hosts that want positions only.
  ARCWAY_ORIENTATION_NONE = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayOrientation ArcwayOrientation;
#else
typedef int32_t ArcwayOrientation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The widest vector instructions that a path may use. Results have the same bits under each.
enum ArcwayVectors
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The widest that the processor has.
  ARCWAY_VECTORS_BEST = 0,
  // Those that every processor of the target has.
  ARCWAY_VECTORS_BASELINE = 1,
  // At most SSE4.2 on x86.
  ARCWAY_VECTORS_SSE4 = 2,
  // At most AVX2 on x86.
  ARCWAY_VECTORS_AVX2 = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayVectors ArcwayVectors;
#else
typedef int32_t ArcwayVectors;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A curve that is measured once and then read by distance.
//
// It never changes, so any number of threads may read it. A clone shares everything.
typedef struct ArcwayPath ArcwayPath;

// How to build a path. Start from arcway_default_path_options.
typedef struct ArcwayPathOptions {
  // How far a position or the length may be from the truth. 0 is the default: 1e-6, or 1e-6
  // of the length for a path shorter than 1.
  double tolerance;
  // Spaces the knots of smoothed waypoints: 0 is uniform, 0.5 centripetal and 1 chordal.
  double alpha;
  // The up that ARCWAY_ORIENTATION_TRANSPORT starts from. Zero is upright, at the start or
  // where a steep start levels out.
  struct ArcwayVec3 start_up;
  // Not 0 if the path returns to its first point, which the caller may repeat or not.
  int32_t closed;
  // An ArcwaySmoothing, for waypoints.
  int32_t smoothing;
  // An ArcwayAxes.
  int32_t axes;
  // An ArcwayOrientation.
  int32_t orientation;
  // If not 0, measures by this many chords a segment, to reproduce a chord table's numbers.
  uint32_t chords;
  // An ArcwayVectors.
  int32_t vectors;
  // NULL, or applied to the curve and to start_up, ups and rotations before measuring.
  const struct ArcwayTransform *transform;
  // NULL, or key_count up vectors for ARCWAY_ORIENTATION_ALIGNED.
  const struct ArcwayVec3 *ups;
  // NULL, or key_count rotations for ARCWAY_ORIENTATION_FREE, or for
  // ARCWAY_ORIENTATION_ALIGNED when there are no ups.
  const struct ArcwayQuat *rotations;
  // The number of ups, rotations or corner radii: one for each knot.
  size_t key_count;
  // NULL, or key_count radii for a polyline's corners, in place of corner_radius.
  const double *corner_radii;
  // Rounds a polyline's corners into circular arcs, which shrink where a leg is too short.
  double corner_radius;
  // If not zero, the direction in which smoothed waypoints start, on an open path.
  struct ArcwayVec3 start_direction;
  // If not zero, the direction in which they end.
  struct ArcwayVec3 end_direction;
} ArcwayPathOptions;

// An open path with level frames on Unity's axes, at the default tolerance.
struct ArcwayPathOptions arcway_default_path_options(void);

// Builds a path from 3n + 1 control points. A closed path may leave out the last. NULL options
// are the defaults.
ArcwayStatus arcway_path_from_cubics(const struct ArcwayVec3 *points,
                                     size_t count,
                                     const struct ArcwayPathOptions *options,
                                     struct ArcwayPath **out);

// Builds a path from 2n + 1 control points. A closed path may leave out the last. NULL options
// are the defaults.
ArcwayStatus arcway_path_from_quadratics(const struct ArcwayVec3 *points,
                                         size_t count,
                                         const struct ArcwayPathOptions *options,
                                         struct ArcwayPath **out);

// Builds a path from straight lines between points. NULL options are the defaults.
ArcwayStatus arcway_path_from_polyline(const struct ArcwayVec3 *points,
                                       size_t count,
                                       const struct ArcwayPathOptions *options,
                                       struct ArcwayPath **out);

// Builds a path from knots with their handles. NULL options are the defaults.
ArcwayStatus arcway_path_from_knots(const struct ArcwayKnot *knots,
                                    size_t count,
                                    const struct ArcwayPathOptions *options,
                                    struct ArcwayPath **out);

// Builds a path from waypoints, smoothed as the options say. NULL options are the defaults.
ArcwayStatus arcway_path_from_waypoints(const struct ArcwayVec3 *points,
                                        size_t count,
                                        const struct ArcwayPathOptions *options,
                                        struct ArcwayPath **out);

// Builds a smooth path with few knots from points that are each at most `error` off. Stops and
// repeated points make no loops. No point is more than twice its error from the path.
ArcwayStatus arcway_path_from_recording(const struct ArcwayVec3 *points,
                                        size_t count,
                                        double error,
                                        const struct ArcwayPathOptions *options,
                                        struct ArcwayPath **out);

// Builds an arc, a circle or a helix round an axis through `centre`, within the tolerance of the
// true shape. Positive radians set off along axis x (start - centre). `rise` is how far it moves
// along the axis in all. Its ends are its knots.
ArcwayStatus arcway_path_from_arc(const struct ArcwayVec3 *centre,
                                  const struct ArcwayVec3 *axis,
                                  const struct ArcwayVec3 *start,
                                  double radians,
                                  double rise,
                                  const struct ArcwayPathOptions *options,
                                  struct ArcwayPath **out);

// Builds a smooth curve from one frame to another, which rolls from the first's up to the
// second's. The orientations yaw and none are kept, and any other becomes aligned.
ArcwayStatus arcway_path_from_link(const struct ArcwayFrame *from,
                                   const struct ArcwayFrame *to,
                                   const struct ArcwayPathOptions *options,
                                   struct ArcwayPath **out);

// Frees a path that no other thread is using. NULL is allowed.
void arcway_path_free(struct ArcwayPath *path);

// ==== 4. Reading a path ==========================================================================

// The facts about a path.
typedef struct ArcwayPathInfo {
  // The arc length.
  double length;
  // How far any position, or the length, may be from the truth.
  double tolerance;
  // The smallest box round the curve.
  struct ArcwayBounds bounds;
  // A hash of the curve that it was built from. Attaching data leaves it alone.
  uint64_t version;
  // The bytes that it holds, including those it shares with other paths. A route's curves count
  // as its network's.
  uint64_t memory;
  // The number of knots. A closed path's return to its first knot is not counted.
  uint32_t knot_count;
  // 1 if the end meets the start, or 0.
  int32_t closed;
  // 0 if it was built with ARCWAY_ORIENTATION_NONE, or 1.
  int32_t has_frames;
  // An ArcwayAxes.
  int32_t axes;
} ArcwayPathInfo;

// The facts about a path.
ArcwayStatus arcway_path_info(const struct ArcwayPath *path, struct ArcwayPathInfo *out);

// The bytes that a path holds and `other` does not. That is what attaching data to `other` cost.
ArcwayStatus arcway_path_memory_beyond(const struct ArcwayPath *path,
                                       const struct ArcwayPath *other,
                                       size_t *out);

// The arc length.
ArcwayStatus arcway_path_length(const struct ArcwayPath *path, double *out);

// The point at a distance.
ArcwayStatus arcway_path_position(const struct ArcwayPath *path,
                                  double distance,
                                  struct ArcwayVec3 *out);

// The unit direction of travel, whatever the orientation. On a corner it is the outgoing one.
ArcwayStatus arcway_path_forward(const struct ArcwayPath *path,
                                 double distance,
                                 struct ArcwayVec3 *out);

// Towards the centre of the turn, with a length of one over its radius. Zero at a cusp.
ArcwayStatus arcway_path_curvature(const struct ArcwayPath *path,
                                   double distance,
                                   struct ArcwayVec3 *out);

// The position with its forward, up and right at a distance.
ArcwayStatus arcway_path_frame(const struct ArcwayPath *path,
                               double distance,
                               struct ArcwayFrame *out);

// The position and quaternion at a distance.
ArcwayStatus arcway_path_pose(const struct ArcwayPath *path,
                              double distance,
                              struct ArcwayPose *out);

// The Bezier parameter at a distance. It counts knots: 2.5 is t = 0.5 after knot 2.
ArcwayStatus arcway_path_parameter(const struct ArcwayPath *path, double distance, double *out);

// The distance at a Bezier parameter.
ArcwayStatus arcway_path_distance_at_parameter(const struct ArcwayPath *path,
                                               double parameter,
                                               double *out);

// The curve's own point at a Bezier parameter.
ArcwayStatus arcway_path_position_at_parameter(const struct ArcwayPath *path,
                                               double parameter,
                                               struct ArcwayVec3 *out);

// The distance of a knot. On a closed path, knot_count is the return to the first.
ArcwayStatus arcway_path_knot_distance(const struct ArcwayPath *path, size_t knot, double *out);

// Any distance, brought into 0..length by whole laps.
ArcwayStatus arcway_path_wrap(const struct ArcwayPath *path, double distance, double *out);

// The shortest signed way from one distance to another, across the seam if that is shorter.
ArcwayStatus arcway_path_shortest_way(const struct ArcwayPath *path,
                                      double from,
                                      double to,
                                      double *out);

// ==== 5. Reading many distances at once ==========================================================

// Writes `count` positions, each with the bits of the single call.
ArcwayStatus arcway_path_positions(const struct ArcwayPath *path,
                                   const double *distances,
                                   size_t count,
                                   struct ArcwayVec3 *out);

// Writes `count` directions of travel, each with the bits of the single call.
ArcwayStatus arcway_path_forwards(const struct ArcwayPath *path,
                                  const double *distances,
                                  size_t count,
                                  struct ArcwayVec3 *out);

// Writes `count` curvature vectors, each with the bits of the single call.
ArcwayStatus arcway_path_curvatures(const struct ArcwayPath *path,
                                    const double *distances,
                                    size_t count,
                                    struct ArcwayVec3 *out);

// Writes `count` Bezier parameters, each with the bits of the single call.
ArcwayStatus arcway_path_parameters(const struct ArcwayPath *path,
                                    const double *distances,
                                    size_t count,
                                    double *out);

// Writes `count` frames, each with the bits of the single call.
ArcwayStatus arcway_path_frames(const struct ArcwayPath *path,
                                const double *distances,
                                size_t count,
                                struct ArcwayFrame *out);

// Writes `count` poses, each with the bits of the single call.
ArcwayStatus arcway_path_poses(const struct ArcwayPath *path,
                               const double *distances,
                               size_t count,
                               struct ArcwayPose *out);

// Writes `count` positions as three floats each, relative to `origin` (NULL is zero). They start
// `stride` bytes apart, at least 12, and the bytes between are left alone.
ArcwayStatus arcway_path_positions_float(const struct ArcwayPath *path,
                                         const double *distances,
                                         size_t count,
                                         const struct ArcwayVec3 *origin,
                                         float *out,
                                         size_t stride);

// Writes `count` poses as seven floats each: x, y and z relative to `origin` (NULL is zero), then
// the quaternion's x, y, z and w. They start `stride` bytes apart, at least 28, and the bytes
// between are left alone.
ArcwayStatus arcway_path_poses_float(const struct ArcwayPath *path,
                                     const double *distances,
                                     size_t count,
                                     const struct ArcwayVec3 *origin,
                                     float *out,
                                     size_t stride);

// ==== 6. Markers, channels, roll and gaps ========================================================

// How a value goes from one key to the next.
enum ArcwayInterpolation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // In a straight line.
  ARCWAY_INTERPOLATION_LINEAR = 0,
  // It holds, then jumps at the next key.
  ARCWAY_INTERPOLATION_STEPPED = 1,
  // With a continuous slope, and never beyond the two keys.
  ARCWAY_INTERPOLATION_SMOOTH = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayInterpolation ArcwayInterpolation;
#else
typedef int32_t ArcwayInterpolation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A value at a place on a path.
typedef struct ArcwayKey {
  // A distance or a knot, as the call's placement says.
  double at;
  // The value there.
  double value;
} ArcwayKey;

// A place that followers report when they pass it.
typedef struct ArcwayMarker {
  // Where it is.
  double distance;
  // The caller's own number, which need not be unique.
  uint64_t id;
} ArcwayMarker;

// The largest roll key, in radians: about 1,600 turns.
#define ARCWAY_MAX_ROLL 1e4

// The most radians that roll keys may turn through in all, beyond half a turn for each key:
// about 5,000 turns. Frames take memory in proportion to it.
#define ARCWAY_MAX_TOTAL_ROLL 3e4

// What the places of keys and gaps count in.
enum ArcwayPlacement
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Distance along the path.
  ARCWAY_PLACEMENT_DISTANCE = 0,
  // Knots, as the Bézier parameter does: 2 is knot 2, and 2.5 is on the way to knot 3.
  ARCWAY_PLACEMENT_KNOT = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayPlacement ArcwayPlacement;
#else
typedef int32_t ArcwayPlacement;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A marker placed by knot.
typedef struct ArcwayKnotMarker {
  // 2 is knot 2, and 2.5 is on the way to knot 3.
  double knot;
  // The caller's own number, which need not be unique.
  uint64_t id;
} ArcwayKnotMarker;

// A stretch where the path is not a floor.
typedef struct ArcwayGap {
  // Where it starts.
  double from;
  // Where the floor starts again. On a closed path, a `to` before `from` crosses the seam.
  double to;
} ArcwayGap;

// A new path that shares this one's geometry, with these markers in place of any it had. Markers
// at one distance keep their order.
ArcwayStatus arcway_path_with_markers(const struct ArcwayPath *path,
                                      const struct ArcwayMarker *markers,
                                      size_t count,
                                      struct ArcwayPath **out);

// The same as arcway_path_with_markers, placed by knot.
ArcwayStatus arcway_path_with_knot_markers(const struct ArcwayPath *path,
                                           const struct ArcwayKnotMarker *markers,
                                           size_t count,
                                           struct ArcwayPath **out);

// A new path with a channel in place of any that had this id, or without that channel if `count`
// is 0. It takes an ArcwayInterpolation and an ArcwayPlacement.
ArcwayStatus arcway_path_with_channel(const struct ArcwayPath *path,
                                      uint32_t id,
                                      const struct ArcwayKey *keys,
                                      size_t count,
                                      int32_t interpolation,
                                      int32_t placement,
                                      struct ArcwayPath **out);

// A new path with its frames banked further by these radians. Positive roll tips up towards
// right. It takes an ArcwayInterpolation and an ArcwayPlacement.
ArcwayStatus arcway_path_with_roll(const struct ArcwayPath *path,
                                   const struct ArcwayKey *keys,
                                   size_t count,
                                   int32_t interpolation,
                                   int32_t placement,
                                   struct ArcwayPath **out);

// A new path with these gaps in place of any it had. It takes an ArcwayPlacement.
ArcwayStatus arcway_path_with_gaps(const struct ArcwayPath *path,
                                   const struct ArcwayGap *gaps,
                                   size_t count,
                                   int32_t placement,
                                   struct ArcwayPath **out);

// Writes up to `capacity` markers in order of distance, and sets `count` to the number there are.
ArcwayStatus arcway_path_markers(const struct ArcwayPath *path,
                                 struct ArcwayMarker *out,
                                 size_t capacity,
                                 size_t *count);

// The value of a channel at a distance.
ArcwayStatus arcway_path_channel(const struct ArcwayPath *path,
                                 uint32_t id,
                                 double distance,
                                 double *out);

// 1 if a distance is in a gap, or 0.
ArcwayStatus arcway_path_is_gap(const struct ArcwayPath *path, double distance, int32_t *out);

// ==== 7. New paths from old ======================================================================

// The widest gap between two ends that `join` welds near the origin. Further out it also allows
// for the rounding of `float`.
#define ARCWAY_MAX_WELD_GAP 1e-3

// The open path between two distances. On a closed path, a `to` before `from` crosses the seam.
// It keeps the markers from `from` up to `to`, and any at this path's own end. A slice of a
// route is a route.
ArcwayStatus arcway_path_slice(const struct ArcwayPath *path,
                               double from,
                               double to,
                               struct ArcwayPath **out);

// The pieces end to end. Ends are welded up to ARCWAY_MAX_WELD_GAP apart, plus the rounding of
// `float`. If `align` is not 0, each piece first moves onto the end frame of the one before. If
// `closed` is not 0, the last is welded to the first.
ArcwayStatus arcway_path_join(const struct ArcwayPath *const *pieces,
                              size_t count,
                              int32_t align,
                              int32_t closed,
                              struct ArcwayPath **out);

// The lane this far to the right and up. It has the same knots, and a parameter means the same
// place on both. Markers, channels, gaps and bank are carried across. Corners are mitred, and a
// turn tighter than the offset is an error that says where.
ArcwayStatus arcway_path_offset(const struct ArcwayPath *path,
                                double right,
                                double up,
                                struct ArcwayPath **out);

// The same, with the offset multiplied by one of the path's channels.
ArcwayStatus arcway_path_offset_by_channel(const struct ArcwayPath *path,
                                           uint32_t channel,
                                           double right,
                                           double up,
                                           struct ArcwayPath **out);

// The same path from its other end. Frames keep their up and turn round, unless they are free.
ArcwayStatus arcway_path_reversed(const struct ArcwayPath *path, struct ArcwayPath **out);

// The same path, turned about the origin and then shifted.
ArcwayStatus arcway_path_moved(const struct ArcwayPath *path,
                               const struct ArcwayPose *motion,
                               struct ArcwayPath **out);

// Another handle to the same path, to be freed on its own. It shares everything, and is quick.
ArcwayStatus arcway_path_clone(const struct ArcwayPath *path, struct ArcwayPath **out);

// ==== 8. Spatial queries and cameras =============================================================

// A place in the frame at a distance.
typedef struct ArcwayPathCoordinates {
  // Along the path.
  double distance;
  // Along the frame's right.
  double right;
  // Along the frame's up.
  double up;
} ArcwayPathCoordinates;

// A plane through a point.
typedef struct ArcwayPlane {
  // Any point of it.
  struct ArcwayVec3 point;
  // Towards its front, of any length but zero.
  struct ArcwayVec3 normal;
} ArcwayPlane;

// A place where a path passes through a plane.
typedef struct ArcwayCrossing {
  // How far along the path it is.
  double distance;
  // Where it is.
  struct ArcwayVec3 position;
  // 1 where the path goes the way of the normal, and -1 where it goes against it.
  double direction;
} ArcwayCrossing;

// The most distances that a deviation or a spacing may ask for.
#define ARCWAY_MAX_MESH_DISTANCES 64000000

// The point of a path that is nearest to another.
typedef struct ArcwayNearest {
  // How far along the path it is.
  double distance;
  // How far it is from the other point.
  double gap;
  // Where it is.
  struct ArcwayVec3 position;
} ArcwayNearest;

// The part of a path within `radius` of a distance. It wraps on a closed path.
typedef struct ArcwayWindow {
  // The distance at its middle.
  double distance;
  // How far it goes along the path each way.
  double radius;
} ArcwayWindow;

// The nearest point of the whole path.
ArcwayStatus arcway_path_nearest(const struct ArcwayPath *path,
                                 const struct ArcwayVec3 *point,
                                 struct ArcwayNearest *out);

// The nearest point inside a window, which keeps a car on its own leg of a figure of eight.
ArcwayStatus arcway_path_nearest_within(const struct ArcwayPath *path,
                                        const struct ArcwayVec3 *point,
                                        const struct ArcwayWindow *window,
                                        struct ArcwayNearest *out);

// Writes the nearest point of the whole path to each of `count` points.
ArcwayStatus arcway_path_nearest_many(const struct ArcwayPath *path,
                                      const struct ArcwayVec3 *points,
                                      size_t count,
                                      struct ArcwayNearest *out);

// Writes up to `capacity` crossings of a plane in order of distance, and sets `count` to the
// number there are. An end that lies on the plane is a crossing; a touch between the ends is not.
ArcwayStatus arcway_path_crossings(const struct ArcwayPath *path,
                                   const struct ArcwayPlane *plane,
                                   struct ArcwayCrossing *out,
                                   size_t capacity,
                                   size_t *count);

// The world point at a distance, right and up.
ArcwayStatus arcway_path_to_world(const struct ArcwayPath *path,
                                  const struct ArcwayPathCoordinates *coordinates,
                                  struct ArcwayVec3 *out);

// The distance, right and up of a world point, from the nearest part of `window`, or of the whole
// path if that is NULL.
ArcwayStatus arcway_path_to_coordinates(const struct ArcwayPath *path,
                                        const struct ArcwayVec3 *point,
                                        const struct ArcwayWindow *window,
                                        struct ArcwayPathCoordinates *out);

// The first distance ahead whose point is `length` away in a straight line from the point at
// `distance`, or behind if `length` is negative. It wraps on a closed path.
// ARCWAY_ERROR_NOT_FOUND if the path ends first or never gets that far away.
ArcwayStatus arcway_path_reach(const struct ArcwayPath *path,
                               double distance,
                               double length,
                               double *out);

// Writes up to `capacity` increasing distances from 0 to the length, and sets `count` to the
// number there are. The lines between their points stay within `deviation` of the path, and keep
// its corners. If `spacing` is not 0, none is further than that from the last.
ArcwayStatus arcway_path_mesh_distances(const struct ArcwayPath *path,
                                        double deviation,
                                        double spacing,
                                        double *out,
                                        size_t capacity,
                                        size_t *count);

// The pose at a distance that faces `target`, with up as near as it can be to `up`, or to world
// up if that is NULL.
ArcwayStatus arcway_path_look_at(const struct ArcwayPath *path,
                                 double distance,
                                 const struct ArcwayVec3 *target,
                                 const struct ArcwayVec3 *up,
                                 struct ArcwayPose *out);

// The pose at a distance that faces along the chord from the point `behind` to the point `ahead`.
// It keeps the horizon level where the path does, and banks and loops with it.
ArcwayStatus arcway_path_look_along(const struct ArcwayPath *path,
                                    double distance,
                                    double behind,
                                    double ahead,
                                    struct ArcwayPose *out);

// ==== 9. Baked paths =============================================================================

// The most spans in a baked path. They would take about 3 GB.
#define ARCWAY_MAX_BAKED_SPANS 16777216

// A path's poses as floats, within a checked tolerance: several times as quick to read as the
// path, and readable by a shader.
//
// It never changes, so any number of threads may read it. It does not need its path to live.
typedef struct ArcwayBaked ArcwayBaked;

// The first word of a baked path's data. It changes whenever the layout does.
#define ARCWAY_BAKED_FORMAT 1

// Facts about a baked path.
typedef struct ArcwayBakedInfo {
  // The path's arc length.
  double length;
  // How far a position may be from the path's. The rounding of floats adds up to 2.4e-7 of its
  // distance from the origin.
  double tolerance;
  // How far a rotation may be from the path's, in radians.
  double angle_tolerance;
  // What positions are relative to.
  struct ArcwayVec3 origin;
  // The buffer that the shader includes read. It lasts until the baked path is freed.
  const uint8_t *data;
  // Its size in bytes, a multiple of 16.
  size_t data_size;
} ArcwayBakedInfo;

// Fits floats to a path's poses, relative to `origin` (NULL is zero). Positions are within
// `tolerance` of the path's, plus the rounding of floats, and rotations within 1e-3 radians. A
// tolerance of 0 means 1e-4, or that share of a length under 1. Corners stay sharp.
//
// The result is the caller's to free, and outlives the path.
ArcwayStatus arcway_path_bake(const struct ArcwayPath *path,
                              double tolerance,
                              const struct ArcwayVec3 *origin,
                              struct ArcwayBaked **out);

// As arcway_path_bake, with rotations within `angle_tolerance`: from 1e-4 to 1 radians, or 0 for
// 1e-3.
ArcwayStatus arcway_path_bake_with_angle(const struct ArcwayPath *path,
                                         double tolerance,
                                         double angle_tolerance,
                                         const struct ArcwayVec3 *origin,
                                         struct ArcwayBaked **out);

// Frees a baked path that no other thread is using. NULL is allowed.
void arcway_baked_free(struct ArcwayBaked *baked);

// Writes its length, tolerances and origin, and where its data is.
ArcwayStatus arcway_baked_info(const struct ArcwayBaked *baked, struct ArcwayBakedInfo *out);

// The bytes that it holds, or 0 for NULL.
size_t arcway_baked_memory(const struct ArcwayBaked *baked);

// Writes three floats: x, y and z relative to the origin.
ArcwayStatus arcway_baked_position(const struct ArcwayBaked *baked, double distance, float *out);

// Writes seven floats: x, y and z relative to the origin, then the quaternion's x, y, z and w.
ArcwayStatus arcway_baked_pose(const struct ArcwayBaked *baked, double distance, float *out);

// Writes `count` positions, each with the bits of the single call. They start `stride` bytes
// apart, at least 12, and the bytes between are left alone.
ArcwayStatus arcway_baked_positions(const struct ArcwayBaked *baked,
                                    const double *distances,
                                    size_t count,
                                    float *out,
                                    size_t stride);

// Writes `count` poses, each with the bits of the single call. They start `stride` bytes apart,
// at least 28, and the bytes between are left alone.
ArcwayStatus arcway_baked_poses(const struct ArcwayBaked *baked,
                                const double *distances,
                                size_t count,
                                float *out,
                                size_t stride);

// ==== 10. Meshes, and placing things =============================================================

// The most vertices that one mesh may ask for.
#define ARCWAY_MAX_MESH_VERTICES 256000000

// How much there is of a mesh, whether or not it fitted.
typedef struct ArcwayMeshSize {
  // Positions, normals and UVs.
  size_t vertex_count;
  // Three for each triangle.
  size_t index_count;
} ArcwayMeshSize;

// The most points in a profile. A tube has one more than its sides.
#define ARCWAY_MAX_PROFILE_POINTS 256

// A point of a profile, in the path's frame.
typedef struct ArcwayProfilePoint {
  // To the right of the path.
  double right;
  // Above it.
  double up;
} ArcwayProfilePoint;

// What a mesh sweeps along a path.
enum ArcwayMeshShape
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A flat strip of some width, centred on the path and facing up.
  ARCWAY_MESH_SHAPE_STRIP = 0,
  // A tube of some radius and sides round the path, facing outwards.
  ARCWAY_MESH_SHAPE_TUBE = 1,
  // The caller's own points.
  ARCWAY_MESH_SHAPE_PROFILE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayMeshShape ArcwayMeshShape;
#else
typedef int32_t ArcwayMeshShape;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How to make a mesh. Start from arcway_default_mesh_options.
typedef struct ArcwayMeshOptions {
  // How far the lines along the mesh may be from the true sweep of each point of the profile.
  double deviation;
  // If not 0, the furthest apart that two rings of vertices may be.
  double spacing;
  // The distance over which v grows by 1. A closed path changes it a little, to end on a whole v.
  double uv_length;
  // Positions are relative to this.
  struct ArcwayVec3 origin;
  // Of a strip.
  double width;
  // Of a tube.
  double radius;
  // How many faces go round a tube.
  uint32_t sides;
  // An ArcwayMeshShape.
  int32_t shape;
  // A channel that multiplies the profile's right, or -1.
  int64_t width_channel;
  // A channel that multiplies the profile's up, or -1.
  int64_t height_channel;
  // For ARCWAY_MESH_SHAPE_PROFILE: a line that faces up where it runs to the right. A point
  // given twice is a crease, and a last point that is the first closes it smoothly.
  const struct ArcwayProfilePoint *profile;
  // The number of those points.
  size_t profile_count;
} ArcwayMeshOptions;

// Where a mesh goes. Each array takes as much as fits, and any may be NULL.
typedef struct ArcwayMeshBuffers {
  // Three floats a vertex.
  float *positions;
  // Three floats a vertex, of unit length.
  float *normals;
  // Two floats a vertex. u goes from 0 to 1 across the profile, and v grows with the distance.
  float *uvs;
  // How many vertices each of those has room for.
  size_t vertex_capacity;
  // Three for each triangle, wound as the path's axes need.
  uint32_t *indices;
  // How many indices there is room for.
  size_t index_capacity;
} ArcwayMeshBuffers;

// A strip 1 wide, within 0.01 of the truth.
struct ArcwayMeshOptions arcway_default_mesh_options(void);

// Sweeps a profile along the path, leaving holes at its gaps. It writes what fits and gives the
// whole size, so a first call with NULL `buffers` says how much room is needed.
ArcwayStatus arcway_path_extrude(const struct ArcwayPath *path,
                                 const struct ArcwayMeshOptions *options,
                                 const struct ArcwayMeshBuffers *buffers,
                                 struct ArcwayMeshSize *out);

// Lists distances `spacing` apart, from `start`. If `fitted` is not 0 the spacing changes a
// little, so that the last is as far from the end as the first is from the start. On a closed path
// they go once round, and when fitted the last is one spacing short of the first.
ArcwayStatus arcway_path_spaced_distances(const struct ArcwayPath *path,
                                          double start,
                                          double spacing,
                                          int32_t fitted,
                                          double *out,
                                          size_t capacity,
                                          size_t *count);

// ==== 11. Reading a path back ====================================================================

// Lists knots from which arcway_path_from_knots builds the same curve, closed if this one is.
// Arcs, rounded corners, lanes and midpoint smoothing have more of them than their `knot_count`.
ArcwayStatus arcway_path_knots(const struct ArcwayPath *path,
                               struct ArcwayKnot *out,
                               size_t capacity,
                               size_t *count);

// Lists the ids of a path's channels, in order.
ArcwayStatus arcway_path_channel_ids(const struct ArcwayPath *path,
                                     uint32_t *out,
                                     size_t capacity,
                                     size_t *count);

// Lists a channel's keys by distance, and gives their ArcwayInterpolation. On a derived path they
// are linear keys, within 1e-4 of the rise between the keys that they came from.
ArcwayStatus arcway_path_channel_keys(const struct ArcwayPath *path,
                                      uint32_t id,
                                      int32_t *interpolation,
                                      struct ArcwayKey *out,
                                      size_t capacity,
                                      size_t *count);

// Lists a path's gaps by distance, in order. One that crosses the seam is two.
ArcwayStatus arcway_path_gaps(const struct ArcwayPath *path,
                              struct ArcwayGap *out,
                              size_t capacity,
                              size_t *count);

// ==== 12. Followers ==============================================================================

// What happened. Followers report the kinds up to `Junction`, and runners report them all.
enum ArcwayEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It reached or passed a marker.
  ARCWAY_EVENT_MARKER = 0,
  // It reached a clamped end.
  ARCWAY_EVENT_END = 1,
  // It crossed the seam of a loop, either way.
  ARCWAY_EVENT_LAP = 2,
  // It turned round at a ping-pong end.
  ARCWAY_EVENT_TURN = 3,
  // It came to rest at the distance that it was told to stop at.
  ARCWAY_EVENT_STOPPED = 4,
  // It passed a junction of a route.
  ARCWAY_EVENT_JUNCTION = 5,
  // A runner took off.
  ARCWAY_EVENT_JUMPED = 16,
  // A runner lost its support.
  ARCWAY_EVENT_FELL = 17,
  // A runner came down on the floor or on a support.
  ARCWAY_EVENT_LANDED = 18,
  // A wall stopped a runner going forwards.
  ARCWAY_EVENT_BLOCKED = 19,
  // A runner slid along a wall.
  ARCWAY_EVENT_SLID = 20,
  // A runner finished switching lanes.
  ARCWAY_EVENT_SWITCHED = 21,
  // A wall ended a runner's sideways move.
  ARCWAY_EVENT_HELD = 22,
  // A runner hit a ceiling.
  ARCWAY_EVENT_BUMPED = 23,
  // A runner was pushed out of a shape that it overlapped.
  ARCWAY_EVENT_PUSHED = 24,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayEventKind ArcwayEventKind;
#else
typedef int32_t ArcwayEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Something that happened during a step.
typedef struct ArcwayEvent {
  // What happened.
  ArcwayEventKind kind;
  // The way it was going: 1 towards the end of the path, -1 towards the start.
  int32_t direction;
  // The marker's id, the junction's number, or the host's id for the collider. Otherwise 0.
  uint64_t id;
  // Which follower of a crowd. Otherwise 0.
  uint64_t index;
  // The lap that it happened on. For a lap or a turn, the one that follows.
  int64_t lap;
  // Seconds after the start of this call's `dt`. In a move, the distance gone so far.
  double time;
  // Where on the path.
  double distance;
  // The normal of a runner's contact. Otherwise zero.
  struct ArcwayVec3 normal;
} ArcwayEvent;

// Which way a follower's pose faces.
enum ArcwayFacing
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // As the path's frame does, so it backs up when it goes the other way.
  ARCWAY_FACING_PATH = 0,
  // The way that it is going, or last went, so a patrol turns round.
  ARCWAY_FACING_TRAVEL = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayFacing ArcwayFacing;
#else
typedef int32_t ArcwayFacing;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a pose on a 2D path does where facing left would turn it upside down.
enum ArcwayUpright
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Nothing, which is right for a view from above.
  ARCWAY_UPRIGHT_OFF = 0,
  // It rolls over, so a sprite is its own mirror image: upright, tilted, and facing left.
  ARCWAY_UPRIGHT_MIRROR = 1,
  // It makes half a turn in the plane, so a sprite is upright and tilted, but still faces right.
  ARCWAY_UPRIGHT_TILT = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayUpright ArcwayUpright;
#else
typedef int32_t ArcwayUpright;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The number that a follower of this release starts with.
#define ARCWAY_FOLLOWER_FORMAT 2

// What a follower does at the ends of its path.
enum ArcwayWrap
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It stops.
  ARCWAY_WRAP_CLAMP = 0,
  // It goes on from the other end.
  ARCWAY_WRAP_LOOP = 1,
  // It turns round.
  ARCWAY_WRAP_PING_PONG = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayWrap ArcwayWrap;
#else
typedef int32_t ArcwayWrap;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What sets a follower's speed.
enum ArcwayDrive
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Nothing: it keeps the speed that the host gives it.
  ARCWAY_DRIVE_CONSTANT = 0,
  // A duration for the whole path, with easing.
  ARCWAY_DRIVE_TIMED = 1,
  // Acceleration and braking towards a target speed.
  ARCWAY_DRIVE_ACCELERATE = 2,
  // A channel of the path.
  ARCWAY_DRIVE_CHANNEL = 3,
  // Gravity along the track.
  ARCWAY_DRIVE_COASTER = 4,
  // The path's timeline.
  ARCWAY_DRIVE_TIMELINE = 5,
  // A distance to arrive at in a given time.
  ARCWAY_DRIVE_GO_TO = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayDrive ArcwayDrive;
#else
typedef int32_t ArcwayDrive;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a follower remembers between steps. Only Arcway reads and writes it.
typedef struct ArcwayFollowerMemory {
  // Their meaning belongs to the follower's `format`.
  uint64_t words[13];
} ArcwayFollowerMemory;

// Something that moves along a path. It is plain data: copy it, save it or roll it back.
typedef struct ArcwayFollower {
  // Says which release's layout this is. Leave it alone.
  uint32_t format;
  // What it does at the ends.
  ArcwayWrap wrap;
  // The version of the path that it is on. Placing and rebinding change it.
  uint64_t version;
  // How far along the path it is. Writing this skips what lies between.
  double distance;
  // Distance a second, in its `direction` if positive. Drives keep it up to date.
  double speed;
  // Scales time, for slow effects: 1 is normal and 0 is frozen.
  double rate;
  // How far right of the path its pose is.
  double offset;
  // 1 or -1: the way that a positive speed goes. A ping-pong end flips it.
  int32_t direction;
  // What sets its speed. Only the drive calls may change it.
  ArcwayDrive drive;
  // Loops, or ping-pong round trips, counted down when it goes backwards.
  int64_t lap;
  // Which way its pose faces.
  ArcwayFacing facing;
  // On a 2D path, whether its pose is kept upright.
  ArcwayUpright upright;
  // Arcway's own. Save it with the rest, and leave it alone.
  struct ArcwayFollowerMemory memory;
} ArcwayFollower;

// The greatest speed or acceleration, either way.
#define ARCWAY_MAX_SPEED 1e9

// The greatest `rate`.
#define ARCWAY_MAX_RATE 1e6

// The longest step, in seconds or in distance.
#define ARCWAY_MAX_STEP 1e15

// The most laps, channel keys and coaster substeps that one call works through one by one.
// It then sets `more`, so that no step can hang.
#define ARCWAY_MAX_LEGS 100000

// Where on an edited path a follower goes.
enum ArcwayRebindPolicy
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // To the same distance, less the length cut from the front.
  ARCWAY_REBIND_KEEP_DISTANCE = 0,
  // To the same share of the length.
  ARCWAY_REBIND_KEEP_FRACTION = 1,
  // To the point nearest to where it was.
  ARCWAY_REBIND_PROJECT = 2,
  // To the same Bezier parameter, so that it rides moving points.
  ARCWAY_REBIND_KEEP_KNOT = 3,
  // To the same place in a network, which the new route must pass.
  ARCWAY_REBIND_KEEP_PLACE = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayRebindPolicy ArcwayRebindPolicy;
#else
typedef int32_t ArcwayRebindPolicy;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How far a call got.
typedef struct ArcwayStep {
  // The seconds that it did not use, because it has more to do or met a clamped end.
  double time_left;
  // The same for a move: the signed distance that it did not go.
  double distance_left;
  // How many events it wrote.
  size_t event_count;
  // 1 if it stopped early, or 0. Handle the events, then call again with what is left.
  int32_t more;
  // 1 if it now stands at a clamped end that it has run into, or 0. Always 0 for a crowd.
  int32_t ended;
} ArcwayStep;

// A follower at distance 0, at rest, clamped.
ArcwayStatus arcway_follower_init(const struct ArcwayPath *path, struct ArcwayFollower *out);

// Reads the `size` bytes of a follower that this release, or an earlier one, saved. They need
// not be aligned. To save one, copy its bytes.
ArcwayStatus arcway_follower_load(const uint8_t *bytes, size_t size, struct ArcwayFollower *out);

// Advances by `dt` seconds and writes up to `capacity` events. NULL and 0 discard them. While
// `step->more` is set, call again with `step->time_left`. At a clamped end `step->ended` is set,
// and any time left is the caller's to spend on another path.
ArcwayStatus arcway_follower_advance(const struct ArcwayPath *path,
                                     struct ArcwayFollower *follower,
                                     double dt,
                                     struct ArcwayEvent *events,
                                     size_t capacity,
                                     struct ArcwayStep *step);

// Where to draw a follower: `offset` to the right of the path, and turned as `facing` and
// `upright` say. With an offset, it goes round a sharp corner without a jump.
ArcwayStatus arcway_follower_pose(const struct ArcwayPath *path,
                                  const struct ArcwayFollower *follower,
                                  struct ArcwayPose *out);

// As arcway_follower_advance, on a path that the host has tilted. `up` is the world's up in the
// path's space, and a coaster's gravity acts against it.
ArcwayStatus arcway_follower_advance_tilted(const struct ArcwayPath *path,
                                            struct ArcwayFollower *follower,
                                            const struct ArcwayVec3 *up,
                                            double dt,
                                            struct ArcwayEvent *events,
                                            size_t capacity,
                                            struct ArcwayStep *step);

// As arcway_follower_pose, in the path's space, but `upright` goes by `up`.
ArcwayStatus arcway_follower_pose_tilted(const struct ArcwayPath *path,
                                         const struct ArcwayFollower *follower,
                                         const struct ArcwayVec3 *up,
                                         struct ArcwayPose *out);

// Goes a signed distance in the follower's `direction`, whatever its speed and rate, and reports
// what it passes as a step does. While `step->more` is set, call again with `step->distance_left`.
ArcwayStatus arcway_follower_move(const struct ArcwayPath *path,
                                  struct ArcwayFollower *follower,
                                  double distance,
                                  struct ArcwayEvent *events,
                                  size_t capacity,
                                  struct ArcwayStep *step);

// Goes to a distance on its path or on another, and skips what lies between. A distance past an
// end is clamped, wrapped or folded as the follower's `wrap` says, and whole laps are counted.
ArcwayStatus arcway_follower_place(const struct ArcwayPath *path,
                                   struct ArcwayFollower *follower,
                                   double distance);

// Moves a follower to the edited `path`, by an ArcwayRebindPolicy. ARCWAY_REBIND_KEEP_DISTANCE
// reads `cut`, the length cut from the front, and `old_path` may be NULL. The others read
// `old_path` alone. Markers with the same ids in the same order are the same markers: one that
// the edit carries past the follower is reported in its next step, and none is repeated.
ArcwayStatus arcway_follower_rebind(const struct ArcwayPath *path,
                                    struct ArcwayFollower *follower,
                                    int32_t policy,
                                    const struct ArcwayPath *old_path,
                                    double cut);

// ==== 13. Drives =================================================================================

// How a follower spreads a duration over its way.
enum ArcwayEasing
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // At one speed.
  ARCWAY_EASING_LINEAR = 0,
  // From rest, with steady acceleration.
  ARCWAY_EASING_QUAD_IN = 1,
  // To rest, with steady braking.
  ARCWAY_EASING_QUAD_OUT = 2,
  // Steady acceleration for half the time, then steady braking.
  ARCWAY_EASING_QUAD_IN_OUT = 3,
  // From rest, as the cube of the time.
  ARCWAY_EASING_CUBIC_IN = 4,
  // To rest, as the cube of the time left.
  ARCWAY_EASING_CUBIC_OUT = 5,
  // Cubic in, then cubic out.
  ARCWAY_EASING_CUBIC_IN_OUT = 6,
  // From rest, along a quarter of a cosine.
  ARCWAY_EASING_SINE_IN = 7,
  // To rest, along a quarter of a sine.
  ARCWAY_EASING_SINE_OUT = 8,
  // Half a cosine. With ping-pong it swings as a pendulum does.
  ARCWAY_EASING_SINE_IN_OUT = 9,
  // 3t^2 - 2t^3.
  ARCWAY_EASING_SMOOTHSTEP = 10,
  // 10t^3 - 15t^4 + 6t^5, which has no step in acceleration, even at its ends.
  ARCWAY_EASING_SMOOTHERSTEP = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayEasing ArcwayEasing;
#else
typedef int32_t ArcwayEasing;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A follower's drive and limits. The fields of the drives that it does not have are 0.
typedef struct ArcwayDriveSettings {
  // The timed drive's seconds from one end to the other, or those of a go-to.
  double duration;
  // An ArcwayEasing: the timed drive's or a go-to's.
  int32_t easing;
  // The channel drive's channel.
  uint32_t channel;
  // The accelerate drive's signed speed to reach and hold.
  double target_speed;
  // The speed that it gains in a second.
  double acceleration;
  // The speed that it loses in a second.
  double braking;
  // The coaster drive's acceleration against world up.
  double gravity;
  // Its air drag.
  double drag;
  // Its rolling resistance.
  double friction;
  // The distance that it is to stop at, or is waiting at.
  double stop;
  // 1 if it has a stop, or 0.
  int32_t has_stop;
  // 1 if it has a ceiling, or 0.
  int32_t has_ceiling;
  // The channel that its speed may not exceed.
  uint32_t ceiling;
  // An ArcwayDrive: the one that it has.
  int32_t drive;
  // The distance that a go-to arrives at. It is past an end while a seam or a turn lies on the way.
  double destination;
  // The seconds along its timeline, or since a go-to set off.
  double time;
} ArcwayDriveSettings;

// Ends any other drive, and goes on at this speed. As with each drive call, changing to another
// kind of drive clears the stop, and changing a drive's numbers keeps it.
ArcwayStatus arcway_follower_drive_constant(struct ArcwayFollower *follower, double speed);

// Takes `duration` seconds from one end of the path to the other, with an ArcwayEasing, starting
// from where it is. A loop repeats the easing, and a `direction` of -1 plays it backwards.
// It clears any ceiling.
ArcwayStatus arcway_follower_drive_timed(const struct ArcwayPath *path,
                                         struct ArcwayFollower *follower,
                                         double duration,
                                         int32_t easing);

// Plays the path's timeline from a time, and skips what lies between here and there. A
// `direction` of -1 plays it backwards. The timeline's ends stand in for the path's, and a time
// past one is clamped, wrapped or folded as `wrap` says. It clears any ceiling.
ArcwayStatus arcway_follower_drive_timeline(const struct ArcwayPath *path,
                                            struct ArcwayFollower *follower,
                                            double time);

// Goes to a distance in `duration` seconds with an ArcwayEasing, reports that it has stopped, and
// waits there. On a loop or a ping-pong, a distance past an end is across the seam or round the
// turn. It clears any stop or ceiling.
ArcwayStatus arcway_follower_go_to(const struct ArcwayPath *path,
                                   struct ArcwayFollower *follower,
                                   double distance,
                                   double duration,
                                   int32_t easing);

// Speeds up or brakes towards a signed target speed. `acceleration` and `braking` are above zero.
ArcwayStatus arcway_follower_drive_accelerate(struct ArcwayFollower *follower,
                                              double target_speed,
                                              double acceleration,
                                              double braking);

// Takes its speed from a channel of the path, and goes the way of its `direction`. The square of
// the speed is linear between keys, so a speed of 0 is left and reached in finite time.
ArcwayStatus arcway_follower_drive_channel(const struct ArcwayPath *path,
                                           struct ArcwayFollower *follower,
                                           uint32_t channel);

// Rolls under `gravity` from its present speed, and may stall and roll back. Each second it loses
// `friction`, and `drag` times the square of its speed. None of the three is negative.
ArcwayStatus arcway_follower_drive_coaster(struct ArcwayFollower *follower,
                                           double gravity,
                                           double drag,
                                           double friction);

// Makes a follower stop exactly at a distance when it next comes to it, and wait there. An
// accelerating follower brakes for it, as hard as it must. Any other stops dead.
ArcwayStatus arcway_follower_stop_at(const struct ArcwayPath *path,
                                     struct ArcwayFollower *follower,
                                     double distance);

// Forgets its stop, so that it goes on.
ArcwayStatus arcway_follower_clear_stop(struct ArcwayFollower *follower);

// Keeps its speed under a channel of the path. An accelerating follower brakes ahead for it.
// One that must keep time cannot have a ceiling.
ArcwayStatus arcway_follower_set_ceiling(const struct ArcwayPath *path,
                                         struct ArcwayFollower *follower,
                                         uint32_t channel);

// Forgets its ceiling.
ArcwayStatus arcway_follower_clear_ceiling(struct ArcwayFollower *follower);

// Reads back what the drive, stop and ceiling calls were given.
ArcwayStatus arcway_follower_drive_settings(const struct ArcwayFollower *follower,
                                            struct ArcwayDriveSettings *out);

// ==== 14. Timelines and speed limits =============================================================

// The latest time of a key, in seconds.
#define ARCWAY_MAX_TIME 1e9

// What a vehicle can do. Each is above zero.
typedef struct ArcwaySpeedLimits {
  // Its greatest speed.
  double top;
  // Its greatest acceleration across its way: the square of its speed times the curvature.
  double lateral;
  // The most speed that it gains in a second.
  double acceleration;
  // The most speed that it loses in a second.
  double braking;
} ArcwaySpeedLimits;

// A new path with a timeline in place of any it had, or with none if `count` is 0. Each key's
// value is the time at which to be there, and a place with two keys is a wait. It takes an
// ArcwayPlacement.
//
// The motion starts and ends at rest, never goes backwards, and has no step in speed or
// acceleration. It runs from the time 0 to its last key, and need not cover the whole path.
ArcwayStatus arcway_path_with_timing(const struct ArcwayPath *path,
                                     const struct ArcwayKey *keys,
                                     size_t count,
                                     int32_t placement,
                                     struct ArcwayPath **out);

// The time of its timeline's last key. With no timeline, this and the next three are
// ARCWAY_ERROR_NOT_FOUND.
ArcwayStatus arcway_path_duration(const struct ArcwayPath *path, double *out);

// Where its timeline is at a time. It rests before its first key and after its last.
ArcwayStatus arcway_path_distance_at_time(const struct ArcwayPath *path, double time, double *out);

// How fast its timeline goes at a time.
ArcwayStatus arcway_path_speed_at_time(const struct ArcwayPath *path, double time, double *out);

// When its timeline first comes to a distance. That is 0 up to the first key, and the duration
// past the last.
ArcwayStatus arcway_path_time_at_distance(const struct ArcwayPath *path,
                                          double distance,
                                          double *out);

// Writes up to `capacity` keys of its timeline, by distance and from the time 0, and sets `count`
// to the number there are. That is 0 if it has no timeline.
ArcwayStatus arcway_path_timing_keys(const struct ArcwayPath *path,
                                     struct ArcwayKey *out,
                                     size_t capacity,
                                     size_t *count);

// A new path with the quickest speeds that keep to these limits going forwards, as a channel in
// place of any that had this id. They keep to them across the seam of a closed path too. A sharp
// corner is a full stop, and the ends of an open path are not.
ArcwayStatus arcway_path_with_speed_limits(const struct ArcwayPath *path,
                                           uint32_t channel,
                                           const struct ArcwaySpeedLimits *limits,
                                           struct ArcwayPath **out);

// The speed that a channel drives at, or allows as a ceiling. Its square is linear between keys,
// so it differs from the value of a smooth or linear channel there.
ArcwayStatus arcway_path_channel_speed(const struct ArcwayPath *path,
                                       uint32_t id,
                                       double distance,
                                       double *out);

// ==== 15. Tracking a moving point ================================================================

// What a tracker remembers between steps.
typedef struct ArcwayTrackerMemory {
  // Where the point was.
  struct ArcwayVec3 target;
  // The way from the follower to the place abreast of that. Unlike a distance, this still holds
  // after a rebind.
  double lead;
  // 0 until it has seen the point.
  uint64_t has_target;
} ArcwayTrackerMemory;

// How a follower keeps abreast of a moving point. Start from the default.
typedef struct ArcwayTracker {
  // The follower's greatest speed. Default 40.
  double top_speed;
  // The most that its speed changes in a second. Default 40.
  double acceleration;
  // Seconds in which it closes 63% of a small lag. 0 is as tight as the two limits allow.
  // Default 0.2.
  double damping;
  // How far it keeps behind the path's nearest place to the point. Default 0.
  double trail;
  // Arcway's own. Leave it alone.
  struct ArcwayTrackerMemory memory;
} ArcwayTracker;

// The tracker to start from.
struct ArcwayTracker arcway_default_tracker(void);

// Advances by `dt` seconds towards the path's nearest place to `target`, within the tracker's
// limits, whatever the follower's drive and `wrap`. It changes to another leg of the path when
// that is clearly nearer. Events are as for arcway_follower_advance.
ArcwayStatus arcway_follower_track(const struct ArcwayPath *path,
                                   struct ArcwayFollower *follower,
                                   struct ArcwayTracker *tracker,
                                   const struct ArcwayVec3 *target,
                                   double dt,
                                   struct ArcwayEvent *events,
                                   size_t capacity,
                                   struct ArcwayStep *step);

// Goes straight to where tracking `target` would bring it to rest, on its path or on another.
// Call it to start, and after the target teleports.
ArcwayStatus arcway_follower_snap_to(const struct ArcwayPath *path,
                                     struct ArcwayFollower *follower,
                                     struct ArcwayTracker *tracker,
                                     const struct ArcwayVec3 *target);

// ==== 16. Crowds =================================================================================

// Advances `count` followers by `dt` seconds and, unless `out` is NULL, writes `count` poses, each
// as arcway_follower_pose gives it. Events carry their follower's index.
//
// A follower whose event does not fit waits there and keeps the time that it is owed. While
// `step->more` is set, call again with `step->time_left`, which for a crowd is always 0,
// and the same `out`. Such a call touches only the followers that it has room for, unless it is
// the last.
ArcwayStatus arcway_crowd_advance(const struct ArcwayPath *path,
                                  struct ArcwayFollower *followers,
                                  size_t count,
                                  double dt,
                                  struct ArcwayPose *out,
                                  struct ArcwayEvent *events,
                                  size_t capacity,
                                  struct ArcwayStep *step);

// As arcway_crowd_advance, but every `stride` bytes it writes 7 floats: x, y and z relative to
// `origin`, which may be NULL, then the quaternion's x, y, z and w.
ArcwayStatus arcway_crowd_advance_float(const struct ArcwayPath *path,
                                        struct ArcwayFollower *followers,
                                        size_t count,
                                        double dt,
                                        const struct ArcwayVec3 *origin,
                                        float *out,
                                        size_t stride,
                                        struct ArcwayEvent *events,
                                        size_t capacity,
                                        struct ArcwayStep *step);

// As arcway_crowd_advance, for a path with 2D axes. Every `stride` bytes it writes 4 floats: x and
// y relative to `origin`, which may be NULL, then the cosine and sine of the angle from +X to +Y.
ArcwayStatus arcway_crowd_advance_2d(const struct ArcwayPath *path,
                                     struct ArcwayFollower *followers,
                                     size_t count,
                                     double dt,
                                     const struct ArcwayVec3 *origin,
                                     float *out,
                                     size_t stride,
                                     struct ArcwayEvent *events,
                                     size_t capacity,
                                     struct ArcwayStep *step);

// As arcway_crowd_advance_float, with poses read from `baked`, which was baked from `path`. They
// are relative to its origin. The followers and their events are just as without it.
ArcwayStatus arcway_crowd_advance_baked(const struct ArcwayPath *path,
                                        const struct ArcwayBaked *baked,
                                        struct ArcwayFollower *followers,
                                        size_t count,
                                        double dt,
                                        float *out,
                                        size_t stride,
                                        struct ArcwayEvent *events,
                                        size_t capacity,
                                        struct ArcwayStep *step);

// As arcway_crowd_advance_baked, with the 4 floats of arcway_crowd_advance_2d.
ArcwayStatus arcway_crowd_advance_baked_2d(const struct ArcwayPath *path,
                                           const struct ArcwayBaked *baked,
                                           struct ArcwayFollower *followers,
                                           size_t count,
                                           double dt,
                                           float *out,
                                           size_t stride,
                                           struct ArcwayEvent *events,
                                           size_t capacity,
                                           struct ArcwayStep *step);

// As arcway_crowd_advance, with each follower on the path at its own index in `paths`, which has
// `count` items. A path may be listed many times.
ArcwayStatus arcway_crowd_advance_on_paths(const struct ArcwayPath *const *paths,
                                           struct ArcwayFollower *followers,
                                           size_t count,
                                           double dt,
                                           struct ArcwayPose *out,
                                           struct ArcwayEvent *events,
                                           size_t capacity,
                                           struct ArcwayStep *step);

// As arcway_crowd_advance_on_paths, with the 7 floats of arcway_crowd_advance_float.
ArcwayStatus arcway_crowd_advance_on_paths_float(const struct ArcwayPath *const *paths,
                                                 struct ArcwayFollower *followers,
                                                 size_t count,
                                                 double dt,
                                                 const struct ArcwayVec3 *origin,
                                                 float *out,
                                                 size_t stride,
                                                 struct ArcwayEvent *events,
                                                 size_t capacity,
                                                 struct ArcwayStep *step);

// As arcway_crowd_advance_on_paths, with the 4 floats of arcway_crowd_advance_2d.
ArcwayStatus arcway_crowd_advance_on_paths_2d(const struct ArcwayPath *const *paths,
                                              struct ArcwayFollower *followers,
                                              size_t count,
                                              double dt,
                                              const struct ArcwayVec3 *origin,
                                              float *out,
                                              size_t stride,
                                              struct ArcwayEvent *events,
                                              size_t capacity,
                                              struct ArcwayStep *step);

// ==== 17. Networks and routes ====================================================================

// A place on one of a network's paths.
typedef struct ArcwayPlace {
  // The path's index in the list that the network was made from.
  uint32_t path;
  // How far along that path it is.
  double distance;
  // 1 for going towards the path's end, -1 for going towards its start, or 0 for either.
  int32_t direction;
} ArcwayPlace;

// Two places that are one junction. Their directions are ignored.
typedef struct ArcwayLink {
  // One of them.
  struct ArcwayPlace first;
  // The other.
  struct ArcwayPlace second;
} ArcwayLink;

// A junction, as it is come to along one path.
typedef struct ArcwayJunction {
  // Its number, which is the id of its events.
  uint32_t id;
  // How many ways on there are. A dead end has none.
  uint32_t exit_count;
  // How far ahead it is.
  double ahead;
  // Where it is on that path.
  struct ArcwayPlace place;
} ArcwayJunction;

// Paths, and the junctions at which they meet. It never changes, so any number of threads may
// read it. Its routes are paths that share its curves, and they may outlive it.
typedef struct ArcwayNetwork ArcwayNetwork;

// The place in a network that is nearest to a point.
typedef struct ArcwayNetworkNearest {
  // Its path and distance, with a direction of 0.
  struct ArcwayPlace place;
  // How far it is from the point.
  double gap;
  // Where it is.
  struct ArcwayVec3 position;
} ArcwayNetworkNearest;

// The stretch of a route that is on one of a network's paths.
typedef struct ArcwayRouteLeg {
  // The path's index in the list that the network was made from.
  uint32_t path;
  // 1 if the route goes towards the path's end, or -1.
  int32_t direction;
  // The distance on that path at which the route comes onto it.
  double from;
  // The distance on that path at which the route leaves it.
  double to;
} ArcwayRouteLeg;

// The most legs that a route may have.
#define ARCWAY_MAX_ROUTE_LEGS 1000000

// How to make a network. All zeros are the defaults.
typedef struct ArcwayNetworkOptions {
  // How far apart ends may be and still meet, beyond the rounding of `float`. 0 is
  // ARCWAY_MAX_WELD_GAP.
  double gap;
  // The sharpest turn from one path onto another, in radians. 0 allows any.
  double max_turn;
  // Not 0 if every path may be travelled backwards too.
  int32_t two_way;
  // Not 0 to link an end that lies part way along a path to it there.
  int32_t forks;
  // The indices of paths that may be travelled backwards, if not all.
  const uint32_t *two_way_paths;
  // The number of those.
  size_t two_way_count;
  // Junctions beyond those where ends meet.
  const struct ArcwayLink *links;
  // The number of those.
  size_t link_count;
} ArcwayNetworkOptions;

// The facts about a network.
typedef struct ArcwayNetworkInfo {
  // The bytes that it holds, including those it shares with its paths.
  uint64_t memory;
  // The number of paths that it was made from.
  uint32_t path_count;
  // Junctions are numbered from 0 to one less than this. An end that meets nothing is one too.
  uint32_t junction_count;
} ArcwayNetworkInfo;

// Where a route starts: at a place, or as a stretch of another route. That is how a route is
// extended or changed ahead of a follower, which then rebinds by ARCWAY_REBIND_KEEP_PLACE.
typedef struct ArcwayRouteStart {
  // Read if `route` is NULL.
  struct ArcwayPlace place;
  // Where the stretch starts on `route`. What lies before is dropped.
  double from;
  // Where it ends, and the new way begins. On a closed route it may be across the seam.
  double to;
  // NULL, or a route through the same network.
  const struct ArcwayPath *route;
} ArcwayRouteStart;

// One-way paths that are linked where their ends meet.
struct ArcwayNetworkOptions arcway_default_network_options(void);

// A network of these paths, which it shares and outlives. Ends that meet are linked, and so are
// the places that `options` gives. NULL options are the defaults.
//
// It never changes, so any number of threads may read it. It is the caller's to free.
ArcwayStatus arcway_network_from_paths(const struct ArcwayPath *const *paths,
                                       size_t count,
                                       const struct ArcwayNetworkOptions *options,
                                       struct ArcwayNetwork **out);

// Frees a network. Its routes last until they are freed themselves. NULL is allowed.
void arcway_network_free(struct ArcwayNetwork *network);

// The facts about a network.
ArcwayStatus arcway_network_info(const struct ArcwayNetwork *network,
                                 struct ArcwayNetworkInfo *out);

// Another handle to one of its paths, with any end that had to be welded to its junction.
ArcwayStatus arcway_network_path(const struct ArcwayNetwork *network,
                                 uint32_t index,
                                 struct ArcwayPath **out);

// The nearest place of any path, in a time that goes with the logarithm of the network's size.
ArcwayStatus arcway_network_nearest(const struct ArcwayNetwork *network,
                                    const struct ArcwayVec3 *point,
                                    struct ArcwayNetworkNearest *out);

// The shortest route between two places. It is a path, and is freed as one. If the places are
// the same, it is a speck that a follower ends at once. ARCWAY_ERROR_NOT_FOUND if there is no
// way there, which is an ordinary answer.
ArcwayStatus arcway_network_route(const struct ArcwayNetwork *network,
                                  const struct ArcwayPlace *from,
                                  const struct ArcwayPlace *to,
                                  struct ArcwayPath **out);

// The cheapest route through `stops` in order, or ARCWAY_ERROR_NOT_FOUND. If `closed` is not 0 it
// then goes back to its start and is a closed path, which with no stops is the cheapest lap.
//
// `costs` is NULL, or says what a unit of length costs on each of the network's paths. INFINITY
// closes a path, though a route that starts on it may go on along it.
ArcwayStatus arcway_network_route_via(const struct ArcwayNetwork *network,
                                      const struct ArcwayRouteStart *start,
                                      const struct ArcwayPlace *stops,
                                      size_t stop_count,
                                      const double *costs,
                                      size_t cost_count,
                                      int32_t closed,
                                      struct ArcwayPath **out);

// The route that takes one of `choices` at each fork, and ends at the fork after the last or at a
// dead end. A choice counts the ways on from the left and wraps round, so random numbers wander.
// Where there is no further fork, it ends when it would repeat itself.
ArcwayStatus arcway_network_route_by_choices(const struct ArcwayNetwork *network,
                                             const struct ArcwayRouteStart *start,
                                             const uint32_t *choices,
                                             size_t count,
                                             struct ArcwayPath **out);

// The route along these legs, each of which starts where the last ends. If `closed` is not 0, the
// first does too. With arcway_path_route_legs, this is how a route is saved and loaded.
ArcwayStatus arcway_network_route_from_legs(const struct ArcwayNetwork *network,
                                            const struct ArcwayRouteLeg *legs,
                                            size_t count,
                                            int32_t closed,
                                            struct ArcwayPath **out);

// The next junction at or ahead of a place, going forwards unless its direction is -1.
// ARCWAY_ERROR_NOT_FOUND on a closed path that meets nothing.
ArcwayStatus arcway_network_next_junction(const struct ArcwayNetwork *network,
                                          const struct ArcwayPlace *place,
                                          struct ArcwayJunction *out);

// Lists the ways on from that junction, from left to right. Each is the place where it starts.
ArcwayStatus arcway_network_exits(const struct ArcwayNetwork *network,
                                  const struct ArcwayPlace *place,
                                  struct ArcwayPlace *out,
                                  size_t capacity,
                                  size_t *count);

// Where a junction is.
ArcwayStatus arcway_network_junction_position(const struct ArcwayNetwork *network,
                                              uint32_t junction,
                                              struct ArcwayVec3 *out);

// The place in the network at a distance on a route. On a junction it is the way on.
ArcwayStatus arcway_path_place_at(const struct ArcwayPath *route,
                                  double distance,
                                  struct ArcwayPlace *out);

// The first distance on a route, from `after` on, at which it passes a place. On a closed route
// the search goes on across the seam. ARCWAY_ERROR_NOT_FOUND if it does not pass there.
ArcwayStatus arcway_path_distance_at_place(const struct ArcwayPath *route,
                                           const struct ArcwayPlace *place,
                                           double after,
                                           double *out);

// Lists a route's legs in order. The first and the last may have no length. A path that is not a
// route has none.
ArcwayStatus arcway_path_route_legs(const struct ArcwayPath *route,
                                    struct ArcwayRouteLeg *out,
                                    size_t capacity,
                                    size_t *count);

// ==== 18. A follower's next route ================================================================

// A follower on its route, and what the next route is to keep to.
typedef struct ArcwayJourney {
  // How much of the way behind it to keep, for trailers or a camera.
  double behind;
  // The route that it is on.
  const struct ArcwayPath *route;
  // The follower.
  const struct ArcwayFollower *follower;
  // As in arcway_network_route_via, for the network that is asked.
  const double *costs;
  // 0, or the number of that network's paths.
  size_t cost_count;
} ArcwayJourney;

// The cheapest route on from a follower to a place, or ARCWAY_ERROR_NOT_FOUND. Rebind the follower
// to it by ARCWAY_REBIND_KEEP_PLACE.
//
// If `may_turn` is not 0, the route may instead set off back the way that it came. It then does
// not pass the follower's place and direction, and the follower is to be placed at its start.
ArcwayStatus arcway_network_route_ahead(const struct ArcwayNetwork *network,
                                        const struct ArcwayJourney *journey,
                                        const struct ArcwayPlace *to,
                                        int32_t may_turn,
                                        struct ArcwayPath **out);

// A follower's route, carried on by random turns to the first fork that is `ahead` of it or
// further. It enters no closed path. ARCWAY_ERROR_NOT_FOUND at a dead end. The same `seed` gives
// the same turns.
ArcwayStatus arcway_network_wander(const struct ArcwayNetwork *network,
                                   const struct ArcwayJourney *journey,
                                   double ahead,
                                   uint64_t seed,
                                   struct ArcwayPath **out);

// A follower's route through an earlier network, as it is in `network`, and the follower's
// `distance` on that. It goes the same way if that is still there, or else the cheapest way to the
// same end, or else to the next fork. Rebind the follower with the difference in distance as `cut`.
//
// `indices` gives each old path's index now, or UINT32_MAX if it is gone. `motion` is NULL, or takes
// a point from the old network's space to the new one's.
ArcwayStatus arcway_network_carry_route(const struct ArcwayNetwork *network,
                                        const uint32_t *indices,
                                        size_t count,
                                        const struct ArcwayPose *motion,
                                        const struct ArcwayJourney *journey,
                                        double *distance,
                                        struct ArcwayPath **out);

// ==== 19. Runners ================================================================================

// The most ticks in one call. It then sets `more`, so that a long pause cannot hang the host.
#define ARCWAY_MAX_TICKS 1000

// Whether a body is on its feet.
enum ArcwayRunnerState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // On the floor or on a support.
  ARCWAY_RUNNER_RUNNING = 0,
  // Jumping or falling.
  ARCWAY_RUNNER_AIRBORNE = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum ArcwayRunnerState ArcwayRunnerState;
#else
typedef int32_t ArcwayRunnerState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Something that the body touched. All zero stands for nothing.
typedef struct ArcwayContact {
  // The unit direction out of it.
  struct ArcwayVec3 normal;
  // The host's id for it, or 0 for the path's own floor.
  uint64_t collider;
} ArcwayContact;

// What a body remembers from one tick to the next.
typedef struct ArcwayBodyMemory {
  // Seconds left in which it may jump although it has run off an edge.
  double grace;
  // A wall or ceiling that was close in the last tick.
  struct ArcwayContact wall_ahead;
  // The same to one side.
  struct ArcwayContact wall_beside;
  // The velocity that the last tick found under its feet.
  struct ArcwayVec3 support_velocity;
  // From where that was measured to the feet.
  struct ArcwayVec3 lever;
  // The speed that a support gives it, or gave it at take-off: right, up and forward.
  struct ArcwayVec3 carry;
  // The id of the last support that moved.
  uint64_t carrier;
  // How far right of its steered offset it has been carried.
  double drift;
  // On the edge of a step, how far below is the level ground that it came from.
  double stand_depth;
  // How far above the feet it touched that ground.
  double stand_toe;
  // Drop that earlier ticks did not use, since stairs fall in whole steps.
  double spare_drop;
  // The normal of the ramp that it is on, if ramps launch it.
  struct ArcwayVec3 ramp;
  // The way that it has lately come, on a slope that may be a ramp.
  struct ArcwayVec3 ramp_run;
  // The speed of a jump that waits for a landing.
  double buffered_speed;
  // Seconds for which that jump still waits.
  double buffered_time;
  // How deep it is in something that it could not get out of.
  double crush;
  // Seconds that it has run on the floor since it looked for a conveyor there.
  double since_glance;
  // How much lower than usual that look has left its swept shape.
  double dip;
} ArcwayBodyMemory;

// A character's body, for hosts that bring their own frames. All zero is a body running at the
// origin.
typedef struct ArcwayBody {
  // Where its feet are.
  struct ArcwayVec3 position;
  // The steered offset: how far right of the base it should be. Write this to steer.
  double offset;
  // Its speed along the base's up. 0 while running.
  double vertical_speed;
  // Whether it is on its feet.
  ArcwayRunnerState state;
  // 1 if it is too far down a gap to have a floor.
  int32_t sunk;
  // Kept by the library between ticks.
  struct ArcwayBodyMemory memory;
  // What it stands on. All zero in the air.
  struct ArcwayContact support;
  // How fast its feet moved through the world in the last tick.
  struct ArcwayVec3 velocity;
} ArcwayBody;

// The contacts that a runner has reported, and that have not yet ended.
typedef struct ArcwayTouches {
  // For each kind that can last, the collider.
  uint64_t colliders[5];
  // For each kind, the seconds until it is over.
  double seconds[5];
} ArcwayTouches;

// A lane switch under way. All zero when there is none.
typedef struct ArcwayLaneSwitch {
  // Seconds that it takes.
  double duration;
  // Seconds so far.
  double elapsed;
  // Where the base was when it began, in the frame of the new lane.
  struct ArcwayPose relative;
} ArcwayLaneSwitch;

// How a runner moves. Lengths are in the host's unit; the defaults assume metres and seconds.
typedef struct ArcwayRunnerOptions {
  // Seconds in one tick, from 1e-6 to 10. Default 1/60.
  double tick;
  // Acceleration against the frame's up. Default 9.81.
  double gravity;
  // How fast the body moves towards the steered offset. Default 8.
  double steer_speed;
  // The deepest drop in one tick that a running body follows without falling. Default 0.3.
  double fall_threshold;
  // The highest ledge that a running body climbs. Default 0.3.
  double step_height;
  // The clearance kept between the shape and whatever it touches. Default 0.01.
  double skin;
  // The steepest surface that is a support, in radians, from 1 to 89 degrees. Default 45.
  double slope_limit;
  // A wall this near to head-on stops the body; others are slid along. In radians, from 1 to
  // 90 degrees. Default 30.
  double block_angle;
  // Seconds after running off an edge in which a jump still works. Default 0.1.
  double jump_grace;
  // How far away a lane may be switched to. Default 10.
  double switch_reach;
  // Seconds for which a jump asked for in the air waits for a landing. Default 0.
  double jump_buffer;
  // How fast the drawn pose turns round, and after a corner or a transfer, in radians a second.
  // Default 12.
  double turn_speed;
  // Not 0 if only steering moves it sideways: it stops at walls instead of sliding round them.
  int32_t planar;
  // Not 0 if it runs off a clamped end of an open path and falls, instead of stopping there.
  int32_t runs_off_ends;
  // Not 0 if the lip of a ramp launches it, with the speed at which it was rising.
  int32_t ramps_launch;
  // Leave it 0.
  uint32_t reserved;
} ArcwayRunnerOptions;

// What happened to a body in one tick. A contact that was not made is all zero.
typedef struct ArcwayBodyReport {
  // The part of the stride that was made: 1 unless the body was blocked.
  double progress;
  // The shape that overlapped it and pushed it out.
  struct ArcwayContact pushed;
  // The ceiling that it hit.
  struct ArcwayContact bumped;
  // The wall that ended its sideways move.
  struct ArcwayContact held;
  // The wall that it slid along.
  struct ArcwayContact slid;
  // The wall that stopped it.
  struct ArcwayContact blocked;
  // The floor or support that it landed on.
  struct ArcwayContact landed;
  // 1 if it lost its support and began to fall.
  int32_t fell;
  // How many sweeps the world was asked for.
  uint32_t sweeps;
  // How far forwards of `progress` it was carried, pushed or slid. Negative is backwards.
  double lead;
} ArcwayBodyReport;

// The number that a runner of this release starts with.
#define ARCWAY_RUNNER_FORMAT 2

// What a runner remembers between calls.
typedef struct ArcwayRunnerMemory {
  // What the ticks move. The runner's fields of the same names show it after each call.
  struct ArcwayBody body;
  // Its pose a tick ago, to interpolate from.
  struct ArcwayPose previous;
  // Seconds that do not yet make a tick.
  double remainder;
  // The distance as the last call left it, which shows when the host has written another.
  double settled;
  // The length of its path if that is closed, or else 0.
  double circuit;
  // How far its base is from its place, in its own axes. Moving on uses this up.
  struct ArcwayVec3 shift;
  // How far it has run past an end of its path. Negative is before the start.
  double overrun;
  // From its base's rotation to the one that is drawn.
  struct ArcwayQuat turn;
  // The contacts that it has reported.
  struct ArcwayTouches touches;
  // 1 if it is on the other side of a 2D path than the frames' up.
  int32_t is_mirrored;
  // 1 if its own speed was last towards the start of its path.
  int32_t is_heading_back;
  // An ArcwayAxes: those of its path.
  int32_t axes;
  // One bit for each kind of event that it has yet to report.
  uint32_t owed;
} ArcwayRunnerMemory;

// A character that runs, jumps and falls along a path. It is plain data: copy it, save it or roll
// it back.
typedef struct ArcwayRunner {
  // Says which release's layout this is. Leave it alone.
  uint32_t format;
  // Whether it is on its feet.
  ArcwayRunnerState state;
  // Where its feet are after the last whole tick.
  struct ArcwayVec3 position;
  // Its speed along the base's up. 0 while running.
  double vertical_speed;
  // How fast its feet moved through the world in the last tick.
  struct ArcwayVec3 velocity;
  // What it stands on. The path's own floor has id 0. All zero in the air.
  struct ArcwayContact support;
  // Its motion along the path. Write `speed` to run and `offset` to steer.
  struct ArcwayFollower follower;
  // Its settings, which may be changed at any time.
  struct ArcwayRunnerOptions options;
  // The frame that it runs in: the path's at its distance, eased in a switch or past a corner.
  struct ArcwayPose base;
  // The lane switch under way.
  struct ArcwayLaneSwitch lane_switch;
  // What it touched in the last tick.
  struct ArcwayBodyReport report;
  // Arcway's own. Save it with the rest, and leave it alone.
  struct ArcwayRunnerMemory memory;
} ArcwayRunner;

// The most sweeps that one tick asks for. A tick on clear floor asks for one.
#define ARCWAY_MAX_SWEEPS 160

// A question for the host: what does the character's shape hit first on this straight move?
typedef struct ArcwaySweep {
  // Where the bottom of the shape starts.
  struct ArcwayVec3 from;
  // Where the bottom of the shape ends. Never the same as `from`.
  struct ArcwayVec3 to;
  // The shape's rotation, the same all the way.
  struct ArcwayQuat rotation;
  // The shape's up under that rotation, which is all that a capsule needs.
  struct ArcwayVec3 up;
  // The part of the sweep that the body means to go, from 0 to 1. The rest looks ahead.
  double travel;
} ArcwaySweep;

// The first thing that a sweep hits.
typedef struct ArcwayHit {
  // How far along the sweep the shape touches it, from 0 to 1.
  double fraction;
  // The direction out of the obstacle at the contact. It need not have unit length.
  struct ArcwayVec3 normal;
  // Optional. If the shape starts inside the obstacle, how far along `normal` would free it.
  double depth;
  // Optional. The host's id for the obstacle, passed on in events.
  uint64_t collider;
  // Optional. Where the shapes touch, which makes the step height exact for a round shape. All
  // zero means not given.
  struct ArcwayVec3 point;
  // Optional. The obstacle's velocity where they touch. A support carries the body with it.
  struct ArcwayVec3 velocity;
} ArcwayHit;

// A runner running at distance 0, at rest, clamped. `options` may be NULL for the defaults.
ArcwayStatus arcway_runner_init(const struct ArcwayPath *path,
                                const struct ArcwayRunnerOptions *options,
                                struct ArcwayRunner *out);

// Reads the `size` bytes of a runner that this release, or an earlier one, saved. They need not
// be aligned. To save one, copy its bytes.
ArcwayStatus arcway_runner_load(const uint8_t *bytes, size_t size, struct ArcwayRunner *out);

// Sweeps the character's shape from `sweep->from` to `sweep->to`. It returns 0 if the way is
// clear, or fills `hit`, which arrives zeroed, and returns 1. Any other result makes the call
// that asked fail with ARCWAY_ERROR_CALLBACK. It must return normally: no longjmp or exception.
typedef int32_t (*ArcwaySweepCallback)(void *context,
                                       const struct ArcwaySweep *sweep,
                                       struct ArcwayHit *hit);

// The host's obstacles.
typedef struct ArcwayWorld {
  // Called on the caller's thread, at most ARCWAY_MAX_SWEEPS times a tick.
  ArcwaySweepCallback sweep;
  // Passed to `sweep` as it is.
  void *context;
} ArcwayWorld;

// Advances by the whole ticks in `dt` seconds, keeps the remainder, and writes up to `capacity`
// events. NULL and 0 discard them. `world` may be NULL for no obstacles. Its callback sees the
// runner as it was before this call, and must not change it. While `step->more` is set, call
// again with `step->time_left`.
ArcwayStatus arcway_runner_advance(const struct ArcwayPath *path,
                                   struct ArcwayRunner *runner,
                                   double dt,
                                   const struct ArcwayWorld *world,
                                   struct ArcwayEvent *events,
                                   size_t capacity,
                                   struct ArcwayStep *step);

// The pose to draw: between the last two ticks, by the time that does not yet make a tick.
ArcwayStatus arcway_runner_pose(const struct ArcwayRunner *runner, struct ArcwayPose *out);

// Takes off at `speed`, relative to its support. It fails with ARCWAY_ERROR_NOT_FOUND unless the
// runner is running, ran off an edge within the grace time, or has an `options.jump_buffer` in
// which to wait for a landing.
ArcwayStatus arcway_runner_jump(struct ArcwayRunner *runner, double speed);

// Sets the vertical speed in any state, for double jumps, springs and dives.
ArcwayStatus arcway_runner_launch(struct ArcwayRunner *runner, double speed);

// Keeps `share`, from 0 to 1, of the upward speed of a jump or of one that is buffered. Call it
// when the button is let go. It does nothing to a runner that is on its feet or coming down.
ArcwayStatus arcway_runner_cut_jump(struct ArcwayRunner *runner, double share);

// Starts a switch to the lane `target` that takes `duration` seconds. From then on, advance the
// runner on `target`; its old path may be freed. It fails with ARCWAY_ERROR_NOT_FOUND if no part
// of `target` within `options.switch_reach` is abreast of the runner and heads its way, and for
// no other reason.
ArcwayStatus arcway_runner_switch(const struct ArcwayPath *target,
                                  struct ArcwayRunner *runner,
                                  double duration);

// Goes over to the nearest place on `target`, whichever way that runs, and keeps its position and
// speed. It is eased into its place beside `target` over `duration` seconds. From then on, advance
// it on `target`. `heading` is 1 to go towards the end of `target`, -1 towards its start, or 0 for
// the way nearest to its own. It fails with ARCWAY_ERROR_NOT_FOUND if no part of `target` is within
// `options.switch_reach`.
ArcwayStatus arcway_runner_transfer(const struct ArcwayPath *target,
                                    struct ArcwayRunner *runner,
                                    int32_t heading,
                                    double duration);

// Takes the runner into another space: turns it about the origin and then shifts it, as
// arcway_path_moved does a path. arcway_runner_rebind brings it back onto its path.
ArcwayStatus arcway_runner_carry(struct ArcwayRunner *runner, const struct ArcwayPose *motion);

// Puts the runner on its path or on another, with no sweep or interpolation: running if `height`
// is 0, and otherwise falling from rest. Any switch, and any events not yet reported, are dropped.
ArcwayStatus arcway_runner_place(const struct ArcwayPath *path,
                                 struct ArcwayRunner *runner,
                                 double distance,
                                 double offset,
                                 double height);

// Moves a runner to the edited `path`, as arcway_follower_rebind moves a follower. The body, and
// any jump or switch, keep their place relative to the base.
ArcwayStatus arcway_runner_rebind(const struct ArcwayPath *path,
                                  struct ArcwayRunner *runner,
                                  int32_t policy,
                                  const struct ArcwayPath *old_path,
                                  double cut);

// ==== 20. A runner's body, without a path ========================================================

// What carries a body through one tick.
typedef struct ArcwayStride {
  // The base at the start of the tick.
  struct ArcwayFrame from;
  // The base at its end.
  struct ArcwayFrame to;
  // Seconds.
  double dt;
  // Not 0 if there is a floor at `from`. It counts when the body is stopped short of `to`.
  int32_t had_floor;
  // Not 0 if there is a floor at `to`.
  int32_t floor;
  // An ArcwayAxes: the convention for the rotation in sweeps.
  int32_t axes;
} ArcwayStride;

// The settings to start from.
struct ArcwayRunnerOptions arcway_default_runner_options(void);

// Moves a body through one tick, for hosts that bring their own frames. Unless it is blocked, or
// the report has a `lead`, it ends on the normal plane of `stride->to`.
// `options` may be NULL for the defaults, and `world`
// for no obstacles.
ArcwayStatus arcway_body_step(struct ArcwayBody *body,
                              const struct ArcwayStride *stride,
                              const struct ArcwayRunnerOptions *options,
                              const struct ArcwayWorld *world,
                              struct ArcwayBodyReport *out);

// Takes off at `speed`. It fails with ARCWAY_ERROR_NOT_FOUND unless the body is running, or ran off
// an edge within the grace time.
ArcwayStatus arcway_body_jump(struct ArcwayBody *body, double speed);

// Sets the vertical speed in any state, for double jumps, springs and dives.
ArcwayStatus arcway_body_launch(struct ArcwayBody *body, double speed);

// Keeps `share`, from 0 to 1, of the upward speed of a jump.
ArcwayStatus arcway_body_cut_jump(struct ArcwayBody *body, double share);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ARCWAY_H */
