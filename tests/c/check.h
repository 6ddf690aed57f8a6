// What the programs of the C harness share. Each ends with `return finish();`.
#ifndef ARCWAY_CHECK_H
#define ARCWAY_CHECK_H

#include <arcway.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PI 3.14159265358979323846

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define CLOSE(actual, expected, tolerance) CHECK(fabs((actual) - (expected)) <= (tolerance))
#define NEAR(actual, x, y, z, tolerance) CHECK(gap_between((actual), vec3(x, y, z)) <= (tolerance))
// A call that must work. Nothing after it makes sense if it does not.
#define OK(call) (CHECK((call) == ARCWAY_OK) ? (void)0 : (puts(arcway_last_error()), exit(1)))
// A call that must fail with this status, and with a message that holds this text.
#define FAILS(call, status, text) CHECK((call) == (status) && strstr(arcway_last_error(), (text)))

static int passed, failed;

static inline int check(int holds, const char *text, const char *file, int line) {
    if (!holds) printf("%s:%d: %s (last error: %s)\n", file, line, text, arcway_last_error());
    ++*(holds ? &passed : &failed);
    return holds;
}

static inline int finish(void) {
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0 || passed == 0;
}

static inline ArcwayVec3 vec3(double x, double y, double z) {
    ArcwayVec3 vector = {x, y, z};
    return vector;
}

static inline double gap_between(ArcwayVec3 a, ArcwayVec3 b) {
    double x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return sqrt(x * x + y * y + z * z);
}

static inline double length_of(const ArcwayPath *path) {
    double length;
    OK(arcway_path_length(path, &length));
    return length;
}

static inline ArcwayVec3 position_at(const ArcwayPath *path, double distance) {
    ArcwayVec3 position;
    OK(arcway_path_position(path, distance, &position));
    return position;
}

#endif
