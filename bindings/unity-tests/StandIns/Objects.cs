using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class Object
    {
        internal bool destroyed;

        public virtual string name { get; set; }

        // As in Unity, a destroyed object equals null.
        public static bool operator ==(Object a, Object b) => ReferenceEquals(Living(a), Living(b));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);

        // Nothing says that these differ.
        public override int GetHashCode() => 0;

        public HideFlags hideFlags { get; set; }

        /// <summary>The copy is empty, but for its name.</summary>
        public static GameObject Instantiate(GameObject original, Transform parent)
        {
            var copy = new GameObject(original.name);
            copy.transform.SetParent(parent, false);
            return copy;
        }

        public static void Destroy(Object obj) => obj.destroyed = StandIn.IsPlaying ? true : throw new InvalidOperationException("Destroy in edit mode");

        public static void DestroyImmediate(Object obj)
        {
            (obj as GameObject)?.transform.SetParent(null);
            obj.destroyed = true;
        }

        private static Object Living(Object it) => it is { destroyed: false } ? it : null;
    }

    public enum HideFlags { None, DontSave }
    public enum PrimitiveType { Cube, Capsule }

    public sealed class GameObject : Object
    {
        public GameObject(string name = "GameObject")
        {
            this.name = name;
            transform = new Transform { gameObject = this };
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeSelf { get; private set; } = true;

        // Not Unity's: what the tests say and see of prefabs.
        public bool IsAsset { get; set; }
        public GameObject LinkedTo { get; internal set; }
        public Vector3? SavedPosition { get; internal set; }

        public static GameObject CreatePrimitive(PrimitiveType type) =>
            type == PrimitiveType.Cube ? new GameObject().AddComponent<BoxCollider>().gameObject : new GameObject().AddComponent<CapsuleCollider>().gameObject;

        public void SetActive(bool value)
        {
            if (activeSelf == value)
                return;
            activeSelf = value;
            foreach (MonoBehaviour script in StandIn.Components.OfType<MonoBehaviour>().Where(script => script.gameObject == this).ToList())
                StandIn.SendIfRunning(script, value ? "OnEnable" : "OnDisable");
        }

        public T AddComponent<T>() where T : Component, new() => StandIn.Add(new T { gameObject = this });
        public T GetComponent<T>() => StandIn.Components.Where(component => component.gameObject == this).OfType<T>().FirstOrDefault();
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public override string name => gameObject.name;

        public T GetComponent<T>() => gameObject.GetComponent<T>();

        // With no LINQ, since Unity's makes no garbage in a player.
        public T GetComponentInParent<T>() where T : class
        {
            foreach (Component component in StandIn.Components)
            {
                if (component is T found && transform.IsChildOf(component.transform))
                    return found;
            }
            return null;
        }

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result) where T : class
        {
            result.Clear();
            foreach (Component component in StandIn.Components)
            {
                if (component is T found && component.transform.IsChildOf(transform) && (includeInactive || component.gameObject.activeSelf))
                    result.Add(found);
            }
        }

        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
    }

    public class MonoBehaviour : Component
    {
        public bool enabled { get; set; } = true;
        public bool isActiveAndEnabled => enabled && !destroyed && gameObject.activeSelf;
    }

    public sealed class Camera : Component
    {
        public static Camera main => StandIn.Components.OfType<Camera>().FirstOrDefault();
    }

    public sealed class Transform : Component
    {
        private readonly List<Transform> children = new List<Transform>();

        public Transform parent { get; private set; }
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        public Vector3 localScale { get; set; } = Vector3.one;
        public int childCount => children.Count;
        public Vector3 lossyScale => parent is null ? localScale : Vector3.Scale(parent.lossyScale, localScale);
        public Vector3 forward => rotation * Vector3.forward;
        public Vector3 up => rotation * Vector3.up;

        public Vector3 position
        {
            get => parent?.TransformPoint(localPosition) ?? localPosition;
            set => localPosition = parent?.InverseTransformPoint(value) ?? value;
        }

        public Quaternion rotation
        {
            get => parent is null ? localRotation : parent.rotation * localRotation;
            set => localRotation = parent is null ? value : Quaternion.Inverse(parent.rotation) * value;
        }

        public Transform GetChild(int index) => children[index];
        public bool IsChildOf(Transform other) => this == other || (parent?.IsChildOf(other) ?? false);
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) => (this.position, this.rotation) = (position, rotation);
        public Vector3 TransformPoint(Vector3 point) => position + rotation * Vector3.Scale(lossyScale, point);

        public Vector3 TransformVector(Vector3 vector) => rotation * Vector3.Scale(lossyScale, vector);

        public Vector3 InverseTransformPoint(Vector3 point) => Vector3.Scale(
            Quaternion.Inverse(rotation) * (point - position), new Vector3(1 / lossyScale.x, 1 / lossyScale.y, 1 / lossyScale.z));

        public void SetParent(Transform parent, bool worldPositionStays = true)
        {
            var (place, turn) = (position, rotation);
            this.parent?.children.Remove(this);
            (this.parent = parent)?.children.Add(this);
            if (worldPositionStays)
                SetPositionAndRotation(place, turn);
        }
    }
}
