// The circuit: three lanes with a loop, and what stands on them.
#ifndef COURSE_H
#define COURSE_H

#include <arcway.h>
#include <stdbool.h>

enum { LEFT, MIDDLE, RIGHT, LANE_COUNT };
enum { MAX_BLOCKS = 32, MAX_COINS = 128 };

// The train is the first block. A block's id is its index plus 1, since 0 is the path's own floor.
enum { TRAIN_ID = 1 };

#define LANE_WIDTH 2.4
// The hero is a box this large.
#define HERO_WIDTH 0.7
#define HERO_HEIGHT 1.6

// A box that stands on the origin of its frame.
typedef struct Block {
    ArcwayFrame frame;
    double width, height, length;
    // How fast it moves forwards.
    double speed;
} Block;

// Each coin is a marker on its lane, with the coin's index as its id.
typedef struct Course {
    ArcwayPath *lanes[LANE_COUNT];
    double length; // Of the middle lane.
    ArcwayFollower train; // On the left lane.
    Block blocks[MAX_BLOCKS];
    ArcwayVec3 coins[MAX_COINS];
    size_t block_count, coin_count;
} Course;

// Ends the program with Arcway's message if a call failed.
void must(ArcwayStatus status);

void course_build(Course *course);
void course_free(Course *course);
// Brings the train back to its station.
void course_reset_train(Course *course);
// Sends it over the long hole, to stop on the far side.
void course_start_train(Course *course);
void course_move_train(Course *course, double dt);
// The frame of the middle lane at any distance, on any lap.
ArcwayFrame course_frame(const Course *course, double distance);
// Whether a lane has no floor abreast of a distance along the middle one.
bool course_has_hole(const Course *course, int lane, double distance);
// The ArcwayWorld callback. Its context is the Course.
int32_t course_sweep(void *context, const ArcwaySweep *sweep, ArcwayHit *hit);

// The point that is right of, above and ahead of a frame by these lengths.
ArcwayVec3 beside(const ArcwayFrame *frame, double right, double up, double ahead);

#endif
