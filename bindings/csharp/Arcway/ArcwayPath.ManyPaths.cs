#nullable enable
using System;
using System.Buffers;

namespace Arcway
{
    public sealed unsafe partial class ArcwayPath
    {
        /// <summary>
        /// Advances a crowd in which each follower is on the path at its own index and, unless <paramref name="results"/>
        /// is empty, writes its pose. A path may be listed many times. Events are as for a crowd on one path.
        /// </summary>
        public static Step AdvanceOnPaths(
            ReadOnlySpan<ArcwayPath> paths, Span<Follower> followers, double dt, Span<PathPose> results = default, Span<PathEvent> events = default)
        {
            nuint count = results.IsEmpty ? (nuint)followers.Length : Buffers.Count<Follower, PathPose>(followers, results);
            Step step;
            using var pointers = new PathPointers(paths, followers.Length);
            fixed (IntPtr* first = pointers.Items)
            fixed (Follower* crowd = followers)
            fixed (PathPose* output = results)
            fixed (PathEvent* buffer = events)
                Errors.Check(Native.arcway_crowd_advance_on_paths((RawPath**)first, crowd, count, dt, output, buffer, (nuint)events.Length, &step));
            return step;
        }

        /// <summary>
        /// The same, with each pose as seven floats: x, y and z relative to <paramref name="origin"/>, then the
        /// quaternion. They start <paramref name="stride"/> floats apart.
        /// </summary>
        public static Step AdvanceOnPaths(
            ReadOnlySpan<ArcwayPath> paths, Span<Follower> followers, double dt, Span<float> results, Span<PathEvent> events = default,
            int stride = PoseFloats, Vec3 origin = default)
        {
            nuint count = Buffers.Count<Follower, float>(followers, results, PoseFloats, stride), bytes = (nuint)stride * sizeof(float);
            Step step;
            using var pointers = new PathPointers(paths, followers.Length);
            fixed (IntPtr* first = pointers.Items)
            fixed (Follower* crowd = followers)
            fixed (float* output = results)
            fixed (PathEvent* buffer = events)
                Errors.Check(Native.arcway_crowd_advance_on_paths_float((RawPath**)first, crowd, count, dt, &origin, output, bytes, buffer, (nuint)events.Length, &step));
            return step;
        }

        /// <summary>The same on paths with 2D axes, with the four floats of <see cref="AdvanceCrowd2D"/>.</summary>
        public static Step AdvanceOnPaths2D(
            ReadOnlySpan<ArcwayPath> paths, Span<Follower> followers, double dt, Span<float> results, Span<PathEvent> events = default,
            int stride = PlanarFloats, Vec3 origin = default)
        {
            nuint count = Buffers.Count<Follower, float>(followers, results, PlanarFloats, stride), bytes = (nuint)stride * sizeof(float);
            Step step;
            using var pointers = new PathPointers(paths, followers.Length);
            fixed (IntPtr* first = pointers.Items)
            fixed (Follower* crowd = followers)
            fixed (float* output = results)
            fixed (PathEvent* buffer = events)
                Errors.Check(Native.arcway_crowd_advance_on_paths_2d((RawPath**)first, crowd, count, dt, &origin, output, bytes, buffer, (nuint)events.Length, &step));
            return step;
        }

        /// <summary>The native pointers of some paths, in a pooled array. The paths live until it is disposed of.</summary>
        internal readonly ref struct PathPointers
        {
            public readonly IntPtr[] Items;
            private readonly ReadOnlySpan<ArcwayPath> paths;

            public PathPointers(ReadOnlySpan<ArcwayPath> paths, int count)
            {
                if (paths.Length != count)
                    throw new ArgumentException($"paths has {paths.Length} items, but needs one for each of {count} followers.", nameof(paths));
                Library.Load();
                this.paths = paths;
                Items = ArrayPool<IntPtr>.Shared.Rent(count);
                for (int i = 0; i < count; i++)
                    Items[i] = (IntPtr)(paths[i] ?? throw new ArgumentNullException(nameof(paths), $"paths[{i}] is null.")).Pointer;
            }

            public void Dispose()
            {
                // Reading the span here keeps its array, and so every path in it, from the finalizer.
                if (!paths.IsEmpty)
                    GC.KeepAlive(paths[0]);
                ArrayPool<IntPtr>.Shared.Return(Items);
            }
        }
    }
}
