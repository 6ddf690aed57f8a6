using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    internal static class NetworkTests
    {
        private static readonly Vector3 Fork = V(0, 0, 20), Merge = V(0, 0, 60), Finish = V(0, 0, 80);

        public static void ACarGoesToAPointAndRaisesWhatItPassesInOrder()
        {
            var (city, streets, car) = Diamond();
            streets[1].markers.Add(new MarkerSetting { knot = 0.5f, id = 7 });
            streets[1].Rebuild();
            city.Rebuild();
            List<string> heard = Diary(city, car);
            Check.True(car.Route == null && car.RouteTo(V(3, 0, 70)));
            Play(10);
            Check.Equal(car.Location.Path, streets[1]);
            Check.Close(car.Location.Distance, 20);
            Play(10);
            IsAt(car, 0, 0, 70);
            Check.Sequence(heard, new[] { "at 20", "marker 7", "at 60", "end" });
        }

        public static void CostsBlocksAndChoicesEachGiveTheDetour()
        {
            foreach (int how in new[] { 0, 1, 2 })
            {
                var (_, streets, car) = Diamond();
                (streets[1].cost, streets[1].blocked) = (how == 0 ? 1.3f : 1, how == 1);
                if (how == 2)
                    car.Take(1);
                else
                    Check.True(car.RouteTo(streets[3], 20));
                Play(45 / 4.0);
                IsAt(car, 15, 0, 40);
            }
        }

        public static void WithNoWayThereItGoesOnAsItWas()
        {
            var (_, streets, car) = Diamond();
            (streets[3].blocked, car.wrap) = (true, Wrap.Loop);
            Check.True(!car.RouteTo(Finish) && car.Route == null);
            Play(6);
            IsAt(car, 0, 0, 4);
        }

        public static void ACarThatIsRoutedInEveryFrameOrFromItsEventsLosesNothing()
        {
            var (city, streets, car) = Diamond();
            (streets[1].blocked, car.offset) = (true, 1);
            var twin = Rider<PathFollower>(streets[0]);
            twin.offset = 1;
            twin.RouteTo(Finish);
            List<string> heard = Diary(city, car);
            car.onJunction.AddListener(_ => car.RouteTo(Finish));
            for (int frame = 0; frame < 22 * 64; frame++)
            {
                Check.True(car.RouteTo(Finish));
                StandIn.Play();
                Check.Near(car.transform.position, twin.transform.position, Rounding);
            }
            Play(1);
            Check.Sequence(heard, new[] { "at 20", "at 60", "end" });
        }

        public static void ACarInALaneDoesNotJumpHoweverLateItChangesItsMind()
        {
            for (double at = 15; at < 23; at += 0.25)
            {
                var (_, _, car) = Diamond();
                car.offset = 1.5;
                car.Take(1);
                car.Advance(at / 4);
                Vector3 before = car.transform.position;
                car.Take(0);
                Check.Near(car.transform.position, before, Rounding);
            }
        }

        public static void FromOnEndItTurnsRoundAndSpendsTheRestOfTheFrame()
        {
            var (city, _, car) = Diamond();
            city.twoWay = true;
            car.RouteTo(V(0, 0, 30));
            car.onEnd.AddListener(() => car.RouteTo(V(0, 0, 0)));
            car.Advance(10);
            IsAt(car, 0, 0, 20);
            Check.Near(car.transform.forward, V(0, 0, -1));
        }

        public static void AnAcceleratingCarBrakesForALightAndThenForItsGoal()
        {
            var (city, streets, car) = Diamond();
            (car.drive, car.speed) = (Drive.Accelerate, 12);
            List<string> heard = Diary(city, car);
            car.RouteTo(V(0, 0, 50));
            Play(1);
            Check.True(car.RouteTo(Finish) && car.StopAt(streets[1], 2) && !car.StopAt(streets[2], 2));
            foreach (float rest in new[] { 22, 80 })
            {
                for (int frame = 0; frame < 20 * 64; frame++)
                {
                    double before = car.State.Speed;
                    StandIn.Play();
                    Check.True((before - car.State.Speed) * 64 <= car.braking + 1e-6, "it brakes no harder than it may");
                }
                IsAt(car, 0, 0, rest);
                car.Depart();
            }
            Check.Sequence(heard, new[] { "at 20", "at 60", "end" });
        }

        public static void AWandererTakesEveryOpenStreetAndNeverJumpsOrEnds()
        {
            var (city, streets, car) = Diamond();
            PathComponent closed = Street(city, Fork, V(-9, 0, 40), Merge);
            (city.twoWay, closed.blocked, car.wander, car.speed) = (true, true, true, 50);
            var (visited, heard, longest) = (new HashSet<PathComponent?>(), Diary(city, car), 0.0);
            for (int frame = 0; frame < 4000; frame++)
            {
                Vector3 before = car.transform.position;
                StandIn.Play();
                Check.True((car.transform.position - before).magnitude <= 50 / 64.0 + Rounding, "no jump");
                visited.Add(car.Location.Path);
                longest = Math.Max(longest, car.Route!.Length);
            }
            Check.True(visited.SetEquals(streets) && !heard.Contains("end") && longest < 150);
            car.Advance(100);
            Check.True(!heard.Contains("end"));
        }

        public static void AWandererStopsAtADeadEndOnceAndMakesNoGarbageThere()
        {
            var (city, _, car) = Diamond();
            List<string> heard = Diary(city, car);
            car.wander = true;
            Play(30);
            Check.Sequence(heard, new[] { "at 20", "at 60", "end" });
            Check.NoGarbage(() => StandIn.Play());
        }

        public static void AWandererWaitsAtBlockedStreetsUntilOneOpens()
        {
            var (_, streets, car) = Diamond();
            (streets[1].blocked, streets[2].blocked, car.wander) = (true, true, true);
            Play(9);
            IsAt(car, 0, 0, 20);
            streets[1].blocked = false;
            Play(1);
            IsAt(car, 0, 0, 24);
        }

        public static void ARouteRidesAMovingNetworkWithNoRebuildAndNoGarbage()
        {
            var (city, _, car) = Diamond();
            car.RouteTo(Finish);
            ArcwayNetwork built = city.Network!;
            Check.NoGarbage(() =>
            {
                city.transform.position += V(1, 0, 0);
                city.transform.rotation *= Quaternion.AngleAxis(1, Vector3.up);
                StandIn.Play();
            });
            Check.True(city.Network == built);
            Check.Near(car.transform.position, city.transform.TransformPoint(V(0, 0, 101 / 16f)), Rounding);
            Check.Equal(city.Nearest(city.transform.TransformPoint(V(14, 0, 40))).Path, 2u);
        }

        public static void ACarKeepsItsWayThroughAnEditInEveryFrame()
        {
            var (city, streets, car) = Diamond();
            streets[2].markers.Add(new MarkerSetting { knot = 1, id = 7 });
            List<string> heard = Diary(city, car);
            car.Take(1);
            for (int frame = 0; frame < 25 * 64; frame++)
            {
                Vector3 before = car.transform.position;
                streets[2].points[1] += V(0.002f, 0, 0);
                StandIn.Play();
                Check.True((car.transform.position - before).magnitude <= 4 / 64.0 + 0.003, "no jump");
            }
            Check.Sequence(heard, new[] { "at 20", "marker 7", "at 60", "end" });
        }

        public static void ACarFindsAnotherWayWhenAStreetGoesAndOutlastsItsFirstStreetAndItsNetwork()
        {
            var (city, streets, car) = Diamond();
            car.RouteTo(Finish);
            Play(2);
            StandIn.Destroy(streets[1]);
            Play(37 / 4.0);
            IsAt(car, 15, 0, 40);
            StandIn.Destroy(streets[0]);
            Play(25 / 4.0);
            IsAt(car, 0, 0, 60);
            StandIn.Destroy(city);
            Play(1);
            IsAt(car, 0, 0, 64);
            Check.Throws<InvalidOperationException>(() => car.RouteTo(Finish), "no network");
        }

        public static void CarsShareALapAndPlaceLeavesIt()
        {
            var (city, streets, car) = Diamond();
            Street(city, Merge, V(-15, 0, 40), Fork);
            using ArcwayPath lap = city.Network!.RouteVia(city.PlaceOn(streets[1], 0), default, city.Costs, closed: true)!;
            var other = Rider<PathFollower>(streets[1]);
            (car.wrap, other.wrap, other.startDistance) = (Wrap.Loop, Wrap.Loop, 10);
            car.Ride(lap);
            other.Ride(lap);
            Play(25);
            IsAt(car, 0, 0, 30);
            IsAt(other, 0, 0, 40);
            car.Place(3);
            Check.True(other.Lap == 1 && car.Route == null && !lap.IsDisposed);
            IsAt(car, 0, 0, 3);
            Check.Throws<ArgumentException>(() => car.Ride(streets[0].Path!), "not a route");
        }

        public static void ACarObeysSpeedsOnTheStreetsThatHaveThem()
        {
            var (city, streets, car) = Diamond();
            streets[2].speeds.Add(new KeySetting { value = 2 });
            car.Take(0);
            car.obeySpeeds = true;
            Play(1);
            car.Take(1);
            Play(1);
            IsAt(car, 0, 0, 8);
            Play(5);
            Check.True(car.Location.Path == streets[2] && Math.Abs(car.Location.Distance - 4) < Rounding);
        }

        public static void SettingsReachTheNetworkAndJunctionsAreDrawn()
        {
            StandIn.NewScene();
            var city = new GameObject().AddComponent<PathNetwork>();
            PathComponent main = Polyline(V(0, 0, 0), V(0, 0, 40)), side = Polyline(V(0.2f, 0, 20), V(30, 0, 20));
            city.paths.AddRange(new[] { main, null!, side });
            bool HasWay(PathComponent from, PathComponent to)
            {
                StandIn.Play();
                return city.Network!.Route(city.PlaceOn(from, 5), city.PlaceOn(to, 25)) != null;
            }
            Check.True(!HasWay(main, side));
            side.transform.position = V(-0.2f, 0, 0);
            Check.True(HasWay(main, side));
            (side.transform.position, city.gap) = (default, 0.3f);
            Check.True(HasWay(main, side) && !HasWay(side, main));
            side.twoWay = true;
            Check.True(HasWay(side, main));
            StandIn.Send(city, "OnDrawGizmos");
            Check.Equal(StandIn.Drawn.Count, 4);
            city.maxTurn = 80;
            Check.True(!HasWay(main, side));
            (city.maxTurn, city.forks) = (100, false);
            Check.True(!HasWay(main, side));

            side.is2D = true;
            side.Rebuild();
            Play(1);
            Check.True(city.Error != null && city.Network != null && StandIn.Log.Count == 1);
            Check.Throws<InvalidOperationException>(() => Rider<PathFollower>(main).Take(0), "has no network");
        }

        /// <summary>20 along +Z, then 40 straight on or 50 round to the right, and then 20 more. The car goes at 4.</summary>
        private static (PathNetwork City, PathComponent[] Streets, PathFollower Car) Diamond()
        {
            StandIn.NewScene();
            var city = new GameObject().AddComponent<PathNetwork>();
            PathComponent[] streets = { Street(city, default, Fork), Street(city, Fork, Merge), Street(city, Fork, V(15, 0, 40), Merge), Street(city, Merge, Finish) };
            return (city, streets, Rider<PathFollower>(streets[0]));
        }

        private static PathComponent Street(PathNetwork city, params Vector3[] points)
        {
            PathComponent street = Polyline(points);
            street.transform.SetParent(city.transform);
            return street;
        }

        private static List<string> Diary(PathNetwork city, PathFollower car)
        {
            var heard = new List<string>();
            car.onJunction.AddListener(junction => heard.Add($"at {city.JunctionPosition(junction).z:F0}"));
            car.onMarker.AddListener(id => heard.Add($"marker {id}"));
            car.onEnd.AddListener(() => heard.Add("end"));
            return heard;
        }
    }
}
