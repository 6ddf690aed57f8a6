using System;
using System.Runtime.InteropServices;

namespace Arcway.Benchmark
{
    internal static class Program
    {
        private static void Main()
        {
            Console.WriteLine($"\n{RuntimeInformation.FrameworkDescription}\n");
            ProbeComparison.Print();
            Console.WriteLine();
            QueryCosts.Print();
        }
    }
}
