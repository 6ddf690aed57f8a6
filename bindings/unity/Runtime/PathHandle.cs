#nullable enable
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;

namespace Arcway
{
    /// <summary>A path as unmanaged data, for Burst jobs. Its calls return a status and never throw.</summary>
    /// <remarks>It does not keep its <see cref="ArcwayPath"/> alive. On failure, results are zero.</remarks>
    public readonly unsafe struct PathHandle
    {
        [NativeDisableUnsafePtrRestriction]
        private readonly RawPath* path;

        /// <summary>The arc length.</summary>
        public readonly double Length;

        internal PathHandle(RawPath* path, double length)
        {
            this.path = path;
            Length = length;
        }

        /// <summary>The point at a distance.</summary>
        public Status Position(double distance, out Vec3 position)
        {
            position = default;
            fixed (Vec3* result = &position)
                return Native.arcway_path_position(path, distance, result);
        }

        /// <summary>The position with its forward, up and right at a distance.</summary>
        public Status Frame(double distance, out Frame frame)
        {
            frame = default;
            fixed (Frame* result = &frame)
                return Native.arcway_path_frame(path, distance, result);
        }

        /// <summary>The position and quaternion at a distance.</summary>
        public Status Pose(double distance, out PathPose pose)
        {
            pose = default;
            fixed (PathPose* result = &pose)
                return Native.arcway_path_pose(path, distance, result);
        }

        /// <summary>The nearest point of the whole path.</summary>
        public Status Nearest(Vec3 point, out Nearest nearest)
        {
            nearest = default;
            fixed (Nearest* result = &nearest)
                return Native.arcway_path_nearest(path, &point, result);
        }

        /// <summary>Any distance, brought into 0 to the length by whole laps.</summary>
        public Status Wrap(double distance, out double wrapped)
        {
            wrapped = 0;
            fixed (double* result = &wrapped)
                return Native.arcway_path_wrap(path, distance, result);
        }

        /// <summary>Advances a follower of this path. With no buffer, events are discarded.</summary>
        public Status Advance(ref Follower follower, double dt, out Step step, PathEvent* events = null, int capacity = 0)
        {
            step = default;
            fixed (Follower* self = &follower)
            fixed (Step* result = &step)
                return Native.arcway_follower_advance(path, self, dt, events, (nuint)capacity, result);
        }

        /// <summary>Where to draw a follower of this path, with its offset and facing.</summary>
        public Status Pose(in Follower follower, out PathPose pose)
        {
            pose = default;
            fixed (Follower* self = &follower)
            fixed (PathPose* result = &pose)
                return Native.arcway_follower_pose(path, self, result);
        }

        /// <summary>Writes <paramref name="count"/> positions. On failure it writes none.</summary>
        public Status Positions(double* distances, int count, Vector3* results) =>
            Native.arcway_path_positions_float(path, distances, (nuint)count, null, (float*)results, (nuint)sizeof(Vector3));

        /// <summary>Writes <paramref name="count"/> poses. On failure it writes none.</summary>
        public Status Poses(double* distances, int count, Pose* results) =>
            Native.arcway_path_poses_float(path, distances, (nuint)count, null, (float*)results, (nuint)sizeof(Pose));
    }
}
