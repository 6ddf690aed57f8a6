#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Arcway
{
    /// <summary>Moves its object along a path.</summary>
    [AddComponentMenu("Arcway/Path Follower"), DisallowMultipleComponent, ExecuteAlways]
    public sealed partial class PathFollower : PathRider
    {
        public UnityEvent onStopped = new UnityEvent();

        [Tooltip("Off, it only sets the position.")]
        public bool rotate = true;

        [Tooltip("Along the path's own axes, or the world's if Rotate is off.")]
        public Vector3 positionOffset;

        [Tooltip("Euler angles, for a model that faces another way.")]
        public Vector3 rotationOffset;

        [Tooltip("On a 2D path, keeps a sprite from turning upside down where it faces left.")]
        public Upright upright;

        [Tooltip("Position is for clips and Timeline, and shows in edit mode. Target goes by Speed and Acceleration at most.")]
        public FollowMode mode;

        [Tooltip("Constant goes at Speed, Accelerate makes for it, and Coaster starts with it. Channel uses the path's Speeds, and Timeline its Times.")]
        public Drive drive;

        [Tooltip("Keeps under the path's Speeds or Speed Limits. Accelerate brakes ahead for them, and drives that keep time ignore them.")]
        public bool obeySpeeds;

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

        [Header("Position")]
        public float position;

        public PositionUnit unit;

        [Header("Target")]
        public Transform? target;

        [Tooltip("How far it keeps behind the nearest place to the target.")]
        public float trail;

        [Tooltip("Seconds in which it closes 63% of a small lag."), Min(0)]
        public float damping = 0.2f;

        private Follower state;
        private Tracker tracker;
        [NonSerialized] private double pace;

        // The drive's settings as last applied. They are grouped because Mono boxes a tuple of more than seven.
        private (Drive Drive, double Speed, (double, Easing) Timed, (double, double) Accelerate, (double, double, double) Coaster, bool Obeys)? applied;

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

        // Clips are applied between Update and LateUpdate.
        private protected override UpdatePhase Phase =>
            mode == FollowMode.Position && base.Phase == UpdatePhase.Update ? UpdatePhase.LateUpdate : base.Phase;

        /// <summary>Comes to rest exactly at a distance. Accelerate brakes for it, and other drives stop dead.</summary>
        public void StopAt(double distance) =>
            state.StopAt(Ready() ?? throw new InvalidOperationException("There is no path to stop on."), distance);

        /// <summary>Sets off again after <see cref="StopAt"/>, or goes back to its drive after <see cref="GoTo"/>.</summary>
        public void Depart()
        {
            if (Ready() == null)
                return;
            state.ClearStop();
            if (state.Drive == Drive.GoTo)
                applied = null;
        }

        /// <summary>Goes to a distance in so many seconds, in place of its drive. It raises On Stopped, and waits there.</summary>
        public void GoTo(double distance, double seconds, Easing easing = Easing.Smootherstep) =>
            state.GoTo(Ready() ?? throw new InvalidOperationException("There is no path to go along."), distance, seconds, easing);

        /// <summary>Plays the path's timeline from a time, and skips what lies between.</summary>
        public void Seek(double time)
        {
            ArcwayPath current = Ready() ?? throw new InvalidOperationException("There is no path to seek on.");
            state.DriveTimeline(current, time);
            (mode, drive) = (FollowMode.Drive, Drive.Timeline);
            ShowPlaced(current);
        }

        /// <summary>How fast a point of its object moves through the world. A runner that stands there is carried so.</summary>
        public Vector3 GetPointVelocity(Vector3 point)
        {
            if (pace == 0 || Ready() is not ArcwayPath current)
                return default;
            Carry carry = Carried;
            Vec3 forward = current.Forward(state.Distance), arm = carry.ToPath(point) - current.Position(state.Distance);
            Vec3 turn = rotate ? Vec3.Cross(forward, current.Curvature(state.Distance)) : default;
            return carry.Motion.Rotation * (forward + Vec3.Cross(turn, arm)) * pace;
        }

        private protected override void Begin(ArcwayPath current) => (state, tracker, pace, applied) = (new Follower(current), default, 0, null);

        private protected override void Configure(ArcwayPath current)
        {
            state.Upright = upright;
            if ((mode == FollowMode.Position && wrap == Wrap.PingPong) || (IsOnRoute && wrap == Wrap.Loop && !current.IsClosed))
                state.Wrap = Wrap.Clamp;
            bool isDriven = mode == FollowMode.Drive;
            var wanted = (Drive: isDriven ? drive : Drive.Constant, Speed: isDriven ? speed : 0, (duration, easing), (acceleration, braking), (gravity, drag, friction), Obeys: isDriven && obeySpeeds);
            // A trip outlasts changes to the numbers of the drive that it stands in for.
            if (applied == wanted || (state.Drive == Drive.GoTo && isDriven && applied?.Drive == drive))
                return;
            state.ClearCeiling();
            switch (wanted.Drive)
            {
                case Drive.Timed: state.DriveTimed(current, duration, easing); break;
                case Drive.Accelerate: state.DriveAccelerate(speed, acceleration, braking); break;
                case Drive.Channel: state.DriveChannel(current, PathComponent.SpeedChannel); break;
                case Drive.Timeline:
                    if (state.Drive != Drive.Timeline)
                        state.DriveTimeline(current, current.TimeAtDistance(state.Distance));
                    break;
                case Drive.GoTo: state.DriveConstant(0); break;
                case Drive.Coaster:
                    // Tuning the drag or gravity leaves its speed alone.
                    if (applied?.Speed != speed)
                        state.DriveConstant(speed);
                    state.DriveCoaster(gravity, drag, friction);
                    break;
                default: state.DriveConstant(wanted.Speed); break;
            }
            if (wanted.Obeys && (drive == Drive.Constant || drive == Drive.Accelerate || drive == Drive.Coaster))
                state.SetCeiling(current, PathComponent.SpeedChannel);
            applied = wanted;
        }

        private protected override void Place(ArcwayPath current, double distance) => state.Place(current, distance);

        private protected override void Rebind(ArcwayPath current, RebindPolicy policy, ArcwayPath old, double cut) =>
            state.Rebind(current, policy, old, cut);

        private protected override double FirstDistance(ArcwayPath current) => mode == FollowMode.Position ? Positioned(current) : startDistance;

        private protected override void Preview()
        {
            if (mode == FollowMode.Position)
                Restart();
        }

        private protected override Step Step(ArcwayPath current, double seconds, Span<PathEvent> buffer)
        {
            if (mode == FollowMode.Position)
            {
                // A looping clip jumps from the end to the start, which is a small step forwards.
                double way = Positioned(current) - state.Distance;
                if (wrap == Wrap.Loop)
                    way = Math.IEEERemainder(way, current.Length);
                pace = seconds > 0 ? way / seconds : pace;
                return state.Move(current, way * state.Direction, buffer);
            }
            Step step = mode == FollowMode.Target ? Track(current, seconds, buffer)
                : state.Drive == Drive.Coaster && Carried is { Turns: true } carry ? state.AdvanceTilted(current, carry.Up, seconds, buffer)
                : state.Advance(current, seconds, buffer);
            pace = step.Ended ? 0 : state.Speed * state.Direction * state.Rate;
            return step;
        }

        private protected override (Vector3, Quaternion?) WorldPose(ArcwayPath current)
        {
            Carry carry = Carried;
            if (offset == 0 && !(rotate && current.HasFrames))
                return (carry.ToWorld(current.Position(state.Distance)) + positionOffset, null);
            var (place, turn) = carry.ToWorld(carry.Turns ? state.PoseTilted(current, carry.Up) : state.Pose(current));
            if (!rotate)
                return (place + positionOffset, null);
            return (place + turn * positionOffset, (Quaternion)turn * Quaternion.Euler(rotationOffset));
        }

        private protected override void Raise(in PathEvent happened)
        {
            base.Raise(happened);
            if (happened.Kind == EventKind.Stopped)
                onStopped.Invoke();
            else if (happened.Kind == EventKind.Junction)
                onJunction.Invoke((int)happened.Id);
        }

        private Step Track(ArcwayPath current, double seconds, Span<PathEvent> buffer)
        {
            if (target == null)
            {
                state.Speed = 0;
                return default;
            }
            (tracker.TopSpeed, tracker.Acceleration, tracker.Damping, tracker.Trail) = (Math.Abs(speed), acceleration, damping, trail);
            return state.Track(current, ref tracker, Carried.ToPath(target.position), seconds, buffer);
        }

        private double Positioned(ArcwayPath current)
        {
            double whole = unit switch
            {
                PositionUnit.Fraction => 1,
                PositionUnit.Time => current.Duration(),
                PositionUnit.Knot => current.KnotCount - (current.IsClosed ? 0 : 1),
                _ => current.Length,
            };
            // The end of a loop stays its end, and is not its start.
            bool goesRound = wrap == Wrap.Loop && (position < 0 || position > whole);
            double at = Math.Clamp(goesRound ? position - whole * Math.Floor(position / whole) : position, 0, whole);
            return unit switch
            {
                PositionUnit.Fraction => at * current.Length,
                PositionUnit.Knot => current.DistanceAtParameter(at),
                PositionUnit.Time => current.DistanceAtTime(at),
                _ => at,
            };
        }
    }
}
