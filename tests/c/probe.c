// The quadratic (0,0), (2,0), (4,4): a chord table's figures, and the closed form.
#include "check.h"

static const ArcwayVec3 controls[] = {{0, 0, 0}, {2, 0, 0}, {4, 4, 0}};

static double true_distance(double t) { return 2 * t * sqrt(1 + 4 * t * t) + asinh(2 * t); }

static ArcwayPath *measured_by(uint32_t chords) {
    ArcwayPathOptions options = arcway_default_path_options();
    ArcwayPath *path;
    options.chords = chords;
    OK(arcway_path_from_quadratics(controls, 3, &options, &path));
    return path;
}

static double parameter_at(const ArcwayPath *path, double fraction) {
    double t;
    OK(arcway_path_parameter(path, fraction * length_of(path), &t));
    return t;
}

static double worst_error(const ArcwayPath *path) {
    double worst = 0;
    for (int i = 0; i <= 10000; i++) {
        double fraction = i / 10000.0, t = parameter_at(path, fraction);
        worst = fmax(worst, fabs(true_distance(t) - fraction * true_distance(1)));
    }
    return worst;
}

static void chords_give_the_probes_table(void) {
    const double rows[][3] = {{8, 5.911111941, 0.013436486},  {16, 5.914606748, 0.003425417},
                              {32, 5.915480272, 0.000864836}, {64, 5.915698641, 0.000217283},
                              {128, 5.915753233, 0.000054455}};
    for (size_t row = 0; row < COUNT(rows); row++) {
        ArcwayPath *path = measured_by((uint32_t)rows[row][0]);
        ArcwayPathInfo info;
        CLOSE(length_of(path), rows[row][1], 5e-10);
        CLOSE(worst_error(path), rows[row][2], 5e-10);
        CHECK(parameter_at(path, 0) == 0 && parameter_at(path, 1) == 1);
        OK(arcway_path_info(path, &info));
        CHECK(info.tolerance >= rows[row][2]);
        arcway_path_free(path);
    }
}

static void sixty_four_chords_give_the_probes_steps(void) {
    ArcwayPath *path = measured_by(64);
    double shortest = 1, longest = 0;
    CLOSE(parameter_at(path, 0.5), 0.610733366, 5e-10);
    for (int i = 0; i < 8; i++) {
        double step = true_distance(parameter_at(path, (i + 1) / 8.0)) -
                      true_distance(parameter_at(path, i / 8.0));
        shortest = fmin(shortest, step);
        longest = fmax(longest, step);
    }
    CLOSE(shortest, 0.739390, 5e-7);
    CLOSE(longest, 0.739678, 5e-7);
    arcway_path_free(path);
}

static void the_default_meets_the_closed_form(void) {
    ArcwayPath *path = measured_by(0);
    CLOSE(length_of(path), 5.91577143017839, 1e-6);
    CLOSE(parameter_at(path, 0.5), 0.610738683, 2e-7);
    CHECK(worst_error(path) <= 1e-6);
    for (int i = 0; i <= 1000; i++) {
        double t = i / 1000.0;
        NEAR(position_at(path, true_distance(t)), 4 * t, 4 * t * t, 0, 1e-6);
    }
    arcway_path_free(path);
}

static void what_the_probe_refuses_is_refused(void) {
    const ArcwayVec3 equal[] = {{1, 1, 0}, {1, 1, 0}, {1, 1, 0}};
    const ArcwayVec3 back[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 0}};
    const ArcwayVec3 endless[] = {{0, 0, 0}, {INFINITY, 0, 0}, {4, 4, 0}};
    ArcwayPathOptions options = arcway_default_path_options();
    ArcwayPath *path = measured_by(64), *none = NULL;
    double t;
    options.chords = 3;
    FAILS(arcway_path_from_quadratics(equal, 3, &options, &none), ARCWAY_ERROR_NO_LENGTH, "no length");
    FAILS(arcway_path_from_quadratics(back, 3, &options, &none), ARCWAY_ERROR_NO_LENGTH, "chord");
    FAILS(arcway_path_from_quadratics(endless, 3, &options, &none), ARCWAY_ERROR_NOT_FINITE, "points[1]");
    options.chords = 4097;
    FAILS(arcway_path_from_quadratics(controls, 3, &options, &none), ARCWAY_ERROR_OUT_OF_RANGE, "chords");
    FAILS(arcway_path_parameter(path, NAN, &t), ARCWAY_ERROR_NOT_FINITE, "distance");
    FAILS(arcway_path_parameter(path, 6, &t), ARCWAY_ERROR_OUT_OF_RANGE, "distance");
    CHECK(none == NULL);
    arcway_path_free(path);
}

int main(void) {
    chords_give_the_probes_table();
    sixty_four_chords_give_the_probes_steps();
    the_default_meets_the_closed_form();
    what_the_probe_refuses_is_refused();
    return finish();
}
