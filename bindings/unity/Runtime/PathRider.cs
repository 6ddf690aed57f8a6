#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Arcway
{
    /// <summary>What followers and runners share: staying on a path through its edits, and raising events.</summary>
    public abstract class PathRider : MonoBehaviour
    {
        [Tooltip("Setting another starts again on it, at Start Distance.")]
        public PathComponent? path;

        public double startDistance;

        [Tooltip("Where it goes when the path is rebuilt.")]
        public RebindPolicy whenPathChanges = RebindPolicy.KeepDistance;

        [Tooltip("What it does at the ends.")]
        public Wrap wrap;

        [Tooltip("Distance a second.")]
        public double speed = 5;

        [Tooltip("How far to the right of the path.")]
        public double offset;

        [Tooltip("Scales time: 1 is normal and 0 is frozen."), Min(0)]
        public double rate = 1;

        [Tooltip("Off, a script calls Advance itself.")]
        public bool advanceInUpdate = true;

        public UnityEvent<int> onMarker = new UnityEvent<int>();
        public UnityEvent onEnd = new UnityEvent(), onLap = new UnityEvent(), onTurn = new UnityEvent();

        [NonSerialized] private readonly PathEvent[] events = new PathEvent[16];
        [NonSerialized] private PathComponent? bound;
        [NonSerialized] private bool isAdvancing, wasPlaced;

        // Unity carries these across a domain reload, so that it goes on from where it was.
        private PathComponent? lastPath;
        private double lastDistance;

        /// <summary>Every event in full, before its UnityEvent.</summary>
        public event Action<PathEvent>? Happened;

        /// <summary>How far along the path it is.</summary>
        public double Distance => Ready() == null ? startDistance : Motion.Distance;

        /// <summary>Loops, or ping-pong round trips.</summary>
        public long Lap => Ready() == null ? 0 : Motion.Lap;

        private protected abstract ref Follower Motion { get; }

        /// <summary>Moves on by some seconds, and raises the events on the way.</summary>
        public void Advance(double seconds)
        {
            if (isAdvancing)
                throw new InvalidOperationException("Advance cannot be called from one of its own events.");
            isAdvancing = true;
            try
            {
                for (bool goesOn = true; goesOn && Ready() is ArcwayPath current;)
                {
                    Step step = Step(current, seconds, events);
                    Show(current);
                    wasPlaced = false;
                    foreach (PathEvent happened in events.AsSpan(0, step.Count))
                        Raise(happened);
                    // A listener that moves it on from a clamped end loses none of the frame's time.
                    goesOn = this != null && (step.More || (wasPlaced && step.TimeLeft > 0 && step.TimeLeft < seconds));
                    seconds = step.TimeLeft;
                }
            }
            finally
            {
                isAdvancing = false;
            }
        }

        /// <summary>Goes to a distance, on another path if one is given, and skips what lies between.</summary>
        public void Place(double distance, PathComponent? other = null)
        {
            PathComponent? onto = other != null ? other : path;
            if (onto == null || onto.Path is not ArcwayPath next)
                throw new InvalidOperationException("There is no path to place it on.");
            if (Ready() == null)
                Begin(next);
            Place(next, distance);
            Bind(onto);
            Show(next);
            wasPlaced = true;
        }

        private protected abstract void Begin(ArcwayPath current);
        private protected abstract void Configure(ArcwayPath current);
        private protected abstract void Place(ArcwayPath current, double distance);
        private protected abstract void Rebind(ArcwayPath current, ArcwayPath old, double cut);
        private protected abstract Step Step(ArcwayPath current, double seconds, Span<PathEvent> buffer);
        private protected abstract void SetTransform(ArcwayPath current);

        /// <summary>The path, with the state bound to it and given the present settings. Null without a path.</summary>
        private protected ArcwayPath? Ready()
        {
            if (path == null || path.Path is not ArcwayPath current)
                return null;
            if (bound != path)
            {
                Begin(current);
                Motion.Wrap = wrap;
                Place(current, lastPath == path ? lastDistance : startDistance);
                Bind(path);
            }
            (Motion.Wrap, Motion.Offset, Motion.Rate) = (wrap, offset, rate);
            Configure(current);
            return current;
        }

        /// <summary>Listens even while disabled, since an old path is gone once it has been replaced.</summary>
        private protected void Bind(PathComponent onto)
        {
            path = onto;
            if (bound == onto)
                return;
            Unbind();
            bound = onto;
            onto.Replaced += OnReplaced;
        }

        private protected virtual void Raise(in PathEvent happened)
        {
            Happened?.Invoke(happened);
            switch (happened.Kind)
            {
                case EventKind.Marker: onMarker.Invoke((int)happened.Id); break;
                case EventKind.End: onEnd.Invoke(); break;
                case EventKind.Lap: onLap.Invoke(); break;
                case EventKind.Turn: onTurn.Invoke(); break;
            }
        }

        private protected void Update()
        {
            if (advanceInUpdate)
                Advance(Time.deltaTime);
        }

        private protected void OnDestroy() => Unbind();

        private void Show(ArcwayPath current)
        {
            (lastPath, lastDistance) = (path, Motion.Distance);
            SetTransform(current);
        }

        private void Unbind()
        {
            if (bound is not null)
                bound.Replaced -= OnReplaced;
            bound = null;
        }

        private void OnReplaced(ArcwayPath old, double cut)
        {
            try
            {
                Rebind(bound!.Path!, old, cut);
            }
            catch (Exception failure) when (failure is ArcwayException || failure is ArgumentException)
            {
                // Others still have to rebind. This one meets the same error when it next starts on the path.
                Unbind();
            }
        }
    }
}
