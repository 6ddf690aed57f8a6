#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Arcway
{
    // Points are passed by reference, since reading one that was just copied stalls the processor for 10 ns.
    public sealed unsafe partial class ArcwayPath
    {
        /// <summary>The nearest point of the whole path.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Nearest Nearest(in Vec3 point)
        {
            Nearest result;
            fixed (Vec3* pointAt = &point)
                Finish(Native.arcway_path_nearest(Pointer, pointAt, &result));
            return result;
        }

        /// <summary>The nearest point inside a window, which keeps a car on its own leg of a figure of eight.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Nearest Nearest(in Vec3 point, PathWindow window)
        {
            Nearest result;
            fixed (Vec3* pointAt = &point)
                Finish(Native.arcway_path_nearest_within(Pointer, pointAt, &window, &result));
            return result;
        }

        /// <summary>Writes the nearest point of the whole path to each point.</summary>
        public void Nearest(ReadOnlySpan<Vec3> points, Span<Nearest> results)
        {
            fixed (Vec3* input = points)
            fixed (Nearest* output = results)
                Finish(Native.arcway_path_nearest_many(Pointer, input, Buffers.Count(points, results), output));
        }

        /// <summary>
        /// Writes as many crossings of a plane as fit, in order of distance, and returns the number there are.
        /// An end that lies on the plane is a crossing; a touch between the ends is not.
        /// </summary>
        public int Crossings(PathPlane plane, Span<Crossing> results)
        {
            nuint count;
            fixed (Crossing* output = results)
                Finish(Native.arcway_path_crossings(Pointer, &plane, output, (nuint)results.Length, &count));
            return (int)count;
        }

        /// <summary>Every crossing of a plane, in a new array.</summary>
        public Crossing[] Crossings(PathPlane plane)
        {
            var results = new Crossing[Crossings(plane, Span<Crossing>.Empty)];
            Crossings(plane, results);
            return results;
        }

        /// <summary>The world point at a distance, right and up.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Vec3 ToWorld(PathCoordinates coordinates)
        {
            Vec3 result;
            Finish(Native.arcway_path_to_world(Pointer, &coordinates, &result));
            return result;
        }

        /// <summary>The distance, right and up of a world point, from the nearest part of the path.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public PathCoordinates ToCoordinates(in Vec3 point)
        {
            PathCoordinates result;
            fixed (Vec3* pointAt = &point)
                Finish(Native.arcway_path_to_coordinates(Pointer, pointAt, null, &result));
            return result;
        }

        /// <summary>The distance, right and up of a world point, from the nearest part of a window.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public PathCoordinates ToCoordinates(in Vec3 point, PathWindow window)
        {
            PathCoordinates result;
            fixed (Vec3* pointAt = &point)
                Finish(Native.arcway_path_to_coordinates(Pointer, pointAt, &window, &result));
            return result;
        }

        /// <summary>
        /// Finds the first distance ahead whose point is <paramref name="length"/> away in a straight line, or behind if
        /// that is negative. It wraps on a closed path. False if the path ends first or never gets that far away.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool TryReach(double distance, double length, out double reached)
        {
            double result = 0;
            bool isFound = Found(Native.arcway_path_reach(Pointer, distance, length, &result));
            reached = result;
            return isFound;
        }

        /// <summary>
        /// Writes as many distances for drawing or meshing as fit, and returns the number there are. The lines between
        /// their points stay within <paramref name="deviation"/> of the path, and keep its corners. Unless
        /// <paramref name="spacing"/> is 0, none is further than that from the last.
        /// </summary>
        public int MeshDistances(double deviation, double spacing, Span<double> results)
        {
            nuint count;
            fixed (double* output = results)
                Finish(Native.arcway_path_mesh_distances(Pointer, deviation, spacing, output, (nuint)results.Length, &count));
            return (int)count;
        }

        /// <summary>The distances for drawing or meshing, in a new array.</summary>
        public double[] MeshDistances(double deviation, double spacing = 0) =>
            All<double>((path, items, room, count) =>
                Native.arcway_path_mesh_distances(path, deviation, spacing, (double*)items, room, count));

        /// <summary>The pose at a distance that faces a target, as upright as it can be.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public PathPose LookAt(double distance, in Vec3 target)
        {
            PathPose result;
            fixed (Vec3* targetAt = &target)
                Finish(Native.arcway_path_look_at(Pointer, distance, targetAt, null, &result));
            return result;
        }

        /// <summary>The pose at a distance that faces a target, with up as near as it can be to <paramref name="up"/>.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public PathPose LookAt(double distance, in Vec3 target, in Vec3 up)
        {
            PathPose result;
            fixed (Vec3* targetAt = &target, upAt = &up)
                Finish(Native.arcway_path_look_at(Pointer, distance, targetAt, upAt, &result));
            return result;
        }

        /// <summary>
        /// The pose at a distance that faces along the chord from the point <paramref name="behind"/> to the point
        /// <paramref name="ahead"/>. It keeps the horizon level where the path does, and banks and loops with it.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public PathPose LookAlong(double distance, double behind, double ahead)
        {
            PathPose result;
            Finish(Native.arcway_path_look_along(Pointer, distance, behind, ahead, &result));
            return result;
        }
    }
}
