using System;
using System.Collections.Generic;
using System.Linq;
using static Arcway.Tests.Shapes;

namespace Arcway.Tests
{
    internal static class NetworkTests
    {
        public static void ARouteIsAPathThatOutlivesItsNetworkAndNoWayIsNull()
        {
            ArcwayNetwork city = Diamond();
            Check.Equal((city.PathCount, city.JunctionCount), (4, 4));
            Check.True(city.Route(At(3, 1), At(0, 1)) == null);
            ArcwayPath route = city.Route(At(0, 10), At(3, 5))!, street = city.Path(2);
            city.Dispose();
            Check.Throws<ObjectDisposedException>(() => city.Nearest(default));
            Check.Equal((route.Length, street.Length, route.IsRoute, street.IsRoute), (125.0, 100.0, true, false));
            Check.Near(route.Position(124), V(0, 0, 134));
            Check.Equal(route.PlaceAt(50), new NetworkPlace(1, 10, 1));
            Check.Equal((route.DistanceAtPlace(At(3, 2)), route.DistanceAtPlace(At(2, 2)), route.DistanceAtPlace(At(0, 20), after: 11)), (122.0, null, null));
            Check.Sequence(route.RouteLegs(), new[] { new RouteLeg(0, 10, 50), new RouteLeg(1, 0, 80), new RouteLeg(3, 0, 5) });
        }

        public static void CostsStopsChoicesAndLegsEachGiveTheDetour()
        {
            ArcwayNetwork city = Diamond();
            RouteLeg[] legs = { new RouteLeg(0, 0, 50), new RouteLeg(2, 0, 100), new RouteLeg(3, 0, 20) };
            ArcwayPath?[] routes =
            {
                city.Route(At(0, 0), At(3, 20), new[] { 1, 1.3, 1, 1 }),
                city.RouteVia(At(0, 0), new[] { At(2, 1), At(3, 20) }),
                city.RouteByChoices(At(0, 0), new uint[] { 1 }),
                city.RouteFromLegs(legs),
            };
            foreach (ArcwayPath? route in routes)
                Check.Sequence(route!.RouteLegs(), legs);
            Check.True(city.Route(At(0, 0), At(3, 20), new[] { 1, 1, 1, double.PositiveInfinity }) == null);
        }

        public static void EachOptionReachesTheNetwork()
        {
            ArcwayPath[] tee = { Line(100), Street(V(0.1, 0, 50), V(40, 0, 50)) };
            bool HasWay(NetworkOptions options, uint from, uint to) => ArcwayNetwork.FromPaths(tee, options).Route(At(from, 10), At(to, 20)) != null;
            Check.True(!HasWay(new NetworkOptions { Forks = true }, 0, 1) && !HasWay(new NetworkOptions { Gap = 0.2 }, 0, 1));
            Check.True(HasWay(new NetworkOptions { Forks = true, Gap = 0.2 }, 0, 1));
            Check.True(!HasWay(new NetworkOptions { Forks = true, Gap = 0.2, MaxTurn = 1 }, 0, 1));
            NetworkLink[] links = { new NetworkLink(At(0, 50), At(1, 0)) };
            Check.True(HasWay(new NetworkOptions { Links = links }, 0, 1) && !HasWay(new NetworkOptions { Links = links }, 1, 0));
            Check.True(HasWay(new NetworkOptions { Links = links, TwoWay = true }, 1, 0));
            Check.True(!HasWay(new NetworkOptions { Links = links, TwoWayPaths = new uint[] { 0 } }, 1, 0));
            Check.True(HasWay(new NetworkOptions { Links = links, TwoWayPaths = new uint[] { 1, 0 } }, 1, 0));

            ArcwayNetwork ring = ArcwayNetwork.FromPaths(new[] { Square() });
            ArcwayPath lap = ring.RouteVia(At(0, 5), default, closed: true)!;
            Check.Equal((lap.Length, ring.RouteFromLegs(lap.RouteLegs(), closed: true).IsClosed, ring.NextJunction(At(0, 5))), (40.0, true, null));
        }

        public static void QueriesAnswerWithNoGarbage()
        {
            ArcwayNetwork city = Diamond();
            NetworkNearest nearest = city.Nearest(V(-3, 0, 70));
            Check.Equal(nearest.Place.Path, 1u);
            Check.Close(nearest.Place.Distance, 20);
            Check.Close(nearest.Gap, 3);
            Junction fork = city.NextJunction(At(0, 20))!.Value;
            Check.Equal((fork.Ahead, fork.ExitCount), (30.0, 2u));
            Check.Near(city.JunctionPosition(fork.Id), V(0, 0, 50));
            Check.Sequence(city.Exits(At(0, 20)).Select(exit => exit.Path), new uint[] { 1, 2 });

            ArcwayPath route = city.Route(At(0, 0), At(3, 5))!;
            Check.NoGarbage(() =>
            {
                _ = (city.Nearest(default), city.NextJunction(At(0, 1)), city.JunctionPosition(0), city.Exits(At(0, 1), stackalloc NetworkPlace[1]));
                _ = (route.PlaceAt(1), route.DistanceAtPlace(At(1, 1)), route.DistanceAtPlace(At(2, 1)), route.RouteLegs(stackalloc RouteLeg[2]));
                _ = (city.Route(At(3, 1), At(0, 1)), city.Route(new RouteStart(route, 60, 70), At(0, 1)));
            });
        }

        public static void ACarThatIsSentAnotherWayDoesNotMoveAndHearsEachJunctionOnce()
        {
            ArcwayNetwork city = Diamond();
            ArcwayPath route = city.Route(At(0, 0), At(3, 20))!;
            var (car, events, heard) = (new Follower(route) { Speed = 10 }, new PathEvent[4], new List<Vec3>());
            for (int second = 0; second < 17; second++)
            {
                ArcwayPath onwards = city.Route(new RouteStart(route, car.Distance, car.Distance), At(3, 20), new[] { 1.0, 9, 1, 1 })!;
                Vec3 before = car.Pose(route).Position;
                car.Rebind(onwards, RebindPolicy.KeepPlace, route);
                Check.Near(car.Pose(onwards).Position, before);
                route.Dispose();
                route = onwards;
                int count = car.Advance(route, 0.99, events).Count;
                heard.AddRange(events.Take(count).Where(it => it.Kind == EventKind.Junction).Select(it => city.JunctionPosition((uint)it.Id)));
            }
            Check.Sequence(heard, new[] { V(0, 0, 50), V(0, 0, 130) });
            Check.Near(car.Pose(route).Position, V(0, 0, 130 + 17 * 9.9 - 150));
        }

        public static void BadArgumentsAreNamed()
        {
            ArcwayNetwork city = Diamond();
            Check.Throws<ArgumentException>(() => ArcwayNetwork.FromPaths(default), "paths");
            Check.Throws<ArgumentNullException>(() => ArcwayNetwork.FromPaths(new[] { Line(), null! }), "paths[1]");
            Check.Throws<ArgumentOutOfRangeException>(() => city.Route(At(0, 0), At(4, 0)), "to.path");
            Check.Throws<ArgumentException>(() => city.Route(At(0, 0), At(1, 0), new double[3]), "costs");
            Check.Throws<ArgumentException>(() => city.Route(new RouteStart(Line(), 0, 1), At(1, 0)), "not a route");
            Check.Throws<ArgumentException>(() => Line().PlaceAt(1), "not a route");
        }

#if NET
        public static void RoutesThatAreDisposedOfForceNoCollections()
        {
            ArcwayNetwork road = LongRoad();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            int before = GC.CollectionCount(2);
            for (long bytes = 0; bytes < 100 << 20;)
            {
                using ArcwayPath route = road.Route(At(0, 0), At(99, 1))!;
                bytes += route.MemoryBytes;
            }
            Check.Equal(GC.CollectionCount(2) - before, 0);
        }

        public static void RoutesThatAreDroppedAreCollectedWithoutBeingAsked()
        {
            ArcwayNetwork road = LongRoad();
            var first = new WeakReference(road.Route(At(0, 0), At(99, 1)));
            for (long bytes = 0; first.IsAlive; bytes += road.Route(At(0, 0), At(99, 1))!.MemoryBytes)
                Check.True(bytes < 500 << 20, "a collection comes before 500 MB are dropped");
        }

        private static ArcwayNetwork LongRoad() =>
            ArcwayNetwork.FromPaths(Enumerable.Range(0, 100).Select(i => Street(V(0, 0, i), V(0, 0, i + 1))).ToArray());
#endif

        private static NetworkPlace At(uint path, double distance) => new NetworkPlace(path, distance);

        private static ArcwayPath Street(params Vec3[] points) => ArcwayPath.FromPolyline(points);

        /// <summary>50 along +Z, then 80 straight on or 100 round to the right, and then 20 more.</summary>
        private static ArcwayNetwork Diamond() => ArcwayNetwork.FromPaths(new[]
        {
            Line(50),
            Street(V(0, 0, 50), V(0, 0, 130)),
            Street(V(0, 0, 50), V(30, 0, 90), V(0, 0, 130)),
            Street(V(0, 0, 130), V(0, 0, 150)),
        });
    }
}
