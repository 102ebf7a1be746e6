#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Throng.Interop
{
    /// <summary>The C functions, which are in Generated, and what reads their answers.</summary>
    internal static unsafe partial class Native
    {
        // These players have no shared libraries, so IL2CPP links Throng into the game.
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "throng_c";
#endif

        public static void ThrowIfRefused(Status status)
        {
            if (status != Status.Ok) throw new ThrongException(status, Text(throng_last_error()));
        }

        public static nuint SizeOf<T>() where T : unmanaged => (nuint)sizeof(T);

        public static uint Length<T>(IReadOnlyCollection<T>? items) => (uint)(items?.Count ?? 0);

        public static nuint Count<T>(ReadOnlySpan<T> items) => (nuint)items.Length;

        /// <summary>Returns the count of a call's first array, once it has checked that another,
        /// which the library reads or fills in step with it, has as many.</summary>
        public static nuint Count<T>(ReadOnlySpan<T> items, int otherLength, string otherName)
        {
            if (otherLength >= items.Length) return Count(items);
            throw new ArgumentException(
                $"It has {otherLength} elements, but needs {items.Length}.", otherName);
        }

        /// <summary>Stands in for pinning or indexing a ReadOnlySpan. Debian's Mono declares those
        /// two members with other signatures than .NET Standard does, and so cannot find them.
        /// </summary>
        public static ref T Start<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        /// <summary>Returns the first `count` elements of an array.</summary>
        public static Span<T> First<T>(T[] items, int count) =>
            count >= 0 && count <= items.Length
                ? items.AsSpan(0, count)
                : throw new ArgumentOutOfRangeException(nameof(count));

        /// <summary>Returns a save, which C would take for an empty one if it were null.</summary>
        public static byte[] Required(byte[] saved) =>
            saved ?? throw new ArgumentNullException(nameof(saved));

        /// <summary>Returns a number for a member in which C would take 0 for the default.</summary>
        public static long Positive(long number, string name) =>
            number > 0 ? number : throw new ArgumentOutOfRangeException(name, "It must be at least 1.");

        /// <summary>Returns a number for a member in which C has another way to say 0.</summary>
        public static long OrDefault(long? number, string name) => number switch
        {
            null => 0,
            0 => (long)Literal.Zero,
            < 0 => throw new ArgumentOutOfRangeException(name, "It must not be negative."),
            _ => number.Value,
        };

        public static byte Flag(bool isSet) => Convert.ToByte(isSet);

        public static TId IdOf<TId>(ulong number) where TId : unmanaged, IThingId => *(TId*)&number;

        public static string Text(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static string[] Texts(byte** first, nuint count) =>
            ToArray((IntPtr*)first, count, text => Text((byte*)text));

        public static T[] ToArray<T>(T* first, nuint count) where T : unmanaged =>
            new ReadOnlySpan<T>(first, checked((int)count)).ToArray();

        public static TCopy[] ToArray<T, TCopy>(T* first, nuint count, Func<T, TCopy> copy)
            where T : unmanaged
        {
            TCopy[] all = count == 0 ? Array.Empty<TCopy>() : new TCopy[count];
            for (int i = 0; i < all.Length; i++) all[i] = copy(first[i]);
            return all;
        }
    }
}
