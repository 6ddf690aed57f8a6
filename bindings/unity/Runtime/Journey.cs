#nullable enable
using System;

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
            follower.Rebind(Route, RebindPolicy.KeepDistance);
        }

        public NetworkLayout Layout { get; private set; }

        public ArcwayPath Route { get; private set; }

        /// <summary>Whether wandering has found no way on from the end of the route.</summary>
        public bool EndsAtDeadEnd { get; private set; }

        private ArcwayNetwork Network => Layout.Network!;

        public void Dispose()
        {
            if (isOwned)
                Route.Dispose();
        }

        /// <summary>Goes the cheapest way to a place, and keeps <paramref name="behind"/> of what it has come along.</summary>
        public bool GoTo(ref Follower follower, NetworkPlace goal, double behind, bool mayTurn)
        {
            if (Network.RouteAhead(Route, follower, goal, behind, Layout.Costs, mayTurn || follower.Direction < 0) is not ArcwayPath next)
                return false;
            Change(ref follower, next, Passes(next, follower) ? RebindPolicy.KeepPlace : null);
            follower.Direction = 1;
            return true;
        }

        public void Take(ref Follower follower, ReadOnlySpan<uint> choices, double behind)
        {
            // A pose with an offset starts to round a corner two offsets before it.
            double to = Math.Min(follower.Distance + 2 * Math.Abs(follower.Offset), Route.Length);
            Change(ref follower, Network.RouteByChoices(new RouteStart(Route, Math.Max(follower.Distance - behind, 0), to), choices));
        }

        /// <summary>Takes a route that stays the caller's. False if it does not pass the follower, which then goes to its start.</summary>
        public bool Ride(ref Follower follower, ArcwayPath route)
        {
            // This refuses a route through another network.
            Network.RouteByChoices(new RouteStart(route, 0, route.Length), default).Dispose();
            if (route == Route)
                return true;
            bool passes = Passes(route, follower);
            Change(ref follower, route, passes ? RebindPolicy.KeepPlace : null);
            isOwned = false;
            return passes;
        }

        /// <summary>Adds turns at random until this much lies ahead, or there is no way on.</summary>
        public void Wander(ref Follower follower, double behind, double ahead)
        {
            while (Route.IsClosed || Route.Length - follower.Distance < ahead)
            {
                ulong seed = (ulong)UnityEngine.Random.Range(0, int.MaxValue);
                // It asks again in each frame, since a blocked path may open.
                if (Network.Wander(Route, follower, ahead, seed, behind, Layout.Costs) is not ArcwayPath next)
                {
                    EndsAtDeadEnd = true;
                    return;
                }
                Change(ref follower, next);
            }
        }

        /// <summary>Goes over to a new build of the network, by the same way to the same end if that is still there.</summary>
        public void MoveTo(NetworkLayout next, ref Follower follower, double behind)
        {
            PathPose motion = Layout.Carried.Then(next.Carried.Inverse).Motion;
            var (route, distance) = next.Network!.CarryRoute(Layout.IndicesIn(next), Route, follower, behind, next.Costs, motion);
            Change(ref follower, route, RebindPolicy.KeepDistance, cut: follower.Distance - distance);
            Layout = next;
        }

        /// <summary>Has an accelerating follower brake for the end of the route, unless it has a stop of its own.</summary>
        public void BrakeForEnd(ref Follower follower)
        {
            if (follower.Drive == Drive.Accelerate && follower.Wrap == Wrap.Clamp && follower.Distance < Route.Length && !follower.DriveSettings.HasStop)
                follower.StopAt(Route, Route.Length);
        }

        private bool Passes(ArcwayPath route, in Follower follower) => route.DistanceAtPlace(Route.PlaceAt(follower.Distance)) != null;

        /// <summary>With no policy, the follower goes to the start. If it is refused, nothing changes.</summary>
        private void Change(ref Follower follower, ArcwayPath next, RebindPolicy? policy = RebindPolicy.KeepPlace, double cut = 0)
        {
            Follower moved = follower;
            if (moved.DriveSettings is { HasStop: true } settings && settings.Stop == Route.Length)
                moved.ClearStop();
            if (policy == null)
                moved.Place(next, 0);
            else
                moved.Rebind(next, policy.Value, Route, cut);
            Dispose();
            (follower, Route, isOwned, EndsAtDeadEnd) = (moved, next, true, false);
        }
    }
}
