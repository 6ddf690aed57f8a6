#nullable enable
using UnityEngine;

namespace Arcway
{
    public partial struct Vec3
    {
        /// <summary><see cref="X"/> as a float.</summary>
        public readonly float x => (float)X;

        /// <summary><see cref="Y"/> as a float.</summary>
        public readonly float y => (float)Y;

        /// <summary><see cref="Z"/> as a float.</summary>
        public readonly float z => (float)Z;

        /// <summary><see cref="Length"/> as a float.</summary>
        public readonly float magnitude => (float)Length;

        /// <summary>The square of <see cref="Length"/>, as a float.</summary>
        public readonly float sqrMagnitude => (float)Dot(this, this);

        /// <summary>As Unity's own: of length 1, or zero if this is tiny.</summary>
        public readonly Vector3 normalized => ((Vector3)this).normalized;

        /// <summary>Widens floats, with a Z of 0.</summary>
        public static implicit operator Vec3(Vector2 v) => new Vec3(v.x, v.y);

        /// <summary>Rounds to floats, and drops Z.</summary>
        public static implicit operator Vector2(Vec3 v) => new Vector2(v.x, v.y);

        /// <summary>Widens floats, which loses nothing.</summary>
        public static implicit operator Vec3(Vector3 v) => new Vec3(v.x, v.y, v.z);

        /// <summary>Rounds to the floats that Unity works in.</summary>
        public static implicit operator Vector3(Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);

        // With a conversion each way, mixed operands would be ambiguous without these.

        /// <summary>Adds in doubles.</summary>
        public static Vec3 operator +(Vec3 a, Vector3 b) => a + (Vec3)b;

        /// <summary>Adds in doubles.</summary>
        public static Vec3 operator +(Vector3 a, Vec3 b) => (Vec3)a + b;

        /// <summary>Subtracts in doubles.</summary>
        public static Vec3 operator -(Vec3 a, Vector3 b) => a - (Vec3)b;

        /// <summary>Subtracts in doubles.</summary>
        public static Vec3 operator -(Vector3 a, Vec3 b) => (Vec3)a - b;

        /// <summary>Adds in doubles.</summary>
        public static Vec3 operator +(Vec3 a, Vector2 b) => a + (Vec3)b;

        /// <summary>Adds in doubles.</summary>
        public static Vec3 operator +(Vector2 a, Vec3 b) => (Vec3)a + b;

        /// <summary>Subtracts in doubles.</summary>
        public static Vec3 operator -(Vec3 a, Vector2 b) => a - (Vec3)b;

        /// <summary>Subtracts in doubles.</summary>
        public static Vec3 operator -(Vector2 a, Vec3 b) => (Vec3)a - b;

        // `in` ranks these below Vec3's own, so that `v == default` still has one meaning.

        /// <summary>Unity's own comparison, which overlooks tiny differences.</summary>
        public static bool operator ==(Vec3 a, in Vector3 b) => (Vector3)a == b;

        /// <summary>Unity's own comparison, which overlooks tiny differences.</summary>
        public static bool operator ==(in Vector3 a, Vec3 b) => a == (Vector3)b;

        /// <summary>The opposite of Unity's own comparison.</summary>
        public static bool operator !=(Vec3 a, in Vector3 b) => !(a == b);

        /// <summary>The opposite of Unity's own comparison.</summary>
        public static bool operator !=(in Vector3 a, Vec3 b) => !(a == b);

        /// <summary>Unity's own comparison, which overlooks tiny differences.</summary>
        public static bool operator ==(Vec3 a, in Vector2 b) => (Vector2)a == b;

        /// <summary>Unity's own comparison, which overlooks tiny differences.</summary>
        public static bool operator ==(in Vector2 a, Vec3 b) => a == (Vector2)b;

        /// <summary>The opposite of Unity's own comparison.</summary>
        public static bool operator !=(Vec3 a, in Vector2 b) => !(a == b);

        /// <summary>The opposite of Unity's own comparison.</summary>
        public static bool operator !=(in Vector2 a, Vec3 b) => !(a == b);
    }

    public partial struct Quat
    {
        /// <summary><see cref="X"/> as a float.</summary>
        public readonly float x => (float)X;

        /// <summary><see cref="Y"/> as a float.</summary>
        public readonly float y => (float)Y;

        /// <summary><see cref="Z"/> as a float.</summary>
        public readonly float z => (float)Z;

        /// <summary><see cref="W"/> as a float.</summary>
        public readonly float w => (float)W;

        /// <summary>Unity's Euler angles, in degrees.</summary>
        public readonly Vector3 eulerAngles => ((Quaternion)this).eulerAngles;

        /// <summary>Widens floats, which loses nothing.</summary>
        public static implicit operator Quat(Quaternion q) => new Quat(q.x, q.y, q.z, q.w);

        /// <summary>Rounds to the floats that Unity works in.</summary>
        public static implicit operator Quaternion(Quat q) => new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);

        /// <summary>Combines rotations in doubles.</summary>
        public static Quat operator *(Quat a, Quaternion b) => a * (Quat)b;

        /// <summary>Combines rotations in doubles.</summary>
        public static Quat operator *(Quaternion a, Quat b) => (Quat)a * b;

        /// <summary>Unity's own comparison, which overlooks tiny differences.</summary>
        public static bool operator ==(Quat a, in Quaternion b) => (Quaternion)a == b;

        /// <summary>Unity's own comparison, which overlooks tiny differences.</summary>
        public static bool operator ==(in Quaternion a, Quat b) => a == (Quaternion)b;

        /// <summary>The opposite of Unity's own comparison.</summary>
        public static bool operator !=(Quat a, in Quaternion b) => !(a == b);

        /// <summary>The opposite of Unity's own comparison.</summary>
        public static bool operator !=(in Quaternion a, Quat b) => !(a == b);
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
