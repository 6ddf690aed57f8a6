using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    /// <summary>Saves and loads fields by name. It converts nothing, so a stored value that has no field of its type is an error.</summary>
    public static class Serializer
    {
        public static Dictionary<string, object> Save(Object script) => Fields(script).ToDictionary(field => field.Name, field => Copy(field.GetValue(script)));

        public static void Load(Object script, Dictionary<string, object> saved)
        {
            foreach (var (name, value) in saved)
                Field(script, name).SetValue(script, Copy(value));
            StandIn.Send(script, "OnValidate");
        }

        /// <summary>Writes a field as a clip does, which sends no message and can only write a float.</summary>
        public static void Animate(Object script, string name, float value)
        {
            FieldInfo field = Field(script, name);
            if (field.FieldType != typeof(float))
                throw new InvalidOperationException($"A clip cannot animate {name}.");
            field.SetValue(script, value);
        }

        private static FieldInfo Field(Object script, string name) => Fields(script).Single(field => field.Name == name);

        private static object Copy(object value) => value is IList ? Activator.CreateInstance(value.GetType(), value) : value;

        private static IEnumerable<FieldInfo> Fields(Object script)
        {
            for (Type type = script.GetType(); type != typeof(MonoBehaviour); type = type.BaseType)
            {
                foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly))
                {
                    if (!field.IsNotSerialized && (field.IsPublic || field.IsDefined(typeof(SerializeField))))
                        yield return field;
                }
            }
        }
    }
}
