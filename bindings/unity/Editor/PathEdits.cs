#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Arcway
{
    /// <summary>The edits that the scene view offers, with no GUI. Positions are in world space.</summary>
    /// <remarks>Markers, keys and gaps stay where they are as the knots are numbered anew.</remarks>
    public sealed class PathEdits
    {
        // Nearer to a knot than this, an inserted point would be its double.
        private const float LeastShare = 0.01f;

        private readonly PathComponent path;

        public PathEdits(PathComponent path) => this.path = path;

        /// <summary>The index in <see cref="PathComponent.points"/> of the selected knot or handle, or -1.</summary>
        public int Selected { get; set; } = -1;

        public bool HasSelection => Selected >= 0 && Selected < path.points.Count;

        private bool HasHandles => path.shape == PathShape.Cubics;

        public bool IsHandle(int point) => HasHandles && point % 3 != 0;

        /// <summary>The knot that a point is, or is a handle of.</summary>
        public int KnotOf(int point) => HasHandles ? (point + 1) / 3 % Knots().Count : point;

        public int PointOf(int knot) => HasHandles ? 3 * knot : knot;

        public HandleMode ModeOf(int point) => Knots()[KnotOf(point)].Mode;

        /// <summary>Moves a knot with its handles, or a handle with its twin.</summary>
        public void Move(int point, Vector3 to)
        {
            List<EditedKnot> knots = Knots();
            EditedKnot knot = knots[KnotOf(point)];
            if (IsHandle(point))
                knot.SetHandle(point % 3 == 1, Local(to) - knot.Position);
            else
                knot.Position = Local(to);
            Store(knots);
        }

        public void SetMode(int point, HandleMode mode)
        {
            List<EditedKnot> knots = Knots();
            EditedKnot knot = knots[KnotOf(point)];
            knot.Mode = mode;
            bool isOut = point % 3 != 2;
            knot.SetHandle(isOut, isOut ? knot.Out : knot.In);
            Store(knots);
        }

        /// <summary>Adds a knot after the last, and selects it.</summary>
        public void Append(Vector3 position)
        {
            List<EditedKnot> knots = Knots();
            var added = new EditedKnot { Position = Local(position), Mode = HandleMode.Aligned };
            if (knots.Count > 0)
            {
                added.Out = (added.Position - knots[^1].Position) / 3;
                added.In = -added.Out;
            }
            if (path.closed)
                Renumber(knot => AfterInsert(knot, knots.Count - 1, 0.5f));
            knots.Add(added);
            Selected = PointOf(knots.Count - 1);
            Store(knots);
        }

        /// <summary>Adds a knot on the curve, and selects it. Cubics keep their shape.</summary>
        public void Insert(double parameter)
        {
            List<EditedKnot> knots = Knots();
            int segment = Math.Min((int)parameter, knots.Count - (path.closed ? 1 : 2));
            float t = Math.Clamp((float)parameter - segment, LeastShare, 1 - LeastShare);
            EditedKnot from = knots[segment], to = knots[(segment + 1) % knots.Count], added = new EditedKnot { Mode = HandleMode.Aligned };
            if (HasHandles)
            {
                // De Casteljau's split.
                Vector3 middle = Vector3.Lerp(from.Position + from.Out, to.Position + to.In, t);
                (from.Out, to.In) = (from.Out * t, to.In * (1 - t));
                Vector3 before = Vector3.Lerp(from.Position + from.Out, middle, t), after = Vector3.Lerp(middle, to.Position + to.In, t);
                added.Position = Vector3.Lerp(before, after, t);
                (added.In, added.Out) = (before - added.Position, after - added.Position);
                foreach (EditedKnot end in new[] { from, to }.Where(end => end.Mode == HandleMode.Mirrored))
                    end.Mode = HandleMode.Aligned;
            }
            else
            {
                added.Position = Local(path.Path!.PositionAtParameter(segment + t));
            }
            Renumber(knot => AfterInsert(knot, segment, t));
            knots.Insert(segment + 1, added);
            Selected = PointOf(segment + 1);
            Store(knots);
        }

        /// <summary>Removes a point's knot, unless it is one of the last two.</summary>
        public void Delete(int point)
        {
            List<EditedKnot> knots = Knots();
            int gone = KnotOf(point), count = knots.Count;
            if (count <= 2)
                return;
            // The two segments that met there become the halves of one.
            Renumber(knot =>
                gone == 0 && path.closed && (knot < 1 || knot > count - 1) ? count - 2 + (knot < 1 ? knot + 1 : knot - (count - 1)) / 2
                : gone == 0 ? Math.Max(knot - 1, 0)
                : gone == count - 1 && !path.closed ? Math.Min(knot, gone - 1)
                : knot <= gone - 1 ? knot
                : knot >= gone + 1 ? knot - 1
                : (knot + gone - 1) / 2);
            knots.RemoveAt(gone);
            Selected = -1;
            Store(knots);
        }

        /// <summary>Slides a marker to the nearest place to a point, on its own leg of the path.</summary>
        public void MoveMarker(int index, Vector3 towards)
        {
            ArcwayPath curve = path.Path!;
            MarkerSetting marker = path.markers[index];
            double distance = curve.DistanceAtParameter(marker.knot), pull = (curve.Position(distance) - towards).Length;
            marker.knot = (float)curve.Parameter(curve.Nearest(towards, new PathWindow(distance, 2 * pull)).Distance);
            path.markers[index] = marker;
            path.Rebuild();
        }

        /// <summary>Converts the points after the shape or Closed has changed from these. New cubics follow the old curve.</summary>
        public void Convert(PathShape oldShape, bool wasClosed)
        {
            if (path.source != PathSource.Points)
                return;
            List<EditedKnot> knots = EditedKnot.Read(path, oldShape, wasClosed || path.closed);
            if (HasHandles && oldShape != PathShape.Cubics)
            {
                path.shape = oldShape;
                path.Rebuild();
                path.shape = PathShape.Cubics;
                if (path.Error == null && path.Path!.KnotCount == knots.Count)
                    Trace(path.Path, knots);
            }
            if (wasClosed && !path.closed)
                Renumber(knot => Math.Min(knot, knots.Count - 1));
            Selected = -1;
            Store(knots);
        }

        /// <summary>Puts the points in the XY plane. A path that was drawn on the ground stands up.</summary>
        public void Flatten()
        {
            bool isOnGround = path.points.All(point => point.y == path.points[0].y);
            path.points = path.points.ConvertAll(point => new Vector3(point.x, isOnGround ? point.y + point.z : point.y, 0));
            path.Rebuild();
        }

        private static float AfterInsert(float knot, int segment, float t) =>
            knot <= segment ? knot
            : knot >= segment + 1 ? knot + 1
            : knot < segment + t ? segment + (knot - segment) / t
            : segment + 1 + (knot - segment - t) / (1 - t);

        /// <summary>Gives each segment the cubic that meets the curve at its ends and thirds.</summary>
        private void Trace(ArcwayPath curve, List<EditedKnot> knots)
        {
            for (int i = 0; i < knots.Count - (curve.IsClosed ? 0 : 1); i++)
            {
                Vec3 start = curve.PositionAtParameter(i), end = curve.PositionAtParameter(i + 1);
                Vec3 a = curve.PositionAtParameter(i + 1.0 / 3), b = curve.PositionAtParameter(i + 2.0 / 3);
                EditedKnot from = knots[i], to = knots[(i + 1) % knots.Count];
                (from.Position, to.Position) = (Local(start), Local(end));
                from.Out = Local((-5 * start + 18 * a - 9 * b + 2 * end) / 6) - from.Position;
                to.In = Local((2 * start - 9 * a + 18 * b - 5 * end) / 6) - to.Position;
            }
            foreach (EditedKnot knot in knots)
                knot.Mode = Vector3.Dot(knot.In.normalized, knot.Out.normalized) < -0.9999f ? HandleMode.Aligned : HandleMode.Free;
        }

        private void Renumber(Func<float, float> map)
        {
            List<KeySetting> Mapped(List<KeySetting> keys) => keys
                .GroupBy(key => map(key.knot))
                // Keys beyond a lost end gather on the new one, which keeps its own.
                .Select(same => new KeySetting { knot = same.Key, value = (same.Key == 0 ? same.Last() : same.First()).value })
                .OrderBy(key => key.knot).ToList();

            path.markers = path.markers.ConvertAll(marker => new MarkerSetting { knot = map(marker.knot), id = marker.id });
            (path.roll, path.speeds, path.widths) = (Mapped(path.roll), Mapped(path.speeds), Mapped(path.widths));
            path.times = path.times.ConvertAll(key => new TimeSetting { knot = map(key.knot), time = key.time, wait = key.wait });
            path.gaps = path.gaps
                .Select(gap => new GapSetting { fromKnot = map(gap.fromKnot), toKnot = map(gap.toKnot) })
                .Where(gap => gap.fromKnot < gap.toKnot || (path.closed && gap.fromKnot > gap.toKnot)).ToList();
        }

        private List<EditedKnot> Knots() => EditedKnot.Read(path, path.shape, path.closed);

        private void Store(List<EditedKnot> knots)
        {
            EditedKnot.Write(knots, path);
            path.Rebuild();
        }

        private Vector3 Local(Vector3 world)
        {
            Vector3 local = path.transform.InverseTransformPoint(world);
            return path.is2D ? new Vector3(local.x, local.y, 0) : local;
        }
    }
}
