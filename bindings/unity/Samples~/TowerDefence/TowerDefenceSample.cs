#nullable disable
using System.Collections.Generic;
using Arcway;
using UnityEngine;

/// <summary>Add this to an empty object in a 2D scene and press Play.</summary>
public sealed class TowerDefenceSample : MonoBehaviour
{
    private const float SecondsBetweenCreeps = 2, TowerReach = 2.5f, SlowRate = 0.5f;

    private readonly List<PathFollower> creeps = new List<PathFollower>();
    private PathComponent road;
    private Transform tower;
    private float untilNextCreep;

    private void Start()
    {
        road = gameObject.AddComponent<PathComponent>();
        road.is2D = true;
        road.shape = PathShape.Midpoints;
        road.points = new List<Vector3> { new Vector2(-8, 3), new Vector2(5, 3), new Vector2(5, 0), new Vector2(-5, 0), new Vector2(-5, -3), new Vector2(8, -3) };
        road.Rebuild();
        tower = Square("Tower", Color.cyan).transform;
        tower.position = new Vector2(0, 1.5f);
    }

    private void Update()
    {
        untilNextCreep -= Time.deltaTime;
        if (untilNextCreep <= 0)
        {
            untilNextCreep += SecondsBetweenCreeps;
            Spawn();
        }

        // The creep that has gone furthest is the most dangerous.
        PathFollower leader = null;
        foreach (PathFollower creep in creeps)
        {
            creep.rate = 1;
            bool isInReach = creep.gameObject.activeSelf && (creep.transform.position - tower.position).magnitude < TowerReach;
            if (isInReach && (leader == null || creep.Distance > leader.Distance))
                leader = creep;
        }
        if (leader != null)
            leader.rate = SlowRate;
    }

    private void Spawn()
    {
        PathFollower creep = creeps.Find(pooled => !pooled.gameObject.activeSelf);
        if (creep != null)
        {
            creep.gameObject.SetActive(true);
            return;
        }
        creep = Square("Creep", Color.red).AddComponent<PathFollower>();
        creep.path = road;
        creep.speed = 4;
        creep.upright = Upright.Mirror;
        creep.restartOnEnable = true;
        creep.onEnd.AddListener(() =>
        {
            Debug.Log("A creep got through");
            creep.gameObject.SetActive(false);
        });
        creep.Restart();
        creeps.Add(creep);
    }

    private static GameObject Square(string name, Color color)
    {
        Texture2D white = Texture2D.whiteTexture;
        var shown = new GameObject(name).AddComponent<SpriteRenderer>();
        shown.sprite = Sprite.Create(white, new Rect(0, 0, white.width, white.height), new Vector2(0.5f, 0.5f), 2 * white.width);
        shown.color = color;
        return shown.gameObject;
    }
}
