#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Arcway
{
    // Tells a change of shape, which needs a rebuild, from a move of the whole object, which does not.
    public sealed partial class PathComponent
    {
        // Turning an object changes its measured scale by the rounding of floats.
        private const float ScaleRounding = 1e-5f;

        [NonSerialized] private readonly List<Pose> builtFrom = new List<Pose>();
        [NonSerialized] private (Vector3 X, Vector3 Y, Vector3 Z) builtScale;
        [NonSerialized] private (PathComponent? Centre, int Revision) builtBeside;

        // The object's pose when the curve was built, when the path was made from that, and in the last update.
        [NonSerialized] private Pose builtAt, pathAt, seenAt;
        [NonSerialized] private long builtInPlay;
        private ArcwayPath? built;

        /// <summary>Takes <see cref="Kept"/> to where the object is at this moment.</summary>
        internal Carry Carried => new Carry(pathAt, WatchedPose);

        /// <summary>The same for <see cref="Built"/>.</summary>
        internal Carry CarriedSinceBuilt => new Carry(builtAt, WatchedPose);

        /// <summary>The path at its last <see cref="Revision"/>, whether or not <see cref="Path"/> has been read since.</summary>
        internal ArcwayPath? Built => Kept == null ? null : built;

        /// <summary>The object that carries the path, if any does.</summary>
        internal Transform? MovesWith => !IsWatching ? null : Centre != null ? Centre.MovesWith : transform;

        /// <summary>Whether the path that <see cref="Replaced"/> last told of has the shape of the one before.</summary>
        [field: NonSerialized]
        internal bool WasOnlyMoved { get; private set; }

        private bool IsWatching => source != PathSource.Script && (watchPoints || !Application.IsPlaying(gameObject));

        /// <summary>What a lane runs beside. A lane of a lane could lead round in a circle.</summary>
        private PathComponent? Centre => source == PathSource.Lane && laneOf != null && laneOf.source != PathSource.Lane ? laneOf : null;

        private Pose ObjectPose => Centre != null ? Centre.WatchedPose : new Pose(transform.position, transform.rotation);

        private Pose WatchedPose => IsWatching ? ObjectPose : source == PathSource.Script ? pathAt : seenAt;

        /// <summary>Where to build it. In play that keeps the first rotation, or a rebuild would undo the tilt of its frames.</summary>
        private Pose PoseToBuildAt =>
            built != null && builtInPlay == play && IsWatching && source != PathSource.Lane && Application.IsPlaying(gameObject)
                ? new Pose(transform.position, builtAt.rotation)
                : ObjectPose;

        private int PointCount => source == PathSource.Children ? transform.childCount : points.Count;

        private (Vector3 X, Vector3 Y, Vector3 Z) Scale => (Scaled(Vector3.right), Scaled(Vector3.up), Scaled(Vector3.forward));

        private void Update()
        {
            if (!IsWatching)
                return;
            // In edit mode a tilted path is level again at once, as it will be when its scene is next loaded.
            bool movedInEditor = !Application.IsPlaying(gameObject) && !Carry.IsSame(seenAt, ObjectPose);
            seenAt = ObjectPose;
            if (movedInEditor || ShapeChanged())
                Rebuild();
        }

        /// <summary>Always from the curve as built, so that no rounding gathers.</summary>
        private void CatchUp()
        {
            if (source != PathSource.Script && built != null && !Carry.IsSame(pathAt, seenAt))
                Replace(AsSeen(built), 0, isMove: true);
        }

        private ArcwayPath AsSeen(ArcwayPath curve) => Carry.IsSame(builtAt, seenAt) ? curve : curve.Moved(new Carry(builtAt, seenAt).Motion);

        private void RememberShape()
        {
            (builtScale, builtBeside) = (Scale, Beside());
            builtFrom.Clear();
            for (int i = 0; i < PointCount; i++)
                builtFrom.Add(LocalPoint(i));
        }

        private bool ShapeChanged()
        {
            static bool Differs(Vector3 a, Vector3 b) => (a - b).magnitude > ScaleRounding * b.magnitude;

            if (source == PathSource.Lane)
                return Beside() != builtBeside;
            var (x, y, z) = Scale;
            if (builtFrom.Count != PointCount || Differs(x, builtScale.X) || Differs(y, builtScale.Y) || Differs(z, builtScale.Z))
                return true;
            for (int i = 0; i < builtFrom.Count; i++)
            {
                if (!Carry.IsSame(LocalPoint(i), builtFrom[i]))
                    return true;
            }
            return false;
        }

        /// <summary>Brings the centre up to date first, since Unity updates paths in any order.</summary>
        private (PathComponent? Centre, int Revision) Beside()
        {
            if (Centre is not PathComponent centre || centre.Kept == null)
                return default;
            centre.Update();
            return (centre, centre.Revision);
        }

        private Vector3 Scaled(Vector3 axis) => Quaternion.Inverse(transform.rotation) * transform.TransformVector(axis);

        private Pose LocalPoint(int index)
        {
            if (source != PathSource.Children)
                return new Pose(points[index], Quaternion.identity);
            Transform child = transform.GetChild(index);
            return new Pose(child.localPosition, child.localRotation);
        }

        private Pose WorldPoint(int index)
        {
            Pose local = LocalPoint(index);
            Quaternion rotation = source == PathSource.Children ? transform.GetChild(index).rotation : transform.rotation;
            return new Pose(transform.TransformPoint(local.position), rotation);
        }
    }
}
