// Caps the process's address space, so that the system really does refuse memory.
#ifndef ARCWAY_CAPPED_H
#define ARCWAY_CAPPED_H

#define _DEFAULT_SOURCE
#include "../c/check.h"
#include <sys/resource.h>
#include <unistd.h>

static inline void cap_memory(rlim_t bytes) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0) abort();
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    if (setrlimit(RLIMIT_AS, &limit) != 0) abort();
}

static inline size_t memory_in_use(void) {
    size_t pages;
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || fscanf(file, "%zu", &pages) != 1) abort();
    fclose(file);
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}

// A helix, which needs several spans a segment.
static inline ArcwayVec3 *helix(size_t count) {
    ArcwayVec3 *points = malloc(count * sizeof *points);
    if (!points) abort();
    for (size_t i = 0; i < count; i++) points[i] = vec3(9 * cos(i), 0.5 * i, 9 * sin(i));
    return points;
}

#endif
