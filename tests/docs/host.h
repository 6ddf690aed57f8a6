// What the fragments in the docs take for granted that a game has.
#include <stdio.h>
#include <stdlib.h>

extern double dt;

#ifdef __cplusplus
#include <arcway.hpp>
#include <vector>

extern std::vector<arcway::Vec3> points;
void handle(const arcway::Event &event);
int report(ArcwayStatus status, const char *message);
#else
#include <arcway.h>

typedef struct {
    double fraction;
    ArcwayVec3 normal, point, velocity;
    uint64_t id;
} Cast;

extern ArcwayPath *path, *track, *lane, *left_lane;
extern ArcwayNetwork *network;
extern ArcwayFollower car;
extern ArcwayVec3 point, points[], ups[];
extern ArcwayFrame frame;
extern size_t count;
extern double last_distance, stick_x;
extern int scene, jump_pressed, left_pressed;
void trigger(uint64_t id);
void draw(const ArcwayPose *pose);
void handle(const ArcwayEvent *event);
int cast_capsule(void *scene, ArcwayVec3 from, ArcwayVec3 to, ArcwayVec3 up, Cast *cast);
#ifndef DEFINES_A_FUNCTION
int32_t sweep_scene(void *context, const ArcwaySweep *sweep, ArcwayHit *hit);
#endif
#endif
