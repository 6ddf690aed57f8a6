#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Arcway
{
    public sealed unsafe partial class ArcwayPath
    {
        /// <summary>This path for a Burst job. Keep the path referenced and undisposed until the job completes.</summary>
        public PathHandle Handle => new PathHandle(Pointer, Length);

        /// <inheritdoc cref="FromWaypoints(ReadOnlySpan{Vec3}, PathOptions)"/>
        public static ArcwayPath FromWaypoints(ReadOnlySpan<Vector3> points, PathOptions? options = null) => FromWaypoints(Widened(points), options);

        /// <inheritdoc cref="FromCubics(ReadOnlySpan{Vec3}, PathOptions)"/>
        public static ArcwayPath FromCubics(ReadOnlySpan<Vector3> points, PathOptions? options = null) => FromCubics(Widened(points), options);

        /// <inheritdoc cref="FromQuadratics(ReadOnlySpan{Vec3}, PathOptions)"/>
        public static ArcwayPath FromQuadratics(ReadOnlySpan<Vector3> points, PathOptions? options = null) => FromQuadratics(Widened(points), options);

        /// <inheritdoc cref="FromPolyline(ReadOnlySpan{Vec3}, PathOptions)"/>
        public static ArcwayPath FromPolyline(ReadOnlySpan<Vector3> points, PathOptions? options = null) => FromPolyline(Widened(points), options);

        /// <inheritdoc cref="FromWaypoints(ReadOnlySpan{Vec3}, PathOptions)"/>
        public static ArcwayPath FromWaypoints(List<Vector3> points, PathOptions? options = null) => FromWaypoints(points.ToArray(), options);

        /// <inheritdoc cref="FromCubics(ReadOnlySpan{Vec3}, PathOptions)"/>
        public static ArcwayPath FromCubics(List<Vector3> points, PathOptions? options = null) => FromCubics(points.ToArray(), options);

        /// <inheritdoc cref="FromQuadratics(ReadOnlySpan{Vec3}, PathOptions)"/>
        public static ArcwayPath FromQuadratics(List<Vector3> points, PathOptions? options = null) => FromQuadratics(points.ToArray(), options);

        /// <inheritdoc cref="FromPolyline(ReadOnlySpan{Vec3}, PathOptions)"/>
        public static ArcwayPath FromPolyline(List<Vector3> points, PathOptions? options = null) => FromPolyline(points.ToArray(), options);

        /// <inheritdoc cref="FromRecording(ReadOnlySpan{Vec3}, double, PathOptions)"/>
        public static ArcwayPath FromRecording(ReadOnlySpan<Vector3> points, double error, PathOptions? options = null) =>
            FromRecording(Widened(points), error, options);

        /// <inheritdoc cref="FromRecording(ReadOnlySpan{Vec3}, double, PathOptions)"/>
        public static ArcwayPath FromRecording(List<Vector3> points, double error, PathOptions? options = null) =>
            FromRecording(points.ToArray(), error, options);

        /// <summary>Writes each position relative to <paramref name="origin"/>, rounded to floats.</summary>
        public void Positions(ReadOnlySpan<double> distances, Span<Vector3> results, Vec3 origin = default) =>
            Positions(distances, MemoryMarshal.Cast<Vector3, float>(results), PositionFloats, origin);

        /// <summary>Writes each pose relative to <paramref name="origin"/>, rounded to floats.</summary>
        public void Poses(ReadOnlySpan<double> distances, Span<Pose> results, Vec3 origin = default) =>
            Poses(distances, MemoryMarshal.Cast<Pose, float>(results), PoseFloats, origin);

        private static Vec3[] Widened(ReadOnlySpan<Vector3> points) => Array.ConvertAll(points.ToArray(), point => (Vec3)point);
    }
}
