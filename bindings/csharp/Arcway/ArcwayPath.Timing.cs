#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Arcway
{
    public sealed unsafe partial class ArcwayPath
    {
        /// <summary>
        /// A new path with a timeline in place of any it had, or with none if there are no keys. Each key's value is the
        /// time at which to be there, and a place with two keys is a wait.
        /// </summary>
        public ArcwayPath WithTiming(ReadOnlySpan<PathKey> keys, Placement placement = Placement.Distance)
        {
            RawPath* path;
            fixed (PathKey* first = keys)
                Finish(Native.arcway_path_with_timing(Pointer, first, (nuint)keys.Length, (int)placement, &path));
            return new ArcwayPath(path, this);
        }

        /// <summary>The time of its timeline's last key.</summary>
        public double Duration()
        {
            double result;
            Finish(Native.arcway_path_duration(Pointer, &result));
            return result;
        }

        /// <summary>Where its timeline is at a time. It rests before its first key and after its last.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double DistanceAtTime(double time)
        {
            double result;
            Finish(Native.arcway_path_distance_at_time(Pointer, time, &result));
            return result;
        }

        /// <summary>How fast its timeline goes at a time.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double SpeedAtTime(double time)
        {
            double result;
            Finish(Native.arcway_path_speed_at_time(Pointer, time, &result));
            return result;
        }

        /// <summary>When its timeline first comes to a distance.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double TimeAtDistance(double distance)
        {
            double result;
            Finish(Native.arcway_path_time_at_distance(Pointer, distance, &result));
            return result;
        }

        /// <summary>The keys of its timeline, by distance and from the time 0. There are none if it has none.</summary>
        public PathKey[] TimingKeys()
        {
            nuint count;
            Finish(Native.arcway_path_timing_keys(Pointer, null, 0, &count));
            var keys = new PathKey[count];
            fixed (PathKey* output = keys)
                Finish(Native.arcway_path_timing_keys(Pointer, output, count, &count));
            return keys;
        }

        /// <summary>
        /// A new path with the quickest speeds that keep to these limits going forwards, as a channel in place of any
        /// that had this id.
        /// </summary>
        public ArcwayPath WithSpeedLimits(uint channel, SpeedLimits limits)
        {
            RawPath* path;
            Finish(Native.arcway_path_with_speed_limits(Pointer, channel, &limits, &path));
            return new ArcwayPath(path, this);
        }

        /// <summary>The speed that a channel drives at, or allows as a ceiling. Its square is linear between keys.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double ChannelSpeed(uint id, double distance)
        {
            double result;
            Finish(Native.arcway_path_channel_speed(Pointer, id, distance, &result));
            return result;
        }
    }
}
