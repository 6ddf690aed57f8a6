#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Arcway
{
    /// <summary>
    /// One 2D quadratic Bézier, read by fraction of its length. It needs no disposing.
    /// For anything more, use <see cref="ArcwayPath"/>.
    /// </summary>
    public class ArcPath
    {
        private const double MaxCoordinate = 1e6;
        private const int MinSegments = 2, MaxSegments = 4096;

        private readonly Point a, b, c;
        private readonly ArcwayPath path;

        /// <summary>Measures the curve to the default tolerance, 1e-6.</summary>
        /// <exception cref="ArgumentOutOfRangeException">A coordinate is not finite or is past ±1e6.</exception>
        /// <exception cref="ArgumentException">The curve has no length.</exception>
        public ArcPath(Point a, Point b, Point c) : this(a, b, c, (int?)null)
        {
        }

        /// <summary>Measures the curve by <paramref name="segments"/> chords between equal steps of t.</summary>
        /// <exception cref="ArgumentOutOfRangeException">
        /// A coordinate is not finite or is past ±1e6, or <paramref name="segments"/> is outside 2 to 4096.
        /// </exception>
        /// <exception cref="ArgumentException">A chord is 1e-10 or shorter.</exception>
        public ArcPath(Point a, Point b, Point c, int segments) : this(a, b, c, (int?)segments)
        {
        }

        private ArcPath(Point a, Point b, Point c, int? segments)
        {
            if (!InRange(a) || !InRange(b) || !InRange(c))
                throw new ArgumentOutOfRangeException(nameof(a), "Every coordinate must be finite and within ±1e6.");
            if (segments < MinSegments || segments > MaxSegments)
                throw new ArgumentOutOfRangeException(nameof(segments), segments, "There must be 2 to 4096 segments.");

            (this.a, this.b, this.c) = (a, b, c);
            ReadOnlySpan<Vec3> controls = stackalloc[] { new Vec3(a.X, a.Y), new Vec3(b.X, b.Y), new Vec3(c.X, c.Y) };
            var options = new PathOptions { Chords = segments ?? 0, Orientation = PathOrientation.None };
            path = ArcwayPath.FromQuadratics(controls, options);
        }

        /// <summary>The length as measured.</summary>
        public double Length => path.Length;

        /// <summary>The curve's point at <paramref name="t"/>. Outside 0 to 1 it extrapolates.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Point Evaluate(double t)
        {
            double s = 1 - t;
            return a * (s * s) + b * (2 * s * t) + c * (t * t);
        }

        /// <summary>The t at a fraction of the length: exactly 0 at 0, and 1 at 1.</summary>
        /// <exception cref="ArgumentOutOfRangeException">The fraction is not finite or is outside 0 to 1.</exception>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double Parameter(double fraction)
        {
            if (!(fraction >= 0 && fraction < 1))
                return AtEnd(fraction);
            return path.Parameter(fraction * path.Length);
        }

        private static double AtEnd(double fraction) => fraction == 1
            ? 1
            : throw new ArgumentOutOfRangeException(nameof(fraction), fraction, "The fraction must be from 0 to 1.");

        private static bool InRange(Point point) =>
            Math.Abs(point.X) <= MaxCoordinate && Math.Abs(point.Y) <= MaxCoordinate;
    }
}
