using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Arcway.Tests
{
    internal static class LayoutTests
    {
        private const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        public static void EveryStructIsLaidOutAsInRust()
        {
            using var reader = new StreamReader(typeof(LayoutTests).Assembly.GetManifestResourceStream("layout.txt")!);
            string[] lines = reader.ReadToEnd().Split(new[] { '\r', '\n' }, StringSplitOptions.RemoveEmptyEntries);
            Check.True(lines.Length > 0);
            foreach (string line in lines)
            {
                string name = line.Split(' ')[0];
                Type type = StructNamed(name);
                var offsets = type.GetFields(Fields).Select(field => $"{field.Name}={Marshal.OffsetOf(type, field.Name)}");
                Check.Equal(Plain($"{name} {Marshal.SizeOf(type)} {string.Join(" ", offsets)}"), Plain(line));
                // One bool would make every call with the struct copy it.
                Check.True(type.GetFields(Fields).All(field => field.FieldType != typeof(bool)), $"{name} is blittable");
            }
        }

        private static string Plain(string line) => line.Replace("_", "").ToLowerInvariant();

        private static Type StructNamed(string inC) =>
            new[] { $"Raw{inC}", inC, $"Path{inC}", $"Network{inC}", inC.Replace("Transform", "Affine") }
                .Select(name => typeof(Vec3).Assembly.GetType($"Arcway.{name}"))
                .FirstOrDefault(type => type is { IsValueType: true }) ?? throw new CheckFailed($"C# has no struct for {inC}");
    }
}
