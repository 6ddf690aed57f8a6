#nullable enable
using System;

namespace Arcway
{
    /// <summary>How to build a path. A new one is an open path with level frames on Unity's axes.</summary>
    public sealed class PathOptions
    {
        private RawPathOptions raw;

        /// <summary>The default options.</summary>
        public PathOptions()
        {
            Library.Load();
            raw = Native.arcway_default_path_options();
        }

        /// <summary>Whether the path returns to its first point, which the caller may repeat or not.</summary>
        public bool Closed { get => raw.Closed; set => raw.Closed = value; }

        /// <summary>
        /// How far a position or the length may be from the truth. 0 is the default: 1e-6, or 1e-6 of the
        /// length for a path shorter than 1.
        /// </summary>
        public double Tolerance { get => raw.Tolerance; set => raw.Tolerance = value; }

        /// <summary>How waypoints become a curve.</summary>
        public Smoothing Smoothing { get => raw.Smoothing; set => raw.Smoothing = value; }

        /// <summary>Spaces the knots of smoothed waypoints: 0 is uniform, 0.5 centripetal and 1 chordal.</summary>
        public double Alpha { get => raw.Alpha; set => raw.Alpha = value; }

        /// <summary>If not zero, the direction in which smoothed waypoints start, on an open path.</summary>
        public Vec3 StartDirection { get => raw.StartDirection; set => raw.StartDirection = value; }

        /// <summary>If not zero, the direction in which they end.</summary>
        public Vec3 EndDirection { get => raw.EndDirection; set => raw.EndDirection = value; }

        /// <summary>Rounds a polyline's corners into circular arcs, which shrink where a leg is too short.</summary>
        public double CornerRadius { get => raw.CornerRadius; set => raw.CornerRadius = value; }

        /// <summary>A radius for each knot, in place of <see cref="CornerRadius"/>.</summary>
        public ReadOnlyMemory<double> CornerRadii { get; set; }

        /// <summary>The engine's conventions.</summary>
        public Axes Axes { get => raw.Axes; set => raw.Axes = value; }

        /// <summary>Which way things face along the path.</summary>
        public PathOrientation Orientation { get => raw.Orientation; set => raw.Orientation = value; }

        /// <summary>The up that <see cref="PathOrientation.Transport"/> starts from. Zero is world up.</summary>
        public Vec3 StartUp { get => raw.StartUp; set => raw.StartUp = value; }

        /// <summary>An up vector for each knot, for <see cref="PathOrientation.Aligned"/>.</summary>
        public ReadOnlyMemory<Vec3> Ups { get; set; }

        /// <summary>
        /// A rotation for each knot, for <see cref="PathOrientation.Free"/>, or for
        /// <see cref="PathOrientation.Aligned"/> when there are no ups.
        /// </summary>
        public ReadOnlyMemory<Quat> Rotations { get; set; }

        /// <summary>Applied to the curve, and to the ups and rotations, before measuring.</summary>
        public Affine? Transform { get; set; }

        /// <summary>If not 0, measures by this many chords a segment, to reproduce a chord table's numbers.</summary>
        public int Chords { get => (int)raw.Chords; set => raw.Chords = (uint)value; }

        /// <summary>The widest vector instructions to use. Results have the same bits under each.</summary>
        public Vectors Vectors { get => raw.Vectors; set => raw.Vectors = value; }

        /// <summary>The options as native code reads them, given where the caller has pinned their parts.</summary>
        internal unsafe RawPathOptions Pinned(Affine* transform, Vec3* ups, Quat* rotations, double* cornerRadii)
        {
            int count = Math.Max(Math.Max(Ups.Length, Rotations.Length), CornerRadii.Length);
            bool Differs(int length) => length != 0 && length != count;
            if (Differs(Ups.Length) || Differs(Rotations.Length) || Differs(CornerRadii.Length))
                throw new ArgumentException("options.Ups, options.Rotations and options.CornerRadii differ in length.", "options");
            RawPathOptions pinned = raw;
            pinned.Transform = Transform.HasValue ? transform : null;
            pinned.Ups = ups;
            pinned.Rotations = rotations;
            pinned.CornerRadii = cornerRadii;
            pinned.KeyCount = (nuint)count;
            return pinned;
        }
    }
}
