using System;
using System.Linq;
using System.Numerics;
using static Arcway.Tests.Shapes;

namespace Arcway.Tests
{
    internal static class BakedTests
    {
        public static void ABakedPathOutlivesItsPathAndKeepsItsCorners()
        {
            ArcwayPath square = Square();
            using BakedPath baked = square.Bake(1e-3, V(0, 2, 0), 1e-2);
            square.Dispose();
            Check.Equal((baked.Tolerance, baked.Origin, baked.AngleTolerance), (1e-3, V(0, 2, 0), 1e-2));
            Check.Close(baked.Length, 40);
            Check.Near(baked.Position(15), V(5, -2, 10), 1e-3);
            Check.Near(Vector3.Transform(Vector3.UnitZ, baked.Pose(10 - 1e-9).Rotation), V(0, 0, 1), 1e-2);
            Check.Near(Vector3.Transform(Vector3.UnitZ, baked.Pose(10 + 1e-9).Rotation), V(1, 0, 0), 1e-2);
            uint[] data = baked.CopyData();
            Check.Equal(BitConverter.Int32BitsToSingle((int)data[6]), 40f);
            Check.True(data.Length % 4 == 0 && 4 * data.Length <= baked.MemoryBytes);
        }

        public static void BatchesHaveTheBitsOfSingleCallsAndMakeNoGarbage()
        {
            using BakedPath baked = Parabola().Bake();
            double[] distances = Enumerable.Range(0, 131).Select(i => i * 37 % 131 / 23.0).ToArray();
            var (poses, positions, floats) = (new BakedPose[131], new Vector3[131], new float[8 * 131]);
            Check.NoGarbage(() =>
            {
                _ = (baked.Pose(1), baked.Position(1));
                baked.Poses(distances, poses);
                baked.Positions(distances, positions);
                baked.Poses(distances, floats, stride: 8);
            });
            Check.Sequence(poses, distances.Select(baked.Pose));
            Check.Sequence(positions, distances.Select(baked.Position));
            Check.Equal((floats[8 + 6], floats[8 + 7]), (poses[1].Rotation.W, 0f));
        }

        public static void ACrowdPosesFromABakedPath()
        {
            ArcwayPath line = Line(), flat = Parabola(new PathOptions { Axes = Axes.PlaneYUp });
            var (crowd, floats) = (new[] { new Follower(line) { Speed = 3, Offset = 2 } }, new float[7]);
            line.Bake(origin: V(0, 1, 0)).AdvanceCrowd(line, crowd, 1, floats);
            Check.Near(V(floats[0], floats[1], floats[2]), V(2, -1, 3), 1e-4);
            Check.Throws<ArgumentException>(() => flat.Bake().AdvanceCrowd(line, crowd, 1, floats), "another path");
            crowd[0] = new Follower(flat) { Speed = ParabolaDistance(0.5) };
            flat.Bake().AdvanceCrowd2D(flat, crowd, 1, floats);
            Check.Near(V(floats[0], floats[1], floats[3]), V(2, 1, Math.Sqrt(0.5)), 1e-3);
        }

        public static void BadArgumentsAndADisposedPathThrow()
        {
            BakedPath baked = Line().Bake();
            Check.Throws<ArgumentException>(() => Line().Bake(1e-20), "tolerance");
            Check.Throws<ArgumentException>(() => baked.Poses(new[] { 1.0, 2 }, new float[13]), "needs 14");
            Check.Throws<ArgumentOutOfRangeException>(() => baked.Poses(new[] { 1.0, 11 }, new float[14]), "distances[1]");
            baked.Dispose();
            baked.Dispose();
            Check.True(baked.IsDisposed);
            Check.Throws<ObjectDisposedException>(() => baked.Pose(0));
            Check.Throws<ObjectDisposedException>(() => baked.CopyData());
        }
    }
}
