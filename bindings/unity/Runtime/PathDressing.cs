#nullable enable
using System;
using UnityEngine;

namespace Arcway
{
    /// <summary>Something made from a path's shape, and made again when that shape changes or moves relative to it.</summary>
    public abstract class PathDressing : MonoBehaviour
    {
        // A path and an object that move together still differ by the rounding of floats, which grows away from the origin.
        private const double Rounding = 2e-6, ProbeSize = 100;

        [Tooltip("With none, it takes the path on its own object or a parent.")]
        public PathComponent? path;

        [NonSerialized] private (PathComponent? Path, int Revision) madeFrom;
        [NonSerialized] private readonly Vec3[] probes = new Vec3[4];
        [NonSerialized] private long play;

        /// <summary>Why it could not be made, or null.</summary>
        [field: NonSerialized]
        public string? Error { get; private set; }

        private PathComponent? Source => path != null ? path : GetComponentInParent<PathComponent>();

        /// <summary>Makes it now. Call it after a script changes a setting. A failure keeps what was there.</summary>
        public void Rebuild()
        {
            PathComponent? source = Source;
            if (source == null || source.Kept is not ArcwayPath curve)
                return;
            PlaySession.IsNew(ref play);
            madeFrom = (source, source.Revision);
            for (int i = 0; i < probes.Length; i++)
                probes[i] = source.CarriedSinceBuilt.ToPath(Probe(i));
            string? reported = Error;
            try
            {
                Error = null;
                Make(source, curve, source.Carried);
            }
            catch (Exception failure) when (failure is ArgumentException || failure is ArcwayException)
            {
                Error = failure.Message;
                if (Error != reported)
                    Debug.LogWarning($"Arcway cannot make {name} from its path: {Error}", this);
            }
        }

        private protected abstract void Make(PathComponent source, ArcwayPath curve, Carry carry);

        // Before the first physics step, and after a script has had time to set it up.
        private protected void Start() => Update();

        private protected void Update()
        {
            PathComponent? source = Source;
            if (source != null && source.Kept != null && (PlaySession.IsNew(ref play) || madeFrom != (source, source.Revision) || HasSlipped(source)))
                Rebuild();
        }

        private protected void OnValidate() => madeFrom = default;

        /// <summary>Unity refuses Destroy in edit mode.</summary>
        private protected void Discard(UnityEngine.Object unwanted)
        {
            if (Application.IsPlaying(gameObject))
                Destroy(unwanted);
            else
                DestroyImmediate(unwanted);
        }

        private Vec3 Probe(int index) =>
            transform.TransformPoint((float)ProbeSize * (index == 0 ? Vector3.zero : index == 1 ? Vector3.right : index == 2 ? Vector3.up : Vector3.forward));

        private bool HasSlipped(PathComponent source)
        {
            Carry carry = source.CarriedSinceBuilt;
            double size = (Probe(1) - Probe(0)).Length + Probe(0).Length + probes[0].Length;
            for (int i = 0; i < probes.Length; i++)
            {
                if ((carry.ToPath(Probe(i)) - probes[i]).Length > Rounding * size)
                    return true;
            }
            return false;
        }
    }
}
