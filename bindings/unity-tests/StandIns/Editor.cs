using System;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum MessageType { None, Error }

    public sealed class CustomEditor : Attribute { public CustomEditor(Type inspectedType) { } }

    public class Editor : Object
    {
        public Object target { get; set; }

        public virtual void OnInspectorGUI() { }
        public bool DrawDefaultInspector() => false;
    }

    public static class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => StandIn.Log.Add(message);
    }

    public static class EditorGUI
    {
        internal static bool changed;

        public static void BeginChangeCheck() => changed = false;
        public static bool EndChangeCheck() => changed;
    }

    public static class Handles
    {
        public static Vector3 PositionHandle(Vector3 position, Quaternion rotation)
        {
            bool isDragged = (position - StandIn.Drag.From).magnitude < 1e-3f;
            EditorGUI.changed |= isDragged;
            return isDragged ? StandIn.Drag.To : position;
        }
    }

    public static class Undo
    {
        public static void RecordObject(Object objectToUndo, string name) => StandIn.Log.Add(name);
    }

    public static class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }
    }
}
