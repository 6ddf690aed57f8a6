#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Arcway
{
    /// <summary>Owns native memory. The collector frees it; <see cref="Dispose"/> does so at once.</summary>
    public abstract class NativeResource : IDisposable
    {
        // A SafeHandle would cost twice as much as a query.
        private IntPtr pointer;

        private protected NativeResource(IntPtr owned) => pointer = owned;

        /// <summary>Frees the native memory if nobody has.</summary>
        ~NativeResource() => FreeOnce();

        /// <summary>Whether <see cref="Dispose"/> has been called. Whatever needs the native memory then throws.</summary>
        public bool IsDisposed => pointer == IntPtr.Zero;

        private protected IntPtr Address
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                IntPtr address = pointer;
                if (address == IntPtr.Zero)
                    ThrowDisposed(this);
                return address;
            }
        }

        /// <summary>Frees the native memory now. No other thread may be using it. Whatever was made from it lives on.</summary>
        public void Dispose()
        {
            FreeOnce();
            GC.SuppressFinalize(this);
        }

        /// <summary>Ends a native call: keeps the finalizer away until here, and throws if the call failed.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void Finish(Status status)
        {
            GC.KeepAlive(this);
            Errors.Check(status);
        }

        /// <summary>The same for a call to which "not found" is an ordinary answer.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool Found(Status status)
        {
            Finish(status == Status.ErrorNotFound ? Status.Ok : status);
            return status == Status.Ok;
        }

        private protected abstract void Free(IntPtr owned);

        private static void ThrowDisposed(NativeResource it) => throw new ObjectDisposedException(it.GetType().Name);

        private void FreeOnce()
        {
            IntPtr owned = Interlocked.Exchange(ref pointer, IntPtr.Zero);
            if (owned != IntPtr.Zero)
                Free(owned);
        }
    }
}
