#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Arcway
{
    /// <summary>Unity's physics scene as a runner's world, for a body shaped as an upright capsule.</summary>
    /// <remarks>It skips triggers, and every collider on or under the capsule's own object.</remarks>
    public sealed class CapsuleWorld : IRunnerWorld
    {
        private const int AlongY = 1;

        // The share of its radius that the capsule keeps for each try at a cast.
        private static readonly float[] Thinner = { 1, 0.995f, 0.98f };
        // Times a coordinate, each part of this is enough to change a float.
        private static readonly Vector3 Askew = new Vector3(0.7e-7f, 1e-7f, 1.6e-7f);

        // Hash codes may clash, and no call for an object's id is in every version of Unity.
        private static readonly ConditionalWeakTable<Collider, object> Ids = new ConditionalWeakTable<Collider, object>();
        private static ulong lastId;

        private readonly CapsuleCollider capsule;
        private readonly List<Collider> touched = new List<Collider>(16);
        private Collider[] overlaps = new Collider[16];
        private RaycastHit[] hits = new RaycastHit[16];

        /// <summary>The capsule is read at each sweep, so it may change size for crouching.</summary>
        public CapsuleWorld(CapsuleCollider capsule) => this.capsule = capsule;

        /// <summary>The layers that are obstacles.</summary>
        public int Layers { get; set; } = Physics.DefaultRaycastLayers;

        /// <summary>The object that the path moves with, if any. Whatever moves that object has already carried the runner.</summary>
        public Transform? PathObject { get; set; }

        /// <summary>From the space of the runner's path to the world.</summary>
        internal Carry Carry { get; set; } = Carry.None;

        /// <summary>From the bottom of the capsule to its object's origin, before rotation.</summary>
        public Vector3 OriginAboveFeet => Vector3.up * (Size().Height / 2) - Vector3.Scale(capsule.center, capsule.transform.lossyScale);

        /// <summary>The collider with an event's id, if a sweep has touched it since <see cref="Forget"/>.</summary>
        public Collider? Find(ulong id)
        {
            foreach (Collider collider in touched)
            {
                if (Id(collider) == id)
                    return collider;
            }
            return null;
        }

        /// <summary>Lets go of the colliders touched so far. Call it once their events are handled.</summary>
        public void Forget() => touched.Clear();

        /// <inheritdoc/>
        public bool Sweep(in Sweep sweep, out Hit hit)
        {
            Carry carry = Carry;
            if (carry.IsSame(Carry.None))
                return SweepScene(sweep, out hit);
            Quat turn = carry.Motion.Rotation, back = turn.Inverse;
            var inScene = new Sweep { From = carry.ToWorld(sweep.From), To = carry.ToWorld(sweep.To), Rotation = turn * sweep.Rotation, Up = turn * sweep.Up };
            if (!SweepScene(inScene, out hit))
                return false;
            // An overlap has no point.
            (hit.Normal, hit.Velocity, hit.Point) = (back * hit.Normal, back * hit.Velocity, hit.Depth > 0 ? default : carry.ToPath(hit.Point));
            return true;
        }

        private bool SweepScene(in Sweep sweep, out Hit hit)
        {
            var (radius, height) = Size();
            Vector3 low = sweep.From + sweep.Up * radius, high = sweep.From + sweep.Up * (height - radius);
            if (Overlap(sweep, low, high, radius, out hit))
                return true;
            // A cast says nothing of a collider that it starts against. A thinner capsule gets a true answer.
            // It says the same of a mesh with a triangle in the plane of the capsule's axis, until that is moved.
            float far = Math.Max(Math.Max(Math.Abs(low.x), Math.Abs(low.y)), Math.Max(Math.Abs(low.z), 100));
            for (int tries = 0; ; tries++)
            {
                Vector3 shift = Askew * (tries > 0 ? far : 0);
                bool found = Cast(sweep.To - sweep.From, low + shift, high + shift, radius * Thinner[tries], out hit, out bool touches);
                if (!touches || tries == Thinner.Length - 1)
                    return found;
            }
        }

        private static ulong Id(Collider collider) => (ulong)Ids.GetValue(collider, _ => ++lastId);

        /// <summary>A cast says nothing useful of a collider that it starts inside, such as an oncoming train.</summary>
        private bool Overlap(in Sweep sweep, Vector3 low, Vector3 high, float radius, out Hit hit)
        {
            int count;
            while ((count = Physics.OverlapCapsuleNonAlloc(low, high, radius, overlaps, Layers, QueryTriggerInteraction.Ignore)) == overlaps.Length)
                overlaps = new Collider[2 * count];

            hit = default;
            Quaternion rotation = sweep.Rotation;
            for (int i = 0; i < count; i++)
            {
                Transform other = overlaps[i].transform;
                if (!other.IsChildOf(capsule.transform) &&
                    Physics.ComputePenetration(capsule, sweep.From + rotation * OriginAboveFeet, rotation,
                        overlaps[i], other.position, other.rotation, out Vector3 normal, out float depth) &&
                    depth > hit.Depth)
                {
                    hit = new Hit(0, normal, Remember(overlaps[i]), depth) { Velocity = Velocity(overlaps[i], low) };
                }
            }
            return hit.Depth > 0;
        }

        private bool Cast(Vec3 way, Vector3 low, Vector3 high, float radius, out Hit hit, out bool touches)
        {
            double length = way.Length;
            // A full buffer holds any of the hits, not the nearest.
            int count, first = -1;
            while ((count = Physics.CapsuleCastNonAlloc(low, high, radius, way * (1 / length), hits, (float)length, Layers, QueryTriggerInteraction.Ignore)) == hits.Length)
                hits = new RaycastHit[2 * count];

            touches = false;
            for (int i = 0; i < count; i++)
            {
                if (hits[i].collider.transform.IsChildOf(capsule.transform))
                    continue;
                // A distance of 0 marks an overlap at the start, whose normal is made up.
                if (hits[i].distance <= 0)
                    touches = true;
                else if (first < 0 || hits[i].distance < hits[first].distance)
                    first = i;
            }
            hit = default;
            if (first < 0)
                return false;
            RaycastHit nearest = hits[first];
            hit = new Hit(Math.Min(nearest.distance / length, 1), nearest.normal, Remember(nearest.collider))
            {
                Point = nearest.point,
                Velocity = Velocity(nearest.collider, nearest.point),
            };
            return true;
        }

        /// <summary>That of the follower or the rigidbody that moves a collider, if any does.</summary>
        private Vector3 Velocity(Collider collider, Vector3 point)
        {
            PathFollower rider = collider.GetComponentInParent<PathFollower>();
            if (rider != null && rider.isActiveAndEnabled)
                return MovesPath(rider) ? default : rider.GetPointVelocity(point);
            Rigidbody body = collider.attachedRigidbody;
            return body != null && !MovesPath(body) ? body.GetPointVelocity(point) : default;
        }

        private bool MovesPath(Component mover) => PathObject != null && PathObject.IsChildOf(mover.transform);

        /// <summary>Scaled as Unity scales a capsule along Y.</summary>
        private (float Radius, float Height) Size()
        {
            if (capsule.direction != AlongY)
                throw new InvalidOperationException($"The capsule of {capsule.name} must have the direction Y-Axis.");
            Vector3 scale = capsule.transform.lossyScale;
            float radius = capsule.radius * Math.Max(Math.Abs(scale.x), Math.Abs(scale.z));
            return (radius, Math.Max(capsule.height * Math.Abs(scale.y), 2 * radius));
        }

        private ulong Remember(Collider collider)
        {
            if (!touched.Contains(collider))
                touched.Add(collider);
            return Id(collider);
        }
    }
}
