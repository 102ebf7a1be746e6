#nullable enable
using System;
using System.Collections.Concurrent;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Throng.Interop
{
    /// <summary>A game's delegates, which static methods find again by the `context` that C gives
    /// them. An exception must not unwind through C, so it waits here until the call is over.
    /// </summary>
    internal abstract unsafe class Callbacks
    {
        // A context is a number that is never reused, since C may have it for longer than a
        // GCHandle would last. The references are weak, so that a delegate can capture its owner.
        private static readonly ConcurrentDictionary<long, WeakReference<Callbacks>> all = new();
        private static long lastContext;

        private readonly long context = Interlocked.Increment(ref lastContext);
        private ExceptionDispatchInfo? failure;

        protected Callbacks() => all[context] = new WeakReference<Callbacks>(this);

        ~Callbacks() => all.TryRemove(context, out _);

        public void* Context => (void*)context;

        /// <summary>Throws the first exception that was kept since the last time.</summary>
        public void Rethrow()
        {
            if (failure != null) Interlocked.Exchange(ref failure, null)?.Throw();
        }

        /// <summary>Returns null once the owner has been collected.</summary>
        protected static T? Find<T>(void* context) where T : Callbacks =>
            all.TryGetValue((long)context, out WeakReference<Callbacks>? weak) &&
            weak.TryGetTarget(out Callbacks? found) ? found as T : null;

        /// <summary>The delegate must be in a static field, for the pointer to stay good.</summary>
        protected static IntPtr PointerTo<T>(T method) where T : Delegate =>
            Marshal.GetFunctionPointerForDelegate(method);

        /// <summary>Returns the game's answer, or `otherwise` if it throws or is gone.</summary>
        protected static TAnswer Ask<TSelf, TGiven, TAnswer>(
            TSelf? self, TGiven given, Func<TSelf, TGiven, TAnswer> ask, TAnswer otherwise)
            where TSelf : Callbacks
        {
            if (self == null) return otherwise;
            try
            {
                return ask(self, given);
            }
            catch (Exception error)
            {
                self.Keep(error);
                return otherwise;
            }
        }

        protected void Keep(Exception error) =>
            Interlocked.CompareExchange(ref failure, ExceptionDispatchInfo.Capture(error), null);
    }
}
