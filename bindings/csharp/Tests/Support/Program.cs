using System;
using System.Linq;
using System.Reflection;

namespace Arcway.Tests
{
    /// <summary>
    /// Runs every public static method of every class whose name ends in "Tests". An argument keeps only
    /// the tests whose name contains it.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            var tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Select(method => (Name: $"{method.DeclaringType!.Name}.{method.Name}", Method: method))
                .Where(test => arguments.All(test.Name.Contains))
                .OrderBy(test => test.Name, StringComparer.Ordinal)
                .ToList();
            int passed = tests.Count(test => Passes(test.Name, test.Method)), failed = tests.Count - passed;
            Console.WriteLine($"{passed} passed, {failed} failed");
            return passed > 0 && failed == 0 ? 0 : 1;
        }

        private static bool Passes(string name, MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {name}: {failure.InnerException}");
                return false;
            }
        }
    }
}
