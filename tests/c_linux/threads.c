// Threads share one path, and each keeps its own error message.
#define _POSIX_C_SOURCE 200809L
#include "../c/check.h"
#include <pthread.h>

enum { THREADS = 4, ROUNDS = 200, CROWD = 9 };

typedef struct Worker {
    size_t index;
    const ArcwayPath *path;
    ArcwayPath *own;
    double sum;
    int failures, began_without_message;
    char message[256];
} Worker;

static pthread_barrier_t everyone;

// Reads the path in every way, and shares its geometry with new paths. Returns a sum of the answers.
static double use(const ArcwayPath *path, int *failures) {
    ArcwayFollower crowd[CROWD];
    ArcwayRunner runner;
    double sum = 0, length = 0;
    *failures += arcway_path_length(path, &length) || arcway_runner_init(path, NULL, &runner);
    for (int i = 0; i < CROWD; i++) {
        *failures += arcway_follower_init(path, &crowd[i]) != ARCWAY_OK;
        crowd[i].speed = i;
        crowd[i].wrap = ARCWAY_WRAP_LOOP;
    }
    runner.follower.speed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        ArcwayMarker marker = {length * round / ROUNDS, 1};
        ArcwayPath *marked = NULL, *slice = NULL;
        ArcwayFrame frame;
        ArcwayNearest nearest;
        ArcwayPose poses[CROWD];
        ArcwayStep step;
        if (arcway_path_with_markers(path, &marker, 1, &marked) ||
            arcway_path_slice(marked, marker.distance, length, &slice) ||
            arcway_path_frame(slice, 0, &frame) || arcway_path_nearest(path, &frame.right, &nearest) ||
            arcway_crowd_advance(marked, crowd, CROWD, 0.1, poses, NULL, 0, &step) ||
            arcway_runner_advance(path, &runner, 0.05, NULL, NULL, 0, &step))
            ++*failures;
        else
            sum += frame.up.x + nearest.gap + poses[CROWD - 1].position.z + runner.position.x;
        arcway_path_free(marked);
        arcway_path_free(slice);
    }
    return sum;
}

static void *work(void *argument) {
    Worker *worker = argument;
    worker->began_without_message = !*arcway_last_error();

    // Each fails at its own index, and reads its message only after all the others have failed.
    double distances[THREADS] = {0};
    ArcwayVec3 positions[THREADS];
    distances[worker->index] = NAN;
    worker->failures += arcway_path_positions(worker->path, distances, THREADS, positions) == ARCWAY_OK;
    const char *message = arcway_last_error();
    pthread_barrier_wait(&everyone);
    worker->sum = use(worker->path, &worker->failures);
    snprintf(worker->message, sizeof worker->message, "%s", message);

    // The source is freed meanwhile, so whichever thread comes last frees the shared geometry.
    pthread_barrier_wait(&everyone);
    worker->failures += arcway_path_position(worker->own, 1, positions) != ARCWAY_OK;
    arcway_path_free(worker->own);
    return NULL;
}

int main(void) {
    const ArcwayVec3 points[] = {{0, 0, 0}, {10, 2, 0}, {12, 0, 9}, {3, 5, 14}, {-4, 1, 6}};
    ArcwayPathOptions options = arcway_default_path_options();
    options.closed = 1;
    ArcwayPath *path;
    OK(arcway_path_from_waypoints(points, COUNT(points), &options, &path));
    FAILS(arcway_path_length(path, NULL), ARCWAY_ERROR_NULL, "out");

    pthread_t threads[THREADS];
    Worker workers[THREADS];
    CHECK(pthread_barrier_init(&everyone, NULL, THREADS + 1) == 0);
    for (size_t i = 0; i < THREADS; i++) {
        workers[i] = (Worker){.index = i, .path = path};
        OK(arcway_path_with_markers(path, NULL, 0, &workers[i].own));
        CHECK(pthread_create(&threads[i], NULL, work, &workers[i]) == 0);
    }
    pthread_barrier_wait(&everyone);
    int failures = 0;
    double sum = use(path, &failures);
    pthread_barrier_wait(&everyone);
    arcway_path_free(path);

    CHECK(failures == 0);
    for (size_t i = 0; i < THREADS; i++) {
        char expected[64];
        snprintf(expected, sizeof expected, "distances[%zu] is not finite", i);
        CHECK(pthread_join(threads[i], NULL) == 0);
        CHECK(workers[i].failures == 0 && workers[i].sum == sum);
        CHECK(workers[i].began_without_message && !strcmp(workers[i].message, expected));
    }
    CHECK(!strcmp(arcway_last_error(), "out is a null pointer"));
    pthread_barrier_destroy(&everyone);
    return finish();
}
