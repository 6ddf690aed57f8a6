#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Arcway
{
    /// <summary>A character that runs along a path: it steers, jumps, switches lanes and meets colliders.</summary>
    /// <remarks>Its shape is its capsule collider, which must lie along Y. The bottom of the capsule is its feet.</remarks>
    [AddComponentMenu("Arcway/Path Runner"), DisallowMultipleComponent, RequireComponent(typeof(CapsuleCollider))]
    public sealed class PathRunner : PathRider
    {
        private const double Radians = Math.PI / 180;

        public UnityEvent onJumped = new UnityEvent(), onFell = new UnityEvent(), onSwitched = new UnityEvent();

        [Tooltip("The collider is null for the path's own floor.")]
        public UnityEvent<Collider?> onLanded = new UnityEvent<Collider?>();

        public UnityEvent<Collider?> onBlocked = new UnityEvent<Collider?>(), onSlid = new UnityEvent<Collider?>(),
            onHeld = new UnityEvent<Collider?>(), onBumped = new UnityEvent<Collider?>(), onPushed = new UnityEvent<Collider?>();

        [Tooltip("From left to right, for SwitchLane. Path must be one of them.")]
        public List<PathComponent> lanes = new List<PathComponent>();

        public LayerMask obstacles = Physics.DefaultRaycastLayers;

        [Min(0)]
        public double jumpSpeed = 8, gravity = 20, switchSeconds = 0.25, steerSpeed = 8, stepHeight = 0.3;

        [Tooltip("In degrees."), Range(1, 89)]
        public float slopeLimit = 45, blockAngle = 30;

        [Tooltip("Seconds for which a jump asked for in the air waits for a landing."), Min(0)]
        public float jumpBuffer;

        [Tooltip("How fast it turns round, and after a corner or a transfer, in degrees a second."), Min(1)]
        public float turnSpeed = 690;

        [Tooltip("For a side-scroller: it stops at walls instead of sliding round them.")]
        public bool planar;

        [Tooltip("It falls off an end of the path instead of stopping there.")]
        public bool runsOffEnds;

        [Tooltip("The lip of a ramp sends it into the air.")]
        public bool rampsLaunch;

        private Runner state;
        private CapsuleWorld? world;
        private bool owesEvents;

        /// <summary>The runner itself, to read, save or restore, or to set its other options.</summary>
        public ref Runner State
        {
            get
            {
                Ready();
                return ref state;
            }
        }

        /// <summary>The collider that it stands on. Null in the air, and on the path's own floor.</summary>
        [field: NonSerialized]
        public Collider? Support { get; private set; }

        private protected override ref Follower Motion => ref state.Follower;

        private CapsuleWorld World => world ??= new CapsuleWorld(GetComponent<CapsuleCollider>());

        /// <summary>Takes off at <see cref="jumpSpeed"/>. False if it has no footing.</summary>
        public bool Jump() => Ready() != null && state.TryJump(jumpSpeed);

        /// <summary>Keeps a share of a jump's upward speed. Call it when the button is let go.</summary>
        public void CutJump(float share = 0.5f)
        {
            if (Ready() != null)
                state.CutJump(share);
        }

        /// <summary>Starts a switch to a lane further right, or left if negative. False if there is none.</summary>
        public bool SwitchLane(int toTheRight)
        {
            int from = lanes.IndexOf(path!), to = from + toTheRight;
            return from >= 0 && to >= 0 && to < lanes.Count && SwitchTo(lanes[to]);
        }

        /// <summary>Starts a switch to any path. False if no part of it is abreast and within reach.</summary>
        public bool SwitchTo(PathComponent lane)
        {
            if (Ready() == null || lane == null || lane.Path is not ArcwayPath target || !state.TrySwitch(target, switchSeconds))
                return false;
            Bind(lane);
            return true;
        }

        /// <summary>Goes over to the nearest place on any path, at any angle. False if no part of it is within reach.</summary>
        /// <param name="other">The path to go on along.</param>
        /// <param name="heading">1 towards its end, -1 towards its start, or 0 for the way nearest to its own.</param>
        public bool TransferTo(PathComponent other, int heading = 0)
        {
            if (Ready() == null || other == null || other.Path is not ArcwayPath target || !state.TryTransfer(target, heading, switchSeconds))
                return false;
            (offset, facing) = (state.Follower.Offset, state.Follower.Facing);
            Bind(other);
            return true;
        }

        private protected override void Begin(ArcwayPath current) => state = new Runner(current);

        private protected override void Configure(ArcwayPath current)
        {
            ref RunnerOptions options = ref state.Options;
            (options.Gravity, options.SteerSpeed, options.StepHeight) = (gravity, steerSpeed, stepHeight);
            (options.SlopeLimit, options.BlockAngle) = (slopeLimit * Radians, blockAngle * Radians);
            (options.JumpBuffer, options.TurnSpeed) = (jumpBuffer, turnSpeed * Radians);
            (options.Planar, options.RunsOffEnds, options.RampsLaunch) = (planar, runsOffEnds, rampsLaunch);
            if (Motion.Drive == Drive.Constant)
                Motion.Speed = speed;
        }

        private protected override void Place(ArcwayPath current, double distance) => state.Place(current, distance, offset);

        private protected override void Rebind(ArcwayPath current, RebindPolicy policy, ArcwayPath old, double cut) =>
            state.Rebind(current, policy, old, cut);

        // It sweeps through the physics scene, so it needs the path where that is.
        private protected override ArcwayPath? PathOf(PathComponent component) => component.PathNow;

        private protected override Step Step(ArcwayPath current, double seconds, Span<PathEvent> buffer)
        {
            // Events that did not fit still need their colliders.
            if (!owesEvents)
                World.Forget();
            (World.Layers, World.PathObject) = (obstacles, path!.MovesWith);
            Step step = state.Advance(current, seconds, World, buffer);
            owesEvents = step.More;
            // A frame with no tick in it touches nothing.
            Support = state.IsAirborne || state.Support.Collider == 0 ? null : World.Find(state.Support.Collider) ?? Support;
            return step;
        }

        private protected override (Vector3, Quaternion?) WorldPose(ArcwayPath current)
        {
            var (feet, rotation) = state.Pose;
            return (feet + rotation * World.OriginAboveFeet, (Quaternion)rotation);
        }

        private protected override void Raise(in PathEvent happened)
        {
            base.Raise(happened);
            switch (happened.Kind)
            {
                case EventKind.Jumped: onJumped.Invoke(); break;
                case EventKind.Fell: onFell.Invoke(); break;
                case EventKind.Switched: onSwitched.Invoke(); break;
                case EventKind.Landed: onLanded.Invoke(World.Find(happened.Id)); break;
                case EventKind.Blocked: onBlocked.Invoke(World.Find(happened.Id)); break;
                case EventKind.Slid: onSlid.Invoke(World.Find(happened.Id)); break;
                case EventKind.Held: onHeld.Invoke(World.Find(happened.Id)); break;
                case EventKind.Bumped: onBumped.Invoke(World.Find(happened.Id)); break;
                case EventKind.Pushed: onPushed.Invoke(World.Find(happened.Id)); break;
            }
        }
    }
}
