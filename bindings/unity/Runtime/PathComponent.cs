#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Arcway
{
    /// <summary>A path in the scene, in world space. It rebuilds when its shape or settings change, and moves with its object.</summary>
    [AddComponentMenu("Arcway/Path"), ExecuteAlways, DefaultExecutionOrder(-100)]
    public sealed partial class PathComponent : MonoBehaviour
    {
        /// <summary>The id of the channel that holds <see cref="speeds"/>.</summary>
        public const uint SpeedChannel = 0;

        /// <summary>The id of the channel that holds <see cref="widths"/>.</summary>
        public const uint WidthChannel = 1;

        public PathSource source;

        [Tooltip("In local space. Used when Source is Points.")]
        public List<Vector3> points = new List<Vector3> { new Vector3(0, 0, 0), new Vector3(0, 0, 5), new Vector3(5, 0, 10) };

        [Tooltip("Used when Source is Lane. It has that path's knots, markers, speeds, times, gaps and bank.")]
        public PathComponent? laneOf;

        [Tooltip("How far the lane is to the right of that path, and above it.")]
        public Vector2 laneOffset = new Vector2(3, 0);

        public PathShape shape;
        public bool closed;

        [Tooltip("Rounds a polyline's corners."), Min(0)]
        public float cornerRadius;

        [Tooltip("In local space. If not zero, which way an open, smooth path heads at that end.")]
        public Vector3 startDirection, endDirection;

        [Tooltip("For sprites: the path lies in the XY plane, and things on it face along their X axis.")]
        public bool is2D;

        [Tooltip("Aligned and Free take their rotations from child transforms.")]
        public PathOrientation orientation;

        public List<MarkerSetting> markers = new List<MarkerSetting>();

        [Tooltip("Banking in degrees. Positive leans to the right.")]
        public List<KeySetting> roll = new List<KeySetting>();

        [Tooltip("For followers whose drive is Path Speeds.")]
        public List<KeySetting> speeds = new List<KeySetting>();

        public SpeedLimitSettings speedLimits = new SpeedLimitSettings();

        [Tooltip("For followers whose drive is Timeline.")]
        public List<TimeSetting> times = new List<TimeSetting>();

        [Tooltip("Multiplies the width of its roads, and how far to the side its lanes and objects are.")]
        public List<KeySetting> widths = new List<KeySetting>();

        [Tooltip("Stretches where a runner has no floor.")]
        public List<GapSetting> gaps = new List<GapSetting>();

        [Tooltip("Looks for moved points every frame of play. Turn it off for a path that stays still.")]
        public bool watchPoints = true;

        /// <summary>How the scene view keeps each knot's handles together. A knot with none is free.</summary>
        [HideInInspector]
        public List<HandleMode> handleModes = new List<HandleMode>();

        // Unity carries private fields across a domain reload, but cannot carry the path that these describe.
        [NonSerialized] private bool isCurrent;
        [NonSerialized] private long play;
        private ArcwayPath? path;

        /// <summary>
        /// Raised when <see cref="Path"/> has changed, with the old path and the length cut from its front.
        /// The old path is disposed of straight afterwards, so complete any job that reads it.
        /// </summary>
        public event Action<ArcwayPath, double>? Replaced;

        /// <summary>The last path that built, or null if none has. The component disposes of it.</summary>
        /// <remarks>If the object has moved, reading this makes a moved copy.</remarks>
        public ArcwayPath? Path
        {
            get
            {
                if (Kept != null)
                    CatchUp();
                return path;
            }
        }

        /// <summary>Why the last build failed, or null.</summary>
        public string? Error { get; private set; }

        /// <summary>The path as it was last made, which <see cref="Carried"/> takes to where it is now.</summary>
        internal ArcwayPath? Kept
        {
            get
            {
                if (PlaySession.IsNew(ref play) || !isCurrent)
                    Rebuild();
                return path;
            }
        }

        /// <summary>Counts the changes of <see cref="Path"/> that are more than a move.</summary>
        [field: NonSerialized]
        internal int Revision { get; private set; }

        /// <summary>Builds the path now. Call it after a script changes a setting. A failure keeps the last path.</summary>
        public void Rebuild()
        {
            PlaySession.IsNew(ref play);
            isCurrent = true;
            string? reported = Error;
            Error = null;
            if (source == PathSource.Script)
                return;
            RememberShape();
            // Riders compare the old path with the new, so both must be where the object is.
            seenAt = WatchedPose;
            CatchUp();
            Pose at = PoseToBuildAt;
            ArcwayPath next;
            try
            {
                next = WithSettings(source == PathSource.Lane ? Lane() : Curve(new Carry(ObjectPose, at)));
            }
            catch (Exception failure) when (failure is ArgumentException || failure is ArcwayException)
            {
                Error = failure.Message;
                if (Error != reported)
                    Debug.LogWarning($"Arcway cannot build the path of {name}: {Error}", this);
                return;
            }
            Adopt(next, at, 0);
        }

        /// <summary>
        /// Takes ownership of a path that a script made, such as joined tiles. <paramref name="cut"/> is how much of
        /// the old path's front it lacks, for followers and runners that keep their distance.
        /// </summary>
        public void SetPath(ArcwayPath next, double cut = 0)
        {
            if (next == null)
                throw new ArgumentNullException(nameof(next));
            if (next.IsDisposed)
                throw new ObjectDisposedException(nameof(next));
            (source, isCurrent, Error) = (PathSource.Script, true, null);
            Adopt(next, ObjectPose, cut);
        }

        internal static bool HasWidths(ArcwayPath curve) => curve.ChannelIds().Contains(WidthChannel);

        private void OnValidate() => isCurrent = false;

        private void OnDestroy()
        {
            path?.Dispose();
            built?.Dispose();
            (path, built, isCurrent) = (null, null, true);
        }

        private void Adopt(ArcwayPath next, Pose at, double cut)
        {
            using ArcwayPath? last = built == next ? null : built;
            (built, builtAt, builtInPlay, seenAt) = (next, at, play, ObjectPose);
            Revision++;
            Replace(AsSeen(next), cut, isMove: false);
        }

        private void Replace(ArcwayPath next, double cut, bool isMove)
        {
            ArcwayPath? old = path;
            (path, pathAt, WasOnlyMoved) = (next, seenAt, isMove);
            if (old == null || old == next)
                return;
            using (old == built ? null : old)
                Replaced?.Invoke(old, cut);
        }

        private ArcwayPath Lane()
        {
            if (Centre == null || Centre.Path is not ArcwayPath centre)
                throw new ArgumentException("Lane Of must be a path that builds, and is not itself a lane.");
            return HasWidths(centre) ? centre.OffsetByChannel(WidthChannel, laneOffset.x, laneOffset.y) : centre.Offset(laneOffset.x, laneOffset.y);
        }

        private ArcwayPath Curve(Carry untilt)
        {
            Pose[] poses = Enumerable.Range(0, PointCount).Select(index => (Pose)untilt.ToWorld((PathPose)WorldPoint(index))).ToArray();
            Vec3 Heading(Vector3 local) => untilt.Motion.Rotation * (Vec3)transform.TransformVector(local);
            Vector3[] positions = poses.Select(point => point.position).ToArray();
            var options = new PathOptions { Closed = closed, Orientation = orientation, Axes = is2D ? Axes.PlaneYUp : Axes.Unity };
            if (orientation == PathOrientation.Aligned || orientation == PathOrientation.Free)
            {
                int pointsPerKnot = shape == PathShape.Cubics ? 3 : 1;
                options.Rotations = poses.Where((_, i) => i % pointsPerKnot == 0).Select(point => (Quat)point.rotation).ToArray();
            }
            if (shape == PathShape.Polyline)
            {
                options.CornerRadius = cornerRadius;
                return ArcwayPath.FromPolyline(positions, options);
            }
            if (shape == PathShape.Cubics)
                return ArcwayPath.FromCubics(positions, options);
            options.Smoothing = (Smoothing)shape;
            if (!closed && shape != PathShape.Midpoints)
                (options.StartDirection, options.EndDirection) = (Heading(startDirection), Heading(endDirection));
            return ArcwayPath.FromWaypoints(positions, options);
        }

        /// <summary>Disposes of each step on the way, since Unity's collector does not see native memory.</summary>
        private ArcwayPath WithSettings(ArcwayPath curve)
        {
            static PathKey[] Keys(List<KeySetting> keys, double scale) => keys.Select(key => new PathKey(key.knot, key.value * scale)).ToArray();

            // Departures come last, so that an error's index is that of the list.
            static PathKey[] Times(List<TimeSetting> keys) => keys.Select(key => new PathKey(key.knot, key.time))
                .Concat(keys.Select(key => new PathKey(key.knot, key.time + key.wait))).ToArray();

            // An empty list leaves a lane what it has from its centre.
            void Attach(int count, Func<ArcwayPath, ArcwayPath> with)
            {
                using ArcwayPath? before = count == 0 ? null : curve;
                curve = before == null ? curve : with(before);
            }

            Attach(roll.Count, on => on.WithRoll(Keys(roll, Math.PI / 180), Interpolation.Smooth, Placement.Knot));
            Attach(speeds.Count, on => on.WithChannel(SpeedChannel, Keys(speeds, 1), Interpolation.Linear, Placement.Knot));
            var limits = new SpeedLimits(speedLimits.top, speedLimits.lateral, speedLimits.acceleration, speedLimits.braking);
            Attach(speedLimits.enabled ? 1 : 0, on => on.WithSpeedLimits(SpeedChannel, limits));
            Attach(times.Count, on => on.WithTiming(Times(times), Placement.Knot));
            Attach(widths.Count, on => on.WithChannel(WidthChannel, Keys(widths, 1), Interpolation.Smooth, Placement.Knot));
            Attach(gaps.Count, on => on.WithGaps(gaps.Select(gap => new Gap(gap.fromKnot, gap.toKnot)).ToArray(), Placement.Knot));
            Attach(markers.Count, on => on.WithKnotMarkers(markers.Select(marker => new KnotMarker(marker.knot, (ulong)marker.id)).ToArray()));
            return curve;
        }
    }
}
