// Followers and crowds through the C functions.
#include "check.h"

static ArcwayPath *line(double from, double to, int32_t axes) {
    ArcwayVec3 ends[] = {{from, 0, 0}, {to, 0, 0}};
    ArcwayPathOptions options = arcway_default_path_options();
    ArcwayPath *path;
    options.axes = axes;
    OK(arcway_path_from_polyline(ends, 2, &options, &path));
    return path;
}

// A line of length 10 with markers 7 at 0 and 8 at 5, and speeds of 0, 5 and 0 as channel 3.
static ArcwayPath *build_track(void) {
    ArcwayMarker markers[] = {{.distance = 0, .id = 7}, {.distance = 5, .id = 8}};
    ArcwayKey speeds[] = {{0, 0}, {5, 5}, {10, 0}};
    ArcwayPath *bare = line(0, 10, ARCWAY_AXES_UNITY), *marked, *track;
    OK(arcway_path_with_markers(bare, markers, 2, &marked));
    OK(arcway_path_with_channel(marked, 3, speeds, 3, ARCWAY_INTERPOLATION_LINEAR,
                                ARCWAY_PLACEMENT_DISTANCE, &track));
    arcway_path_free(bare);
    arcway_path_free(marked);
    return track;
}

static ArcwayFollower moving(const ArcwayPath *path, int32_t wrap, double speed) {
    ArcwayFollower cart;
    OK(arcway_follower_init(path, &cart));
    cart.wrap = wrap;
    cart.speed = speed;
    return cart;
}

static ArcwayStep advance(const ArcwayPath *path, ArcwayFollower *cart, double dt) {
    ArcwayStep step;
    OK(arcway_follower_advance(path, cart, dt, NULL, 0, &step));
    return step;
}

static void a_long_step_reports_every_marker(const ArcwayPath *track, size_t capacity) {
    ArcwayFollower cart = moving(track, ARCWAY_WRAP_LOOP, 1);
    ArcwayEvent events[16];
    ArcwayStep step;
    double dt = 26;
    int passed_markers = 0;
    do {
        OK(arcway_follower_advance(track, &cart, dt, events, capacity, &step));
        for (size_t i = 0; i < step.event_count; i++) {
            if (events[i].kind != ARCWAY_EVENT_MARKER) continue;
            CHECK(26 - dt + events[i].time == 5 * passed_markers);
            CHECK(events[i].id == 7u + passed_markers % 2 && events[i].lap == passed_markers / 2);
            passed_markers++;
        }
        dt = step.time_left;
    } while (step.more);
    CHECK(passed_markers == 6 && cart.distance == 6 && cart.lap == 2);
}

static void ends_moves_and_placing(const ArcwayPath *track) {
    ArcwayFollower cart = moving(track, ARCWAY_WRAP_CLAMP, 2);
    ArcwayEvent events[4];
    ArcwayStep step = advance(track, &cart, 8);
    CHECK(cart.distance == 10 && step.time_left == 3 && !step.more && step.ended);
    OK(arcway_follower_move(track, &cart, -12, events, 4, &step));
    CHECK(step.event_count == 3 && step.distance_left == -2);
    CHECK(events[0].id == 8 && events[0].direction == -1 && events[2].kind == ARCWAY_EVENT_END);
    cart.wrap = ARCWAY_WRAP_PING_PONG;
    OK(arcway_follower_place(track, &cart, 9));
    OK(arcway_follower_advance(track, &cart, 1.5, events, 4, &step));
    CHECK(step.event_count == 1 && events[0].kind == ARCWAY_EVENT_TURN);
    CHECK(cart.distance == 8 && cart.direction == -1);
    cart = moving(track, ARCWAY_WRAP_LOOP, 1);
    CHECK(!advance(track, &cart, 1e12).more && cart.distance == 0 && cart.lap == 100000000000);
}

static void each_drive_meets_its_closed_form(const ArcwayPath *track) {
    ArcwayFollower start = moving(track, ARCWAY_WRAP_CLAMP, 0), cart = start;
    OK(arcway_follower_drive_timed(track, &cart, 4, ARCWAY_EASING_CUBIC_IN));
    advance(track, &cart, 2);
    CHECK(cart.distance == 1.25 && cart.drive == ARCWAY_DRIVE_TIMED);
    OK(arcway_follower_drive_constant(&cart, -1));
    advance(track, &cart, 1);
    CHECK(cart.distance == 0.25);

    cart = start;
    OK(arcway_follower_drive_accelerate(&cart, 3, 2, 4));
    OK(arcway_follower_stop_at(track, &cart, 7.3));
    advance(track, &cart, 60);
    CHECK(cart.distance == 7.3 && cart.speed == 0);
    OK(arcway_follower_clear_stop(&cart));
    advance(track, &cart, 1);
    CLOSE(cart.distance, 8.3, 1e-12);

    cart = start;
    OK(arcway_follower_drive_channel(track, &cart, 3));
    CLOSE(advance(track, &cart, 5).time_left, 1, 1e-12);

    cart = start;
    cart.speed = 4;
    OK(arcway_follower_drive_coaster(&cart, 9.81, 0, 1));
    advance(track, &cart, 10);
    CLOSE(cart.distance, 8, 1e-9);
}

static void rebinding_follows_the_policy(void) {
    ArcwayPath *old = line(0, 100, ARCWAY_AXES_UNITY), *edited = line(-100, 100, ARCWAY_AXES_UNITY);
    int32_t policies[] = {ARCWAY_REBIND_KEEP_DISTANCE, ARCWAY_REBIND_KEEP_FRACTION, ARCWAY_REBIND_PROJECT,
                          ARCWAY_REBIND_KEEP_KNOT};
    double expected[] = {40, 80, 140, 80};
    ArcwayStep step;
    for (size_t i = 0; i < COUNT(policies); i++) {
        ArcwayFollower cart = moving(old, ARCWAY_WRAP_CLAMP, 0);
        cart.distance = 40;
        FAILS(arcway_follower_advance(edited, &cart, 1, NULL, 0, &step), ARCWAY_ERROR_WRONG_PATH, "rebind");
        FAILS(arcway_follower_rebind(edited, &cart, 5, old, 0), ARCWAY_ERROR_INVALID, "policy");
        FAILS(arcway_follower_rebind(edited, &cart, ARCWAY_REBIND_PROJECT, NULL, 0), ARCWAY_ERROR_NULL, "old_path");
        OK(arcway_follower_rebind(edited, &cart, policies[i], i == 0 ? NULL : old, 0));
        advance(edited, &cart, 1);
        CLOSE(cart.distance, expected[i], 1e-9);
    }
    arcway_path_free(old);
    arcway_path_free(edited);
}

static void a_crowd_writes_poses_and_numbers_its_events(const ArcwayPath *track) {
    ArcwayPath *flat = line(0, 10, ARCWAY_AXES_2D_Y_DOWN);
    ArcwayFollower crowd[] = {moving(track, ARCWAY_WRAP_LOOP, 0), moving(track, ARCWAY_WRAP_LOOP, 3)};
    ArcwayVec3 origin = {1, 0, 0};
    ArcwayPose poses[2];
    ArcwayEvent events[4];
    ArcwayStep step;
    float floats[16] = {0};
    crowd[1].offset = 2;
    OK(arcway_crowd_advance(track, crowd, 2, 1, poses, events, 4, &step));
    CHECK(step.event_count == 1 && events[0].index == 1 && events[0].id == 7);
    NEAR(poses[1].position, 3, 0, -2, 1e-9);
    OK(arcway_crowd_advance(track, crowd, 2, 1, NULL, NULL, 0, &step));
    OK(arcway_crowd_advance_float(track, crowd, 2, 1, &origin, floats, 32, NULL, 0, &step));
    CHECK(floats[7] == 0 && floats[8] == 8 && floats[10] == -2);
    CLOSE(floats[12], sqrt(0.5), 1e-6);
    FAILS(arcway_crowd_advance_2d(track, crowd, 2, 1, NULL, floats, 16, NULL, 0, &step), ARCWAY_ERROR_INVALID, "2D");
    OK(arcway_crowd_advance_2d(flat, crowd, 2, 0, NULL, floats, 16, NULL, 0, &step));
    CHECK(floats[4] == 9 && floats[5] == 2 && floats[6] == 1 && floats[7] == 0);
    OK(arcway_crowd_advance(track, NULL, 0, 1, NULL, NULL, 0, &step));
    crowd[1].speed = NAN;
    crowd[0].speed = 1;
    FAILS(arcway_crowd_advance(track, crowd, 2, 1, poses, NULL, 0, &step), ARCWAY_ERROR_NOT_FINITE, "followers[1].speed");
    CHECK(crowd[0].distance == 0);
    arcway_path_free(flat);
}

static void saved_bytes_load_from_any_address(const ArcwayPath *track) {
    ArcwayFollower cart = moving(track, ARCWAY_WRAP_LOOP, 3), loaded;
    uint8_t file[1 + sizeof cart];
    advance(track, &cart, 7.7);
    memcpy(file + 1, &cart, sizeof cart);
    OK(arcway_follower_load(file + 1, sizeof cart, &loaded));
    CHECK(memcmp(&loaded, &cart, sizeof cart) == 0 && loaded.format == ARCWAY_FOLLOWER_FORMAT);
    FAILS(arcway_follower_load(file, 8, &loaded), ARCWAY_ERROR_INVALID, "bytes");
}

static void bad_calls_change_nothing(const ArcwayPath *track) {
    ArcwayFollower cart = moving(track, ARCWAY_WRAP_LOOP, 1), before = cart, junk;
    ArcwayStep step;
    FAILS(arcway_follower_init(NULL, &cart), ARCWAY_ERROR_NULL, "path");
    FAILS(arcway_follower_advance(NULL, &cart, 1, NULL, 0, &step), ARCWAY_ERROR_NULL, "path");
    FAILS(arcway_follower_advance(track, NULL, 1, NULL, 0, &step), ARCWAY_ERROR_NULL, "follower");
    FAILS(arcway_follower_advance(track, &cart, 1, NULL, 4, &step), ARCWAY_ERROR_NULL, "events");
    FAILS(arcway_follower_advance(track, &cart, 1, NULL, 0, NULL), ARCWAY_ERROR_NULL, "step");
    FAILS(arcway_follower_advance(track, &cart, -1, NULL, 0, &step), ARCWAY_ERROR_OUT_OF_RANGE, "dt");
    FAILS(arcway_follower_move(track, &cart, NAN, NULL, 0, &step), ARCWAY_ERROR_NOT_FINITE, "distance");
    FAILS(arcway_follower_drive_timed(track, &cart, 1, 99), ARCWAY_ERROR_INVALID, "easing");
    FAILS(arcway_follower_drive_channel(track, &cart, 4), ARCWAY_ERROR_NOT_FOUND, "channel");
    FAILS(arcway_follower_stop_at(track, &cart, 11), ARCWAY_ERROR_OUT_OF_RANGE, "distance");
    FAILS(arcway_follower_set_ceiling(track, &cart, 4), ARCWAY_ERROR_NOT_FOUND, "channel");
    CHECK(memcmp(&cart, &before, sizeof cart) == 0);
    for (int fill = 0; fill < 256; fill += 85) {
        memset(&junk, fill, sizeof junk);
        FAILS(arcway_follower_advance(track, &junk, 1, NULL, 0, &step), ARCWAY_ERROR_DAMAGED, "follower");
    }
}

// Each enum, in one follower and anywhere in a crowd that is large enough for the vector check.
static void a_value_that_no_enum_has_is_refused(const ArcwayPath *track) {
    const char *names[] = {"wrap", "drive", "facing", "upright"};
    const int32_t first_unknown[] = {3, 7, 2, 3};
    ArcwayFollower crowd[40];
    ArcwayPose pose;
    ArcwayStep step;
    for (size_t round = 0; round < 4 * COUNT(crowd); round++) {
        for (size_t i = 0; i < COUNT(crowd); i++) crowd[i] = moving(track, ARCWAY_WRAP_LOOP, 1);
        ArcwayFollower *bad = &crowd[round / 4];
        int32_t *fields[] = {&bad->wrap, &bad->drive, &bad->facing, &bad->upright};
        const int32_t values[] = {first_unknown[round % 4], -1, INT32_MIN};
        const char *name = names[round % 4];
        *fields[round % 4] = values[round % 3];
        FAILS(arcway_follower_advance(track, bad, 1, NULL, 0, &step), ARCWAY_ERROR_INVALID, name);
        FAILS(arcway_follower_pose(track, bad, &pose), ARCWAY_ERROR_INVALID, name);
        FAILS(arcway_follower_clear_stop(bad), ARCWAY_ERROR_INVALID, name);
        FAILS(arcway_crowd_advance(track, crowd, COUNT(crowd), 1, NULL, NULL, 0, &step), ARCWAY_ERROR_INVALID, name);
        CHECK(crowd[0].distance == 0);
    }
}

static void settings_read_back(const ArcwayPath *track) {
    ArcwayFollower cart = moving(track, ARCWAY_WRAP_CLAMP, 0);
    ArcwayDriveSettings read;
    OK(arcway_follower_drive_accelerate(&cart, 9, 2, 4));
    OK(arcway_follower_stop_at(track, &cart, 7));
    OK(arcway_follower_set_ceiling(track, &cart, 3));
    OK(arcway_follower_drive_settings(&cart, &read));
    CHECK(read.drive == ARCWAY_DRIVE_ACCELERATE && read.braking == 4 && read.gravity == 0);
    CHECK(read.has_stop && read.stop == 7 && read.has_ceiling && read.ceiling == 3);
    OK(arcway_follower_clear_ceiling(&cart));
    OK(arcway_follower_drive_timed(track, &cart, 4, ARCWAY_EASING_SINE_IN));
    OK(arcway_follower_drive_settings(&cart, &read));
    CHECK(read.duration == 4 && read.easing == ARCWAY_EASING_SINE_IN && !read.has_stop && !read.has_ceiling);
    cart.drive = ARCWAY_DRIVE_COASTER;
    FAILS(arcway_follower_drive_settings(&cart, &read), ARCWAY_ERROR_DAMAGED, "drive call");
}

static void a_patrol_turns_round_on_a_clone_of_its_path(void) {
    ArcwayPath *original = line(0, 10, ARCWAY_AXES_2D_Y_UP), *path;
    ArcwayFollower guard = moving(original, ARCWAY_WRAP_PING_PONG, 1);
    ArcwayPose pose;
    OK(arcway_path_clone(original, &path));
    arcway_path_free(original);
    guard.offset = 2;
    guard.facing = ARCWAY_FACING_TRAVEL;
    guard.upright = ARCWAY_UPRIGHT_MIRROR;
    advance(path, &guard, 13);
    OK(arcway_follower_pose(path, &guard, &pose));
    NEAR(pose.position, 7, -2, 0, 1e-9);
    CLOSE(fabs(pose.rotation.y), 1, 1e-9);
    arcway_path_free(path);
}

static void a_camera_tracks_a_point(const ArcwayPath *track) {
    ArcwayFollower camera = moving(track, ARCWAY_WRAP_LOOP, 0);
    ArcwayTracker tracker = arcway_default_tracker();
    ArcwayVec3 hero = {3, 4, 0};
    ArcwayEvent events[4];
    ArcwayStep step;
    tracker.trail = 1;
    OK(arcway_follower_snap_to(track, &camera, &tracker, &hero));
    CLOSE(camera.distance, 2, 1e-6);
    hero.x = 9;
    OK(arcway_follower_track(track, &camera, &tracker, &hero, 1, events, 4, &step));
    CHECK(step.event_count == 1 && events[0].id == 8 && !step.more);
    OK(arcway_follower_track(track, &camera, &tracker, &hero, 4, NULL, 0, &step));
    CLOSE(camera.distance, 8, 1e-6);
    FAILS(arcway_follower_track(track, &camera, NULL, &hero, 1, NULL, 0, &step), ARCWAY_ERROR_NULL, "tracker");
    tracker.damping = -1;
    FAILS(arcway_follower_track(track, &camera, &tracker, &hero, 1, NULL, 0, &step), ARCWAY_ERROR_OUT_OF_RANGE, "tracker.damping");
}

int main(void) {
    ArcwayPath *track = build_track();
    a_long_step_reports_every_marker(track, 16);
    a_long_step_reports_every_marker(track, 1);
    ends_moves_and_placing(track);
    each_drive_meets_its_closed_form(track);
    rebinding_follows_the_policy();
    a_crowd_writes_poses_and_numbers_its_events(track);
    saved_bytes_load_from_any_address(track);
    bad_calls_change_nothing(track);
    a_value_that_no_enum_has_is_refused(track);
    settings_read_back(track);
    a_camera_tracks_a_point(track);
    a_patrol_turns_round_on_a_clone_of_its_path();
    arcway_path_free(track);
    return finish();
}
