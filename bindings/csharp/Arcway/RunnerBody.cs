#nullable enable

namespace Arcway
{
    public partial struct Stride
    {
        /// <summary>From one base to the next in <paramref name="dt"/> seconds, with a floor at both.</summary>
        public Stride(Frame from, Frame to, double dt, Axes axes = Axes.Unity) : this() =>
            (From, To, Dt, Axes, HadFloor, Floor) = (from, to, dt, axes, true, true);
    }

    public unsafe partial struct Body
    {
        /// <summary>Moves through one tick. Unless it is blocked or has a lead, it ends on the new normal plane.</summary>
        /// <remarks>What <paramref name="world"/> throws comes out of here, and leaves the body as it was.</remarks>
        public BodyReport Step(Stride stride, RunnerOptions options, IRunnerWorld? world = null)
        {
            Library.Load();
            BodyReport report;
            Status status;
            fixed (Body* self = &this)
                using (var loan = new WorldLoan(world))
                {
                    RawWorld lent = loan.World;
                    status = Native.arcway_body_step(self, &stride, &options, world == null ? null : &lent, &report);
                }
            Errors.Check(status);
            return report;
        }

        /// <summary>Takes off at a speed. False unless it is running, or ran off an edge within the grace time.</summary>
        public bool TryJump(double speed)
        {
            Library.Load();
            fixed (Body* self = &this)
                return Runner.Found(Native.arcway_body_jump(self, speed));
        }

        /// <summary>Sets the vertical speed in any state, for double jumps, springs and dives.</summary>
        public void Launch(double speed)
        {
            Library.Load();
            fixed (Body* self = &this)
                Errors.Check(Native.arcway_body_launch(self, speed));
        }

        /// <summary>Keeps a share, from 0 to 1, of the upward speed of a jump.</summary>
        public void CutJump(double share)
        {
            Library.Load();
            fixed (Body* self = &this)
                Errors.Check(Native.arcway_body_cut_jump(self, share));
        }
    }
}
