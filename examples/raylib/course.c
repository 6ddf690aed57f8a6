#include "course.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Each lane has this many evenly spaced knots, so that equal knots are abreast.
enum { LANE_KNOTS = 256 };
enum { COINS_IN_A_ROW = 5 };
#define COIN_SPACING 2.5
#define COIN_HEIGHT 0.9

// Stairs on the left lane lead up to a platform, where the train waits.
enum { STAIR_COUNT = 8 };
#define STAIRS_FROM 320.0
#define STAIR_TREAD 0.5
#define TRAIN_HEIGHT 1.6
#define TRAIN_LENGTH 9.0
#define TRAIN_FROM 330.0
#define TRAIN_TO 376.0

// Something on a lane, by distance along the middle one.
typedef struct Item {
    int lane;
    double from, length, height;
} Item;

// clang-format off
static const ArcwayVec3 WAYPOINTS[] = {
    {0, 0, 0}, {0, 0, 30}, {0, 0, 60},
    {0, 0.4, 76}, {1, 4, 84}, {2.5, 12, 87}, {4, 20, 83}, {5, 23, 75},   // Up the loop,
    {6, 20, 67}, {7.5, 12, 63}, {9, 4, 66}, {10, 0.4, 74}, {10, 0, 90},  // and down it.
    {17, 2, 125}, {42, 5, 147}, {72, 6, 138}, {85, 3, 108}, {82, 0, 75}, {88, 4, 40},
    {86, 7, 5}, {78, 3, -30}, {55, 0, -55}, {22, 0, -53}, {3, 0, -30},
};
// Radians, by waypoint. Both bends go left.
static const ArcwayKey BANKING[] = {
    {12, 0}, {14, -0.45}, {15, -0.45}, {17, 0}, {19, 0}, {21, -0.4}, {22, -0.4}, {23.8, 0},
};
static const Item BLOCKS[] = {
    {MIDDLE, 30, 1, 0.8}, {LEFT, 42, 8, 2.6}, {RIGHT, 52, 1, 0.8},
    {MIDDLE, 175, 8, 2.6}, {RIGHT, 175, 8, 2.6}, {LEFT, 215, 1, 0.8}, {MIDDLE, 250, 14, 1.2},
    {LEFT, 300, 6, 2.6}, {MIDDLE, 300, 6, 2.6}, {RIGHT, 400, 6, 2.6}, {MIDDLE, 440, 1, 0.8},
};
// One for each lane.
static const Item HOLES[LANE_COUNT] = {{LEFT, 350, 14, 0}, {MIDDLE, 355, 5, 0}, {RIGHT, 355, 5, 0}};
static const Item COIN_ROWS[] = {
    {MIDDLE, 44, 0, 0}, {MIDDLE, 78, 0, 0}, {LEFT, 110, 0, 0}, {LEFT, 175, 0, 0},
    {MIDDLE, 252, 0, 1.2}, {RIGHT, 298, 0, 0}, {MIDDLE, 398, 0, 0}, {MIDDLE, 470, 0, 0},
};
// clang-format on

void must(ArcwayStatus status) {
    if (status == ARCWAY_OK) return;
    fprintf(stderr, "%s\n", arcway_last_error());
    exit(EXIT_FAILURE);
}

ArcwayVec3 beside(const ArcwayFrame *frame, double right, double up, double ahead) {
    const ArcwayVec3 p = frame->position, r = frame->right, u = frame->up, f = frame->forward;
    return (ArcwayVec3){p.x + r.x * right + u.x * up + f.x * ahead,
                        p.y + r.y * right + u.y * up + f.y * ahead,
                        p.z + r.z * right + u.z * up + f.z * ahead};
}

ArcwayFrame course_frame(const Course *course, double distance) {
    ArcwayFrame frame;
    must(arcway_path_wrap(course->lanes[MIDDLE], distance, &distance));
    must(arcway_path_frame(course->lanes[MIDDLE], distance, &frame));
    return frame;
}

static ArcwayPathOptions circuit_options(void) {
    ArcwayPathOptions options = arcway_default_path_options();
    options.closed = 1;
    options.smoothing = ARCWAY_SMOOTHING_CUBIC_SPLINE;
    options.axes = ARCWAY_AXES_GLTF; // Right-handed with Y up, as raylib is.
    return options;
}

static ArcwayPath *build_centre_line(void) {
    const ArcwayPathOptions options = circuit_options();
    ArcwayPath *flat, *banked;
    must(arcway_path_from_waypoints(WAYPOINTS, COUNT(WAYPOINTS), &options, &flat));
    must(arcway_path_with_roll(flat, BANKING, COUNT(BANKING), ARCWAY_INTERPOLATION_SMOOTH,
                               ARCWAY_PLACEMENT_KNOT, &banked));
    arcway_path_free(flat);
    return banked;
}

// A path beside the centre line, which leans as that does.
static ArcwayPath *build_lane(const ArcwayPath *centre, double offset) {
    ArcwayVec3 points[LANE_KNOTS], ups[LANE_KNOTS];
    double length;
    must(arcway_path_length(centre, &length));
    for (int knot = 0; knot < LANE_KNOTS; knot++) {
        ArcwayFrame frame;
        must(arcway_path_frame(centre, length * knot / LANE_KNOTS, &frame));
        points[knot] = beside(&frame, offset, 0, 0);
        ups[knot] = frame.up;
    }

    ArcwayPathOptions options = circuit_options();
    options.orientation = ARCWAY_ORIENTATION_ALIGNED;
    options.ups = ups;
    options.key_count = LANE_KNOTS;
    ArcwayPath *lane;
    must(arcway_path_from_waypoints(points, LANE_KNOTS, &options, &lane));
    return lane;
}

static double knot_at(const Course *course, double distance) {
    return distance / course->length * LANE_KNOTS;
}

static ArcwayFrame lane_frame(const Course *course, int lane, double distance) {
    ArcwayFrame frame = course_frame(course, distance);
    frame.position = beside(&frame, (lane - MIDDLE) * LANE_WIDTH, 0, 0);
    return frame;
}

static void add_coins_and_hole(Course *course, int lane) {
    ArcwayKnotMarker markers[MAX_COINS];
    size_t count = 0;
    for (const Item *row = COIN_ROWS; row < COIN_ROWS + COUNT(COIN_ROWS); row++) {
        for (int i = 0; i < COINS_IN_A_ROW && row->lane == lane; i++) {
            const double distance = row->from + i * COIN_SPACING;
            const ArcwayFrame frame = lane_frame(course, lane, distance);
            markers[count++] = (ArcwayKnotMarker){knot_at(course, distance), course->coin_count};
            course->coins[course->coin_count++] = beside(&frame, 0, row->height + COIN_HEIGHT, 0);
        }
    }

    const Item hole = HOLES[lane];
    const ArcwayGap gap = {knot_at(course, hole.from), knot_at(course, hole.from + hole.length)};
    ArcwayPath *bare = course->lanes[lane], *marked;
    must(arcway_path_with_knot_markers(bare, markers, count, &marked));
    must(arcway_path_with_gaps(marked, &gap, 1, ARCWAY_PLACEMENT_KNOT, &course->lanes[lane]));
    arcway_path_free(marked);
    arcway_path_free(bare);
}

static double on_left_lane(const Course *course, double distance) {
    must(arcway_path_distance_at_parameter(course->lanes[LEFT], knot_at(course, distance), &distance));
    return distance;
}

void course_move_train(Course *course, double dt) {
    ArcwayStep step;
    Block *block = &course->blocks[TRAIN_ID - 1];
    must(arcway_follower_advance(course->lanes[LEFT], &course->train, dt, NULL, 0, &step));
    must(arcway_path_frame(course->lanes[LEFT], course->train.distance, &block->frame));
    block->speed = course->train.speed;
}

void course_reset_train(Course *course) {
    must(arcway_follower_init(course->lanes[LEFT], &course->train));
    course->train.distance = on_left_lane(course, TRAIN_FROM);
    course_move_train(course, 0);
}

void course_start_train(Course *course) {
    must(arcway_follower_drive_accelerate(&course->train, 24, 20, 20));
    must(arcway_follower_stop_at(course->lanes[LEFT], &course->train, on_left_lane(course, TRAIN_TO)));
}

static void add_block(Course *course, Item item) {
    const ArcwayFrame frame = lane_frame(course, item.lane, item.from + item.length / 2);
    course->blocks[course->block_count++] =
        (Block){frame, 0.85 * LANE_WIDTH, item.height, item.length, 0};
}

static void add_station(Course *course) {
    const double back = TRAIN_FROM - TRAIN_LENGTH / 2;
    add_block(course, (Item){LEFT, back, TRAIN_LENGTH, TRAIN_HEIGHT});
    course_reset_train(course);
    for (int stair = 0; stair < STAIR_COUNT; stair++) {
        const double from = STAIRS_FROM + stair * STAIR_TREAD;
        const double length = stair + 1 < STAIR_COUNT ? STAIR_TREAD : back - 0.2 - from;
        add_block(course, (Item){LEFT, from, length, TRAIN_HEIGHT * (stair + 1) / STAIR_COUNT});
    }
}

void course_build(Course *course) {
    ArcwayPath *centre = build_centre_line();
    for (int lane = 0; lane < LANE_COUNT; lane++)
        course->lanes[lane] = build_lane(centre, (lane - MIDDLE) * LANE_WIDTH);
    arcway_path_free(centre);
    must(arcway_path_length(course->lanes[MIDDLE], &course->length));

    course->block_count = course->coin_count = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) add_coins_and_hole(course, lane);
    add_station(course);
    for (size_t i = 0; i < COUNT(BLOCKS); i++) add_block(course, BLOCKS[i]);
}

void course_free(Course *course) {
    for (int lane = 0; lane < LANE_COUNT; lane++) arcway_path_free(course->lanes[lane]);
}

bool course_has_hole(const Course *course, int lane, double distance) {
    int32_t is_gap;
    const ArcwayPath *path = course->lanes[lane];
    must(arcway_path_distance_at_parameter(path, knot_at(course, distance), &distance));
    must(arcway_path_is_gap(path, distance, &is_gap));
    return is_gap;
}

static double along(ArcwayVec3 axis, ArcwayVec3 from, ArcwayVec3 to) {
    return axis.x * (to.x - from.x) + axis.y * (to.y - from.y) + axis.z * (to.z - from.z);
}

static ArcwayVec3 scaled(ArcwayVec3 v, double by) { return (ArcwayVec3){v.x * by, v.y * by, v.z * by}; }

// Casts the feet against the block grown by the hero's size, taking both to face the same way.
static bool sweep_block(const Block *block, const ArcwaySweep *sweep, ArcwayHit *hit) {
    const ArcwayVec3 axes[] = {block->frame.right, block->frame.up, block->frame.forward};
    const ArcwayVec3 centre = beside(&block->frame, 0, (block->height - HERO_HEIGHT) / 2, 0);
    const double sizes[] = {block->width + HERO_WIDTH, block->height + HERO_HEIGHT,
                            block->length + HERO_WIDTH};
    double enters = -INFINITY, leaves = 1, depth = INFINITY;
    ArcwayVec3 way_out = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        const double start = along(axes[i], centre, sweep->from);
        const double move = along(axes[i], sweep->from, sweep->to), side = move > 0 ? -1 : 1;
        if (sizes[i] / 2 - fabs(start) < depth) {
            depth = sizes[i] / 2 - fabs(start);
            way_out = scaled(axes[i], copysign(1, start));
        }
        if (move == 0) {
            if (fabs(start) > sizes[i] / 2) return false;
            continue;
        }
        const double first_face = (side * sizes[i] / 2 - start) / move;
        leaves = fmin(leaves, first_face + sizes[i] / fabs(move));
        if (first_face > enters) {
            enters = first_face;
            hit->normal = scaled(axes[i], side);
        }
    }
    hit->velocity = scaled(block->frame.forward, block->speed);
    // The train can move into the hero, so a sweep that starts inside a block says how to get out.
    if (depth > 0) {
        hit->depth = depth;
        hit->normal = way_out;
        return true;
    }
    hit->fraction = enters;
    return enters >= 0 && enters <= leaves;
}

int32_t course_sweep(void *context, const ArcwaySweep *sweep, ArcwayHit *hit) {
    const Course *course = context;
    bool found = false;
    for (size_t i = 0; i < course->block_count; i++) {
        ArcwayHit next = {.collider = i + 1};
        if (sweep_block(&course->blocks[i], sweep, &next) &&
            (!found || next.fraction < hit->fraction)) {
            *hit = next;
            found = true;
        }
    }
    return found;
}
