using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Arcway.Tests
{
    internal static class Scene
    {
        /// <summary>A float's rounding, at the sizes of these scenes.</summary>
        public const double Rounding = 1e-4;

        public static Vector3 V(float x, float y, float z) => new Vector3(x, y, z);

        /// <summary>Starts a new scene with a polyline in it.</summary>
        public static PathComponent NewScene(params Vector3[] points)
        {
            StandIn.NewScene();
            return Polyline(points);
        }

        public static PathComponent NewLine(float length = 10) => NewScene(V(0, 0, 0), V(0, 0, length));

        public static PathComponent NewSquare()
        {
            PathComponent square = NewScene(V(0, 0, 0), V(0, 0, 10), V(10, 0, 10), V(10, 0, 0));
            square.closed = true;
            return square;
        }

        public static PathComponent Polyline(params Vector3[] points)
        {
            var component = new GameObject().AddComponent<PathComponent>();
            (component.shape, component.points) = (PathShape.Polyline, points.ToList());
            return component;
        }

        /// <summary>It goes at 4 a second.</summary>
        public static T Rider<T>(PathComponent path) where T : PathRider, new()
        {
            var body = new GameObject();
            body.AddComponent<CapsuleCollider>();
            var rider = body.AddComponent<T>();
            (rider.path, rider.speed) = (path, 4);
            return rider;
        }

        public static Collider Box(Vector3 middle, Vector3 size)
        {
            GameObject box = GameObject.CreatePrimitive(PrimitiveType.Cube);
            (box.transform.position, box.transform.localScale) = (middle, size);
            return box.GetComponent<Collider>();
        }

        public static List<T> Heard<T>(UnityEngine.Events.UnityEvent<T> source)
        {
            var heard = new List<T>();
            source.AddListener(heard.Add);
            return heard;
        }

        public static void Play(double seconds) => StandIn.Play((int)(seconds * 64));

        public static void IsAt(Component it, float x, float y, float z, double tolerance = Rounding) =>
            Check.Near(it.transform.position, V(x, y, z), tolerance);
    }
}
