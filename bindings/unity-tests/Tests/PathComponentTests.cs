using System;
using System.Linq;
using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    internal static class PathComponentTests
    {
        public static void PointsAreMeasuredInWorldSpace()
        {
            PathComponent component = NewScene(V(0, 0, 0), V(1, 0, 0), V(1, 0, 1));
            (component.transform.localScale, component.transform.position) = (V(10, 1, 1), V(0, 3, 0));
            Check.Close(component.Path!.Length, 11);
            Check.Near(component.Path.Position(10.5), V(10, 3, 0.5f));
        }

        public static void ChildrenGivePointsAndRotations()
        {
            PathComponent component = NewScene();
            (component.source, component.shape, component.orientation) = (PathSource.Children, PathShape.Cubics, PathOrientation.Free);
            for (int i = 0; i < 4; i++)
            {
                Transform child = new GameObject().transform;
                child.SetPositionAndRotation(V(0, 0, i), Quaternion.AngleAxis(30 * i, Vector3.up));
                child.SetParent(component.transform);
            }
            Check.Near(component.Path!.Frame(3).Forward, Vector3.right, Rounding);
            component.transform.GetChild(3).position = V(0, 0, 7);
            StandIn.Play();
            Check.Close(component.Path.Length, 7);
        }

        public static void OnlyAnEditRebuildsAndTheOldPathIsFreed()
        {
            PathComponent component = NewLine();
            ArcwayPath first = component.Path!;
            StandIn.Play(3);
            Check.True(component.Path == first);

            component.closed = true;
            StandIn.Send(component, "OnValidate");
            ArcwayPath second = component.Path!;
            Check.True(second.IsClosed && first.IsDisposed);
            StandIn.Destroy(component);
            Check.True(second.IsDisposed);
        }

        public static void ABadEditKeepsTheLastPathAndWarnsOnce()
        {
            PathComponent component = NewLine();
            StandIn.Play();
            component.points[1] = component.points[0];
            StandIn.Play(3);
            component.Rebuild();
            Check.Close(component.Path!.Length, 10);
            Check.True(component.Error!.Contains("no length") && StandIn.Log.Single().Contains("no length"));
            component.points[1] = V(0, 0, 4);
            StandIn.Play();
            Check.True(component.Error == null && Math.Abs(component.Path.Length - 4) < Rounding);
        }

        public static void SettingsAreAttachedByKnot()
        {
            PathComponent component = NewSquare();
            component.markers.Add(new MarkerSetting { knot = 2, id = 7 });
            component.roll.Add(new KeySetting { knot = 0, value = 90 });
            component.speeds.Add(new KeySetting { knot = 1, value = 3 });
            component.gaps.Add(new GapSetting { fromKnot = 1, toKnot = 2 });
            ArcwayPath path = component.Path!;
            Check.Close(path.Markers().Single().Distance, 20);
            Check.Near(path.Frame(5).Up, Vector3.right, Rounding);
            Check.Close(path.Channel(PathComponent.SpeedChannel, 5), 3);
            Check.True(path.IsGap(15) && !path.IsGap(5));
        }

        public static void GizmosShowTheCurveWhereItsObjectIs()
        {
            PathComponent component = NewLine(6);
            Check.Close(component.Path!.Length, 6);
            component.transform.position = V(1, 0, 0);
            StandIn.Send(component, "OnDrawGizmos");
            Check.Near(StandIn.Drawn.Single().To, V(1, 0, 6));
            StandIn.Send(component, "OnDrawGizmosSelected");
            Check.Near(StandIn.Drawn.Last().To, V(1, 1, 6));
        }

        public static void UnityTypesGoInAndComeOut()
        {
            var shear = new Matrix4x4 { m00 = 1, m11 = 1, m22 = 1, m02 = 1, m13 = 5 };
            var path = ArcwayPath.FromPolyline(new[] { V(0, 0, 0), V(0, 0, 3) }, new PathOptions { Transform = shear });
            Vector3 above = path.Position(path.Length) + Vector3.up;
            Check.Near(above, V(3, 6, 3));

            var (distances, positions, poses) = (new[] { 0, path.Length }, new Vector3[2], new Pose[2]);
            path.Positions(distances, positions);
            path.Poses(distances, poses, origin: V(0, 5, 0));
            Check.Near(positions[1], V(3, 5, 3));
            Check.Near(poses[1].position, V(3, 0, 3));
            Check.Near(poses[1].rotation * V(0, 0, MathF.Sqrt(2)), V(1, 0, 1), Rounding);
        }

        public static unsafe void ABakedPathGivesUnitysTypesAndAnUnmanagedHandle()
        {
            using BakedPath baked = NewSquare().Path!.Bake();
            var (poses, positions) = (new Pose[1], new Vector3[1]);
            baked.Poses(new[] { 15.0 }, poses);
            baked.Positions(new[] { 15.0 }, positions);
            Pose single = baked.Pose(15);
            Check.Near(poses[0].position + single.rotation * V(0, 0, 1) + positions[0], V(11, 0, 20), 1e-3);

            BakedHandle* handle = stackalloc[] { baked.Handle };
            var (distance, many, point) = (handle->Length - 5, default(Pose), default(Vector3));
            Check.Equal((handle->Pose(distance, out Pose one), handle->Position(distance, out Vector3 at)), (Status.Ok, Status.Ok));
            Check.Equal((handle->Poses(&distance, 1, &many), handle->Positions(&distance, 1, &point)), (Status.Ok, Status.Ok));
            Check.Near(one.position + many.position + at + point, V(20, 0, 0), 1e-3);
            Check.Equal((handle->Pose(41, out _), default(BakedHandle).Pose(0, out _)), (Status.ErrorOutOfRange, Status.ErrorNull));
        }

        public static unsafe void AHandleIsUnmanagedAndAnswersWithStatuses()
        {
            ArcwayPath square = NewSquare().Path!;
            PathHandle* handle = stackalloc[] { square.Handle };
            var cart = new Follower(square) { Speed = 5 };
            Check.Equal((handle->Advance(ref cart, 9, out Step step), cart.Distance), (Status.Ok, square.Length));
            Check.Close(step.TimeLeft, 1);

            Check.Equal((handle->Position(15, out Vec3 position), handle->Frame(15, out Frame frame)), (Status.Ok, Status.Ok));
            Check.Near(position + frame.Forward, V(6, 0, 10));
            handle->Wrap(handle->Length + 3, out double wrapped);
            handle->Nearest(V(-1, 0, 3), out Nearest nearest);
            handle->Pose(wrapped, out PathPose pose);
            Check.Near(nearest.Position + pose.Position, V(0, 0, 6));

            var (positions, poses) = (default(Vector3), default(Pose));
            handle->Positions(&wrapped, 1, &positions);
            handle->Poses(&wrapped, 1, &poses);
            Check.Near(positions + poses.position, V(0, 0, 6));
            Check.Equal((handle->Position(41, out _), default(PathHandle).Position(0, out _)), (Status.ErrorOutOfRange, Status.ErrorNull));
        }
    }
}
