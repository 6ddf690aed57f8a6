#nullable enable
using System;
using System.Numerics;

namespace Arcway
{
    public partial struct Quat : IEquatable<Quat>
    {
        /// <summary>The quaternion with these parts.</summary>
        public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

        /// <summary>No rotation.</summary>
        public static Quat Identity => new Quat(0, 0, 0, 1);

        /// <summary>The opposite rotation.</summary>
        public readonly Quat Inverse => new Quat(-X, -Y, -Z, W);

        private readonly Vec3 Vector => new Vec3(X, Y, Z);

        /// <summary>Widens floats, which loses nothing.</summary>
        public static implicit operator Quat(Quaternion q) => new Quat(q.X, q.Y, q.Z, q.W);

        /// <summary>Rounds to floats.</summary>
        public static explicit operator Quaternion(Quat q) => new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);

        /// <summary>Turns a vector.</summary>
        public static Vec3 operator *(Quat q, Vec3 v) => v + 2 * Vec3.Cross(q.Vector, Vec3.Cross(q.Vector, v) + q.W * v);

        /// <summary>The rotation <paramref name="b"/> and then <paramref name="a"/>.</summary>
        public static Quat operator *(Quat a, Quat b)
        {
            var (x, y, z) = a.W * b.Vector + b.W * a.Vector + Vec3.Cross(a.Vector, b.Vector);
            return new Quat(x, y, z, a.W * b.W - Vec3.Dot(a.Vector, b.Vector));
        }

        /// <summary>Whether the parts are exactly equal.</summary>
        public static bool operator ==(Quat left, Quat right) => left.Equals(right);

        /// <summary>Whether a part differs.</summary>
        public static bool operator !=(Quat left, Quat right) => !left.Equals(right);

        /// <inheritdoc/>
        public readonly bool Equals(Quat other) =>
            X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z) && W.Equals(other.W);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Quat other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z, W);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }
}
