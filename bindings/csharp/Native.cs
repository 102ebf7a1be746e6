// Handles, errors and threads. The other files here wrap one part of throng.h each.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Throng
{
    public enum Status { Ok, InvalidArgument, NotFound, Limit, Inconsistent, BadHandle, Busy, Failed }

    public sealed class ThrongException : Exception
    {
        internal ThrongException(Status status, string message) : base(message) { Status = status; }

        public Status Status { get; }
    }

    /// <summary>Dispose of it, or leave it to the finaliser, in any order.</summary>
    public abstract class Handle : SafeHandle
    {
        internal Handle(IntPtr made) : base(IntPtr.Zero, true) { SetHandle(made); }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => throng_destroy(handle) == Status.Ok;

        internal static IntPtr Of(Handle owner) => owner == null ? IntPtr.Zero : owner.handle;

        [DllImport(Native.Library)] static extern Status throng_destroy(IntPtr handle);
    }

    /// <summary>Throng's own threads, which any number of objects may share.</summary>
    public sealed class Executor : Handle
    {
        /// <param name="threads">With the caller. 0 for one a core.</param>
        public Executor(int threads = 0) : base(Create(threads)) { }

        [StructLayout(LayoutKind.Sequential)]
        struct Options { public int Size, Threads; }

        static IntPtr Create(int threads)
        {
            var options = new Options { Size = 8, Threads = threads };
            IntPtr made;
            Native.Check(throng_executor_create(ref options, out made));
            return made;
        }

        [DllImport(Native.Library)] static extern Status throng_executor_create(ref Options options, out IntPtr made);
    }

    static unsafe class Native
    {
        public const string Library = "throng_c";

        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new ThrongException(status, Text(throng_last_error()));
        }

        public static UIntPtr Size(int count) => checked((UIntPtr)(uint)count);

        /// <summary>`count`, if that many fit in each of the lengths.</summary>
        public static UIntPtr Size(int count, int length, int other = int.MaxValue)
        {
            if (count < 0 || count > length || count > other) throw new ArgumentOutOfRangeException(nameof(count));
            return Size(count);
        }

        public static string Text(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        public static byte[] Bytes(IntPtr first, UIntPtr size)
        {
            var bytes = new byte[(int)size];
            Marshal.Copy(first, bytes, 0, bytes.Length);
            return bytes;
        }

        [DllImport(Library)] static extern byte* throng_last_error();
    }

    /// <summary>Keeps arrays in place for one call.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> pins = new List<GCHandle>();

        public IntPtr Add(Array array)
        {
            if (array == null) return IntPtr.Zero;
            pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return pins[pins.Count - 1].AddrOfPinnedObject();
        }

        public void Dispose()
        {
            foreach (GCHandle pin in pins) pin.Free();
        }
    }
}
