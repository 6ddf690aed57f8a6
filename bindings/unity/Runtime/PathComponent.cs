#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Arcway
{
    /// <summary>A path in the scene, in world space. It rebuilds when its points move or its settings are edited.</summary>
    [AddComponentMenu("Arcway/Path"), ExecuteAlways, DefaultExecutionOrder(-100)]
    public sealed partial class PathComponent : MonoBehaviour
    {
        /// <summary>The id of the channel that holds <see cref="speeds"/>.</summary>
        public const uint SpeedChannel = 0;

        public PathSource source;

        [Tooltip("In local space. Used when Source is Points.")]
        public List<Vector3> points = new List<Vector3> { new Vector3(0, 0, 0), new Vector3(0, 0, 5), new Vector3(5, 0, 10) };

        public PathShape shape;
        public bool closed;

        [Tooltip("Aligned and Free take their rotations from child transforms.")]
        public PathOrientation orientation;

        public List<MarkerSetting> markers = new List<MarkerSetting>();

        [Tooltip("Banking in degrees. Positive leans to the right.")]
        public List<KeySetting> roll = new List<KeySetting>();

        [Tooltip("For followers whose drive is Path Speeds.")]
        public List<KeySetting> speeds = new List<KeySetting>();

        [Tooltip("Stretches where a runner has no floor.")]
        public List<GapSetting> gaps = new List<GapSetting>();

        [Tooltip("Looks for moved points every frame of play. Turn it off for a path that stays still.")]
        public bool watchPoints = true;

        // Unity carries private fields across a domain reload, but cannot carry the path that these describe.
        [NonSerialized] private readonly List<Pose> builtFrom = new List<Pose>();
        [NonSerialized] private bool isCurrent;
        private ArcwayPath? path;

        /// <summary>
        /// Raised when <see cref="Path"/> has changed, with the old path and the length cut from its front.
        /// The old path is disposed of straight afterwards, so complete any job that reads it.
        /// </summary>
        public event Action<ArcwayPath, double>? Replaced;

        /// <summary>The last path that built, or null if none has. The component disposes of it.</summary>
        public ArcwayPath? Path
        {
            get
            {
                if (!isCurrent)
                    Rebuild();
                return path;
            }
        }

        /// <summary>Why the last build failed, or null.</summary>
        public string? Error { get; private set; }

        private int PointCount => source == PathSource.Children ? transform.childCount : points.Count;

        /// <summary>Builds the path now. Call it after a script changes a setting. A failure keeps the last path.</summary>
        public void Rebuild()
        {
            isCurrent = true;
            string? reported = Error;
            Error = null;
            if (source == PathSource.Script)
                return;
            builtFrom.Clear();
            builtFrom.AddRange(Enumerable.Range(0, PointCount).Select(PointAt));
            ArcwayPath built;
            try
            {
                built = WithSettings(Curve());
            }
            catch (Exception failure) when (failure is ArgumentException || failure is ArcwayException)
            {
                Error = failure.Message;
                if (Error != reported)
                    Debug.LogWarning($"Arcway cannot build the path of {name}: {Error}", this);
                return;
            }
            Replace(built, 0);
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
            Replace(next, cut);
        }

        private void Update()
        {
            if (source != PathSource.Script && (watchPoints || !Application.isPlaying) && PointsMoved())
                Rebuild();
        }

        private void OnValidate() => isCurrent = false;

        private void OnDestroy()
        {
            path?.Dispose();
            (path, isCurrent) = (null, true);
        }

        private void Replace(ArcwayPath next, double cut)
        {
            using ArcwayPath? old = path == next ? null : path;
            path = next;
            if (old != null)
                Replaced?.Invoke(old, cut);
        }

        private Pose PointAt(int index)
        {
            if (source == PathSource.Points)
                return new Pose(transform.TransformPoint(points[index]), transform.rotation);
            Transform child = transform.GetChild(index);
            return new Pose(child.position, child.rotation);
        }

        private bool PointsMoved()
        {
            if (builtFrom.Count != PointCount)
                return true;
            for (int i = 0; i < builtFrom.Count; i++)
            {
                // Unity's own == would overlook small moves.
                Pose now = PointAt(i);
                if ((Vec3)now.position != (Vec3)builtFrom[i].position || (Quat)now.rotation != (Quat)builtFrom[i].rotation)
                    return true;
            }
            return false;
        }

        private ArcwayPath Curve()
        {
            Vector3[] positions = builtFrom.Select(point => point.position).ToArray();
            var options = new PathOptions { Closed = closed, Orientation = orientation };
            if (orientation == PathOrientation.Aligned || orientation == PathOrientation.Free)
            {
                int pointsPerKnot = shape == PathShape.Cubics ? 3 : 1;
                options.Rotations = builtFrom.Where((_, i) => i % pointsPerKnot == 0).Select(point => (Quat)point.rotation).ToArray();
            }
            if (shape == PathShape.Polyline)
                return ArcwayPath.FromPolyline(positions, options);
            if (shape == PathShape.Cubics)
                return ArcwayPath.FromCubics(positions, options);
            options.Smoothing = (Smoothing)shape;
            return ArcwayPath.FromWaypoints(positions, options);
        }

        /// <summary>Disposes of each step on the way, since Unity's collector does not see native memory.</summary>
        private ArcwayPath WithSettings(ArcwayPath curve)
        {
            static PathKey[] Keys(List<KeySetting> keys, double scale) => keys.Select(key => new PathKey(key.knot, key.value * scale)).ToArray();

            using ArcwayPath bare = curve;
            using ArcwayPath banked = roll.Count == 0 ? bare : bare.WithRoll(Keys(roll, Math.PI / 180), Interpolation.Smooth, Placement.Knot);
            using ArcwayPath paced = banked.WithChannel(SpeedChannel, Keys(speeds, 1), Interpolation.Linear, Placement.Knot);
            using ArcwayPath broken = paced.WithGaps(gaps.Select(gap => new Gap(gap.fromKnot, gap.toKnot)).ToArray(), Placement.Knot);
            return broken.WithKnotMarkers(markers.Select(marker => new KnotMarker(marker.knot, (ulong)marker.id)).ToArray());
        }
    }
}
