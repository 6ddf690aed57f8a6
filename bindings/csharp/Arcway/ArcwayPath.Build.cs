#nullable enable
using System;

namespace Arcway
{
    public sealed unsafe partial class ArcwayPath
    {
        private delegate Status Builder(void* items, nuint count, RawPathOptions* options, RawPath** path);

        /// <summary>A smooth path by way of waypoints: centripetal Catmull-Rom, unless the options differ.</summary>
        public static ArcwayPath FromWaypoints(ReadOnlySpan<Vec3> points, PathOptions? options = null) =>
            Build(points, options, (items, count, raw, path) => Native.arcway_path_from_waypoints((Vec3*)items, count, raw, path));

        /// <summary>A path from 3n + 1 control points. A closed path may leave out the last.</summary>
        public static ArcwayPath FromCubics(ReadOnlySpan<Vec3> points, PathOptions? options = null) =>
            Build(points, options, (items, count, raw, path) => Native.arcway_path_from_cubics((Vec3*)items, count, raw, path));

        /// <summary>A path from 2n + 1 control points. A closed path may leave out the last.</summary>
        public static ArcwayPath FromQuadratics(ReadOnlySpan<Vec3> points, PathOptions? options = null) =>
            Build(points, options, (items, count, raw, path) => Native.arcway_path_from_quadratics((Vec3*)items, count, raw, path));

        /// <summary>A path of straight lines between points.</summary>
        public static ArcwayPath FromPolyline(ReadOnlySpan<Vec3> points, PathOptions? options = null) =>
            Build(points, options, (items, count, raw, path) => Native.arcway_path_from_polyline((Vec3*)items, count, raw, path));

        /// <summary>A path from knots with their handles, as editors store them.</summary>
        public static ArcwayPath FromKnots(ReadOnlySpan<Knot> knots, PathOptions? options = null) =>
            Build(knots, options, (items, count, raw, path) => Native.arcway_path_from_knots((Knot*)items, count, raw, path));

        private static ArcwayPath Build<T>(ReadOnlySpan<T> items, PathOptions? options, Builder build) where T : unmanaged
        {
            options ??= new PathOptions();
            Affine transform = options.Transform.GetValueOrDefault();
            RawPath* path;
            fixed (T* first = items)
            fixed (Vec3* ups = options.Ups.Span)
            fixed (Quat* rotations = options.Rotations.Span)
            {
                RawPathOptions raw = options.Pinned(&transform, ups, rotations);
                Errors.Check(build(first, (nuint)items.Length, &raw, &path));
            }
            return new ArcwayPath(path);
        }
    }
}
