using System;
using System.Linq;

namespace Arcway.Benchmark
{
    /// <summary>Parameter then Evaluate, on the quadratic (0,0), (2,0), (4,4).</summary>
    internal static class ProbeComparison
    {
        private static readonly double[] Fractions = new double[Rounds.MostQueries];

        public static void Print()
        {
            Point a = new Point(0, 0), b = new Point(2, 0), c = new Point(4, 4);
            var (table, chords, exact) = (new ChordTable(a, b, c, 64), new ArcPath(a, b, c, 64), new ArcPath(a, b, c));
            var rows = new (string Name, Func<double, double> Parameter, Func<double> Run)[]
            {
                ("chord table in C#, 64 segments", table.Parameter, () => Run(table)),
                ("the same, with a branch-free search", table.BranchFreeParameter, () => RunBranchFree(table)),
                ("ArcPath, 64 segments", chords.Parameter, () => Run(chords)),
                ("ArcPath, default tolerance", exact.Parameter, () => Run(exact)),
            };
            // Compiling them would make the first round seem slow, and so cut the number of rounds.
            Array.ForEach(rows, row => row.Run());
            static void MakeInputs(int seed)
            {
                var random = new Random(seed);
                for (int i = 0; i < Fractions.Length; i++)
                    Fractions[i] = random.NextDouble();
            }
            double[] times = Rounds.Time(2, MakeInputs, rows.Select(row => row.Run).ToArray());

            Console.WriteLine("| Parameter then Evaluate | ns | speed | worst error |\n|---|---|---|---|");
            foreach (var (row, time) in rows.Zip(times, (row, time) => (row, time)))
                Console.WriteLine($"| {row.Name} | {time / Fractions.Length:F1} | {times[0] / time:F1}x | {WorstError(row.Parameter):0.0e0} |");
        }

        private static double WorstError(Func<double, double> parameter)
        {
            static double Distance(double t) => 2 * t * Math.Sqrt(1 + 4 * t * t) + Math.Asinh(2 * t);
            return Enumerable.Range(0, 10001).Max(i => Math.Abs(Distance(parameter(i / 1e4)) - i / 1e4 * Distance(1)));
        }

        private static double Run(ChordTable table)
        {
            Point sum = default;
            foreach (double fraction in Fractions)
                sum += table.Evaluate(table.Parameter(fraction));
            return sum.X + sum.Y;
        }

        private static double RunBranchFree(ChordTable table)
        {
            Point sum = default;
            foreach (double fraction in Fractions)
                sum += table.Evaluate(table.BranchFreeParameter(fraction));
            return sum.X + sum.Y;
        }

        private static double Run(ArcPath path)
        {
            Point sum = default;
            foreach (double fraction in Fractions)
                sum += path.Evaluate(path.Parameter(fraction));
            return sum.X + sum.Y;
        }
    }
}
