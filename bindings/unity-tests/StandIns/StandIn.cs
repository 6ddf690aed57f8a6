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
        private static readonly string[] Phases = { "Start", "FixedUpdate", "Update", "LateUpdate" };
        private static readonly List<(int Phase, int Order, MonoBehaviour Script, Action Call)> Loop = new();

        public static List<Component> Components { get; } = new();
        public static List<string> Log { get; } = new();
        public static List<(Vector3 From, Vector3 To)> Drawn { get; } = new();
        public static (Vector3 From, Vector3 To) Drag { get; set; }

        public static List<string> Labels { get; } = new();

        /// <summary>False in edit mode, where only scripts marked ExecuteAlways run, and nothing has a FixedUpdate.</summary>
        public static bool IsPlaying { get; set; } = true;

        /// <summary>What the user changes when the default inspector is next drawn.</summary>
        public static Action InInspector { get; set; }

        /// <summary>Runs where Unity applies clips: between Update and LateUpdate.</summary>
        public static Action Clip { get; set; }

        internal static Action AtPhysicsStep { get; set; }

        /// <summary>Enters play mode with scene and domain reload off, so that every object and static lives on.</summary>
        public static void EnterPlay(Assembly scripts)
        {
            IsPlaying = true;
            foreach (MethodInfo method in scripts.GetTypes().SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.NonPublic)))
            {
                if (method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute)))
                    method.Invoke(null, null);
            }
        }

        public static void NewScene()
        {
            (IsPlaying, Clip, AtPhysicsStep, Drag, Event.current) = (true, null, null, (Vector3.one * float.NaN, default), new Event());
            Labels.Clear();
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
                if (IsPlaying)
                    Run("FixedUpdate");
                AtPhysicsStep?.Invoke();
                AtPhysicsStep = null;
                Run("Update");
                Clip?.Invoke();
                Run("LateUpdate");
            }
        }

        public static void Destroy(Component component)
        {
            Message(component, "OnDestroy")?.Invoke();
            component.destroyed = true;
            Components.Remove(component);
        }

        public static void Send(Object receiver, string message) => Message(receiver, message)();

        internal static void SendIfRunning(MonoBehaviour script, string message)
        {
            if (Runs(script))
                Message(script, message)?.Invoke();
        }

        internal static T Add<T>(T component) where T : Component
        {
            Components.Add(component);
            int order = typeof(T).GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
            for (int phase = 0; phase < Phases.Length; phase++)
            {
                if (component is MonoBehaviour script && Message(script, Phases[phase]) is Action call)
                    Loop.Insert(Loop.Count(entry => (entry.Phase, entry.Order).CompareTo((phase, order)) <= 0), (phase, order, script, call));
            }
            if (component is MonoBehaviour added)
                SendIfRunning(added, "OnEnable");
            return component;
        }

        private static bool Runs(MonoBehaviour script) => IsPlaying || script.GetType().IsDefined(typeof(ExecuteAlways));

        private static void Run(string phase)
        {
            for (int i = 0; i < Loop.Count; i++)
            {
                var entry = Loop[i];
                if (Phases[entry.Phase] != phase || !entry.Script.isActiveAndEnabled || !Runs(entry.Script))
                    continue;
                entry.Call();
                // The call may have added scripts before this one.
                while (Loop[i].Call != entry.Call)
                    i++;
            }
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
