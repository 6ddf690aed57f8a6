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

        [Tooltip("Seconds in which it closes 63% of a small lag. 0 is as tight as Top Speed and Acceleration allow."), Min(0)]
        public double damping = 0.2;

        [Tooltip("The most distance that it goes in a second."), Min(0)]
        public double topSpeed = 40;

        [Tooltip("The most that its speed changes in a second."), Min(0)]
        public double acceleration = 40;

        /// <summary>Has no effect: the camera keeps to its own leg until another is clearly nearer.</summary>
        [HideInInspector]
        public double trackingRadius = 20;

        [Tooltip("How far above the rail it rides.")]
        public double height;

        public CameraAim aim;

        [Tooltip("The ends of the chord, for Along Rail."), Min(0)]
        public double behind = 2, ahead = 6;

        [NonSerialized] private Follower motion;
        [NonSerialized] private Tracker tracker;
        [NonSerialized] private PathComponent? tracked;

        /// <summary>Finds the target anew and goes straight there next frame. Call it after a teleport.</summary>
        public void Snap()
        {
            if (tracked is not null)
                tracked.Replaced -= OnReplaced;
            tracked = null;
        }

        private static double OnPath(ArcwayPath path, double at) => path.IsClosed ? path.Wrap(at) : Math.Clamp(at, 0, path.Length);

        private void LateUpdate()
        {
            if (rail == null || rail.Path is not ArcwayPath path)
                return;
            if (followTarget && target != null)
                Follow(rail, path, target.position);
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

        private void OnDestroy() => Snap();

        private void Follow(PathComponent on, ArcwayPath path, Vec3 point)
        {
            (tracker.TopSpeed, tracker.Acceleration, tracker.Damping, tracker.Trail) = (topSpeed, acceleration, damping, trail);
            if (tracked == on)
            {
                motion.Track(path, ref tracker, point, Time.deltaTime);
            }
            else
            {
                Snap();
                motion = new Follower(path);
                motion.SnapTo(path, ref tracker, point);
                tracked = on;
                on.Replaced += OnReplaced;
            }
            distance = motion.Distance;
        }

        // The view must not jump, whatever the edit did to distances.
        private void OnReplaced(ArcwayPath old, double cut)
        {
            motion.Wrap = Wrap.Loop;
            motion.Rebind(tracked!.Path!, cut != 0 ? RebindPolicy.KeepDistance : RebindPolicy.Project, old, cut);
        }
    }
}
