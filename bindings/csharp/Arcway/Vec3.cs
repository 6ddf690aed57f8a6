#nullable enable
using System;
using System.Numerics;

namespace Arcway
{
    public partial struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>The vector with these coordinates. 2D hosts leave out <paramref name="z"/>.</summary>
        public Vec3(double x, double y, double z = 0) => (X, Y, Z) = (x, y, z);

        /// <summary>The distance from the origin.</summary>
        public readonly double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        /// <summary>Widens floats, which loses nothing.</summary>
        public static implicit operator Vec3(Vector3 v) => new Vec3(v.X, v.Y, v.Z);

        /// <summary>Rounds to floats.</summary>
        public static explicit operator Vector3(Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);

        /// <summary>Adds each coordinate.</summary>
        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>Subtracts each coordinate.</summary>
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>Scales each coordinate.</summary>
        public static Vec3 operator *(Vec3 v, double scale) => new Vec3(v.X * scale, v.Y * scale, v.Z * scale);

        /// <summary>Scales each coordinate.</summary>
        public static Vec3 operator *(double scale, Vec3 v) => v * scale;

        /// <summary>Divides each coordinate.</summary>
        public static Vec3 operator /(Vec3 v, double divisor) => new Vec3(v.X / divisor, v.Y / divisor, v.Z / divisor);

        /// <summary>The opposite vector.</summary>
        public static Vec3 operator -(Vec3 v) => new Vec3(-v.X, -v.Y, -v.Z);

        /// <summary>The dot product.</summary>
        public static double Dot(Vec3 a, Vec3 b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;

        /// <summary>The cross product.</summary>
        public static Vec3 Cross(Vec3 a, Vec3 b) => new Vec3(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

        /// <summary>Whether the coordinates are exactly equal.</summary>
        public static bool operator ==(Vec3 left, Vec3 right) => left.Equals(right);

        /// <summary>Whether a coordinate differs.</summary>
        public static bool operator !=(Vec3 left, Vec3 right) => !left.Equals(right);

        /// <summary>Gives the three coordinates.</summary>
        public readonly void Deconstruct(out double x, out double y, out double z) => (x, y, z) = (X, Y, Z);

        /// <inheritdoc/>
        public readonly bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Vec3 other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
