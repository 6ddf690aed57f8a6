#nullable enable
using System;
using UnityEngine;

namespace Arcway
{
    /// <summary>The rigid motion that takes a path from where it was made to where its object is now.</summary>
    internal readonly struct Carry
    {
        public static readonly Carry None = new Carry(new PathPose(default, Quat.Identity));

        public readonly PathPose Motion;

        private Carry(PathPose motion) => Motion = motion;

        public Carry(Pose from, Pose to)
        {
            Quat turn = (Quat)from.rotation == (Quat)to.rotation ? Quat.Identity : Unit(to.rotation) * Unit(from.rotation).Inverse;
            Motion = new PathPose(to.position - turn * from.position, turn);
        }

        public bool Turns => Motion.Rotation != Quat.Identity;

        /// <summary>The world's up, in the path's space.</summary>
        public Vec3 Up => Motion.Rotation.Inverse * new Vec3(0, 1, 0);

        public Carry Inverse => new Carry(new PathPose(ToPath(default), Motion.Rotation.Inverse));

        public bool IsSame(Carry other) => Motion.Position == other.Motion.Position && Motion.Rotation == other.Motion.Rotation;

        /// <summary>This motion, and then another.</summary>
        public Carry Then(Carry next) => new Carry(next.ToWorld(Motion));

        /// <summary>Unity's own == would overlook small moves.</summary>
        public static bool IsSame(Pose a, Pose b) => (Vec3)a.position == (Vec3)b.position && (Quat)a.rotation == (Quat)b.rotation;

        public Vec3 ToWorld(Vec3 point) => Motion.Position + Motion.Rotation * point;

        public PathPose ToWorld(PathPose pose) => new PathPose(ToWorld(pose.Position), Motion.Rotation * pose.Rotation);

        public Vec3 ToPath(Vec3 point) => Motion.Rotation.Inverse * (point - Motion.Position);

        private static Quat Unit(Quat q)
        {
            double length = Math.Sqrt(q.X * q.X + q.Y * q.Y + q.Z * q.Z + q.W * q.W);
            return new Quat(q.X / length, q.Y / length, q.Z / length, q.W / length);
        }
    }
}
