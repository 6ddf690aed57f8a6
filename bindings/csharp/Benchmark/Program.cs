using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Arcway.Benchmark
{
    internal static class Program
    {
        private static void Main(string[] files)
        {
            string runtime = RuntimeInformation.FrameworkDescription.Split('(')[0].Trim();
            Console.WriteLine($"\n## {runtime}\n");
            var summary = new List<string>();
            if (files.Length == 0)
            {
                ProbeComparison.Print();
                summary.Add(Time("track64", Subject.Track64(), secondsPerRow: 0.4));
                City.Print(secondsPerRow: 0.4);
            }
            foreach (string file in files)
                summary.Add(Time(Path.GetFileNameWithoutExtension(file), Subject.Read(file), secondsPerRow: 0.1));

            Console.WriteLine($"\n| single queries on {runtime} | median C# minus C, ns | worst | which |\n|---|---|---|---|");
            summary.ForEach(Console.WriteLine);
        }

        /// <summary>Prints the table of one input, and returns its line of the summary.</summary>
        private static string Time(string name, Subject[] subjects, double secondsPerRow)
        {
            Console.WriteLine($"\n| {name} | ns for | C# | C | C# minus C |\n|---|---|---|---|---|");
            var survey = new Survey(subjects, secondsPerRow);
            Operations.Queries(survey);
            Operations.Batches(survey);
            Operations.Steps(survey);
            Operations.WholePaths(survey);
            Array.ForEach(subjects, subject => subject.Dispose());

            var extras = survey.Extras.OrderBy(extra => extra.Nanoseconds).ToList();
            return $"| {name} | {extras[extras.Count / 2].Nanoseconds:F1} | {extras[^1].Nanoseconds:F1} | {extras[^1].Name} |";
        }
    }
}
