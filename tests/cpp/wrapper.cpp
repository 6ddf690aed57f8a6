// arcway.hpp, with and without exceptions. The path is an L: 3 along +Z, then 4 along +X.
#include "../c/check.h"

#include <arcway.hpp>
#include <array>
#include <vector>

using namespace arcway;

#ifdef ARCWAY_NO_EXCEPTIONS
#define GET(call) (call).value()
#define REFUSED(call, expected, text)                                                              \
    do {                                                                                           \
        const auto result = (call);                                                                \
        CHECK(!result.ok() && result.status() == (expected) && strstr(result.message(), text));    \
    } while (false)
#else
#define GET(call) (call)
#define REFUSED(call, expected, text)                                                              \
    try {                                                                                          \
        (call);                                                                                    \
        check(false, "it throws", __FILE__, __LINE__);                                             \
    } catch (const Error &error) {                                                                 \
        CHECK(error.status() == (expected) && strstr(error.what(), text));                         \
    }
#endif

static_assert(std::is_copy_constructible_v<Path> && std::is_nothrow_move_constructible_v<Path>);
static_assert(!std::is_constructible_v<Span<Vec3>, const std::vector<Vec3> &>);
static_assert(!std::is_constructible_v<Span<ArcwayStep>, std::vector<Step> &>);

constexpr double EXACT = 1e-9;

static Path corner() { return GET(Path::from_polyline({{0, 0, 0}, {0, 0, 3}, {4, 0, 3}})); }
static Path lane(double x) { return GET(Path::from_polyline({{x, 0, 0}, {x, 0, 100}})); }

template <class T> static Span<const uint8_t> bytes_of(const T &object) {
    return {reinterpret_cast<const uint8_t *>(&object), sizeof object};
}

static void paths_are_built_from_any_contiguous_range() {
    const Vec3 quadratic[] = {{0, 0, 0}, {2, 0, 0}, {4, 4, 0}};
    const std::vector<Vec3> line = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}};
    const std::array<Knot, 2> knots = {{{{0, 0, 0}, {}, {}}, {{0, 5, 0}, {}, {}}}};
    PathOptions closed;
    closed.closed = 1;
    GET(check_version());
    CLOSE(GET(GET(Path::from_quadratics(quadratic)).length()), 5.91577143017839, 1e-6);
    CHECK(GET(GET(Path::from_cubics(line)).info()).knot_count == 2);
    CHECK(GET(GET(Path::from_waypoints(line)).info()).knot_count == 4);
    CLOSE(GET(GET(Path::from_knots(knots)).length()), 5, 1e-6);
    CLOSE(GET(GET(Path::from_polyline(line, closed)).length()), 6, EXACT);
    REFUSED(Path::from_polyline({{0, 0, 0}, {NAN, 0, 0}}), ARCWAY_ERROR_NOT_FINITE, "points[1]");
}

static void roads_are_shaped_meshed_and_read_back() {
    const Path bend = GET(Path::from_arc({0, 0, 0}, {0, 1, 0}, {10, 0, 0}, PI));
    const Path wide = GET(GET(corner().with_channel(7, {{0, 2}})).with_gaps({{1, 2}}));
    CLOSE(GET(GET(bend.offset(3)).length()), 7 * PI, 1e-3);
    NEAR(GET(GET(wide.offset_by_channel(7, 0, 1.5)).position(0)), 0, 3, 0, 1e-6);
    CLOSE(GET(GET(Path::from_recording({{0, 0, 0}, {0, 0, 9}}, 0.1)).length()), 9, 0.1);
    CLOSE(GET(GET(Path::from_link(GET(wide.frame(0)), GET(wide.frame(2)))).length()), 2, 1e-6);

    std::array<double, 3> places{};
    std::array<Knot, 3> knots{};
    std::array<uint32_t, 1> ids{};
    std::array<Key, 1> keys{};
    std::array<Gap, 1> gaps{};
    int32_t how = -1;
    CHECK(GET(wide.spaced_distances(1, 2, false, places)) == 4 && places[2] == 5);
    CHECK(GET(wide.knots(knots)) == 3 && knots[2].position.x == 4);
    CHECK(GET(wide.channel_ids(ids)) == 1 && ids[0] == 7);
    CHECK(GET(wide.channel_keys(7, how, keys)) == 1 && keys[0].value == 2 && how >= 0);
    CHECK(GET(wide.gaps(gaps)) == 1 && gaps[0].to == 2);

    MeshOptions strip;
    strip.width = 8;
    std::vector<float> positions(3 * GET(lane(0).extrude(strip)).vertex_count);
    const MeshBuffers buffers = {positions.data(), nullptr, nullptr, 4, nullptr, 0};
    CHECK(GET(lane(0).extrude(strip, buffers)).index_count == 6 && positions[0] == -4);
}

static void a_path_has_one_owner() {
    Path first = corner(), second = std::move(first);
    REFUSED(first.length(), ARCWAY_ERROR_NULL, "path");
    first = Path(second.release());
    CHECK(second.get() == nullptr);
    CLOSE(GET(first.length()), 7, EXACT);
}

static void a_copy_of_a_path_outlives_it() {
    std::vector<Path> copies(2, corner());
    Path empty, assigned;
    assigned = copies[1];
    CHECK(assigned.get() != copies[1].get() && Path(empty).get() == nullptr);
    copies.clear();
    CLOSE(GET(assigned.length()), 7, EXACT);
    assigned = empty;
    REFUSED(assigned.clone(), ARCWAY_ERROR_NULL, "path");
}

static void vectors_have_operators() {
    constexpr Vec3 a = {1, 2, 3}, b = {4, 6, 8};
    static_assert(a + b == Vec3{5, 8, 11} && b - a == Vec3{3, 4, 5} && -a == a * -1 && a != b);
    static_assert(2 * a == Vec3{2, 4, 6} && b / 2 == Vec3{2, 3, 4});
    Vec3 sum = a;
    CHECK(((((sum += b) -= a) *= 3) /= 2) == (Vec3{6, 9, 12}));
    // Beyond the corner, forward is +X and right is -Z.
    NEAR(GET(corner().pose(5)).rotation * a, 3, 2, -1, 1e-3);
}

static void a_follower_tracks_a_point_and_reads_back() {
    const Path path = GET(lane(0).with_channel(2, {{0, 3}}));
    Follower cart = GET(make_follower(path));
    Tracker tracker;
    tracker.top_speed = 4;
    GET(snap_to(path, cart, tracker, {1, 0, 10}));
    GET(track_point(path, cart, tracker, {1, 0, 90}, 2));
    CLOSE(cart.speed, 4, EXACT);
    GET(place(path, cart, 20));
    GET(set_ceiling(path, cart, 2));
    CHECK(GET(drive_settings(cart)).ceiling == 2);
    GET(advance(path, cart, 1));
    GET(clear_ceiling(cart));
    GET(advance(path, cart, 1));
    const Path moved = lane(5);
    GET(rebind(moved, cart, Rebind::keep_knot(path)));
    cart.offset = 2;
    NEAR(GET(pose(moved, cart)).position, 7, 0, 27, 1e-6);
}

static void queries_pass_their_arguments_in_order() {
    const Path path = corner();
    NEAR(GET(path.position(5)), 2, 0, 3, EXACT);
    NEAR(GET(path.forward(5)), 1, 0, 0, EXACT);
    NEAR(GET(path.curvature(5)), 0, 0, 0, EXACT);
    NEAR(GET(path.frame(5)).right, 0, 0, -1, 1e-4);
    CLOSE(fabs(GET(path.pose(5)).rotation.y), sqrt(0.5), 1e-4);
    CLOSE(GET(path.parameter(5)), 1.5, EXACT);
    CLOSE(GET(path.distance_at_parameter(1.5)), 5, EXACT);
    NEAR(GET(path.position_at_parameter(1.5)), 2, 0, 3, EXACT);
    CLOSE(GET(path.knot_distance(1)), 3, EXACT);
    CLOSE(GET(path.wrap(8)), 1, EXACT);
    CLOSE(GET(path.shortest_way(5, 1)), -4, EXACT);
    CLOSE(GET(path.nearest({2, 1, 3})).distance, 5, EXACT);
    CLOSE(GET(path.nearest_within({2, 1, 3}, {1, 1})).distance, 2, EXACT);
    NEAR(GET(path.to_world({1, 0.5, 2})), 0.5, 2, 1, 1e-4);
    CLOSE(GET(path.to_coordinates({2, 0, 2.5})).distance, 5, EXACT);
    CLOSE(GET(path.to_coordinates({2, 0, 2.5}, Window{2, 1})).distance, 2.5, EXACT);
    CLOSE(fabs(GET(path.look_at(0, {0, 0, 9})).rotation.w), 1, EXACT);
    CLOSE(fabs(GET(path.look_at(0, {0, 0, 9}, Vec3{0, -1, 0})).rotation.z), 1, EXACT);
    CLOSE(fabs(GET(path.look_along(3, 2, 0)).rotation.w), 1, 1e-4);
    CLOSE(GET(path.reach(0, sqrt(13))).value_or(0), 5, 1e-6);
    CHECK(!GET(path.reach(0, 6)));
    REFUSED(path.reach(8, 1), ARCWAY_ERROR_OUT_OF_RANGE, "distance");

    Crossing crossings[2];
    CHECK(GET(path.crossings({{1, 0, 0}, {1, 0, 0}}, crossings)) == 1);
    CLOSE(crossings[0].distance, 4, EXACT);
    std::vector<double> mesh(GET(path.mesh_distances(0.01, 0, {})));
    CHECK(GET(path.mesh_distances(0.01, 0, mesh)) == 3 && fabs(mesh[1] - 3) < EXACT);
}

static void new_paths_outlive_their_sources() {
    const Path tail = GET(corner().slice(3, 7)), head = GET(corner().slice(0, 3));
    NEAR(GET(GET(Path::join({head.get(), tail.get()})).position(5)), 2, 0, 3, EXACT);
    NEAR(GET(GET(Path::join({head.get(), tail.get()}, true)).position(5)), 0, 0, 5, 1e-3);
    NEAR(GET(GET(tail.reversed()).position(1)), 3, 0, 3, EXACT);
    NEAR(GET(GET(head.moved({{0, 9, 0}, {0, 0, 0, 1}})).position(1)), 0, 9, 1, EXACT);

    Marker markers[1];
    CHECK(GET(GET(corner().with_knot_markers({{1, 7}})).markers(markers)) == 1);
    CHECK(fabs(markers[0].distance - 3) < EXACT && markers[0].id == 7);
    CLOSE(GET(GET(corner().with_channel(2, {{0, 0}, {4, 8}})).channel(2, 1)), 2, EXACT);
    NEAR(GET(GET(head.with_roll({{0, PI / 2}})).frame(1)).up, 1, 0, 0, 1e-4);
    const Path holed = GET(corner().with_gaps({{0, 1}}, ARCWAY_PLACEMENT_KNOT));
    CHECK(GET(holed.is_gap(2)) && !GET(holed.is_gap(4)));
}

static void batches_fill_spans_and_refuse_short_ones() {
    const Path path = corner();
    const std::vector<double> at = {1, 5};
    Vec3 vectors[2];
    Frame frames[2];
    Pose poses[2];
    Nearest nearest[1];
    double parameters[2];
    GET(path.positions(at, vectors));
    NEAR(vectors[1], 2, 0, 3, EXACT);
    GET(path.forwards(at, vectors));
    NEAR(vectors[1], 1, 0, 0, EXACT);
    GET(path.curvatures(at, vectors));
    NEAR(vectors[1], 0, 0, 0, EXACT);
    GET(path.parameters(at, parameters));
    CLOSE(parameters[1], 1.5, EXACT);
    GET(path.frames(at, frames));
    NEAR(frames[1].up, 0, 1, 0, 1e-4);
    GET(path.poses(at, poses));
    NEAR(poses[1].position, 2, 0, 3, EXACT);
    GET(path.nearest_many({{2, 1, 3}}, nearest));
    CLOSE(nearest[0].gap, 1, EXACT);
    REFUSED(path.positions({1, 2, 3}, vectors), ARCWAY_ERROR_INVALID, "too short");

    float floats[11] = {};
    GET(path.positions_float(at, {floats, 32, {1, 0, 0}}));
    CHECK(floats[8] == 1 && floats[10] == 3);
    GET(path.poses_float({5}, {floats, 64}));
    CHECK(floats[0] == 2);
    REFUSED(path.positions_float(at, {floats, 36}), ARCWAY_ERROR_INVALID, "too short");
    REFUSED(path.poses_float(at, {floats, 28}), ARCWAY_ERROR_INVALID, "too short");
    REFUSED(path.positions_float({1, 2, 3}, {floats, SIZE_MAX / 2 + 1}), ARCWAY_ERROR_INVALID,
            "too short");
}

static void a_baked_path_fills_spans_and_refuses_short_ones() {
    const Baked baked = GET(corner().bake(1e-3, {0, 1, 0}, 1e-2));
    const BakedInfo info = GET(baked.info());
    CHECK(info.tolerance == 1e-3 && info.angle_tolerance == 1e-2 && baked.memory() > info.data_size);
    CLOSE(GET(baked.position(5))[1], -1, 1e-3);
    BakedPose poses[2];
    float floats[7] = {};
    GET(baked.poses({1, 5}, poses));
    CHECK(poses[1].rotation[1] == GET(baked.pose(5)).rotation[1] && poses[1].rotation[1] != 0);
    GET(baked.positions({1, 5}, floats, 16));
    CLOSE(floats[4], 2, 1e-3);
    REFUSED(baked.poses({1, 2, 3}, poses), ARCWAY_ERROR_INVALID, "too short");
    Follower crowd[] = {GET(make_follower(corner()))};
    crowd[0].speed = 5;
    GET(advance_crowd_baked(corner(), baked, crowd, 1, floats, 28));
    NEAR(vec3(floats[0], floats[1], floats[2]), 2, -1, 3, 1e-3);
    REFUSED(advance_crowd_baked_2d(corner(), baked, crowd, 1, floats, 16), ARCWAY_ERROR_INVALID, "2D");
    REFUSED(corner().bake(-1), ARCWAY_ERROR_TOLERANCE, "tolerance");
    REFUSED(Baked().pose(0), ARCWAY_ERROR_NULL, "baked");
}

static void a_follower_gives_its_events_as_a_span() {
    const Path path = GET(corner().with_markers({{1, 7}, {2, 8}})), longer = lane(0);
    Follower cart = GET(make_follower(path));
    Event events[4];
    GET(drive_constant(cart, 1.5));
    const Step step = GET(advance(path, cart, 1, events));
    CHECK(step.events.size() == 1 && step.events[0].id == 7 && !step.more);
    CHECK(GET(move_by(path, cart, 1, events)).events[0].id == 8);
    CLOSE(GET(load_follower(bytes_of(cart))).distance, 2.5, EXACT);

    GET(place(path, cart, 3.5));
    REFUSED(advance(longer, cart, 1), ARCWAY_ERROR_WRONG_PATH, "follower");
    GET(rebind(longer, cart, Rebind::keep_fraction(path)));
    CLOSE(cart.distance, 50, EXACT);
    GET(rebind(path, cart, Rebind::project(longer)));
    CLOSE(cart.distance, 3, 1e-6);
    GET(rebind(longer, cart, Rebind::keep_distance(1)));
    CLOSE(cart.distance, 2, 1e-6);
}

static void drives_pass_their_arguments_in_order() {
    const Path path = GET(lane(0).with_channel(1, {{0, 4}}));
    Follower cart = GET(make_follower(path));
    GET(drive_accelerate(cart, 10, 2, 5));
    GET(stop_at(path, cart, 20));
    (void)GET(advance(path, cart, 1));
    CLOSE(cart.distance, 1, EXACT);
    (void)GET(advance(path, cart, 99));
    CLOSE(cart.distance, 20, EXACT);
    GET(clear_stop(cart));
    (void)GET(advance(path, cart, 1));
    CLOSE(cart.speed, 2, EXACT);
    GET(drive_channel(path, cart, 1));
    (void)GET(advance(path, cart, 1));
    CLOSE(cart.distance, 25, EXACT);
    GET(drive_timed(path, cart, 10, ARCWAY_EASING_LINEAR));
    (void)GET(advance(path, cart, 1));
    CLOSE(cart.distance, 35, 1e-6);
    GET(drive_coaster(cart, 9.81, 0, 1));
    (void)GET(advance(path, cart, 1));
    CLOSE(cart.speed, 9, 1e-2);
    const Vec3 uphill = GET(path.forward(cart.distance));
    (void)GET(advance_tilted(path, cart, uphill, 0.5));
    CLOSE(cart.speed, 9 - 10.81 / 2, 1e-2);
    CHECK(GET(pose_tilted(path, cart, uphill)).position.z == GET(pose(path, cart)).position.z);
}

static void timelines_and_speed_limits_pass_their_arguments_in_order() {
    const Key times[] = {{2, 0}, {10, 4}};
    const Path shot = GET(lane(0).with_timing(times));
    CHECK(GET(shot.duration()) == 4 && GET(shot.distance_at_time(2)) == 6);
    CHECK(GET(shot.time_at_distance(10)) == 4 && GET(shot.speed_at_time(2)) == 3.75);
    Key read[2];
    CHECK(GET(shot.timing_keys(read)) == 2 && read[1].at == 10);
    Follower camera = GET(make_follower(shot));
    GET(drive_timeline(shot, camera, 2));
    CHECK(camera.distance == 6);
    GET(go_to(shot, camera, 1, 3));
    const DriveSettings trip = GET(drive_settings(camera));
    CHECK(trip.destination == 1 && trip.duration == 3 && trip.easing == ARCWAY_EASING_SMOOTHERSTEP);
    const Path paced = GET(shot.with_speed_limits(7, {70, 12, 6, 10}));
    CHECK(GET(paced.channel_speed(7, 5)) == 70);
    REFUSED(lane(0).duration(), ARCWAY_ERROR_NOT_FOUND, "timeline");
}

static void crowds_write_poses_and_refuse_short_spans() {
    PathOptions flat;
    flat.axes = ARCWAY_AXES_2D_Y_UP;
    const Path path = GET(Path::from_polyline({{0, 0, 0}, {100, 0, 0}}, flat));
    std::vector<Follower> crowd(2, GET(make_follower(path)));
    crowd[1].speed = 2;
    Pose poses[2];
    float floats[14];
    (void)GET(advance_crowd(path, crowd, 1));
    (void)GET(advance_crowd(path, crowd, 1, poses));
    NEAR(poses[1].position, 4, 0, 0, EXACT);
    (void)GET(advance_crowd_float(path, crowd, 1, {floats, 28}));
    CHECK(floats[7] == 6);
    (void)GET(advance_crowd_2d(path, crowd, 1, {floats, 40}));
    CHECK(floats[10] == 8 && floats[12] == 1);
    const ArcwayPath *paths[] = {path.get(), path.get()};
    (void)GET(advance_on_paths(paths, crowd, 1, poses));
    (void)GET(advance_on_paths_float(paths, crowd, 1, {floats, 28}));
    CHECK(fabs(poses[1].position.x - 10) < EXACT && floats[7] == 12);
    (void)GET(advance_on_paths_2d(paths, crowd, 1, {floats, 16}));
    CHECK(floats[4] == 14);
    REFUSED(advance_on_paths({path.get()}, crowd, 1), ARCWAY_ERROR_INVALID, "one for each");
    REFUSED(advance_on_paths({path.get(), nullptr}, crowd, 1), ARCWAY_ERROR_NULL, "paths[1]");
    REFUSED(advance_crowd(path, crowd, 1, {poses, 1}), ARCWAY_ERROR_INVALID, "too short");
    REFUSED(advance_crowd_float(path, crowd, 1, {floats, 32}), ARCWAY_ERROR_INVALID, "too short");
    REFUSED(advance_crowd_2d(path, crowd, 1, {floats, 44}), ARCWAY_ERROR_INVALID, "too short");
}

static bool wall_at_five(const Sweep &sweep, Hit &hit) {
    if (sweep.from.z > 5 || sweep.to.z <= 5) return false;
    hit.fraction = (5 - sweep.from.z) / (sweep.to.z - sweep.from.z);
    hit.normal = {0, 0, -1};
    return true;
}

static void a_runner_jumps_switches_and_meets_walls() {
    const Path middle = lane(0), right = lane(2), distant = lane(50);
    RunnerOptions tuning;
    tuning.gravity = 20;
    Runner hero = GET(make_runner(middle, tuning));
    GET(drive_constant(hero.follower, 4));
    CHECK(GET(jump(hero, 10)) && !GET(jump(hero, 10)));
    CHECK(!GET(switch_lane(distant, hero, 0.25)) && GET(switch_lane(right, hero, 0.25)));
    (void)GET(advance(right, hero, 0.5));
    NEAR(hero.position, 2, 2.5, 2, 1e-6);
    CLOSE(GET(pose(hero)).position.z, 2, 4 * tuning.tick + EXACT);
    (void)GET(advance(right, hero, 2, {}, wall_at_five));
    NEAR(hero.position, 2, 0, 5 - tuning.skin, 1e-6);

    GET(place(middle, hero, 10, 1, 3));
    GET(launch(hero, -2));
    GET(rebind(distant, hero, Rebind::keep_distance()));
    NEAR(GET(load_runner(bytes_of(hero))).position, 51, 3, 10, 1e-6);
    CHECK(hero.vertical_speed == -2);
    GET(carry(hero, {{0, 1, 0}, {0, 0, 0, 1}}));
    NEAR(hero.position, 51, 4, 10, 1e-6);
    GET(rebind(distant, hero, Rebind::keep_distance()));
    GET(launch(hero, 6));
    GET(cut_jump(hero, 0.5));
    CHECK(hero.vertical_speed == 3);
    CHECK(!GET(transfer(middle, hero, 0, 0.25)) && GET(transfer(distant, hero, -1, 0.25)));
    CHECK(hero.follower.direction == -1);
    REFUSED(jump(hero, NAN), ARCWAY_ERROR_NOT_FINITE, "speed");
}

static void a_body_steps_between_frames() {
    const Path path = lane(0);
    const auto stride = [&](double from, double to) {
        return Stride{GET(path.frame(from)), GET(path.frame(to)), 0.1, 1, 1, ARCWAY_AXES_UNITY};
    };
    Body body{};
    CHECK(GET(body_step(body, stride(0, 4))).progress == 1);
    CLOSE(GET(body_step(body, stride(4, 6), {}, wall_at_five)).progress, 0.495, 1e-6);
    CHECK(GET(jump(body, 3)) && !GET(jump(body, 3)));
    GET(launch(body, 7));
    GET(cut_jump(body, 0.5));
    CHECK(body.vertical_speed == 3.5);
}

static void an_exception_from_a_sweep_leaves_the_runner_as_it_was() {
#ifdef __cpp_exceptions
    const Path path = lane(0);
    Runner hero = GET(make_runner(path));
    hero.follower.speed = 4;
    const auto broken = [](const Sweep &, Hit &) -> bool { throw 42; };
#ifdef ARCWAY_NO_EXCEPTIONS
    REFUSED(advance(path, hero, 1, {}, broken), ARCWAY_ERROR_CALLBACK, "sweep");
#else
    try {
        advance(path, hero, 1, {}, broken);
        check(false, "it throws", __FILE__, __LINE__);
    } catch (int thrown) {
        CHECK(thrown == 42);
    }
#endif
    CHECK(hero.follower.distance == 0);
#endif
}

static void a_network_gives_routes_or_none() {
    const Path stem = lane(0), branch = GET(Path::from_polyline({{0, 0, 40}, {30, 0, 80}}));
    NetworkOptions options;
    options.forks = 1;
    const Network city = GET(Network::from_paths({stem.get(), branch.get()}, options));
    const Place from = {0, 10, 0}, to = {1, 20, 0};
    CHECK(GET(city.info()).junction_count == 4 && GET(GET(city.path(1)).length()) == 50);
    CHECK(GET(city.nearest({30, 0, 90})).place.path == 1 && !GET(city.route(to, from)));
    CHECK(!GET(city.route_via(from, {to}, {1, HUGE_VAL})));
    REFUSED(city.route({2, 0, 0}, to), ARCWAY_ERROR_OUT_OF_RANGE, "from.path");

    const Path route = *GET(city.route(from, to));
    RouteLeg legs[2];
    Place exits[2];
    CHECK(GET(route.route_legs(legs)) == 2 && GET(GET(city.route_from_legs(legs)).length()) == 50);
    CHECK(GET(route.place_at(35)).distance == 5 && GET(route.distance_at_place({1, 5, 0})) == 35);
    CHECK(GET(city.exits(from, exits)) == 2 && exits[1].path == 1);
    CHECK(GET(city.junction_position(GET(city.next_junction(from))->id)).z == 40);

    const Path straight = GET(city.route_by_choices({route, 5, 25}, {0}));
    Follower car = GET(make_follower(route));
    car.distance = 20;
    GET(rebind(straight, car, Rebind::keep_place(route)));
    CHECK(car.distance == 15 && GET(straight.length()) == 85);

    double distance = 0;
    CHECK(GET(GET(city.route_ahead({straight, car, 5}, to))->length()) == 35);
    CHECK(!GET(city.wander({straight, car}, 500, 1)));
    CHECK(GET(GET(city.carry_route({0, 1}, {straight, car, 5}, distance)).length()) > 74);
    CLOSE(distance, 5, 1e-6);
}

int main() {
    paths_are_built_from_any_contiguous_range();
    roads_are_shaped_meshed_and_read_back();
    a_path_has_one_owner();
    a_copy_of_a_path_outlives_it();
    vectors_have_operators();
    a_follower_tracks_a_point_and_reads_back();
    queries_pass_their_arguments_in_order();
    new_paths_outlive_their_sources();
    batches_fill_spans_and_refuse_short_ones();
    a_baked_path_fills_spans_and_refuses_short_ones();
    a_follower_gives_its_events_as_a_span();
    drives_pass_their_arguments_in_order();
    timelines_and_speed_limits_pass_their_arguments_in_order();
    crowds_write_poses_and_refuse_short_spans();
    a_network_gives_routes_or_none();
    a_runner_jumps_switches_and_meets_walls();
    a_body_steps_between_frames();
    an_exception_from_a_sweep_leaves_the_runner_as_it_was();
    return finish();
}
