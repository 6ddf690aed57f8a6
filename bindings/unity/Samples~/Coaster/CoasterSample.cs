using System.Collections.Generic;
using Arcway;
using UnityEngine;

/// <summary>Add this to an empty object and press Play. Everything here can also be set up in the inspector.</summary>
public sealed class CoasterSample : MonoBehaviour
{
    private void Start()
    {
        var track = gameObject.AddComponent<PathComponent>();
        track.closed = true;
        track.points = new List<Vector3>
        {
            new Vector3(0, 10, 0), new Vector3(0, 2, 30), new Vector3(20, 0, 45),
            new Vector3(40, 5, 30), new Vector3(40, 1, 0), new Vector3(20, 6, -15),
        };
        track.roll.Add(new KeySetting { knot = 0, value = 0 });
        track.roll.Add(new KeySetting { knot = 2, value = 35 });
        track.markers.Add(new MarkerSetting { knot = 2, id = 1 });
        track.Rebuild();

        for (double distance = 0; distance < track.Path!.Length; distance += 2)
        {
            Transform sleeper = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
            sleeper.localScale = new Vector3(2, 0.1f, 0.3f);
            track.Path.Pose(distance).ApplyTo(sleeper);
        }

        var cart = GameObject.CreatePrimitive(PrimitiveType.Cube).AddComponent<PathFollower>();
        cart.path = track;
        cart.wrap = Wrap.Loop;
        cart.drive = Drive.Coaster;
        cart.speed = 6;
        cart.onMarker.AddListener(id => Debug.Log($"Marker {id} on lap {cart.Lap}"));

        var chase = Camera.main.gameObject.AddComponent<RailCamera>();
        chase.rail = track;
        chase.target = cart.transform;
        chase.height = 2;
    }
}
