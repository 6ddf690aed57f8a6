// Arcway for C++17. It converts and calls: arcway.h says what each function does.
// Licence: MIT OR Apache-2.0.
//
// A call that fails throws arcway::Error. With ARCWAY_NO_EXCEPTIONS defined, or with exceptions
// turned off in the compiler, each Result<T> is a T or the failure instead of being a plain T.

#ifndef ARCWAY_HPP
#define ARCWAY_HPP

#include "arcway.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define ARCWAY_CAN_CATCH
#elif !defined(ARCWAY_NO_EXCEPTIONS)
#define ARCWAY_NO_EXCEPTIONS
#endif

// These are beside ArcwayVec3 itself, so that they are found from any namespace. A program that has
// its own defines ARCWAY_NO_OPERATORS.
#ifndef ARCWAY_NO_OPERATORS
constexpr ArcwayVec3 operator+(const ArcwayVec3 &a, const ArcwayVec3 &b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr ArcwayVec3 operator-(const ArcwayVec3 &a, const ArcwayVec3 &b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr ArcwayVec3 operator-(const ArcwayVec3 &a) { return {-a.x, -a.y, -a.z}; }
constexpr ArcwayVec3 operator*(const ArcwayVec3 &a, double s) { return {a.x * s, a.y * s, a.z * s}; }
constexpr ArcwayVec3 operator*(double s, const ArcwayVec3 &a) { return a * s; }
constexpr ArcwayVec3 operator/(const ArcwayVec3 &a, double s) { return {a.x / s, a.y / s, a.z / s}; }
constexpr ArcwayVec3 &operator+=(ArcwayVec3 &a, const ArcwayVec3 &b) { return a = a + b; }
constexpr ArcwayVec3 &operator-=(ArcwayVec3 &a, const ArcwayVec3 &b) { return a = a - b; }
constexpr ArcwayVec3 &operator*=(ArcwayVec3 &a, double s) { return a = a * s; }
constexpr ArcwayVec3 &operator/=(ArcwayVec3 &a, double s) { return a = a / s; }
constexpr bool operator==(const ArcwayVec3 &a, const ArcwayVec3 &b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
constexpr bool operator!=(const ArcwayVec3 &a, const ArcwayVec3 &b) { return !(a == b); }

// The vector turned by a unit quaternion.
constexpr ArcwayVec3 operator*(const ArcwayQuat &q, const ArcwayVec3 &v) {
    const auto across = [&q](const ArcwayVec3 &u) {
        return ArcwayVec3{q.y * u.z - q.z * u.y, q.z * u.x - q.x * u.z, q.x * u.y - q.y * u.x};
    };
    return v + 2 * across(across(v) + q.w * v);
}
#endif

namespace arcway {
// Each choice has its own symbols, so that one program can hold both.
#ifdef ARCWAY_NO_EXCEPTIONS
inline namespace results {
#else
inline namespace exceptions {
#endif

using BakedInfo = ArcwayBakedInfo;
using Body = ArcwayBody;
using BodyReport = ArcwayBodyReport;
using Crossing = ArcwayCrossing;
using DriveSettings = ArcwayDriveSettings;
using Event = ArcwayEvent;
using Follower = ArcwayFollower;
using Frame = ArcwayFrame;
using Gap = ArcwayGap;
using Hit = ArcwayHit;
using Junction = ArcwayJunction;
using Key = ArcwayKey;
using Knot = ArcwayKnot;
using KnotMarker = ArcwayKnotMarker;
using Link = ArcwayLink;
using Marker = ArcwayMarker;
using MeshBuffers = ArcwayMeshBuffers;
using MeshSize = ArcwayMeshSize;
using Nearest = ArcwayNearest;
using NetworkInfo = ArcwayNetworkInfo;
using NetworkNearest = ArcwayNetworkNearest;
using PathCoordinates = ArcwayPathCoordinates;
using PathInfo = ArcwayPathInfo;
using Place = ArcwayPlace;
using Plane = ArcwayPlane;
using Pose = ArcwayPose;
using ProfilePoint = ArcwayProfilePoint;
using Quat = ArcwayQuat;
using RouteLeg = ArcwayRouteLeg;
using Runner = ArcwayRunner;
using SpeedLimits = ArcwaySpeedLimits;
using Stride = ArcwayStride;
using Sweep = ArcwaySweep;
using Vec3 = ArcwayVec3;
using Window = ArcwayWindow;

struct PathOptions : ArcwayPathOptions {
    PathOptions(const ArcwayPathOptions &options = arcway_default_path_options())
        : ArcwayPathOptions(options) {}
};

struct MeshOptions : ArcwayMeshOptions {
    MeshOptions(const ArcwayMeshOptions &options = arcway_default_mesh_options())
        : ArcwayMeshOptions(options) {}
};

struct NetworkOptions : ArcwayNetworkOptions {
    NetworkOptions(const ArcwayNetworkOptions &options = arcway_default_network_options())
        : ArcwayNetworkOptions(options) {}
};

struct RunnerOptions : ArcwayRunnerOptions {
    RunnerOptions(const ArcwayRunnerOptions &options = arcway_default_runner_options())
        : ArcwayRunnerOptions(options) {}
};

struct Tracker : ArcwayTracker {
    Tracker(const ArcwayTracker &tracker = arcway_default_tracker()) : ArcwayTracker(tracker) {}
};

// A view of an array, a std::vector, a std::span or any other contiguous range.
template <class T> class Span {
  public:
    Span() = default;
    Span(T *data, size_t size) : data_(data), size_(size) {}
    // Comparing arrays refuses derived types, whose elements may be larger.
    template <class Range,
              class U = std::remove_pointer_t<decltype(std::data(std::declval<Range &>()))>,
              class = std::enable_if_t<std::is_convertible_v<U (*)[], T (*)[]>>>
    Span(Range &&range) : Span(std::data(range), std::size(range)) {}
    // For arguments only: a list in braces ends with its statement.
    template <class U = T, class = std::enable_if_t<std::is_const_v<U>>>
    Span(std::initializer_list<std::remove_const_t<T>> list) : Span(list.begin(), list.size()) {}

    T *data() const { return data_; }
    size_t size() const { return size_; }
    T *begin() const { return data_; }
    T *end() const { return data_ + size_; }
    T &operator[](size_t index) const { return data_[index]; }

  private:
    T *data_ = nullptr;
    size_t size_ = 0;
};

// A status with its message, which lasts until the thread's next failure.
class Outcome {
  public:
    Outcome(ArcwayStatus status)
        : Outcome(status, status == ARCWAY_OK ? "" : arcway_last_error()) {}
    Outcome(ArcwayStatus status, const char *message) : status_(status), message_(message) {}
    bool ok() const { return status_ == ARCWAY_OK; }
    ArcwayStatus status() const { return status_; }
    const char *message() const { return message_; }

  private:
    ArcwayStatus status_;
    const char *message_;
};

#ifdef ARCWAY_NO_EXCEPTIONS
template <class T> class Result;

template <> class [[nodiscard]] Result<void> : public Outcome {
  public:
    explicit Result(Outcome outcome) : Outcome(outcome) {}
    // Prints the message and aborts unless ok().
    void value() const {
        if (ok()) return;
        std::fprintf(stderr, "arcway: %s\n", message());
        std::abort();
    }
};

template <class T> class [[nodiscard]] Result : public Result<void> {
  public:
    Result(Outcome outcome, T value) : Result<void>(outcome), value_(std::move(value)) {}
    // These print the message and abort unless ok().
    const T &value() const & { return Result<void>::value(), value_; }
    T value() && { return Result<void>::value(), std::move(value_); }

  private:
    T value_;
};

namespace detail {
inline Result<void> done(Outcome outcome) { return Result<void>(outcome); }
template <class T> Result<T> done(Outcome outcome, T value) { return {outcome, std::move(value)}; }
template <class T> T value(Result<T> result) { return std::move(result).value(); }
} // namespace detail
#else
template <class T> using Result = T;

class Error : public std::runtime_error {
  public:
    explicit Error(Outcome outcome) : runtime_error(outcome.message()), status_(outcome.status()) {}
    ArcwayStatus status() const { return status_; }

  private:
    ArcwayStatus status_;
};

namespace detail {
inline void done(Outcome outcome) {
    if (!outcome.ok()) throw Error(outcome);
}
template <class T> T done(Outcome outcome, T value) { return done(outcome), std::move(value); }
template <class T> T value(T result) { return result; }
} // namespace detail
#endif

// Floats in an engine's own array: an item starts every `stride` bytes, relative to `origin`.
struct Floats {
    Span<float> out;
    size_t stride;
    Vec3 origin = {};
};

// How far a call got, with the part of the buffer that it filled.
struct Step : ArcwayStep {
    Span<Event> events;
};

namespace detail {
inline Outcome too_short() { return {ARCWAY_ERROR_INVALID, "out: it is too short for the input"}; }
inline Outcome not_a_path_each() {
    return {ARCWAY_ERROR_INVALID, "paths: it needs one for each follower"};
}

inline bool holds(const Floats &floats, size_t count, size_t width) {
    const size_t size = floats.out.size();
    if (count == 0 || size < width) return count == 0;
    return count == 1 || floats.stride <= (size - width) * sizeof(float) / (count - 1);
}

template <class T> const T *pointer(const std::optional<T> &value) {
    return value ? &*value : nullptr;
}

// Calls a function whose last argument receives the answer.
template <class T, class F, class... Args> Result<T> get(F function, Args... args) {
    T out{};
    const Outcome outcome = function(args..., &out);
    return done(outcome, out);
}

// For calls where finding nothing is an ordinary answer.
inline Outcome unless_not_found(ArcwayStatus status) {
    return status == ARCWAY_ERROR_NOT_FOUND ? ARCWAY_OK : status;
}
inline Result<bool> found(ArcwayStatus status) {
    return done(unless_not_found(status), status == ARCWAY_OK);
}

// As `get`, and empty if there is no answer. `Raw` is what the function writes.
template <class T, class Raw = T, class F, class... Args>
Result<std::optional<T>> find(F function, Args... args) {
    Raw out{};
    const ArcwayStatus status = function(args..., &out);
    return done(unless_not_found(status), status == ARCWAY_OK ? std::optional(T(out)) : std::nullopt);
}

template <class F, class... Args> Result<Step> step(Span<Event> events, F function, Args... args) {
    ArcwayStep step{};
    const Outcome outcome = function(args..., events.data(), events.size(), &step);
    return done(outcome, Step{step, {events.data(), step.event_count}});
}

// Lends `call` a world that asks `sweep`. An exception must not unwind through the library, so it
// fails the call and is thrown again afterwards.
template <class F, class Call> ArcwayStatus with_world(F &sweep, Call call) {
    struct Context {
        F &sweep;
        std::exception_ptr thrown;
    } context{sweep, nullptr};
    const auto ask = [](void *pointer, const Sweep *question, Hit *hit) -> int32_t {
        Context &asked = *static_cast<Context *>(pointer);
#ifdef ARCWAY_CAN_CATCH
        try {
            return asked.sweep(*question, *hit) ? 1 : 0;
        } catch (...) {
            asked.thrown = std::current_exception();
            return -1;
        }
#else
        return asked.sweep(*question, *hit) ? 1 : 0;
#endif
    };
    const ArcwayWorld world = {ask, &context};
    const ArcwayStatus status = call(&world);
#ifndef ARCWAY_NO_EXCEPTIONS
    if (context.thrown) std::rethrow_exception(context.thrown);
#endif
    return status;
}
} // namespace detail

inline Result<void> check_version() {
    return detail::done(arcway_check_version(ARCWAY_VERSION_MAJOR, ARCWAY_VERSION_MINOR));
}

// A position relative to a baked path's origin, and a quaternion's x, y, z and w.
struct BakedPose {
    float position[3], rotation[4];
};

// Owns a baked path. It moves and is not copied. Calls on an empty one fail with ARCWAY_ERROR_NULL.
class Baked {
  public:
    Baked() = default;
    explicit Baked(ArcwayBaked *owned) : baked_(owned) {}
    const ArcwayBaked *get() const { return baked_.get(); }
    ArcwayBaked *release() { return baked_.release(); }

    Result<BakedInfo> info() const { return detail::get<BakedInfo>(arcway_baked_info, get()); }
    size_t memory() const { return arcway_baked_memory(get()); }

    Result<std::array<float, 3>> position(double distance) const {
        std::array<float, 3> out{};
        const Outcome outcome = arcway_baked_position(get(), distance, out.data());
        return detail::done(outcome, out);
    }
    Result<BakedPose> pose(double distance) const {
        BakedPose out{};
        const Outcome outcome = arcway_baked_pose(get(), distance, reinterpret_cast<float *>(&out));
        return detail::done(outcome, out);
    }

    Result<void> poses(Span<const double> at, Span<BakedPose> out) const {
        return poses(at, {reinterpret_cast<float *>(out.data()), 7 * out.size()}, sizeof(BakedPose));
    }
    // An item starts every `stride` bytes.
    Result<void> poses(Span<const double> at, Span<float> out, size_t stride) const {
        return batch(arcway_baked_poses, at, {out, stride}, 7);
    }
    Result<void> positions(Span<const double> at, Span<float> out, size_t stride) const {
        return batch(arcway_baked_positions, at, {out, stride}, 3);
    }

  private:
    struct Free {
        void operator()(ArcwayBaked *baked) const { arcway_baked_free(baked); }
    };
    std::unique_ptr<ArcwayBaked, Free> baked_;

    friend class Path;
    template <class F, class... Args> static Result<Baked> make(F function, Args... args) {
        ArcwayBaked *made = nullptr;
        const Outcome outcome = function(args..., &made);
        return detail::done(outcome, Baked(made));
    }

    template <class F>
    Result<void> batch(F function, Span<const double> in, const Floats &to, size_t width) const {
        if (!detail::holds(to, in.size(), width)) return detail::done(detail::too_short());
        return detail::done(function(get(), in.data(), in.size(), to.out.data(), to.stride));
    }
};

// Owns a path. A copy shares its tables, and is quick. Calls on an empty one fail with
// ARCWAY_ERROR_NULL.
class Path {
  public:
    Path() = default;
    explicit Path(ArcwayPath *owned) : path_(owned) {}
    // With no memory left a copy throws, or without exceptions aborts. clone() reports it instead.
    Path(const Path &other) : Path(other.get() ? detail::value(other.clone()) : Path()) {}
    Path(Path &&) noexcept = default;
    Path &operator=(const Path &other) { return *this = Path(other); }
    Path &operator=(Path &&) noexcept = default;
    Result<Path> clone() const { return make(arcway_path_clone, get()); }
    const ArcwayPath *get() const { return path_.get(); }
    ArcwayPath *release() { return path_.release(); }

    static Result<Path> from_cubics(Span<const Vec3> points, const PathOptions &options = {}) {
        return make(arcway_path_from_cubics, points.data(), points.size(), &options);
    }
    static Result<Path> from_quadratics(Span<const Vec3> points, const PathOptions &options = {}) {
        return make(arcway_path_from_quadratics, points.data(), points.size(), &options);
    }
    static Result<Path> from_polyline(Span<const Vec3> points, const PathOptions &options = {}) {
        return make(arcway_path_from_polyline, points.data(), points.size(), &options);
    }
    static Result<Path> from_knots(Span<const Knot> knots, const PathOptions &options = {}) {
        return make(arcway_path_from_knots, knots.data(), knots.size(), &options);
    }
    static Result<Path> from_waypoints(Span<const Vec3> points, const PathOptions &options = {}) {
        return make(arcway_path_from_waypoints, points.data(), points.size(), &options);
    }
    static Result<Path> from_recording(Span<const Vec3> points, double error,
                                       const PathOptions &options = {}) {
        return make(arcway_path_from_recording, points.data(), points.size(), error, &options);
    }
    static Result<Path> from_arc(const Vec3 &centre, const Vec3 &axis, const Vec3 &start,
                                 double radians, double rise = 0, const PathOptions &options = {}) {
        return make(arcway_path_from_arc, &centre, &axis, &start, radians, rise, &options);
    }
    static Result<Path> from_link(const Frame &from, const Frame &to,
                                  const PathOptions &options = {}) {
        return make(arcway_path_from_link, &from, &to, &options);
    }

    static Result<Path> join(Span<const ArcwayPath *const> pieces, bool align = false,
                             bool closed = false) {
        return make(arcway_path_join, pieces.data(), pieces.size(), align, closed);
    }
    Result<Path> slice(double from, double to) const {
        return make(arcway_path_slice, get(), from, to);
    }
    Result<Path> reversed() const { return make(arcway_path_reversed, get()); }
    Result<Path> moved(const Pose &motion) const { return make(arcway_path_moved, get(), &motion); }
    Result<Path> offset(double right, double up = 0) const {
        return make(arcway_path_offset, get(), right, up);
    }
    Result<Path> offset_by_channel(uint32_t channel, double right, double up = 0) const {
        return make(arcway_path_offset_by_channel, get(), channel, right, up);
    }

    Result<Path> with_markers(Span<const Marker> markers) const {
        return make(arcway_path_with_markers, get(), markers.data(), markers.size());
    }
    Result<Path> with_knot_markers(Span<const KnotMarker> markers) const {
        return make(arcway_path_with_knot_markers, get(), markers.data(), markers.size());
    }
    Result<Path> with_channel(uint32_t id, Span<const Key> keys,
                              ArcwayInterpolation how = ARCWAY_INTERPOLATION_LINEAR,
                              ArcwayPlacement by = ARCWAY_PLACEMENT_DISTANCE) const {
        return make(arcway_path_with_channel, get(), id, keys.data(), keys.size(), how, by);
    }
    Result<Path> with_roll(Span<const Key> keys,
                           ArcwayInterpolation how = ARCWAY_INTERPOLATION_LINEAR,
                           ArcwayPlacement by = ARCWAY_PLACEMENT_DISTANCE) const {
        return make(arcway_path_with_roll, get(), keys.data(), keys.size(), how, by);
    }
    Result<Path> with_timing(Span<const Key> keys,
                             ArcwayPlacement by = ARCWAY_PLACEMENT_DISTANCE) const {
        return make(arcway_path_with_timing, get(), keys.data(), keys.size(), by);
    }
    Result<Path> with_speed_limits(uint32_t channel, const SpeedLimits &limits) const {
        return make(arcway_path_with_speed_limits, get(), channel, &limits);
    }
    Result<Path> with_gaps(Span<const Gap> gaps,
                           ArcwayPlacement by = ARCWAY_PLACEMENT_DISTANCE) const {
        return make(arcway_path_with_gaps, get(), gaps.data(), gaps.size(), by);
    }

    // A tolerance of 0 is the default.
    Result<Baked> bake(double tolerance = 0, const Vec3 &origin = {}) const {
        return Baked::make(arcway_path_bake, get(), tolerance, &origin);
    }
    Result<Baked> bake(double tolerance, const Vec3 &origin, double angle_tolerance) const {
        return Baked::make(arcway_path_bake_with_angle, get(), tolerance, angle_tolerance, &origin);
    }

    Result<PathInfo> info() const { return ask<PathInfo>(arcway_path_info); }
    Result<size_t> memory_beyond(const Path &other) const {
        return ask<size_t>(arcway_path_memory_beyond, other.get());
    }
    Result<double> length() const { return ask<double>(arcway_path_length); }
    Result<Vec3> position(double distance) const {
        return ask<Vec3>(arcway_path_position, distance);
    }
    Result<Vec3> forward(double distance) const { return ask<Vec3>(arcway_path_forward, distance); }
    Result<Vec3> curvature(double distance) const {
        return ask<Vec3>(arcway_path_curvature, distance);
    }
    Result<Frame> frame(double distance) const { return ask<Frame>(arcway_path_frame, distance); }
    Result<Pose> pose(double distance) const { return ask<Pose>(arcway_path_pose, distance); }
    Result<double> parameter(double distance) const {
        return ask<double>(arcway_path_parameter, distance);
    }
    Result<double> distance_at_parameter(double t) const {
        return ask<double>(arcway_path_distance_at_parameter, t);
    }
    Result<Vec3> position_at_parameter(double t) const {
        return ask<Vec3>(arcway_path_position_at_parameter, t);
    }
    Result<double> knot_distance(size_t knot) const {
        return ask<double>(arcway_path_knot_distance, knot);
    }
    Result<double> wrap(double distance) const { return ask<double>(arcway_path_wrap, distance); }
    Result<double> shortest_way(double from, double to) const {
        return ask<double>(arcway_path_shortest_way, from, to);
    }
    Result<double> duration() const { return ask<double>(arcway_path_duration); }
    Result<double> distance_at_time(double time) const {
        return ask<double>(arcway_path_distance_at_time, time);
    }
    Result<double> speed_at_time(double time) const {
        return ask<double>(arcway_path_speed_at_time, time);
    }
    Result<double> time_at_distance(double distance) const {
        return ask<double>(arcway_path_time_at_distance, distance);
    }
    Result<double> channel_speed(uint32_t id, double distance) const {
        return ask<double>(arcway_path_channel_speed, id, distance);
    }
    Result<double> channel(uint32_t id, double distance) const {
        return ask<double>(arcway_path_channel, id, distance);
    }

    Result<Nearest> nearest(const Vec3 &point) const {
        return ask<Nearest>(arcway_path_nearest, &point);
    }
    Result<Nearest> nearest_within(const Vec3 &point, const Window &window) const {
        return ask<Nearest>(arcway_path_nearest_within, &point, &window);
    }
    Result<Vec3> to_world(const PathCoordinates &place) const {
        return ask<Vec3>(arcway_path_to_world, &place);
    }
    Result<PathCoordinates> to_coordinates(const Vec3 &point,
                                           const std::optional<Window> &window = {}) const {
        return ask<PathCoordinates>(arcway_path_to_coordinates, &point, detail::pointer(window));
    }
    Result<Pose> look_at(double distance, const Vec3 &target,
                         const std::optional<Vec3> &up = {}) const {
        return ask<Pose>(arcway_path_look_at, distance, &target, detail::pointer(up));
    }
    Result<Pose> look_along(double distance, double behind, double ahead) const {
        return ask<Pose>(arcway_path_look_along, distance, behind, ahead);
    }

    // These give the number there are, which may be more than `out` took.
    Result<size_t> markers(Span<Marker> out) const {
        return ask<size_t>(arcway_path_markers, out.data(), out.size());
    }
    Result<size_t> crossings(const Plane &plane, Span<Crossing> out) const {
        return ask<size_t>(arcway_path_crossings, &plane, out.data(), out.size());
    }
    Result<size_t> mesh_distances(double deviation, double spacing, Span<double> out) const {
        return ask<size_t>(arcway_path_mesh_distances, deviation, spacing, out.data(), out.size());
    }
    Result<size_t> spaced_distances(double start, double spacing, bool fitted,
                                    Span<double> out) const {
        return ask<size_t>(arcway_path_spaced_distances, start, spacing, fitted, out.data(),
                           out.size());
    }
    Result<size_t> knots(Span<Knot> out) const {
        return ask<size_t>(arcway_path_knots, out.data(), out.size());
    }
    Result<size_t> timing_keys(Span<Key> out) const {
        return ask<size_t>(arcway_path_timing_keys, out.data(), out.size());
    }
    Result<size_t> channel_ids(Span<uint32_t> out) const {
        return ask<size_t>(arcway_path_channel_ids, out.data(), out.size());
    }
    Result<size_t> channel_keys(uint32_t id, int32_t &interpolation, Span<Key> out) const {
        return ask<size_t>(arcway_path_channel_keys, id, &interpolation, out.data(), out.size());
    }
    Result<size_t> gaps(Span<Gap> out) const {
        return ask<size_t>(arcway_path_gaps, out.data(), out.size());
    }
    Result<MeshSize> extrude(const MeshOptions &options, const MeshBuffers &out = {}) const {
        return ask<MeshSize>(arcway_path_extrude, &options, &out);
    }

    // These fail if `out` is too short for the input.
    Result<void> positions(Span<const double> at, Span<Vec3> out) const {
        return batch(arcway_path_positions, at, out);
    }
    Result<void> forwards(Span<const double> at, Span<Vec3> out) const {
        return batch(arcway_path_forwards, at, out);
    }
    Result<void> curvatures(Span<const double> at, Span<Vec3> out) const {
        return batch(arcway_path_curvatures, at, out);
    }
    Result<void> parameters(Span<const double> at, Span<double> out) const {
        return batch(arcway_path_parameters, at, out);
    }
    Result<void> frames(Span<const double> at, Span<Frame> out) const {
        return batch(arcway_path_frames, at, out);
    }
    Result<void> poses(Span<const double> at, Span<Pose> out) const {
        return batch(arcway_path_poses, at, out);
    }
    Result<void> nearest_many(Span<const Vec3> points, Span<Nearest> out) const {
        return batch(arcway_path_nearest_many, points, out);
    }
    Result<void> positions_float(Span<const double> at, const Floats &out) const {
        return batch(arcway_path_positions_float, at, out, 3);
    }
    Result<void> poses_float(Span<const double> at, const Floats &out) const {
        return batch(arcway_path_poses_float, at, out, 7);
    }

    Result<bool> is_gap(double distance) const {
        int32_t gap = 0;
        const Outcome outcome = arcway_path_is_gap(get(), distance, &gap);
        return detail::done(outcome, gap != 0);
    }

    // Empty if the path ends first or never gets that far away.
    Result<std::optional<double>> reach(double distance, double length) const {
        return detail::find<double>(arcway_path_reach, get(), distance, length);
    }

    // For a route.
    Result<Place> place_at(double distance) const { return ask<Place>(arcway_path_place_at, distance); }
    Result<std::optional<double>> distance_at_place(const Place &place, double after = 0) const {
        return detail::find<double>(arcway_path_distance_at_place, get(), &place, after);
    }
    Result<size_t> route_legs(Span<RouteLeg> out) const {
        return ask<size_t>(arcway_path_route_legs, out.data(), out.size());
    }

  private:
    struct Free {
        void operator()(ArcwayPath *path) const { arcway_path_free(path); }
    };
    std::unique_ptr<ArcwayPath, Free> path_;

    friend class Network;
    template <class F, class... Args> static Result<Path> make(F function, Args... args) {
        ArcwayPath *made = nullptr;
        const Outcome outcome = function(args..., &made);
        return detail::done(outcome, Path(made));
    }

    template <class T, class F, class... Args> Result<T> ask(F function, Args... args) const {
        return detail::get<T>(function, get(), args...);
    }

    template <class F, class In, class Out>
    Result<void> batch(F function, Span<In> in, Span<Out> out) const {
        if (out.size() < in.size()) return detail::done(detail::too_short());
        return detail::done(function(get(), in.data(), in.size(), out.data()));
    }

    template <class F>
    Result<void> batch(F function, Span<const double> in, const Floats &to, size_t width) const {
        if (!detail::holds(to, in.size(), width)) return detail::done(detail::too_short());
        return detail::done(
            function(get(), in.data(), in.size(), &to.origin, to.out.data(), to.stride));
    }
};

// A place, or the stretch of another route from one distance to another.
struct RouteStart : ArcwayRouteStart {
    RouteStart(const Place &at) : ArcwayRouteStart{at, 0, 0, nullptr} {}
    RouteStart(const Path &along, double first, double last)
        : ArcwayRouteStart{{}, first, last, along.get()} {}
};

// A follower on its route, and what the next route is to keep to. For arguments only.
struct Journey : ArcwayJourney {
    Journey(const Path &on, const Follower &rider, double keep = 0, Span<const double> prices = {})
        : ArcwayJourney{keep, on.get(), &rider, prices.data(), prices.size()} {}
};

// Owns a network. It moves and is not copied. A route that is empty means that there is no way.
class Network {
  public:
    Network() = default;
    explicit Network(ArcwayNetwork *owned) : network_(owned) {}
    const ArcwayNetwork *get() const { return network_.get(); }
    ArcwayNetwork *release() { return network_.release(); }

    static Result<Network> from_paths(Span<const ArcwayPath *const> paths,
                                      const NetworkOptions &options = {}) {
        ArcwayNetwork *made = nullptr;
        const Outcome outcome = arcway_network_from_paths(paths.data(), paths.size(), &options, &made);
        return detail::done(outcome, Network(made));
    }

    Result<NetworkInfo> info() const { return detail::get<NetworkInfo>(arcway_network_info, get()); }
    Result<Path> path(uint32_t index) const { return Path::make(arcway_network_path, get(), index); }
    Result<NetworkNearest> nearest(const Vec3 &point) const {
        return detail::get<NetworkNearest>(arcway_network_nearest, get(), &point);
    }

    Result<std::optional<Path>> route(const Place &from, const Place &to) const {
        return detail::find<Path, ArcwayPath *>(arcway_network_route, get(), &from, &to);
    }
    Result<std::optional<Path>> route_via(const RouteStart &start, Span<const Place> stops,
                                          Span<const double> costs = {}, bool closed = false) const {
        return detail::find<Path, ArcwayPath *>(arcway_network_route_via, get(), &start, stops.data(),
                                                stops.size(), costs.data(), costs.size(), closed);
    }
    Result<Path> route_by_choices(const RouteStart &start, Span<const uint32_t> choices) const {
        return Path::make(arcway_network_route_by_choices, get(), &start, choices.data(),
                          choices.size());
    }
    Result<Path> route_from_legs(Span<const RouteLeg> legs, bool closed = false) const {
        return Path::make(arcway_network_route_from_legs, get(), legs.data(), legs.size(), closed);
    }

    Result<std::optional<Path>> route_ahead(const Journey &journey, const Place &to,
                                            bool may_turn = false) const {
        return detail::find<Path, ArcwayPath *>(arcway_network_route_ahead, get(), &journey, &to,
                                                may_turn);
    }
    Result<std::optional<Path>> wander(const Journey &journey, double ahead, uint64_t seed) const {
        return detail::find<Path, ArcwayPath *>(arcway_network_wander, get(), &journey, ahead, seed);
    }
    Result<Path> carry_route(Span<const uint32_t> indices, const Journey &journey, double &distance,
                             const std::optional<Pose> &motion = {}) const {
        return Path::make(arcway_network_carry_route, get(), indices.data(), indices.size(),
                          detail::pointer(motion), &journey, &distance);
    }

    Result<std::optional<Junction>> next_junction(const Place &place) const {
        return detail::find<Junction>(arcway_network_next_junction, get(), &place);
    }
    Result<size_t> exits(const Place &place, Span<Place> out) const {
        return detail::get<size_t>(arcway_network_exits, get(), &place, out.data(), out.size());
    }
    Result<Vec3> junction_position(uint32_t junction) const {
        return detail::get<Vec3>(arcway_network_junction_position, get(), junction);
    }

  private:
    struct Free {
        void operator()(ArcwayNetwork *network) const { arcway_network_free(network); }
    };
    std::unique_ptr<ArcwayNetwork, Free> network_;
};

// Where on an edited path a follower or runner goes.
struct Rebind {
    static Rebind keep_distance(double cut = 0) {
        return {ARCWAY_REBIND_KEEP_DISTANCE, nullptr, cut};
    }
    static Rebind keep_fraction(const Path &old) {
        return {ARCWAY_REBIND_KEEP_FRACTION, old.get(), 0};
    }
    static Rebind keep_knot(const Path &old) { return {ARCWAY_REBIND_KEEP_KNOT, old.get(), 0}; }
    static Rebind keep_place(const Path &old) { return {ARCWAY_REBIND_KEEP_PLACE, old.get(), 0}; }
    static Rebind project(const Path &old) { return {ARCWAY_REBIND_PROJECT, old.get(), 0}; }

    int32_t policy;
    const ArcwayPath *old_path;
    double cut;
};

// Followers, runners and bodies are C's own structs. An empty `events` discards events.
inline Result<Follower> make_follower(const Path &path) {
    return detail::get<Follower>(arcway_follower_init, path.get());
}
inline Result<Follower> load_follower(Span<const uint8_t> bytes) {
    return detail::get<Follower>(arcway_follower_load, bytes.data(), bytes.size());
}
inline Result<Step> advance(const Path &path, Follower &follower, double dt,
                            Span<Event> events = {}) {
    return detail::step(events, arcway_follower_advance, path.get(), &follower, dt);
}
inline Result<Step> move_by(const Path &path, Follower &follower, double distance,
                            Span<Event> events = {}) {
    return detail::step(events, arcway_follower_move, path.get(), &follower, distance);
}
inline Result<Pose> pose(const Path &path, const Follower &follower) {
    return detail::get<Pose>(arcway_follower_pose, path.get(), &follower);
}
inline Result<Step> advance_tilted(const Path &path, Follower &follower, const Vec3 &up, double dt,
                                   Span<Event> events = {}) {
    return detail::step(events, arcway_follower_advance_tilted, path.get(), &follower, &up, dt);
}
inline Result<Pose> pose_tilted(const Path &path, const Follower &follower, const Vec3 &up) {
    return detail::get<Pose>(arcway_follower_pose_tilted, path.get(), &follower, &up);
}
inline Result<Step> track_point(const Path &path, Follower &follower, ArcwayTracker &tracker,
                                const Vec3 &target, double dt, Span<Event> events = {}) {
    return detail::step(events, arcway_follower_track, path.get(), &follower, &tracker, &target, dt);
}
inline Result<void> snap_to(const Path &path, Follower &follower, ArcwayTracker &tracker,
                            const Vec3 &target) {
    return detail::done(arcway_follower_snap_to(path.get(), &follower, &tracker, &target));
}
inline Result<void> place(const Path &path, Follower &follower, double distance) {
    return detail::done(arcway_follower_place(path.get(), &follower, distance));
}
inline Result<void> rebind(const Path &path, Follower &follower, const Rebind &how) {
    return detail::done(
        arcway_follower_rebind(path.get(), &follower, how.policy, how.old_path, how.cut));
}

inline Result<void> drive_constant(Follower &follower, double speed) {
    return detail::done(arcway_follower_drive_constant(&follower, speed));
}
inline Result<void> drive_timed(const Path &path, Follower &follower, double duration,
                                ArcwayEasing easing) {
    return detail::done(arcway_follower_drive_timed(path.get(), &follower, duration, easing));
}
inline Result<void> drive_timeline(const Path &path, Follower &follower, double time = 0) {
    return detail::done(arcway_follower_drive_timeline(path.get(), &follower, time));
}
inline Result<void> go_to(const Path &path, Follower &follower, double distance, double duration,
                          ArcwayEasing easing = ARCWAY_EASING_SMOOTHERSTEP) {
    return detail::done(arcway_follower_go_to(path.get(), &follower, distance, duration, easing));
}
inline Result<void> drive_accelerate(Follower &follower, double target_speed, double acceleration,
                                     double braking) {
    return detail::done(
        arcway_follower_drive_accelerate(&follower, target_speed, acceleration, braking));
}
inline Result<void> stop_at(const Path &path, Follower &follower, double distance) {
    return detail::done(arcway_follower_stop_at(path.get(), &follower, distance));
}
inline Result<void> clear_stop(Follower &follower) {
    return detail::done(arcway_follower_clear_stop(&follower));
}
inline Result<void> set_ceiling(const Path &path, Follower &follower, uint32_t channel) {
    return detail::done(arcway_follower_set_ceiling(path.get(), &follower, channel));
}
inline Result<void> clear_ceiling(Follower &follower) {
    return detail::done(arcway_follower_clear_ceiling(&follower));
}
inline Result<DriveSettings> drive_settings(const Follower &follower) {
    return detail::get<DriveSettings>(arcway_follower_drive_settings, &follower);
}
inline Result<void> drive_channel(const Path &path, Follower &follower, uint32_t channel) {
    return detail::done(arcway_follower_drive_channel(path.get(), &follower, channel));
}
inline Result<void> drive_coaster(Follower &follower, double gravity, double drag = 0,
                                  double friction = 0) {
    return detail::done(arcway_follower_drive_coaster(&follower, gravity, drag, friction));
}

inline Result<Runner> make_runner(const Path &path, const RunnerOptions &options = {}) {
    return detail::get<Runner>(arcway_runner_init, path.get(), &options);
}
inline Result<Runner> load_runner(Span<const uint8_t> bytes) {
    return detail::get<Runner>(arcway_runner_load, bytes.data(), bytes.size());
}
inline Result<Step> advance(const Path &path, Runner &runner, double dt, Span<Event> events = {}) {
    return detail::step(events, arcway_runner_advance, path.get(), &runner, dt, nullptr);
}
inline Result<Pose> pose(const Runner &runner) {
    return detail::get<Pose>(arcway_runner_pose, &runner);
}
inline Result<void> launch(Runner &runner, double speed) {
    return detail::done(arcway_runner_launch(&runner, speed));
}
inline Result<void> carry(Runner &runner, const Pose &motion) {
    return detail::done(arcway_runner_carry(&runner, &motion));
}
inline Result<void> cut_jump(Runner &runner, double share) {
    return detail::done(arcway_runner_cut_jump(&runner, share));
}
inline Result<void> place(const Path &path, Runner &runner, double distance, double offset = 0,
                          double height = 0) {
    return detail::done(arcway_runner_place(path.get(), &runner, distance, offset, height));
}
inline Result<void> rebind(const Path &path, Runner &runner, const Rebind &how) {
    return detail::done(
        arcway_runner_rebind(path.get(), &runner, how.policy, how.old_path, how.cut));
}

inline Result<BodyReport> body_step(Body &body, const Stride &stride,
                                    const RunnerOptions &options = {}) {
    return detail::get<BodyReport>(arcway_body_step, &body, &stride, &options, nullptr);
}
inline Result<void> launch(Body &body, double speed) {
    return detail::done(arcway_body_launch(&body, speed));
}
inline Result<void> cut_jump(Body &body, double share) {
    return detail::done(arcway_body_cut_jump(&body, share));
}

// These give false in mid-air, or when the lane is out of reach.
inline Result<bool> jump(Runner &runner, double speed) {
    return detail::found(arcway_runner_jump(&runner, speed));
}
inline Result<bool> jump(Body &body, double speed) {
    return detail::found(arcway_body_jump(&body, speed));
}
inline Result<bool> switch_lane(const Path &target, Runner &runner, double duration) {
    return detail::found(arcway_runner_switch(target.get(), &runner, duration));
}
inline Result<bool> transfer(const Path &target, Runner &runner, int heading, double duration) {
    return detail::found(arcway_runner_transfer(target.get(), &runner, heading, duration));
}

// Among obstacles. `sweep` is any `bool(const Sweep &, Hit &)`, and gives true for a hit.
template <class F>
Result<Step> advance(const Path &path, Runner &runner, double dt, Span<Event> events, F &&sweep) {
    return detail::step(events, [&](auto... buffer) {
        return detail::with_world(sweep, [&](const ArcwayWorld *world) {
            return arcway_runner_advance(path.get(), &runner, dt, world, buffer...);
        });
    });
}

template <class F>
Result<BodyReport> body_step(Body &body, const Stride &stride, const RunnerOptions &options,
                             F &&sweep) {
    return detail::get<BodyReport>([&](BodyReport *out) {
        return detail::with_world(sweep, [&](const ArcwayWorld *world) {
            return arcway_body_step(&body, &stride, &options, world, out);
        });
    });
}

// An empty `out` writes no poses.
inline Result<Step> advance_crowd(const Path &path, Span<Follower> crowd, double dt,
                                  Span<Pose> out = {}, Span<Event> events = {}) {
    if (out.size() > 0 && out.size() < crowd.size())
        return detail::done(detail::too_short(), Step{});
    return detail::step(events, arcway_crowd_advance, path.get(), crowd.data(), crowd.size(), dt,
                        out.size() > 0 ? out.data() : nullptr);
}

inline Result<Step> advance_crowd_float(const Path &path, Span<Follower> crowd, double dt,
                                        const Floats &to, Span<Event> events = {}) {
    if (!detail::holds(to, crowd.size(), 7)) return detail::done(detail::too_short(), Step{});
    return detail::step(events, arcway_crowd_advance_float, path.get(), crowd.data(), crowd.size(),
                        dt, &to.origin, to.out.data(), to.stride);
}

inline Result<Step> advance_crowd_2d(const Path &path, Span<Follower> crowd, double dt,
                                     const Floats &to, Span<Event> events = {}) {
    if (!detail::holds(to, crowd.size(), 4)) return detail::done(detail::too_short(), Step{});
    return detail::step(events, arcway_crowd_advance_2d, path.get(), crowd.data(), crowd.size(), dt,
                        &to.origin, to.out.data(), to.stride);
}

// The `get()` of each follower's path.
using Paths = Span<const ArcwayPath *const>;

// An empty `out` writes no poses.
inline Result<Step> advance_on_paths(Paths paths, Span<Follower> crowd, double dt,
                                     Span<Pose> out = {}, Span<Event> events = {}) {
    if (paths.size() != crowd.size()) return detail::done(detail::not_a_path_each(), Step{});
    if (out.size() > 0 && out.size() < crowd.size())
        return detail::done(detail::too_short(), Step{});
    return detail::step(events, arcway_crowd_advance_on_paths, paths.data(), crowd.data(),
                        crowd.size(), dt, out.size() > 0 ? out.data() : nullptr);
}

inline Result<Step> advance_on_paths_float(Paths paths, Span<Follower> crowd, double dt,
                                           const Floats &to, Span<Event> events = {}) {
    if (paths.size() != crowd.size()) return detail::done(detail::not_a_path_each(), Step{});
    if (!detail::holds(to, crowd.size(), 7)) return detail::done(detail::too_short(), Step{});
    return detail::step(events, arcway_crowd_advance_on_paths_float, paths.data(), crowd.data(),
                        crowd.size(), dt, &to.origin, to.out.data(), to.stride);
}

inline Result<Step> advance_on_paths_2d(Paths paths, Span<Follower> crowd, double dt,
                                        const Floats &to, Span<Event> events = {}) {
    if (paths.size() != crowd.size()) return detail::done(detail::not_a_path_each(), Step{});
    if (!detail::holds(to, crowd.size(), 4)) return detail::done(detail::too_short(), Step{});
    return detail::step(events, arcway_crowd_advance_on_paths_2d, paths.data(), crowd.data(),
                        crowd.size(), dt, &to.origin, to.out.data(), to.stride);
}

inline Result<Step> advance_crowd_baked(const Path &path, const Baked &baked, Span<Follower> crowd,
                                        double dt, Span<float> out, size_t stride,
                                        Span<Event> events = {}) {
    if (!detail::holds({out, stride}, crowd.size(), 7))
        return detail::done(detail::too_short(), Step{});
    return detail::step(events, arcway_crowd_advance_baked, path.get(), baked.get(), crowd.data(),
                        crowd.size(), dt, out.data(), stride);
}

inline Result<Step> advance_crowd_baked_2d(const Path &path, const Baked &baked, Span<Follower> crowd,
                                           double dt, Span<float> out, size_t stride,
                                           Span<Event> events = {}) {
    if (!detail::holds({out, stride}, crowd.size(), 4))
        return detail::done(detail::too_short(), Step{});
    return detail::step(events, arcway_crowd_advance_baked_2d, path.get(), baked.get(), crowd.data(),
                        crowd.size(), dt, out.data(), stride);
}

} // inline namespace
} // namespace arcway

#undef ARCWAY_CAN_CATCH
#endif
