#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityEngine.Rendering;

namespace Arcway
{
    /// <summary>The cross-section of a <see cref="PathRoad"/>.</summary>
    public enum RoadShape
    {
        Strip,
        Tube,
        Profile,
    }

    /// <summary>A mesh along a path, for its object's renderer and collider. The path's gaps leave holes.</summary>
    [AddComponentMenu("Arcway/Path Road"), DisallowMultipleComponent, ExecuteAlways, DefaultExecutionOrder(-90)]
    [RequireComponent(typeof(MeshFilter), typeof(MeshRenderer), typeof(MeshCollider))]
    public sealed class PathRoad : PathDressing
    {
        public RoadShape shape;

        [Tooltip("Of a strip or a tube."), Min(0.001f)]
        public float width = 6;

        [Tooltip("Of a tube."), Min(3)]
        public int sides = 12;

        [Tooltip("Points to the right of the path and above it, from left to right. A point given twice is a crease.")]
        public List<Vector2> profile = new List<Vector2> { new Vector2(-3, 0), new Vector2(3, 0) };

        [Tooltip("How far its edges may be from the true curve."), Min(0.0001f)]
        public float deviation = 0.01f;

        [Tooltip("The distance over which a texture repeats."), Min(0.001f)]
        public float textureLength = 6;

        // Unity carries this across a domain reload, so the mesh is not lost.
        private Mesh? mesh;

        private protected override void Make(PathComponent source, ArcwayPath curve, Carry carry)
        {
            MeshOptions options = shape switch
            {
                RoadShape.Tube => MeshOptions.Tube(width / 2, sides),
                RoadShape.Profile => MeshOptions.Profile(profile.ConvertAll(point => new ProfilePoint(point.x, point.y)).ToArray()),
                _ => MeshOptions.Strip(width),
            };
            (options.Deviation, options.UvLength, options.Origin) = (deviation, textureLength, carry.ToPath(transform.position));
            if (PathComponent.HasWidths(curve))
                options.WidthChannel = PathComponent.WidthChannel;
            var (positionFloats, normalFloats, uvFloats, indices) = curve.Extrude(options);
            Vector3[] positions = Items<Vector3>(positionFloats), normals = Items<Vector3>(normalFloats);
            ToLocal(positions, normals, indices, carry.Motion.Rotation.Inverse);

            // It is made again on loading, so scenes need not hold it.
            if (mesh == null)
                mesh = new Mesh { name = "Road", hideFlags = HideFlags.DontSave };
            mesh.Clear();
            mesh.indexFormat = positions.Length > ushort.MaxValue ? IndexFormat.UInt32 : IndexFormat.UInt16;
            (mesh.vertices, mesh.normals, mesh.uv, mesh.triangles) = (positions, normals, Items<Vector2>(uvFloats), indices);
            mesh.RecalculateTangents();
            GetComponent<MeshFilter>().sharedMesh = mesh;
            GetComponent<MeshCollider>().sharedMesh = indices.Length > 0 ? mesh : null;
        }

        private static T[] Items<T>(float[] floats) where T : struct => MemoryMarshal.Cast<float, T>(floats).ToArray();

        private void ToLocal(Vector3[] positions, Vector3[] normals, int[] indices, Quat worldToPath)
        {
            // The object's axes in the path's space, and the rows of their inverse.
            Vec3 Axis(Vector3 local) => worldToPath * transform.TransformVector(local);
            Vec3 x = Axis(Vector3.right), y = Axis(Vector3.up), z = Axis(Vector3.forward);
            double volume = Vec3.Dot(x, Vec3.Cross(y, z));
            if (volume == 0)
                throw new ArgumentException("Its object has a scale of 0.");
            Vec3 toX = Vec3.Cross(y, z) / volume, toY = Vec3.Cross(z, x) / volume, toZ = Vec3.Cross(x, y) / volume;
            for (int i = 0; i < positions.Length; i++)
            {
                Vec3 position = positions[i], normal = normals[i];
                positions[i] = new Vec3(Vec3.Dot(toX, position), Vec3.Dot(toY, position), Vec3.Dot(toZ, position));
                normal = new Vec3(Vec3.Dot(x, normal), Vec3.Dot(y, normal), Vec3.Dot(z, normal));
                normals[i] = normal / normal.Length;
            }
            // Seen from a mirrored object, each triangle winds the other way.
            if (volume < 0)
                Array.Reverse(indices);
        }

        private void OnDestroy()
        {
            if (mesh != null)
                Discard(mesh);
        }
    }
}
