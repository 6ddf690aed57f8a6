#nullable enable
using System;
using UnityEditor;
using UnityEngine;

namespace Arcway
{
    /// <summary>Draws a path's inspector and handles, and passes what is done to them to <see cref="PathEdits"/>.</summary>
    [CustomEditor(typeof(PathComponent))]
    public sealed class PathComponentEditor : Editor
    {
        // Shares of Unity's handle size, which is constant on screen.
        private const float PointSize = 0.06f, MarkerSize = 0.2f, InsertReach = 0.15f;

        private PathEdits? edits;

        private PathComponent Component => (PathComponent)target;

        private PathEdits Edits => edits ??= new PathEdits(Component);

        public override void OnInspectorGUI()
        {
            var (shape, closed, was2D) = (Component.shape, Component.closed, Component.is2D);
            DrawDefaultInspector();
            if (shape != Component.shape || closed != Component.closed)
                Edit("Change Path Shape", () => Edits.Convert(shape, closed));
            if (Component.is2D && !was2D)
                Edit("Make Path 2D", Edits.Flatten);
            if (Component.source == PathSource.Points)
                InspectSelection();

            ArcwayPath? path = Component.Path;
            if (Component.Error != null)
                EditorGUILayout.HelpBox(Component.Error, MessageType.Error);
            else if (path != null)
                EditorGUILayout.HelpBox($"Length {path.Length:0.###}, {path.KnotCount} knots", MessageType.None);
        }

        private void InspectSelection()
        {
            EditorGUILayout.HelpBox("In the scene, click a point to select it. Shift-click adds one, on the curve or after its end.", MessageType.None);
            if (!Edits.HasSelection)
                return;
            int point = Edits.Selected;
            if (Component.shape == PathShape.Cubics)
            {
                var mode = (HandleMode)EditorGUILayout.EnumPopup("Handles", Edits.ModeOf(point));
                if (mode != Edits.ModeOf(point))
                    Edit("Change Path Handles", () => Edits.SetMode(point, mode));
            }
            if (GUILayout.Button($"Delete Knot {Edits.KnotOf(point)}"))
                Edit("Delete Path Point", () => Edits.Delete(point));
        }

        private void OnSceneGUI()
        {
            if (Component.source == PathSource.Points)
            {
                AddOrDelete(Event.current);
                DrawPoints();
            }
            if (Component.Path is not ArcwayPath path || Component.Error != null)
                return;
            for (int knot = 0; knot < path.KnotCount; knot++)
                Handles.Label(path.PositionAtParameter(knot), $"  {knot}");
            if (Component.source != PathSource.Script)
                DrawMarkers();
        }

        private void AddOrDelete(Event input)
        {
            // Without a default control, a click on nothing would select another object.
            int control = GUIUtility.GetControlID(FocusType.Passive);
            if (input.shift && input.type == EventType.Layout)
                HandleUtility.AddDefaultControl(control);

            if (input.type == EventType.MouseDown && input.button == 0 && input.shift && !input.alt && HandleUtility.nearestControl == control)
            {
                Add(HandleUtility.GUIPointToWorldRay(input.mousePosition));
                input.Use();
            }
            else if (Edits.HasSelection && input.type is EventType.ValidateCommand or EventType.ExecuteCommand && input.commandName is "SoftDelete" or "Delete")
            {
                if (input.type == EventType.ExecuteCommand)
                    Edit("Delete Path Point", () => Edits.Delete(Edits.Selected));
                input.Use();
            }
        }

        private void Add(Ray ray)
        {
            if (Component.Path is ArcwayPath path && Component.Error == null)
            {
                var (distance, gap) = Picking.OnPath(path, ray);
                if (gap < InsertReach * HandleUtility.GetHandleSize(path.Position(distance)))
                {
                    Edit("Insert Path Point", () => Edits.Insert(path.Parameter(distance)));
                    return;
                }
            }
            int count = Component.points.Count;
            Vector3 last = count == 0 ? Component.transform.position : World(count - 1);
            Vector3 position = Picking.OnPlane(last, Component.is2D ? Vector3.forward : Vector3.up, ray);
            Edit("Add Path Point", () => Edits.Append(position));
        }

        private void DrawPoints()
        {
            int count = Component.points.Count;
            for (int point = 0; point < count; point++)
            {
                bool isHandle = Edits.IsHandle(point);
                Handles.color = point == Edits.Selected ? Color.yellow : isHandle ? Color.gray : Color.white;
                if (isHandle)
                    Handles.DrawLine(World(point), World(point % 3 == 1 ? point - 1 : (point + 1) % count));
                float size = PointSize * HandleUtility.GetHandleSize(World(point));
                if (point != Edits.Selected && Handles.Button(World(point), Quaternion.identity, size, 2 * size, Handles.DotHandleCap))
                {
                    Edits.Selected = point;
                    Repaint();
                }
            }
            if (!Edits.HasSelection)
                return;
            EditorGUI.BeginChangeCheck();
            Vector3 moved = Handles.PositionHandle(World(Edits.Selected), Quaternion.identity);
            if (EditorGUI.EndChangeCheck())
                Edit("Move Path Point", () => Edits.Move(Edits.Selected, moved));
        }

        private void DrawMarkers()
        {
            Handles.color = Color.yellow;
            for (int i = 0; i < Component.markers.Count; i++)
            {
                // A move replaces the path.
                ArcwayPath path = Component.Path!;
                double distance = path.DistanceAtParameter(Component.markers[i].knot);
                Vector3 place = path.Position(distance);
                float size = MarkerSize * HandleUtility.GetHandleSize(place);
                // Clear of the knot that it may be on.
                Vector3 lift = Vector3.up * (2 * size);
                Handles.Label(place + 2 * lift, $"Marker {Component.markers[i].id}");
                EditorGUI.BeginChangeCheck();
                Vector3 moved = Handles.Slider(place + lift, path.Forward(distance), size, Handles.ConeHandleCap, 0);
                if (EditorGUI.EndChangeCheck())
                    Edit("Move Path Marker", () => Edits.MoveMarker(i, moved - lift));
            }
        }

        private Vector3 World(int point) => Component.transform.TransformPoint(Component.points[point]);

        private void Edit(string undoName, Action change)
        {
            Undo.RecordObject(Component, undoName);
            change();
            PrefabUtility.RecordPrefabInstancePropertyModifications(Component);
            // For what follows the path in edit mode.
            EditorApplication.QueuePlayerLoopUpdate();
        }
    }
}
