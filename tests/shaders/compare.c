// Runs the compute shader on its standard input over baked paths, and compares it with the library.
#include "../c/golden.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl31.h>
#include <float.h>

#define QUERIES 20000
// The data starts this many rows into its buffer, as one path among several would.
#define FIRST 5
#define ROW 16

typedef struct {
    float position[3], length, rotation[4], forward[4];
} Answer;

static void start_shader(void) {
    static char source[1 << 16], log[4096];
    const char *text = source;
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!CHECK(fread(source, 1, sizeof source - 1, stdin) > 0 && eglInitialize(display, NULL, NULL)))
        exit(1);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!CHECK(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))) exit(1);
    GLint linked = 0;
    GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!CHECK(linked)) puts(log), exit(1);
    glUseProgram(program);
    printf("%s: ", (const char *)glGetString(GL_RENDERER));
}

static void run_shader(const ArcwayBakedInfo *info, const Answer *queries, Answer *answers) {
    GLuint buffers[2];
    glGenBuffers(2, buffers);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffers[0]);
    glBufferData(GL_SHADER_STORAGE_BUFFER, FIRST * ROW + info->data_size, NULL, GL_STATIC_DRAW);
    glBufferSubData(GL_SHADER_STORAGE_BUFFER, FIRST * ROW, info->data_size, info->data);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, buffers[1]);
    glBufferData(GL_SHADER_STORAGE_BUFFER, QUERIES * sizeof *queries, queries, GL_DYNAMIC_READ);
    glDispatchCompute(QUERIES, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    size_t size = QUERIES * sizeof *answers;
    memcpy(answers, glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, size, GL_MAP_READ_BIT), size);
    glDeleteBuffers(2, buffers);
    CHECK(glGetError() == GL_NO_ERROR);
}

// At random, on knots, a float either side of knots, off both ends, and in two parts.
static void choose(const ArcwayPath *path, size_t index, float *along, float *more) {
    ArcwayPathInfo info;
    double knot, distance = golden_random() * length_of(path);
    OK(arcway_path_info(path, &info));
    OK(arcway_path_knot_distance(path, (size_t)(golden_random() * info.knot_count), &knot));
    const float choices[] = {(float)distance, (float)knot, nextafterf((float)knot, -1),
                             nextafterf((float)knot, FLT_MAX), (float)(5 * distance - 2 * info.length),
                             index % 2 ? 1e20f : -1e20f};
    size_t kind = index % (COUNT(choices) + 1);
    *along = choices[kind % COUNT(choices)];
    *more = kind < COUNT(choices) ? 0 : (float)((golden_random() - 0.5) * 1e-3 * info.length);
}

static double gap(const float *a, const float *b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += ((double)a[i] - b[i]) * ((double)a[i] - b[i]);
    return sqrt(sum);
}

// A shader may fuse and reorder its arithmetic, so the two agree to a few roundings. It frees the path.
static void compare(ArcwayPath *path) {
    static Answer queries[QUERIES], answers[QUERIES];
    static const float zero[3];
    ArcwayBaked *baked;
    ArcwayBakedInfo info;
    OK(arcway_path_bake(path, 0, NULL, &baked));
    OK(arcway_baked_info(baked, &info));
    for (size_t i = 0; i < QUERIES; i++) {
        choose(path, i, &queries[i].position[0], &queries[i].position[1]);
        queries[i].position[2] = FIRST;
    }
    run_shader(&info, queries, answers);

    for (size_t i = 0; i < QUERIES && failed < 10; i++) {
        const Answer *answer = &answers[i];
        float pose[7];
        ArcwayFrame frame;
        double distance = (double)queries[i].position[0] + queries[i].position[1];
        distance = fmin(fmax(distance, 0), info.length);
        OK(arcway_baked_pose(baked, distance, pose));
        OK(arcway_path_frame(path, distance, &frame));
        double rounding = info.tolerance / 10 + 2 * FLT_EPSILON * gap(pose, zero, 3);
        ArcwayVec3 forward = vec3(answer->forward[0], answer->forward[1], answer->forward[2]);
        if (!CHECK(gap(answer->position, pose, 3) <= rounding &&
                   gap(answer->rotation, pose + 3, 4) <= 1e-5 &&
                   gap_between(forward, frame.forward) <= info.angle_tolerance &&
                   answer->length == (float)info.length))
            printf("at %.17g of %.17g\n", distance, info.length);
    }
    arcway_baked_free(baked);
    arcway_path_free(path);
}

// A walk whose steps are `size` long, or up to `spread` times shorter.
static ArcwayPath *walk(size_t count, double size, double spread, int smooth, int closed) {
    ArcwayPathOptions options = arcway_default_path_options();
    ArcwayVec3 *points = calloc(count, sizeof *points);
    ArcwayPath *path;
    double heading = 0;
    options.closed = closed;
    for (size_t i = 1; i < count; i++) {
        double step = size * pow(spread, -golden_random());
        heading += 2 * golden_random() - 1;
        points[i] = vec3(points[i - 1].x + step * cos(heading),
                         points[i - 1].y + step * (golden_random() - 0.5) / 2,
                         points[i - 1].z + step * sin(heading));
    }
    OK((smooth ? arcway_path_from_waypoints : arcway_path_from_polyline)(points, count, &options, &path));
    free(points);
    return path;
}

int main(void) {
    start_shader();
    golden_seed = 1;
    compare(walk(2, 10, 1, 0, 0));
    compare(walk(64, 20, 3, 1, 1));
    compare(walk(4096, 20, 3, 1, 0));
    compare(walk(30, 1e-6, 3, 1, 0));
    compare(walk(30, 1e6, 3, 1, 0));
    // Crowded buckets.
    compare(walk(2000, 100, 1e5, 0, 1));
    // So many buckets that their numbers reach into a place's low word.
    compare(walk(300000, 1, 3, 0, 0));

    // Corners on whole numbers, which a float can hit.
    const ArcwayVec3 square[] = {{0, 0, 0}, {10, 0, 0}, {10, 0, 10}, {0, 0, 10}};
    ArcwayPath *path;
    OK(arcway_path_from_polyline(square, COUNT(square), NULL, &path));
    compare(path);
    return finish();
}
