#nullable enable
using System;

namespace Arcway
{
    public sealed unsafe partial class ArcwayPath
    {
        /// <summary>Whether an <see cref="ArcwayNetwork"/> made it, or it is a slice of one that did.</summary>
        public bool IsRoute => RouteLegs(Span<RouteLeg>.Empty) > 0;

        /// <summary>The place in the network at a distance on a route. On a junction it is the way on.</summary>
        public NetworkPlace PlaceAt(double distance)
        {
            NetworkPlace result;
            Finish(Native.arcway_path_place_at(Pointer, distance, &result));
            return result;
        }

        /// <summary>
        /// The first distance on a route, from <paramref name="after"/> on, at which it passes a place, or null if it does not.
        /// On a closed route the search goes on across the seam.
        /// </summary>
        public double? DistanceAtPlace(NetworkPlace place, double after = 0)
        {
            double result;
            return Found(Native.arcway_path_distance_at_place(Pointer, &place, after, &result)) ? result : null;
        }

        /// <summary>Writes as many of a route's legs as fit, and returns the number there are. The first and the last may have no length.</summary>
        public int RouteLegs(Span<RouteLeg> results)
        {
            nuint count;
            fixed (RouteLeg* output = results)
                Finish(Native.arcway_path_route_legs(Pointer, output, (nuint)results.Length, &count));
            return (int)count;
        }

        /// <summary>A route's legs, in a new array. Any other path has none.</summary>
        public RouteLeg[] RouteLegs() =>
            All<RouteLeg>((path, items, room, count) => Native.arcway_path_route_legs(path, (RouteLeg*)items, room, count));
    }
}
