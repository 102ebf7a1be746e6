#nullable enable
using System;

namespace Throng.Interop
{
    /// <summary>Names the C struct whose layout a struct has, for the test that compares them.</summary>
    [AttributeUsage(AttributeTargets.Struct)]
    internal sealed class CStructAttribute : Attribute
    {
        public CStructAttribute(string name) => Name = name;

        public string Name { get; }
    }

    /// <summary>Has IL2CPP and Mono's AOT compiler make a static method callable from C. They know
    /// the attribute by its name alone, so Throng needs no reference to UnityEngine.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
