using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    internal static class LifetimeTests
    {
        private const int PointsPerDomain = 20000;

        public static void TheSampleLapsItsTrack()
        {
            StandIn.NewScene();
            Camera camera = new GameObject().AddComponent<Camera>();
            new GameObject().AddComponent<CoasterSample>();
            Play(25);
            Check.Sequence(StandIn.Log.Take(2), new[] { "Marker 1 on lap 0", "Marker 1 on lap 1" });
            Vec3 toCart = StandIn.Components.OfType<PathFollower>().Single().transform.position - camera.transform.position;
            Check.Near(camera.transform.forward, toCart * (1 / toCart.Length), Rounding);
        }

        public static void TheRunnerSampleFinishesItsCourse()
        {
            StandIn.NewScene();
            new GameObject().AddComponent<Camera>();
            new GameObject().AddComponent<RunnerSample>();
            Play(25);
            Check.Sequence(StandIn.Log, new[] { "Finished", "Finished" });
        }

        public static void TheTowerDefenceSampleReusesItsCreeps()
        {
            StandIn.NewScene();
            new GameObject().AddComponent<TowerDefenceSample>();
            Play(60);
            Check.True(StandIn.Log.Count > 20 && StandIn.Components.OfType<PathFollower>().Count() < 9);
        }

        public static void FramesMakeNoGarbage()
        {
            PathComponent square = NewSquare(), outer = Polyline(V(-2, 0, -2), V(-2, 0, 12), V(12, 0, 12), V(12, 0, -2));
            square.markers.Add(new MarkerSetting { knot = 1 });
            var (cart, hero) = (Rider<PathFollower>(square), Rider<PathRunner>(outer));
            (cart.wrap, cart.drive, cart.offset, cart.gameObject.layer) = (Wrap.Loop, Drive.Coaster, 1, 2);
            (hero.wrap, outer.closed) = (Wrap.Loop, true);
            var camera = new GameObject().AddComponent<RailCamera>();
            (camera.rail, camera.target, camera.height) = (square, hero.transform, 1);
            Box(V(-2, 0, 5), V(4, 2, 2));
            int events = 0;
            cart.onMarker.AddListener(_ => events++);
            hero.onBlocked.AddListener(_ => events += hero.Jump() ? 1000 : 0);
            Check.NoGarbage(() => Play(16));
            Check.True(events % 1000 > 100 && events / 1000 > 50, $"{events} counts many markers and jumps");
        }

        public static void AfterAReloadARiderGoesOnFromWhereItWas()
        {
            var cart = Rider<PathFollower>(NewLine(100));
            Play(5);
            var reloaded = Rider<PathFollower>(cart.path!);
            // Unity carries over the private fields that it could serialise.
            foreach (FieldInfo field in typeof(PathRider).GetFields(BindingFlags.Instance | BindingFlags.NonPublic))
            {
                if (!field.IsNotSerialized && (field.FieldType.IsPrimitive || field.FieldType.IsSubclassOf(typeof(Component))))
                    field.SetValue(reloaded, field.GetValue(cart));
            }
            Play(1);
            IsAt(reloaded, 0, 0, 24);
        }

        public static void UnloadingADomainFreesItsPathsAndTheLibraryLivesOn()
        {
            long InUseAfter(int reloads)
            {
                for (int i = 0; i < reloads; i++)
                {
                    AppDomain domain = AppDomain.CreateDomain("play mode");
                    // netstandard2.1 does not declare DoCallBack, though Mono has it.
                    MethodInfo call = typeof(AppDomain).GetMethod("DoCallBack")!;
                    var play = typeof(LifetimeTests).GetMethod(nameof(PlayAndLeaveEverythingAlive), BindingFlags.Static | BindingFlags.NonPublic)!;
                    call.Invoke(domain, new object[] { play.CreateDelegate(call.GetParameters()[0].ParameterType) });
                    AppDomain.Unload(domain);
                }
                MallocInfo info = mallinfo2();
                return info.InUse + info.Mapped;
            }
            long settled = InUseAfter(2), growth = InUseAfter(8) - settled, onePath = NewLongPath().Path!.MemoryBytes;
            Check.True(growth < onePath / 2, $"{growth} bytes is under half of one domain's {onePath}");
        }

        private static PathComponent NewLongPath() => NewScene(Enumerable.Range(0, PointsPerDomain).Select(i => V(0, 0, i)).ToArray());

        private static void PlayAndLeaveEverythingAlive()
        {
            var hero = Rider<PathRunner>(NewLongPath());
            Box(V(0, 1, 2), V(4, 2, 1));
            Play(1);
            IsAt(hero, 0, 1, 1, 0.02);
        }

        [DllImport("libc.so.6")]
        private static extern MallocInfo mallinfo2();

        [StructLayout(LayoutKind.Explicit, Size = 80)]
        private struct MallocInfo
        {
            [FieldOffset(32)] public long Mapped;
            [FieldOffset(56)] public long InUse;
        }
    }
}
