#ifndef DRAW_H
#define DRAW_H

#include "game.h"

// Draws one frame. Call it between raylib's BeginDrawing and EndDrawing.
void draw_game(const Game *game);

#endif
