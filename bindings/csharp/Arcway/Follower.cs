#nullable enable
using System;

namespace Arcway
{
    public partial struct Step
    {
        /// <summary><see cref="EventCount"/> as an <see cref="int"/>, for slicing the buffer.</summary>
        public readonly int Count => (int)EventCount;
    }

    public unsafe partial struct Follower
    {
        /// <summary>A follower at distance 0, at rest, clamped. Keep it in an array, or a field that is not readonly.</summary>
        public Follower(ArcwayPath path) : this()
        {
            fixed (Follower* self = &this)
                Given(path).Finish(Native.arcway_follower_init(path.Pointer, self));
        }

        /// <summary>Reads a follower that this release, or an earlier one, saved.</summary>
        public static Follower FromBytes(ReadOnlySpan<byte> bytes)
        {
            Library.Load();
            Follower follower;
            fixed (byte* saved = bytes)
                Errors.Check(Native.arcway_follower_load(saved, (nuint)bytes.Length, &follower));
            return follower;
        }

        /// <summary>The bytes to save. They are the same on every platform.</summary>
        public readonly byte[] ToBytes()
        {
            fixed (Follower* self = &this)
                return new ReadOnlySpan<byte>(self, sizeof(Follower)).ToArray();
        }

        /// <summary>
        /// Advances by <paramref name="dt"/> seconds and writes what it passes. An empty span discards events.
        /// While the step has <see cref="Step.More"/>, call again with its <see cref="Step.TimeLeft"/>.
        /// </summary>
        public Step Advance(ArcwayPath path, double dt, Span<PathEvent> events = default)
        {
            Step step;
            fixed (Follower* self = &this)
            fixed (PathEvent* buffer = events)
                Given(path).Finish(Native.arcway_follower_advance(path.Pointer, self, dt, buffer, (nuint)events.Length, &step));
            return step;
        }

        /// <summary>
        /// Where to draw it: <see cref="Offset"/> to the right of the path, and turned as <see cref="Facing"/> and
        /// <see cref="Upright"/> say. With an offset, it goes round a sharp corner without a jump.
        /// </summary>
        public readonly PathPose Pose(ArcwayPath path)
        {
            PathPose pose;
            fixed (Follower* self = &this)
                Given(path).Finish(Native.arcway_follower_pose(path.Pointer, self, &pose));
            return pose;
        }

        /// <summary>
        /// As <see cref="Advance"/>, on a path that the host has tilted. <paramref name="up"/> is the world's up in the
        /// path's space, and a coaster's gravity acts against it.
        /// </summary>
        public Step AdvanceTilted(ArcwayPath path, Vec3 up, double dt, Span<PathEvent> events = default)
        {
            Step step;
            fixed (Follower* self = &this)
            fixed (PathEvent* buffer = events)
                Given(path).Finish(Native.arcway_follower_advance_tilted(path.Pointer, self, &up, dt, buffer, (nuint)events.Length, &step));
            return step;
        }

        /// <summary>As <see cref="Pose"/>, in the path's space, but <see cref="Upright"/> goes by <paramref name="up"/>.</summary>
        public readonly PathPose PoseTilted(ArcwayPath path, Vec3 up)
        {
            PathPose pose;
            fixed (Follower* self = &this)
                Given(path).Finish(Native.arcway_follower_pose_tilted(path.Pointer, self, &up, &pose));
            return pose;
        }

        /// <summary>
        /// Goes a signed distance in its <see cref="Direction"/>, and reports what it passes as a step does.
        /// While the step has <see cref="Step.More"/>, call again with its <see cref="Step.DistanceLeft"/>.
        /// </summary>
        public Step Move(ArcwayPath path, double distance, Span<PathEvent> events = default)
        {
            Step step;
            fixed (Follower* self = &this)
            fixed (PathEvent* buffer = events)
                Given(path).Finish(Native.arcway_follower_move(path.Pointer, self, distance, buffer, (nuint)events.Length, &step));
            return step;
        }

        /// <summary>
        /// Goes to a distance on its path or on another, and skips what lies between. A distance past an end is
        /// clamped, wrapped or folded as <see cref="Wrap"/> says.
        /// </summary>
        public void Place(ArcwayPath path, double distance)
        {
            fixed (Follower* self = &this)
                Given(path).Finish(Native.arcway_follower_place(path.Pointer, self, distance));
        }

        /// <summary>
        /// Moves to an edited path. It loses no events and repeats none. <see cref="RebindPolicy.KeepDistance"/>
        /// reads <paramref name="cut"/>, the length cut from the front. The others read <paramref name="oldPath"/>.
        /// </summary>
        public void Rebind(ArcwayPath path, RebindPolicy policy, ArcwayPath? oldPath = null, double cut = 0)
        {
            RawPath* old = oldPath == null ? null : oldPath.Pointer;
            fixed (Follower* self = &this)
                Given(path).Finish(Native.arcway_follower_rebind(path.Pointer, self, (int)policy, old, cut));
            GC.KeepAlive(oldPath);
        }

        private static ArcwayPath Given(ArcwayPath path) => path ?? throw new ArgumentNullException(nameof(path));
    }
}
