#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Arcway
{
    /// <summary>
    /// A call that failed for a reason other than a bad argument. Those throw
    /// <see cref="ArgumentException"/> or <see cref="ArgumentOutOfRangeException"/>.
    /// </summary>
    public sealed class ArcwayException : InvalidOperationException
    {
        internal ArcwayException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }
    }

    /// <summary>Turns statuses into exceptions.</summary>
    internal static unsafe class Errors
    {
        private static readonly char[] EndsOfArgumentName = { ' ', '.', '[' };

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static void Check(Status status)
        {
            if (status != Status.Ok)
                Throw(status);
        }

        internal static string LastMessage() => Marshal.PtrToStringUTF8((IntPtr)Native.arcway_last_error()) ?? "";

        // Apart from Check, so that Check is small enough to inline.
        private static void Throw(Status status) => throw ToException(status, LastMessage());

        private static Exception ToException(Status status, string message)
        {
            // Every message starts with the argument at fault.
            string argument = message.Split(EndsOfArgumentName)[0];
            switch (status)
            {
                case Status.ErrorNotFinite:
                case Status.ErrorOutOfRange:
                    return new ArgumentOutOfRangeException(argument, message);
                case Status.ErrorNull:
                case Status.ErrorInvalid:
                case Status.ErrorTooLarge:
                case Status.ErrorNoLength:
                case Status.ErrorTolerance:
                    return new ArgumentException(message, argument);
                case Status.ErrorOutOfMemory:
                    return new OutOfMemoryException(message);
                default:
                    return new ArcwayException(status, message);
            }
        }
    }
}
