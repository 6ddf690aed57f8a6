using System;
using static Arcway.Benchmark.Survey;

namespace Arcway.Benchmark
{
    /// <summary>What is timed. through_c.c asks the same questions under the same names.</summary>
    internal static class Operations
    {
        private const double Dt = 1.0 / 60, Speed = 10;

        private delegate void Change(ArcwayPath path, ref Follower follower);

        public static void Queries(Survey survey)
        {
            survey.Single("Position", (ArcwayPath p, in Input i) => p.Position(i.Distance).Z);
            survey.Single("Forward", (ArcwayPath p, in Input i) => p.Forward(i.Distance).Z);
            survey.Single("Curvature", (ArcwayPath p, in Input i) => p.Curvature(i.Distance).Z);
            survey.Single("Frame", (ArcwayPath p, in Input i) => p.Frame(i.Distance).Right.Z);
            survey.Single("Pose", (ArcwayPath p, in Input i) => p.Pose(i.Distance).Rotation.W);
            var (frame, pose) = (new Frame[1], new PathPose[1]);
            survey.Single("Frame in place", (ArcwayPath p, in Input i) =>
            {
                p.Frame(i.Distance, out frame[0]);
                return frame[0].Right.Z;
            });
            survey.Single("Pose in place", (ArcwayPath p, in Input i) =>
            {
                p.Pose(i.Distance, out pose[0]);
                return pose[0].Rotation.W;
            });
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
                path.AdvanceCrowd(crowd, Dt, floats);
                return floats[^1];
            });
        }

        public static void Steps(Survey survey)
        {
            var (followers, runners, events) = (new Follower[Rounds.MostQueries], new Runner[Rounds.MostQueries], new PathEvent[16]);
            survey.Step("Follower step", followers, FollowerAt,
                (ArcwayPath p, in Input i) => followers[i.Index].Advance(p, Dt, events).Count + followers[i.Index].Distance);
            void Driven(string name, Change drive) => survey.Step($"Follower step, {name}", followers,
                (path, distance) => FollowerAt(path, distance, drive),
                (ArcwayPath p, in Input i) => followers[i.Index].Advance(p, Dt, events).Count + followers[i.Index].Distance);
            Driven("timed", (ArcwayPath p, ref Follower f) => f.DriveTimed(p, p.Length / Speed, Easing.SineInOut));
            Driven("accelerating", (ArcwayPath p, ref Follower f) => f.DriveAccelerate(2 * Speed, 1, 1));
            Driven("by a channel", (ArcwayPath p, ref Follower f) => f.DriveChannel(p, 1));
            Driven("coasting", (ArcwayPath p, ref Follower f) => f.DriveCoaster(9.81, 0.01, 0.01));
            foreach (RebindPolicy policy in new[] { RebindPolicy.KeepFraction, RebindPolicy.Project, RebindPolicy.KeepKnot })
            {
                survey.Step($"Rebind where nothing moved, {policy}", followers, FollowerAt, (ArcwayPath p, in Input i) =>
                {
                    followers[i.Index].Rebind(p, policy, p);
                    return followers[i.Index].Distance;
                });
            }
            survey.Step("Lane switch", runners, RunnerAt, (ArcwayPath p, in Input i) => runners[i.Index].TrySwitch(p, 0.25) ? 1 : 0);
            var (bodies, options) = (new Strider[Rounds.MostQueries], RunnerOptions.Default);
            survey.Step("Body step, no world", bodies, StriderAt,
                (ArcwayPath p, in Input i) => bodies[i.Index].Body.Step(bodies[i.Index].Stride, options).Progress);
            survey.Step("Runner tick, no world", runners, RunnerAt,
                (ArcwayPath p, in Input i) => runners[i.Index].Advance(p, Dt, null, events).Count + runners[i.Index].Position.Z);
        }

        public static void WholePaths(Survey survey)
        {
            survey.Whole("Build", s => LengthOf(s.Build()));
            survey.Whole("WithKnotMarkers", s => LengthOf(s.Path.WithKnotMarkers(s.Markers)));
            survey.Whole("WithChannel", s => LengthOf(s.Path.WithChannel(2, s.Keys, Interpolation.Linear, Placement.Knot)));
            survey.Whole("WithRoll", s => LengthOf(s.Path.WithRoll(s.Rolls, Interpolation.Smooth, Placement.Knot)));
            survey.Whole("WithGaps", s => LengthOf(s.Path.WithGaps(s.Gaps, Placement.Knot)));
            survey.Whole("Slice", s => LengthOf(s.Path.Slice(0.01 * s.Path.Length, 0.99 * s.Path.Length)));
            survey.Whole("Join", s => LengthOf(ArcwayPath.Join(s.Halves)));
            survey.Whole("Reversed", s => LengthOf(s.Path.Reversed()));
            survey.Whole("Moved", s => LengthOf(s.Path.Moved(new Vec3(1, 2, 3))));
            survey.Whole("MeshDistances", s => s.Path.MeshDistances(0.01, 0, Span<double>.Empty));
        }

        public static double LengthOf(ArcwayPath made)
        {
            using (made)
                return made.Length;
        }

        // Each has taken a step already, as one in a game has.
        private static Follower FollowerAt(ArcwayPath path, double distance) => FollowerAt(path, distance, null);

        private static Follower FollowerAt(ArcwayPath path, double distance, Change? drive)
        {
            var follower = new Follower(path) { Speed = Speed, Wrap = Wrap.Loop, Distance = distance };
            drive?.Invoke(path, ref follower);
            follower.Advance(path, Dt);
            return follower;
        }

        private static Runner RunnerAt(ArcwayPath path, double distance)
        {
            var runner = new Runner(path);
            runner.Follower.Speed = Speed;
            runner.Place(path, distance);
            runner.Advance(path, Dt);
            return runner;
        }

        private static Strider StriderAt(ArcwayPath path, double distance) =>
            new Strider { Stride = new Stride(path.Frame(distance), path.Frame(Math.Min(distance + Speed * Dt, path.Length)), Dt) };

        /// <summary>As in through_c.c.</summary>
        private struct Strider
        {
            public Body Body;
            public Stride Stride;
        }
    }
}
