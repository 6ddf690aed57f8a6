using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Arcway.Tests
{
    internal sealed class CheckFailed : Exception
    {
        public CheckFailed(string message) : base(message)
        {
        }
    }

    /// <summary>Assertions. Each takes what happened first, and then what should have.</summary>
    internal static class Check
    {
        public static void True(bool condition, string claim = "the condition", [CallerLineNumber] int line = 0)
        {
            if (!condition)
                throw new CheckFailed($"line {line}: not so: {claim}");
        }

        public static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0) =>
            True(EqualityComparer<T>.Default.Equals(actual, expected), $"{actual} is {expected}", line);

        public static void Sequence<T>(IEnumerable<T> actual, IEnumerable<T> expected, [CallerLineNumber] int line = 0) =>
            True(actual.SequenceEqual(expected), $"[{string.Join(", ", actual)}] is [{string.Join(", ", expected)}]", line);

        public static void Close(double actual, double expected, double tolerance = 1e-6, [CallerLineNumber] int line = 0) =>
            True(Math.Abs(actual - expected) <= tolerance, $"{actual:R} is within {tolerance} of {expected:R}", line);

        public static void Near(Vec3 actual, Vec3 expected, double tolerance = 1e-6, [CallerLineNumber] int line = 0) =>
            True((actual - expected).Length <= tolerance, $"{actual} is within {tolerance} of {expected}", line);

        /// <summary>Fails unless exactly this type is thrown, with these words in its message.</summary>
        public static T Throws<T>(Action action, string words = "", [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown) when (thrown.GetType() == typeof(T))
            {
                True(thrown.Message.Contains(words), $"\"{thrown.Message}\" says \"{words}\"", line);
                return thrown;
            }
            throw new CheckFailed($"line {line}: no {typeof(T).Name} was thrown");
        }

        /// <summary>Fails if the action makes garbage once it has warmed up.</summary>
        public static void NoGarbage(Action action, [CallerLineNumber] int line = 0)
        {
            action();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 100; i++)
                action();
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            True(bytes == 0, $"{bytes} bytes of garbage is none", line);
        }
    }
}
