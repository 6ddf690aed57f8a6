#nullable enable
using System;

namespace Arcway
{
    /// <summary>How to make a network. A new one is one-way paths that are linked where their ends meet.</summary>
    public sealed class NetworkOptions
    {
        /// <summary>Whether every path may be travelled backwards too.</summary>
        public bool TwoWay { get; set; }

        /// <summary>The indices of paths that may be, if not all.</summary>
        public ReadOnlyMemory<uint> TwoWayPaths { get; set; }

        /// <summary>Junctions beyond those where ends meet.</summary>
        public ReadOnlyMemory<NetworkLink> Links { get; set; }

        /// <summary>Whether an end that lies part way along a path is linked to it there.</summary>
        public bool Forks { get; set; }

        /// <summary>How far apart ends may be and still meet, beyond the rounding of float. 0 is the default, 0.001.</summary>
        public double Gap { get; set; }

        /// <summary>The sharpest turn from one path onto another, in radians. 0 allows any.</summary>
        public double MaxTurn { get; set; }

        /// <summary>The options as native code reads them, given where the caller has pinned their parts.</summary>
        internal unsafe RawNetworkOptions Pinned(uint* twoWayPaths, NetworkLink* links) => new RawNetworkOptions
        {
            Gap = Gap,
            MaxTurn = MaxTurn,
            TwoWay = TwoWay,
            Forks = Forks,
            TwoWayPaths = twoWayPaths,
            TwoWayCount = (nuint)TwoWayPaths.Length,
            Links = links,
            LinkCount = (nuint)Links.Length,
        };
    }
}
