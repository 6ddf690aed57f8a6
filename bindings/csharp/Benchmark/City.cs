using System;
using System.Collections.Generic;
using System.Linq;
using static Arcway.Benchmark.Survey;

namespace Arcway.Benchmark
{
    /// <summary>Times a grid of 1,012 two-way streets, with a route for each input. through_c.c asks the same questions.</summary>
    internal static unsafe class City
    {
        private const int Blocks = 22;
        private const double Block = 100, Dt = 1.0 / 60;

        public static void Print(double secondsPerRow)
        {
            Console.WriteLine("\n| a city | ns for | C# | C | C# minus C |\n|---|---|---|---|---|");
            using ArcwayNetwork city = ArcwayNetwork.FromPaths(Streets().ToArray(), new NetworkOptions { TwoWay = true });
            var survey = new Survey(Array.Empty<Subject>(), secondsPerRow);
            var trips = new Trip[Rounds.MostQueries];
            void Plan(int seed)
            {
                var random = new Random(seed);
                NetworkPlace Anywhere() => new NetworkPlace((uint)random.Next(city.PathCount), Block * random.NextDouble());
                Vec3 Point() => new Vec3(random.NextDouble(), 0, random.NextDouble()) * (Blocks * Block);
                for (int i = 0; i < trips.Length; i++)
                    trips[i] = new Trip { Network = city.Pointer, From = Anywhere(), To = Anywhere(), Point = Point() };
            }
            void Calls(string name, int count, Func<int, double> call) => survey.Given(name, "a call", count, trips, Plan, () =>
            {
                double sum = 0;
                for (int i = 0; i < count; i++)
                    sum += call(i);
                return sum;
            });
            Calls("Nearest in a network", trips.Length, i => city.Nearest(trips[i].Point).Gap);
            Calls("Route, and Dispose", 64, i => Operations.LengthOf(city.Route(trips[i].From, trips[i].To)!));
            Calls("Route to the next fork, and Dispose", 1024, i => Operations.LengthOf(city.RouteByChoices(trips[i].From, default)));

            Plan(0);
            ArcwayPath[] routes = Array.ConvertAll(trips, trip => city.Route(trip.From, trip.To)!);
            Follower[] starts = routes.Select((route, i) => new Follower(route) { Speed = 10, Distance = route.Length * i / routes.Length }).ToArray();
            ArcwayPath.AdvanceOnPaths(routes, starts, Dt);
            var (cars, floats) = (new Follower[routes.Length], new float[7 * routes.Length]);
            survey.Given("Routed cars into floats", "a car", cars.Length, cars, _ => starts.CopyTo(cars, 0), () =>
            {
                ArcwayPath.AdvanceOnPaths(routes, cars, Dt, floats);
                return floats[^5];
            }, routes);
            Array.ForEach(routes, route => route.Dispose());
        }

        private static IEnumerable<ArcwayPath> Streets()
        {
            for (int row = 0; row <= Blocks; row++)
            {
                for (int step = 0; step < Blocks; step++)
                {
                    yield return ArcwayPath.FromPolyline(new[] { new Vec3(row, 0, step) * Block, new Vec3(row, 0, step + 1) * Block });
                    yield return ArcwayPath.FromPolyline(new[] { new Vec3(step, 0, row) * Block, new Vec3(step + 1, 0, row) * Block });
                }
            }
        }

        /// <summary>As in through_c.c.</summary>
        private struct Trip
        {
            public RawNetwork* Network;
            public NetworkPlace From, To;
            public Vec3 Point;
        }
    }
}
