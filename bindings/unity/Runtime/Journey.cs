#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Arcway
{
    /// <summary>A follower's route, and the ways to change it that keep the follower where it is.</summary>
    internal sealed class Journey : IDisposable
    {
        private bool isOwned = true;

        /// <summary>Takes a follower from a path onto a route along the whole of it.</summary>
        public Journey(NetworkLayout layout, uint index, ref Follower follower)
        {
            Layout = layout;
            using ArcwayPath path = Network.Path(index);
            Route = Network.RouteFromLegs(stackalloc[] { new RouteLeg(index, 0, path.Length) }, path.IsClosed);
            HasSpeeds = Route.ChannelIds().Contains(PathComponent.SpeedChannel);
            follower.Rebind(Route, RebindPolicy.KeepDistance);
        }

        public NetworkLayout Layout { get; private set; }

        public ArcwayPath Route { get; private set; }

        /// <summary>Whether wandering has found no way on from the end of the route.</summary>
        public bool EndsAtDeadEnd { get; private set; }

        public bool HasSpeeds { get; private set; }

        private ArcwayNetwork Network => Layout.Network!;

        public void Dispose()
        {
            if (isOwned)
                Route.Dispose();
        }

        /// <summary>Goes the cheapest way to a place, and keeps <paramref name="behind"/> of what it has come along.</summary>
        public bool GoTo(ref Follower follower, NetworkPlace goal, double behind, bool mayTurn)
        {
            NetworkPlace here = Route.PlaceAt(follower.Distance);
            if (mayTurn || follower.Direction < 0)
            {
                ArcwayPath? back = Network.Route(new NetworkPlace(here.Path, here.Distance), goal, Layout.Costs);
                if (back != null && back.RouteLegs()[0].Direction != here.Direction)
                {
                    Change(ref follower, back, null);
                    follower.Direction = 1;
                    return true;
                }
                back?.Dispose();
            }
            double to = Committed(follower);
            if (Route.DistanceAtPlace(goal, follower.Distance) is double passed && passed >= follower.Distance)
                to = Math.Min(to, passed);
            if (Network.Route(Kept(follower, behind, to), goal, Layout.Costs) is not ArcwayPath next)
                return false;
            Change(ref follower, next);
            follower.Direction = 1;
            return true;
        }

        public void Take(ref Follower follower, ReadOnlySpan<uint> choices, double behind) =>
            Change(ref follower, Network.RouteByChoices(Kept(follower, behind, Committed(follower)), choices));

        /// <summary>Takes a route that stays the caller's. False if it does not pass the follower, which then goes to its start.</summary>
        public bool Ride(ref Follower follower, ArcwayPath route)
        {
            // This refuses a route through another network.
            Network.RouteByChoices(new RouteStart(route, 0, route.Length), default).Dispose();
            if (route == Route)
                return true;
            bool passes = route.DistanceAtPlace(Route.PlaceAt(follower.Distance)) != null;
            Change(ref follower, route, passes ? RebindPolicy.KeepPlace : null);
            isOwned = false;
            return passes;
        }

        /// <summary>Adds turns at random until this much lies ahead, or there is no way on.</summary>
        public void Wander(ref Follower follower, double behind, double ahead)
        {
            while (!EndsAtDeadEnd && (Route.IsClosed || Route.Length - follower.Distance < ahead))
            {
                double end = Route.IsClosed ? Committed(follower) : Route.Length;
                uint? turn = OpenTurn(Route.PlaceAt(end));
                RouteStart start = Kept(follower, behind, end);
                double before = end - follower.Distance;
                Change(ref follower, Network.RouteByChoices(start, turn == null ? default(ReadOnlySpan<uint>) : new[] { turn.Value }));
                // A route that ends on a fork and has not grown will take a turn next time round.
                EndsAtDeadEnd = Route.Length - follower.Distance <= before + Route.Tolerance && OpenTurn(Route.PlaceAt(Route.Length)) == null;
            }
        }

        /// <summary>Goes over to a new build of the network, by the same way to the same end if that is still there.</summary>
        public void MoveTo(NetworkLayout next, ref Follower follower, double behind)
        {
            var (old, network) = (Layout, next.Network!);
            NetworkPlace? Same(double distance) => next.SamePlace(old, Route.PlaceAt(distance));
            NetworkPlace here = Same(follower.Distance)
                ?? network.Nearest(next.FromEarlier(old, Route.Position(follower.Distance))).Place;

            double from = Route.IsClosed ? 0 : Math.Max(follower.Distance - behind, 0), legStart = 0;
            var stops = new List<NetworkPlace>();
            foreach (RouteLeg leg in Route.RouteLegs())
            {
                double legEnd = Math.Min(legStart + Math.Abs(leg.To - leg.From), Route.Length);
                if (legEnd > from && Same((Math.Max(legStart, from) + legEnd) / 2) is NetworkPlace middle)
                    stops.Add(middle);
                legStart = legEnd;
            }
            NetworkPlace? goal = Route.IsClosed ? null : Same(Route.Length);
            if (goal != null)
                stops.Add(goal.Value);

            ArcwayPath? route = stops.Count > 0 && Same(from) is NetworkPlace start ? network.RouteVia(start, stops.ToArray(), default, Route.IsClosed) : null;
            double? distance = route?.DistanceAtPlace(here);
            if (distance == null)
            {
                route?.Dispose();
                route = (goal == null ? null : network.Route(here, goal.Value, next.Costs)) ?? network.RouteByChoices(here, default);
            }
            Change(ref follower, route!, RebindPolicy.KeepDistance, cut: follower.Distance - (distance ?? 0));
            Layout = next;
        }

        /// <summary>Has an accelerating follower brake for the end of the route, unless it has a stop of its own.</summary>
        public void BrakeForEnd(ref Follower follower)
        {
            if (follower.Drive == Drive.Accelerate && follower.Wrap == Wrap.Clamp && follower.Distance < Route.Length && !follower.DriveSettings.HasStop)
                follower.StopAt(Route, Route.Length);
        }

        /// <summary>Where the way may first change. A pose with an offset starts to round a corner two offsets before it.</summary>
        private double Committed(in Follower follower) => Math.Min(follower.Distance + 2 * Math.Abs(follower.Offset), Route.Length);

        private RouteStart Kept(in Follower follower, double behind, double to) => new RouteStart(Route, Math.Max(follower.Distance - behind, 0), to);

        /// <summary>A random choice that is not blocked, if the place is on a fork that has one.</summary>
        private uint? OpenTurn(NetworkPlace place)
        {
            if (Network.NextJunction(place) is not { Ahead: 0, ExitCount: > 1 })
                return null;
            var (exits, open, turn) = (Network.Exits(place), 0, (uint?)null);
            for (uint i = 0; i < exits.Length; i++)
            {
                if (!Layout.PathOf(exits[i]).blocked && UnityEngine.Random.Range(0, ++open) == 0)
                    turn = i;
            }
            return turn;
        }

        /// <summary>With no policy, the follower goes to the start. If it is refused, nothing changes.</summary>
        private void Change(ref Follower follower, ArcwayPath next, RebindPolicy? policy = RebindPolicy.KeepPlace, double cut = 0)
        {
            var (moved, hasSpeeds) = (follower, next.ChannelIds().Contains(PathComponent.SpeedChannel));
            if (moved.DriveSettings is { HasStop: true } settings && settings.Stop == Route.Length)
                moved.ClearStop();
            if (!hasSpeeds)
                moved.ClearCeiling();
            if (policy == null)
                moved.Place(next, 0);
            else
                moved.Rebind(next, policy.Value, Route, cut);
            Dispose();
            (follower, Route, isOwned, HasSpeeds, EndsAtDeadEnd) = (moved, next, true, hasSpeeds, false);
        }
    }
}
