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
    [AddComponentMenu("Arcway/Rail Camera"), DisallowMultipleComponent, ExecuteAlways]
    public sealed class RailCamera : MonoBehaviour
    {
        public PathComponent? rail;
        public Transform? target;

        [Tooltip("Off, or with no target, it stays at Distance. Off, edit mode shows it there too.")]
        public bool followTarget = true;

        /// <summary>The settings of the same names in the inspector, for scripts.</summary>
        [HideInInspector]
        public double distance, trail = 5, damping = 0.2, height;

        [SerializeField, Tooltip("How far along the rail it is.")]
        private float m_Distance;

        [SerializeField, Tooltip("How far it keeps behind the rail's nearest point to the target.")]
        private float m_Trail = 5;

        [SerializeField, Tooltip("Seconds in which it closes 63% of a small lag. 0 is as tight as Top Speed and Acceleration allow."), Min(0)]
        private float m_Damping = 0.2f;

        [SerializeField, Tooltip("How far above the rail it rides.")]
        private float m_Height;

        [SerializeField, HideInInspector]
        private Vector4 agreed = new Vector4(0, 5, 0.2f, 0);

        [Tooltip("The most distance that it goes in a second."), Min(0)]
        public double topSpeed = 40;

        [Tooltip("The most that its speed changes in a second."), Min(0)]
        public double acceleration = 40;

        /// <summary>Has no effect: the camera keeps to its own leg until another is clearly nearer.</summary>
        [HideInInspector]
        public double trackingRadius = 20;

        public CameraAim aim;

        [Tooltip("The ends of the chord, for Along Rail."), Min(0)]
        public double behind = 2, ahead = 6;

        [NonSerialized] private Follower motion;
        [NonSerialized] private Tracker tracker;
        [NonSerialized] private PathComponent? tracked;
        [NonSerialized] private long play;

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
            Sync();
            if (PlaySession.IsNew(ref play))
                Snap();
            if ((followTarget && !Application.IsPlaying(gameObject)) || rail == null || rail.Kept is not ArcwayPath path)
                return;
            if (followTarget && target != null)
                Follow(rail, path, rail.Carried.ToPath(target.position));
            else
                Snap();

            // A moved copy would put the chord's horizon a little differently.
            path = rail.Built!;
            Carry carry = rail.CarriedSinceBuilt;
            double at = OnPath(path, distance);
            Vec3 lift = height == 0 ? default : path.Frame(at).Up * height;
            PathPose pose = aim switch
            {
                // Lowering the target turns the camera as raising the camera would.
                CameraAim.AtTarget when target != null && carry.Turns => path.LookAt(at, carry.ToPath(target.position) - lift, carry.Up),
                CameraAim.AtTarget when target != null => path.LookAt(at, carry.ToPath(target.position) - lift),
                CameraAim.RailRotation => path.Pose(at),
                _ => path.LookAlong(at, behind, ahead),
            };
            carry.ToWorld(new PathPose(pose.Position + lift, pose.Rotation)).ApplyTo(transform);
        }

        private void OnValidate() => Sync();

        private void OnDestroy() => Snap();

        private void Sync()
        {
            Animatable.Sync(ref distance, ref m_Distance, ref agreed.x);
            Animatable.Sync(ref trail, ref m_Trail, ref agreed.y);
            Animatable.Sync(ref damping, ref m_Damping, ref agreed.z);
            Animatable.Sync(ref height, ref m_Height, ref agreed.w);
        }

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
            motion.Rebind(tracked!.Kept!, cut != 0 || tracked.WasOnlyMoved ? RebindPolicy.KeepDistance : RebindPolicy.Project, old, cut);
        }
    }
}
