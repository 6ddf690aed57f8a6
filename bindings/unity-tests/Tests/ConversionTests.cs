using System.Collections.Generic;
using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    internal static class ConversionTests
    {
        public static void VectorsMixWithUnitys()
        {
            using var path = ArcwayPath.FromWaypoints(new List<Vector3> { V(0, 2, 3), V(10, 2, 3) });
            Vector2 flat = path.Position(4);
            float x = path.Position(4).x;
            Check.Equal((flat.x, flat.y, x), (4f, 2f, 4f));

            Transform transform = new GameObject().transform;
            transform.position = -path.Forward(0) + 2f * path.Forward(0) + path.Forward(0) / 4 + path.Forward(0) * 0.75f;
            transform.position += path.Position(0);
            Check.True(transform.position == path.Position(2) && path.Position(3) != transform.position && flat == path.Position(4));
            Check.True(path.Position(0) != default && default == path.Curvature(1) && path.Pose(0).Rotation != default);
            Check.Near(flat + path.Forward(0), V(5, 2, 0));
            Check.Near((path.Position(6) - transform.position).normalized * (path.Position(6) - transform.position).magnitude, V(4, 0, 0));
        }

        public static void RotationsMixWithUnitys()
        {
            using var path = ArcwayPath.FromPolyline(new List<Vector3> { V(0, 0, 0), V(10, 0, 0) });
            PathPose pose = path.Pose(1);
            Quaternion dip = Quaternion.Euler(V(90, 0, 0));
            Check.Near(pose.Rotation * Vector3.forward + pose.Rotation * Vector3.up, V(1, 1, 0));
            Check.Near(pose.Rotation * dip * Vector3.up, V(1, 0, 0));
            Check.Near(dip * pose.Rotation * Vector3.up + dip * path.Forward(0), V(1, 0, 1));
            Check.True(pose.Rotation == Quaternion.AngleAxis(90, Vector3.up) && dip != pose.Rotation);
            Check.Close(pose.Rotation.eulerAngles.y, 90, Rounding);
        }
    }
}
