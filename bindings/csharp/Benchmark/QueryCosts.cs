using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Arcway.Benchmark
{
    /// <summary>Each query on a track of 64 segments, from C# and from C.</summary>
    internal static unsafe class QueryCosts
    {
        private static readonly Input[] Inputs = new Input[Rounds.Queries];
        private static readonly double[] Distances = new double[Rounds.Queries];
        private static readonly Random Random = new Random(2);
        private static readonly ArcwayPath Track = LoadTrack();

        // A call through this is not inlined, so the runtime cannot share one P/Invoke's set-up across the loop.
        private delegate double Query(ArcwayPath path, in Input input);

        public static void Print()
        {
            Console.WriteLine("| query | C#, ns | C, ns | extra |\n|---|---|---|---|");
            Single("Position", (ArcwayPath p, in Input i) => p.Position(i.Distance).Z);
            Single("Forward", (ArcwayPath p, in Input i) => p.Forward(i.Distance).Z);
            Single("Curvature", (ArcwayPath p, in Input i) => p.Curvature(i.Distance).Z);
            Single("Frame", (ArcwayPath p, in Input i) => p.Frame(i.Distance).Right.Z);
            Single("Pose", (ArcwayPath p, in Input i) => p.Pose(i.Distance).Rotation.W);
            Single("Parameter", (ArcwayPath p, in Input i) => p.Parameter(i.Distance));
            Single("DistanceAtParameter", (ArcwayPath p, in Input i) => p.DistanceAtParameter(i.Parameter));
            Single("PositionAtParameter", (ArcwayPath p, in Input i) => p.PositionAtParameter(i.Parameter).Z);
            Single("KnotDistance", (ArcwayPath p, in Input i) => p.KnotDistance((int)i.Parameter));
            Single("Wrap", (ArcwayPath p, in Input i) => p.Wrap(3 * i.Distance));
            Single("ShortestWay", (ArcwayPath p, in Input i) => p.ShortestWay(i.Distance, i.Parameter));
            Single("Channel", (ArcwayPath p, in Input i) => p.Channel(1, i.Distance));
            Single("IsGap", (ArcwayPath p, in Input i) => p.IsGap(i.Distance) ? 1 : 0);
            Single("Nearest", (ArcwayPath p, in Input i) => p.Nearest(i.Point).Gap);
            Single("Nearest in a window", (ArcwayPath p, in Input i) => p.Nearest(i.Point, new PathWindow(i.Distance, 10)).Gap);
            Single("Crossings", (ArcwayPath p, in Input i) => p.Crossings(new PathPlane(i.Point, new Vec3(1, 0)), default));
            Single("ToWorld", (ArcwayPath p, in Input i) => p.ToWorld(new PathCoordinates(i.Distance, 1, 2)).Z);
            Single("ToCoordinates", (ArcwayPath p, in Input i) => p.ToCoordinates(i.Point).Up);
            Single("TryReach", (ArcwayPath p, in Input i) => p.TryReach(i.Distance / 2, 10, out double reached) ? reached : 0);
            Single("LookAt", (ArcwayPath p, in Input i) => p.LookAt(i.Distance, i.Point).Rotation.W);
            Single("LookAlong", (ArcwayPath p, in Input i) => p.LookAlong(i.Distance, 2, 5).Rotation.W);

            var (positions, floats) = (new Vec3[Rounds.Queries], new float[7 * Rounds.Queries]);
            Row("Positions", () => { Track.Positions(Distances, positions); return positions[0].Z; });
            Row("Poses into floats", () => { Track.Poses(Distances, floats); return floats[0]; });
        }

        private static void Single(string name, Query query) => Row(name, () =>
        {
            var (path, inputs, sum) = (Track, Inputs, 0.0);
            for (int i = 0; i < inputs.Length; i++)
                sum += query(path, inputs[i]);
            return sum;
        });

        private static void Row(string name, Func<double> inCSharp)
        {
            double InC()
            {
                fixed (Input* inputs = Inputs)
                fixed (double* distances = Distances)
                    return through_c(name, Track.Pointer, inputs, distances);
            }
            double[] times = Rounds.Time(Refresh, inCSharp, InC);
            if (inCSharp() != InC())
                throw new InvalidOperationException($"{name} asks different questions in C# and in C.");
            Console.WriteLine($"| {name} | {times[0]:F1} | {times[1]:F1} | {times[0] - times[1]:F1} |");
        }

        private static void Refresh()
        {
            double Aside() => 10 * Random.NextDouble() - 5;
            for (int i = 0; i < Inputs.Length; i++)
            {
                Distances[i] = Inputs[i].Distance = Random.NextDouble() * Track.Length;
                Inputs[i].Parameter = Random.NextDouble() * (Track.KnotCount - 1);
                Inputs[i].Point = Track.Position(Distances[i]) + new Vec3(Aside(), Aside(), Aside());
            }
        }

        private static ArcwayPath LoadTrack()
        {
            using var reader = new StreamReader(typeof(QueryCosts).Assembly.GetManifestResourceStream("track64.txt")!);
            double[] numbers = reader.ReadToEnd().Split((char[]?)null, StringSplitOptions.RemoveEmptyEntries)
                .Select(number => double.Parse(number, CultureInfo.InvariantCulture)).ToArray();
            // Each line repeats the last point of the one before.
            Vec3[] controls = MemoryMarshal.Cast<double, Vec3>(numbers).ToArray().Where((_, i) => i == 0 || i % 4 != 0).ToArray();
            return ArcwayPath.FromCubics(controls)
                .WithChannel(1, Enumerable.Range(0, 64).Select(i => new PathKey(i, i % 5)).ToArray(), placement: Placement.Knot)
                .WithGaps(new[] { new Gap(100, 110) });
        }

        [DllImport("through_c")]
        private static extern double through_c(string name, RawPath* path, Input* inputs, double* distances);

        private struct Input
        {
            public double Distance, Parameter;
            public Vec3 Point;
        }
    }
}
