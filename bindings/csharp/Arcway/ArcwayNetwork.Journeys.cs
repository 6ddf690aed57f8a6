#nullable enable
using System;

namespace Arcway
{
    public sealed unsafe partial class ArcwayNetwork
    {
        /// <summary>The cheapest route on from a follower to a place, or null. Rebind the follower by <see cref="RebindPolicy.KeepPlace"/>.</summary>
        /// <param name="route">The route that it is on.</param>
        /// <param name="follower">The follower.</param>
        /// <param name="to">Where it is to go.</param>
        /// <param name="behind">How much of the way behind it to keep, for trailers or a camera.</param>
        /// <param name="costs">As for <see cref="RouteVia"/>.</param>
        /// <param name="mayTurn">The route may set off back the way that it came. The follower is then to be placed at its start.</param>
        public ArcwayPath? RouteAhead(ArcwayPath route, Follower follower, NetworkPlace to, double behind = 0, ReadOnlySpan<double> costs = default, bool mayTurn = false)
        {
            RawPath* next;
            Status status;
            fixed (double* prices = costs)
            {
                RawJourney journey = Journey(route, &follower, behind, prices, costs.Length);
                status = Native.arcway_network_route_ahead(Pointer, &journey, &to, mayTurn ? 1 : 0, &next);
            }
            GC.KeepAlive(route);
            return Found(status) ? new ArcwayPath(next, curves) : null;
        }

        /// <summary>
        /// A follower's route, carried on by random turns to the first fork that is <paramref name="ahead"/> of it or further.
        /// It enters no path whose cost is infinite. Null at a dead end. The same seed gives the same turns.
        /// </summary>
        public ArcwayPath? Wander(ArcwayPath route, Follower follower, double ahead, ulong seed, double behind = 0, ReadOnlySpan<double> costs = default)
        {
            RawPath* next;
            Status status;
            fixed (double* prices = costs)
            {
                RawJourney journey = Journey(route, &follower, behind, prices, costs.Length);
                status = Native.arcway_network_wander(Pointer, &journey, ahead, seed, &next);
            }
            GC.KeepAlive(route);
            return Found(status) ? new ArcwayPath(next, curves) : null;
        }

        /// <summary>A follower's route through an earlier network, as it is in this one, and the follower's distance on that.</summary>
        /// <param name="indices">Each old path's index now, or <see cref="uint.MaxValue"/> if it is gone.</param>
        /// <param name="route">The route that it is on.</param>
        /// <param name="follower">The follower. Rebind it with the difference in distance as the cut.</param>
        /// <param name="behind">How much of the way behind it to keep.</param>
        /// <param name="costs">As for <see cref="RouteVia"/>, if its way is gone.</param>
        /// <param name="motion">Takes a point from the old network's space to this one's.</param>
        public (ArcwayPath Route, double Distance) CarryRoute(
            ReadOnlySpan<uint> indices, ArcwayPath route, Follower follower, double behind = 0, ReadOnlySpan<double> costs = default, PathPose? motion = null)
        {
            RawPath* next;
            double distance;
            PathPose moved = motion ?? new PathPose(default, Quat.Identity);
            fixed (uint* first = indices)
            fixed (double* prices = costs)
            {
                RawJourney journey = Journey(route, &follower, behind, prices, costs.Length);
                Finish(Native.arcway_network_carry_route(Pointer, first, (nuint)indices.Length, &moved, &journey, &distance, &next));
            }
            GC.KeepAlive(route);
            return (new ArcwayPath(next, curves), distance);
        }

        private static RawJourney Journey(ArcwayPath route, Follower* follower, double behind, double* costs, int costCount) => new RawJourney
        {
            Route = (route ?? throw new ArgumentNullException(nameof(route))).Pointer,
            Follower = follower,
            Behind = behind,
            Costs = costs,
            CostCount = (nuint)costCount,
        };
    }
}
