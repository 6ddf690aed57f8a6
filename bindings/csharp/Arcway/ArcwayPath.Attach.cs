#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Arcway
{
    public sealed unsafe partial class ArcwayPath
    {
        /// <summary>
        /// A new path that shares this one's geometry, with these markers in place of any it had.
        /// Markers at one distance keep their order.
        /// </summary>
        public ArcwayPath WithMarkers(ReadOnlySpan<Marker> markers)
        {
            RawPath* path;
            fixed (Marker* first = markers)
                Finish(Native.arcway_path_with_markers(Pointer, first, (nuint)markers.Length, &path));
            return new ArcwayPath(path, this);
        }

        /// <summary>The same as <see cref="WithMarkers"/>, placed by knot.</summary>
        public ArcwayPath WithKnotMarkers(ReadOnlySpan<KnotMarker> markers)
        {
            RawPath* path;
            fixed (KnotMarker* first = markers)
                Finish(Native.arcway_path_with_knot_markers(Pointer, first, (nuint)markers.Length, &path));
            return new ArcwayPath(path, this);
        }

        /// <summary>A new path with a channel in place of any that had this id, or without it if there are no keys.</summary>
        public ArcwayPath WithChannel(uint id, ReadOnlySpan<PathKey> keys,
            Interpolation interpolation = Interpolation.Linear, Placement placement = Placement.Distance)
        {
            RawPath* path;
            fixed (PathKey* first = keys)
                Finish(Native.arcway_path_with_channel(Pointer, id, first, (nuint)keys.Length, (int)interpolation, (int)placement, &path));
            return new ArcwayPath(path, this);
        }

        /// <summary>A new path with its frames banked further by these radians. Positive roll tips up towards right.</summary>
        public ArcwayPath WithRoll(ReadOnlySpan<PathKey> keys,
            Interpolation interpolation = Interpolation.Linear, Placement placement = Placement.Distance)
        {
            RawPath* path;
            fixed (PathKey* first = keys)
                Finish(Native.arcway_path_with_roll(Pointer, first, (nuint)keys.Length, (int)interpolation, (int)placement, &path));
            return new ArcwayPath(path, this);
        }

        /// <summary>A new path with these gaps in place of any it had.</summary>
        public ArcwayPath WithGaps(ReadOnlySpan<Gap> gaps, Placement placement = Placement.Distance)
        {
            RawPath* path;
            fixed (Gap* first = gaps)
                Finish(Native.arcway_path_with_gaps(Pointer, first, (nuint)gaps.Length, (int)placement, &path));
            return new ArcwayPath(path, this);
        }

        /// <summary>Writes as many markers as fit, in order of distance, and returns the number there are.</summary>
        public int Markers(Span<Marker> results)
        {
            nuint count;
            fixed (Marker* output = results)
                Finish(Native.arcway_path_markers(Pointer, output, (nuint)results.Length, &count));
            return (int)count;
        }

        /// <summary>The markers in order of distance, in a new array.</summary>
        public Marker[] Markers() =>
            All<Marker>((path, items, room, count) => Native.arcway_path_markers(path, (Marker*)items, room, count));

        /// <summary>The value of a channel at a distance.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double Channel(uint id, double distance)
        {
            double result;
            Finish(Native.arcway_path_channel(Pointer, id, distance, &result));
            return result;
        }

        /// <summary>Whether a distance is in a gap.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool IsGap(double distance)
        {
            int result;
            Finish(Native.arcway_path_is_gap(Pointer, distance, &result));
            return result != 0;
        }
    }
}
