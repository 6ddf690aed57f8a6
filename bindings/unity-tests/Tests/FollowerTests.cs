using System;
using System.Linq;
using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    internal static class FollowerTests
    {
        public static void FacingItsTravelItTurnsRoundAndKeepsItsSide()
        {
            var guard = Rider<PathFollower>(NewLine());
            (guard.wrap, guard.facing, guard.offset) = (Wrap.PingPong, Facing.Travel, 2);
            Play(3);
            IsAt(guard, 2, 0, 8);
            Check.Near(guard.transform.forward, V(0, 0, -1), Rounding);
        }

        public static void OnA2DPathItsOffsetStaysInThePlane()
        {
            PathComponent flat = NewLine();
            flat.SetPath(ArcwayPath.FromPolyline(new[] { V(0, 0, 0), V(10, 0, 0) }, new PathOptions { Axes = Axes.PlaneYUp }));
            var sprite = Rider<PathFollower>(flat);
            sprite.offset = 2;
            Play(1);
            IsAt(sprite, 4, -2, 0);
        }

        public static void ItMovesAndTurnsWithItsOffset()
        {
            var cart = Rider<PathFollower>(NewSquare());
            (cart.startDistance, cart.offset) = (7, 1);
            Play(2);
            IsAt(cart, 5, 0, 9);
            Check.Near(cart.transform.forward, Vector3.right, Rounding);
            (cart.speed, cart.rate) = (-2, 0.5);
            Play(1);
            Check.Close(cart.Distance, 14);
        }

        public static void OneLongFrameRaisesEveryEventInOrder()
        {
            PathComponent square = NewSquare();
            square.markers.AddRange(Enumerable.Range(1, 3).Select(i => new MarkerSetting { knot = i, id = -i }));
            var cart = Rider<PathFollower>(square);
            cart.wrap = Wrap.Loop;
            var heard = Heard(cart.onMarker);
            cart.onLap.AddListener(() => heard.Add(0));
            StandIn.Play(1, 101);
            Check.Sequence(heard, Enumerable.Range(1, 40).Select(i => -(i % 4)));
            Check.Equal(cart.Lap, 10);
        }

        public static void AListenerTakesAJunctionAndLosesNoDistance()
        {
            var train = Rider<PathFollower>(NewLine());
            PathComponent branch = Polyline(V(0, 0, 10), V(50, 0, 10));
            train.onEnd.AddListener(() => train.Place(0, branch));
            StandIn.Play(1, 3);
            IsAt(train, 2, 0, 10);
        }

        public static void EachDriveTakesItsSettings()
        {
            double After(double seconds, Action<PathFollower> set)
            {
                PathComponent slope = NewScene(V(0, 60, 0), V(0, 0, 80));
                slope.speeds.Add(new KeySetting { knot = 0, value = 7 });
                var cart = Rider<PathFollower>(slope);
                set(cart);
                Play(seconds);
                return cart.Distance;
            }
            Check.Close(After(1, cart => (cart.drive, cart.duration, cart.easing) = (Drive.Timed, 2, Easing.QuadIn)), 25);
            Check.Close(After(3, cart => (cart.drive, cart.acceleration) = (Drive.Accelerate, 2)), 8);
            Check.Close(After(2, cart => cart.drive = Drive.Channel), 14);
            Check.Close(After(2, cart => (cart.drive, cart.gravity) = (Drive.Coaster, 10)), 4 * 2 + 6 * 2 * 2 / 2, 1e-2);
        }

        public static void ItStopsAtAStationAndDeparts()
        {
            var train = Rider<PathFollower>(NewLine(100));
            train.drive = Drive.Accelerate;
            int stops = 0;
            train.onStopped.AddListener(() => stops++);
            train.StopAt(10);
            Play(10);
            Check.Equal((train.Distance, stops), (10.0, 1));
            train.Depart();
            Play(1);
            Check.Close(train.Distance, 11);
        }

        public static void AnEditRebindsByThePolicyEvenWhileDisabled()
        {
            foreach (var (policy, distance) in new[] { (RebindPolicy.KeepDistance, 40), (RebindPolicy.KeepFraction, 80), (RebindPolicy.Project, 140) })
            {
                PathComponent line = NewLine(100);
                var cart = Rider<PathFollower>(line);
                cart.whenPathChanges = policy;
                Play(10);
                cart.enabled = false;
                line.points[0] = V(0, 0, -100);
                StandIn.Play();
                Check.Close(cart.Distance, distance);
            }
        }

        public static void OneThatCannotRebindHoldsUpNoOther()
        {
            PathComponent line = NewLine(100);
            line.speeds.Add(new KeySetting { value = 1 });
            var (paced, plain) = (Rider<PathFollower>(line), Rider<PathFollower>(line));
            (paced.drive, plain.whenPathChanges) = (Drive.Channel, RebindPolicy.KeepDistance);
            Play(1);
            line.speeds.Clear();
            line.points[1] = V(0, 0, 50);
            line.Rebuild();
            plain.Advance(1);
            Check.Close(plain.Distance, 8);
            Check.Throws<ArcwayException>(() => paced.Advance(1), "channel");
        }

        public static void ItStaysPutWhenAScriptStreamsThePath()
        {
            PathComponent line = NewLine(100);
            var cart = Rider<PathFollower>(line);
            Play(10);
            line.SetPath(line.Path!.Slice(30, 100), cut: 30);
            Play(1);
            IsAt(cart, 0, 0, 44);
        }

        public static void ItWaitsWithoutAPathAndNeedsNoFrames()
        {
            PathComponent line = NewLine();
            line.orientation = PathOrientation.None;
            var cart = Rider<PathFollower>(null!);
            Play(1);
            cart.path = line;
            Play(1);
            StandIn.Destroy(line);
            Play(1);
            IsAt(cart, 0, 0, 4);
        }
    }
}
