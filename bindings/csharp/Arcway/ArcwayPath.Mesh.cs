#nullable enable
using System;

namespace Arcway
{
    public sealed unsafe partial class ArcwayPath
    {
        /// <summary>
        /// Sweeps a profile along the path, leaving holes at its gaps. It writes what fits and returns the whole size.
        /// A vertex is three floats of position, three of normal and two of UV. Any span may be empty.
        /// </summary>
        public (int VertexCount, int IndexCount) Extrude(MeshOptions options, Span<float> positions, Span<float> normals,
            Span<float> uvs, Span<int> indices)
        {
            static int Room(Span<float> floats, int width) => floats.IsEmpty ? int.MaxValue : floats.Length / width;
            RawMeshOptions raw = (options ?? throw new ArgumentNullException(nameof(options))).Raw;
            RawMeshSize size;
            fixed (ProfilePoint* profile = options.Points.Span)
            fixed (float* firstPosition = positions, firstNormal = normals, firstUv = uvs)
            fixed (int* firstIndex = indices)
            {
                raw.Profile = profile;
                var buffers = new RawMeshBuffers
                {
                    Positions = firstPosition,
                    Normals = firstNormal,
                    Uvs = firstUv,
                    VertexCapacity = (nuint)Math.Min(Math.Min(Room(positions, 3), Room(normals, 3)), Room(uvs, 2)),
                    Indices = (uint*)firstIndex,
                    IndexCapacity = (nuint)indices.Length,
                };
                Finish(Native.arcway_path_extrude(Pointer, &raw, &buffers, &size));
            }
            return ((int)size.VertexCount, (int)size.IndexCount);
        }

        /// <summary>The whole mesh, in new arrays.</summary>
        public (float[] Positions, float[] Normals, float[] Uvs, int[] Indices) Extrude(MeshOptions options)
        {
            (int vertices, int indexCount) = Extrude(options, default, default, default, default);
            float[] positions = new float[3 * vertices], normals = new float[3 * vertices], uvs = new float[2 * vertices];
            var indices = new int[indexCount];
            Extrude(options, positions, normals, uvs, indices);
            return (positions, normals, uvs, indices);
        }

        /// <summary>
        /// Distances <paramref name="spacing"/> apart, from <paramref name="start"/>. With <paramref name="fitted"/> the spacing
        /// changes a little, so that the last is as far from the end as the first is from the start, or so that they go evenly
        /// round a closed path.
        /// </summary>
        public double[] SpacedDistances(double spacing, double start = 0, bool fitted = false) =>
            All<double>((path, items, room, count) =>
                Native.arcway_path_spaced_distances(path, start, spacing, fitted ? 1 : 0, (double*)items, room, count));
    }
}
