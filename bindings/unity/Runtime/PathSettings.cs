#nullable enable
using System;
using UnityEngine;

namespace Arcway
{
    /// <summary>Where a <see cref="PathComponent"/> gets its curve.</summary>
    public enum PathSource
    {
        /// <summary>Its list of points, in local space.</summary>
        Points,

        /// <summary>Its child transforms, in order. Their rotations drive the Aligned and Free orientations.</summary>
        Children,

        /// <summary>A script, through <see cref="PathComponent.SetPath"/>.</summary>
        Script,

        /// <summary>Another path, which it runs beside.</summary>
        Lane,
    }

    /// <summary>How a <see cref="PathComponent"/> turns points into a curve.</summary>
    public enum PathShape
    {
        /// <summary>Smoothly through every point.</summary>
        CatmullRom = Smoothing.CatmullRom,

        /// <summary>Through every point, with continuous curvature.</summary>
        CubicSpline = Smoothing.CubicSpline,

        /// <summary>Rounding off each corner.</summary>
        Midpoints = Smoothing.Midpoints,

        /// <summary>Through every point, and never beyond its neighbours, so a flat road does not dip before a ramp.</summary>
        Monotone = Smoothing.Monotone,

        /// <summary>In straight lines, with sharp or rounded corners.</summary>
        Polyline = 16,

        /// <summary>As Bézier control points: a knot, two handles, a knot, and so on.</summary>
        Cubics,
    }

    /// <summary>What dragging one of a knot's handles does to the other.</summary>
    public enum HandleMode
    {
        /// <summary>Nothing, so the knot may be a corner.</summary>
        Free,

        /// <summary>It stays opposite, and keeps its length.</summary>
        Aligned,

        /// <summary>It stays opposite, and as long.</summary>
        Mirrored,
    }

    /// <summary>A marker, as the inspector shows it.</summary>
    [Serializable]
    public struct MarkerSetting
    {
        [Tooltip("2 is knot 2, and 2.5 is on the way to knot 3.")]
        public float knot;

        [Tooltip("Followers and runners report this when they pass.")]
        public int id;
    }

    /// <summary>A key, as the inspector shows it.</summary>
    [Serializable]
    public struct KeySetting
    {
        [Tooltip("2 is knot 2, and 2.5 is on the way to knot 3.")]
        public float knot;

        public float value;
    }

    /// <summary>A time at which to be on a knot, as the inspector shows it.</summary>
    [Serializable]
    public struct TimeSetting
    {
        [Tooltip("2 is knot 2, and 2.5 is on the way to knot 3.")]
        public float knot;

        [Tooltip("Seconds from the start of the timeline."), Min(0)]
        public float time;

        [Tooltip("How many seconds it then stays."), Min(0)]
        public float wait;
    }

    /// <summary>What a vehicle can do, as the inspector shows it.</summary>
    [Serializable]
    public sealed class SpeedLimitSettings
    {
        [Tooltip("Replaces Speeds with the quickest that keep to these limits.")]
        public bool enabled;

        [Min(0.001f)]
        public float top = 30;

        [Tooltip("The most acceleration across the way, which sets the speed in bends."), Min(0.001f)]
        public float lateral = 8;

        [Min(0.001f)]
        public float acceleration = 2, braking = 4;
    }

    /// <summary>A gap between two knots, as the inspector shows it.</summary>
    [Serializable]
    public struct GapSetting
    {
        public float fromKnot, toKnot;
    }
}
