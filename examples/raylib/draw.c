#include "draw.h"

#include <math.h>
#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>

enum { ROAD_TILES = 400 };
#define GROUND_LEVEL -6.0f

static const Color SKY_TOP = {52, 108, 190, 255}, SKY_LOW = {214, 232, 246, 255};
static const Color GROUND = {112, 158, 116, 255},
                   KERBS[] = {{232, 72, 60, 255}, {245, 245, 240, 255}};
static const Color ROADS[] = {{72, 80, 104, 255}, {84, 93, 119, 255}};

static Vector3 vector(ArcwayVec3 v) { return (Vector3){(float)v.x, (float)v.y, (float)v.z}; }

static Vector3 point(const ArcwayFrame *frame, double right, double up, double ahead) {
    return vector(beside(frame, right, up, ahead));
}

// A flat face, lit by the sun from either side.
static void draw_face(Vector3 a, Vector3 b, Vector3 c, Vector3 d, Color colour) {
    const Vector3 sun = {0.36f, 0.8f, -0.48f};
    const Vector3 normal = Vector3CrossProduct(Vector3Subtract(c, a), Vector3Subtract(d, b));
    const float light = fabsf(Vector3DotProduct(Vector3Normalize(normal), sun));
    colour = ColorBrightness(colour, 0.45f * (light - 0.8f));
    DrawTriangle3D(a, b, c, colour);
    DrawTriangle3D(a, c, d, colour);
}

static void draw_block(Block block, Color colour) {
    Vector3 low[4], high[4];
    for (int i = 0; i < 4; i++) {
        const double right = (i < 2 ? 0.5 : -0.5) * block.width;
        const double ahead = (i % 3 ? 0.5 : -0.5) * block.length;
        low[i] = point(&block.frame, right, 0, ahead);
        high[i] = point(&block.frame, right, block.height, ahead);
    }
    draw_face(high[0], high[1], high[2], high[3], colour);
    for (int i = 0; i < 4; i++)
        draw_face(low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i], colour);
}

static void draw_train(Block car) {
    draw_block(car, RED);
    for (int i = -2; i <= 2; i++) {
        Block window = {car.frame, car.width + 0.06, 0.55, 1.1, 0};
        window.frame.position = beside(&car.frame, 0, 0.75, i * car.length / 5.5);
        draw_block(window, RAYWHITE);
    }
}

static void draw_strip(const ArcwayFrame ends[2], double left, double right, Color colour) {
    draw_face(point(&ends[0], left, 0, 0), point(&ends[0], right, 0, 0),
              point(&ends[1], right, 0, 0), point(&ends[1], left, 0, 0), colour);
}

static void draw_road(const Course *course) {
    const double tile = course->length / ROAD_TILES, line = 0.05, kerb = 0.35;
    for (int i = 0; i < ROAD_TILES; i++) {
        const ArcwayFrame ends[] = {course_frame(course, i * tile),
                                    course_frame(course, (i + 1) * tile)};
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            if (course_has_hole(course, lane, (i + 0.5) * tile)) continue;
            const double left = (lane - MIDDLE - 0.5) * LANE_WIDTH, right = left + LANE_WIDTH;
            const Color edge = KERBS[i % 2];
            draw_strip(ends, left + line, right - line, i == 0 ? RAYWHITE : ROADS[i / 2 % 2]);
            if (lane == LEFT) draw_strip(ends, left - kerb, left + line, edge);
            if (lane == RIGHT) draw_strip(ends, right - line, right + kerb, edge);
            else draw_strip(ends, right - line, right + line, LIGHTGRAY);
        }
    }
}

// The hero is modelled on glTF's axes, so Arcway's quaternion turns it as it is.
static void draw_hero(const Game *game) {
    const ArcwayQuat q = game->pose.rotation;
    const Vector3 feet = vector(game->pose.position);
    const Quaternion rotation = {(float)q.x, (float)q.y, (float)q.z, (float)q.w};
    const ArcwayFrame model = {{0, 0, 0}, {0, 0, 1}, {0, 1, 0}, {-1, 0, 0}};
    const double stride = 0.3 * sin(1.6 * game->place.distance);
    const struct {
        double right, up, ahead, width, height, length;
        Color colour;
    } parts[] = {
        {-0.17, 0, stride, 0.24, 0.6, 0.26, DARKBLUE},
        {0.17, 0, -stride, 0.24, 0.6, 0.26, DARKBLUE},
        {0, 0.6, 0, HERO_WIDTH, 0.62, 0.4, SKYBLUE},
        {0, 1.22, 0.04, 0.38, HERO_HEIGHT - 1.22, 0.38, BEIGE},
    };

    rlPushMatrix();
    rlTranslatef(feet.x, feet.y, feet.z);
    rlMultMatrixf(MatrixToFloat(QuaternionToMatrix(rotation)));
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        Block part = {model, parts[i].width, parts[i].height, parts[i].length, 0};
        part.frame.position = beside(&model, parts[i].right, parts[i].up, parts[i].ahead);
        draw_block(part, parts[i].colour);
    }
    rlPopMatrix();
}

// It rides the middle lane behind the hero, and so stays inside the loop.
static Camera3D chase_camera(const Game *game) {
    const ArcwayFrame behind = course_frame(&game->course, game->place.distance - 7);
    const ArcwayFrame here = course_frame(&game->course, game->place.distance);
    const double right = 0.7 * game->place.right;
    return (Camera3D){point(&behind, right, 4.2, 0), point(&here, right, 2.8, 1), vector(here.up),
                      68, CAMERA_PERSPECTIVE};
}

void draw_game(const Game *game) {
    const Course *course = &game->course;
    ClearBackground(SKY_LOW);
    DrawRectangleGradientV(0, 0, GetScreenWidth(), GetScreenHeight() / 2, SKY_TOP, SKY_LOW);

    BeginMode3D(chase_camera(game));
    rlDisableBackfaceCulling();
    DrawPlane((Vector3){40, GROUND_LEVEL, 40}, (Vector2){1200, 1200}, GROUND);
    draw_road(course);
    draw_train(course->blocks[TRAIN_ID - 1]);
    for (size_t i = TRAIN_ID; i < course->block_count; i++)
        draw_block(course->blocks[i], course->blocks[i].height > 2 ? PURPLE : ORANGE);
    for (size_t i = 0; i < course->coin_count; i++)
        if (!game->taken[i]) DrawSphereEx(vector(course->coins[i]), 0.3f, 6, 10, GOLD);
    draw_hero(game);
    EndMode3D();

    DrawText(TextFormat("Lap %d    Coins %d    %.1f s", game->laps + 1, game->coins, game->seconds),
             20, 16, 30, RAYWHITE);
    DrawText(game->blocked ? "Blocked! Jump or change lane"
                           : "Left, Right: change lane    Space: jump",
             20, 54, 20, game->blocked ? YELLOW : RAYWHITE);
}
