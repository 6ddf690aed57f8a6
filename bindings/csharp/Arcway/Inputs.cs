#nullable enable
// Constructors for the structs that callers pass in. Their fields are in Native.g.cs.

namespace Arcway
{
    public partial struct Affine
    {
        /// <summary>The transform with these columns.</summary>
        public Affine(Vec3 xAxis, Vec3 yAxis, Vec3 zAxis, Vec3 translation = default) =>
            (XAxis, YAxis, ZAxis, Translation) = (xAxis, yAxis, zAxis, translation);
    }

    public partial struct PathPose
    {
        /// <summary>The pose with this position and rotation.</summary>
        public PathPose(Vec3 position, Quat rotation) => (Position, Rotation) = (position, rotation);

        /// <summary>Gives the position and the rotation.</summary>
        public readonly void Deconstruct(out Vec3 position, out Quat rotation) => (position, rotation) = (Position, Rotation);
    }

    public partial struct Knot
    {
        /// <summary>A knot whose handles are relative to its position. Without handles it is a corner.</summary>
        public Knot(Vec3 position, Vec3 handleIn = default, Vec3 handleOut = default) =>
            (Position, HandleIn, HandleOut) = (position, handleIn, handleOut);
    }

    public partial struct Marker
    {
        /// <summary>A marker at a distance.</summary>
        public Marker(double distance, ulong id) => (Distance, Id) = (distance, id);
    }

    public partial struct KnotMarker
    {
        /// <summary>A marker at a knot, or part of the way to the next.</summary>
        public KnotMarker(double knot, ulong id) => (Knot, Id) = (knot, id);
    }

    public partial struct PathKey
    {
        /// <summary>A value at a distance or a knot.</summary>
        public PathKey(double at, double value) => (At, Value) = (at, value);
    }

    public partial struct SpeedLimits
    {
        /// <summary>A top speed, and the most acceleration across the way, along it and against it.</summary>
        public SpeedLimits(double top, double lateral, double acceleration, double braking) =>
            (Top, Lateral, Acceleration, Braking) = (top, lateral, acceleration, braking);
    }

    public partial struct Gap
    {
        /// <summary>A gap between two distances or knots.</summary>
        public Gap(double from, double to) => (From, To) = (from, to);
    }

    public partial struct NetworkPlace
    {
        /// <summary>A distance on one of a network's paths. The direction is 1, -1, or 0 for either.</summary>
        public NetworkPlace(uint path, double distance, int direction = 0) => (Path, Distance, Direction) = (path, distance, direction);
    }

    public partial struct NetworkLink
    {
        /// <summary>Two places that are one junction.</summary>
        public NetworkLink(NetworkPlace first, NetworkPlace second) => (First, Second) = (first, second);
    }

    public partial struct RouteLeg
    {
        /// <summary>The stretch between two distances on one of a network's paths. It goes backwards if they do.</summary>
        public RouteLeg(uint path, double from, double to) => (Path, Direction, From, To) = (path, to < from ? -1 : 1, from, to);
    }

    public partial struct ProfilePoint
    {
        /// <summary>A point to the right of a path, and above it.</summary>
        public ProfilePoint(double right, double up) => (Right, Up) = (right, up);
    }

    public partial struct PathWindow
    {
        /// <summary>The part of a path within a radius of a distance.</summary>
        public PathWindow(double distance, double radius) => (Distance, Radius) = (distance, radius);
    }

    public partial struct PathPlane
    {
        /// <summary>The plane through a point.</summary>
        public PathPlane(Vec3 point, Vec3 normal) => (Point, Normal) = (point, normal);
    }

    public partial struct PathCoordinates
    {
        /// <summary>A place in the frame at a distance.</summary>
        public PathCoordinates(double distance, double right, double up) => (Distance, Right, Up) = (distance, right, up);
    }
}
