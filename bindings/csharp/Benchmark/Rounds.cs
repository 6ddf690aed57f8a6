using System;
using System.Diagnostics;
using System.Linq;

namespace Arcway.Benchmark
{
    internal static class Rounds
    {
        public const int MostQueries = 4096;
        private const int FewestRounds = 2, MostRounds = 1000;

        /// <summary>
        /// Each method's least time for a round, in nanoseconds. Short rounds take turns, so that a change in the
        /// machine's speed favours none. Every method meets the same seeds, but far apart, so that none runs on
        /// inputs that a cache or a branch predictor has just learnt.
        /// </summary>
        public static double[] Time(double seconds, Action<int> makeInputs, params Func<double>[] methods)
        {
            double[] least = methods.Select(_ => double.MaxValue).ToArray();
            void Round(int round, int rounds)
            {
                for (int i = 0; i < methods.Length; i++)
                {
                    makeInputs((round + i * rounds / methods.Length) % rounds);
                    least[i] = Math.Min(least[i], Nanoseconds(methods[i]));
                }
            }
            double first = Nanoseconds(() =>
            {
                Round(0, 1);
                return 0;
            });
            int count = (int)Math.Min(seconds * 1e9 / first, MostRounds);
            for (int round = 0; round < Math.Max(count, FewestRounds - 1); round++)
                Round(round, Math.Max(count, 1));
            return least;
        }

        public static double Nanoseconds(Func<double> method)
        {
            long start = Stopwatch.GetTimestamp();
            method();
            return (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency;
        }
    }
}
