using System;
using static Arcway.Benchmark.Survey;

namespace Arcway.Benchmark
{
    /// <summary>What is timed. through_c.c asks the same questions under the same names.</summary>
    internal static class Operations
    {
        private const double Frame = 1.0 / 60, Speed = 10;

        public static void Queries(Survey survey)
        {
            survey.Single("Position", (ArcwayPath p, in Input i) => p.Position(i.Distance).Z);
            survey.Single("Forward", (ArcwayPath p, in Input i) => p.Forward(i.Distance).Z);
            survey.Single("Curvature", (ArcwayPath p, in Input i) => p.Curvature(i.Distance).Z);
            survey.Single("Frame", (ArcwayPath p, in Input i) => p.Frame(i.Distance).Right.Z);
            survey.Single("Pose", (ArcwayPath p, in Input i) => p.Pose(i.Distance).Rotation.W);
            survey.Single("Parameter", (ArcwayPath p, in Input i) => p.Parameter(i.Distance));
            survey.Single("DistanceAtParameter", (ArcwayPath p, in Input i) => p.DistanceAtParameter(i.Parameter));
            survey.Single("PositionAtParameter", (ArcwayPath p, in Input i) => p.PositionAtParameter(i.Parameter).Z);
            survey.Single("KnotDistance", (ArcwayPath p, in Input i) => p.KnotDistance((int)i.Parameter));
            survey.Single("Wrap", (ArcwayPath p, in Input i) => p.Wrap(3 * i.Distance));
            survey.Single("ShortestWay", (ArcwayPath p, in Input i) => p.ShortestWay(i.Distance, i.Distance / 3));
            survey.Single("Channel", (ArcwayPath p, in Input i) => p.Channel(1, i.Distance));
            survey.Single("IsGap", (ArcwayPath p, in Input i) => p.IsGap(i.Distance) ? 1 : 0);
            survey.Single("Nearest", (ArcwayPath p, in Input i) => p.Nearest(i.Point).Gap);
            survey.Single("Nearest in a window", (ArcwayPath p, in Input i) => p.Nearest(i.Point, new PathWindow(i.Distance, 10)).Gap);
            survey.Single("Crossings", (ArcwayPath p, in Input i) => p.Crossings(new PathPlane(i.Point, new Vec3(1, 0)), default));
            survey.Single("ToWorld", (ArcwayPath p, in Input i) => p.ToWorld(new PathCoordinates(i.Distance, 1, 2)).Z);
            survey.Single("ToCoordinates", (ArcwayPath p, in Input i) => p.ToCoordinates(i.Point).Up);
            survey.Single("TryReach", (ArcwayPath p, in Input i) => p.TryReach(i.Distance / 2, 10, out double reached) ? reached : 0);
            survey.Single("LookAt", (ArcwayPath p, in Input i) => p.LookAt(i.Distance, i.Point).Rotation.W);
            survey.Single("LookAlong", (ArcwayPath p, in Input i) => p.LookAlong(i.Distance, 2, 5).Rotation.W);
            BakedPath[] baked = survey.Baked;
            survey.Single("Baked pose", (ArcwayPath p, in Input i) => baked[i.Index].Pose(i.Distance).Rotation.W);
        }

        public static void Batches(Survey survey)
        {
            var (distances, positions, floats) = (new double[Rounds.MostQueries], new Vec3[Rounds.MostQueries], new float[7 * Rounds.MostQueries]);
            survey.Batch("Positions", distances, (_, distance) => distance, path =>
            {
                path.Positions(distances, positions);
                return positions[^1].Z;
            });
            survey.Batch("Poses into floats", distances, (_, distance) => distance, path =>
            {
                path.Poses(distances, floats);
                return floats[^1];
            });
            survey.Batch("Baked poses", distances, (_, distance) => distance, _ =>
            {
                survey.Baked[0].Poses(distances, floats);
                return floats[^1];
            });
            var crowd = new Follower[Rounds.MostQueries];
            survey.Batch("Crowd into floats", crowd, FollowerAt, path =>
            {
                path.AdvanceCrowd(crowd, Frame, floats);
                return floats[^1];
            });
        }

        public static void Steps(Survey survey)
        {
            var (followers, runners, events) = (new Follower[Rounds.MostQueries], new Runner[Rounds.MostQueries], new PathEvent[16]);
            survey.Step("Follower step", followers, FollowerAt,
                (ArcwayPath p, in Input i) => followers[i.Index].Advance(p, Frame, events).Count + followers[i.Index].Distance);
            survey.Step("Runner tick, no world", runners, RunnerAt,
                (ArcwayPath p, in Input i) => runners[i.Index].Advance(p, Frame, null, events).Count + runners[i.Index].Position.Z);
        }

        public static void WholePaths(Survey survey)
        {
            survey.Whole("Build", s => LengthOf(s.Build()));
            survey.Whole("WithKnotMarkers", s => LengthOf(s.Path.WithKnotMarkers(s.Markers)));
            survey.Whole("WithChannel", s => LengthOf(s.Path.WithChannel(2, s.Keys, Interpolation.Linear, Placement.Knot)));
            survey.Whole("Slice", s => LengthOf(s.Path.Slice(0.01 * s.Path.Length, 0.99 * s.Path.Length)));
            survey.Whole("Join", s => LengthOf(ArcwayPath.Join(s.Halves)));
            survey.Whole("Reversed", s => LengthOf(s.Path.Reversed()));
            survey.Whole("Moved", s => LengthOf(s.Path.Moved(new Vec3(1, 2, 3))));
            survey.Whole("MeshDistances", s => s.Path.MeshDistances(0.01, 0, Span<double>.Empty));
        }

        private static double LengthOf(ArcwayPath made)
        {
            using (made)
                return made.Length;
        }

        // Each has taken a step already, as one in a game has.
        private static Follower FollowerAt(ArcwayPath path, double distance)
        {
            var follower = new Follower(path) { Speed = Speed, Wrap = Wrap.Loop, Distance = distance };
            follower.Advance(path, Frame);
            return follower;
        }

        private static Runner RunnerAt(ArcwayPath path, double distance)
        {
            var runner = new Runner(path);
            runner.Follower.Speed = Speed;
            runner.Place(path, distance);
            runner.Advance(path, Frame);
            return runner;
        }
    }
}
