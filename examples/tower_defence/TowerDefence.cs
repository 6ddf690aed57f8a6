#nullable enable
using System;
using System.IO;

namespace Arcway.Examples
{
    /// <summary>A wave of creeps that a frost tower slows. One call a frame moves them all.</summary>
    internal static class TowerDefence
    {
        private const ulong FrostBegins = 0, FrostEnds = 1;
        private const int WaveSize = 200;

        public static void Run(TextWriter log)
        {
            var corners = new[] { new Vec3(0, 0, 0), new Vec3(300, 0, 0), new Vec3(300, 200, 0), new Vec3(600, 200, 0) };
            using ArcwayPath bare = ArcwayPath.FromPolyline(corners, new PathOptions { Axes = Axes.PlaneYDown });
            using ArcwayPath road = bare.WithMarkers(new[] { new Marker(350, FrostBegins), new Marker(450, FrostEnds) });

            var creeps = new Follower[WaveSize];
            var sprites = new float[4 * WaveSize]; // x, y, cos, sin
            var events = new PathEvent[64];
            int spawned = 0, leaked = 0;
            for (int frame = 1; leaked < WaveSize; frame++)
            {
                if (spawned < WaveSize)
                    creeps[spawned++] = new Follower(road) { Speed = 80, Offset = spawned % 5 * 6 - 12 };

                Step step;
                double dt = 1.0 / 60;
                do
                {
                    step = road.AdvanceCrowd2D(creeps.AsSpan(0, spawned), dt, sprites, events);
                    foreach (PathEvent happened in events.AsSpan(0, step.Count))
                    {
                        if (happened.Kind == EventKind.Marker)
                            creeps[happened.Index].Rate = happened.Id == FrostBegins ? 0.25 : 1;
                        else if (happened.Kind == EventKind.End && leaked++ == 0)
                            log.WriteLine(FormattableString.Invariant($"the first creep got through after {frame / 60.0:F1} s"));
                    }
                    dt = step.TimeLeft;
                } while (step.More);
            }
            log.WriteLine($"{leaked} got through, the first at {sprites[0]}, {sprites[1]}");
        }
    }
}
