using System.Collections.Generic;
using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    internal static class TimingTests
    {
        /// <summary>It is at 4 from 1 to 2 seconds, and at 20 after 4.</summary>
        private static PathComponent NewShot()
        {
            PathComponent shot = NewScene(V(0, 0, 0), V(0, 0, 4), V(0, 0, 20));
            shot.times.AddRange(new[]
            {
                new TimeSetting(), new TimeSetting { knot = 1, time = 1, wait = 1 }, new TimeSetting { knot = 2, time = 4 },
            });
            shot.markers.Add(new MarkerSetting { knot = 1, id = 7 });
            return shot;
        }

        public static void AFollowerKeepsToTheTimesThroughEditsAndNewSettings()
        {
            PathComponent shot = NewShot();
            var camera = Rider<PathFollower>(shot);
            camera.drive = Drive.Timeline;
            List<int> heard = Heard(camera.onMarker);
            camera.onEnd.AddListener(() => heard.Add(0));
            Play(1.5);
            IsAt(camera, 0, 0, 4);
            (shot.points[1], camera.speed) = (V(0, 0, 6), 9);
            Play(0.5);
            IsAt(camera, 0, 0, 6);
            Play(1);
            IsAt(camera, 0, 0, 13);
            Play(1);
            Check.Sequence(heard, new[] { 7, 0 });
        }

        public static void SeekingShowsAtOnceAndPlaysBackwards()
        {
            var camera = Rider<PathFollower>(NewShot());
            camera.Seek(3);
            IsAt(camera, 0, 0, 12);
            camera.State.Direction = -1;
            Play(2.5);
            IsAt(camera, 0, 0, 2);
        }

        public static void APositionInSecondsScrubsTheTimeline()
        {
            var camera = Rider<PathFollower>(NewShot());
            (camera.mode, camera.unit) = (FollowMode.Position, PositionUnit.Time);
            List<int> heard = Heard(camera.onMarker);
            foreach (var (time, distance) in new[] { (0.5f, 2), (3, 12), (9, 20), (1.5f, 4) })
            {
                camera.position = time;
                StandIn.Play(1);
                IsAt(camera, 0, 0, distance);
            }
            Check.Sequence(heard, new[] { 7, 7 });
        }

        public static void ATripStandsInForTheDriveUntilItDeparts()
        {
            var lift = Rider<PathFollower>(NewLine(100));
            int stops = 0;
            lift.onStopped.AddListener(() => stops++);
            lift.GoTo(30, 2);
            lift.speed = 2;
            Play(1);
            IsAt(lift, 0, 0, 15);
            Play(2);
            Check.Equal((lift.Distance, stops), (30.0, 1));
            lift.Depart();
            Play(1);
            IsAt(lift, 0, 0, 32);
        }

        public static void ACarThatObeysSpeedLimitsPullsAwayAndSlowsForACorner()
        {
            PathComponent road = NewScene(V(0, 0, 0), V(0, 0, 100), V(100, 0, 100));
            (road.cornerRadius, road.speedLimits.enabled, road.speedLimits.lateral) = (8, true, 2);
            var car = Rider<PathFollower>(road);
            (car.drive, car.speed, car.obeySpeeds) = (Drive.Accelerate, 30, true);
            Play(2);
            Check.Close(car.State.Speed, 4);
            for (int frame = 0; frame < 2000 && car.Distance < 98; frame++)
                StandIn.Play(1);
            Check.Close(car.State.Speed, 4, 0.02);
            car.obeySpeeds = false;
            Play(1);
            Check.Close(car.State.Speed, 6, 0.02);
        }

        public static void TimesStayWithTheirKnotsWhenAnotherIsInserted()
        {
            PathComponent shot = NewShot();
            new PathEdits(shot).Insert(0.5);
            Check.Equal((shot.Path!.KnotCount, shot.Path.DistanceAtTime(1.5), shot.Path.DistanceAtTime(4)), (4, 4.0, 20.0));
        }

        public static void TimesThatGoBackwardsAreNamedAndKeepTheLastPath()
        {
            PathComponent shot = NewShot();
            ArcwayPath before = shot.Path!;
            shot.times[2] = new TimeSetting { knot = 0.5f, time = 4 };
            shot.Rebuild();
            Check.True(shot.Path == before && shot.Error!.Contains("keys[2] is behind"));
        }
    }
}
