#nullable enable

namespace Arcway
{
    public unsafe partial struct Follower
    {
        /// <summary>What the drive, stop and ceiling calls were given.</summary>
        public readonly DriveSettings DriveSettings
        {
            get
            {
                Library.Load();
                DriveSettings settings;
                fixed (Follower* self = &this)
                    Errors.Check(Native.arcway_follower_drive_settings(self, &settings));
                return settings;
            }
        }

        /// <summary>Ends any other drive, and goes on at this speed.</summary>
        public void DriveConstant(double speed)
        {
            Library.Load();
            fixed (Follower* self = &this)
                Errors.Check(Native.arcway_follower_drive_constant(self, speed));
        }

        /// <summary>
        /// Takes <paramref name="duration"/> seconds from one end of the path to the other, starting from where it is.
        /// A loop repeats the easing, and a <see cref="Direction"/> of -1 plays it backwards.
        /// </summary>
        public void DriveTimed(ArcwayPath path, double duration, Easing easing = Easing.Linear)
        {
            fixed (Follower* self = &this)
                Given(path).Finish(Native.arcway_follower_drive_timed(path.Pointer, self, duration, (int)easing));
        }

        /// <summary>
        /// Plays the path's timeline from a time, and skips what lies between here and there.
        /// A <see cref="Direction"/> of -1 plays it backwards.
        /// </summary>
        public void DriveTimeline(ArcwayPath path, double time = 0)
        {
            fixed (Follower* self = &this)
                Given(path).Finish(Native.arcway_follower_drive_timeline(path.Pointer, self, time));
        }

        /// <summary>
        /// Goes to a distance in <paramref name="duration"/> seconds, reports that it has stopped, and waits there.
        /// On a loop or a ping-pong, a distance past an end is across the seam or round the turn.
        /// </summary>
        public void GoTo(ArcwayPath path, double distance, double duration, Easing easing = Easing.Smootherstep)
        {
            fixed (Follower* self = &this)
                Given(path).Finish(Native.arcway_follower_go_to(path.Pointer, self, distance, duration, (int)easing));
        }

        /// <summary>Speeds up or brakes towards a signed target speed.</summary>
        public void DriveAccelerate(double targetSpeed, double acceleration, double braking)
        {
            Library.Load();
            fixed (Follower* self = &this)
                Errors.Check(Native.arcway_follower_drive_accelerate(self, targetSpeed, acceleration, braking));
        }

        /// <summary>
        /// Makes it stop exactly at a distance when it next comes to it, and wait there. An accelerating follower brakes
        /// for it, as hard as it must. Any other stops dead. Changing to another kind of drive clears the stop.
        /// </summary>
        public void StopAt(ArcwayPath path, double distance)
        {
            fixed (Follower* self = &this)
                Given(path).Finish(Native.arcway_follower_stop_at(path.Pointer, self, distance));
        }

        /// <summary>Forgets its stop, so that it goes on.</summary>
        public void ClearStop()
        {
            Library.Load();
            fixed (Follower* self = &this)
                Errors.Check(Native.arcway_follower_clear_stop(self));
        }

        /// <summary>Keeps its speed under a channel of the path. An accelerating follower brakes ahead for it.</summary>
        public void SetCeiling(ArcwayPath path, uint channel)
        {
            fixed (Follower* self = &this)
                Given(path).Finish(Native.arcway_follower_set_ceiling(path.Pointer, self, channel));
        }

        /// <summary>Forgets its ceiling.</summary>
        public void ClearCeiling()
        {
            Library.Load();
            fixed (Follower* self = &this)
                Errors.Check(Native.arcway_follower_clear_ceiling(self));
        }

        /// <summary>Takes its speed from a channel of the path, and goes the way of its <see cref="Direction"/>.</summary>
        public void DriveChannel(ArcwayPath path, uint channel)
        {
            fixed (Follower* self = &this)
                Given(path).Finish(Native.arcway_follower_drive_channel(path.Pointer, self, channel));
        }

        /// <summary>
        /// Rolls under gravity from its present speed, and may stall and roll back. Each second it loses
        /// <paramref name="friction"/>, and <paramref name="drag"/> times the square of its speed.
        /// </summary>
        public void DriveCoaster(double gravity = 9.81, double drag = 0, double friction = 0)
        {
            Library.Load();
            fixed (Follower* self = &this)
                Errors.Check(Native.arcway_follower_drive_coaster(self, gravity, drag, friction));
        }
    }
}
