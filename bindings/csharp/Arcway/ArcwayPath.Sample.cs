#nullable enable
using System.Runtime.CompilerServices;

namespace Arcway
{
    public sealed unsafe partial class ArcwayPath
    {
        /// <summary>The point at a distance.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Vec3 Position(double distance)
        {
            Vec3 result;
            Finish(Native.arcway_path_position(Pointer, distance, &result));
            return result;
        }

        /// <summary>The unit direction of travel, whatever the orientation. On a corner it is the outgoing one.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Vec3 Forward(double distance)
        {
            Vec3 result;
            Finish(Native.arcway_path_forward(Pointer, distance, &result));
            return result;
        }

        /// <summary>Towards the centre of the turn, with a length of one over its radius. Zero at a cusp.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Vec3 Curvature(double distance)
        {
            Vec3 result;
            Finish(Native.arcway_path_curvature(Pointer, distance, &result));
            return result;
        }

        /// <summary>The position with its forward, up and right at a distance.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Frame Frame(double distance)
        {
            Frame result;
            Finish(Native.arcway_path_frame(Pointer, distance, &result));
            return result;
        }

        /// <summary>The same, written in place. Mono is slow to return a struct this large.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Frame(double distance, out Frame frame)
        {
            fixed (Frame* result = &frame)
                Finish(Native.arcway_path_frame(Pointer, distance, result));
        }

        /// <summary>The position and quaternion at a distance.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public PathPose Pose(double distance)
        {
            PathPose result;
            Finish(Native.arcway_path_pose(Pointer, distance, &result));
            return result;
        }

        /// <summary>The same, written in place. Mono is slow to return a struct this large.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Pose(double distance, out PathPose pose)
        {
            fixed (PathPose* result = &pose)
                Finish(Native.arcway_path_pose(Pointer, distance, result));
        }

        /// <summary>The Bézier parameter at a distance. It counts knots: 2.5 is t = 0.5 after knot 2.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double Parameter(double distance)
        {
            double result;
            Finish(Native.arcway_path_parameter(Pointer, distance, &result));
            return result;
        }

        /// <summary>The distance at a Bézier parameter.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double DistanceAtParameter(double parameter)
        {
            double result;
            Finish(Native.arcway_path_distance_at_parameter(Pointer, parameter, &result));
            return result;
        }

        /// <summary>The curve's own point at a Bézier parameter.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Vec3 PositionAtParameter(double parameter)
        {
            Vec3 result;
            Finish(Native.arcway_path_position_at_parameter(Pointer, parameter, &result));
            return result;
        }

        /// <summary>The distance of a knot. On a closed path, <see cref="KnotCount"/> is the return to the first.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double KnotDistance(int knot)
        {
            double result;
            Finish(Native.arcway_path_knot_distance(Pointer, (nuint)knot, &result));
            return result;
        }

        /// <summary>Any distance, brought into 0 to the length by whole laps.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double Wrap(double distance)
        {
            double result;
            Finish(Native.arcway_path_wrap(Pointer, distance, &result));
            return result;
        }

        /// <summary>The shortest signed way from one distance to another, across the seam if that is shorter.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double ShortestWay(double from, double to)
        {
            double result;
            Finish(Native.arcway_path_shortest_way(Pointer, from, to, &result));
            return result;
        }
    }
}
