// Timelines, trips and speed limits: what they give, and that it has the same bits everywhere.
#include "golden.h"

#define CROWD 24

static const ArcwayKey TIMES[] = {{0, 0}, {1, 1}, {1, 2}, {2, 5}, {3, 7}};
static const ArcwaySpeedLimits LIMITS = {.top = 20, .lateral = 12, .acceleration = 6, .braking = 10};

static ArcwayPath *build_shot(ArcwayPathOptions options) {
    ArcwayVec3 waypoints[] = {{0, 8, 0}, {30, 1, 5}, {90, 6, 80}, {5, 0, 35}};
    ArcwayKnotMarker markers[] = {{1, 1}, {1.5, 2}};
    ArcwayPath *bare, *marked, *timed, *shot;
    options.closed = 1;
    OK(arcway_path_from_waypoints(waypoints, COUNT(waypoints), &options, &bare));
    OK(arcway_path_with_knot_markers(bare, markers, COUNT(markers), &marked));
    OK(arcway_path_with_timing(marked, TIMES, COUNT(TIMES), ARCWAY_PLACEMENT_KNOT, &timed));
    OK(arcway_path_with_speed_limits(timed, 4, &LIMITS, &shot));
    arcway_path_free(bare);
    arcway_path_free(marked);
    arcway_path_free(timed);
    return shot;
}

static void a_timeline_meets_its_keys(const ArcwayPath *shot) {
    ArcwayKey read[COUNT(TIMES)];
    size_t count;
    double knot, distance, time;
    OK(arcway_path_timing_keys(shot, read, COUNT(read), &count));
    CHECK(count == COUNT(TIMES));
    for (size_t i = 0; i < COUNT(TIMES); i++) {
        OK(arcway_path_knot_distance(shot, (size_t)TIMES[i].at, &knot));
        OK(arcway_path_distance_at_time(shot, TIMES[i].value, &distance));
        OK(arcway_path_time_at_distance(shot, knot, &time));
        CHECK(distance == knot && read[i].at == knot && time == TIMES[i == 2 ? 1 : i].value);
    }
    OK(arcway_path_duration(shot, &time));
    CHECK(time == 7);
}

static void a_follower_plays_it_and_then_goes_home(const ArcwayPath *shot) {
    ArcwayFollower camera;
    ArcwayDriveSettings read;
    ArcwayEvent events[4];
    ArcwayStep step;
    OK(arcway_follower_init(shot, &camera));
    OK(arcway_follower_drive_timeline(shot, &camera, 0.25));
    OK(arcway_follower_advance(shot, &camera, 10, events, COUNT(events), &step));
    CHECK(step.event_count == 3 && events[0].time == 0.75 && events[2].kind == ARCWAY_EVENT_END);
    CHECK(step.ended && step.time_left == 3.25);
    OK(arcway_follower_go_to(shot, &camera, 2, 3, ARCWAY_EASING_SMOOTHERSTEP));
    OK(arcway_follower_advance(shot, &camera, 4, events, COUNT(events), &step));
    CHECK(step.event_count == 3 && events[2].kind == ARCWAY_EVENT_STOPPED && events[2].time == 3);
    OK(arcway_follower_drive_settings(&camera, &read));
    CHECK(camera.distance == 2 && read.drive == ARCWAY_DRIVE_GO_TO && read.destination == 2 && read.time == 3);
}

static void bad_input_is_refused(const ArcwayPath *shot) {
    ArcwayPath *path;
    ArcwayFollower camera;
    double number;
    OK(arcway_follower_init(shot, &camera));
    FAILS(arcway_follower_go_to(shot, &camera, 2, 3, 12), ARCWAY_ERROR_INVALID, "easing");
    FAILS(arcway_path_with_timing(shot, TIMES, 2, 9, &path), ARCWAY_ERROR_INVALID, "placement");
    FAILS(arcway_path_with_speed_limits(shot, 0, NULL, &path), ARCWAY_ERROR_NULL, "limits");
    FAILS(arcway_path_channel_speed(shot, 5, 0, &number), ARCWAY_ERROR_NOT_FOUND, "channel");
    OK(arcway_path_with_timing(shot, NULL, 0, ARCWAY_PLACEMENT_KNOT, &path));
    FAILS(arcway_path_distance_at_time(path, 0, &number), ARCWAY_ERROR_NOT_FOUND, "timeline");
    arcway_path_free(path);
}

static void scenario(ArcwayPathOptions options) {
    ArcwayPath *shot = build_shot(options);
    for (int i = 0; i < 500; i++) {
        double numbers[4], share = golden_random();
        OK(arcway_path_distance_at_time(shot, 8 * share, &numbers[0]));
        OK(arcway_path_speed_at_time(shot, 8 * share, &numbers[1]));
        OK(arcway_path_time_at_distance(shot, length_of(shot) * share, &numbers[2]));
        OK(arcway_path_channel_speed(shot, 4, length_of(shot) * share, &numbers[3]));
        MIX(numbers);
    }
    ArcwayFollower crowd[CROWD];
    for (int i = 0; i < CROWD; i++) {
        OK(arcway_follower_init(shot, &crowd[i]));
        crowd[i].wrap = i % 3;
        crowd[i].rate = 0.5 + golden_random();
        if (i < CROWD / 2) OK(arcway_follower_go_to(shot, &crowd[i], 90 + 300 * (i % 3), 9, i));
        else OK(arcway_follower_drive_timeline(shot, &crowd[i], 7 * golden_random()));
    }
    ArcwayEvent events[4];
    ArcwayStep step = {0};
    for (int call = 0; call < 200; call++) {
        double dt = step.more ? step.time_left : 0.2 * golden_random();
        OK(arcway_crowd_advance(shot, crowd, CROWD, dt, NULL, events, COUNT(events), &step));
        mix(events, step.event_count * sizeof events[0]);
        MIX(crowd);
    }
    arcway_path_free(shot);
}

int main(void) {
    ArcwayPath *shot = build_shot(arcway_default_path_options());
    a_timeline_meets_its_keys(shot);
    a_follower_plays_it_and_then_goes_home(shot);
    bad_input_is_refused(shot);
    arcway_path_free(shot);
    check_golden(scenario, 0xb7a799164ac4b302u);
    return finish();
}
