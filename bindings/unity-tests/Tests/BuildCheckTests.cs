using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Arcway.Tests
{
    internal static class BuildCheckTests
    {
        public static void APlatformOrProcessorWithNoLibraryFailsTheBuild()
        {
            static void Build(BuildTarget target) => new BuildCheck().OnPreprocessBuild(new BuildReport { summary = new BuildSummary { platform = target } });

            PluginImporter.Imported.Add(new PluginImporter { Target = BuildTarget.StandaloneLinux64, assetPath = "Plugins/libarcway.so" });
            PluginImporter.Imported.Add(new PluginImporter { Target = BuildTarget.Android, Cpu = "ARM64", assetPath = "Plugins/libarcway.so" });
            PluginImporter.Imported.Add(new PluginImporter { Target = BuildTarget.tvOS, assetPath = "Plugins/libother.a" });
            PlayerSettings.Android.targetArchitectures = AndroidArchitecture.ARM64;
            Build(BuildTarget.StandaloneLinux64);
            Build(BuildTarget.Android);
            Check.Throws<BuildFailedException>(() => Build(BuildTarget.tvOS), "no native library for tvOS");
            PlayerSettings.Android.targetArchitectures |= AndroidArchitecture.ARMv7;
            Check.Throws<BuildFailedException>(() => Build(BuildTarget.Android), "Android on ARMv7");
        }
    }
}
