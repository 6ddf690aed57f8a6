using System;

namespace Unity.Burst
{
    public sealed class BurstCompileAttribute : Attribute { }
}

namespace Unity.Jobs
{
    public interface IJobParallelFor
    {
        void Execute(int index);
    }
}

namespace Unity.Collections
{
    public struct NativeArray<T> where T : struct
    {
        private readonly T[] items;

        public NativeArray(T[] items) => this.items = items;

        public int Length => items.Length;
        public T this[int index] { get => items[index]; set => items[index] = value; }
    }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    public sealed class NativeDisableUnsafePtrRestrictionAttribute : Attribute { }
}
