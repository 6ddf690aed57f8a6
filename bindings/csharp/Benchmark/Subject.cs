using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Arcway.Benchmark
{
    /// <summary>One path to time, with what it was built from.</summary>
    internal sealed unsafe class Subject : IDisposable
    {
        private readonly List<GCHandle> pins = new List<GCHandle>();

        private Subject(bool isPolyline, Vec3[] points)
        {
            (IsPolyline, Points, Segments) = (isPolyline, points, (points.Length - 1) / (isPolyline ? 1 : 3));
            Keys = Enumerable.Range(0, Segments).Select(knot => new PathKey(knot, knot % 5)).ToArray();
            Markers = Enumerable.Range(0, Segments).Select(knot => new KnotMarker(knot, 1)).ToArray();
            Rolls = Array.ConvertAll(Keys, key => new PathKey(key.At, 0.1 * key.Value));
            Gaps = Array.ConvertAll(Keys, key => new Gap(key.At, key.At + 0.01));
            using ArcwayPath bare = Build(), marked = bare.WithKnotMarkers(Markers);
            using ArcwayPath keyed = marked.WithChannel(1, Keys, placement: Placement.Knot);
            Path = keyed.WithGaps(new[] { new Gap(0.1 * bare.Length, 0.11 * bare.Length) });
            Halves = new[] { Path.Slice(0, Path.Length / 2), Path.Slice(Path.Length / 2, Path.Length) };
            Baked = Path.Bake();
            ForC = new Source
            {
                Points = Pin(Points),
                Keys = Pin(Keys),
                Markers = Pin(Markers),
                Rolls = Pin(Rolls),
                Gaps = Pin(Gaps),
                Front = Halves[0].Pointer,
                Back = Halves[1].Pointer,
                PointCount = Points.Length,
                Segments = Segments,
            };
        }

        public bool IsPolyline { get; }
        public int Segments { get; }
        public Vec3[] Points { get; }
        public PathKey[] Keys { get; }
        public KnotMarker[] Markers { get; }
        public PathKey[] Rolls { get; }
        public Gap[] Gaps { get; }
        public ArcwayPath Path { get; }
        public BakedPath Baked { get; }
        public ArcwayPath[] Halves { get; }
        public Source ForC { get; }

        public static Subject[] Track64()
        {
            using var reader = new StreamReader(typeof(Subject).Assembly.GetManifestResourceStream("track64.txt")!);
            double[] numbers = reader.ReadToEnd().Split((char[]?)null, StringSplitOptions.RemoveEmptyEntries)
                .Select(number => double.Parse(number, CultureInfo.InvariantCulture)).ToArray();
            // Each line repeats the last point of the one before.
            Vec3[] controls = MemoryMarshal.Cast<double, Vec3>(numbers).ToArray().Where((_, i) => i == 0 || i % 4 != 0).ToArray();
            return new[] { new Subject(false, controls) };
        }

        /// <summary>The file is doubles. Each path is its kind (0 cubics, 1 polyline), its point count, and its points.</summary>
        public static Subject[] Read(string file)
        {
            var subjects = new List<Subject>();
            for (Span<double> rest = MemoryMarshal.Cast<byte, double>(File.ReadAllBytes(file)); !rest.IsEmpty;)
            {
                Span<double> coordinates = rest.Slice(2, 3 * (int)rest[1]);
                subjects.Add(new Subject(rest[0] == 1, MemoryMarshal.Cast<double, Vec3>(coordinates).ToArray()));
                rest = rest.Slice(2 + coordinates.Length);
            }
            return subjects.ToArray();
        }

        public ArcwayPath Build() => IsPolyline ? ArcwayPath.FromPolyline(Points) : ArcwayPath.FromCubics(Points);

        public void Dispose()
        {
            pins.ForEach(pin => pin.Free());
            Array.ForEach(Halves, half => half.Dispose());
            Baked.Dispose();
            Path.Dispose();
        }

        private void* Pin(Array items)
        {
            pins.Add(GCHandle.Alloc(items, GCHandleType.Pinned));
            return (void*)pins[^1].AddrOfPinnedObject();
        }

        /// <summary>As in through_c.c.</summary>
        public struct Source
        {
            public void* Points, Keys, Markers, Rolls, Gaps;
            public RawPath* Front, Back;
            public long PointCount, Segments;
        }
    }
}
