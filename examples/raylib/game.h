// The rules: run laps and take the coins. Nothing here draws.
#ifndef GAME_H
#define GAME_H

#include "course.h"

typedef enum Move { MOVE_NONE, MOVE_LEFT, MOVE_RIGHT, MOVE_JUMP } Move;

typedef struct Game {
    Course course;
    ArcwayRunner hero;
    int lane;
    // The lane to go back to if a block is in the way of a switch.
    int last_lane;
    // Where to draw the hero, in the world and relative to the middle lane.
    ArcwayPose pose;
    ArcwayPathCoordinates place;
    bool taken[MAX_COINS];
    int coins, laps, falls, rides;
    bool blocked;
    double seconds;
} Game;

void game_start(Game *game);
void game_update(Game *game, Move move, double dt);

#endif
