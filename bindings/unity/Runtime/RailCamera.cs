#nullable enable
using System;
using UnityEngine;

namespace Arcway
{
    /// <summary>Where a <see cref="RailCamera"/> gets its rotation.</summary>
    public enum CameraAim
    {
        /// <summary>Towards its target, or along the rail while it has none.</summary>
        AtTarget,

        /// <summary>Along the chord between the points behind and ahead.</summary>
        AlongRail,

        /// <summary>The rail's own frames. Give the rail the Free orientation to author each rotation.</summary>
        RailRotation,
    }

    /// <summary>Keeps its object on a rail, abreast of a target or at a distance that something else animates.</summary>
    [AddComponentMenu("Arcway/Rail Camera"), DisallowMultipleComponent]
    public sealed class RailCamera : MonoBehaviour
    {
        public PathComponent? rail;
        public Transform? target;

        [Tooltip("Off, or with no target, it stays at Distance.")]
        public bool followTarget = true;

        [Tooltip("How far along the rail it is.")]
        public double distance;

        [Tooltip("How far it keeps behind the rail's nearest point to the target.")]
        public double trail = 5;

        [Tooltip("Seconds in which it closes 63% of its lag. 0 is rigid."), Min(0)]
        public double damping = 0.2;

        [Tooltip("How far along the rail the target can go in a frame. It keeps to its own leg of a crossing."), Min(0)]
        public double trackingRadius = 20;

        [Tooltip("How far above the rail it rides.")]
        public double height;

        public CameraAim aim;

        [Tooltip("The ends of the chord, for Along Rail."), Min(0)]
        public double behind = 2, ahead = 6;

        // Where the target was last frame, and how far damping has left the camera behind.
        private ArcwayPath? tracked;
        private double abreast, lag;

        /// <summary>Finds the target anew and goes straight there next frame. Call it after a teleport.</summary>
        public void Snap() => tracked = null;

        private static double OnPath(ArcwayPath path, double at) => path.IsClosed ? path.Wrap(at) : Math.Clamp(at, 0, path.Length);

        private void LateUpdate()
        {
            if (rail == null || rail.Path is not ArcwayPath path)
                return;
            if (followTarget && target != null)
                Follow(path, target.position);
            else
                Snap();

            double at = OnPath(path, distance);
            Vec3 lift = height == 0 ? default : path.Frame(at).Up * height;
            PathPose pose = aim switch
            {
                // Lowering the target turns the camera as raising the camera would.
                CameraAim.AtTarget when target != null => path.LookAt(at, target.position - lift),
                CameraAim.RailRotation => path.Pose(at),
                _ => path.LookAlong(at, behind, ahead),
            };
            transform.SetPositionAndRotation(pose.Position + lift, pose.Rotation);
        }

        private void Follow(ArcwayPath path, Vec3 point)
        {
            if (tracked == path)
            {
                double before = abreast;
                abreast = path.Nearest(point, new PathWindow(before, trackingRadius)).Distance;
                lag += path.ShortestWay(before, abreast);
            }
            else
            {
                // Distances on a rebuilt rail have another meaning, so only the lag carries over.
                abreast = path.Nearest(point).Distance;
            }
            lag = tracked != null && damping > 0 ? lag * Math.Exp(-Time.deltaTime / damping) : 0;
            distance = OnPath(path, abreast - trail - lag);
            tracked = path;
        }
    }
}
