#nullable enable
using System;
using System.Linq;
using UnityEngine;

namespace Arcway
{
    /// <summary>Copies of an object at even spacing along a path. They are ordinary objects, saved with the scene.</summary>
    [AddComponentMenu("Arcway/Path Objects"), ExecuteAlways, DefaultExecutionOrder(-90)]
    public sealed class PathObjects : PathDressing
    {
        // A spacing that is half typed must not hang the editor.
        private const int MostCopies = 20000;

        public GameObject? prefab;

        [Min(0.001f)]
        public float spacing = 5;

        [Tooltip("The distance of the first."), Min(0)]
        public float start;

        [Tooltip("Changes the spacing a little, so that both ends look alike, or a closed path has no odd gap.")]
        public bool fitted = true;

        [Tooltip("How far to the right of the path, and above it.")]
        public Vector2 offset;

        [Tooltip("Off, each keeps the prefab's rotation.")]
        public bool rotate = true;

        [Tooltip("Leaves out those in the path's gaps.")]
        public bool skipGaps = true;

        [SerializeField, HideInInspector]
        private Transform? holder;

        [SerializeField, HideInInspector]
        private GameObject? copied;

        /// <summary>The parent of the copies, in their order along the path. Null until there are some.</summary>
        public Transform? Holder => holder;

        private protected override void Make(PathComponent source, ArcwayPath curve, Carry carry)
        {
            if (source.source == PathSource.Children && source.transform == transform)
                throw new ArgumentException("Its copies would become points of the path. Put Path Objects on another object.");
            if (prefab != null && transform.IsChildOf(prefab.transform))
                throw new ArgumentException("Its prefab contains it, so each copy would make more.");
            if (curve.Length / spacing > MostCopies)
                throw new ArgumentException($"That spacing needs more than {MostCopies} copies.");
            bool hasWidths = PathComponent.HasWidths(curve);
            PathPose[] poses = prefab == null ? Array.Empty<PathPose>() : curve.SpacedDistances(spacing, start, fitted)
                .Where(distance => !(skipGaps && curve.IsGap(distance)))
                .Select(distance => carry.ToWorld(PoseAt(curve, distance, hasWidths))).ToArray();

            KeepAtMost(copied == prefab ? poses.Length : 0);
            copied = prefab;
            for (int i = 0; i < poses.Length; i++)
            {
                if (holder == null)
                {
                    holder = new GameObject("Copies").transform;
                    holder.SetParent(transform, false);
                }
                Transform copy = i < holder.childCount ? holder.GetChild(i) : NewCopy(prefab!, holder).transform;
                Quaternion own = prefab!.transform.rotation;
                copy.SetPositionAndRotation(poses[i].Position, rotate ? (Quaternion)poses[i].Rotation * own : own);
#if UNITY_EDITOR
                if (!Application.IsPlaying(gameObject))
                    UnityEditor.PrefabUtility.RecordPrefabInstancePropertyModifications(copy);
#endif
            }
        }

        private GameObject NewCopy(GameObject original, Transform parent)
        {
#if UNITY_EDITOR
            if (!Application.IsPlaying(gameObject) && UnityEditor.PrefabUtility.IsPartOfPrefabAsset(original))
                return (GameObject)UnityEditor.PrefabUtility.InstantiatePrefab(original, parent);
#endif
            return Instantiate(original, parent);
        }

        private PathPose PoseAt(ArcwayPath curve, double distance, bool hasWidths)
        {
            if (!curve.HasFrames)
                return new PathPose(curve.Position(distance), Quat.Identity);
            double right = hasWidths ? offset.x * curve.Channel(PathComponent.WidthChannel, distance) : offset.x;
            return new PathPose(curve.ToWorld(new PathCoordinates(distance, right, offset.y)), curve.Pose(distance).Rotation);
        }

        private void KeepAtMost(int count)
        {
            for (int i = holder == null ? -1 : holder.childCount - 1; i >= count; i--)
            {
                Transform surplus = holder!.GetChild(i);
                // In play it would stay a child until the end of the frame.
                if (Application.IsPlaying(gameObject))
                    surplus.SetParent(null, false);
                Discard(surplus.gameObject);
            }
        }
    }
}
