using System;
using static Arcway.Tests.Shapes;

namespace Arcway.Tests
{
    internal static class BuildTests
    {
        private static readonly Vec3[] Corner = { V(0, 0, 0), V(1, 0, 0), V(1, 0, 1) };

        public static void CubicsAndKnotsGiveTheLengthOfACusp()
        {
            var cubics = ArcwayPath.FromCubics(new[] { V(0, 0, 0), V(1, 0, 1), V(0, 0, 1), V(1, 0, 0) });
            var knots = ArcwayPath.FromKnots(new[] { new Knot(V(0, 0, 0), handleOut: V(1, 0, 1)), new Knot(V(1, 0, 0), V(-1, 0, 1)) });
            foreach (ArcwayPath path in new[] { cubics, knots })
            {
                Check.Close(path.Length, 2 * Math.Sqrt(2) - 1);
                Check.Near(path.Position(path.Length / 2), V(0.5, 0, 0.75));
            }
        }

        public static void APathReportsItsFacts()
        {
            ArcwayPath square = Square(), bare = Line(10, new PathOptions { Orientation = PathOrientation.None, Axes = Axes.Godot });
            Check.Close(square.Length, 40);
            Check.Equal((square.IsClosed, square.HasFrames, square.KnotCount, square.Axes), (true, true, 4, Axes.Unity));
            Check.Equal((bare.IsClosed, bare.HasFrames, bare.KnotCount, bare.Axes), (false, false, 2, Axes.Godot));
            Check.Equal((square.Bounds.Min, square.Bounds.Max), (V(0, 0, 0), V(10, 0, 10)));
            Check.Equal(square.Tolerance, 1e-6);
            Check.True(square.Version == Square().Version && square.Version != bare.Version && square.MemoryBytes > bare.MemoryBytes);
        }

        public static void SmoothingAndAlphaShapeWaypoints()
        {
            Vec3[] uneven = { V(0, 0, 0), V(4, 0, 0), V(4, 0, 1) };
            Vec3 ForwardAtMiddle(double alpha)
            {
                var path = ArcwayPath.FromWaypoints(uneven, new PathOptions { Alpha = alpha });
                return path.Forward(path.KnotDistance(1));
            }
            Check.Near(ForwardAtMiddle(0), V(4, 0, 1) * (1 / Math.Sqrt(17)));
            Check.Near(ForwardAtMiddle(1), V(1, 0, 4) * (1 / Math.Sqrt(17)));
            Check.Close(ArcwayPath.FromWaypoints(Corner).Nearest(Corner[1]).Gap, 0);
            Check.True(ArcwayPath.FromWaypoints(Corner, new PathOptions { Smoothing = Smoothing.Midpoints }).Nearest(Corner[1]).Gap > 0.1);
        }

        public static void ATransformAppliesBeforeMeasuring()
        {
            var stretch = new Affine(V(10, 0, 0), V(0, 1, 0), V(0, 0, 1), V(0, 5, 0));
            var path = ArcwayPath.FromPolyline(Corner, new PathOptions { Transform = stretch });
            Check.Close(path.Length, 11);
            Check.Near(path.Position(10.5), V(10, 5, 0.5));
        }

        public static void AToleranceIsMetOrRefused()
        {
            ArcwayPath path = Parabola(new PathOptions { Tolerance = 1e-10, Vectors = Vectors.Baseline });
            Check.Near(path.Position(ParabolaDistance(0.3)), V(1.2, 0.36, 0), 1e-10);
            Check.Throws<ArgumentException>(() => Parabola(new PathOptions { Tolerance = 1e-20 }), "cannot be met");
        }

        public static void OrientationsTakeTheirUpsAndRotations()
        {
            Vec3 x = V(1, 0, 0), y = V(0, 1, 0);
            var facingX = new Quat(0, Math.Sqrt(0.5), 0, Math.Sqrt(0.5));
            Check.Near(Line(10, new PathOptions { Orientation = PathOrientation.Transport, StartUp = x }).Frame(5).Up, x, 1e-4);
            Check.Near(Line(10, new PathOptions { Orientation = PathOrientation.Aligned, Ups = new[] { y, x } }).Frame(10).Up, x, 1e-4);
            var free = new PathOptions { Orientation = PathOrientation.Free, Rotations = new[] { Quat.Identity, facingX } };
            Check.Near(Line(10, free).Frame(10).Forward, x, 1e-4);
            Check.Close(Parabola(new PathOptions { Orientation = PathOrientation.Yaw }).Frame(3).Up.Y, 1);
            free.Ups = new[] { y };
            Check.Throws<ArgumentException>(() => Line(10, free), "differ in length");
        }

        public static void EachFailureThrowsItsKindOfException()
        {
            var notFinite = Check.Throws<ArgumentOutOfRangeException>(
                () => ArcwayPath.FromPolyline(new[] { V(0, 0, 0), V(double.NaN, 0, 0) }), "points[1] is not finite");
            Check.Equal(notFinite.ParamName, "points");
            Check.Equal(Check.Throws<ArgumentOutOfRangeException>(() => Line().Position(11)).ParamName, "distance");
            Check.Throws<ArgumentOutOfRangeException>(() => Line().KnotDistance(-1), "knot");
            Check.Throws<ArgumentException>(() => ArcwayPath.FromCubics(Corner), "3 items");
            Check.Throws<ArgumentException>(() => ArcwayPath.FromWaypoints(null));
            Check.Throws<ArgumentException>(() => Line(0), "no length");
            Check.Throws<ArgumentException>(() => Line(1, new PathOptions { Axes = (Axes)99 }), "options.axes");
            ArcwayPath bare = Line(1, new PathOptions { Orientation = PathOrientation.None });
            Check.Equal(Check.Throws<ArcwayException>(() => bare.Frame(0)).Status, Status.ErrorNoFrames);
        }

        public static void AnotherVersionOfTheLibraryIsRefused()
        {
            Version assembly = typeof(ArcwayPath).Assembly.GetName().Version!;
            Library.Require((uint)assembly.Major, (uint)assembly.Minor);
            Check.Throws<ArcwayException>(() => Library.Require(Native.VersionMajor + 1, 0), "does not match the library");
        }
    }
}
