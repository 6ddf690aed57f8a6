#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Arcway
{
    /// <summary>One build of a <see cref="PathNetwork"/>. It is kept for as long as a follower has a route through it.</summary>
    internal sealed class NetworkLayout
    {
        // Paths that move together still differ by the rounding of floats, which grows away from the origin.
        private const double Rounding = 2e-6;

        private readonly Member[] members;
        private readonly Dictionary<PathComponent, uint> indices = new Dictionary<PathComponent, uint>();
        private readonly double[] costs;
        private Carry carried = Carry.None;

        /// <summary>Each of the paths must have built. It throws nothing, and <see cref="Error"/> says why it has no network.</summary>
        public NetworkLayout(List<PathComponent> paths, NetworkOptions options)
        {
            members = paths.Select(path => new Member(path)).ToArray();
            costs = new double[members.Length];
            for (uint i = 0; i < members.Length; i++)
                indices[members[i].Source] = i;
            options.TwoWayPaths = paths.Where(path => path.twoWay).Select(path => indices[path]).ToArray();
            ArcwayPath[] curves = paths.Select(path => Where(path.Built!, path.CarriedSinceBuilt)).ToArray();
            try
            {
                Network = ArcwayNetwork.FromPaths(curves, options);
            }
            catch (Exception failure) when (failure is ArgumentException || failure is ArcwayException)
            {
                Error = failure.Message;
            }
            foreach (ArcwayPath copy in curves.Where((curve, i) => curve != paths[i].Built))
                copy.Dispose();
        }

        public ArcwayNetwork? Network { get; }

        public string? Error { get; }

        /// <summary>From where it was built to where its paths are now.</summary>
        public Carry Carried => members.Length > 0 && members[0].IsAsBuilt ? carried = members[0].Carried : carried;

        public ReadOnlySpan<double> Costs
        {
            get
            {
                for (int i = 0; i < costs.Length; i++)
                    costs[i] = members[i].Source.blocked ? double.PositiveInfinity : members[i].Source.cost;
                return costs;
            }
        }

        public PathComponent PathOf(NetworkPlace place) => members[place.Path].Source;

        public NetworkPlace? PlaceOn(PathComponent path, double distance, int direction = 0) =>
            indices.TryGetValue(path, out uint index) ? new NetworkPlace(index, distance, direction) : null;

        /// <summary>Whether it has just these paths, in the shapes and the arrangement that they have now.</summary>
        public bool Matches(List<PathComponent> paths)
        {
            if (paths.Count != members.Length)
                return false;
            Carry whole = Carried;
            for (int i = 0; i < members.Length; i++)
            {
                Member member = members[i];
                if (paths[i] != member.Source || !member.IsAsBuilt || member.IsTwoWay != member.Source.twoWay || member.HasSlipped(whole))
                    return false;
            }
            return true;
        }

        /// <summary>The index of each of its paths in a later build.</summary>
        public uint[] IndicesIn(NetworkLayout next) =>
            members.Select(member => next.indices.TryGetValue(member.Source, out uint index) ? index : uint.MaxValue).ToArray();

        private static ArcwayPath Where(ArcwayPath curve, Carry carry) => carry.IsSame(Carry.None) ? curve : curve.Moved(carry.Motion);

        private sealed class Member
        {
            public readonly PathComponent Source;
            public readonly bool IsTwoWay;
            private readonly int revision;
            private readonly Carry back;
            private readonly Vec3[] probes;
            private readonly double length;

            public Member(PathComponent source)
            {
                var (curve, carry) = (source.Built!, source.CarriedSinceBuilt);
                (Source, IsTwoWay, revision, back, length) = (source, source.twoWay, source.Revision, carry.Inverse, curve.Length);
                probes = new[] { 0, 0.25, 0.5, 1 }.Select(share => carry.ToWorld(curve.Position(share * curve.Length))).ToArray();
            }

            public bool IsAsBuilt => Source != null && Source.Revision == revision;

            public Carry Carried => back.Then(Source.CarriedSinceBuilt);

            public bool HasSlipped(Carry whole)
            {
                Carry own = Carried;
                for (int i = 0; i < probes.Length && !own.IsSame(whole); i++)
                {
                    Vec3 expected = whole.ToWorld(probes[i]);
                    if ((own.ToWorld(probes[i]) - expected).Length > Rounding * (probes[i].Length + expected.Length + length))
                        return true;
                }
                return false;
            }
        }
    }
}
