#nullable enable
using System;
using System.Runtime.InteropServices;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;

namespace Arcway
{
    /// <summary>A baked path as unmanaged data, for Burst jobs. Its calls return a status and never throw.</summary>
    /// <remarks>It does not keep its <see cref="BakedPath"/> alive. On failure, single results are zero.</remarks>
    public readonly unsafe struct BakedHandle
    {
        [NativeDisableUnsafePtrRestriction]
        private readonly RawBaked* baked;

        /// <summary>The path's arc length.</summary>
        public readonly double Length;

        internal BakedHandle(RawBaked* baked, double length)
        {
            this.baked = baked;
            Length = length;
        }

        /// <summary>The position at a distance, relative to the origin.</summary>
        public Status Position(double distance, out Vector3 position)
        {
            position = default;
            fixed (Vector3* result = &position)
                return Native.arcway_baked_position(baked, distance, (float*)result);
        }

        /// <summary>The pose at a distance, relative to the origin.</summary>
        public Status Pose(double distance, out Pose pose)
        {
            pose = default;
            fixed (Pose* result = &pose)
                return Native.arcway_baked_pose(baked, distance, (float*)result);
        }

        /// <summary>Writes <paramref name="count"/> positions. On failure it writes none.</summary>
        public Status Positions(double* distances, int count, Vector3* results) =>
            Native.arcway_baked_positions(baked, distances, (nuint)count, (float*)results, (nuint)sizeof(Vector3));

        /// <summary>Writes <paramref name="count"/> poses. On failure it writes none.</summary>
        public Status Poses(double* distances, int count, Pose* results) =>
            Native.arcway_baked_poses(baked, distances, (nuint)count, (float*)results, (nuint)sizeof(Pose));
    }

    public sealed unsafe partial class BakedPath
    {
        /// <summary>This baked path for a Burst job. Keep it referenced and undisposed until the job completes.</summary>
        public BakedHandle Handle => new BakedHandle(Pointer, Length);

        /// <summary>Writes the position at each distance, relative to the origin.</summary>
        public void Positions(ReadOnlySpan<double> distances, Span<Vector3> results) =>
            Positions(distances, MemoryMarshal.Cast<Vector3, float>(results));

        /// <summary>Writes the pose at each distance, relative to the origin.</summary>
        public void Poses(ReadOnlySpan<double> distances, Span<Pose> results) =>
            Poses(distances, MemoryMarshal.Cast<Pose, float>(results));
    }

    public partial struct BakedPose
    {
        /// <summary>The same floats, in Unity's type.</summary>
        public static unsafe implicit operator Pose(BakedPose pose) => *(Pose*)&pose;
    }
}
