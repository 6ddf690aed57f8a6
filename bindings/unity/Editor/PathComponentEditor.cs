#nullable enable
using UnityEditor;
using UnityEngine;

namespace Arcway
{
    /// <summary>Shows why a path failed to build, and lets its points be dragged in the scene view.</summary>
    [CustomEditor(typeof(PathComponent))]
    public sealed class PathComponentEditor : Editor
    {
        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            var component = (PathComponent)target;
            ArcwayPath? path = component.Path;
            if (component.Error != null)
                EditorGUILayout.HelpBox(component.Error, MessageType.Error);
            else if (path != null)
                EditorGUILayout.HelpBox($"Length {path.Length:0.###}, {path.KnotCount} knots", MessageType.None);
        }

        private void OnSceneGUI()
        {
            var component = (PathComponent)target;
            if (component.source != PathSource.Points)
                return;
            for (int i = 0; i < component.points.Count; i++)
            {
                EditorGUI.BeginChangeCheck();
                Vector3 moved = Handles.PositionHandle(component.transform.TransformPoint(component.points[i]), Quaternion.identity);
                if (!EditorGUI.EndChangeCheck())
                    continue;
                Undo.RecordObject(component, "Move Path Point");
                component.points[i] = component.transform.InverseTransformPoint(moved);
                PrefabUtility.RecordPrefabInstancePropertyModifications(component);
                component.Rebuild();
            }
        }
    }
}
