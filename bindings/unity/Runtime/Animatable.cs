#nullable enable

namespace Arcway
{
    /// <summary>
    /// Clips animate floats only. So a setting that is a double, for scripts and saved scenes, has a float twin
    /// for the inspector and for clips.
    /// </summary>
    internal static class Animatable
    {
        /// <summary>Copies whichever has changed to the other. If both have, the float wins.</summary>
        /// <remarks><paramref name="agreed"/> is saved with them, so that a prefab's override of either one is a change.</remarks>
        public static void Sync(ref double exact, ref float twin, ref float agreed)
        {
            if (twin != agreed)
                exact = twin;
            agreed = twin = (float)exact;
        }
    }
}
