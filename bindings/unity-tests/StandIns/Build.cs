using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEditor
{
    public enum BuildTarget { StandaloneLinux64, Android, tvOS }

    [Flags]
    public enum AndroidArchitecture { ARMv7 = 1, ARM64 = 2, X86_64 = 8 }

    public static class PlayerSettings
    {
        public static class Android
        {
            public static AndroidArchitecture targetArchitectures { get; set; }
        }
    }

    public sealed class PluginImporter
    {
        public static List<PluginImporter> Imported { get; } = new();

        public BuildTarget Target { get; set; }
        public string Cpu { get; set; }
        public string assetPath { get; set; }
        public bool isNativePlugin => true;

        public static PluginImporter[] GetImporters(BuildTarget platform) => Imported.Where(plugin => plugin.Target == platform).ToArray();
        public string GetPlatformData(BuildTarget platform, string key) => key == "CPU" ? Cpu : "";
    }
}

namespace UnityEditor.Build
{
    public interface IPreprocessBuildWithReport
    {
        int callbackOrder { get; }

        void OnPreprocessBuild(Reporting.BuildReport report);
    }

    public sealed class BuildFailedException : Exception { public BuildFailedException(string message) : base(message) { } }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary { public BuildTarget platform { get; set; } }
    public sealed class BuildReport { public BuildSummary summary { get; set; } }
}
