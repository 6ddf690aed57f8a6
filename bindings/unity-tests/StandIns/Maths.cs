using System;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public static class Mathf
    {
        public const float Rad2Deg = 180 / MathF.PI;

        public static float Atan2(float y, float x) => MathF.Atan2(y, x);
        public static float DeltaAngle(float current, float target) => MathF.IEEERemainder(target - current, 360);
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
        public static Vector2 operator +(Vector2 a, Vector2 b) => (Vector3)a + (Vector3)b;
        public static Vector2 operator -(Vector2 a, Vector2 b) => (Vector3)a - (Vector3)b;
        public static Vector2 operator -(Vector2 a) => a * -1;
        public static Vector2 operator *(Vector2 a, Vector2 b) => Vector3.Scale(a, b);
        public static Vector2 operator *(Vector2 a, float d) => (Vector3)a * d;
        public static Vector2 operator *(float d, Vector2 a) => a * d;
        public static Vector2 operator /(Vector2 a, float d) => (Vector3)a / d;
        public static bool operator ==(Vector2 a, Vector2 b) => (Vector3)a == (Vector3)b;
        public static bool operator !=(Vector2 a, Vector2 b) => !(a == b);
        public override bool Equals(object other) => other is Vector2 v && (x, y) == (v.x, v.y);
        public override int GetHashCode() => (x, y).GetHashCode();
    }

    public struct Vector4
    {
        public float x, y, z, w;

        public Vector4(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; }
        public Vector3 direction { get; }

        public Vector3 GetPoint(float distance) => origin + direction * distance;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public float magnitude => MathF.Sqrt(x * x + y * y + z * z);
        public Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator *(float d, Vector3 a) => a * d;
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);
        public static Vector3 operator -(Vector3 a) => a * -1;
        public static bool operator ==(Vector3 a, Vector3 b) => (a - b).magnitude < 1e-5f;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
        public override bool Equals(object other) => other is Vector3 v && (x, y, z) == (v.x, v.y, v.z);
        public override int GetHashCode() => (x, y, z).GetHashCode();
        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * Math.Clamp(t, 0, 1);
        public static Vector3 Cross(Vector3 a, Vector3 b) => new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);

        public static Quaternion AngleAxis(float angle, Vector3 axis) =>
            From(Numerics.Quaternion.CreateFromAxisAngle(new Numerics.Vector3(axis.x, axis.y, axis.z), angle * MathF.PI / 180));

        public Vector3 eulerAngles => Mathf.Rad2Deg * new Vector3(
            MathF.Asin(2 * (w * x - y * z)), MathF.Atan2(2 * (w * y + x * z), 1 - 2 * (x * x + y * y)), MathF.Atan2(2 * (w * z + x * y), 1 - 2 * (x * x + z * z)));

        public static Quaternion Euler(Vector3 euler) =>
            AngleAxis(euler.y, Vector3.up) * AngleAxis(euler.x, Vector3.right) * AngleAxis(euler.z, Vector3.forward);

        public static bool operator ==(Quaternion a, Quaternion b) => a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w > 1 - 1e-6f;
        public static bool operator !=(Quaternion a, Quaternion b) => !(a == b);
        public override bool Equals(object other) => other is Quaternion q && (x, y, z, w) == (q.x, q.y, q.z, q.w);
        public override int GetHashCode() => (x, y, z, w).GetHashCode();

        public static Quaternion Inverse(Quaternion q) => new Quaternion(-q.x, -q.y, -q.z, q.w);

        public static Quaternion operator *(Quaternion a, Quaternion b) =>
            From(new Numerics.Quaternion(a.x, a.y, a.z, a.w) * new Numerics.Quaternion(b.x, b.y, b.z, b.w));

        public static Vector3 operator *(Quaternion q, Vector3 v)
        {
            Quaternion turned = q * new Quaternion(v.x, v.y, v.z, 0) * Inverse(q);
            return new Vector3(turned.x, turned.y, turned.z);
        }

        private static Quaternion From(Numerics.Quaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);
    }

    public struct Pose
    {
        public Vector3 position;
        public Quaternion rotation;

        public Pose(Vector3 position, Quaternion rotation) => (this.position, this.rotation) = (position, rotation);
    }

    public struct Matrix4x4
    {
        public float m00, m10, m20, m30, m01, m11, m21, m31, m02, m12, m22, m32, m03, m13, m23, m33;
    }

    public enum Color { cyan, gray, green, red, white, yellow }

    // These are here so that a clash with one of Arcway's names fails the build.
    public struct Bounds { }
    public struct Plane { }
}
