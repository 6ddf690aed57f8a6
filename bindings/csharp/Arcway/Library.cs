#nullable enable
using System;

namespace Arcway
{
    /// <summary>Loads the native library, and checks that it belongs with this assembly.</summary>
    internal static class Library
    {
        private static bool loaded;

        /// <summary>
        /// Call this first in anything that can run before a path exists. A static constructor would
        /// hide the cause in a TypeInitializationException, and keep Burst from calling the library.
        /// </summary>
        internal static void Load()
        {
            if (!loaded)
                Require(Native.VersionMajor, Native.VersionMinor);
            loaded = true;
        }

        internal static void Require(uint major, uint minor)
        {
            Status status;
            try
            {
                status = Native.arcway_check_version(major, minor);
            }
            catch (DllNotFoundException cause)
            {
                throw new DllNotFoundException(
                    "Arcway's native library could not be loaded. In a checkout, run `cargo build --release` and " +
                    "build again. From a package, check that it has a library for this platform.", cause);
            }
            if (status != Status.Ok)
                throw new ArcwayException(status, $"Arcway's C# binding is version {major}.{minor}: {Errors.LastMessage()}");
        }
    }
}
