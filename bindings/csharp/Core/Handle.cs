#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>An object of the native library. Dispose of it, or leave it to the finaliser, in
    /// any order. Use it from one thread at a time.</summary>
    public abstract unsafe class Handle : SafeHandle
    {
        // These keep the game's delegates alive for as long as the library can call them.
        private readonly Callbacks? executorCallbacks;

        private protected Handle(Executor? executor = null, Callbacks? callbacks = null)
            : base(IntPtr.Zero, true)
        {
            executorCallbacks = executor?.Callbacks;
            Callbacks = callbacks;
        }

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        private Callbacks? Callbacks { get; }

        /// <summary>Returns the handle of a call's further argument, which the caller must keep
        /// alive until the call is over.</summary>
        internal static IntPtr Of(Handle? owner) => owner?.handle ?? IntPtr.Zero;

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => throng_destroy((void*)handle) == Status.Ok;

        /// <summary>Takes the handle that a call has made of up to two others.</summary>
        private protected void Adopt(Status status, IntPtr made, Handle? first = null,
                                     Handle? second = null)
        {
            GC.KeepAlive(first);
            GC.KeepAlive(second);
            SetHandle(made);
            Check(status);
        }

        /// <summary>Throws what a callback has thrown during the call, or else its refusal.</summary>
        private protected void Check(Status status)
        {
            Callbacks?.Rethrow();
            executorCallbacks?.Rethrow();
            ThrowIfRefused(status);
        }

        // What a call gives by pointer is freed with its handle, which each of these keeps alive.

        private protected string ReadText(Status status, byte* text)
        {
            Check(status);
            return KeepingAlive(Text(text));
        }

        private protected byte[] ReadBytes(Status status, void* first, nuint size)
        {
            Check(status);
            return KeepingAlive(ToArray((byte*)first, size));
        }

        private protected void Fill<T>(Status status, T* first, nuint count, List<T> list)
            where T : unmanaged
        {
            if (status == Status.Ok) list.Clear();
            Append(status, first, count, list);
        }

        private protected void Fill<T, TCopy>(Status status, T* first, nuint count, List<TCopy> list,
                                              Func<T, TCopy> copy) where T : unmanaged
        {
            if (status == Status.Ok) list.Clear();
            for (nuint i = 0; status == Status.Ok && i < count; i++) list.Add(copy(first[i]));
            Check(KeepingAlive(status));
        }

        /// <summary>Adds to the list even if a callback has thrown, since a call such as a board's
        /// step gives its answer only once.</summary>
        private protected void Append<T>(Status status, T* first, nuint count, List<T> list)
            where T : unmanaged
        {
            for (nuint i = 0; status == Status.Ok && i < count; i++) list.Add(first[i]);
            Check(KeepingAlive(status));
        }

        private protected T KeepingAlive<T>(T copy)
        {
            GC.KeepAlive(this);
            return copy;
        }
    }
}
