#nullable enable
using System;

namespace Arcway
{
    public sealed unsafe partial class ArcwayPath
    {
        private const int PlanarFloats = 4;

        /// <summary>
        /// Advances every follower by <paramref name="dt"/> seconds and, unless <paramref name="results"/> is empty,
        /// writes its <see cref="Follower.Pose"/>. Events carry their follower's index.
        /// </summary>
        /// <remarks>
        /// A follower whose event does not fit waits there and keeps the time that it is owed. While the step has
        /// <see cref="Step.More"/>, call again with its <see cref="Step.TimeLeft"/>, which for a crowd is always 0,
        /// and the same <paramref name="results"/>. Such a call touches only the followers that it has room for, unless it is the last.
        /// </remarks>
        public Step AdvanceCrowd(Span<Follower> followers, double dt, Span<PathPose> results = default, Span<PathEvent> events = default)
        {
            nuint count = results.IsEmpty ? (nuint)followers.Length : Buffers.Count<Follower, PathPose>(followers, results);
            Step step;
            fixed (Follower* crowd = followers)
            fixed (PathPose* output = results)
            fixed (PathEvent* buffer = events)
                Finish(Native.arcway_crowd_advance(Pointer, crowd, count, dt, output, buffer, (nuint)events.Length, &step));
            return step;
        }

        /// <summary>
        /// Advances a crowd, and writes each pose as seven floats: x, y and z relative to <paramref name="origin"/>,
        /// then the quaternion. They start <paramref name="stride"/> floats apart.
        /// </summary>
        public Step AdvanceCrowd(
            Span<Follower> followers, double dt, Span<float> results, Span<PathEvent> events = default, int stride = PoseFloats, Vec3 origin = default)
        {
            nuint count = Buffers.Count<Follower, float>(followers, results, PoseFloats, stride), bytes = (nuint)stride * sizeof(float);
            Step step;
            fixed (Follower* crowd = followers)
            fixed (float* output = results)
            fixed (PathEvent* buffer = events)
                Finish(Native.arcway_crowd_advance_float(Pointer, crowd, count, dt, &origin, output, bytes, buffer, (nuint)events.Length, &step));
            return step;
        }

        /// <summary>
        /// Advances a crowd on a path with 2D axes, and writes each pose as four floats: x and y relative to
        /// <paramref name="origin"/>, then the cosine and sine of the angle from +X to +Y.
        /// </summary>
        public Step AdvanceCrowd2D(
            Span<Follower> followers, double dt, Span<float> results, Span<PathEvent> events = default, int stride = PlanarFloats, Vec3 origin = default)
        {
            nuint count = Buffers.Count<Follower, float>(followers, results, PlanarFloats, stride), bytes = (nuint)stride * sizeof(float);
            Step step;
            fixed (Follower* crowd = followers)
            fixed (float* output = results)
            fixed (PathEvent* buffer = events)
                Finish(Native.arcway_crowd_advance_2d(Pointer, crowd, count, dt, &origin, output, bytes, buffer, (nuint)events.Length, &step));
            return step;
        }
    }
}
