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
        public void Repaint() { }

        public bool DrawDefaultInspector()
        {
            StandIn.InInspector?.Invoke();
            StandIn.InInspector = null;
            return false;
        }
    }

    public static class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => StandIn.Log.Add(message);
        public static Enum EnumPopup(string label, Enum selected) => selected;
    }

    public static class EditorGUI
    {
        internal static bool changed;

        public static void BeginChangeCheck() => changed = false;
        public static bool EndChangeCheck() => changed;
    }

    public static class EditorApplication
    {
        public static void QueuePlayerLoopUpdate() { }
    }

    /// <summary>The scene is seen from above, and the mouse's position is a place on the ground.</summary>
    public static class HandleUtility
    {
        public static int nearestControl { get; set; }

        public static void AddDefaultControl(int controlId) => nearestControl = controlId;
        public static float GetHandleSize(Vector3 position) => 1;
        public static Ray GUIPointToWorldRay(Vector2 position) => new Ray(new Vector3(position.x, 100, position.y), -Vector3.up);
    }

    public static class Handles
    {
        public delegate void CapFunction(int controlID, Vector3 position, Quaternion rotation, float size, EventType eventType);

        public static Color color { get; set; }

        public static void DotHandleCap(int controlID, Vector3 position, Quaternion rotation, float size, EventType eventType) { }
        public static void ConeHandleCap(int controlID, Vector3 position, Quaternion rotation, float size, EventType eventType) { }
        public static void DrawLine(Vector3 p1, Vector3 p2) { }
        public static void Label(Vector3 position, string text) => StandIn.Labels.Add(text.Trim());

        public static bool Button(Vector3 position, Quaternion direction, float size, float pickSize, CapFunction capFunction) =>
            Event.current.type == EventType.MouseDown && (new Vector2(position.x, position.z) - Event.current.mousePosition) == default(Vector2);

        public static Vector3 Slider(Vector3 position, Vector3 direction, float size, CapFunction capFunction, float snap) =>
            position + direction * Vector3.Dot(PositionHandle(position, default) - position, direction);

        public static Vector3 PositionHandle(Vector3 position, Quaternion rotation)
        {
            bool isDragged = (position - StandIn.Drag.From).magnitude < 1e-3f;
            EditorGUI.changed |= isDragged;
            return isDragged ? StandIn.Drag.To : position;
        }
    }

    public static class Undo
    {
        private static Action restore;

        public static void RecordObject(Object objectToUndo, string name)
        {
            StandIn.Log.Add(name);
            var saved = Serializer.Save(objectToUndo);
            restore = () => Serializer.Load(objectToUndo, saved);
        }

        public static void PerformUndo() => restore();
    }

    public static class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(Object targetObject)
        {
            if (targetObject is Transform moved)
                moved.gameObject.SavedPosition = moved.position;
        }

        public static bool IsPartOfPrefabAsset(Object componentOrGameObject) => componentOrGameObject is GameObject { IsAsset: true };

        public static Object InstantiatePrefab(Object assetComponentOrGameObject, Transform parent)
        {
            if (assetComponentOrGameObject is not GameObject { IsAsset: true } asset)
                return null;
            GameObject copy = Object.Instantiate(asset, parent);
            copy.LinkedTo = asset;
            return copy;
        }
    }
}
