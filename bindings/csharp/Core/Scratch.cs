#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Throng.Interop
{
    /// <summary>Native copies of the texts and arrays of one call. Each thread reuses its
    /// instances, so they make no garbage.</summary>
    internal sealed unsafe class Scratch : IDisposable
    {
        [ThreadStatic] private static Scratch? spare;

        private readonly List<IntPtr> blocks = new();
        private Scratch? nextSpare;

        public static Scratch Take()
        {
            Scratch taken = spare ?? new Scratch();
            spare = taken.nextSpare;
            return taken;
        }

        public void Dispose()
        {
            foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
            blocks.Clear();
            nextSpare = spare;
            spare = this;
        }

        /// <summary>Returns room that is not cleared, or null for a count of 0.</summary>
        public T* Allocate<T>(int count) where T : unmanaged
        {
            if (count == 0) return null;
            IntPtr block = Marshal.AllocHGlobal(checked(count * sizeof(T)));
            blocks.Add(block);
            return (T*)block;
        }

        public T* Copy<T>(T[]? items) where T : unmanaged
        {
            T* copy = Allocate<T>(items?.Length ?? 0);
            items.AsSpan().CopyTo(new Span<T>(copy, items?.Length ?? 0));
            return copy;
        }

        /// <summary>Converts each element. The function makes garbage, so a tick's calls avoid this.
        /// </summary>
        public TNative* Copy<T, TNative>(IReadOnlyList<T>? items, Func<T, TNative> convert)
            where TNative : unmanaged
        {
            TNative* copy = Allocate<TNative>(items?.Count ?? 0);
            for (int i = 0; i < items?.Count; i++) copy[i] = convert(items[i]);
            return copy;
        }

        public byte** Copy(IReadOnlyList<string>? texts) => (byte**)Copy(texts, text => (IntPtr)Copy(text));

        public byte* Copy(string? text)
        {
            if (text == null) return null;
            // C would take it for the end, and so name something else.
            if (text.Contains('\0')) throw new ArgumentException("A text has a NUL character.");
            int length = Encoding.UTF8.GetByteCount(text);
            byte* copy = Allocate<byte>(length + 1);
            Encoding.UTF8.GetBytes(text, new Span<byte>(copy, length));
            copy[length] = 0;
            return copy;
        }
    }
}
