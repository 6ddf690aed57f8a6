#nullable enable
using System;
using UnityEngine;

namespace Arcway
{
    /// <summary>Tells one play from the last. With scene reload off, components keep their private fields between them.</summary>
    internal static class PlaySession
    {
        // A domain reload in the middle of a play leaves this 0, and that play goes on.
        private static long current;

        /// <summary>True once in each play, for each <paramref name="seen"/>.</summary>
        public static bool IsNew(ref long seen)
        {
            if (current == 0 || seen == current)
                return false;
            seen = current;
            return true;
        }

        // A count would start again after a domain reload, and the clock does not.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Begin() => current = Math.Max(current + 1, DateTime.UtcNow.Ticks);
    }
}
