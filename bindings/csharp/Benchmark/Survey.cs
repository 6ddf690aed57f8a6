using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Arcway.Benchmark
{
    /// <summary>Times an operation from C# and from C on a set of paths, and prints its row.</summary>
    internal sealed unsafe class Survey
    {
        /// <summary>Long enough that the clock's own cost does not show.</summary>
        private const double LeastRoundNanoseconds = 1e6;

        private readonly Subject[] subjects;
        private readonly double secondsPerRow;
        private readonly Input[] inputs = new Input[Rounds.MostQueries];
        private readonly ArcwayPath[] paths = new ArcwayPath[Rounds.MostQueries];
        private readonly BakedPath[] baked = new BakedPath[Rounds.MostQueries];
        private int count;

        public Survey(Subject[] subjects, double secondsPerRow) => (this.subjects, this.secondsPerRow) = (subjects, secondsPerRow);

        // A call through this is not inlined, so the runtime cannot share one P/Invoke's set-up across the loop.
        public delegate double Query(ArcwayPath path, in Input input);

        /// <summary>C# minus C, for each single query so far.</summary>
        public List<(string Name, double Nanoseconds)> Extras { get; } = new List<(string, double)>();

        /// <summary>The baked form of each input's path.</summary>
        public BakedPath[] Baked => baked;

        /// <summary>One call for each input, on a path picked at random.</summary>
        public void Single(string name, Query query) => Extras.Add((name, Step(name, new byte[1], null, query)));

        /// <summary>The same, with a state for each input, which <paramref name="start"/> makes afresh each round.</summary>
        public double Step<T>(string name, T[] states, Func<ArcwayPath, double, T>? start, Query query) where T : unmanaged
        {
            double InCSharp()
            {
                var (on, asked, sum) = (paths, inputs, 0.0);
                for (int i = 0, end = count; i < end; i++)
                    sum += query(on[i], asked[i]);
                return sum;
            }
            void MakeInputs(int seed) => Scatter(seed, false, states, start);
            // Slow operations get fewer inputs, so that rounds stay short.
            for (count = 1; count < inputs.Length; count *= 2)
            {
                MakeInputs(0);
                InCSharp();
                if (Rounds.Nanoseconds(InCSharp) > LeastRoundNanoseconds)
                    break;
            }
            return Row(name, "a call", count, states, MakeInputs, InCSharp);
        }

        /// <summary>One call for all the inputs, which are on one path picked at random.</summary>
        public void Batch<T>(string name, T[] states, Func<ArcwayPath, double, T> start, Func<ArcwayPath, double> call) where T : unmanaged
        {
            count = inputs.Length;
            Row(name, "an item", count, states, seed => Scatter(seed, true, states, start), () => call(paths[0]));
        }

        /// <summary>One call for each path, or for as many as a round holds.</summary>
        public void Whole(string name, Func<Subject, double> call)
        {
            Subject[] some = subjects.Take(inputs.Length).ToArray();
            count = some.Length;
            for (int i = 0; i < count; i++)
                inputs[i] = new Input { Path = some[i].Path.Pointer, Distance = some[i].Path.Length };
            Subject.Source[] sources = some.Select(subject => subject.ForC).ToArray();
            Row(name, "a segment", some.Sum(subject => subject.Segments), sources, _ => { }, () => some.Aggregate(0.0, (sum, subject) => sum + call(subject)));
        }

        /// <summary>A round over states that the caller makes, and over the paths that they are on, if any.</summary>
        public void Given<T>(string name, string unit, int items, T[] states, Action<int> makeInputs, Func<double> round, ArcwayPath[]? on = null)
            where T : unmanaged
        {
            count = items;
            for (int i = 0; i < count; i++)
                inputs[i] = new Input { Path = on == null ? null : on[i].Pointer };
            Row(name, unit, count, states, makeInputs, round);
        }

        [DllImport("through_c")]
        private static extern double through_c(string name, Input* inputs, int count, void* states);

        private double Row<T>(string name, string unit, int units, T[] states, Action<int> makeInputs, Func<double> inCSharp) where T : unmanaged
        {
            double InC()
            {
                fixed (Input* first = inputs)
                fixed (T* state = states)
                    return through_c(name, first, count, state);
            }
            double Answer(Func<double> method)
            {
                makeInputs(0);
                return method();
            }
            if (Answer(inCSharp) != Answer(InC))
                throw new InvalidOperationException($"{name} has different answers in C# and in C.");
            double[] times = Rounds.Time(secondsPerRow, makeInputs, inCSharp, InC).Select(time => time / units).ToArray();
            Console.WriteLine($"| {name} | {unit} | {times[0]:F1} | {times[1]:F1} | {times[0] - times[1]:F1} |");
            return times[0] - times[1];
        }

        private void Scatter<T>(int seed, bool onOnePath, T[] states, Func<ArcwayPath, double, T>? start)
        {
            var random = new Random(seed);
            double Aside() => 10 * random.NextDouble() - 5;
            for (int i = 0; i < count; i++)
            {
                Subject subject = subjects[random.Next(subjects.Length)];
                ArcwayPath path = paths[i] = onOnePath && i > 0 ? paths[0] : subject.Path;
                baked[i] = onOnePath && i > 0 ? baked[0] : subject.Baked;
                double distance = random.NextDouble() * path.Length;
                inputs[i] = new Input
                {
                    Path = path.Pointer,
                    Baked = baked[i].Pointer,
                    Index = i,
                    Distance = distance,
                    Parameter = random.NextDouble() * subject.Segments,
                    Point = path.Position(distance) + new Vec3(Aside(), Aside(), Aside()),
                };
                if (start != null)
                    states[i] = start(path, distance);
            }
        }

        /// <summary>As in through_c.c.</summary>
        public struct Input
        {
            public RawPath* Path;
            public RawBaked* Baked;
            public long Index;
            public double Distance, Parameter;
            public Vec3 Point;
        }
    }
}
