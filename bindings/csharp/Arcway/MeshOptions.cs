#nullable enable
using System;

namespace Arcway
{
    /// <summary>How to make a mesh. Start from <see cref="Strip"/>, <see cref="Tube"/> or <see cref="Profile"/>.</summary>
    public sealed class MeshOptions
    {
        internal RawMeshOptions Raw;
        internal readonly ReadOnlyMemory<ProfilePoint> Points;

        private MeshOptions(MeshShape shape, ReadOnlyMemory<ProfilePoint> points = default)
        {
            Library.Load();
            Raw = Native.arcway_default_mesh_options();
            (Raw.Shape, Raw.ProfileCount, Points) = (shape, (nuint)points.Length, points);
        }

        /// <summary>A flat strip, centred on the path and facing up.</summary>
        public static MeshOptions Strip(double width) => new MeshOptions(MeshShape.Strip) { Raw = { Width = width } };

        /// <summary>A tube round the path, facing outwards.</summary>
        public static MeshOptions Tube(double radius, int sides = 12) =>
            new MeshOptions(MeshShape.Tube) { Raw = { Radius = radius, Sides = (uint)sides } };

        /// <summary>
        /// A line through points, which faces up where it runs to the right. A point given twice is a crease, and a last
        /// point that is the first closes it smoothly.
        /// </summary>
        public static MeshOptions Profile(ReadOnlyMemory<ProfilePoint> points) => new MeshOptions(MeshShape.Profile, points);

        /// <summary>How far the lines along the mesh may be from the true sweep of each point of the profile.</summary>
        public double Deviation { get => Raw.Deviation; set => Raw.Deviation = value; }

        /// <summary>If not 0, the furthest apart that two rings of vertices may be.</summary>
        public double Spacing { get => Raw.Spacing; set => Raw.Spacing = value; }

        /// <summary>The distance over which v grows by 1. A closed path changes it a little, to end on a whole v.</summary>
        public double UvLength { get => Raw.UvLength; set => Raw.UvLength = value; }

        /// <summary>Positions are relative to this.</summary>
        public Vec3 Origin { get => Raw.Origin; set => Raw.Origin = value; }

        /// <summary>A channel that multiplies the profile's right.</summary>
        public uint? WidthChannel { get => Channel(Raw.WidthChannel); set => Raw.WidthChannel = value ?? -1L; }

        /// <summary>A channel that multiplies the profile's up.</summary>
        public uint? HeightChannel { get => Channel(Raw.HeightChannel); set => Raw.HeightChannel = value ?? -1L; }

        private static uint? Channel(long id) => id < 0 ? null : (uint)id;
    }
}
