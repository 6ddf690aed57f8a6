// A camera on a rail. A channel sets its speed, and markers cue the scene.
#include <arcway.h>
#include <stdio.h>
#include <stdlib.h>

enum { SPEED_CHANNEL };
static const char *const cues[] = {"fade in", "show the title", "fade out"};

static void check(ArcwayStatus status) {
    if (status == ARCWAY_OK) return;
    fprintf(stderr, "%s\n", arcway_last_error());
    exit(1);
}

static ArcwayPath *build_rail(void) {
    const ArcwayVec3 waypoints[] = {{0, 2, 0}, {10, 3, 20}, {35, 8, 25}, {50, 4, 5}};
    const ArcwayKey speeds[] = {{.at = 0, .value = 0}, {1, 8}, {2, 8}, {3, 0}};
    const ArcwayKnotMarker markers[] = {{.knot = 0, .id = 0}, {1.5, 1}, {3, 2}};
    ArcwayPath *curve, *paced, *rail;
    check(arcway_path_from_waypoints(waypoints, 4, NULL, &curve));
    check(arcway_path_with_channel(curve, SPEED_CHANNEL, speeds, 4, ARCWAY_INTERPOLATION_LINEAR,
                                   ARCWAY_PLACEMENT_KNOT, &paced));
    check(arcway_path_with_knot_markers(paced, markers, 3, &rail));
    arcway_path_free(curve);
    arcway_path_free(paced);
    return rail;
}

int main(void) {
    ArcwayPath *rail = build_rail();
    ArcwayFollower dolly;
    ArcwayPose camera;
    check(arcway_follower_init(rail, &dolly));
    check(arcway_follower_drive_channel(rail, &dolly, SPEED_CHANNEL));

    for (int frame = 1, ended = 0; !ended; frame++) {
        double dt = 1.0 / 60;
        ArcwayEvent events[8];
        ArcwayStep step;
        do {
            check(arcway_follower_advance(rail, &dolly, dt, events, 8, &step));
            for (size_t i = 0; i < step.event_count; i++) {
                double time = frame / 60.0 - dt + events[i].time;
                if (events[i].kind == ARCWAY_EVENT_MARKER)
                    printf("%.2f s: %s\n", time, cues[events[i].id]);
                ended |= events[i].kind == ARCWAY_EVENT_END;
            }
            dt = step.time_left;
        } while (step.more);
        // Facing along a chord, and not the tangent, turns smoothly through the waypoints.
        check(arcway_path_look_along(rail, dolly.distance, 3, 6, &camera));
    }
    printf("at rest at %g, %g, %g\n", camera.position.x, camera.position.y, camera.position.z);
    arcway_path_free(rail);
    return 0;
}
