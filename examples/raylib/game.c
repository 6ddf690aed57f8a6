#include "game.h"

#include <math.h>
#include <string.h>

#define RUN_SPEED 14.0
#define GRAVITY 26.0
#define JUMP_SPEED 10.0
#define SWITCH_SECONDS 0.18
// How near the middle of the hero a coin must be.
#define COIN_REACH 1.4
// A hero this far below the road starts again this far back.
#define FALL_DEPTH 5.0
#define RESPAWN_RUN_UP 30.0
// Further than the hero goes in one update, and less than once round the loop.
#define TRACKING_RADIUS 35.0

enum { EVENT_CAPACITY = 16 };

static const ArcwayPath *lane_of(const Game *game) { return game->course.lanes[game->lane]; }

static void locate_hero(Game *game) {
    const ArcwayWindow window = {game->place.distance, TRACKING_RADIUS};
    must(arcway_runner_pose(&game->hero, &game->pose));
    must(arcway_path_to_coordinates(game->course.lanes[MIDDLE], &game->pose.position, &window,
                                    &game->place));
}

void game_start(Game *game) {
    *game = (Game){.lane = MIDDLE, .last_lane = MIDDLE};
    course_build(&game->course);

    ArcwayRunnerOptions tuning = arcway_default_runner_options();
    tuning.gravity = GRAVITY;
    must(arcway_runner_init(lane_of(game), &tuning, &game->hero));
    game->hero.follower.speed = RUN_SPEED;
    game->hero.follower.wrap = ARCWAY_WRAP_LOOP;
    locate_hero(game);
}

static void switch_to(Game *game, int lane) {
    if (lane < LEFT || lane > RIGHT || lane == game->lane) return;
    if (arcway_runner_switch(game->course.lanes[lane], &game->hero, SWITCH_SECONDS) != ARCWAY_OK)
        return;
    game->last_lane = game->lane;
    game->lane = lane;
}

static void pass_coin(Game *game, size_t index) {
    const ArcwayVec3 coin = game->course.coins[index], feet = game->hero.position;
    const double gap = hypot(hypot(coin.x - feet.x, coin.y - feet.y), coin.z - feet.z);
    if (game->taken[index] || gap > COIN_REACH) return;
    game->taken[index] = true;
    game->coins++;
}

static void handle(Game *game, const ArcwayEvent *event) {
    switch (event->kind) {
    case ARCWAY_EVENT_MARKER: pass_coin(game, (size_t)event->id); break;
    case ARCWAY_EVENT_HELD:
        switch_to(game, game->last_lane);
        game->last_lane = game->lane;
        break;
    case ARCWAY_EVENT_LAP:
        game->laps++;
        course_reset_train(&game->course);
        memset(game->taken, 0, sizeof game->taken);
        break;
    default: break;
    }
}

// The train leaves once the hero is well aboard, and the hero stands still until it has stopped.
static void ride_train(Game *game, double dt) {
    const ArcwayFollower *train = &game->course.train;
    const bool is_aboard = game->hero.support.collider == TRAIN_ID;
    if (is_aboard && train->drive == ARCWAY_DRIVE_CONSTANT &&
        game->hero.follower.distance >= train->distance) {
        course_start_train(&game->course);
        game->rides++;
    }
    course_move_train(&game->course, dt);
    // A jump on the train keeps its velocity, so the hero does not start running in the air.
    if (game->hero.state == ARCWAY_RUNNER_RUNNING)
        game->hero.follower.speed = is_aboard && train->speed > 0 ? 0 : RUN_SPEED;
}

void game_update(Game *game, Move move, double dt) {
    if (move == MOVE_LEFT) switch_to(game, game->lane - 1);
    if (move == MOVE_RIGHT) switch_to(game, game->lane + 1);
    // A jump in mid-air is refused, which is all that the game wants of it.
    if (move == MOVE_JUMP) (void)arcway_runner_jump(&game->hero, JUMP_SPEED);
    game->seconds += dt;
    ride_train(game, dt);

    const ArcwayWorld world = {.sweep = course_sweep, .context = &game->course};
    ArcwayEvent events[EVENT_CAPACITY];
    ArcwayStep step;
    do {
        must(arcway_runner_advance(lane_of(game), &game->hero, dt, &world, events, EVENT_CAPACITY,
                                   &step));
        for (size_t i = 0; i < step.event_count; i++) handle(game, &events[i]);
        dt = step.time_left;
    } while (step.more);
    game->blocked = game->hero.report.blocked.collider != 0;

    if (game->place.up < -FALL_DEPTH) {
        const double distance = game->hero.follower.distance - RESPAWN_RUN_UP;
        must(arcway_runner_place(lane_of(game), &game->hero, distance, 0, 0));
        game->falls++;
    }
    locate_hero(game);
}
