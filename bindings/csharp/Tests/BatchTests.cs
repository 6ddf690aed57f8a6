using System;
using System.Linq;
using System.Numerics;
using static Arcway.Tests.Shapes;

namespace Arcway.Tests
{
    internal static class BatchTests
    {
        private static readonly double[] Distances = Enumerable.Range(0, 131).Select(i => i * 37 % 131 / 23.0).ToArray();

        private delegate void Batch<T>(ReadOnlySpan<double> distances, Span<T> results);

        public static void BatchesHaveTheBitsOfSingleCalls()
        {
            ArcwayPath path = Parabola();
            Same(path.Positions, path.Position);
            Same(path.Forwards, path.Forward);
            Same(path.Curvatures, path.Curvature);
            Same(path.Parameters, path.Parameter);
            Same(path.Frames, path.Frame);
            Same(path.Poses, path.Pose);

            Vec3[] points = Distances.Select(d => V(d, 1, 1)).ToArray();
            var nearest = new Nearest[points.Length];
            path.Nearest(points, nearest);
            Check.Sequence(nearest, points.Select(point => path.Nearest(point)));
        }

        public static void FramesAndPosesMayBeWrittenInPlace()
        {
            ArcwayPath path = Parabola();
            path.Frame(2, out Frame frame);
            path.Pose(2, out PathPose pose);
            Check.Equal((frame, pose), (path.Frame(2), path.Pose(2)));
            Check.Throws<ArgumentOutOfRangeException>(() => path.Frame(-1, out _), "distance");
        }

        public static void FloatsAreRelativeToAnOriginAndSkipTheStride()
        {
            float[] floats = Enumerable.Repeat(9f, 15).ToArray();
            Line().Positions(new[] { 2.0, 4 }, floats.AsSpan(0, 7), stride: 4, origin: V(1, 0, 0));
            Check.Sequence(floats.Take(8), new[] { -1f, 0, 2, 9, -1, 0, 4, 9 });
            Line().Poses(new[] { 2.0, 4 }, floats, stride: 8);
            Check.Sequence(floats.Select(Math.Abs), new[] { 0f, 0, 2, 0, 0, 0, 1, 9, 0, 0, 4, 0, 0, 0, 1 });

            var vectors = new Vector3[2];
            Line().Positions(new[] { 2.0, 4 }, vectors);
            Check.Sequence(vectors, new[] { new Vector3(0, 0, 2), new Vector3(0, 0, 4) });
        }

        public static void BuffersThatDoNotFitAreRefused()
        {
            ArcwayPath path = Line();
            double[] two = { 1, 2 };
            Check.Throws<ArgumentException>(() => path.Positions(two, new Vec3[1]), "needs 2");
            Check.Throws<ArgumentException>(() => path.Poses(two, new float[13]), "needs 14");
            Check.Throws<ArgumentException>(() => path.Poses(two, new float[14], int.MaxValue), "needs");
            Check.Throws<ArgumentOutOfRangeException>(() => path.Positions(two, new float[6], 2), "at least 3");
            Check.Throws<ArgumentException>(() => path.Parameters(two, two), "overlaps");
            path.Positions(default, Span<Vec3>.Empty);
        }

        public static void ABadDistanceIsNamedAndWritesNothing()
        {
            var results = new Vec3[2];
            Check.Throws<ArgumentOutOfRangeException>(() => Line().Positions(new[] { 1.0, 11 }, results), "distances[1]");
            Check.Equal(results[0], default);
        }

        private static void Same<T>(Batch<T> batch, Func<double, T> single)
        {
            var results = new T[Distances.Length];
            batch(Distances, results);
            Check.Sequence(results, Distances.Select(single));
        }
    }
}
