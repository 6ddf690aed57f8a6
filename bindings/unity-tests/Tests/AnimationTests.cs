using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    internal static class AnimationTests
    {
        public static void ClipsAnimateARiderAndACamera()
        {
            var cart = Rider<PathFollower>(NewLine(100));
            var camera = new GameObject().AddComponent<RailCamera>();
            camera.rail = cart.path;
            Serializer.Animate(cart, "m_Speed", 6);
            Serializer.Animate(cart, "m_Rate", 0.5f);
            Serializer.Animate(cart, "m_Offset", 2);
            Serializer.Animate(camera, "m_Distance", 30);
            Serializer.Animate(camera, "m_Height", 1);
            Play(1);
            IsAt(cart, 2, 0, 3);
            IsAt(camera, 0, 1, 30);
            cart.speed = 0.1;
            Play(1);
            Check.Close(cart.Distance, 3.05, 1e-12);
        }

        public static void ALoopingClipPassesEachMarkerOnceALapWithNoLag()
        {
            PathComponent square = NewSquare();
            square.markers.Add(new MarkerSetting { knot = 1, id = 7 });
            var cart = Rider<PathFollower>(square);
            (cart.mode, cart.wrap) = (FollowMode.Position, Wrap.Loop);
            var heard = Heard(cart.onMarker);
            int frame = 0;
            StandIn.Clip = () => Serializer.Animate(cart, "position", frame++ % 16 / 16f);
            StandIn.Play(16 * 3 + 3);
            IsAt(cart, 0, 0, 5);
            Check.Equal((heard.Count, cart.Lap), (3, 3L));
        }

        public static void EditModeShowsAPositionAndLeavesTheRestAlone()
        {
            PathComponent square = NewSquare();
            StandIn.IsPlaying = false;
            square.markers.Add(new MarkerSetting { knot = 1 });
            var (shown, driven) = (Rider<PathFollower>(square), Rider<PathFollower>(square));
            var heard = Heard(shown.onMarker);
            var camera = new GameObject().AddComponent<RailCamera>();
            (camera.rail, camera.followTarget, camera.distance, driven.startDistance) = (square, false, 3, 5);
            shown.mode = FollowMode.Position;
            foreach (var (unit, position, x) in new[] { (PositionUnit.Fraction, 0.375f, 5), (PositionUnit.Distance, 12, 2), (PositionUnit.Knot, 2, 10) })
            {
                (shown.unit, shown.position) = (unit, position);
                StandIn.Play();
                IsAt(shown, x, 0, 10);
            }
            IsAt(driven, 0, 0, 0);
            IsAt(camera, 0, 0, 3);
            Check.Equal(heard.Count, 0);
        }
    }
}
