using System;
using System.Linq;
using static Arcway.Tests.Shapes;

namespace Arcway.Tests
{
    internal static class DeriveTests
    {
        public static void MarkersComeBackInOrder()
        {
            ArcwayPath marked = Square().WithMarkers(new[] { new Marker(8, ulong.MaxValue), new Marker(2, 7) });
            Check.Sequence(marked.Markers(), new[] { new Marker(2, 7), new Marker(8, ulong.MaxValue) });
            Check.Equal(marked.Version, Square().Version);
            Check.Close(marked.WithKnotMarkers(new[] { new KnotMarker(2, 1) }).Markers().Single().Distance, 20);
        }

        public static void AChannelInterpolatesAsAsked()
        {
            PathKey[] keys = { new PathKey(0, 2), new PathKey(1, 6) };
            ArcwayPath path = Line().WithChannel(1, keys).WithChannel(2, keys, Interpolation.Stepped, Placement.Knot);
            Check.Close(path.Channel(1, 0.25), 3);
            Check.Close(path.Channel(2, 9), 2);
            Check.Equal(Check.Throws<ArcwayException>(() => path.Channel(3, 0)).Status, Status.ErrorNotFound);
        }

        public static void RollTipsUpTowardsRight() =>
            Check.Near(Line().WithRoll(new[] { new PathKey(0, 0), new PathKey(10, Math.PI) }).Frame(5).Up, V(1, 0, 0), 1e-4);

        public static void GapsArePlacedByDistanceOrKnot()
        {
            Gap[] gaps = { new Gap(1, 2) };
            ArcwayPath byDistance = Square().WithGaps(gaps), byKnot = Square().WithGaps(gaps, Placement.Knot);
            Check.True(byDistance.IsGap(1.5) && !byDistance.IsGap(15) && !byKnot.IsGap(1.5) && byKnot.IsGap(15));
        }

        public static void DerivedPathsOutliveTheirSource()
        {
            ArcwayPath square = Square(), slice = square.Slice(35, 5), reversed = square.Reversed();
            ArcwayPath shifted = square.Moved(V(0, 3, 0)), turned = square.Moved(new PathPose(V(0, 3, 0), new Quat(0, 1, 0, 0)));
            square.Dispose();
            Check.Near(slice.Position(7), V(0, 0, 2));
            Check.Near(reversed.Position(2), V(2, 0, 0));
            Check.Near(shifted.Position(2), V(0, 3, 2));
            Check.Near(turned.Position(2), V(0, 3, -2));
        }

        public static void JoinWeldsAlignsAndCloses()
        {
            ArcwayPath line = Line(), square = Square();
            Check.Near(ArcwayPath.Join(new[] { line, line }, align: true).Position(15), V(0, 0, 15));
            Check.True(ArcwayPath.Join(new[] { square.Slice(0, 15), square.Slice(15, 40) }, closed: true).IsClosed);
            Check.Throws<ArgumentOutOfRangeException>(() => ArcwayPath.Join(new[] { line, line }), "pieces[1] starts");
            Check.Throws<ArgumentNullException>(() => ArcwayPath.Join(new[] { line, null! }), "pieces[1]");
        }
    }
}
