#nullable enable
using System;
using System.Threading;

namespace Arcway
{
    /// <summary>Native memory that counts towards a collection, until the last path that holds it is freed.</summary>
    internal sealed class MemoryPressure
    {
        // .NET starts a full collection for every few megabytes that are added, however soon they are removed. So it is
        // told of the total, in steps, and routes that are made and disposed of by the thousand cancel out.
        private const long Step = 1 << 20;
        private static readonly object Totals = new object();
        private static long held, told;

        private readonly long bytes;
        private int holders = 1;

        internal MemoryPressure(ulong bytes) => Count(this.bytes = (long)bytes);

        internal MemoryPressure Share()
        {
            Interlocked.Increment(ref holders);
            return this;
        }

        internal void Release()
        {
            if (Interlocked.Decrement(ref holders) == 0)
                Count(-bytes);
        }

        private static void Count(long change)
        {
            lock (Totals)
            {
                held += change;
                for (; held - told >= Step; told += Step)
                    GC.AddMemoryPressure(Step);
                for (; told - held >= Step; told -= Step)
                    GC.RemoveMemoryPressure(Step);
            }
        }
    }
}
