#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Arcway
{
    /// <summary>The host's obstacles.</summary>
    public interface IRunnerWorld
    {
        /// <summary>Sweeps the character's shape, and returns true with the first hit if there is one.</summary>
        /// <remarks>
        /// An exception comes out of the call that asked, and leaves the runner as it was. Do not change that
        /// runner here. A path that is disposed of here keeps its native memory until that call returns.
        /// </remarks>
        bool Sweep(in Sweep sweep, out Hit hit);
    }

    public partial struct Hit
    {
        /// <summary>A hit part of the way along a sweep, or with a depth, an overlap at its start.</summary>
        public Hit(double fraction, Vec3 normal, ulong collider = 0, double depth = 0) : this() =>
            (Fraction, Normal, Collider, Depth) = (fraction, normal, collider, depth);
    }

    public partial struct Contact
    {
        /// <summary>Whether anything was touched.</summary>
        public readonly bool Happened => Normal != default;
    }

    /// <summary>Lends a world to native code until it is disposed of. Loans on one thread may nest.</summary>
    internal readonly unsafe ref struct WorldLoan
    {
        private const int Miss = 0, Found = 1, Abort = -1;

        // The field keeps the delegate, and so its function pointer, alive.
        private static readonly SweepCallback Callback = Answer;
        private static readonly IntPtr CallbackPointer = Marshal.GetFunctionPointerForDelegate(Callback);

        // IL2CPP calls back only into static methods, and Arcway calls back only on the caller's thread.
        [ThreadStatic] private static IRunnerWorld? lent;
        [ThreadStatic] private static Exception? failure;
        [ThreadStatic] private static List<IntPtr>? disposedPaths;

        private readonly IRunnerWorld? outer;

        /// <summary>With no world, any outer loan simply goes on.</summary>
        internal WorldLoan(IRunnerWorld? world) => (outer, lent) = (lent, world ?? lent);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int SweepCallback(void* context, Sweep* sweep, Hit* hit);

        internal RawWorld World => new RawWorld { Sweep = (void*)CallbackPointer };

        /// <summary>Frees a native path, once no call on this thread that is asking a world can be reading it.</summary>
        internal static void FreeWhenUnused(IntPtr path)
        {
            if (lent == null)
                Native.arcway_path_free((RawPath*)path);
            else
                (disposedPaths ??= new List<IntPtr>()).Add(path);
        }

        /// <summary>Ends the loan, and throws what the world threw.</summary>
        public void Dispose()
        {
            Exception? thrown = failure;
            (lent, failure) = (outer, null);
            if (outer == null && disposedPaths is List<IntPtr> paths)
            {
                disposedPaths = null;
                paths.ForEach(FreeWhenUnused);
            }
            if (thrown != null)
                ExceptionDispatchInfo.Throw(thrown);
        }

        [MonoPInvokeCallback(typeof(SweepCallback))]
        private static int Answer(void* context, Sweep* sweep, Hit* hit)
        {
            try
            {
                return lent!.Sweep(in *sweep, out *hit) ? Found : Miss;
            }
            catch (Exception thrown)
            {
                // No exception may unwind through native code.
                failure = thrown;
                return Abort;
            }
        }

        /// <summary>IL2CPP and Mono's AOT compiler know this attribute by its name, in any assembly.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

            public Type DelegateType { get; }
        }
    }
}
