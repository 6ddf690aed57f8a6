#nullable enable
using System;

namespace Arcway
{
    public sealed unsafe partial class ArcwayPath
    {
        private delegate Status Lister(RawPath* path, void* items, nuint capacity, nuint* count);

        /// <summary>
        /// Knots from which <see cref="FromKnots(ReadOnlySpan{Knot}, PathOptions)"/> builds the same curve, closed if this one is.
        /// Arcs, rounded corners, lanes and midpoint smoothing have more of them than <see cref="KnotCount"/>.
        /// </summary>
        public Knot[] Knots() =>
            All<Knot>((path, items, room, count) => Native.arcway_path_knots(path, (Knot*)items, room, count));

        /// <summary>The ids of its channels, in order.</summary>
        public uint[] ChannelIds() =>
            All<uint>((path, items, room, count) => Native.arcway_path_channel_ids(path, (uint*)items, room, count));

        /// <summary>A channel's keys by distance. On a derived path they are linear keys that follow the source's.</summary>
        public (PathKey[] Keys, Interpolation Interpolation) ChannelKeys(uint id)
        {
            int interpolation;
            int* found = &interpolation;
            PathKey[] keys = All<PathKey>((path, items, room, count) =>
                Native.arcway_path_channel_keys(path, id, found, (PathKey*)items, room, count));
            return (keys, (Interpolation)interpolation);
        }

        /// <summary>Its gaps by distance, in order. One that crosses the seam is two.</summary>
        public Gap[] Gaps() =>
            All<Gap>((path, items, room, count) => Native.arcway_path_gaps(path, (Gap*)items, room, count));

        private T[] All<T>(Lister list) where T : unmanaged
        {
            nuint count;
            Finish(list(Pointer, null, 0, &count));
            var results = new T[(int)count];
            fixed (T* first = results)
                Finish(list(Pointer, first, count, &count));
            return results;
        }
    }
}
