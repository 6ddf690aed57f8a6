// A three-lane runner. With --script it plays one lap by itself, and opens no window unless it is
// also given a file for a screenshot.
#include "draw.h"

#include <raylib.h>
#include <rlgl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1120, HEIGHT = 630 };
// A longer frame is a stall, which should not cost the player the run.
#define LONGEST_FRAME 0.1f
#define SCRIPT_FRAME (1 / 60.0)
#define SCRIPT_SECONDS 60
#define SCREENSHOT_DISTANCE 314.5

// What to do at each distance along the middle lane to take every coin and ride the train.
static const struct {
    double distance;
    Move move;
} SCRIPT[] = {
    {25, MOVE_JUMP},   {96, MOVE_LEFT},  {210, MOVE_JUMP}, {230, MOVE_RIGHT}, {244, MOVE_JUMP},
    {285, MOVE_RIGHT}, {309, MOVE_LEFT}, {314, MOVE_LEFT}, {388, MOVE_RIGHT}, {435, MOVE_JUMP},
};

static void open_window(void) {
    SetTraceLogLevel(LOG_WARNING);
    SetConfigFlags(FLAG_MSAA_4X_HINT | FLAG_VSYNC_HINT);
    InitWindow(WIDTH, HEIGHT, "Three lanes");
    if (!IsWindowReady()) exit(EXIT_FAILURE);
}

static Move pressed_move(void) {
    switch (GetKeyPressed()) {
    case KEY_LEFT: return MOVE_LEFT;
    case KEY_RIGHT: return MOVE_RIGHT;
    case KEY_UP:
    case KEY_SPACE: return MOVE_JUMP;
    default: return MOVE_NONE;
    }
}

static void play(Game *game) {
    open_window();
    while (!WindowShouldClose()) {
        const float dt = GetFrameTime();
        game_update(game, pressed_move(), dt < LONGEST_FRAME ? dt : LONGEST_FRAME);
        BeginDrawing();
        draw_game(game);
        EndDrawing();
    }
    CloseWindow();
}

static bool save_screenshot(const Game *game, const char *file) {
    open_window();
    BeginDrawing();
    draw_game(game);
    rlDrawRenderBatchActive();
    Image image = LoadImageFromScreen();
    // The software renderer's rows come out in the opposite order to OpenGL's.
    if (rlGetVersion() == RL_OPENGL_SOFTWARE) ImageFlipVertical(&image);
    EndDrawing();
    const bool saved = ExportImage(image, file);
    UnloadImage(image);
    CloseWindow();
    return saved;
}

// Whether the lap went as written.
static bool play_script(Game *game, const char *screenshot) {
    size_t next = 0;
    while (game->laps == 0 && !game->blocked && game->seconds < SCRIPT_SECONDS) {
        const bool due = next < sizeof SCRIPT / sizeof SCRIPT[0] &&
                         game->place.distance >= SCRIPT[next].distance;
        game_update(game, due ? SCRIPT[next++].move : MOVE_NONE, SCRIPT_FRAME);
        if (screenshot && game->place.distance >= SCREENSHOT_DISTANCE) {
            if (!save_screenshot(game, screenshot)) return false;
            screenshot = NULL;
        }
    }
    return game->laps == 1 && game->falls == 0 && game->rides == 1 &&
           game->coins == (int)game->course.coin_count;
}

int main(int argc, char **argv) {
    const bool scripted = argc > 1 && strcmp(argv[1], "--script") == 0;
    if (argc > (scripted ? 3 : 1)) {
        fprintf(stderr, "usage: %s [--script [SCREENSHOT.png]]\n", argv[0]);
        return EXIT_FAILURE;
    }

    Game game;
    bool success = true;
    game_start(&game);
    if (scripted) success = play_script(&game, argc > 2 ? argv[2] : NULL);
    else play(&game);
    printf("Laps %d, coins %d, falls %d, %.2f s%s\n", game.laps, game.coins, game.falls,
           game.seconds, game.blocked ? ", blocked" : "");
    course_free(&game.course);
    return success ? EXIT_SUCCESS : EXIT_FAILURE;
}
