using System;
using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    internal static class RailCameraTests
    {
        public static void ItTrailsAndFacesItsTarget()
        {
            RailCamera camera = On(NewLine(100), V(0, 0, 20));
            (camera.trail, camera.height) = (4, 3);
            StandIn.Play();
            IsAt(camera, 0, 3, 16);
            Check.Near(camera.transform.forward, V(0, -0.6f, 0.8f), Rounding);
        }

        public static void DampingClosesTheLagAcrossASeam()
        {
            RailCamera camera = On(NewSquare(), V(2, 0, 0));
            camera.damping = 1;
            StandIn.Play();
            camera.target!.position = V(0, 0, 8);
            Play(1);
            double lag = 8 - camera.distance;
            Check.True(lag > 0 && lag < 5);
            Play(1);
            Check.Close(8 - camera.distance, lag / Math.E, 0.01);
        }

        public static void ItKeepsToItsOwnLegUntilItSnaps()
        {
            RailCamera camera = On(NewScene(V(0, 0, 0), V(100, 0, 0), V(100, 0, 1), V(0, 0, 1)), V(30, 0, 0));
            StandIn.Play();
            camera.target!.position = V(37, 0, 0.6f);
            Play(1);
            Check.Close(camera.distance, 37, Rounding);
            camera.Snap();
            StandIn.Play();
            Check.Close(camera.distance, 164, Rounding);
        }

        public static void ItGoesRoundToAClearlyNearerLegWithinItsTopSpeed()
        {
            RailCamera camera = On(NewScene(V(0, 0, 0), V(30, 0, 0), V(30, 0, 10), V(0, 0, 10)), V(10, 0, 0));
            camera.topSpeed = 16;
            StandIn.Play();
            for (int frame = 1; frame <= 64 * 6; frame++)
            {
                double before = camera.distance;
                camera.target!.position = V(10, 0, Math.Min(10, 5f * frame / 64));
                StandIn.Play();
                Check.True(Math.Abs(camera.distance - before) <= 16.0 / 64 + Rounding);
            }
            Check.Close(camera.distance, 60, Rounding);
        }

        public static void AnEditOfTheRailDoesNotMoveIt()
        {
            PathComponent rail = NewLine(100);
            RailCamera camera = On(rail, V(0, 0, 20));
            StandIn.Play();
            rail.points[0] = V(0, 0, -50);
            StandIn.Play();
            IsAt(camera, 0, 0, 20);
        }

        public static void WithNoTargetItLooksAlongTheRailFromItsDistance()
        {
            RailCamera camera = On(NewSquare(), default);
            (camera.target, camera.distance, camera.behind, camera.ahead) = (null, 50, 4, 3);
            StandIn.Play();
            Check.Near(camera.transform.forward, V(0.6f, 0, 0.8f), Rounding);
            (camera.aim, camera.distance) = (CameraAim.RailRotation, 11);
            StandIn.Play();
            Check.Near(camera.transform.forward, Vector3.right, Rounding);
        }

        public static void ATargetRightOnTheCameraLeavesItFacingAhead()
        {
            RailCamera camera = On(NewLine(), V(0, 0, 0));
            StandIn.Play();
            Check.Near(camera.transform.forward, Vector3.forward, Rounding);
        }

        private static RailCamera On(PathComponent rail, Vector3 target)
        {
            var camera = new GameObject().AddComponent<RailCamera>();
            (camera.rail, camera.target, camera.trail, camera.damping) = (rail, new GameObject().transform, 0, 0);
            camera.target.position = target;
            return camera;
        }
    }
}
