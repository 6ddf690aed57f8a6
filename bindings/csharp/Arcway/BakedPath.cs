#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Arcway
{
    /// <summary>A position and a rotation as seven floats.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct BakedPose
    {
        /// <summary>Relative to the origin that the path was baked with.</summary>
        public System.Numerics.Vector3 Position;

        /// <summary>Turns the engine's forward, up and right axes onto those of the frame.</summary>
        public System.Numerics.Quaternion Rotation;
    }

    public sealed unsafe partial class ArcwayPath
    {
        /// <summary>Fits floats to this path's poses, relative to <paramref name="origin"/>. Corners stay sharp.</summary>
        /// <param name="tolerance">How far a position may be from the path's. 0 means 1e-4, or that share of a length under 1.</param>
        /// <param name="origin">Floats are finest near it.</param>
        /// <param name="angleTolerance">How far a rotation may be from the path's, from 1e-4 to 1 radians. 0 means 1e-3.</param>
        public BakedPath Bake(double tolerance = 0, Vec3 origin = default, double angleTolerance = 0)
        {
            RawBaked* made;
            Finish(Native.arcway_path_bake_with_angle(Pointer, tolerance, angleTolerance, &origin, &made));
            return new BakedPath(made);
        }
    }

    /// <summary>A path's poses as floats, within a checked tolerance: quicker to read than the path, and readable by a shader.</summary>
    /// <remarks>
    /// It never changes, so any number of threads may read it, and it outlives its path. The collector frees its
    /// native memory; <see cref="NativeResource.Dispose"/> does so at once.
    /// </remarks>
    public sealed unsafe partial class BakedPath : NativeResource
    {
        private const int PositionFloats = 3, PlanarFloats = 4, PoseFloats = 7;

        private readonly RawBakedInfo info;
        private readonly MemoryPressure pressure;

        /// <summary>Takes ownership of a native baked path.</summary>
        internal BakedPath(RawBaked* owned) : base((IntPtr)owned)
        {
            fixed (RawBakedInfo* facts = &info)
                Finish(Native.arcway_baked_info(owned, facts));
            MemoryBytes = (long)Native.arcway_baked_memory(owned);
            pressure = new MemoryPressure((ulong)MemoryBytes);
        }

        /// <summary>The path's arc length.</summary>
        public double Length => info.Length;

        /// <summary>How far a position may be from the path's. The rounding of floats adds up to 2.4e-7 of its distance from the origin.</summary>
        public double Tolerance => info.Tolerance;

        /// <summary>How far a rotation may be from the path's, in radians.</summary>
        public double AngleTolerance => info.AngleTolerance;

        /// <summary>What positions are relative to.</summary>
        public Vec3 Origin => info.Origin;

        /// <summary>The native bytes that it holds.</summary>
        public long MemoryBytes { get; }

        /// <summary>The native baked path. Pass the status of the call that uses it to <see cref="NativeResource.Finish"/>.</summary>
        internal RawBaked* Pointer
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => (RawBaked*)Address;
        }

        /// <summary>The position at a distance, relative to the origin.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public System.Numerics.Vector3 Position(double distance)
        {
            System.Numerics.Vector3 position;
            Finish(Native.arcway_baked_position(Pointer, distance, (float*)&position));
            return position;
        }

        /// <summary>The pose at a distance.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public BakedPose Pose(double distance)
        {
            BakedPose pose;
            Finish(Native.arcway_baked_pose(Pointer, distance, (float*)&pose));
            return pose;
        }

        /// <summary>Writes each position as three floats. They start <paramref name="stride"/> floats apart, and the floats between are left alone.</summary>
        public void Positions(ReadOnlySpan<double> distances, Span<float> results, int stride = PositionFloats)
        {
            nuint count = Buffers.Count(distances, results, PositionFloats, stride);
            fixed (double* input = distances)
            fixed (float* output = results)
                Finish(Native.arcway_baked_positions(Pointer, input, count, output, (nuint)stride * sizeof(float)));
        }

        /// <summary>Writes each pose as seven floats. They start <paramref name="stride"/> floats apart, and the floats between are left alone.</summary>
        public void Poses(ReadOnlySpan<double> distances, Span<float> results, int stride = PoseFloats)
        {
            nuint count = Buffers.Count(distances, results, PoseFloats, stride);
            fixed (double* input = distances)
            fixed (float* output = results)
                Finish(Native.arcway_baked_poses(Pointer, input, count, output, (nuint)stride * sizeof(float)));
        }

        /// <summary>Writes the position at each distance, with the bits of the single call.</summary>
        public void Positions(ReadOnlySpan<double> distances, Span<System.Numerics.Vector3> results) =>
            Positions(distances, MemoryMarshal.Cast<System.Numerics.Vector3, float>(results));

        /// <summary>Writes the pose at each distance, with the bits of the single call.</summary>
        public void Poses(ReadOnlySpan<double> distances, Span<BakedPose> results) =>
            Poses(distances, MemoryMarshal.Cast<BakedPose, float>(results));

        /// <summary>Advances a crowd on the path that this was baked from, and writes each pose from here as seven floats, relative to the origin.</summary>
        public Step AdvanceCrowd(ArcwayPath path, Span<Follower> followers, double dt, Span<float> results, Span<PathEvent> events = default, int stride = PoseFloats)
        {
            nuint count = Buffers.Count<Follower, float>(followers, results, PoseFloats, stride), bytes = (nuint)stride * sizeof(float);
            Step step;
            fixed (Follower* crowd = followers)
            fixed (float* output = results)
            fixed (PathEvent* buffer = events)
                path.Finish(Native.arcway_crowd_advance_baked(path.Pointer, Pointer, crowd, count, dt, output, bytes, buffer, (nuint)events.Length, &step));
            GC.KeepAlive(this);
            return step;
        }

        /// <summary>The same on a path with 2D axes, as four floats: x and y, then the cosine and sine of the angle from +X to +Y.</summary>
        public Step AdvanceCrowd2D(ArcwayPath path, Span<Follower> followers, double dt, Span<float> results, Span<PathEvent> events = default, int stride = PlanarFloats)
        {
            nuint count = Buffers.Count<Follower, float>(followers, results, PlanarFloats, stride), bytes = (nuint)stride * sizeof(float);
            Step step;
            fixed (Follower* crowd = followers)
            fixed (float* output = results)
            fixed (PathEvent* buffer = events)
                path.Finish(Native.arcway_crowd_advance_baked_2d(path.Pointer, Pointer, crowd, count, dt, output, bytes, buffer, (nuint)events.Length, &step));
            GC.KeepAlive(this);
            return step;
        }

        /// <summary>A copy of the buffer that the shader includes read, four words to a row.</summary>
        public uint[] CopyData()
        {
            _ = Pointer;
            uint[] words = new ReadOnlySpan<uint>(info.Data, (int)(info.DataSize / sizeof(uint))).ToArray();
            GC.KeepAlive(this);
            return words;
        }

        private protected override void Free(IntPtr owned)
        {
            Native.arcway_baked_free((RawBaked*)owned);
            pressure.Release();
        }
    }
}
