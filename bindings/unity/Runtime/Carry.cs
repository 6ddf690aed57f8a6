#nullable enable
using System;
using UnityEngine;

namespace Arcway
{
    /// <summary>The rigid motion that takes a path from where it was made to where its object is now.</summary>
    internal readonly struct Carry
    {
        public readonly PathPose Motion;

        public Carry(Pose from, Pose to)
        {
            Quat turn = (Quat)from.rotation == (Quat)to.rotation ? Quat.Identity : Unit(to.rotation) * Unit(from.rotation).Inverse;
            Motion = new PathPose(to.position - turn * from.position, turn);
        }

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
