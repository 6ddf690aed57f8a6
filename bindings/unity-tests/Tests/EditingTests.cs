using System;
using System.Linq;
using UnityEditor;
using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    internal static class EditingTests
    {
        private static readonly PathShape[] Shapes = (PathShape[])Enum.GetValues(typeof(PathShape));

        public static void TheSceneViewSelectsDragsAddsInsertsDeletesAndUndoes()
        {
            PathComponent line = NewLine();
            StandIn.IsPlaying = false;
            line.transform.position = V(1, 0, 0);
            var editor = new PathComponentEditor { target = line };
            Click(editor, 1, 10);
            Drag(editor, V(1, 0, 10), V(1, 0, 6));
            Click(editor, 5, 6, shift: true);
            Click(editor, 1.05f, 2, shift: true);
            Check.True(line.points.Zip(new[] { V(0, 0, 0), V(0, 0, 2), V(0, 0, 6), V(4, 0, 6) }, (a, b) => (a - b).magnitude < 1e-3).Count(same => same) == 4);
            Check.Sequence(StandIn.Labels.TakeLast(4), new[] { "0", "1", "2", "3" });

            Send(editor, new Event { type = EventType.ExecuteCommand, commandName = "SoftDelete" });
            Check.Equal((line.Path!.KnotCount, Event.current.type), (3, EventType.Used));
            Check.Sequence(StandIn.Log, new[] { "Move Path Point", "Add Path Point", "Insert Path Point", "Delete Path Point" });
            Undo.PerformUndo();
            editor.OnInspectorGUI();
            Check.Equal(StandIn.Log.Last(), "Length 10, 4 knots");
        }

        public static void AMarkerSlidesAlongItsOwnLeg()
        {
            PathComponent hairpin = NewScene(V(0, 0, 0), V(0, 0, 100), V(1, 0, 100), V(1, 0, 0));
            hairpin.markers.Add(new MarkerSetting { knot = 0.5f });
            Drag(new PathComponentEditor { target = hairpin }, V(0, 0.4f, 50), V(0, 0.4f, 55));
            Check.Close(hairpin.Path!.Markers()[0].Distance, 55, Rounding);
            new PathEdits(hairpin).MoveMarker(0, V(0.9f, 0, 57));
            Check.Close(hairpin.Path!.Markers()[0].Distance, 57, Rounding);
        }

        public static void EveryChangeOfShapeBuildsAndCubicsKeepTheCurve()
        {
            foreach (var (from, to, closed) in Shapes.SelectMany(a => Shapes.SelectMany(b => new[] { (a, b, false), (a, b, true) })))
            {
                PathComponent path = Winding(from, closed);
                Vec3[] before = Enumerable.Range(0, 17).Select(i => path.Path!.PositionAtParameter(i / 4.0)).ToArray();
                Inspect(path, () => path.shape = to);
                Check.Equal((path.Error, path.Path!.KnotCount), (null, 5));
                if (to == PathShape.Cubics)
                    Check.True(before.All(point => path.Path.Nearest(point).Gap < (from == PathShape.Midpoints ? 0.3 : 1e-3)), $"cubics keep {from}");
                Inspect(path, () => path.closed = !closed);
                Check.Equal((path.Error, path.Path!.KnotCount, path.Path.IsClosed), (null, 5, !closed));
            }
        }

        public static void InsertingInCubicsMovesNeitherTheCurveNorItsMarkers()
        {
            foreach (bool closed in new[] { false, true })
            {
                PathComponent path = Winding(PathShape.Cubics, closed);
                path.markers.AddRange(Enumerable.Range(0, closed ? 20 : 16).Select(i => new MarkerSetting { knot = i / 4f }));
                path.Rebuild();
                var (length, markers) = (path.Path!.Length, path.Path.Markers());
                new PathEdits(path).Insert(closed ? 4.4 : 1.3);
                Check.Close(path.Path.Length, length, 1e-3);
                Check.True(path.Path.KnotCount == 6 && markers.Zip(path.Path.Markers(), (a, b) => Math.Abs(a.Distance - b.Distance)).Max() < 1e-3);
            }
        }

        public static void DeletingAnyKnotLeavesTheOthersTheirSettings()
        {
            foreach (var (shape, closed, gone) in Shapes.SelectMany(a => Enumerable.Range(0, 10).Select(i => (a, i >= 5, i % 5))))
            {
                PathComponent path = Winding(shape, closed);
                path.markers.AddRange(Enumerable.Range(0, 5).Select(i => new MarkerSetting { knot = i, id = i }));
                path.roll.AddRange(Enumerable.Range(0, 5).Select(i => new KeySetting { knot = i, value = i }));
                path.gaps.Add(new GapSetting { fromKnot = 0.25f, toKnot = 0.75f });
                var edits = new PathEdits(path);
                edits.Delete(edits.PointOf(gone));
                Check.Equal((path.Error, path.Path!.KnotCount), (null, 4));
                Check.Sequence(path.markers.Where(marker => marker.id != gone).Select(marker => marker.knot), new float[] { 0, 1, 2, 3 });
                Check.Sequence(path.roll.Where(key => key.value != gone).Select(key => key.knot), new float[] { 0, 1, 2, 3 });
            }
        }

        public static void HandlesAreFreeAlignedOrMirroredAndMoveWithTheirKnot()
        {
            foreach (var (mode, twin) in new[] { (HandleMode.Free, V(0, 0, -1)), (HandleMode.Aligned, V(-1, 0, 0)), (HandleMode.Mirrored, V(-2, 0, 0)) })
            {
                PathComponent path = NewScene(Enumerable.Range(0, 7).Select(z => V(0, 0, z)).ToArray());
                path.shape = PathShape.Cubics;
                var edits = new PathEdits(path);
                edits.SetMode(3, mode);
                edits.Move(4, V(2, 0, 3));
                edits.Move(3, V(0, 1, 3));
                Check.Near(path.points[4], V(2, 1, 3));
                Check.Near(path.points[2], V(0, 1, 3) + twin);
            }
        }

        public static void GoingTo2DStandsAGroundPathUp()
        {
            PathComponent square = NewSquare();
            Inspect(square, () => square.is2D = true);
            Check.Near(square.Path!.Position(15), V(5, 10, 0));
        }

        private static PathComponent Winding(PathShape shape, bool closed)
        {
            PathComponent path = NewScene(V(0, 0, 0), V(2, 1, 10), V(10, 3, 12), V(16, 0, 4), V(9, 0, -6));
            (path.shape, path.closed) = (PathShape.CatmullRom, closed);
            path.transform.SetPositionAndRotation(V(3, 0, 0), Quaternion.AngleAxis(30, Vector3.up));
            Inspect(path, () => path.shape = shape);
            return path;
        }

        private static void Inspect(PathComponent path, Action change)
        {
            StandIn.InInspector = change;
            new PathComponentEditor { target = path }.OnInspectorGUI();
        }

        private static void Click(Editor editor, float x, float z, bool shift = false)
        {
            Send(editor, new Event { type = EventType.Layout, shift = shift });
            Send(editor, new Event { type = EventType.MouseDown, shift = shift, mousePosition = new Vector2(x, z) });
        }

        private static void Drag(Editor editor, Vector3 from, Vector3 to)
        {
            StandIn.Drag = (from, to);
            Send(editor, new Event());
        }

        private static void Send(Editor editor, Event input)
        {
            Event.current = input;
            StandIn.Send(editor, "OnSceneGUI");
        }
    }
}
