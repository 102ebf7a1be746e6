using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using static Throng.Tests.Runner;

namespace Throng.Tests
{
    /// <summary>What IL2CPP and 32-bit Windows need of the declarations.</summary>
    internal static class InteropTests
    {
        private const BindingFlags Statics =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.DeclaredOnly;

        private static readonly Type[] types = typeof(Colony).Assembly.GetTypes();

        public static void EveryFunctionIsCdecl()
        {
            MethodInfo[] imports = types.SelectMany(type => type.GetMethods(Statics))
                .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToArray();
            Expect(imports.Length > 100);
            Lists(imports.Select(method => method.GetCustomAttribute<DllImportAttribute>().CallingConvention)
                .Distinct(), "Cdecl");
        }

        public static void EveryCallbackIsAStaticMethodThatIL2CPPKeeps()
        {
            Type[] callbacks = types.Where(type => type.Namespace == "Throng.Interop" &&
                                                   type.IsSubclassOf(typeof(Delegate))).ToArray();
            Lists(callbacks.Select(type => type.GetCustomAttribute<UnmanagedFunctionPointerAttribute>()
                .CallingConvention).Distinct(), "Cdecl");
            Delegate[] entries = types.SelectMany(type => type.GetFields(Statics))
                .Where(field => callbacks.Contains(field.FieldType))
                .Select(field => (Delegate)field.GetValue(null)).ToArray();
            Lists(callbacks.Except(entries.Select(entry => entry.GetType())).Select(type => type.Name),
                  "throng_work"); // C# calls that one.
            foreach (Delegate entry in entries)
            {
                Expect(entry.Method.IsStatic && !entry.Method.DeclaringType.IsGenericType);
                CustomAttributeData attribute = entry.Method.CustomAttributes
                    .Single(one => one.AttributeType.Name == "MonoPInvokeCallbackAttribute");
                Equal(attribute.ConstructorArguments[0].Value, entry.GetType());
            }
        }

        public static void NoNameClashesWithTheNamespacesThatAProjectImports()
        {
            string[] usual = { "System", "System.Collections", "System.Collections.Generic", "System.IO",
                               "System.Linq", "System.Threading", "System.Threading.Tasks" };
            string[] theirs = typeof(object).Assembly.GetExportedTypes()
                .Where(type => !type.IsNested && usual.Contains(type.Namespace))
                .Select(type => type.Name).ToArray();
            Expect(theirs.Contains("Path"));
            Lists(types.Where(type => type.IsPublic).Select(type => type.Name).Intersect(theirs), "");
        }

        public static void TheLibraryNamesItselfAndItsConstants()
        {
            Equal(ThrongLibrary.Version, typeof(Colony).Assembly.GetName().Version.ToString(3));
            Lists(new[] { EventKind.PickedUp.Name(), Activity.Walking.Name(), TaskKind.Haul.Name(),
                          Cause.TooFar.Name(), OrderKind.Walk.Name() },
                  "picked_up, walking, haul, too_far, walk");
            Equal(EventKinds.Default, EventKinds.Joined | EventKinds.Moved | EventKinds.Tile | EventKinds.Done);
        }
    }
}
