using System;
using System.Collections.Generic;
using System.IO;
using static Arcway.Tests.Shapes;

namespace Arcway.Tests
{
    internal static class FollowerTests
    {
        private static ArcwayPath Track() => Line().WithMarkers(new[] { new Marker(0, 7), new Marker(5, 8) });

        public static void ALongStepReportsEveryMarkerThroughABufferOfOne()
        {
            using ArcwayPath track = Track();
            var cart = new Follower(track) { Speed = 1, Wrap = Wrap.Loop };
            Span<PathEvent> events = stackalloc PathEvent[1];
            var heard = new List<(double, ulong)>();
            var step = new Step { TimeLeft = 26 };
            do
            {
                double dt = step.TimeLeft;
                step = cart.Advance(track, dt, events);
                if (step.Count == 1 && events[0].Kind == EventKind.Marker)
                    heard.Add((26 - dt + events[0].Time, events[0].Id));
            } while (step.More);
            Check.Sequence(heard, new (double, ulong)[] { (0, 7), (5, 8), (10, 7), (15, 8), (20, 7), (25, 8) });
            Check.Equal((cart.Lap, cart.Distance), (2L, 6.0));
        }

        public static void LimitsReadBackAndAnEndSaysSo()
        {
            using ArcwayPath track = Track().WithChannel(3, new[] { new PathKey(0, 2) });
            var cart = new Follower(track);
            cart.DriveAccelerate(9, 2, 4);
            cart.SetCeiling(track, 3);
            DriveSettings read = cart.DriveSettings;
            Check.Equal((read.Drive, read.Braking, read.HasCeiling, read.HasStop), (Drive.Accelerate, 4.0, true, false));
            Check.True(!cart.Advance(track, 2).Ended);
            Check.Close(cart.Distance, 3);
            cart.ClearCeiling();
            Check.True(cart.Advance(track, 100).Ended);
            cart.Wrap = (Wrap)7;
            Check.Throws<ArgumentException>(() => cart.Pose(track), "wrap");
        }

        public static void TrackingMakesForThePointAndNoGarbage()
        {
            using ArcwayPath track = Track();
            var (camera, tracker) = (new Follower(track), Tracker.Default);
            camera.SnapTo(track, ref tracker, track.Position(2));
            Check.Close(camera.Distance, 2);
            Check.NoGarbage(() => camera.Track(track, ref tracker, track.Position(7), 0.5));
            camera.Track(track, ref tracker, track.Position(7), 4);
            Check.Near(camera.Pose(track).Position, track.Position(7));
        }

        public static void MovingReportsAndPlacingSkips()
        {
            using ArcwayPath track = Track();
            var cart = new Follower(track);
            var events = new PathEvent[4];
            cart.Place(track, 6);
            Step step = cart.Move(track, -8, events);
            Check.Equal((step.Count, step.DistanceLeft, step.More), (3, -2.0, false));
            Check.Equal((events[0].Id, events[0].Direction, events[2].Kind), (8UL, -1, EventKind.End));
        }

        public static void EachDriveMeetsItsClosedForm()
        {
            using ArcwayPath track = Line().WithChannel(3, new[] { new PathKey(0, 0), new PathKey(5, 5), new PathKey(10, 0) });
            Follower timed = new Follower(track), braking = timed, paced = timed, coasting = timed;
            timed.DriveTimed(track, 4, Easing.CubicIn);
            timed.Advance(track, 2);
            Check.Equal((timed.Drive, timed.Distance), (Drive.Timed, 1.25));

            braking.DriveAccelerate(targetSpeed: 3, acceleration: 2, braking: 4);
            braking.StopAt(track, 7.3);
            braking.Advance(track, 60);
            Check.Equal(braking.Distance, 7.3);
            braking.ClearStop();
            braking.Advance(track, 1);
            Check.Close(braking.Distance, 8.3);

            paced.DriveChannel(track, 3);
            Check.Close(paced.Advance(track, 5).TimeLeft, 1);

            coasting.DriveConstant(4);
            coasting.DriveCoaster(friction: 1);
            coasting.Advance(track, 10);
            Check.Close(coasting.Distance, 8);
        }

        public static void AnEditedPathNeedsAPolicy()
        {
            using ArcwayPath old = Line(100), edited = ArcwayPath.FromPolyline(new[] { V(0, 0, -100), V(0, 0, 100) });
            foreach (var (policy, distance) in new[] { (RebindPolicy.KeepDistance, 30), (RebindPolicy.KeepFraction, 80), (RebindPolicy.Project, 140) })
            {
                var cart = new Follower(old) { Distance = 40 };
                Check.Equal(Check.Throws<ArcwayException>(() => cart.Advance(edited, 1)).Status, Status.ErrorWrongPath);
                cart.Rebind(edited, policy, old, cut: 10);
                cart.Advance(edited, 1);
                Check.Close(cart.Distance, distance);
            }
        }

        public static void ARestoredFollowerGoesOnWithTheSameBits()
        {
            using ArcwayPath track = Track();
            var cart = new Follower(track) { Wrap = Wrap.PingPong };
            cart.DriveTimed(track, 3.1, Easing.SineInOut);
            cart.Advance(track, 4.4);
            Follower restored = Follower.FromBytes(cart.ToBytes());
            cart.Advance(track, 7.7);
            restored.Advance(track, 7.7);
            Check.Sequence(restored.ToBytes(), cart.ToBytes());
        }

        public static void ACrowdWritesPosesAndNumbersItsEvents()
        {
            using ArcwayPath track = Track();
            var crowd = new[] { new Follower(track), new Follower(track) { Speed = 3, Offset = 2 } };
            var (poses, floats, events) = (new PathPose[2], new float[16], new PathEvent[4]);
            Check.Equal(track.AdvanceCrowd(crowd, 1, poses, events).Count, 1);
            Check.Equal((events[0].Index, events[0].Id), (1UL, 7UL));
            Check.Near(poses[1].Position, V(2, 0, 3));
            track.AdvanceCrowd(crowd, 1);
            track.AdvanceCrowd(crowd, 1, floats, stride: 8, origin: V(0, 0, 1));
            Check.Sequence(floats[8..], new float[] { 2, 0, 8, 0, 0, 0, 1, 0 });
        }

        public static void ACrowdMayHaveAPathEach()
        {
            var flat = new PathOptions { Axes = Axes.PlaneYUp };
            ArcwayPath[] paths = { ArcwayPath.FromPolyline(new[] { V(0, 0, 0), V(9, 0, 0) }, flat), ArcwayPath.FromPolyline(new[] { V(0, 0, 0), V(0, 9, 0) }, flat) };
            Follower[] crowd = Array.ConvertAll(paths, path => new Follower(path) { Speed = 2 });
            var (poses, floats) = (new PathPose[2], new float[14]);
            ArcwayPath.AdvanceOnPaths(paths, crowd, 1, poses);
            Check.Near(poses[0].Position + poses[1].Position, V(2, 2, 0));
            ArcwayPath.AdvanceOnPaths(paths, crowd, 1, floats, origin: V(0, 1, 0));
            Check.Near(V(floats[7], floats[8], floats[9]), V(0, 3, 0));
            ArcwayPath.AdvanceOnPaths2D(paths, crowd, 1, floats);
            Check.Near(V(floats[5], floats[6], floats[7]), V(6, 0, 1));
            Check.NoGarbage(() => ArcwayPath.AdvanceOnPaths(paths, crowd, 0.01));
            Check.Throws<ArgumentException>(() => ArcwayPath.AdvanceOnPaths(paths[1..], crowd, 1), "one for each");
            Check.Throws<ArgumentNullException>(() => ArcwayPath.AdvanceOnPaths(new[] { paths[0], null! }, crowd, 1), "paths[1]");
            Check.Throws<ArcwayException>(() => ArcwayPath.AdvanceOnPaths(new[] { paths[0], paths[0] }, crowd, 1), "followers[1]");
        }

        public static void BadCallsThrowAndNameTheCause()
        {
            using ArcwayPath track = Track();
            var crowd = new[] { new Follower(track), new Follower(track) { Rate = -1 } };
            Check.Throws<ArgumentNullException>(() => crowd[0].Advance(null!, 1), "path");
            Check.Throws<ArgumentOutOfRangeException>(() => crowd[0].Advance(track, -1), "dt");
            Check.Throws<ArcwayException>(() => default(Follower).Advance(track, 1), "never initialised");
            Check.Throws<ArgumentOutOfRangeException>(() => track.AdvanceCrowd(crowd, 1), "followers[1].rate");
            Check.Throws<ArgumentException>(() => track.AdvanceCrowd(crowd, 1, new PathPose[1]), "results");
            Check.Throws<ArgumentException>(() => track.AdvanceCrowd(crowd, 1, new float[13]), "results");
            Check.Throws<ArgumentException>(() => track.AdvanceCrowd2D(crowd, 1, new float[7]), "results");
        }

        public static void SteppingMakesNoGarbage()
        {
            using ArcwayPath track = ArcwayPath.FromPolyline(new[] { V(0, 0, 0), V(10, 0, 0) }, new PathOptions { Axes = Axes.PlaneYUp });
            var crowd = new[] { new Follower(track) { Speed = 30, Wrap = Wrap.Loop } };
            var (poses, floats, events) = (new PathPose[1], new float[7], new PathEvent[4]);
            Check.NoGarbage(() =>
            {
                crowd[0].Advance(track, 0.1, events);
                crowd[0].Move(track, 1, events);
                track.AdvanceCrowd(crowd, 0.1, poses, events);
                track.AdvanceCrowd(crowd, 0.1, floats, events);
                track.AdvanceCrowd2D(crowd, 0.1, floats, events);
            });
            Check.True(crowd[0].Lap > 100);
        }

        public static void TheTowerDefenceWaveIsSlowedByTheFrost()
        {
            var log = new StringWriter { NewLine = "\n" };
            Examples.TowerDefence.Run(log);
            // 700 at a speed of 80 and 100 at 20 take 13.75 s, less the part of a frame before the frost is felt.
            Check.Equal(log.ToString(), "the first creep got through after 13.7 s\n200 got through, the first at 600, 194\n");
        }
    }
}
