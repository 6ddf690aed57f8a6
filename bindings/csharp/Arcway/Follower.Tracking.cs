#nullable enable
using System;

namespace Arcway
{
    public partial struct Tracker
    {
        /// <summary>The tracker to start from.</summary>
        public static Tracker Default
        {
            get
            {
                Library.Load();
                return Native.arcway_default_tracker();
            }
        }
    }

    public unsafe partial struct Follower
    {
        /// <summary>
        /// Advances by <paramref name="dt"/> seconds towards the path's nearest place to <paramref name="target"/>, within
        /// the tracker's limits. It changes to another leg of the path when that is clearly nearer.
        /// </summary>
        public Step Track(ArcwayPath path, ref Tracker tracker, Vec3 target, double dt, Span<PathEvent> events = default)
        {
            Step step;
            fixed (Follower* self = &this)
            fixed (Tracker* limits = &tracker)
            fixed (PathEvent* buffer = events)
                Given(path).Finish(Native.arcway_follower_track(path.Pointer, self, limits, &target, dt, buffer, (nuint)events.Length, &step));
            return step;
        }

        /// <summary>Goes straight to where tracking would bring it to rest. Call it to start, and after a teleport.</summary>
        public void SnapTo(ArcwayPath path, ref Tracker tracker, Vec3 target)
        {
            fixed (Follower* self = &this)
            fixed (Tracker* limits = &tracker)
                Given(path).Finish(Native.arcway_follower_snap_to(path.Pointer, self, limits, &target));
        }
    }
}
