#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Arcway
{
    /// <summary>The checks on spans that native code, which sees only pointers, cannot make.</summary>
    internal static class Buffers
    {
        /// <summary>The number of inputs, if <paramref name="results"/> has room for one result each.</summary>
        internal static nuint Count<TIn, TOut>(ReadOnlySpan<TIn> inputs, Span<TOut> results)
            where TIn : unmanaged where TOut : unmanaged => Count(inputs, results, 1, 1);

        /// <summary>The same for results of <paramref name="width"/> items that start <paramref name="stride"/> apart.</summary>
        internal static nuint Count<TIn, TOut>(ReadOnlySpan<TIn> inputs, Span<TOut> results, int width, int stride)
            where TIn : unmanaged where TOut : unmanaged
        {
            if (stride < width)
                throw new ArgumentOutOfRangeException(nameof(stride), stride, $"The stride must be at least {width}.");
            long needed = inputs.IsEmpty ? 0 : (inputs.Length - 1L) * stride + width;
            if (results.Length < needed)
                throw new ArgumentException($"results has {results.Length} items, but needs {needed}.", nameof(results));
            if (MemoryMarshal.AsBytes(inputs).Overlaps(MemoryMarshal.AsBytes(results.Slice(0, (int)needed))))
                throw new ArgumentException("results overlaps the input.", nameof(results));
            return (nuint)inputs.Length;
        }
    }
}
