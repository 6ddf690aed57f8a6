using System;

namespace UnityEngine
{
    public static class Time
    {
        public static float deltaTime { get; internal set; }
    }

    public static class Random
    {
        private static readonly System.Random Numbers = new System.Random(1);

        public static int Range(int minInclusive, int maxExclusive) => Numbers.Next(minInclusive, maxExclusive);
    }

    public static class Application
    {
        public static bool IsPlaying(Object obj) => StandIn.IsPlaying;
    }

    public static class Debug
    {
        public static void Log(object message) => StandIn.Log.Add(message.ToString());
        public static void LogWarning(object message, Object context) => Log(message);
    }

    public static class Gizmos
    {
        public static Color color { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) => StandIn.Drawn.Add((from, to));
        public static void DrawWireSphere(Vector3 center, float radius) => DrawLine(center, center);
    }

    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public sealed class RuntimeInitializeOnLoadMethodAttribute : Attribute { public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { } }
    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class ExecuteAlways : Attribute { }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type first, Type second = null, Type third = null) { } }
    public sealed class HeaderAttribute : Attribute { public HeaderAttribute(string header) { } }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }

    public sealed class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) => this.order = order;

        public int order { get; }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T>(T argument);

    public class UnityEvent
    {
        private UnityAction listeners;

        public void AddListener(UnityAction call) => listeners += call;
        public void Invoke() => listeners?.Invoke();
    }

    public class UnityEvent<T>
    {
        private UnityAction<T> listeners;

        public void AddListener(UnityAction<T> call) => listeners += call;
        public void Invoke(T argument) => listeners?.Invoke(argument);
    }
}
