#nullable enable
using System;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Arcway
{
    /// <summary>Fails a build that has no native library for Arcway, since its player would fail on its first path.</summary>
    public sealed class BuildCheck : IPreprocessBuildWithReport
    {
        private static readonly string[] AndroidProcessors = { "ARMv7", "ARM64", "X86_64" };

        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report)
        {
            BuildTarget target = report.summary.platform;
            PluginImporter[] libraries = PluginImporter.GetImporters(target).Where(IsArcway).ToArray();
            if (libraries.Length == 0)
                throw Missing(target.ToString());
            if (target != BuildTarget.Android)
                return;
            foreach (string processor in AndroidProcessors)
            {
                // By name, since not every version of Unity has them all.
                bool isWanted = Enum.TryParse(processor, out AndroidArchitecture flag) && PlayerSettings.Android.targetArchitectures.HasFlag(flag);
                if (isWanted && !libraries.Any(library => processor.Equals(library.GetPlatformData(target, "CPU"), StringComparison.OrdinalIgnoreCase)))
                    throw Missing($"Android on {processor}");
            }
        }

        private static bool IsArcway(PluginImporter plugin) =>
            plugin.isNativePlugin && System.IO.Path.GetFileNameWithoutExtension(plugin.assetPath) is "arcway" or "libarcway";

        private static BuildFailedException Missing(string platform) => new BuildFailedException(
            $"Arcway has no native library for {platform}. Build for another platform, or add a library to the project " +
            "as Documentation~/platforms.md in the package describes.");
    }
}
