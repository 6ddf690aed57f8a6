#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Arcway
{
    /// <summary>Moves its object along a path.</summary>
    [AddComponentMenu("Arcway/Path Follower"), DisallowMultipleComponent]
    public sealed class PathFollower : PathRider
    {
        public UnityEvent onStopped = new UnityEvent();

        [Tooltip("Off, it only sets the position.")]
        public bool rotate = true;

        [Tooltip("Travel turns it round when it goes the other way.")]
        public Facing facing;

        [Tooltip("On a 2D path, keeps a sprite from turning upside down where it faces left.")]
        public Upright upright;

        [Tooltip("Constant goes at Speed, Accelerate makes for it, and Coaster starts with it. Channel uses the path's Speeds.")]
        public Drive drive;

        [Header("Timed"), Tooltip("Seconds from one end to the other."), Min(0.001f)]
        public double duration = 5;

        public Easing easing;

        [Header("Accelerate"), Min(0.001f)]
        public double acceleration = 2;

        [Min(0.001f)]
        public double braking = 4;

        [Header("Coaster"), Min(0)]
        public double gravity = 9.81;

        [Min(0)]
        public double drag, friction;

        private Follower state;
        private bool hasEnded;

        // The drive's settings as last applied. They are grouped because Mono boxes a tuple of more than seven.
        private (Drive Drive, double Speed, (double, Easing) Timed, (double, double) Accelerate, (double, double, double) Coaster)? applied;

        /// <summary>The follower itself, to read, save or restore.</summary>
        public ref Follower State
        {
            get
            {
                Ready();
                return ref state;
            }
        }

        private protected override ref Follower Motion => ref state;

        /// <summary>Comes to rest exactly at a distance. Accelerate brakes for it, and other drives stop dead.</summary>
        public void StopAt(double distance) =>
            state.StopAt(Ready() ?? throw new InvalidOperationException("There is no path to stop on."), distance);

        /// <summary>Sets off again after <see cref="StopAt"/>.</summary>
        public void Depart()
        {
            if (Ready() != null)
                state.ClearStop();
        }

        /// <summary>How fast a point of its object moves through the world. A runner that stands there is carried so.</summary>
        public Vector3 GetPointVelocity(Vector3 point)
        {
            if (hasEnded || Ready() is not ArcwayPath current)
                return default;
            Vector3 forward = current.Forward(state.Distance), centre = current.Position(state.Distance);
            Vector3 turn = rotate ? Vector3.Cross(forward, current.Curvature(state.Distance)) : default;
            return (forward + Vector3.Cross(turn, point - centre)) * (float)(state.Speed * state.Direction * state.Rate);
        }

        private protected override void Begin(ArcwayPath current) => (state, applied) = (new Follower(current), null);

        private protected override void Configure(ArcwayPath current)
        {
            (state.Facing, state.Upright) = (facing, upright);
            var wanted = (drive, speed, (duration, easing), (acceleration, braking), (gravity, drag, friction));
            if (applied == wanted)
                return;
            switch (drive)
            {
                case Drive.Timed: state.DriveTimed(current, duration, easing); break;
                case Drive.Accelerate: state.DriveAccelerate(speed, acceleration, braking); break;
                case Drive.Channel: state.DriveChannel(current, PathComponent.SpeedChannel); break;
                case Drive.Coaster:
                    // Tuning the drag or gravity leaves its speed alone.
                    if (applied?.Speed != speed)
                        state.DriveConstant(speed);
                    state.DriveCoaster(gravity, drag, friction);
                    break;
                default: state.DriveConstant(speed); break;
            }
            applied = wanted;
        }

        private protected override void Place(ArcwayPath current, double distance) => state.Place(current, distance);

        private protected override void Rebind(ArcwayPath current, ArcwayPath old, double cut) =>
            state.Rebind(current, whenPathChanges, old, cut);

        private protected override Step Step(ArcwayPath current, double seconds, Span<PathEvent> buffer)
        {
            Step step = state.Advance(current, seconds, buffer);
            hasEnded = step.Ended;
            return step;
        }

        private protected override void SetTransform(ArcwayPath current)
        {
            if (offset == 0 && !(rotate && current.HasFrames))
            {
                transform.position = current.Position(state.Distance);
                return;
            }
            var (position, rotation) = state.Pose(current);
            if (rotate)
                transform.SetPositionAndRotation(position, rotation);
            else
                transform.position = position;
        }

        private protected override void Raise(in PathEvent happened)
        {
            base.Raise(happened);
            if (happened.Kind == EventKind.Stopped)
                onStopped.Invoke();
        }
    }
}
