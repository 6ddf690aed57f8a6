#nullable disable
using System.Collections.Generic;
using Arcway;
using UnityEngine;

/// <summary>Add this to an empty object and press Play. To play it yourself, call Jump and SwitchLane from your input.</summary>
public sealed class RunnerSample : MonoBehaviour
{
    private const int PitAhead = 1;
    private const float LaneWidth = 3, Length = 100, FatalDepth = -20;

    private PathRunner hero;

    private void Start()
    {
        hero = GameObject.CreatePrimitive(PrimitiveType.Capsule).AddComponent<PathRunner>();
        for (int lane = -1; lane <= 1; lane++)
            hero.lanes.Add(Lane(lane * LaneWidth));
        hero.path = hero.lanes[1];
        hero.speed = 10;

        // A hurdle across every lane, and a wall in the middle one.
        Block(new Vector3(0, 0.4f, 20), new Vector3(3 * LaneWidth, 0.8f, 0.3f));
        Collider wall = Block(new Vector3(0, 2, 40), new Vector3(LaneWidth, 4, 1));
        hero.onBlocked.AddListener(obstacle => _ = obstacle == wall ? hero.SwitchLane(1) : hero.Jump());

        var pit = new MarkerEvent { id = PitAhead };
        pit.onPassed.AddListener(() => hero.Jump());
        hero.markerEvents.Add(pit);
        hero.onEnd.AddListener(() =>
        {
            Debug.Log("Finished");
            Respawn();
        });

        var chase = Camera.main.gameObject.AddComponent<RailCamera>();
        chase.rail = hero.lanes[1];
        chase.target = hero.transform;
        chase.trail = 8;
        chase.height = 5;
    }

    // On Fell is any step off a ledge, so only a long fall is a respawn.
    private void Update()
    {
        if (hero.transform.position.y >= FatalDepth)
            return;
        Debug.Log("Fell into the pit");
        Respawn();
    }

    private void Respawn()
    {
        hero.Place(0, hero.lanes[1]);
        Camera.main.GetComponent<RailCamera>().Snap();
    }

    private static PathComponent Lane(float x)
    {
        var lane = new GameObject("Lane").AddComponent<PathComponent>();
        lane.shape = PathShape.Polyline;
        lane.points = new List<Vector3> { new Vector3(x, 0, 0), new Vector3(x, 0, Length) };
        lane.markers.Add(new MarkerSetting { knot = 0.68f, id = PitAhead });
        lane.gaps.Add(new GapSetting { fromKnot = 0.7f, toKnot = 0.74f });
        lane.Rebuild();
        Block(new Vector3(x, -0.6f, 35), new Vector3(LaneWidth - 0.2f, 1, 70));
        Block(new Vector3(x, -0.6f, 87), new Vector3(LaneWidth - 0.2f, 1, 26));
        return lane;
    }

    private static Collider Block(Vector3 middle, Vector3 size)
    {
        GameObject block = GameObject.CreatePrimitive(PrimitiveType.Cube);
        block.transform.position = middle;
        block.transform.localScale = size;
        return block.GetComponent<Collider>();
    }
}
