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

        /// <summary>
        /// A smooth path with few knots from points that are each at most <paramref name="error"/> off. Stops and
        /// repeated points make no loops. No point is more than twice its error from the path.
        /// </summary>
        public static ArcwayPath FromRecording(ReadOnlySpan<Vec3> points, double error, PathOptions? options = null) =>
            Build(points, options, (items, count, raw, path) => Native.arcway_path_from_recording((Vec3*)items, count, error, raw, path));

        /// <summary>
        /// An arc, a circle or a helix round an axis through <paramref name="centre"/>. Positive radians set off along
        /// axis × (start − centre). <paramref name="rise"/> is how far it moves along the axis in all.
        /// </summary>
        public static ArcwayPath FromArc(Vec3 centre, Vec3 axis, Vec3 start, double radians, double rise = 0, PathOptions? options = null) =>
            Build<Vec3>(stackalloc[] { centre, axis, start }, options, (items, _, raw, path) =>
                Native.arcway_path_from_arc((Vec3*)items, (Vec3*)items + 1, (Vec3*)items + 2, radians, rise, raw, path));

        /// <summary>A smooth curve from one frame to another, which rolls from the first's up to the second's.</summary>
        public static ArcwayPath FromLink(in Frame from, in Frame to, PathOptions? options = null) =>
            Build<Frame>(stackalloc[] { from, to }, options, (items, _, raw, path) =>
                Native.arcway_path_from_link((Frame*)items, (Frame*)items + 1, raw, path));

        private static ArcwayPath Build<T>(ReadOnlySpan<T> items, PathOptions? options, Builder build) where T : unmanaged
        {
            options ??= new PathOptions();
            Affine transform = options.Transform.GetValueOrDefault();
            RawPath* path;
            fixed (T* first = items)
            fixed (Vec3* ups = options.Ups.Span)
            fixed (Quat* rotations = options.Rotations.Span)
            fixed (double* cornerRadii = options.CornerRadii.Span)
            {
                RawPathOptions raw = options.Pinned(&transform, ups, rotations, cornerRadii);
                Errors.Check(build(first, (nuint)items.Length, &raw, &path));
            }
            return new ArcwayPath(path);
        }
    }
}
