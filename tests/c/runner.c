// Runners and the body step, through the C interface.
#include "golden.h"

#define TICK (1.0 / 60)

// A wall across z, between two values of x, that a point is swept against.
typedef struct Wall {
    double z, left, right;
    int sweeps;
} Wall;

static int32_t sweep_wall(void *context, const ArcwaySweep *sweep, ArcwayHit *hit) {
    Wall *wall = context;
    wall->sweeps++;
    if (sweep->from.z > wall->z || sweep->to.z <= wall->z) return 0;
    double fraction = (wall->z - sweep->from.z) / (sweep->to.z - sweep->from.z);
    double x = sweep->from.x + fraction * (sweep->to.x - sweep->from.x);
    if (x < wall->left || x > wall->right) return 0;
    hit->fraction = fraction;
    hit->normal.z = -1;
    hit->collider = 42;
    return 1;
}

// Returns what its context holds, and fills in nothing.
static int32_t sweep_badly(void *context, const ArcwaySweep *sweep, ArcwayHit *hit) {
    const ArcwayHit blank = {0};
    CHECK(memcmp(hit, &blank, sizeof blank) == 0 && sweep->up.y == 1);
    return *(int32_t *)context;
}

static ArcwayPath *lane_at(double x) {
    ArcwayVec3 ends[] = {{x, 0, 0}, {x, 0, 100}};
    ArcwayPath *path;
    OK(arcway_path_from_polyline(ends, 2, NULL, &path));
    return path;
}

static ArcwayRunner hero_on(const ArcwayPath *lane) {
    ArcwayRunnerOptions tuning = arcway_default_runner_options();
    tuning.gravity = 20;
    ArcwayRunner hero;
    OK(arcway_runner_init(lane, &tuning, &hero));
    hero.follower.speed = 10;
    return hero;
}

static void a_jump_peaks_and_lands_by_the_formula(const ArcwayPath *lane) {
    ArcwayRunner hero = hero_on(lane);
    ArcwayEvent events[4];
    ArcwayStep step;
    OK(arcway_runner_jump(&hero, 8));
    FAILS(arcway_runner_jump(&hero, 8), ARCWAY_ERROR_NOT_FOUND, "footing");
    OK(arcway_runner_advance(lane, &hero, 0.4, NULL, events, COUNT(events), &step));
    CHECK(step.event_count == 1 && events[0].kind == ARCWAY_EVENT_JUMPED);
    CHECK(hero.state == ARCWAY_RUNNER_AIRBORNE);
    NEAR(hero.position, 0, 1.6, 4, 1e-9);

    OK(arcway_runner_advance(lane, &hero, 0.6 + TICK / 2, NULL, events, COUNT(events), &step));
    CHECK(step.event_count == 1 && events[0].kind == ARCWAY_EVENT_LANDED && !step.more);
    CHECK(hero.state == ARCWAY_RUNNER_RUNNING);
    CLOSE(events[0].distance, 8, 1e-9);
    ArcwayPose pose;
    OK(arcway_runner_pose(&hero, &pose));
    NEAR(pose.position, 0, 0, 10 - 10 * TICK / 2, 1e-9);
}

// A level deck at a height of 1 that moves along Z, for a point.
static int32_t sweep_deck(void *context, const ArcwaySweep *sweep, ArcwayHit *hit) {
    if (sweep->from.y < 1 || sweep->to.y >= 1) return 0;
    hit->fraction = (sweep->from.y - 1) / (sweep->from.y - sweep->to.y);
    hit->normal.y = 1;
    hit->collider = 9;
    hit->velocity.z = *(double *)context;
    return 1;
}

static void a_deck_carries_it_and_a_cut_jump_keeps_that_velocity(const ArcwayPath *lane) {
    double deck_speed = 3;
    ArcwayWorld world = {sweep_deck, &deck_speed};
    ArcwayRunner hero = hero_on(lane);
    ArcwayStep step;
    OK(arcway_runner_place(lane, &hero, 0, 0, 1.001));
    OK(arcway_runner_advance(lane, &hero, 0.1, &world, NULL, 0, &step));
    const double start = hero.follower.distance;
    OK(arcway_runner_advance(lane, &hero, 1, &world, NULL, 0, &step));
    CHECK(hero.support.collider == 9 && hero.support.normal.y == 1);
    NEAR(hero.velocity, 0, 0, 13, 1e-6);
    CLOSE(hero.follower.distance, start + 13, 1e-6);

    OK(arcway_runner_jump(&hero, 8));
    OK(arcway_runner_cut_jump(&hero, 0.5));
    FAILS(arcway_runner_cut_jump(&hero, 2), ARCWAY_ERROR_OUT_OF_RANGE, "share");
    OK(arcway_runner_advance(lane, &hero, 0.2, &world, NULL, 0, &step));
    NEAR(hero.position, 0, 1.4, start + 13 * 1.2, 1e-6);
    CHECK(hero.support.collider == 0 && hero.support.normal.y == 0);
}

static void it_transfers_to_a_path_across_its_own(const ArcwayPath *lane) {
    ArcwayVec3 ends[] = {{-50, 0, 0}, {50, 0, 0}};
    ArcwayPath *across, *distant = lane_at(50);
    OK(arcway_path_from_polyline(ends, 2, NULL, &across));
    ArcwayRunner hero = hero_on(lane);
    ArcwayStep step;
    FAILS(arcway_runner_transfer(distant, &hero, 0, 0.2), ARCWAY_ERROR_NOT_FOUND, "reach");
    OK(arcway_runner_transfer(across, &hero, -1, 0.2));
    OK(arcway_runner_advance(across, &hero, 1, NULL, NULL, 0, &step));
    NEAR(hero.position, -10, 0, 0, 1e-6);
    arcway_path_free(across);
    arcway_path_free(distant);
}

static void a_wall_blocks_until_a_switch_goes_round_it(void) {
    ArcwayPath *lane = lane_at(0), *left_lane = lane_at(-3);
    Wall wall = {5, -1, 1, 0};
    ArcwayWorld world = {.sweep = sweep_wall, .context = &wall};
    ArcwayRunner hero = hero_on(lane);
    ArcwayEvent events[4];
    ArcwayStep step;
    OK(arcway_runner_advance(lane, &hero, 0.25, &world, NULL, 0, &step));
    CHECK(wall.sweeps == 15);
    OK(arcway_runner_advance(lane, &hero, 1, &world, events, COUNT(events), &step));
    CHECK(step.event_count == 1 && events[0].kind == ARCWAY_EVENT_BLOCKED && events[0].id == 42);
    NEAR(events[0].normal, 0, 0, -1, 0);
    CLOSE(hero.follower.distance, 4.99, 1e-9);

    OK(arcway_runner_switch(left_lane, &hero, 0.25));
    arcway_path_free(lane);
    OK(arcway_runner_advance(left_lane, &hero, 1, &world, events, COUNT(events), &step));
    CHECK(step.event_count == 1 && events[0].kind == ARCWAY_EVENT_SWITCHED);
    CHECK(hero.position.x == -3 && hero.position.z > 13);
    arcway_path_free(left_lane);
}

static void a_runner_is_placed_rebound_and_loaded(const ArcwayPath *lane) {
    ArcwayRunner hero = hero_on(lane), loaded;
    ArcwayPath *rest;
    ArcwayStep step;
    OK(arcway_runner_place(lane, &hero, 50, 1, 2));
    OK(arcway_runner_launch(&hero, -3));
    OK(arcway_path_slice(lane, 30, 100, &rest));
    FAILS(arcway_runner_advance(rest, &hero, 1, NULL, NULL, 0, &step), ARCWAY_ERROR_WRONG_PATH, "rebind");
    OK(arcway_runner_rebind(rest, &hero, ARCWAY_REBIND_KEEP_DISTANCE, NULL, 30));
    CHECK(hero.follower.distance == 20 && hero.vertical_speed == -3);
    NEAR(hero.position, 1, 2, 50, 1e-9);
    OK(arcway_runner_load((const uint8_t *)&hero, sizeof hero, &loaded));
    CHECK(memcmp(&hero, &loaded, sizeof hero) == 0);
    arcway_path_free(rest);
}

static void failures_change_nothing(const ArcwayPath *lane) {
    ArcwayRunner hero = hero_on(lane), before = hero, blank = {0};
    ArcwayPath *far = lane_at(50);
    ArcwayStep step;
    for (int32_t answer = -1; answer <= 2; answer++) {
        ArcwayWorld world = {sweep_badly, &answer};
        if (answer == 0) continue;
        FAILS(arcway_runner_advance(lane, &hero, 1, &world, NULL, 0, &step), ARCWAY_ERROR_CALLBACK, "world.sweep");
    }
    ArcwayWorld empty = {NULL, NULL};
    FAILS(arcway_runner_advance(lane, &hero, 0, &empty, NULL, 0, &step), ARCWAY_ERROR_NULL, "world.sweep");
    FAILS(arcway_runner_advance(NULL, &hero, 1, NULL, NULL, 0, &step), ARCWAY_ERROR_NULL, "path");
    FAILS(arcway_runner_advance(lane, NULL, 1, NULL, NULL, 0, &step), ARCWAY_ERROR_NULL, "runner");
    FAILS(arcway_runner_advance(lane, &hero, 1, NULL, NULL, 0, NULL), ARCWAY_ERROR_NULL, "step");
    FAILS(arcway_runner_advance(lane, &hero, NAN, NULL, NULL, 0, &step), ARCWAY_ERROR_NOT_FINITE, "dt");
    FAILS(arcway_runner_advance(lane, &blank, 1, NULL, NULL, 0, &step), ARCWAY_ERROR_DAMAGED, "runner");
    FAILS(arcway_runner_switch(far, &hero, 0.25), ARCWAY_ERROR_NOT_FOUND, "target");
    FAILS(arcway_runner_rebind(far, &hero, 9, NULL, 0), ARCWAY_ERROR_INVALID, "policy");
    CHECK(memcmp(&hero, &before, sizeof hero) == 0);
    hero.state = 7;
    FAILS(arcway_runner_launch(&hero, 1), ARCWAY_ERROR_INVALID, "state");
    arcway_path_free(far);
}

static void a_body_steps_between_the_hosts_own_frames(void) {
    ArcwayFrame from = {{0, 0, 0}, {0, 0, 1}, {0, 1, 0}, {1, 0, 0}};
    ArcwayStride stride = {from, from, 0.1, 1, 1, ARCWAY_AXES_UNITY};
    stride.to.position.z = 2;
    Wall wall = {0.51, -1, 1, 0};
    ArcwayWorld world = {sweep_wall, &wall};
    ArcwayBody body = {0};
    ArcwayBodyReport report;
    OK(arcway_body_jump(&body, 5));
    OK(arcway_body_step(&body, &stride, NULL, &world, &report));
    NEAR(body.position, 0, 0.5 - 9.81 * 0.01 / 2, 0.5, 1e-12);
    CLOSE(report.progress, 0.25, 1e-12);
    CHECK(report.blocked.collider == 42 && report.sweeps == (uint32_t)wall.sweeps);
    OK(arcway_body_launch(&body, -50));
    OK(arcway_body_step(&body, &stride, NULL, NULL, &report));
    CHECK(body.state == ARCWAY_RUNNER_RUNNING && report.landed.normal.y == 1);
    stride.axes = 99;
    FAILS(arcway_body_step(&body, &stride, NULL, NULL, &report), ARCWAY_ERROR_INVALID, "stride.axes");
}

// Now and then a hit at any angle, which takes the body through every rule.
static int32_t sweep_at_random(void *context, const ArcwaySweep *sweep, ArcwayHit *hit) {
    (void)context;
    MIX(*sweep);
    if (golden_random() < 0.7) return 0;
    hit->fraction = golden_random();
    hit->normal.x = golden_random() - 0.5;
    hit->normal.y = golden_random() - 0.3;
    hit->normal.z = golden_random() - 0.7;
    return 1;
}

static void a_run_with_jumps_switches_and_contacts(ArcwayPathOptions options) {
    ArcwayPath *lanes[2];
    for (int lane = 0; lane < 2; lane++) {
        ArcwayVec3 waypoints[12];
        for (int i = 0; i < 12; i++) {
            waypoints[i].x = 3 * lane + 2 * golden_random();
            waypoints[i].y = 2 * golden_random();
            waypoints[i].z = 20 * i;
        }
        OK(arcway_path_from_waypoints(waypoints, COUNT(waypoints), &options, &lanes[lane]));
    }
    ArcwayWorld world = {sweep_at_random, NULL};
    ArcwayRunner hero = hero_on(lanes[0]);
    for (int frame = 0, lane = 0; frame < 1000; frame++) {
        ArcwayStep step;
        ArcwayPose pose;
        if (frame % 70 == 0) OK(arcway_runner_launch(&hero, 7));
        if (frame % 90 == 20) OK(arcway_runner_switch(lanes[lane = 1 - lane], &hero, 0.4));
        OK(arcway_runner_advance(lanes[lane], &hero, golden_random() / 30, &world, NULL, 0, &step));
        OK(arcway_runner_pose(&hero, &pose));
        MIX(pose);
        MIX(hero.position);
        MIX(hero.follower.distance);
        MIX(hero.report);
    }
    arcway_path_free(lanes[0]);
    arcway_path_free(lanes[1]);
}

int main(void) {
    ArcwayPath *lane = lane_at(0);
    a_jump_peaks_and_lands_by_the_formula(lane);
    a_deck_carries_it_and_a_cut_jump_keeps_that_velocity(lane);
    it_transfers_to_a_path_across_its_own(lane);
    a_wall_blocks_until_a_switch_goes_round_it();
    a_runner_is_placed_rebound_and_loaded(lane);
    failures_change_nothing(lane);
    a_body_steps_between_the_hosts_own_frames();
    check_golden(a_run_with_jumps_switches_and_contacts, 0xb6efe654cd261559u);
    arcway_path_free(lane);
    return finish();
}
