#nullable enable
using System;
using System.Collections.Generic;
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

        [Tooltip("Goes back to Start Distance each time that it is enabled, for an object from a pool.")]
        public bool restartOnEnable;

        [Tooltip("Where it goes when the path is rebuilt. Keep Knot keeps the distance if the knots are not the same ones.")]
        public RebindPolicy whenPathChanges = RebindPolicy.KeepKnot;

        [Tooltip("What it does at the ends.")]
        public Wrap wrap;

        /// <summary>Distance a second, how far to the right of the path, and the scale of time.</summary>
        [HideInInspector]
        public double speed = 5, offset, rate = 1;

        [SerializeField, Tooltip("Distance a second.")]
        private float m_Speed = 5;

        [SerializeField, Tooltip("How far to the right of the path.")]
        private float m_Offset;

        [SerializeField, Tooltip("Scales time: 1 is normal and 0 is frozen."), Min(0)]
        private float m_Rate = 1;

        [SerializeField, HideInInspector]
        private Vector3 agreed = new Vector3(5, 0, 1);

        [Tooltip("Travel turns it round when it goes the other way.")]
        public Facing facing;

        [Tooltip("A Rigidbody or Rigidbody2D should be kinematic. It always advances in FixedUpdate.")]
        public RiderBody moves;

        [Tooltip("Off, a script calls Advance itself.")]
        public bool advanceInUpdate = true;

        [Tooltip("Which update that is.")]
        public UpdatePhase updatePhase;

        [Tooltip("An event for each marker's id. On Marker hears them all.")]
        public List<MarkerEvent> markerEvents = new List<MarkerEvent>();

        public UnityEvent<int> onMarker = new UnityEvent<int>();
        public UnityEvent onEnd = new UnityEvent(), onLap = new UnityEvent(), onTurn = new UnityEvent();

        [NonSerialized] private readonly PathEvent[] events = new PathEvent[16];
        [NonSerialized] private PathComponent? bound;
        [NonSerialized] private bool isAdvancing, wasPlaced, jumps;
        private Mover? mover;

        // Unity carries these across a domain reload, so that it goes on from where it was.
        private PathComponent? lastPath;
        private double lastDistance;
        private long play;

        /// <summary>Every event in full, before its UnityEvent.</summary>
        public event Action<PathEvent>? Happened;

        /// <summary>How far along the path it is.</summary>
        public double Distance => Ready() == null ? startDistance : Motion.Distance;

        /// <summary>Loops, or ping-pong round trips.</summary>
        public long Lap => Ready() == null ? 0 : Motion.Lap;

        private protected abstract ref Follower Motion { get; }

        private protected virtual UpdatePhase Phase => moves == RiderBody.Rigidbody ? UpdatePhase.FixedUpdate : updatePhase;

        /// <summary>Takes what it rides to where that is now.</summary>
        private protected virtual Carry Carried => path!.Carried;

        private protected virtual bool IsOnRoute => false;

        private protected bool IsPlaying => Application.IsPlaying(gameObject);

        /// <summary>Moves on by some seconds, and raises the events on the way.</summary>
        public void Advance(double seconds)
        {
            if (isAdvancing)
                throw new InvalidOperationException("Advance cannot be called from one of its own events.");
            isAdvancing = true;
            try
            {
                for (bool goesOn = true; goesOn && ReadyToGo(seconds) is ArcwayPath current;)
                {
                    Step step = Step(current, seconds, events);
                    foreach (PathEvent happened in events.AsSpan(0, step.Count))
                        jumps |= happened.Kind == EventKind.Lap && !current.IsClosed;
                    Show(current);
                    wasPlaced = false;
                    foreach (PathEvent happened in events.AsSpan(0, step.Count))
                        Raise(happened);
                    // A listener that moves it on from a clamped end loses none of the frame's time.
                    goesOn = this != null && bound is not null && (step.More || (wasPlaced && step.TimeLeft > 0 && step.TimeLeft < seconds));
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
            if (onto == null || onto.Kept is not ArcwayPath next)
                throw new InvalidOperationException("There is no path to place it on.");
            if (Ready() == null)
                Begin(next);
            Place(next, distance);
            LeaveRoute();
            Bind(onto);
            ShowPlaced(next);
        }

        /// <summary>Starts afresh at <see cref="startDistance"/>, on lap 0.</summary>
        public void Restart()
        {
            Forget();
            if (Ready() is ArcwayPath current)
                Show(current);
        }

        private protected abstract void Begin(ArcwayPath current);
        private protected abstract void Configure(ArcwayPath current);
        private protected abstract void Place(ArcwayPath current, double distance);
        private protected abstract void Rebind(ArcwayPath current, RebindPolicy policy, ArcwayPath old, double cut);
        private protected abstract Step Step(ArcwayPath current, double seconds, Span<PathEvent> buffer);
        private protected abstract (Vector3 Position, Quaternion? Rotation) WorldPose(ArcwayPath current);

        private protected virtual double FirstDistance(ArcwayPath current) => startDistance;

        private protected virtual ArcwayPath? CurrentRoute() => null;

        private protected virtual void LeaveRoute()
        {
        }

        /// <summary>The same as <see cref="Ready"/>, with enough of the way ahead planned for some seconds.</summary>
        private protected virtual ArcwayPath? ReadyToGo(double seconds) => Ready();

        /// <summary>The path, with the state bound to it and given the present settings. Null without a path.</summary>
        private protected ArcwayPath? Ready()
        {
            Sync();
            if (PlaySession.IsNew(ref play))
                Forget();
            if (((ReferenceEquals(bound, path) ? CurrentRoute() : null) ?? OwnPath()) is not ArcwayPath current)
                return null;
            (Motion.Wrap, Motion.Offset, Motion.Rate, Motion.Facing) = (wrap, offset, rate, facing);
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

        private protected void ShowPlaced(ArcwayPath current, bool hasJumped = true)
        {
            (jumps, wasPlaced) = (jumps || hasJumped, true);
            Show(current);
        }

        private protected virtual void Raise(in PathEvent happened)
        {
            Happened?.Invoke(happened);
            switch (happened.Kind)
            {
                case EventKind.Marker: RaiseMarker((int)happened.Id); break;
                case EventKind.End: onEnd.Invoke(); break;
                case EventKind.Lap: onLap.Invoke(); break;
                case EventKind.Turn: onTurn.Invoke(); break;
            }
        }

        private protected void Update() => AdvanceIn(UpdatePhase.Update);

        private protected void FixedUpdate() => AdvanceIn(UpdatePhase.FixedUpdate);

        private protected void LateUpdate() => AdvanceIn(UpdatePhase.LateUpdate);

        private protected void OnValidate() => Sync();

        // Forgetting here, and not on enabling, lets a pool place it before it enables it.
        private protected void OnDisable()
        {
            if (restartOnEnable)
                Forget();
        }

        private protected void OnEnable()
        {
            if (restartOnEnable && IsPlaying && Ready() is ArcwayPath current)
                Show(current);
        }

        private protected void OnDestroy() => Unbind();

        private protected virtual void Preview()
        {
        }

        private ArcwayPath? OwnPath()
        {
            if (path == null || path.Kept is not ArcwayPath current)
                return null;
            if (bound != path)
            {
                Begin(current);
                Motion.Wrap = wrap;
                Place(current, lastPath == path ? lastDistance : FirstDistance(current));
                Bind(path);
                jumps = true;
            }
            return current;
        }

        private void AdvanceIn(UpdatePhase phase)
        {
            if (!IsPlaying)
                Preview();
            else if (advanceInUpdate && phase == Phase)
                Advance(Time.deltaTime);
        }

        private void Sync()
        {
            Animatable.Sync(ref speed, ref m_Speed, ref agreed.x);
            Animatable.Sync(ref offset, ref m_Offset, ref agreed.y);
            Animatable.Sync(ref rate, ref m_Rate, ref agreed.z);
        }

        private void RaiseMarker(int id)
        {
            onMarker.Invoke(id);
            // A listener may add to the list.
            for (int i = 0; i < markerEvents.Count; i++)
            {
                if (markerEvents[i].id == id)
                    markerEvents[i].onPassed.Invoke();
            }
        }

        private void Show(ArcwayPath current)
        {
            (lastPath, lastDistance) = (IsOnRoute ? null : path, Motion.Distance);
            var (position, rotation) = WorldPose(current);
            mover ??= new Mover(transform);
            if (moves == RiderBody.Rigidbody && IsPlaying)
                mover.MoveBody(position, rotation, jumps);
            else
                mover.SetTransform(position, rotation);
            jumps = false;
        }

        private void Forget()
        {
            Unbind();
            lastPath = null;
        }

        private void Unbind()
        {
            if (bound is not null)
                bound.Replaced -= OnReplaced;
            bound = null;
            LeaveRoute();
        }

        private void OnReplaced(ArcwayPath old, double cut)
        {
            if (IsOnRoute)
                return;
            ArcwayPath current = bound!.Kept!;
            bool hasOtherKnots = cut != 0 || current.KnotCount != old.KnotCount;
            // The inspector offers Keep Place too, which on one path is its knot.
            RebindPolicy policy = whenPathChanges == RebindPolicy.KeepPlace ? RebindPolicy.KeepKnot : whenPathChanges;
            bool keepsDistance = bound.WasOnlyMoved || (policy == RebindPolicy.KeepKnot && hasOtherKnots);
            try
            {
                Rebind(current, keepsDistance ? RebindPolicy.KeepDistance : policy, old, cut);
            }
            catch (Exception failure) when (failure is ArcwayException || failure is ArgumentException)
            {
                // Others still have to rebind. This one meets the same error when it next starts on the path.
                Unbind();
            }
        }
    }
}
