#nullable enable
using System;

namespace Arcway
{
    public sealed unsafe partial class ArcwayPath
    {
        /// <summary>
        /// The pieces end to end. Ends are welded up to 1e-3 apart, plus the rounding of float. With <paramref name="align"/>,
        /// each piece first moves onto the end frame of the one before. With <paramref name="closed"/>, the last is welded to the first.
        /// </summary>
        public static ArcwayPath Join(ReadOnlySpan<ArcwayPath> pieces, bool align = false, bool closed = false)
        {
            Library.Load();
            ArcwayPath[] alive = pieces.ToArray();
            var pointers = new RawPath*[alive.Length];
            for (int i = 0; i < alive.Length; i++)
                pointers[i] = (alive[i] ?? throw new ArgumentNullException(nameof(pieces), $"pieces[{i}] is null.")).Pointer;

            RawPath* path;
            fixed (RawPath** first = pointers)
                Errors.Check(Native.arcway_path_join(first, (nuint)alive.Length, align ? 1 : 0, closed ? 1 : 0, &path));
            GC.KeepAlive(alive);
            return new ArcwayPath(path);
        }

        /// <summary>
        /// The open path between two distances. On a closed path, a <paramref name="to"/> before
        /// <paramref name="from"/> crosses the seam.
        /// </summary>
        public ArcwayPath Slice(double from, double to)
        {
            RawPath* path;
            Finish(Native.arcway_path_slice(Pointer, from, to, &path));
            return new ArcwayPath(path);
        }

        /// <summary>
        /// The lane this far to the right and up. It has the same knots, and a parameter means the same place on both.
        /// Markers, channels, gaps and bank are carried across. A turn tighter than the offset is an error that says where.
        /// </summary>
        public ArcwayPath Offset(double right, double up = 0)
        {
            RawPath* path;
            Finish(Native.arcway_path_offset(Pointer, right, up, &path));
            return new ArcwayPath(path);
        }

        /// <summary>The lane whose offset is multiplied by one of this path's channels.</summary>
        public ArcwayPath OffsetByChannel(uint channel, double right, double up = 0)
        {
            RawPath* path;
            Finish(Native.arcway_path_offset_by_channel(Pointer, channel, right, up, &path));
            return new ArcwayPath(path);
        }

        /// <summary>The same path from its other end. Frames keep their up and turn round, unless they are free.</summary>
        public ArcwayPath Reversed()
        {
            RawPath* path;
            Finish(Native.arcway_path_reversed(Pointer, &path));
            return new ArcwayPath(path);
        }

        /// <summary>The same path, turned about the origin and then shifted.</summary>
        public ArcwayPath Moved(PathPose motion)
        {
            RawPath* path;
            Finish(Native.arcway_path_moved(Pointer, &motion, &path));
            return new ArcwayPath(path);
        }

        /// <summary>The same path, shifted.</summary>
        public ArcwayPath Moved(Vec3 shift) => Moved(new PathPose(shift, Quat.Identity));
    }
}
