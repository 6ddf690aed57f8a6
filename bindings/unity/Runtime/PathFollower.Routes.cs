#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Arcway
{
    public sealed partial class PathFollower
    {
        [Header("Routes"), Tooltip("The network that its Path is in. With none, it takes the one on that path's object or a parent.")]
        public PathNetwork? network;

        [Tooltip("Goes on for ever, and turns at random at each fork.")]
        public bool wander;

        [Tooltip("How far ahead it chooses its turns as it wanders, and how much of a route it keeps behind it."), Min(0)]
        public float lookAhead = 30;

        [Tooltip("Gives the junction's number.")]
        public UnityEvent<int> onJunction = new UnityEvent<int>();

        private Journey? journey;
        [NonSerialized] private PathNetwork? travelled;

        /// <summary>The route that it is on, or null while it is on its own path. <see cref="PathRider.Distance"/> is along this.</summary>
        /// <remarks>The follower disposes of it when it takes another.</remarks>
        public ArcwayPath? Route => Ready() == null ? null : journey?.Route;

        /// <summary>The path that it has come to, and how far along that it is.</summary>
        public (PathComponent? Path, double Distance) Location
        {
            get
            {
                if (Route is not ArcwayPath route)
                    return (path, Distance);
                NetworkPlace place = route.PlaceAt(state.Distance);
                return (journey!.Layout.PathOf(place), place.Distance);
            }
        }

        private protected override Carry Carried => journey?.Layout.Carried ?? base.Carried;

        private protected override bool IsOnRoute => journey != null;

        private PathNetwork Host => (journey != null ? travelled : FindNetwork())
            ?? throw new InvalidOperationException($"{name} has no network. Set its Network, or put its path under one.");

        /// <summary>Goes the cheapest way to the place nearest to a point in the world. False if there is no way there.</summary>
        public bool RouteTo(Vector3 point) => RouteTo(Host.Nearest(point));

        /// <summary>Goes the cheapest way to a distance on one of the network's paths. False if there is no way there.</summary>
        public bool RouteTo(PathComponent goal, double distance) => RouteTo(Host.PlaceOn(goal, distance));

        /// <summary>Goes the cheapest way to a place, and stops wandering. False if there is no way there, and then it goes on as it was.</summary>
        public bool RouteTo(NetworkPlace goal)
        {
            bool isFirst = Route == null;
            Follower before = state;
            if (!Board().GoTo(ref state, goal, lookAhead, mayTurn: isFirst || pace == 0))
            {
                state = before;
                if (isFirst)
                    LeaveRoute();
                return false;
            }
            wander = false;
            ShowPlaced(Ready()!, hasJumped: false);
            return true;
        }

        /// <summary>Takes one choice at each fork ahead, counted from the left, and goes on to the fork after the last.</summary>
        public void Take(params uint[] choices)
        {
            Board().Take(ref state, choices, lookAhead);
            ShowPlaced(Ready()!, hasJumped: false);
        }

        /// <summary>
        /// Takes any route of <see cref="PathNetwork.Network"/>, such as a lap: from where it is if the route passes there, and
        /// otherwise from its start. It stops wandering. The route stays yours, and many followers may share it.
        /// </summary>
        public void Ride(ArcwayPath route)
        {
            bool hasJumped = !Board().Ride(ref state, route);
            wander = false;
            ShowPlaced(Ready()!, hasJumped);
        }

        /// <summary>Comes to rest where its route next passes a distance on a path, as at a red light. False if it does not pass there.</summary>
        public bool StopAt(PathComponent on, double distance)
        {
            if (Board().Route.DistanceAtPlace(Host.PlaceOn(on, distance), state.Distance) is not double stop)
                return false;
            StopAt(stop);
            return true;
        }

        private protected override ArcwayPath? CurrentRoute()
        {
            if (journey != null && travelled != null && travelled.Layout is NetworkLayout layout && layout != journey.Layout)
                journey.MoveTo(layout, ref state, lookAhead);
            return journey?.Route;
        }

        private protected override ArcwayPath? ReadyToGo(double seconds)
        {
            if (wander && Ready() != null && (journey == null || travelled != null))
                Board().Wander(ref state, lookAhead, lookAhead + Math.Max(Math.Abs(speed), Math.Abs(state.Speed)) * rate * seconds);
            ArcwayPath? current = Ready();
            if (current != null && journey != null && (!wander || journey.EndsAtDeadEnd))
                journey.BrakeForEnd(ref state);
            return current;
        }

        private protected override void LeaveRoute()
        {
            journey?.Dispose();
            journey = null;
        }

        private PathNetwork? FindNetwork() => network != null ? network : path != null ? path.GetComponentInParent<PathNetwork>() : null;

        private Journey Board()
        {
            if (Ready() == null)
                throw new InvalidOperationException("There is no path to start from.");
            travelled = Host;
            if (travelled == null)
                throw new InvalidOperationException($"The network of {name} has been destroyed.");
            if (journey != null)
                return journey;
            // The path may have been added in this frame.
            if (travelled.Layout?.PlaceOn(path!, 0) == null)
                travelled.Rebuild();
            uint index = travelled.PlaceOn(path!, 0).Path;
            return journey = new Journey(travelled.Layout!, index, ref state);
        }
    }
}
