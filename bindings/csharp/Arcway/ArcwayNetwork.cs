#nullable enable
using System;

namespace Arcway
{
    /// <summary>Paths, and the junctions at which they meet. Its routes are paths that share its curves, and they may outlive it.</summary>
    /// <remarks>It never changes, so any number of threads may read it. Only a call that returns a path or an array allocates.</remarks>
    public sealed unsafe partial class ArcwayNetwork : NativeResource
    {
        private static readonly NetworkOptions Defaults = new NetworkOptions();

        private readonly RawNetworkInfo info;
        private readonly MemoryPressure curves;

        private ArcwayNetwork(RawNetwork* owned) : base((IntPtr)owned)
        {
            fixed (RawNetworkInfo* facts = &info)
                Finish(Native.arcway_network_info(owned, facts));
            curves = new MemoryPressure(info.Memory);
        }

        /// <summary>The number of paths that it was made from.</summary>
        public int PathCount => (int)info.PathCount;

        /// <summary>Junctions are numbered from 0 to one less than this. An end that meets nothing is one too.</summary>
        public int JunctionCount => (int)info.JunctionCount;

        /// <summary>The native bytes that it holds, including those it shares with its paths.</summary>
        public long MemoryBytes => (long)info.Memory;

        internal RawNetwork* Pointer => (RawNetwork*)Address;

        /// <summary>A network of these paths, which it shares and outlives. Ends that meet are linked.</summary>
        public static ArcwayNetwork FromPaths(ReadOnlySpan<ArcwayPath> paths, NetworkOptions? options = null)
        {
            options ??= Defaults;
            RawNetwork* network;
            using var pointers = new ArcwayPath.PathPointers(paths, paths.Length);
            fixed (IntPtr* first = pointers.Items)
            fixed (uint* twoWayPaths = options.TwoWayPaths.Span)
            fixed (NetworkLink* links = options.Links.Span)
            {
                RawNetworkOptions raw = options.Pinned(twoWayPaths, links);
                Errors.Check(Native.arcway_network_from_paths((RawPath**)first, (nuint)paths.Length, &raw, &network));
            }
            return new ArcwayNetwork(network);
        }

        /// <summary>A new handle to one of its paths, with any end that had to be bent onto its junction.</summary>
        public ArcwayPath Path(uint index)
        {
            RawPath* path;
            Finish(Native.arcway_network_path(Pointer, index, &path));
            return new ArcwayPath(path, curves);
        }

        /// <summary>The nearest place of any path, in a time that goes with the logarithm of the network's size.</summary>
        public NetworkNearest Nearest(in Vec3 point)
        {
            NetworkNearest result;
            fixed (Vec3* pointAt = &point)
                Finish(Native.arcway_network_nearest(Pointer, pointAt, &result));
            return result;
        }

        /// <summary>The shortest route, or null if there is no way there. To where it starts, it is a speck that a follower ends at once.</summary>
        public ArcwayPath? Route(NetworkPlace from, NetworkPlace to)
        {
            RawPath* route;
            return Found(Native.arcway_network_route(Pointer, &from, &to, &route)) ? new ArcwayPath(route, curves) : null;
        }

        /// <summary>The cheapest route to one place, as <see cref="RouteVia"/> finds it.</summary>
        public ArcwayPath? Route(in RouteStart start, NetworkPlace to, ReadOnlySpan<double> costs = default) =>
            RouteVia(start, new ReadOnlySpan<NetworkPlace>(&to, 1), costs);

        /// <summary>The cheapest route through some places in order, or null if there is none.</summary>
        /// <param name="start">A place, or a stretch of another route.</param>
        /// <param name="stops">The places to pass. The last is where an open route ends.</param>
        /// <param name="costs">Empty, or what a unit of length costs on each path. Infinity closes a path, except to a route that starts on it.</param>
        /// <param name="closed">It goes back to its start and is a closed path. With no stops, that is the cheapest lap.</param>
        public ArcwayPath? RouteVia(in RouteStart start, ReadOnlySpan<NetworkPlace> stops, ReadOnlySpan<double> costs = default, bool closed = false)
        {
            RawRouteStart raw = start.Raw;
            RawPath* route;
            Status status;
            fixed (NetworkPlace* places = stops)
            fixed (double* prices = costs)
                status = Native.arcway_network_route_via(Pointer, &raw, places, (nuint)stops.Length, prices, (nuint)costs.Length, closed ? 1 : 0, &route);
            GC.KeepAlive(start.Route);
            return Found(status) ? new ArcwayPath(route, curves) : null;
        }

        /// <summary>
        /// The route that takes one choice at each fork, and ends at the fork after the last or at a dead end.
        /// A choice counts the ways on from the left and wraps round, so random numbers wander.
        /// </summary>
        public ArcwayPath RouteByChoices(in RouteStart start, ReadOnlySpan<uint> choices)
        {
            RawRouteStart raw = start.Raw;
            RawPath* route;
            fixed (uint* first = choices)
                Finish(Native.arcway_network_route_by_choices(Pointer, &raw, first, (nuint)choices.Length, &route));
            GC.KeepAlive(start.Route);
            return new ArcwayPath(route, curves);
        }

        /// <summary>The route whose legs <see cref="ArcwayPath.RouteLegs()"/> listed. That is how one is saved and loaded.</summary>
        public ArcwayPath RouteFromLegs(ReadOnlySpan<RouteLeg> legs, bool closed = false)
        {
            RawPath* route;
            fixed (RouteLeg* first = legs)
                Finish(Native.arcway_network_route_from_legs(Pointer, first, (nuint)legs.Length, closed ? 1 : 0, &route));
            return new ArcwayPath(route, curves);
        }

        /// <summary>The next junction at or ahead of a place, going forwards unless its direction is -1. Null on a closed path that meets nothing.</summary>
        public Junction? NextJunction(NetworkPlace place)
        {
            Junction result;
            return Found(Native.arcway_network_next_junction(Pointer, &place, &result)) ? result : null;
        }

        /// <summary>Writes as many ways on from that junction as fit, from left to right, and returns the number there are.</summary>
        public int Exits(NetworkPlace place, Span<NetworkPlace> results)
        {
            nuint count;
            fixed (NetworkPlace* output = results)
                Finish(Native.arcway_network_exits(Pointer, &place, output, (nuint)results.Length, &count));
            return (int)count;
        }

        /// <summary>The ways on from that junction, in a new array. Each is the place where it starts.</summary>
        public NetworkPlace[] Exits(NetworkPlace place)
        {
            var results = new NetworkPlace[Exits(place, Span<NetworkPlace>.Empty)];
            Exits(place, results);
            return results;
        }

        /// <summary>Where a junction is. Its number is the id of its events.</summary>
        public Vec3 JunctionPosition(uint junction)
        {
            Vec3 result;
            Finish(Native.arcway_network_junction_position(Pointer, junction, &result));
            return result;
        }

        private protected override void Free(IntPtr owned)
        {
            Native.arcway_network_free((RawNetwork*)owned);
            curves.Release();
        }
    }
}
