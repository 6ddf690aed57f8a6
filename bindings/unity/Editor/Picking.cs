#nullable enable
using System;
using System.Linq;
using UnityEngine;

namespace Arcway
{
    /// <summary>What the ray through the mouse points at.</summary>
    public static class Picking
    {
        private const int SamplesPerKnot = 16, Narrowings = 6;

        /// <summary>The distance at which a path passes nearest to a ray, and by how much it misses.</summary>
        public static (double Distance, double Gap) OnPath(ArcwayPath path, Ray ray)
        {
            double Gap(double parameter)
            {
                Vec3 way = path.PositionAtParameter(parameter) - ray.origin;
                return (way - (Vec3)ray.direction * Math.Max(Vec3.Dot(way, ray.direction), 0)).Length;
            }

            int segments = path.KnotCount - (path.IsClosed ? 0 : 1);
            double Best(double from, double step, int steps) =>
                Enumerable.Range(0, steps + 1).Select(i => Math.Clamp(from + i * step, 0, segments)).OrderBy(Gap).First();

            double spacing = 1.0 / SamplesPerKnot, best = Best(0, spacing, segments * SamplesPerKnot);
            for (int i = 0; i < Narrowings; i++, spacing /= 4)
                best = Best(best - spacing, spacing / 4, 8);
            return (path.DistanceAtParameter(best), Gap(best));
        }

        /// <summary>Where a ray meets the plane through a point. In a view from the side, it is at that point's depth.</summary>
        public static Vector3 OnPlane(Vector3 point, Vector3 normal, Ray ray)
        {
            const float Grazing = 0.05f;
            float slope = Vector3.Dot(ray.direction, normal), along = Vector3.Dot(point - ray.origin, normal) / slope;
            return ray.GetPoint(Math.Abs(slope) > Grazing && along > 0 ? along : Vector3.Dot(point - ray.origin, ray.direction));
        }
    }
}
