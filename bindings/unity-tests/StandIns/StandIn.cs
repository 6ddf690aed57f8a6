using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    /// <summary>What the tests use in place of the player loop and the screen.</summary>
    public static class StandIn
    {
        private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.NonPublic | BindingFlags.Public;
        private static readonly string[] Phases = { "Start", "Update", "LateUpdate" };
        private static readonly List<(int Phase, int Order, MonoBehaviour Script, Action Call)> Loop = new();

        public static List<Component> Components { get; } = new();
        public static List<string> Log { get; } = new();
        public static List<(Vector3 From, Vector3 To)> Drawn { get; } = new();
        public static (Vector3 From, Vector3 To) Drag { get; set; }

        public static void NewScene()
        {
            Components.ToList().ForEach(Destroy);
            Loop.Clear();
            Log.Clear();
            Drawn.Clear();
        }

        public static void Play(int frames = 1, float deltaTime = 1 / 64f)
        {
            Time.deltaTime = deltaTime;
            for (int frame = 0; frame < frames; frame++)
            {
                while (Loop.Count > 0 && Loop[0].Phase == 0)
                {
                    Action start = Loop[0].Call;
                    Loop.RemoveAt(0);
                    start();
                }
                for (int i = 0; i < Loop.Count; i++)
                {
                    if (Loop[i].Script.isActiveAndEnabled)
                        Loop[i].Call();
                }
            }
        }

        public static void Destroy(Component component)
        {
            Message(component, "OnDestroy")?.Invoke();
            component.destroyed = true;
            Components.Remove(component);
        }

        public static void Send(Object receiver, string message) => Message(receiver, message)();

        internal static T Add<T>(T component) where T : Component
        {
            Components.Add(component);
            int order = typeof(T).GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
            for (int phase = 0; phase < Phases.Length; phase++)
            {
                if (component is MonoBehaviour script && Message(script, Phases[phase]) is Action call)
                    Loop.Insert(Loop.Count(entry => (entry.Phase, entry.Order).CompareTo((phase, order)) <= 0), (phase, order, script, call));
            }
            return component;
        }

        private static Action Message(Object receiver, string name)
        {
            for (Type type = receiver.GetType(); type != null; type = type.BaseType)
            {
                if (type.GetMethod(name, Declared | BindingFlags.DeclaredOnly) is MethodInfo method)
                    return (Action)method.CreateDelegate(typeof(Action), receiver);
            }
            return null;
        }
    }
}
