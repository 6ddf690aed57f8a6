using System;
using System.Diagnostics;
using System.Linq;

namespace Arcway.Benchmark
{
    internal static class Rounds
    {
        public const int Queries = 4096;
        private const int Count = 300;

        /// <summary>
        /// Each method's least time for a query, in nanoseconds. Short rounds take turns, so that a change in the
        /// machine's speed favours none. Inputs are fresh for each, so that no branch predictor learns them.
        /// </summary>
        public static double[] Time(Action refreshInputs, params Func<double>[] methods)
        {
            long[] least = methods.Select(_ => long.MaxValue).ToArray();
            for (int round = 0; round < Count; round++)
            {
                for (int i = 0; i < methods.Length; i++)
                {
                    refreshInputs();
                    long start = Stopwatch.GetTimestamp();
                    double sum = methods[i]();
                    least[i] = Math.Min(least[i], Stopwatch.GetTimestamp() - start);
                    if (double.IsNaN(sum))
                        throw new InvalidOperationException("A query failed.");
                }
            }
            return least.Select(ticks => ticks * 1e9 / Stopwatch.Frequency / Queries).ToArray();
        }
    }
}
