#nullable enable
using System;

namespace Arcway
{
    /// <summary>Where a route starts: at a <see cref="NetworkPlace"/>, which converts to this, or as a stretch of another route.</summary>
    public readonly struct RouteStart
    {
        internal readonly ArcwayPath? Route;
        private readonly NetworkPlace place;
        private readonly double from, to;

        /// <summary>At a place.</summary>
        public RouteStart(NetworkPlace place) : this() => this.place = place;

        /// <summary>
        /// As another route between two distances, after which the new way begins. That is how a route is changed
        /// ahead of a follower, which then rebinds by <see cref="RebindPolicy.KeepPlace"/>.
        /// </summary>
        public RouteStart(ArcwayPath route, double from, double to) : this() =>
            (Route, this.from, this.to) = (route ?? throw new ArgumentNullException(nameof(route)), from, to);

        /// <summary>Keep <see cref="Route"/> alive while native code reads this.</summary>
        internal unsafe RawRouteStart Raw => new RawRouteStart { Place = place, From = from, To = to, Route = Route == null ? null : Route.Pointer };

        /// <summary>At a place.</summary>
        public static implicit operator RouteStart(NetworkPlace place) => new RouteStart(place);
    }
}
