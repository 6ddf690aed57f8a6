#nullable enable
using UnityEngine;

namespace Arcway
{
    public partial struct Vec3
    {
        /// <summary>Widens floats, which loses nothing.</summary>
        public static implicit operator Vec3(Vector3 v) => new Vec3(v.x, v.y, v.z);

        /// <summary>Rounds to the floats that Unity works in.</summary>
        public static implicit operator Vector3(Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);

        // With a conversion each way, mixed sums would be ambiguous without these.

        /// <summary>Adds in doubles.</summary>
        public static Vec3 operator +(Vec3 a, Vector3 b) => a + (Vec3)b;

        /// <summary>Adds in doubles.</summary>
        public static Vec3 operator +(Vector3 a, Vec3 b) => (Vec3)a + b;

        /// <summary>Subtracts in doubles.</summary>
        public static Vec3 operator -(Vec3 a, Vector3 b) => a - (Vec3)b;

        /// <summary>Subtracts in doubles.</summary>
        public static Vec3 operator -(Vector3 a, Vec3 b) => (Vec3)a - b;
    }

    public partial struct Quat
    {
        /// <summary>Widens floats, which loses nothing.</summary>
        public static implicit operator Quat(Quaternion q) => new Quat(q.x, q.y, q.z, q.w);

        /// <summary>Rounds to the floats that Unity works in.</summary>
        public static implicit operator Quaternion(Quat q) => new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
    }

    public partial struct PathPose
    {
        /// <summary>Widens floats, which loses nothing.</summary>
        public static implicit operator PathPose(Pose pose) => new PathPose(pose.position, pose.rotation);

        /// <summary>Rounds to the floats that Unity works in.</summary>
        public static implicit operator Pose(PathPose pose) => new Pose(pose.Position, pose.Rotation);

        /// <summary>Puts a transform here, in world space.</summary>
        public readonly void ApplyTo(Transform transform) => transform.SetPositionAndRotation(Position, Rotation);
    }

    public partial struct Affine
    {
        /// <summary>Takes a matrix such as <c>localToWorldMatrix</c>, without its last row.</summary>
        public static implicit operator Affine(Matrix4x4 m) => new Affine(
            new Vec3(m.m00, m.m10, m.m20), new Vec3(m.m01, m.m11, m.m21), new Vec3(m.m02, m.m12, m.m22), new Vec3(m.m03, m.m13, m.m23));
    }
}
