#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Throng.Interop
{
    /// <summary>Hands the library's lanes to a game's job system.</summary>
    internal sealed unsafe class LaneRunner : Callbacks
    {
        private static readonly throng_executor_options_run entry = Run;

        private readonly RunLanes run;

        public LaneRunner(RunLanes run) => this.run = run ?? throw new ArgumentNullException(nameof(run));

        public static IntPtr Pointer { get; } = PointerTo(entry);

        [MonoPInvokeCallback(typeof(throng_executor_options_run))]
        private static void Run(void* context, uint lanes, IntPtr work, void* task)
        {
            if (Find<LaneRunner>(context) is not LaneRunner runner) return;
            try
            {
                using Batch batch = Batch.Open(work, task);
                runner.run((int)lanes, batch.Work);
            }
            catch (Exception error)
            {
                runner.Keep(error);
            }
        }

        /// <summary>The lanes of one call. The library frees its task when that call returns, so
        /// closing a batch waits for lanes that a game has left running, and shuts out later ones.
        /// Each thread reuses its batches, so they make no garbage.</summary>
        private sealed class Batch : IDisposable
        {
            [ThreadStatic] private static Batch? spare;

            private readonly object gate = new();
            private Batch? nextSpare;
            private IntPtr workPointer;
            private throng_work? work;
            private void* task;
            private int running;

            private Batch() => Work = RunLane;

            public Action<int> Work { get; }

            public static Batch Open(IntPtr work, void* task)
            {
                Batch batch = spare ?? new Batch();
                spare = batch.nextSpare;
                if (batch.workPointer != work)
                    batch.work = Marshal.GetDelegateForFunctionPointer<throng_work>(work);
                batch.workPointer = work;
                lock (batch.gate) batch.task = task;
                return batch;
            }

            public void Dispose()
            {
                lock (gate)
                {
                    task = null;
                    while (running != 0) Monitor.Wait(gate);
                }
                nextSpare = spare;
                spare = this;
            }

            private void RunLane(int lane)
            {
                void* open;
                lock (gate)
                {
                    open = task;
                    if (open == null) return;
                    running++;
                }
                work!(open, (uint)lane);
                lock (gate)
                {
                    if (--running == 0) Monitor.Pulse(gate);
                }
            }
        }
    }
}
