using System;
using System.Linq;
using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    internal static class RiderTests
    {
        public static void WithSceneReloadOffEachPlayStartsAfresh()
        {
            PathComponent line = NewLine(100);
            PathRider[] riders = { Rider<PathFollower>(line), Rider<PathRunner>(line) };
            riders[0].gameObject.layer = 2;
            for (int play = 0; play < 3; play++)
            {
                StandIn.EnterPlay(typeof(PathRider).Assembly);
                Play(2);
                Check.True(riders.All(rider => Math.Abs(rider.Distance - 8) < 0.1));
                // Unity may send this as a play ends, and still keep the object.
                if (play == 1)
                    StandIn.Send(line, "OnDestroy");
            }
        }

        public static void APooledRiderRestartsOnlyIfAsked()
        {
            foreach (bool restarts in new[] { false, true })
            {
                var cart = Rider<PathFollower>(NewLine(100));
                (cart.restartOnEnable, cart.startDistance) = (restarts, 1);
                Play(1);
                cart.gameObject.SetActive(false);
                cart.gameObject.SetActive(true);
                IsAt(cart, 0, 0, restarts ? 1 : 5);
            }
        }

        public static void EachMarkerHasItsOwnEvent()
        {
            PathComponent square = NewSquare();
            square.markers.AddRange(Enumerable.Range(1, 3).Select(i => new MarkerSetting { knot = i, id = i }));
            var cart = Rider<PathFollower>(square);
            cart.markerEvents.Add(new MarkerEvent { id = 2 });
            cart.markerEvents[0].onPassed.AddListener(() => Debug.Log(cart.Distance));
            Play(10);
            Check.Sequence(StandIn.Log, new[] { "20" });
        }

        public static void ItAdvancesOnlyInItsOwnUpdate()
        {
            var cart = Rider<PathFollower>(NewLine(100));
            StandIn.Play(1, 0.25f);
            foreach (UpdatePhase chosen in Enum.GetValues(typeof(UpdatePhase)))
            {
                cart.updatePhase = chosen;
                foreach (UpdatePhase sent in Enum.GetValues(typeof(UpdatePhase)))
                {
                    double before = cart.Distance;
                    StandIn.Send(cart, sent.ToString());
                    Check.Close(cart.Distance - before, sent == chosen ? 1 : 0);
                }
            }
        }

        public static void ARigidbodyIsSweptAlongAndJumpsOnlyWhereThePathDoes()
        {
            var cart = Rider<PathFollower>(NewLine());
            (cart.moves, cart.wrap) = (RiderBody.Rigidbody, Wrap.Loop);
            Check.Throws<InvalidOperationException>(() => cart.Advance(0), "has neither");
            var body = cart.gameObject.AddComponent<Rigidbody>();
            Play(2);
            IsAt(cart, 0, 0, 8);
            Check.Equal(body.Teleports, 1);
            Play(1);
            cart.Place(5);
            IsAt(cart, 0, 0, 5);
            Check.Equal(body.Teleports, 3);
        }

        public static void In2DASpriteStaysUprightAndABodyTurnsInThePlane()
        {
            PathComponent ramp = NewScene(V(0, 0, 0), V(-10, 10, 0));
            ramp.is2D = true;
            var (sprite, solid) = (Rider<PathFollower>(ramp), Rider<PathFollower>(ramp));
            (sprite.upright, solid.moves) = (Upright.Mirror, RiderBody.Rigidbody);
            var body = solid.gameObject.AddComponent<Rigidbody2D>();
            Play(1);
            float half = MathF.Sqrt(0.5f);
            Check.Near(sprite.transform.rotation * Vector3.right, V(-half, half, 0), Rounding);
            Check.Near(sprite.transform.up, V(half, half, 0), Rounding);
            Check.Near(body.position, V(-4 * half, 4 * half, 0), Rounding);
            Check.Close(body.rotation, 135, 1e-3);
        }

        public static void OffsetsAreInThePathsFrame()
        {
            var cart = Rider<PathFollower>(NewScene(V(0, 0, 0), V(10, 0, 0)));
            (cart.positionOffset, cart.rotationOffset) = (V(0, 1, 2), V(0, 90, 0));
            Play(1);
            IsAt(cart, 6, 1, 0);
            Check.Near(cart.transform.forward, V(0, 0, -1), Rounding);
        }

        public static void AFollowerTracksATargetWithinItsSpeed()
        {
            var escort = Rider<PathFollower>(NewLine(100));
            (escort.mode, escort.target, escort.trail, escort.acceleration) = (FollowMode.Target, new GameObject().transform, 2, 100);
            escort.target.position = V(3, 0, 22);
            Play(2);
            Check.Close(escort.Distance, 8, 0.2);
            Play(8);
            IsAt(escort, 0, 0, 20, 1e-3);
        }

        public static void ASideScrollerBuffersAndCutsJumpsAndRunsOffTheEnd()
        {
            var hero = Rider<PathRunner>(NewLine());
            (hero.jumpBuffer, hero.planar, hero.runsOffEnds) = (1, true, true);
            int jumps = 0;
            hero.onJumped.AddListener(() => jumps++);
            hero.Jump();
            StandIn.Play(4);
            double rising = hero.State.VerticalSpeed;
            hero.CutJump();
            Check.Close(hero.State.VerticalSpeed, rising / 2);
            Check.True(hero.Jump() && hero.State.Options.Planar);
            Play(4);
            Check.True(jumps == 2 && hero.transform.position.z > 10 && hero.transform.position.y < 0);
        }

        public static void ARunnerKnowsWhatItStandsOn()
        {
            var hero = Rider<PathRunner>(NewLine(100));
            Collider kerb = Box(V(0, 0, 6), V(4, 0.4f, 6));
            Play(1);
            for (int frame = 0; frame < 100; frame++, StandIn.Play(1, 1 / 240f))
                Check.True(hero.Support == kerb);
            Play(2);
            Check.True(hero.Support == null);
        }

        public static void ACapsuleOnItsSideIsRefused()
        {
            var hero = Rider<PathRunner>(NewLine());
            hero.GetComponent<CapsuleCollider>().direction = 2;
            Check.Throws<InvalidOperationException>(() => hero.Advance(1), "Y-Axis");
        }
    }
}
