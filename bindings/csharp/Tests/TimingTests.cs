using System;
using static Arcway.Tests.Shapes;

namespace Arcway.Tests
{
    internal static class TimingTests
    {
        private static readonly PathKey[] Times = { new PathKey(0, 0), new PathKey(1, 4), new PathKey(1, 6) };

        public static void ATimelineIsReadBothWaysWithNoGarbage()
        {
            using ArcwayPath shot = Line().WithTiming(Times, Placement.Knot);
            Check.Equal((shot.Duration(), shot.DistanceAtTime(2), shot.DistanceAtTime(5)), (6.0, 5.0, 10.0));
            Check.Close(shot.SpeedAtTime(2), 1.875 * 10 / 4);
            Check.Close(shot.TimeAtDistance(5), 2);
            Check.Sequence(shot.TimingKeys(), new[] { new PathKey(0, 0), new PathKey(10, 4), new PathKey(10, 6) });
            Check.NoGarbage(() => shot.TimeAtDistance(shot.DistanceAtTime(1)));
            Check.Equal(Line().TimingKeys().Length, 0);
            Check.Throws<ArgumentException>(() => shot.WithTiming(new[] { new PathKey(5, 0), new PathKey(4, 1) }), "keys[1]");
        }

        public static void AFollowerPlaysATimelineBackwardsAndThenGoesToADistance()
        {
            using ArcwayPath shot = Line().WithTiming(Times, Placement.Knot);
            var camera = new Follower(shot) { Direction = -1 };
            camera.DriveTimeline(shot, 6);
            camera.Advance(shot, 4);
            Check.Equal((camera.Drive, camera.Distance, camera.DriveSettings.Time), (Drive.Timeline, 5.0, 2.0));

            camera.GoTo(shot, 8, 3);
            Span<PathEvent> events = stackalloc PathEvent[2];
            Check.Equal(camera.Advance(shot, 5, events).Count, 1);
            Check.Equal((events[0].Kind, events[0].Time, camera.Distance), (EventKind.Stopped, 3.0, 8.0));
        }

        public static void SpeedLimitsStopAtEachCornerOfASquare()
        {
            using ArcwayPath paced = Square().WithSpeedLimits(3, new SpeedLimits(top: 5, lateral: 12, acceleration: 2, braking: 8));
            Check.Close(paced.ChannelSpeed(3, 10), 0);
            Check.Close(paced.ChannelSpeed(3, 11), 2);
            Check.Close(paced.ChannelSpeed(3, 17), 5);
            Check.Close(paced.ChannelSpeed(3, 19), 4);
        }
    }
}
