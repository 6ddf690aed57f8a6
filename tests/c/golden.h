// Golden hashes: results have the same bits at every vector level and on every platform.
// Scenarios make their inputs with + - * / alone, since the C library's maths differs.
#ifndef ARCWAY_GOLDEN_H
#define ARCWAY_GOLDEN_H

#include "check.h"

static uint64_t golden_hash, golden_seed;

// Adds an object with no padding or pointers to the hash (FNV-1a).
#define MIX(object) mix(&(object), sizeof(object))

static inline void mix(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        golden_hash = (golden_hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3u;
}

// The next of a fixed sequence of numbers from 0 to 1.
static inline double golden_random(void) {
    golden_seed = golden_seed * 6364136223846793005u + 1442695040888963407u;
    return (double)(golden_seed >> 11) / 9007199254740992.0;
}

// Runs a scenario once at each vector level. It builds its paths from the options it is given.
static inline void check_golden(void (*scenario)(ArcwayPathOptions), uint64_t expected) {
    for (int32_t vectors = ARCWAY_VECTORS_BEST; vectors <= ARCWAY_VECTORS_AVX2; vectors++) {
        ArcwayPathOptions options = arcway_default_path_options();
        options.vectors = vectors;
        golden_hash = 0xcbf29ce484222325u;
        golden_seed = 1;
        scenario(options);
        if (!CHECK(golden_hash == expected))
            printf("vector level %d: 0x%08lx%08lxu\n", (int)vectors,
                   (unsigned long)(golden_hash >> 32), (unsigned long)(golden_hash & 0xffffffffu));
    }
}

#endif
