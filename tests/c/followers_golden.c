// Every drive, easing and end mode gives the same bits everywhere.
#include "golden.h"

#define CROWD 55

static ArcwayPath *build_circuit(ArcwayPathOptions options) {
    ArcwayVec3 waypoints[] = {{0, 8, 0}, {30, 1, 5}, {40, 6, 30}, {5, 0, 35}};
    ArcwayMarker markers[] = {{0, 1}, {20, 2}, {20, 3}, {77.7, 4}};
    ArcwayKey speeds[] = {{0, 4}, {50, 25}, {90, 0}};
    ArcwayPath *bare, *marked, *circuit;
    options.closed = 1;
    OK(arcway_path_from_waypoints(waypoints, COUNT(waypoints), &options, &bare));
    OK(arcway_path_with_markers(bare, markers, COUNT(markers), &marked));
    OK(arcway_path_with_channel(marked, 0, speeds, COUNT(speeds), ARCWAY_INTERPOLATION_LINEAR,
                                ARCWAY_PLACEMENT_DISTANCE, &circuit));
    arcway_path_free(bare);
    arcway_path_free(marked);
    return circuit;
}

static void start(const ArcwayPath *path, ArcwayFollower *cart, int index) {
    OK(arcway_follower_init(path, cart));
    cart->wrap = index % 3;
    cart->distance = 100 * golden_random();
    cart->speed = 40 * golden_random() - 20;
    cart->rate = 0.5 + golden_random();
    cart->offset = golden_random() - 0.5;
    cart->facing = index % 2;
    if (index % 4 == 0 && index % 5 != 1) OK(arcway_follower_set_ceiling(path, cart, 0));
    switch (index % 5) {
    case 1: OK(arcway_follower_drive_timed(path, cart, 7.3, index / 5)); break;
    case 2:
        OK(arcway_follower_drive_accelerate(cart, 15, 3, 5));
        OK(arcway_follower_stop_at(path, cart, 100 * golden_random()));
        break;
    case 3: OK(arcway_follower_drive_channel(path, cart, 0)); break;
    case 4: OK(arcway_follower_drive_coaster(cart, 9.81, 0.002, 0.05)); break;
    }
}

static void scenario(ArcwayPathOptions options) {
    ArcwayPath *path = build_circuit(options);
    ArcwayFollower crowd[CROWD];
    ArcwayPose poses[CROWD];
    ArcwayEvent events[4];
    ArcwayStep step = {0};
    float floats[CROWD][7];
    for (int i = 0; i < CROWD; i++) start(path, &crowd[i], i);
    for (int call = 0; call < 400; call++) {
        double dt = step.more ? step.time_left : 0.2 * golden_random();
        OK(arcway_crowd_advance(path, crowd, CROWD, dt, poses, events, COUNT(events), &step));
        mix(events, step.event_count * sizeof events[0]);
        MIX(poses);
    }
    OK(arcway_crowd_advance_float(path, crowd, CROWD, 1, NULL, floats[0], sizeof floats[0], NULL, 0, &step));
    MIX(floats);
    ArcwayTracker tracker = arcway_default_tracker();
    for (int call = 0; call < 20; call++) {
        ArcwayVec3 target = {2.0 * call, 3, 40 - 2.0 * call};
        OK(arcway_follower_track(path, &crowd[0], &tracker, &target, 0.1, NULL, 0, &step));
    }
    MIX(crowd);
    arcway_path_free(path);
}

int main(void) {
    check_golden(scenario, 0x1965f149081f873cu);
    return finish();
}
