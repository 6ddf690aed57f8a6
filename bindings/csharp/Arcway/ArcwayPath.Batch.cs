#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Arcway
{
    public sealed unsafe partial class ArcwayPath
    {
        private const int PositionFloats = 3, PoseFloats = 7;

        /// <summary>Writes the position at each distance, with the bits of the single call.</summary>
        public void Positions(ReadOnlySpan<double> distances, Span<Vec3> results)
        {
            fixed (double* input = distances)
            fixed (Vec3* output = results)
                Finish(Native.arcway_path_positions(Pointer, input, Buffers.Count(distances, results), output));
        }

        /// <summary>Writes the direction of travel at each distance, with the bits of the single call.</summary>
        public void Forwards(ReadOnlySpan<double> distances, Span<Vec3> results)
        {
            fixed (double* input = distances)
            fixed (Vec3* output = results)
                Finish(Native.arcway_path_forwards(Pointer, input, Buffers.Count(distances, results), output));
        }

        /// <summary>Writes the curvature vector at each distance, with the bits of the single call.</summary>
        public void Curvatures(ReadOnlySpan<double> distances, Span<Vec3> results)
        {
            fixed (double* input = distances)
            fixed (Vec3* output = results)
                Finish(Native.arcway_path_curvatures(Pointer, input, Buffers.Count(distances, results), output));
        }

        /// <summary>Writes the Bézier parameter at each distance, with the bits of the single call.</summary>
        public void Parameters(ReadOnlySpan<double> distances, Span<double> results)
        {
            fixed (double* input = distances)
            fixed (double* output = results)
                Finish(Native.arcway_path_parameters(Pointer, input, Buffers.Count(distances, results), output));
        }

        /// <summary>Writes the frame at each distance, with the bits of the single call.</summary>
        public void Frames(ReadOnlySpan<double> distances, Span<Frame> results)
        {
            fixed (double* input = distances)
            fixed (Frame* output = results)
                Finish(Native.arcway_path_frames(Pointer, input, Buffers.Count(distances, results), output));
        }

        /// <summary>Writes the pose at each distance, with the bits of the single call.</summary>
        public void Poses(ReadOnlySpan<double> distances, Span<PathPose> results)
        {
            fixed (double* input = distances)
            fixed (PathPose* output = results)
                Finish(Native.arcway_path_poses(Pointer, input, Buffers.Count(distances, results), output));
        }

        /// <summary>
        /// Writes each position as three floats, relative to <paramref name="origin"/>.
        /// They start <paramref name="stride"/> floats apart, and the floats between are left alone.
        /// </summary>
        public void Positions(ReadOnlySpan<double> distances, Span<float> results, int stride = PositionFloats, Vec3 origin = default)
        {
            nuint count = Buffers.Count(distances, results, PositionFloats, stride);
            fixed (double* input = distances)
            fixed (float* output = results)
                Finish(Native.arcway_path_positions_float(Pointer, input, count, &origin, output, (nuint)stride * sizeof(float)));
        }

        /// <summary>
        /// Writes each pose as seven floats: x, y and z relative to <paramref name="origin"/>, then the quaternion.
        /// They start <paramref name="stride"/> floats apart, and the floats between are left alone.
        /// </summary>
        public void Poses(ReadOnlySpan<double> distances, Span<float> results, int stride = PoseFloats, Vec3 origin = default)
        {
            nuint count = Buffers.Count(distances, results, PoseFloats, stride);
            fixed (double* input = distances)
            fixed (float* output = results)
                Finish(Native.arcway_path_poses_float(Pointer, input, count, &origin, output, (nuint)stride * sizeof(float)));
        }

        /// <summary>Writes each position relative to <paramref name="origin"/>, rounded to floats.</summary>
        public void Positions(ReadOnlySpan<double> distances, Span<System.Numerics.Vector3> results, Vec3 origin = default) =>
            Positions(distances, MemoryMarshal.Cast<System.Numerics.Vector3, float>(results), PositionFloats, origin);
    }
}
