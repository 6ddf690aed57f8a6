using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    // The names and types here are those that 0.1's components stored. They must never change.
    internal static class StoredFieldTests
    {
        // More digits than a float has.
        private const double Fine = 1.23456789012345;

        public static void APathFrom01LoadsWhole() => LoadsWhole(NewLine(), new Dictionary<string, object>
        {
            ["source"] = (PathSource)0,
            ["points"] = new List<Vector3> { V(0, 0, 0), V(0, 0, 1), V(1, 0, 2), V(2, 0, 2) },
            ["shape"] = (PathShape)17,
            ["closed"] = false,
            ["orientation"] = PathOrientation.Transport,
            ["markers"] = new List<MarkerSetting> { new MarkerSetting { knot = 0.5f, id = 3 } },
            ["roll"] = new List<KeySetting> { new KeySetting { knot = 1, value = 20 } },
            ["speeds"] = new List<KeySetting> { new KeySetting { knot = 1, value = 2 } },
            ["gaps"] = new List<GapSetting> { new GapSetting { fromKnot = 0.1f, toKnot = 0.2f } },
            ["watchPoints"] = false,
        });

        public static void AFollowerFrom01LoadsWhole()
        {
            PathComponent line = NewLine(100);
            var cart = Rider<PathFollower>(null!);
            var saved = RiderFields(line, "duration acceleration braking gravity drag friction", "onStopped");
            (saved["rotate"], saved["drive"], saved["easing"]) = (false, Drive.Constant, Easing.QuadIn);
            LoadsWhole(cart, saved);
            Check.Close(cart.Distance, Fine + Fine * Fine, 1e-12);
            Check.Equal(Serializer.Save(cart)["m_Speed"], (float)Fine);
        }

        public static void ARunnerFrom01LoadsWhole()
        {
            PathComponent line = NewLine(100);
            var saved = RiderFields(line, "jumpSpeed gravity switchSeconds steerSpeed stepHeight", "onJumped onFell onSwitched");
            foreach (string name in "onLanded onBlocked onSlid onHeld onBumped onPushed".Split())
                saved[name] = new UnityEvent<Collider>();
            (saved["lanes"], saved["obstacles"], saved["slopeLimit"], saved["blockAngle"]) = (new List<PathComponent> { line }, (LayerMask)8, 40f, 20f);
            LoadsWhole(Rider<PathRunner>(null!), saved);
        }

        public static void ACameraFrom01LoadsWhole()
        {
            var saved = Doubles("distance trail damping trackingRadius height behind ahead");
            (saved["rail"], saved["target"], saved["followTarget"], saved["aim"]) = (NewLine(), new GameObject().transform, false, CameraAim.AlongRail);
            var camera = new GameObject().AddComponent<RailCamera>();
            LoadsWhole(camera, saved);
            IsAt(camera, 0, (float)Fine, (float)Fine);
        }

        public static void AnOverrideOfEitherTwinWinsOverItsPrefab()
        {
            var prefab = Rider<PathFollower>(NewLine());
            StandIn.Send(prefab, "OnValidate");
            foreach (var (name, value) in new (string, object)[] { ("speed", 8.0), ("m_Speed", 8f) })
            {
                var instance = Rider<PathFollower>(null!);
                var saved = Serializer.Save(prefab);
                saved[name] = value;
                Serializer.Load(instance, saved);
                Check.Equal(instance.speed, 8);
            }
        }

        private static Dictionary<string, object> Doubles(string names) => names.Split().ToDictionary(name => name, _ => (object)Fine);

        private static Dictionary<string, object> RiderFields(PathComponent path, string doubles, string events)
        {
            var saved = Doubles($"startDistance speed offset rate {doubles}");
            foreach (string name in $"onEnd onLap onTurn {events}".Split())
                saved[name] = new UnityEvent();
            (saved["path"], saved["whenPathChanges"], saved["wrap"]) = (path, RebindPolicy.KeepDistance, Wrap.Loop);
            (saved["advanceInUpdate"], saved["onMarker"]) = (true, new UnityEvent<int>());
            return saved;
        }

        private static void LoadsWhole(MonoBehaviour script, Dictionary<string, object> saved)
        {
            Serializer.Load(script, saved);
            Play(1);
            Serializer.Load(script, Serializer.Save(script));
            var now = Serializer.Save(script);
            foreach (var (name, value) in saved)
            {
                if (value is System.Collections.IList list)
                    Check.Sequence(((System.Collections.IList)now[name]).Cast<object>(), list.Cast<object>());
                else
                    Check.Equal(now[name], value);
            }
            Check.Sequence(StandIn.Log, Array.Empty<string>());
        }
    }
}
