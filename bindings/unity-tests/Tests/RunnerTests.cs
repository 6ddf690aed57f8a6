using System;
using System.Linq;
using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    // The capsule is 2 high with a radius of 0.5, and its origin is at its middle.
    internal static class RunnerTests
    {
        private const double TwoSkins = 0.02;

        public static void ItJumpsToTheHeightOfItsTakeOffSpeed()
        {
            var hero = Rider<PathRunner>(NewLine(100));
            var landings = Heard(hero.onLanded);
            Check.True(hero.Jump() && !hero.Jump());
            double highest = 0;
            for (int frame = 0; frame < 64; frame++, StandIn.Play())
                highest = Math.Max(highest, hero.transform.position.y);
            Check.Close(highest, 1 + 8.0 * 8 / (2 * 20), 0.01);
            Check.True(landings.Single() == null);
        }

        public static void TheNearestOfManyWallsBlocksIt()
        {
            var hero = Rider<PathRunner>(NewLine(100));
            Collider nearest = Enumerable.Range(0, 40).Select(i => Box(V(0, 1, 5.54f - 0.001f * i), V(4, 2, 1))).ToList().Last();
            var blocks = Heard(hero.onBlocked);
            Play(3);
            IsAt(hero, 0, 1, 4.5f, TwoSkins);
            Check.True(blocks.Single() == nearest);
        }

        public static void TriggersOtherLayersAndItsOwnCollidersAreSkipped()
        {
            var hero = Rider<PathRunner>(NewLine(100));
            StandIn.Play();
            Box(V(0, 1, 3), V(4, 2, 1)).isTrigger = true;
            Box(V(0, 1, 5), V(4, 2, 1)).gameObject.layer = 7;
            Box(V(0, 1, 0.8f), V(1, 1, 1)).transform.SetParent(hero.transform);
            Box(V(0, 1, 1.1f), V(1, 1, 1)).transform.SetParent(hero.transform);
            hero.obstacles = ~(1 << 7);
            Play(3);
            Check.Close(hero.Distance, 12);
        }

        public static void AnOncomingTrainPushesIt()
        {
            var hero = Rider<PathRunner>(NewLine(100));
            (hero.speed, hero.startDistance) = (0.1, 20);
            Collider train = Box(V(0, 2, 25), V(4, 4, 4));
            var pushes = Heard(hero.onPushed);
            for (int frame = 0; frame < 30 && pushes.Count == 0; frame++, StandIn.Play())
                train.transform.position -= V(0, 0, 0.25f);
            Check.True(pushes.Single() == train);
        }

        public static void TheContactPointMakesTheStepHeightExact()
        {
            var hero = Rider<PathRunner>(NewLine(100));
            Box(V(0, 0, 4), V(4, 0.58f, 2));
            Collider ledge = Box(V(0, 0, 9), V(4, 0.68f, 2));
            var blocks = Heard(hero.onBlocked);
            Play(3);
            Check.True(blocks.Single() == ledge);
        }

        public static void AFollowerOrARigidbodyCarriesIt()
        {
            foreach (bool isFollower in new[] { true, false })
            {
                float x = isFollower ? 0 : 10;
                PathComponent line = NewLine(100);
                line.transform.position = V(x, 0, 0);
                var hero = Rider<PathRunner>(line);
                Collider cart = Box(V(x, 0, 0), V(2, 0.4f, 2));
                hero.speed = 0;
                if (isFollower)
                    (cart.gameObject.AddComponent<PathFollower>().path, cart.GetComponent<PathFollower>().speed) = (line, 4);
                else
                    cart.gameObject.AddComponent<Rigidbody>().velocity = V(0, 0, 4);
                for (int frame = 0; frame < 128; frame++, StandIn.Play())
                    cart.transform.position += isFollower ? default : V(0, 0, 4 * Time.deltaTime);
                Check.Close(hero.Distance, 8, 0.2);
                Check.Close(hero.State.Velocity.Z, 4, 1e-3);
            }
        }

        public static void ItTransfersToAPathThatCrossesItsOwn()
        {
            var hero = Rider<PathRunner>(NewLine(100));
            PathComponent across = Polyline(V(-50, 0, 4), V(50, 0, 4));
            Play(1);
            Check.True(hero.TransferTo(across, -1));
            Play(1);
            IsAt(hero, -4, 1, 4, 0.1);
            Check.Near(hero.transform.forward, -Vector3.right, 0.01);
        }

        public static void CrouchingPassesUnderABar()
        {
            var hero = Rider<PathRunner>(NewLine(100));
            Box(V(0, 2, 3), V(4, 1.5f, 1));
            Play(2);
            Check.True(hero.Distance < 2.5);
            hero.transform.localScale = V(1, 0.5f, 1);
            Play(2);
            Check.True(hero.Distance > 9);
            Check.Close(hero.transform.position.y, 0.5, Rounding);
        }

        public static void ItSwitchesLanesAndThenFollowsThatLanesEdits()
        {
            PathComponent left = NewLine(100), right = Polyline(V(3, 0, 0), V(3, 0, 100));
            var hero = Rider<PathRunner>(left);
            hero.lanes.AddRange(new[] { left, right });
            int switches = 0;
            hero.onSwitched.AddListener(() => switches++);
            Play(1);
            Check.True(!hero.SwitchLane(-1) && hero.SwitchLane(1) && !hero.SwitchLane(1));
            Play(1);
            Check.True(hero.path == right && switches == 1);
            left.transform.position = V(9, 0, 0);
            right.transform.position = V(0, 5, 0);
            Play(1);
            Check.Near(hero.State.Position, V(3, 5, 12));
        }

        public static void ItFallsInAGapAndRespawns()
        {
            PathComponent line = NewLine(100);
            line.gaps.Add(new GapSetting { fromKnot = 0.1f, toKnot = 0.9f });
            var hero = Rider<PathRunner>(line);
            hero.onFell.AddListener(() => hero.Place(95));
            Play(10);
            IsAt(hero, 0, 1, 100);
        }
    }
}
