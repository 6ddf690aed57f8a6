// Networks through C: a grid of one-way streets that all lead towards +X or +Z.
#include "golden.h"

#define SIDE 5
#define STREETS (2 * SIDE * (SIDE - 1))

// Streets along X come first. With `bow`, each is bent by up to that much.
static ArcwayNetwork *build_grid(ArcwayPathOptions options, double bow, int two_way) {
    ArcwayPath *streets[STREETS];
    for (int i = 0; i < STREETS; i++) {
        int along_x = i < STREETS / 2, line = i % (STREETS / 2) / (SIDE - 1), block = i % (SIDE - 1);
        ArcwayVec3 points[3];
        for (int k = 0; k < 3; k++) {
            double along = 100 * block + 50 * k, across = 100 * line + (k == 1) * bow * golden_random();
            points[k] = along_x ? vec3(along, 0, across) : vec3(across, 0, along);
        }
        OK(arcway_path_from_waypoints(points, 3, &options, &streets[i]));
    }
    ArcwayNetworkOptions both = arcway_default_network_options();
    both.two_way = 1;
    ArcwayNetwork *city;
    OK(arcway_network_from_paths((const ArcwayPath *const *)streets, STREETS, two_way ? &both : NULL, &city));
    for (int i = 0; i < STREETS; i++) arcway_path_free(streets[i]);
    return city;
}

static void a_route_outlives_its_network_and_reports_junctions(void) {
    ArcwayNetwork *city = build_grid(arcway_default_path_options(), 0, 0);
    ArcwayPlace from = {.path = 0, .distance = 3}, to = {.path = 17, .distance = 40}, place;
    ArcwayPath *route, *none = NULL;
    OK(arcway_network_route(city, &from, &to, &route));
    FAILS(arcway_network_route(city, &to, &from, &none), ARCWAY_ERROR_NOT_FOUND, "no way");
    FAILS(arcway_network_route(city, &from, NULL, &none), ARCWAY_ERROR_NULL, "to");
    ArcwayVec3 point = {142, 3, 404};
    ArcwayNetworkNearest nearest;
    OK(arcway_network_nearest(city, &point, &nearest));
    CHECK(!none && nearest.place.path == 17);
    CLOSE(nearest.place.distance + nearest.gap, 47, 1e-6);
    arcway_network_free(city);

    CLOSE(length_of(route), 537, 1e-5);
    NEAR(position_at(route, length_of(route)), 140, 0, 400, 1e-6);
    OK(arcway_path_place_at(route, 536, &place));
    CHECK(place.path == 17 && place.direction == 1);
    ArcwayFollower car;
    ArcwayEvent events[8];
    ArcwayStep step;
    OK(arcway_follower_init(route, &car));
    car.speed = 100;
    OK(arcway_follower_advance(route, &car, 9, events, COUNT(events), &step));
    CHECK(step.event_count == 6 && events[4].kind == ARCWAY_EVENT_JUNCTION && step.ended);
    arcway_path_free(route);
}

// A car wanders, and is sent somewhere every so often.
static void scenario(ArcwayPathOptions options) {
    ArcwayNetwork *city = build_grid(options, 20, 1);
    ArcwayRouteStart start = {.place = {.path = 7, .distance = 12}};
    ArcwayPath *route, *next;
    ArcwayFollower car;
    OK(arcway_network_route_by_choices(city, &start, NULL, 0, &route));
    OK(arcway_follower_init(route, &car));
    car.speed = 25;
    car.offset = 2;
    for (int turn = 0; turn < 60; turn++) {
        uint32_t choices[] = {(uint32_t)(1000 * golden_random()), (uint32_t)(1000 * golden_random())};
        ArcwayPlace goal = {.path = (uint32_t)(STREETS * golden_random()), .distance = 50};
        start.route = route;
        start.from = car.distance;
        start.to = car.distance;
        if (turn % 3) OK(arcway_network_route_by_choices(city, &start, choices, 2, &next));
        else OK(arcway_network_route_via(city, &start, &goal, 1, NULL, 0, 0, &next));
        OK(arcway_follower_rebind(next, &car, ARCWAY_REBIND_KEEP_PLACE, route, 0));
        arcway_path_free(route);
        route = next;

        ArcwayEvent events[8];
        ArcwayStep step;
        ArcwayPose pose;
        OK(arcway_follower_advance(route, &car, 8 * golden_random(), events, COUNT(events), &step));
        OK(arcway_follower_pose(route, &car, &pose));
        mix(events, step.event_count * sizeof events[0]);
        MIX(pose);
        MIX(car);
    }
    arcway_path_free(route);
    arcway_network_free(city);
}

int main(void) {
    a_route_outlives_its_network_and_reports_junctions();
    check_golden(scenario, 0x343bdb50b4eb7bcbu);
    return finish();
}
