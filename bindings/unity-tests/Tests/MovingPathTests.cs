using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    internal static class MovingPathTests
    {
        public static void OnAMovingParentItIsNotRebuiltAndMakesNoGarbage()
        {
            PathComponent deck = NewSquare();
            Transform ship = new GameObject().transform;
            deck.transform.SetParent(ship);
            ship.localScale = V(2, 2, 2);
            var cart = Rider<PathFollower>(deck);
            cart.wrap = Wrap.Loop;
            var camera = new GameObject().AddComponent<RailCamera>();
            (camera.rail, camera.target, camera.trail) = (deck, cart.transform, 3);
            int frame = 0, replacements = 0;
            deck.Replaced += (_, _) => replacements++;
            Check.NoGarbage(() =>
            {
                ship.SetPositionAndRotation(V(++frame, 0, 0), Quaternion.Euler(V(frame, 3 * frame, 0)));
                StandIn.Play();
            });
            Check.Equal(replacements, 0);
            Check.Near(cart.transform.position, ship.TransformPoint(V(0, 0, frame / 32f)), Rounding);
            Check.Near(cart.transform.up, ship.up, Rounding);
            Check.Near(camera.transform.position, deck.Path!.Position(deck.Path.Wrap(camera.distance)), Rounding);
        }

        public static void ReadingAMovedPathGivesWorldSpaceAndDisturbsNoRider()
        {
            PathComponent line = NewLine(100);
            var cart = Rider<PathFollower>(line);
            cart.whenPathChanges = RebindPolicy.Project;
            for (int second = 1; second <= 3; second++)
            {
                Play(1);
                line.transform.SetPositionAndRotation(V(0, 0, 20 * second), Quaternion.Euler(V(0, 90, 10 * second)));
                StandIn.Play(1, 0);
                Check.Near(line.Path!.Position(1), V(1, 0, 20 * second), Rounding);
                Check.Near(cart.State.Pose(line.Path).Rotation * Vector3.up, cart.transform.up, Rounding);
                IsAt(cart, 4 * second, 0, 20 * second);
            }
            line.transform.localScale = V(1, 1, 2);
            StandIn.Play();
            Check.Close(line.Path!.Length, 200, Rounding);
        }

        public static void AShipCarriesARunnerOnItsDeckOnceAndNotTwice()
        {
            PathComponent route = NewLine(100), walk = Polyline(V(0, 0, 0), V(0, 0, 20));
            var ship = new GameObject().AddComponent<PathFollower>();
            ship.path = route;
            walk.transform.SetParent(ship.transform);
            Collider deck = Box(V(0, 0, 10), V(4, 0.2f, 30));
            deck.transform.SetParent(ship.transform);
            var hero = Rider<PathRunner>(walk);
            hero.speed = 1;
            Play(4);
            Check.True(hero.Support == deck);
            Check.Close(hero.Distance, 4, 0.05);
            Check.Close(hero.transform.position.z - ship.transform.position.z, 4, 0.05);
        }

        public static void A2DPathTurnsAndFlipsWithItsObject()
        {
            PathComponent line = NewScene(V(0, 0, 0), V(10, 0, 0));
            line.is2D = true;
            var sprite = Rider<PathFollower>(line);
            Play(1);
            foreach (var (euler, x, y) in new[] { (V(0, 0, 90), 0, 4), (V(0, 180, 0), -4, 0), (V(30, 0, 0), 4, 0) })
            {
                line.transform.rotation = Quaternion.Euler(euler);
                StandIn.Play(1, 0);
                IsAt(sprite, x, y, 0);
                Check.Near(line.Path!.Position(4), V(x, y, 0), Rounding);
            }
        }

        public static void MovingPointsCarryARiderAndAddedOnesDoNot()
        {
            PathComponent line = NewLine(100);
            var (cart, hero) = (Rider<PathFollower>(line), Rider<PathRunner>(line));
            cart.gameObject.layer = 2;
            Play(10);
            line.points[1] = V(0, 0, 200);
            StandIn.Play(1, 0);
            Check.Close(cart.Distance, 80);
            Check.Close(hero.Distance, 80, 0.2);
            line.points.Insert(1, V(0, 0, 10));
            StandIn.Play(1, 0);
            Check.Close(cart.Distance, 80);
        }
    }
}
