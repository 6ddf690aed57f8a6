using System;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using static Arcway.Tests.Shapes;

namespace Arcway.Tests
{
    internal static class MemoryTests
    {
        public static void TheGarbageCheckSeesOneSmallObject() =>
            Check.Throws<CheckFailed>(() => Check.NoGarbage(() => GC.KeepAlive(new object())));

        public static void QueriesMakeNoGarbage()
        {
            ArcwayPath path = Square().WithChannel(1, new[] { new PathKey(0, 1) });
            var probe = new ArcPath(new Point(0, 0), new Point(2, 0), new Point(4, 4), 64);
            var (point, window) = (V(1, 2, 3), new PathWindow(3, 2));
            Check.NoGarbage(() =>
            {
                _ = (probe.Evaluate(probe.Parameter(0.5)), path.Length, path.Bounds, path.Wrap(50), path.ShortestWay(1, 2));
                _ = (path.Position(1), path.Forward(1), path.Curvature(1), path.Frame(1), path.Pose(1), path.Parameter(1));
                _ = (path.DistanceAtParameter(1), path.PositionAtParameter(1), path.KnotDistance(1), path.Channel(1, 1));
                _ = (path.IsGap(1), path.Nearest(point), path.Nearest(point, window), path.ToWorld(path.ToCoordinates(point)));
                _ = (path.TryReach(1, 2, out _), path.TryReach(1, 99, out _), path.LookAt(1, point), path.LookAlong(1, 1, 1));
                _ = path.Crossings(new PathPlane(point, point), stackalloc Crossing[4]) + path.Markers(stackalloc Marker[1]);
                _ = path.MeshDistances(0.1, 0, stackalloc double[8]);

                ReadOnlySpan<double> distances = stackalloc double[] { 1, 2 };
                path.Positions(distances, stackalloc Vec3[2]);
                path.Forwards(distances, stackalloc Vec3[2]);
                path.Curvatures(distances, stackalloc Vec3[2]);
                path.Parameters(distances, stackalloc double[2]);
                path.Frames(distances, stackalloc Frame[2]);
                path.Poses(distances, stackalloc PathPose[2]);
                path.Positions(distances, stackalloc float[6]);
                path.Poses(distances, stackalloc float[14]);
                path.Nearest(stackalloc[] { point }, stackalloc Nearest[1]);
            });
        }

        public static void ADisposedPathThrows()
        {
            ArcwayPath path = Line();
            path.Dispose();
            path.Dispose();
            Check.True(path.IsDisposed);
            Check.Throws<ObjectDisposedException>(() => _ = path.Length);
            Check.Throws<ObjectDisposedException>(() => path.Position(0));
            Check.Throws<ObjectDisposedException>(() => path.Positions(new double[1], new Vec3[1]));
            Check.Throws<ObjectDisposedException>(() => path.Reversed());
            Check.Throws<ObjectDisposedException>(() => ArcwayPath.Join(new[] { path }));
        }

        public static void ThreadsShareAPathAndKeepTheirOwnErrors()
        {
            ArcwayPath path = Line(100);
            Parallel.For(1, 100, i =>
            {
                Check.Near(path.Position(i), V(0, 0, i));
                Check.Throws<ArgumentOutOfRangeException>(() => path.Position(-i), $"is -{i}.0,");
            });
        }

        public static void ACollectionInTheMiddleOfACallFreesAndMovesNothing()
        {
            Vec3[] points = Enumerable.Range(0, 2000).Select(i => V(0, 0, i)).ToArray();
            for (int calls = 0, duringCall = 0; duringCall < 10; calls++)
            {
                Check.True(calls < 200, "collections fall in the middle of calls");
                Vec3[] asked = Enumerable.Range(0, 200000).Select(i => V(1, 0, i % 1999)).ToArray();
                var (found, watch) = (new Nearest[asked.Length], new WeakReference(null));
                Task call = Task.Run(() => Watched(ArcwayPath.FromPolyline(points), watch).Nearest(asked, found));
                while (!call.IsCompleted)
                {
                    // Results are written in order, so these two show how far the call has got.
                    bool hadBegun = Volatile.Read(ref found[0].Gap) != 0;
                    Collect();
                    bool isAlive = watch.IsAlive;
                    if (!hadBegun || Volatile.Read(ref found[^1].Gap) != 0)
                        continue;
                    Check.True(isAlive, "the path outlives a call that holds its only reference");
                    duringCall++;
                }
                call.Wait();
                for (int i = 0; i < found.Length; i += 997)
                    Check.Near(found[i].Position, V(0, 0, i % 1999));
            }
        }

        public static void AMillionUndisposedPathsLeakNothing()
        {
            const int Rounds = 100, PathsPerRound = 10000;
            var options = new PathOptions { Orientation = PathOrientation.None };
            Vec3[] ends = { V(0, 0, 0), V(0, 0, 1) };
            long BytesAfter(int rounds)
            {
                for (int round = 0; round < rounds; round++, Collect())
                {
                    for (int i = 0; i < PathsPerRound; i++)
                        ArcwayPath.FromPolyline(ends, options);
                }
                using var process = Process.GetCurrentProcess();
                return process.WorkingSet64;
            }
            long settled = BytesAfter(5), growth = BytesAfter(Rounds) - settled;
            // The smallest allocation takes 32 bytes, and a path about 1,000.
            Check.True(growth < 32L * Rounds * PathsPerRound, $"{growth} bytes is under 32 a path");
        }

#if NET
        // Mono ignores memory pressure.
        public static void LargePathsAreCollectedWithoutBeingAsked()
        {
            Vec3[] points = Enumerable.Range(0, 10000).Select(i => V(0, 0, i)).ToArray();
            var first = new WeakReference(ArcwayPath.FromPolyline(points));
            for (long bytes = 0; first.IsAlive; bytes += ArcwayPath.FromPolyline(points).MemoryBytes)
                Check.True(bytes < 1 << 30, "a collection comes before a gigabyte is dropped");
        }

        public static void AttachingToALargePathForcesNoCollections()
        {
            ArcwayPath path = ArcwayPath.FromWaypoints(Enumerable.Range(0, 20000).Select(i => V(i % 3, 0, i * 5)).ToArray());
            path = path.WithMarkers(Enumerable.Range(0, 500000).Select(i => new Marker(i * 0.1, 1)).ToArray());
            Check.True(path.MemoryBytes > 10 << 20);
            Collect();
            int before = GC.CollectionCount(2);
            for (int i = 0; i < 100; i++)
                path = path.WithChannel(1, new[] { new PathKey(0, i) }).WithGaps(new[] { new Gap(0, i) });
            Check.True(GC.CollectionCount(2) - before <= 2, $"{GC.CollectionCount(2) - before} full collections is at most 2");
        }
#endif

        private static ArcwayPath Watched(ArcwayPath path, WeakReference watch)
        {
            watch.Target = path;
            return path;
        }

        private static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
