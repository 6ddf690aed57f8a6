#nullable enable
using System;
using System.Threading;

namespace Arcway
{
    /// <summary>Native memory that the collector has been told of, until the last path that holds it is freed.</summary>
    internal sealed class MemoryPressure
    {
        private readonly long bytes;
        private int holders = 1;

        internal MemoryPressure(ulong bytes)
        {
            // The runtime refuses 0, and more than this in a 32-bit process.
            this.bytes = (long)Math.Clamp(bytes, 1, int.MaxValue);
            GC.AddMemoryPressure(this.bytes);
        }

        internal MemoryPressure Share()
        {
            Interlocked.Increment(ref holders);
            return this;
        }

        internal void Release()
        {
            if (Interlocked.Decrement(ref holders) == 0)
                GC.RemoveMemoryPressure(bytes);
        }
    }
}
