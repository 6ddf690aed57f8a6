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

        public static void ARunnerOnAMovingParentMakesNoGarbageAndIsReadInTheWorld()
        {
            PathComponent deck = NewLine(1e5f);
            var hero = Rider<PathRunner>(deck);
            int frame = 0, replacements = 0;
            deck.Replaced += (_, _) => replacements++;
            Vec3 feet = default;
            Check.NoGarbage(() =>
            {
                deck.transform.SetPositionAndRotation(V(++frame % 50, 0, 0), Quaternion.Euler(V(frame, 3 * frame, 0)));
                StandIn.Play(1, 1 / 60f);
                feet = hero.State.Position;
            });
            Check.Equal(replacements, 0);
            Check.Close(hero.Distance, frame / 15.0, 1e-3);
            Check.Near(feet, deck.transform.TransformPoint(V(0, 0, (float)hero.Distance)), 1e-3);
            Check.Near(hero.State.Velocity, deck.transform.forward * 4, Rounding);
            Check.Near(hero.State.Pose.Position, hero.transform.position - hero.transform.up, 1e-3);
        }

        public static void ACarriedRunnerMeetsTheSceneSwitchesLanesAndRollsBack()
        {
            PathComponent deck = NewLine(100), quay = Polyline(V(0, 0, 48), V(100, 0, 48));
            var hero = Rider<PathRunner>(deck);
            Collider wall = Box(V(15, 0, 50), V(2, 9, 20));
            Vec3 normal = default;
            hero.Happened += happened => normal = happened.Normal;
            StandIn.Play();
            deck.transform.SetPositionAndRotation(V(5, 0, 50), Quaternion.Euler(V(0, 90, 0)));
            Play(1);
            Runner saved = hero.State;
            var walls = Heard(hero.onBlocked);
            Play(2);
            IsAt(hero, 13.49f, 1, 50, 0.01);
            Check.True(walls.Count == 1 && walls[0] == wall);
            Check.Near(normal, V(-1, 0, 0), Rounding);

            deck.transform.position = V(0, 0, 50);
            hero.State = saved;
            Check.True(!hero.SwitchTo(Polyline(V(0, 0, 900), V(100, 0, 900))));
            StandIn.Play();
            IsAt(hero, 4, 1, 50, 0.1);
            Check.True(hero.SwitchTo(quay));
            Play(1);
            IsAt(hero, 8, 1, 48, 0.1);
        }

        public static void ACoasterFeelsTheWorldsGravityOnATiltingParent()
        {
            foreach (bool readsPath in new[] { false, true })
            {
                PathComponent seesaw = NewLine(1e4f);
                var cart = Rider<PathFollower>(seesaw);
                (cart.drive, cart.speed, cart.startDistance) = (Drive.Coaster, 0, 5e3);
                StandIn.Play();
                double speed = 0;
                int frame = 0;
                void Rock()
                {
                    float pitch = 40 * (float)System.Math.Sin(++frame * 0.05);
                    seesaw.transform.rotation = Quaternion.Euler(V(pitch, frame, 0));
                    StandIn.Play();
                    speed += 9.81 * System.Math.Sin(pitch * System.Math.PI / 180) / 64;
                }
                if (!readsPath)
                    Check.NoGarbage(Rock);
                while (frame < 100)
                {
                    Rock();
                    _ = readsPath ? seesaw.Path : null;
                }
                Check.Close(cart.State.Speed, speed, 1e-2);
            }
        }

        public static void WhatIsDrawnOnATiltedPathDoesNotDependOnReadingOrRebuildingIt()
        {
            PathComponent rail = NewScene(V(0, 0, 0), V(5, 4, 10), V(20, 9, 12));
            rail.shape = PathShape.CatmullRom;
            var cart = Rider<PathFollower>(rail);
            var cameras = new[] { new GameObject().AddComponent<RailCamera>(), new GameObject().AddComponent<RailCamera>() };
            foreach (RailCamera camera in cameras)
                (camera.rail, camera.target, camera.followTarget, camera.distance) = (rail, cart.transform, false, 12);
            cameras[1].aim = CameraAim.AlongRail;
            Play(1);
            rail.transform.SetPositionAndRotation(V(30, 0, 0), Quaternion.Euler(V(20, 50, 35)));
            cart.whenPathChanges = RebindPolicy.Project;
            StandIn.Play(1, 0);
            Check.Close((cameras[0].transform.rotation * Vector3.right).y, 0, Rounding);
            Vector3[] ups = { cart.transform.up, cameras[0].transform.up, cameras[1].transform.up };
            foreach (System.Action disturb in new System.Action[] { rail.Rebuild, () => _ = rail.Path })
            {
                rail.transform.position += V(9, 0, 0);
                disturb();
                StandIn.Play(1, 0);
                Check.Close(cart.Distance, 4, Rounding);
                Check.Near(cart.transform.up, ups[0], 1e-3);
                Check.Near(cameras[0].transform.up, ups[1], 1e-3);
                Check.Near(cameras[1].transform.up, ups[2], 1e-3);
            }
        }

        public static void ASpriteStaysUprightWhenItsPathTurnsOver()
        {
            PathComponent line = NewScene(V(0, 0, 0), V(10, 0, 0));
            line.is2D = true;
            var sprite = Rider<PathFollower>(line);
            sprite.upright = Upright.Mirror;
            for (int degrees = 0; degrees < 720; degrees += 25)
            {
                line.transform.rotation = Quaternion.Euler(V(0, 0, degrees));
                StandIn.Play();
                Check.True(sprite.transform.up.y > -1e-3);
            }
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
