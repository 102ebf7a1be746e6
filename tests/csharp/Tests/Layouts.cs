using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Throng.Tests
{
    /// <summary>Prints how this runtime lays out each struct that stands for one of C's, for
    /// layouts.py: "struct NAME SIZE", and then "NAME OFFSET TYPE COUNT" for each member.</summary>
    internal static class Layouts
    {
        private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic;

        public static int Print()
        {
            foreach (Type type in typeof(Colony).Assembly.GetTypes().Where(type => NameInC(type) != null))
            {
                // C reads the memory itself, which is laid out as Marshal says only if it is blittable.
                GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
                object size = typeof(Layouts).GetMethod(nameof(SizeOf)).MakeGenericMethod(type).Invoke(null, null);
                Console.WriteLine($"struct {NameInC(type)} {size}");
                foreach (FieldInfo field in FieldsOf(type))
                {
                    var array = field.GetCustomAttribute<FixedBufferAttribute>();
                    Console.WriteLine($"{field.Name} {Marshal.OffsetOf(type, field.Name)} " +
                                      $"{KindOf(array?.ElementType ?? field.FieldType)} {array?.Length ?? 1}");
                }
            }
            return 0;
        }

        public static unsafe int SizeOf<T>() where T : unmanaged => sizeof(T);

        private static FieldInfo[] FieldsOf(Type type) =>
            type.GetFields(Any | BindingFlags.Instance).OrderBy(field => field.MetadataToken).ToArray();

        private static string? NameInC(Type type) => (string?)type.CustomAttributes
            .SingleOrDefault(attribute => attribute.AttributeType.Name == "CStructAttribute")
            ?.ConstructorArguments[0].Value;

        private static string KindOf(Type type)
        {
            if (type.IsPointer || type == typeof(IntPtr) || type == typeof(UIntPtr)) return "pointer";
            if (type.IsPrimitive) return type.Name;
            return NameInC(type) ?? KindOf(FieldsOf(type).Single().FieldType); // An enum or an id.
        }
    }
}
