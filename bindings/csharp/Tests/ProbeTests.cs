using System;
using System.Linq;
using static Arcway.Tests.Shapes;

namespace Arcway.Tests
{
    internal static class ProbeTests
    {
        private static readonly Point A = new Point(0, 0), B = new Point(2, 0), C = new Point(4, 4);

        public static void ChordsGiveTheProbesTable()
        {
            var rows = new[]
            {
                (8, 5.911111941, 0.013436486), (16, 5.914606748, 0.003425417), (32, 5.915480272, 0.000864836),
                (64, 5.915698641, 0.000217283), (128, 5.915753233, 0.000054455),
            };
            foreach (var (segments, length, error) in rows)
            {
                var path = new ArcPath(A, B, C, segments);
                Check.Close(path.Length, length, 5e-10);
                Check.Close(WorstError(path), error, 5e-10);
            }
        }

        public static void SixtyFourChordsGiveTheProbesSteps()
        {
            var path = new ArcPath(A, B, C, 64);
            double At(int eighth) => ParabolaDistance(path.Parameter(eighth / 8.0));
            double[] steps = Enumerable.Range(0, 8).Select(i => At(i + 1) - At(i)).ToArray();
            Check.Close(path.Parameter(0.5), 0.610733366, 5e-10);
            Check.Close(steps.Min(), 0.739390, 5e-7);
            Check.Close(steps.Max(), 0.739678, 5e-7);
        }

        public static void TheDefaultMeetsTheClosedForm()
        {
            var path = new ArcPath(A, B, C);
            Check.Close(path.Length, 5.91577143017839);
            Check.Close(path.Parameter(0.5), 0.610738683, 2e-7);
            Check.Close(WorstError(path), 0);
            Check.Equal((path.Parameter(0), path.Parameter(1)), (0.0, 1.0));
        }

        public static void AnyCurveAgreesWithAChordTableAndNeverGoesBack()
        {
            var random = new Random(1);
            for (int round = 0; round < 300; round++)
            {
                double size = Math.Pow(10, random.Next(-4, 7));
                Point Any() => new Point(random.NextDouble() * 2 - 1, random.NextDouble() * 2 - 1) * size;
                int segments = round == 0 ? 4096 : random.Next(2, 100);
                var path = new ArcPath(Any(), Any(), Any(), segments);
                var sums = new double[segments + 1];
                for (int i = 1; i <= segments; i++)
                    sums[i] = sums[i - 1] + path.Evaluate((i - 1.0) / segments).Distance(path.Evaluate((double)i / segments));

                Check.Close(path.Length, sums[segments], 1e-12 * size);
                Check.Equal((path.Parameter(0), path.Parameter(1)), (0.0, 1.0));
                for (int i = 1; i < segments; i++)
                {
                    double fraction = sums[i] / sums[segments];
                    Check.Close(path.Parameter((sums[i] + sums[i + 1]) / 2 / sums[segments]), (i + 0.5) / segments, 1e-9);
                    for (int bits = -3; bits < 3; bits++)
                        Check.True(path.Parameter(Nudged(fraction, bits)) <= path.Parameter(Nudged(fraction, bits + 1)));
                }
            }
        }

        public static void EvaluateExtrapolatesAndPassesNaN()
        {
            var path = new ArcPath(A, B, C, 8);
            foreach (double t in new[] { -1, 0, 0.25, 1, 2 })
                Check.Equal(path.Evaluate(t), new Point(4 * t, 4 * t * t));
            Check.Equal(path.Evaluate(double.NaN), new Point(double.NaN, double.NaN));
        }

        public static void ABadCoordinateIsBlamedOnABeforeSegments()
        {
            foreach (double bad in new[] { double.NaN, double.PositiveInfinity, double.NegativeInfinity, 1000000.1, -1000000.1 })
            {
                foreach (Point point in new[] { new Point(bad, 0), new Point(0, bad) })
                {
                    Refused("a", () => new ArcPath(point, B, C, 1));
                    Refused("a", () => new ArcPath(A, point, C, 64));
                    Refused("a", () => new ArcPath(A, B, point));
                }
            }
            Check.Close(new ArcPath(new Point(-1e6, 0), A, new Point(1e6, 0), 2).Length, 2e6);
        }

        public static void SegmentsAndFractionsOutOfRangeAreRefused()
        {
            foreach (int segments in new[] { int.MinValue, -1, 0, 1, 4097 })
                Refused("segments", () => new ArcPath(A, B, C, segments));
            var path = new ArcPath(A, B, C, 2);
            foreach (double fraction in new[] { double.NaN, double.PositiveInfinity, -double.Epsilon, Nudged(1, 1) })
                Refused("fraction", () => path.Parameter(fraction));
        }

        public static void OnlyAChordOfNoLengthIsRefused()
        {
            Check.Throws<ArgumentException>(() => new ArcPath(B, B, B, 64));
            Check.Throws<ArgumentException>(() => new ArcPath(B, B, B));
            Check.Throws<ArgumentException>(() => new ArcPath(A, new Point(1, 0), A, 3));
            Check.Throws<ArgumentException>(() => new ArcPath(A, new Point(0.9e-10, 0), new Point(1.8e-10, 0), 2));
            Check.Close(new ArcPath(A, new Point(1.1e-10, 0), new Point(2.2e-10, 0), 2).Length, 2.2e-10, 1e-20);
            Check.Close(new ArcPath(A, new Point(1, 0), A, 4).Length, 1);
            Check.Close(new ArcPath(new Point(1e6, 0), new Point(1e6, 1e-9), new Point(1e6, 2e-9), 2).Length, 2e-9, 1e-20);
        }

        public static void APointBehavesAsARecord()
        {
            var point = new Point(X: 1, Y: 2);
            var (x, y) = point;
            Check.Equal((x, y), (1.0, 2.0));
            Check.True(point + new Point(2, 2) * 2 == new Point { X = 5, Y = 6 } && point != default);
            Check.Equal(point.Distance(new Point(4, 6)), 5);
            Check.Equal(point.ToString(), "Point { X = 1, Y = 2 }");
            Check.True(new Point(double.NaN, 0) == new Point(double.NaN, 0) && point.Equals((object)new Point(1, 2)));
            Check.Equal(new Point(0, 1).GetHashCode(), new Point(-0.0, 1).GetHashCode());
        }

        private static double Nudged(double value, int bits) =>
            BitConverter.Int64BitsToDouble(BitConverter.DoubleToInt64Bits(value) + bits);

        private static void Refused(string argument, Func<object> call) =>
            Check.Equal(Check.Throws<ArgumentOutOfRangeException>(() => call()).ParamName, argument);

        private static double WorstError(ArcPath path) => Enumerable.Range(0, 10001).Select(i => i / 10000.0)
            .Max(u => Math.Abs(ParabolaDistance(path.Parameter(u)) - u * ParabolaDistance(1)));
    }
}
