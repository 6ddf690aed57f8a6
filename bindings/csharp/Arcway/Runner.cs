#nullable enable
using System;

namespace Arcway
{
    public partial struct RunnerOptions
    {
        /// <summary>The settings to start from.</summary>
        public static RunnerOptions Default
        {
            get
            {
                Library.Load();
                return Native.arcway_default_runner_options();
            }
        }
    }

    public unsafe partial struct Runner
    {
        /// <summary>A runner running at distance 0, at rest, clamped. Keep it in a field that is not readonly.</summary>
        public Runner(ArcwayPath path, RunnerOptions? options = null) : this()
        {
            RunnerOptions chosen = options ?? RunnerOptions.Default;
            fixed (Runner* self = &this)
                path.Finish(Native.arcway_runner_init(Pointer(path), &chosen, self));
        }

        /// <summary>Whether it is jumping or falling.</summary>
        public readonly bool IsAirborne => State == RunnerState.Airborne;

        /// <summary>Whether a lane switch is under way.</summary>
        public readonly bool IsSwitching => LaneSwitch.Duration != 0;

        /// <summary>The pose to draw: between the last two ticks, by the time that does not yet make a tick.</summary>
        public readonly PathPose Pose
        {
            get
            {
                Library.Load();
                PathPose pose;
                fixed (Runner* self = &this)
                    Errors.Check(Native.arcway_runner_pose(self, &pose));
                return pose;
            }
        }

        /// <summary>Reads a runner that this release, or an earlier one, saved.</summary>
        public static Runner FromBytes(ReadOnlySpan<byte> bytes)
        {
            Library.Load();
            Runner runner;
            fixed (byte* saved = bytes)
                Errors.Check(Native.arcway_runner_load(saved, (nuint)bytes.Length, &runner));
            return runner;
        }

        /// <summary>The bytes to save. They are the same on every platform.</summary>
        public readonly byte[] ToBytes()
        {
            fixed (Runner* self = &this)
                return new ReadOnlySpan<byte>(self, sizeof(Runner)).ToArray();
        }

        /// <summary>
        /// Advances by the whole ticks in <paramref name="dt"/> seconds, keeps the remainder, and writes what
        /// happened. An empty span discards events. While the step has more, call again with its time left.
        /// </summary>
        /// <remarks>What <paramref name="world"/> throws comes out of here, and leaves the runner as it was.</remarks>
        public Step Advance(ArcwayPath path, double dt, IRunnerWorld? world = null, Span<PathEvent> events = default)
        {
            Step step;
            Status status;
            var capacity = (nuint)events.Length;
            fixed (Runner* self = &this)
            fixed (PathEvent* buffer = events)
            {
                if (world == null)
                {
                    status = Native.arcway_runner_advance(Pointer(path), self, dt, null, buffer, capacity, &step);
                }
                else
                {
                    using var loan = new WorldLoan(world);
                    RawWorld lent = loan.World;
                    status = Native.arcway_runner_advance(Pointer(path), self, dt, &lent, buffer, capacity, &step);
                }
            }
            path.Finish(status);
            return step;
        }

        /// <summary>
        /// Takes off at a speed, relative to its support. False unless it is running, ran off an edge within the
        /// grace time, or has a jump buffer in which to wait for a landing.
        /// </summary>
        public bool TryJump(double speed)
        {
            Library.Load();
            fixed (Runner* self = &this)
                return Found(Native.arcway_runner_jump(self, speed));
        }

        /// <summary>Sets the vertical speed in any state, for double jumps, springs and dives.</summary>
        public void Launch(double speed)
        {
            Library.Load();
            fixed (Runner* self = &this)
                Errors.Check(Native.arcway_runner_launch(self, speed));
        }

        /// <summary>Keeps a share, from 0 to 1, of the upward speed of a jump. Call it when the button is let go.</summary>
        public void CutJump(double share)
        {
            Library.Load();
            fixed (Runner* self = &this)
                Errors.Check(Native.arcway_runner_cut_jump(self, share));
        }

        /// <summary>
        /// Starts a switch to another lane that takes <paramref name="duration"/> seconds. From then on, advance
        /// on <paramref name="target"/>. False if no part of it within reach is abreast and heads the same way.
        /// Any other failure throws, such as a target that lacks the runner's speed channel.
        /// </summary>
        public bool TrySwitch(ArcwayPath target, double duration)
        {
            Status status;
            fixed (Runner* self = &this)
                status = Native.arcway_runner_switch(Pointer(target, nameof(target)), self, duration);
            GC.KeepAlive(target);
            return Found(status);
        }

        /// <summary>
        /// Goes over to the nearest place on any path, keeping its position and speed, and eases into its place there
        /// over <paramref name="duration"/> seconds. <paramref name="heading"/> is 1 towards the end of the target, -1
        /// towards its start, or 0 for the way nearest to its own. False if no part of the target is within reach.
        /// </summary>
        public bool TryTransfer(ArcwayPath target, int heading, double duration)
        {
            Status status;
            fixed (Runner* self = &this)
                status = Native.arcway_runner_transfer(Pointer(target, nameof(target)), self, heading, duration);
            GC.KeepAlive(target);
            return Found(status);
        }

        /// <summary>
        /// Puts it on its path or on another, with no sweep or interpolation: running if
        /// <paramref name="height"/> is 0, and otherwise falling from rest.
        /// </summary>
        public void Place(ArcwayPath path, double distance, double offset = 0, double height = 0)
        {
            fixed (Runner* self = &this)
                path.Finish(Native.arcway_runner_place(Pointer(path), self, distance, offset, height));
        }

        /// <summary>
        /// Moves to an edited path as a follower does. The body, and any jump or switch, keep their place
        /// relative to the base.
        /// </summary>
        public void Rebind(ArcwayPath path, RebindPolicy policy, ArcwayPath? oldPath = null, double cut = 0)
        {
            RawPath* old = oldPath == null ? null : oldPath.Pointer;
            fixed (Runner* self = &this)
                path.Finish(Native.arcway_runner_rebind(Pointer(path), self, (int)policy, old, cut));
            GC.KeepAlive(oldPath);
        }

        /// <summary>
        /// Takes it into another space: turns it about the origin and then shifts it, as a path is moved.
        /// <see cref="Rebind"/> brings it back onto its path.
        /// </summary>
        public void Carry(PathPose motion)
        {
            Library.Load();
            fixed (Runner* self = &this)
                Errors.Check(Native.arcway_runner_carry(self, &motion));
        }

        /// <summary>False for the refusal that is part of play. Any other failure throws.</summary>
        internal static bool Found(Status status)
        {
            if (status != Status.ErrorNotFound)
                Errors.Check(status);
            return status == Status.Ok;
        }

        private static RawPath* Pointer(ArcwayPath path, string name = "path") =>
            (path ?? throw new ArgumentNullException(name)).Pointer;
    }
}
