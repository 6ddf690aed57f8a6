using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static Arcway.Tests.Scene;

namespace Arcway.Tests
{
    internal static class RoadTests
    {
        public static void CornersRoundAndAMonotoneRoadDoesNotDip()
        {
            PathComponent square = NewSquare();
            square.cornerRadius = 2;
            Check.Close(square.Path!.Length, 24 + 4 * Math.PI, Rounding);

            PathComponent ramp = NewScene(V(0, 0, 0), V(0, 0, 10), V(0, 0, 20), V(0, 10, 30));
            ramp.shape = PathShape.Monotone;
            Check.Close(ramp.Path!.Bounds.Min.Y, 0);
        }

        public static void EndDirectionsAreLocalAndSuitEveryShape()
        {
            foreach (PathShape shape in Enum.GetValues(typeof(PathShape)))
            {
                PathComponent bend = NewScene(V(0, 0, 0), V(3, 0, 3), V(6, 0, 6), V(9, 0, 9));
                (bend.shape, bend.startDirection, bend.cornerRadius, bend.transform.rotation) = (shape, V(0, 0, 1), 1, Quaternion.AngleAxis(90, Vector3.up));
                bool heeds = shape is PathShape.CatmullRom or PathShape.CubicSpline or PathShape.Monotone;
                Check.Near(bend.Path!.Forward(0), (heeds ? V(1, 0, 0) : V(1, 0, -1)).normalized, Rounding);
            }
        }

        public static void ARecordingTakesUnitysPoints()
        {
            using var path = ArcwayPath.FromRecording(Enumerable.Range(0, 101).Select(i => V(i % 2 * 0.2f, 0, i)).ToList(), 0.5);
            Check.Close(path.Length, 100, 0.5);
        }

        public static void ALaneKeepsUpWithItsCentreAndHasItsMarkers()
        {
            PathComponent lane = NewLine(), centre = Polyline(V(0, 0, 0), V(0, 0, 10));
            centre.markers.Add(new MarkerSetting { knot = 0.5f, id = 4 });
            (lane.source, lane.laneOf) = (PathSource.Lane, centre);
            var cart = Rider<PathFollower>(lane);
            var heard = Heard(cart.onMarker);
            Play(1);
            centre.points[1] = V(0, 0, 20);
            StandIn.Play(1, 0);
            IsAt(cart, 3, 0, 8);
            Play(1);
            Check.Sequence(heard, new[] { 4 });
            Check.NoGarbage(() =>
            {
                centre.transform.position += V(0, 1, 0);
                StandIn.Play(1, 0);
            });
            IsAt(cart, 3, centre.transform.position.y, 12);

            centre.widths.Add(new KeySetting { value = 2 });
            centre.Rebuild();
            StandIn.Play(1, 0);
            IsAt(cart, 6, centre.transform.position.y, 12);
            lane.laneOf = lane;
            StandIn.Play(3);
            Check.True(StandIn.Log.Single().Contains("not itself a lane"));
        }

        public static void ARoadLiesOnItsPathAndFacesUpFromAnyTransform()
        {
            foreach (Vector3 scale in new[] { V(1, 1, 1), V(2, 3, 0.5f), V(-1, 2, 1) })
            {
                PathComponent line = NewLine(20);
                line.gaps.Add(new GapSetting { fromKnot = 0.25f, toKnot = 0.5f });
                PathRoad road = Road(new GameObject());
                (road.path, road.transform.localScale) = (line, scale);
                road.transform.SetPositionAndRotation(V(5, 6, 7), Quaternion.Euler(V(10, 20, 30)));
                StandIn.Play();
                Mesh mesh = road.GetComponent<MeshCollider>().sharedMesh;
                Vec3[] corners = mesh.triangles.Select(i => (Vec3)road.transform.TransformPoint(mesh.vertices[i])).ToArray();
                Check.True(mesh == road.GetComponent<MeshFilter>().sharedMesh && corners.All(at => Math.Abs(Math.Abs(at.X) - 3) + Math.Abs(at.Y) < Rounding));

                // Clockwise from above, in Unity's left-handed axes. A mirrored object reverses that.
                Vec3 area = Enumerable.Range(0, corners.Length / 3).Aggregate(default(Vec3),
                    (sum, i) => sum + Vec3.Cross(corners[3 * i + 1] - corners[3 * i], corners[3 * i + 2] - corners[3 * i]) / 2);
                Check.Near(area, V(0, 6 * 15 * Math.Sign(scale.x), 0), 1e-2);
                Vector3 normal = road.transform.rotation * Vector3.Scale(mesh.normals[0], V(1 / scale.x, 1 / scale.y, 1 / scale.z));
                Check.Near(normal.normalized, Vector3.up, Rounding);
            }
        }

        public static void ARoadIsMadeAgainOnlyWhenItMustBe()
        {
            PathComponent line = NewLine(20);
            PathRoad road = Road(line.gameObject);
            StandIn.Play();
            Mesh mesh = road.GetComponent<MeshFilter>().sharedMesh;
            int frame = 0;
            Check.NoGarbage(() =>
            {
                line.transform.SetPositionAndRotation(V(97 * ++frame, 0, 0), Quaternion.Euler(V(frame, 3 * frame, 0)));
                StandIn.Play();
            });
            line.transform.SetPositionAndRotation(default, Quaternion.identity);
            line.points[1] = V(0, 0, 30);
            line.widths.Add(new KeySetting { value = 2 });
            StandIn.Play();
            Check.Near(V(mesh.vertices.Max(at => at.x), 0, mesh.vertices.Max(at => at.z)), V(6, 0, 30), Rounding);

            (road.shape, road.profile) = (RoadShape.Profile, new List<Vector2>());
            StandIn.Send(road, "OnValidate");
            StandIn.Play(3);
            Check.True(road.Error != null && StandIn.Log.Count == 1 && mesh.vertices.Length > 0);
            (road.shape, road.sides) = (RoadShape.Tube, 4);
            road.Rebuild();
            Check.Close(mesh.vertices.Max(at => at.y), 3, Rounding);
            StandIn.Destroy(road);
            Check.True(mesh == null);
        }

        public static void ObjectsAreSpacedFittedAndKeptInStep()
        {
            foreach (bool isPlaying in new[] { true, false })
            {
                PathComponent line = NewLine(22);
                StandIn.IsPlaying = isPlaying;
                var posts = line.gameObject.AddComponent<PathObjects>();
                (posts.prefab, posts.offset) = (new GameObject("Post"), new Vector2(2, 1));
                void AreAt(params float[] distances)
                {
                    StandIn.Play();
                    Check.Equal(posts.Holder!.childCount, distances.Length);
                    for (int i = 0; i < distances.Length; i++)
                        IsAt(posts.Holder.GetChild(i), 2, 1, distances[i]);
                }
                AreAt(0, 5.5f, 11, 16.5f, 22);

                line.points[1] = V(0, 0, 15);
                line.gaps.Add(new GapSetting { fromKnot = 0.2f, toKnot = 0.5f });
                AreAt(0, 10, 15);
                posts.prefab = new GameObject("Tree");
                posts.Rebuild();
                Check.Equal(posts.Holder!.GetChild(2).name, "Tree");
                posts.spacing = 1e-4f;
                posts.Rebuild();
                AreAt(0, 10, 15);
                Check.True(posts.Error!.Contains("more than"));
            }
        }

        public static void CopiesOfAnAssetAreLinkedToItInEditMode()
        {
            foreach (var (isPlaying, isAsset) in new[] { (false, true), (false, false), (true, true) })
            {
                var posts = NewLine().gameObject.AddComponent<PathObjects>();
                (StandIn.IsPlaying, posts.prefab) = (isPlaying, new GameObject { IsAsset = isAsset });
                StandIn.Play();
                GameObject last = posts.Holder!.GetChild(2).gameObject;
                Check.Equal(last.LinkedTo == posts.prefab, isAsset && !isPlaying);
                Check.True(isPlaying || last.SavedPosition == V(0, 0, 10));
            }
        }

        private static PathRoad Road(GameObject on)
        {
            on.AddComponent<MeshFilter>();
            on.AddComponent<MeshCollider>();
            return on.AddComponent<PathRoad>();
        }
    }
}
