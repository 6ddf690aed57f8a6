#nullable enable
using System;
using UnityEngine;

namespace Arcway
{
    public sealed partial class PathComponent
    {
        // Shares of the length, so that a path of any size takes about as many lines.
        private const double DrawnDeviation = 1e-4, UpSpacing = 1.0 / 64;
        private const float MarkerRadius = 0.2f;

        private ArcwayPath? drawn;
        private Vector3[] outline = Array.Empty<Vector3>();

        private void OnDrawGizmos()
        {
            if (Kept is not ArcwayPath current)
                return;
            if (drawn != current)
            {
                double[] distances = current.MeshDistances(Math.Max(current.Length * DrawnDeviation, 4 * current.Tolerance));
                outline = new Vector3[distances.Length];
                current.Positions(distances, outline);
                drawn = current;
            }
            Gizmos.color = Error == null ? Color.cyan : Color.red;
            Carry carry = Carried;
            for (int i = 1; i < outline.Length; i++)
                Gizmos.DrawLine(carry.ToWorld(outline[i - 1]), carry.ToWorld(outline[i]));
        }

        private void OnDrawGizmosSelected()
        {
            if (Kept is not ArcwayPath current)
                return;
            Carry carry = Carried;
            Gizmos.color = Color.yellow;
            foreach (Marker marker in current.Markers())
                Gizmos.DrawWireSphere(carry.ToWorld(current.Position(marker.Distance)), MarkerRadius);
            Gizmos.color = Color.green;
            for (double share = 0; share <= 1 && current.HasFrames; share += UpSpacing)
            {
                Frame frame = current.Frame(share * current.Length);
                Gizmos.DrawLine(carry.ToWorld(frame.Position), carry.ToWorld(frame.Position + frame.Up));
            }
        }
    }
}
