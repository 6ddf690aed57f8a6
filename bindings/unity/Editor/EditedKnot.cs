#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Arcway
{
    /// <summary>A point of a path with its handles, which are relative to it and which only cubics store.</summary>
    internal sealed class EditedKnot
    {
        public Vector3 Position, In, Out;
        public HandleMode Mode;

        /// <summary>A path's points, as they were meant when it had this shape. A handle that they lack mirrors its twin.</summary>
        public static List<EditedKnot> Read(PathComponent path, PathShape shape, bool closed)
        {
            List<Vector3> points = path.points;
            if (shape != PathShape.Cubics)
                return points.ConvertAll(point => new EditedKnot { Position = point });

            var knots = new List<EditedKnot>();
            for (int i = 0; i < points.Count; i += 3)
            {
                var knot = new EditedKnot { Position = points[i], Mode = i / 3 < path.handleModes.Count ? path.handleModes[i / 3] : HandleMode.Free };
                int before = i > 0 ? i - 1 : points.Count % 3 == 0 ? points.Count - 1 : -1;
                Vector3? into = before < 0 ? (Vector3?)null : points[before] - points[i];
                knot.Out = i + 1 < points.Count ? points[i + 1] - points[i] : -into.GetValueOrDefault();
                knot.In = into ?? -knot.Out;
                knots.Add(knot);
            }
            if (closed && knots.Count > 1 && points.Count % 3 == 1 && knots[0].Position == knots[^1].Position)
            {
                knots[0].In = knots[^1].In;
                knots.RemoveAt(knots.Count - 1);
            }
            return knots;
        }

        public static void Write(List<EditedKnot> knots, PathComponent path)
        {
            if (path.shape != PathShape.Cubics)
            {
                path.points = knots.ConvertAll(knot => knot.Position);
                path.handleModes.Clear();
                return;
            }
            path.handleModes = knots.ConvertAll(knot => knot.Mode);
            path.points = new List<Vector3>();
            for (int i = 0; i < knots.Count; i++)
            {
                EditedKnot knot = knots[i], next = knots[(i + 1) % knots.Count];
                path.points.Add(knot.Position);
                if (path.closed || i + 1 < knots.Count)
                    path.points.AddRange(new[] { knot.Position + knot.Out, next.Position + next.In });
            }
        }

        /// <summary>Sets one handle, and the other as the mode says.</summary>
        public void SetHandle(bool isOut, Vector3 handle)
        {
            Vector3 other = isOut ? In : Out;
            if (Mode == HandleMode.Mirrored)
                other = -handle;
            else if (Mode == HandleMode.Aligned && handle != Vector3.zero)
                other = -handle.normalized * other.magnitude;
            (In, Out) = isOut ? (other, handle) : (handle, other);
        }
    }
}
