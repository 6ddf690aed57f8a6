using System;
using System.Linq;
using static Arcway.Tests.Shapes;

namespace Arcway.Tests
{
    internal static class RoadTests
    {
        private static readonly Vec3[] Corner = { V(0, 0, 0), V(0, 0, 10), V(10, 0, 10) };

        public static void OptionsRoundCornersAndAimEnds()
        {
            Check.Close(ArcwayPath.FromPolyline(Corner, new PathOptions { CornerRadius = 2 }).Length, 16 + Math.PI, 1e-6);
            var each = new PathOptions { CornerRadii = new double[] { 0, 4, 0 } };
            Check.Close(ArcwayPath.FromPolyline(Corner, each).Length, 12 + 2 * Math.PI, 1e-6);
            each.Ups = new Vec3[2];
            Check.Throws<ArgumentException>(() => ArcwayPath.FromPolyline(Corner, each));

            ArcwayPath aimed = ArcwayPath.FromWaypoints(Corner, new PathOptions { StartDirection = V(-1, 0, 0), EndDirection = V(0, 0, 3) });
            Check.Near(aimed.Forward(0), V(-1, 0, 0), 1e-9);
            Check.Near(aimed.Forward(aimed.Length), V(0, 0, 1), 1e-9);
        }

        public static void ArcsLinksAndRecordingsTakeTheirArgumentsInOrder()
        {
            ArcwayPath helix = ArcwayPath.FromArc(V(1, 0, 0), V(0, 1, 0), V(11, 0, 0), Math.PI, 4);
            Check.Near(helix.Position(helix.Length), V(-9, 4, 0), 1e-6);
            ArcwayPath link = ArcwayPath.FromLink(Line().Frame(10), helix.Frame(0));
            Check.Near(link.Position(link.Length), V(11, 0, 0), 1e-6);
            Vec3[] scattered = Enumerable.Range(0, 100).Select(step => V(step % 2 * 0.5, 0, step * 5)).ToArray();
            Check.Equal(ArcwayPath.FromRecording(scattered, 0.5).KnotCount, 2);
        }

        public static void LanesKeepTheirOffsetOrSayWhereTheyFold()
        {
            Check.Close(Square().Offset(-2).Length, 56, 1e-6);
            Check.Near(Line().WithChannel(3, new[] { new PathKey(0, 2) }).OffsetByChannel(3, 1, 2).Position(0), V(2, 4, 0), 1e-6);
            Check.Throws<ArgumentOutOfRangeException>(() => Square().Offset(6), "folds");
        }

        public static void APathIsReadBack()
        {
            PathKey[] keys = { new PathKey(1, 2), new PathKey(4, 6) };
            ArcwayPath path = Square().WithChannel(9, keys, Interpolation.Smooth).WithGaps(new[] { new Gap(1, 2) });
            Check.Close(ArcwayPath.FromKnots(path.Knots(), new PathOptions { Closed = true }).Length, 40, 1e-6);
            Check.Sequence(path.ChannelIds(), new uint[] { 9 });
            Check.Sequence(path.ChannelKeys(9).Keys, keys);
            Check.Equal(path.ChannelKeys(9).Interpolation, Interpolation.Smooth);
            Check.Sequence(path.Gaps(), new[] { new Gap(1, 2) });
            Check.Sequence(Line().SpacedDistances(4.5, start: 1, fitted: true), new double[] { 1, 5, 9 });
        }

        public static void AMeshFillsWhatRoomItIsGiven()
        {
            MeshOptions strip = MeshOptions.Strip(8);
            (strip.UvLength, strip.Origin, strip.WidthChannel) = (5, V(0, 1, 0), 1);
            var mesh = Line().WithChannel(1, new[] { new PathKey(0, 0.5) }).Extrude(strip);
            Check.Sequence(mesh.Positions, new float[] { -2, -1, 0, 2, -1, 0, -2, -1, 10, 2, -1, 10 });
            Check.Sequence(mesh.Uvs, new float[] { 0, 0, 1, 0, 0, 2, 1, 2 });
            Check.True(mesh.Normals[1] == 1 && mesh.Indices.Length == 6 && strip.HeightChannel == null);

            var positions = new float[12];
            Check.Equal(Line().Extrude(MeshOptions.Tube(1, 3), positions, new float[3], default, default), (8, 18));
            Check.True(positions[1] != 0 && positions.Skip(3).All(value => value == 0));
            ProfilePoint[] wall = { new ProfilePoint(1, 0), new ProfilePoint(1, 2) };
            Check.Equal(Line().Extrude(MeshOptions.Profile(wall)).Positions[4], 2f);
        }
    }
}
