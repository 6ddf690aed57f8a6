using System.Numerics;
using Arcway;

// Code written for the probe, where Point was a record struct.
var probe = new ArcPath(new Point(0, 0), new Point(2, 0), new Point(4, 4), 64);
var (x, y) = probe.Evaluate(probe.Parameter(0.5)) with { Y = 1 };

using var track = ArcwayPath.FromWaypoints([new Vector3(0, 0, 0), new Vector3(0, 0, 10), new Vector3(0, 0, 30)]);
var cart = new Follower(track) { Speed = 12 };
cart.Advance(track, 1.5);

Console.WriteLine(FormattableString.Invariant($"{x:F6} {y} {track.Position(cart.Distance).Z:F4}"));
