using System;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using static Arcway.Tests.Shapes;

namespace Arcway.Tests
{
    internal static class RunnerTests
    {
        private const double Tick = 1.0 / 60;

        public static void AJumpPeaksAndLandsByTheFormula()
        {
            ArcwayPath lane = Line(100);
            Runner hero = HeroOn(lane);
            Check.True(hero.TryJump(8) && !hero.TryJump(8) && hero.IsAirborne);
            Check.Sequence(Run(ref hero, lane, 0.4).Select(seen => seen.Kind), new[] { EventKind.Jumped });
            Check.Near(hero.Position, V(0, 1.6, 4));
            Check.Close(Run(ref hero, lane, 0.6 + Tick / 2).Single(seen => seen.Kind == EventKind.Landed).Distance, 8);
            Check.Near(hero.Pose.Position, V(0, 0, 10 - 10 * Tick / 2));
        }

        public static void ItBuffersAndCutsAJumpTransfersAndRunsOffAnEnd()
        {
            ArcwayPath lane = Line(100), back = Line(20).Reversed();
            Runner hero = HeroOn(lane);
            (hero.Options.JumpBuffer, hero.Options.RunsOffEnds) = (0.5, true);
            Check.True(hero.TryJump(8));
            hero.CutJump(0.5);
            Check.True(hero.TryJump(4) && !hero.Support.Happened);
            Check.Equal(Run(ref hero, lane, 1).Count(seen => seen.Kind == EventKind.Jumped), 2);

            Check.True(!hero.TryTransfer(LaneAt(50), 0, 0.25) && hero.TryTransfer(back, 0, 0.25));
            Check.Equal(Run(ref hero, back, 2).Last().Kind, EventKind.Fell);
            Check.Close(hero.Position.Z, 30);
            Check.Close(hero.Velocity.Z, 10);
        }

        public static void AWallBlocksUntilASwitchGoesRoundIt()
        {
            ArcwayPath lane = Line(100), left = LaneAt(-3);
            Runner hero = HeroOn(lane);
            PathEvent blocked = Run(ref hero, lane, 1, new Wall(5)).Single();
            Check.Equal((blocked.Kind, blocked.Id, blocked.Normal), (EventKind.Blocked, 42UL, V(0, 0, -1)));
            Check.Close(hero.Follower.Distance, 4.99);
            Check.True(hero.Report.Blocked.Happened && !hero.Report.Slid.Happened);

            Check.True(!hero.TrySwitch(LaneAt(50), 0.25) && !hero.IsSwitching);
            Check.True(hero.TrySwitch(left, 0.25) && hero.IsSwitching);
            lane.Dispose();
            Check.Equal(Run(ref hero, left, 1, new Wall(5)).Single().Kind, EventKind.Switched);
            Check.True(hero.Position.X == -3 && hero.Position.Z > 13);
        }

        public static void AnExceptionComesOutOfAdvanceAndLeavesTheRunnerAsItWas()
        {
            ArcwayPath lane = Line(100);
            Runner hero = HeroOn(lane);
            byte[] before = hero.ToBytes();
            var wall = new Wall(5) { OnSweep = sweeps => { if (sweeps == 20) throw new FormatException("broken"); } };
            var thrown = Check.Throws<FormatException>(() => hero.Advance(lane, 1, wall), "broken");
            Check.True(thrown.StackTrace!.Contains("b__"), "the trace starts in the lambda that threw");
            Check.Sequence(hero.ToBytes(), before);
            hero.Advance(lane, 1, wall);
            Check.Close(hero.Follower.Distance, 4.99);
        }

        public static void ABadAnswerOrArgumentThrows()
        {
            ArcwayPath lane = Line(100);
            Runner hero = HeroOn(lane);
            var flat = new Wall(5) { Normal = default };
            Check.Equal(Check.Throws<ArcwayException>(() => hero.Advance(lane, 1, flat), "normal").Status, Status.ErrorCallback);
            Check.Throws<ArgumentOutOfRangeException>(() => hero.Advance(lane, -1), "dt");
            Check.Throws<ArgumentOutOfRangeException>(() => hero.TryJump(double.NaN), "speed");
            Check.Throws<ArgumentOutOfRangeException>(() => _ = new Runner(lane, new RunnerOptions()), "options.tick");
            Check.Throws<ArgumentNullException>(() => hero.TrySwitch(null!, 1), "target");
            Check.Throws<ArcwayException>(() => default(Runner).Advance(lane, 1), "never initialised");
            lane.Dispose();
            Check.Throws<ObjectDisposedException>(() => hero.Advance(lane, 1, flat));
        }

        public static void AWorldMayAdvanceAnotherRunnerAndCollectGarbage()
        {
            ArcwayPath lane = Line(100);
            Runner hero = HeroOn(lane), other = HeroOn(lane);
            var wall = new Wall(5)
            {
                OnSweep = sweeps =>
                {
                    other.Advance(lane, Tick, new Wall(2));
                    if (sweeps % 20 == 0)
                        GC.Collect();
                },
            };
            hero.Advance(lane, 1, wall);
            Check.Close(hero.Follower.Distance, 4.99);
            Check.Close(other.Follower.Distance, 1.99);
        }

        public static void EachThreadSeesItsOwnWorld()
        {
            ArcwayPath lane = Line(100);
            Parallel.For(1, 33, z =>
            {
                Runner hero = HeroOn(lane);
                hero.Advance(lane, 10, new Wall(z));
                Check.Close(hero.Follower.Distance, z - 0.01);
            });
        }

        public static void ItIsPlacedReboundSavedAndReplayed()
        {
            ArcwayPath lane = Line(100), rest = lane.Slice(30, 100);
            Runner hero = HeroOn(lane);
            hero.Place(lane, 50, offset: 1, height: 2);
            hero.Launch(3);
            hero.Rebind(rest, RebindPolicy.Project, lane);
            Check.Close(hero.Follower.Distance, 20);
            Check.Near(hero.Position, V(1, 2, 50));
            Runner saved = Runner.FromBytes(hero.ToBytes());
            hero.Advance(rest, 0.5);
            saved.Advance(rest, 0.25);
            saved.Advance(rest, 0.25);
            Check.Sequence(saved.ToBytes(), hero.ToBytes());
        }

        public static void AFrameMakesNoGarbage()
        {
            ArcwayPath lane = Line(100);
            Runner hero = HeroOn(lane);
            var (wall, events) = (new Wall(5), new PathEvent[4]);
            Check.NoGarbage(() =>
            {
                hero.TryJump(8);
                hero.TrySwitch(lane, 0.1);
                hero.Advance(lane, Tick, wall, events);
                _ = hero.Pose;
            });
        }

        public static void AWorldMayDisposeOfThePathThatIsBeingRunOn()
        {
            ArcwayPath lane = LaneAt(0), other = LaneAt(3);
            Runner hero = HeroOn(lane), inner = HeroOn(other);
            var churn = new ArcwayPath[64];
            var wall = new Wall(50)
            {
                OnSweep = sweeps =>
                {
                    lane.Dispose();
                    // The end of an inner loan must not free it. New paths would then take over its memory.
                    inner.Advance(other, Tick, new Wall(50));
                    new Body().Step(new Stride(other.Frame(0), other.Frame(1), Tick), RunnerOptions.Default);
                    churn[sweeps % churn.Length] = LaneAt(1000 + sweeps);
                },
            };
            hero.Advance(lane, 1, wall);
            Check.Near(hero.Position, V(0, 0, 10));
            Check.Throws<ObjectDisposedException>(() => hero.Advance(lane, 1, wall));
        }

        public static void ALaneThatLacksTheSpeedChannelIsAnErrorAndNoRefusal()
        {
            ArcwayPath paced = LaneAt(0).WithChannel(3, new[] { new PathKey(0, 5) });
            Runner hero = HeroOn(paced);
            hero.Follower.DriveChannel(paced, 3);
            Check.Throws<ArgumentException>(() => hero.TrySwitch(LaneAt(3), 0.25));
        }

        public static void TheCallbackIsOneThatIl2CppCanMarshal()
        {
            MethodInfo answer = typeof(WorldLoan).GetMethod("Answer", BindingFlags.NonPublic | BindingFlags.Static)!;
            Check.True(answer.CustomAttributes.Any(mark => mark.AttributeType.Name == "MonoPInvokeCallbackAttribute"));
        }

        public static void ABodyStepsBetweenTheHostsOwnFrames()
        {
            ArcwayPath lane = Line();
            var (body, stride) = (new Body(), new Stride(lane.Frame(0), lane.Frame(2), 0.1));
            Check.True(body.TryJump(5) && !body.TryJump(5));
            Check.Close(body.Step(stride, RunnerOptions.Default, new Wall(0.51)).Progress, 0.25);
            Check.Near(body.Position, V(0, 0.5 - 9.81 * 0.01 / 2, 0.5));
            body.Launch(-50);
            Check.True(body.Step(stride, RunnerOptions.Default).Landed.Happened);
        }

        private static ArcwayPath LaneAt(double x) => ArcwayPath.FromPolyline(new[] { V(x, 0, 0), V(x, 0, 100) });

        private static Runner HeroOn(ArcwayPath lane)
        {
            var hero = new Runner(lane);
            hero.Options.Gravity = 20;
            hero.Follower.Speed = 10;
            return hero;
        }

        private static PathEvent[] Run(ref Runner hero, ArcwayPath lane, double dt, IRunnerWorld? world = null)
        {
            var events = new PathEvent[16];
            return events[..(int)hero.Advance(lane, dt, world, events).EventCount];
        }

        /// <summary>A wall across z, from x = -1 to 1, that a point is swept against.</summary>
        private sealed class Wall : IRunnerWorld
        {
            private readonly double z;
            private int sweeps;

            public Wall(double z) => this.z = z;

            public Vec3 Normal { get; set; } = V(0, 0, -1);

            public Action<int>? OnSweep { get; set; }

            public bool Sweep(in Sweep sweep, out Hit hit)
            {
                OnSweep?.Invoke(++sweeps);
                hit = new Hit((z - sweep.From.Z) / (sweep.To.Z - sweep.From.Z), Normal, collider: 42);
                return sweep.From.Z <= z && sweep.To.Z > z && Math.Abs(sweep.From.X) < 1;
            }
        }
    }
}
