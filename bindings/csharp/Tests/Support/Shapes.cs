namespace Arcway.Tests
{
    /// <summary>Paths whose answers are known in closed form.</summary>
    internal static class Shapes
    {
        public static Vec3 V(double x, double y, double z) => new Vec3(x, y, z);

        /// <summary>From the origin along +Z, so right is +X and up is +Y.</summary>
        public static ArcwayPath Line(double length = 10, PathOptions? options = null) =>
            ArcwayPath.FromPolyline(new[] { V(0, 0, 0), V(0, 0, length) }, options);

        /// <summary>A closed, level square of side 10 that starts along +Z and turns right.</summary>
        public static ArcwayPath Square() => ArcwayPath.FromPolyline(
            new[] { V(0, 0, 0), V(0, 0, 10), V(10, 0, 10), V(10, 0, 0) }, new PathOptions { Closed = true });

        /// <summary>The parabola (4t, 4t², 0).</summary>
        public static ArcwayPath Parabola(PathOptions? options = null) =>
            ArcwayPath.FromQuadratics(new[] { V(0, 0, 0), V(2, 0, 0), V(4, 4, 0) }, options);

        /// <summary>The parabola's arc length up to t.</summary>
        public static double ParabolaDistance(double t) => 2 * t * System.Math.Sqrt(1 + 4 * t * t) + System.Math.Asinh(2 * t);
    }
}
