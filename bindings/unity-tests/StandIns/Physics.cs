using System;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public struct LayerMask
    {
        public int value;

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int value) => new LayerMask { value = value };
    }

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }
        public float distance { get; set; }
        public Vector3 normal { get; set; }
        public Vector3 point { get; set; }
    }

    public class Collider : Component
    {
        public bool isTrigger { get; set; }
        public Rigidbody attachedRigidbody => GetComponentInParent<Rigidbody>();
    }

    /// <summary>It has a velocity, but moves only when it is told to.</summary>
    public sealed class Rigidbody : Component
    {
        public Vector3 velocity { get; set; }

        public Vector3 GetPointVelocity(Vector3 worldPoint) => velocity;

        public Vector3 position { get => transform.position; set => (transform.position, Teleports) = (value, Teleports + 1); }
        public Quaternion rotation { get => transform.rotation; set => transform.rotation = value; }
        public int Teleports { get; private set; }

        public void MovePosition(Vector3 position) => StandIn.AtPhysicsStep += () => transform.position = position;
        public void MoveRotation(Quaternion rotation) => StandIn.AtPhysicsStep += () => transform.rotation = rotation;
    }

    public sealed class Rigidbody2D : Component
    {
        public Vector2 position { get => transform.position; set => transform.position = value; }
        public float rotation { get; set; }

        public void MovePosition(Vector2 position) => StandIn.AtPhysicsStep += () => this.position = position;
        public void MoveRotation(float angle) => StandIn.AtPhysicsStep += () => rotation = angle;
    }

    /// <summary>A unit cube, moved and scaled but never turned.</summary>
    public sealed class BoxCollider : Collider { }

    public sealed class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public int direction { get; set; } = 1;
    }

    /// <summary>
    /// Upright capsules against boxes and each other. As in Unity, hits come in no useful order, and a cast that
    /// starts inside a collider gives a distance of 0 and a normal against its direction.
    /// </summary>
    public static class Physics
    {
        public const int DefaultRaycastLayers = ~4;
        private const float Contact = 1e-5f;

        public static int OverlapCapsuleNonAlloc(
            Vector3 point0, Vector3 point1, float radius, Collider[] results, int layerMask, QueryTriggerInteraction triggers)
        {
            int count = 0;
            foreach (Component component in StandIn.Components)
            {
                if (count < results.Length && Sees(component, layerMask, triggers) && Gap(point0, point1, radius, (Collider)component, out _) < 0)
                    results[count++] = (Collider)component;
            }
            return count;
        }

        public static int CapsuleCastNonAlloc(
            Vector3 point1, Vector3 point2, float radius, Vector3 direction, RaycastHit[] results, float maxDistance,
            int layerMask, QueryTriggerInteraction triggers)
        {
            int count = 0;
            foreach (Component component in StandIn.Components)
            {
                if (count == results.Length || !Sees(component, layerMask, triggers))
                    continue;
                // Going on by the gap can never pass into the collider.
                for (float gone = 0, gap; gone <= maxDistance; gone += gap)
                {
                    gap = Gap(point1 + direction * gone, point2 + direction * gone, radius, (Collider)component, out Vector3 normal);
                    if (gap > Contact)
                        continue;
                    Vector3 point = (normal.y < 0 ? point2 : point1) + direction * gone - normal * radius;
                    results[count++] = gone > 0
                        ? new RaycastHit { collider = (Collider)component, distance = gone, normal = normal, point = point }
                        : new RaycastHit { collider = (Collider)component, normal = direction * -1 };
                    break;
                }
            }
            return count;
        }

        public static bool ComputePenetration(
            Collider colliderA, Vector3 positionA, Quaternion rotationA, Collider colliderB, Vector3 positionB, Quaternion rotationB,
            out Vector3 direction, out float distance)
        {
            var (middle, half, radius) = Core(colliderA, positionA);
            distance = -Gap(middle - half, middle + half, radius, colliderB, out direction);
            return distance > 0;
        }

        private static bool Sees(Component component, int layerMask, QueryTriggerInteraction triggers) =>
            component is Collider collider && (layerMask >> collider.gameObject.layer & 1) != 0 &&
            !(collider.isTrigger && triggers == QueryTriggerInteraction.Ignore);

        /// <summary>Each collider is a box, grown by a radius.</summary>
        private static (Vector3 Middle, Vector3 Half, float Radius) Core(Collider collider, Vector3 position)
        {
            Vector3 scale = collider.transform.lossyScale;
            if (collider is not CapsuleCollider capsule)
                return (position, scale * 0.5f, 0);
            float radius = capsule.radius * scale.x;
            return (position + Vector3.Scale(capsule.center, scale), Vector3.up * (capsule.height * scale.y / 2 - radius), radius);
        }

        private static float Gap(Vector3 low, Vector3 high, float radius, Collider other, out Vector3 normal)
        {
            var (middle, half, otherRadius) = Core(other, other.transform.position);
            Vector3 way = (low + high) * 0.5f - middle, signs = new Vector3(way.x < 0 ? -1 : 1, way.y < 0 ? -1 : 1, way.z < 0 ? -1 : 1);
            Vector3 past = Vector3.Scale(way, signs) - half - (high - low) * 0.5f;
            var outside = new Vector3(Math.Max(past.x, 0), Math.Max(past.y, 0), Math.Max(past.z, 0));
            float most = Math.Max(past.x, Math.Max(past.y, past.z));
            Vector3 shallowest = most == past.x ? Vector3.right : most == past.y ? Vector3.up : Vector3.forward;
            normal = Vector3.Scale(most > 0 ? outside * (1 / outside.magnitude) : shallowest, signs);
            return (most > 0 ? outside.magnitude : most) - radius - otherRadius;
        }
    }
}
