#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Arcway
{
    /// <summary>A curve that is measured once and then read by distance.</summary>
    /// <remarks>
    /// It never changes, so any number of threads may read it. Queries allocate nothing. The collector frees
    /// its native memory; <see cref="NativeResource.Dispose"/> does so at once.
    /// </remarks>
    public sealed unsafe partial class ArcwayPath : NativeResource
    {
        private readonly RawPathInfo info;

        // That of the path that first held the geometry, and that of anything attached since.
        private readonly MemoryPressure geometry;
        private readonly MemoryPressure? attached;

        /// <summary>Takes ownership of a native path, which may share memory with the one it was made from.</summary>
        private ArcwayPath(RawPath* owned, ArcwayPath? source = null) : base((IntPtr)owned)
        {
            fixed (RawPathInfo* facts = &info)
                Finish(Native.arcway_path_info(owned, facts));
            if (source == null)
            {
                geometry = new MemoryPressure(info.Memory);
                return;
            }
            nuint added;
            source.Finish(Native.arcway_path_memory_beyond(owned, source.Pointer, &added));
            (geometry, attached) = (source.geometry.Share(), new MemoryPressure(added));
        }

        /// <summary>Takes ownership of a path that shares a network's curves.</summary>
        internal ArcwayPath(RawPath* owned, MemoryPressure curves) : this(owned) => (geometry, attached) = (curves.Share(), geometry);

        /// <summary>The arc length.</summary>
        public double Length => Info.Length;

        /// <summary>How far any position, or the length, may be from the truth.</summary>
        public double Tolerance => Info.Tolerance;

        /// <summary>The smallest box round the curve.</summary>
        public PathBounds Bounds => Info.Bounds;

        /// <summary>A hash of the curve that it was built from. Attaching data leaves it alone.</summary>
        public ulong Version => Info.Version;

        /// <summary>The native bytes that it holds, including those it shares with other paths.</summary>
        public long MemoryBytes => (long)Info.Memory;

        /// <summary>The number of knots. A closed path's return to its first knot is not counted.</summary>
        public int KnotCount => (int)Info.KnotCount;

        /// <summary>Whether the end meets the start.</summary>
        public bool IsClosed => Info.Closed;

        /// <summary>False if it was built with <see cref="PathOrientation.None"/>.</summary>
        public bool HasFrames => Info.HasFrames != 0;

        /// <summary>The engine conventions that it was built for.</summary>
        public Axes Axes => Info.Axes;

        /// <summary>The native path. Pass the status of the call that uses it to <see cref="NativeResource.Finish"/>.</summary>
        internal RawPath* Pointer
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => (RawPath*)Address;
        }

        private ref readonly RawPathInfo Info
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                _ = Pointer;
                return ref info;
            }
        }

        private protected override void Free(IntPtr owned)
        {
            WorldLoan.FreeWhenUnused(owned);
            geometry.Release();
            attached?.Release();
        }
    }
}
