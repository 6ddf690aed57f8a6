using System;
using System.Runtime.CompilerServices;

namespace Arcway.Benchmark
{
    /// <summary>The probe's method: a cumulative chord table, a binary search, and linear interpolation of t.</summary>
    internal sealed class ChordTable
    {
        private readonly Point a, b, c;
        private readonly double[] sums;
        private readonly double length, step;

        public ChordTable(Point a, Point b, Point c, int segments)
        {
            (this.a, this.b, this.c, sums, step) = (a, b, c, new double[segments + 1], 1.0 / segments);
            for (int i = 1; i <= segments; i++)
                sums[i] = sums[i - 1] + Evaluate((i - 1) * step).Distance(Evaluate(i * step));
            length = sums[segments];
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Point Evaluate(double t)
        {
            double s = 1 - t;
            return a * (s * s) + b * (2 * s * t) + c * (t * t);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double Parameter(double fraction)
        {
            double distance = Distance(fraction);
            int low = 0, high = sums.Length - 1;
            while (high - low > 1)
            {
                int middle = (low + high) >> 1;
                if (sums[middle] <= distance)
                    low = middle;
                else
                    high = middle;
            }
            return InChord(low, distance);
        }

        /// <summary>The same search with no branch to mispredict and no bounds checks.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public unsafe double BranchFreeParameter(double fraction)
        {
            double distance = Distance(fraction);
            long low = 0, bits = BitConverter.DoubleToInt64Bits(distance);
            fixed (double* table = sums)
            {
                // Doubles that are not negative sort as their bits do.
                for (long left = sums.Length - 1, half; left > 1; left -= half)
                {
                    half = left >> 1;
                    low += half & ~((bits - ((long*)table)[low + half]) >> 63);
                }
            }
            return InChord((int)low, distance);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private double Distance(double fraction) =>
            fraction >= 0 && fraction <= 1 ? fraction * length : throw new ArgumentOutOfRangeException(nameof(fraction));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private double InChord(int chord, double distance) =>
            (chord + (distance - sums[chord]) / (sums[chord + 1] - sums[chord])) * step;
    }
}
