#nullable enable
using System;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>Calls <paramref name="work"/> once for each lane below <paramref name="lanes"/>,
    /// on any threads and in any order, and returns when all those calls have.</summary>
    public delegate void RunLanes(int lanes, Action<int> work);

    /// <summary>Threads, which any number of objects may share. Wherever one is taken, null means
    /// the calling thread. No result depends on it.</summary>
    public sealed unsafe class Executor : Handle
    {
        /// <summary>Starts Throng's own threads.</summary>
        /// <param name="threads">With the caller. 0 for one a core.</param>
        public Executor(int threads = 0) =>
            Create(new throng_executor_options { threads = (uint)threads });

        /// <summary>Has the game's own job system do the work.</summary>
        /// <param name="threads">How many lanes it can run at once. 0 for one a core.</param>
        /// <param name="run">If it throws, Throng runs the remaining lanes itself, and the call
        /// that needed them then throws that exception.</param>
        public Executor(int threads, RunLanes run) : this(threads, new LaneRunner(run)) { }

        private Executor(int threads, LaneRunner runner) : base(callbacks: runner) =>
            Create(new throng_executor_options
            {
                threads = (uint)threads, run = LaneRunner.Pointer, context = runner.Context,
            });

        private void Create(throng_executor_options options)
        {
            options.struct_size = (uint)sizeof(throng_executor_options);
            Adopt(throng_executor_create(&options, out IntPtr made), made);
        }
    }
}
