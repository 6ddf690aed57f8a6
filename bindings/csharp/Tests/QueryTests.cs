using System;
using System.Linq;
using System.Numerics;
using static Arcway.Tests.Shapes;

namespace Arcway.Tests
{
    internal static class QueryTests
    {
        private static readonly double Half = Math.Sqrt(0.5);

        public static void SamplesMeetTheParabolasClosedForm()
        {
            ArcwayPath path = Parabola();
            double distance = ParabolaDistance(0.5);
            Check.Near(path.Position(distance), V(2, 1, 0));
            Check.Near(path.Forward(distance), V(Half, Half, 0));
            Check.Near(path.Curvature(distance), V(-0.125, 0.125, 0));
            Check.Close(path.Parameter(distance), 0.5);
            Check.Close(path.DistanceAtParameter(0.5), distance);
            Check.Near(path.PositionAtParameter(0.25), V(1, 0.25, 0));
        }

        public static void APoseTurnsTheEnginesAxesOntoTheFrame()
        {
            Frame frame = Square().Frame(15);
            var (position, rotation) = Square().Pose(15);
            Check.Near(frame.Position, V(5, 0, 10));
            Check.Near(frame.Forward, V(1, 0, 0));
            Check.Near(frame.Up, V(0, 1, 0));
            Check.Near(frame.Right, V(0, 0, -1));
            Check.Equal(position, frame.Position);
            Check.Near(Turn(rotation, Vector3.UnitZ), frame.Forward);
        }

        public static void DistancesWrapOnAClosedPath()
        {
            ArcwayPath square = Square();
            Check.Close(square.Wrap(-45), 35);
            Check.Close(square.ShortestWay(2, 37), -5);
            Check.Close(square.KnotDistance(3), 30);
        }

        public static void NearestIsGlobalUnlessGivenAWindow()
        {
            var hairpin = ArcwayPath.FromPolyline(new[] { V(0, 0, 0), V(100, 0, 0), V(100, 0, 1), V(0, 0, 1) });
            Nearest anywhere = hairpin.Nearest(V(37, 0, 0.6)), within = hairpin.Nearest(V(37, 0, 0.6), new PathWindow(30, 20));
            Check.Near(V(anywhere.Distance, anywhere.Gap, 0), V(164, 0.4, 0));
            Check.Near(within.Position, V(37, 0, 0));
            Check.Close(hairpin.ToCoordinates(V(37, 0, 0.6), new PathWindow(30, 20)).Right, -0.6);
        }

        public static void CrossingsAreCountedEvenWhenTheyDoNotFit()
        {
            var plane = new PathPlane(V(0, 0, 4), V(0, 0, 1));
            Check.Sequence(Square().Crossings(plane).Select(c => (Math.Round(c.Distance, 6), c.Direction)), new[] { (4.0, 1.0), (26.0, -1.0) });
            var one = new Crossing[1];
            Check.Equal(Square().Crossings(plane, one), 2);
            Check.Near(one[0].Position, V(0, 0, 4));
        }

        public static void PathCoordinatesGoToTheWorldAndBack()
        {
            Check.Near(Line().ToWorld(new PathCoordinates(3, 1, 2)), V(1, 2, 3));
            PathCoordinates back = Line().ToCoordinates(V(1, 2, 3));
            Check.Near(V(back.Right, back.Up, back.Distance), V(1, 2, 3));
        }

        public static void ReachCutsACornerOrFindsNothing()
        {
            Check.True(Square().TryReach(7, 5, out double reached));
            Check.Close(reached, 14);
            Check.True(!Line().TryReach(7, 5, out _));
            Check.Throws<ArgumentOutOfRangeException>(() => Line().TryReach(double.NaN, 5, out _));
        }

        public static void MeshDistancesKeepCornersAndSpacing()
        {
            Check.Sequence(Square().MeshDistances(0.01).Select(d => Math.Round(d, 6)), new[] { 0.0, 10, 20, 30, 40 });
            double[] spaced = Line().MeshDistances(0.01, spacing: 3);
            Check.True(spaced.Length > 4 && spaced.Zip(spaced.Skip(1), (a, b) => b - a).Max() <= 3);
        }

        public static void CamerasFaceATargetOrAChord()
        {
            Check.Near(Turn(Line().LookAt(5, V(9, 0, 5)).Rotation, Vector3.UnitZ), V(1, 0, 0));
            Check.Near(Turn(Line().LookAt(5, V(9, 0, 5), up: V(0, 0, 1)).Rotation, Vector3.UnitY), V(0, 0, 1));
            Check.Near(Turn(Square().LookAlong(10, behind: 4, ahead: 3).Rotation, Vector3.UnitZ), V(0.6, 0, 0.8));
        }

        private static Vec3 Turn(Quat rotation, Vector3 axis) => Vector3.Transform(axis, (Quaternion)rotation);
    }
}
