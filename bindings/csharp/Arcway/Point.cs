#nullable enable
using System;

namespace Arcway
{
    /// <summary>An immutable 2D point. It behaves as a <c>readonly record struct</c> does.</summary>
    public readonly struct Point : IEquatable<Point>
    {
        /// <summary>The point at these coordinates.</summary>
        public Point(double X, double Y)
        {
            this.X = X;
            this.Y = Y;
        }

        /// <summary>The first coordinate.</summary>
        public double X { get; init; }

        /// <summary>The second coordinate.</summary>
        public double Y { get; init; }

        /// <summary>Adds each coordinate.</summary>
        public static Point operator +(Point a, Point b) => new Point(a.X + b.X, a.Y + b.Y);

        /// <summary>Scales each coordinate.</summary>
        public static Point operator *(Point a, double scale) => new Point(a.X * scale, a.Y * scale);

        /// <summary>Whether the coordinates are equal. As in a record, NaN equals NaN.</summary>
        public static bool operator ==(Point left, Point right) => left.Equals(right);

        /// <summary>Whether a coordinate differs.</summary>
        public static bool operator !=(Point left, Point right) => !left.Equals(right);

        /// <summary>The straight-line distance to another point.</summary>
        public double Distance(Point other)
        {
            double x = X - other.X, y = Y - other.Y;
            return Math.Sqrt(x * x + y * y);
        }

        /// <summary>Gives the two coordinates.</summary>
        public void Deconstruct(out double X, out double Y) => (X, Y) = (this.X, this.Y);

        /// <inheritdoc/>
        public bool Equals(Point other) => X.Equals(other.X) && Y.Equals(other.Y);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Point other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y);

        /// <inheritdoc/>
        public override string ToString() => $"Point {{ X = {X}, Y = {Y} }}";
    }
}
