#nullable enable
using System;
using UnityEngine.Events;

namespace Arcway
{
    /// <summary>When in a frame a follower or runner advances.</summary>
    public enum UpdatePhase
    {
        Update,
        FixedUpdate,
        LateUpdate,
    }

    /// <summary>What a follower or runner moves.</summary>
    public enum RiderBody
    {
        Transform,

        /// <summary>Its object's Rigidbody or Rigidbody2D, in FixedUpdate.</summary>
        Rigidbody,
    }

    /// <summary>What decides where a <see cref="PathFollower"/> is.</summary>
    public enum FollowMode
    {
        /// <summary>Its drive and speed.</summary>
        Drive,

        /// <summary>Its position, which a clip, Timeline or a script sets.</summary>
        Position,

        /// <summary>Its target, which it keeps abreast of.</summary>
        Target,
    }

    /// <summary>What <see cref="PathFollower.position"/> counts.</summary>
    public enum PositionUnit
    {
        /// <summary>0 is the start and 1 the end.</summary>
        Fraction,

        Distance,

        /// <summary>2 is knot 2, and 2.5 is on the way to knot 3.</summary>
        Knot,

        /// <summary>Seconds on the path's timeline.</summary>
        Time,
    }

    /// <summary>What to do on passing the markers that have one id.</summary>
    [Serializable]
    public sealed class MarkerEvent
    {
        public int id;
        public UnityEvent onPassed = new UnityEvent();
    }
}
