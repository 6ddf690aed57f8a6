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

        // It runs in the space that its path was made in, so a moving parent costs no copy. This is how far it has been taken from there.
        [NonSerialized] private Carry away = Carry.None;

        /// <summary>The runner itself, in world space, to read, save or restore, or to set its other options.</summary>
        public ref Runner State
        {
            get
            {
                if (Ready() != null)
                    TakeAway(path!.Carried);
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
            if (Approach(lane) is not ArcwayPath target || !state.TrySwitch(target, switchSeconds))
                return false;
            away = Carry.None;
            Bind(lane);
            return true;
        }

        /// <summary>Goes over to the nearest place on any path, at any angle. False if no part of it is within reach.</summary>
        /// <param name="other">The path to go on along.</param>
        /// <param name="heading">1 towards its end, -1 towards its start, or 0 for the way nearest to its own.</param>
        public bool TransferTo(PathComponent other, int heading = 0)
        {
            if (Approach(other) is not ArcwayPath target || !state.TryTransfer(target, heading, switchSeconds))
                return false;
            (offset, facing, away) = (state.Follower.Offset, state.Follower.Facing, Carry.None);
            Bind(other);
            return true;
        }

        private protected override void Begin(ArcwayPath current) => (state, away) = (new Runner(current), Carry.None);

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

        private protected override void Place(ArcwayPath current, double distance)
        {
            state.Place(current, distance, offset);
            away = Carry.None;
        }

        private protected override void Rebind(ArcwayPath current, RebindPolicy policy, ArcwayPath old, double cut)
        {
            state.Rebind(current, policy, old, cut);
            away = Carry.None;
        }

        private protected override Step Step(ArcwayPath current, double seconds, Span<PathEvent> buffer)
        {
            // Events that did not fit still need their colliders.
            if (!owesEvents)
                World.Forget();
            BringBack(current);
            (World.Layers, World.PathObject, World.Carry) = (obstacles, path!.MovesWith, path.Carried);
            Step step = state.Advance(current, seconds, World, buffer);
            foreach (ref PathEvent happened in buffer.Slice(0, step.Count))
                happened.Normal = World.Carry.Motion.Rotation * happened.Normal;
            owesEvents = step.More;
            // A frame with no tick in it touches nothing.
            Support = state.IsAirborne || state.Support.Collider == 0 ? null : World.Find(state.Support.Collider) ?? Support;
            return step;
        }

        private protected override (Vector3, Quaternion?) WorldPose(ArcwayPath current)
        {
            var (feet, rotation) = away.Inverse.Then(path!.Carried).ToWorld(state.Pose);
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

        /// <summary>Another path, with the runner taken into its space. Null if either has none.</summary>
        private ArcwayPath? Approach(PathComponent other)
        {
            if (other == null || other.Kept is not ArcwayPath target || Ready() == null)
                return null;
            TakeAway(path!.Carried.Then(other.Carried.Inverse));
            return target;
        }

        private void TakeAway(Carry wanted)
        {
            if (wanted.IsSame(away))
                return;
            state.Carry(away.Inverse.Then(wanted).Motion);
            away = wanted;
        }

        /// <summary>A rebind also brings back a state that was saved when the path was somewhere else.</summary>
        private void BringBack(ArcwayPath current)
        {
            if (!away.IsSame(Carry.None))
                Rebind(current, RebindPolicy.KeepDistance, current, 0);
        }
    }
}
