#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Arcway
{
    /// <summary>Links paths where they meet, so that followers can take routes through them. It rebuilds when one of them changes.</summary>
    [AddComponentMenu("Arcway/Path Network"), ExecuteAlways, DefaultExecutionOrder(-99)]
    public sealed class PathNetwork : MonoBehaviour
    {
        private const float JunctionRadius = 0.4f;

        [Tooltip("With none, it takes every active path on and under its own object.")]
        public List<PathComponent> paths = new List<PathComponent>();

        [Tooltip("Every path may be travelled backwards too. Off, each path's own Two Way decides.")]
        public bool twoWay;

        [Tooltip("Links an end that lies part way along a path to it there.")]
        public bool forks = true;

        [Tooltip("How far apart ends may be and still meet. An end that misses its junction is bent onto it."), Min(0.001f)]
        public float gap = 0.05f;

        [Tooltip("The sharpest turn from one path onto another, in degrees."), Range(1, 180)]
        public float maxTurn = 180;

        [Tooltip("Looks for changes in every frame of play. Off, a script calls Rebuild.")]
        public bool watchPaths = true;

        [NonSerialized] private readonly List<PathComponent> found = new List<PathComponent>();
        [NonSerialized] private (bool, bool, float, float) triedWith;
        [NonSerialized] private long play;
        private NetworkLayout? layout, tried;

        /// <summary>The last network that built, or null if none has. The component disposes of it at the next build.</summary>
        /// <remarks>It is where the paths were when it was built. The other members here go by where they are now.</remarks>
        public ArcwayNetwork? Network => Layout?.Network;

        /// <summary>Why the last build failed, or null.</summary>
        public string? Error => tried?.Error;

        /// <summary>What each path costs at this moment, for the routes of <see cref="Network"/>.</summary>
        public ReadOnlySpan<double> Costs => Built.Costs;

        internal NetworkLayout? Layout
        {
            get
            {
                if (PlaySession.IsNew(ref play) || tried == null)
                    Rebuild();
                return layout;
            }
        }

        private NetworkLayout Built => Layout ?? throw new InvalidOperationException($"{name} has no network: {Error}");

        /// <summary>Builds it now, if a script cannot wait for the next frame. A failure keeps the last network.</summary>
        public void Rebuild()
        {
            PlaySession.IsNew(ref play);
            string? reported = Error;
            var options = new NetworkOptions { TwoWay = twoWay, Forks = forks, Gap = gap, MaxTurn = maxTurn * Math.PI / 180 };
            (tried, triedWith) = (new NetworkLayout(FindPaths(), options), (twoWay, forks, gap, maxTurn));
            if (Error == null)
            {
                layout?.Network!.Dispose();
                layout = tried;
            }
            else if (Error != reported && found.Count > 0)
            {
                Debug.LogWarning($"Arcway cannot build the network of {name}: {Error}", this);
            }
        }

        /// <summary>The place at a distance on one of its paths. The direction is 1, -1, or 0 for either.</summary>
        public NetworkPlace PlaceOn(PathComponent path, double distance, int direction = 0) =>
            Built.PlaceOn(path, distance, direction) ?? throw new ArgumentException($"{path.name} is not in the network of {name}.", nameof(path));

        /// <summary>The path that a place is on.</summary>
        public PathComponent PathOf(NetworkPlace place) => Built.PathOf(place);

        /// <summary>The place on any of its paths that is nearest to a point in the world.</summary>
        public NetworkPlace Nearest(Vector3 point) => Built.Network!.Nearest(Built.Carried.ToPath(point)).Place;

        /// <summary>Where in the world a junction is, by the number that On Junction gives.</summary>
        public Vector3 JunctionPosition(int junction) => Built.Carried.ToWorld(Built.Network!.JunctionPosition((uint)junction));

        private List<PathComponent> FindPaths()
        {
            found.Clear();
            if (paths.Count == 0)
                GetComponentsInChildren(false, found);
            foreach (PathComponent path in paths)
                found.Add(path);
            found.RemoveAll(path => path == null || path.Built == null);
            return found;
        }

        private void Update()
        {
            if (!watchPaths && Application.IsPlaying(gameObject))
                return;
            if (tried == null || triedWith != (twoWay, forks, gap, maxTurn) || !tried.Matches(FindPaths()))
                Rebuild();
        }

        private void OnDestroy()
        {
            layout?.Network!.Dispose();
            layout = null;
        }

        private void OnDrawGizmos()
        {
            if (Network is not ArcwayNetwork network)
                return;
            // An end that has missed its junction shows as one of its own.
            Gizmos.color = Error == null ? Color.green : Color.red;
            for (int junction = 0; junction < network.JunctionCount; junction++)
                Gizmos.DrawWireSphere(JunctionPosition(junction), JunctionRadius);
        }
    }
}
