// The job board. Ids, kinds and types are the game's own numbers.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Throng.Native;

namespace Throng
{
    public enum StepAction : byte { Fetch, Deliver, Work, Store, Assist, Use }

    /// <summary>"Go to At, and do this." With Ticket 0 the worker has nothing to do.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Step
    {
        public ulong Ticket, Worker;
        ulong job;
        public ulong Stack, Site;
        public long Quantity, Progress;
        public Position At;
        public ushort Kind;
        public StepAction Action;
        byte hasJob, tool, isOptional;
        internal byte IsRefused;

        public ulong? Job => hasJob != 0 ? job : (ulong?)null;
        public bool IsTool => tool != 0;
        public bool IsOptional => isOptional != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Need
    {
        long quantity;
        IntPtr substitutes;
        uint substituteCount;
        ushort kind;
        byte oneKind, tool;

        public Need(ushort kind, long quantity = 1, bool isTool = false) : this()
        {
            this.kind = kind;
            this.quantity = quantity;
            tool = Convert.ToByte(isTool);
        }
    }

    public sealed unsafe class Board : Handle
    {
        public const ushort Haul = 0xffff;

        /// <param name="grid">Null if everything can be reached. Its edits reach the board.</param>
        public Board(Grid grid = null, Executor executor = null) : base(Create(grid, executor, null)) { }

        Board(IntPtr made) : base(made) { }

        /// <summary>The grid must be as it was.</summary>
        public static Board Load(byte[] saved, Grid grid = null, Executor executor = null)
        {
            if (saved == null) throw new ArgumentNullException(nameof(saved));
            return new Board(Create(grid, executor, saved));
        }

        public byte[] Save()
        {
            IntPtr bytes;
            UIntPtr size;
            Check(throng_board_save(this, out bytes, out size));
            byte[] saved = Bytes(bytes, size);
            GC.KeepAlive(this);
            return saved;
        }

        /// <param name="does">Types, the best first.</param>
        public void SetWorker(ulong id, Position at, ushort[] does, long carry = 10)
        {
            fixed (ushort* types = does)
            {
                var worker = new Worker { Id = id, At = at, Does = types, TypeCount = does.Length, Carry = carry };
                Check(throng_board_set_workers(this, &worker, Size(1)));
            }
        }

        public void SetStack(ulong id, Position at, ushort kind, long quantity, ulong? site = null, bool forbidden = false)
        {
            var stack = new Stack
            {
                Id = id, At = at, Kind = kind, Quantity = quantity, Site = site ?? 0,
                IsInSite = Convert.ToByte(site.HasValue), Forbidden = Convert.ToByte(forbidden),
            };
            Check(throng_board_set_stacks(this, &stack, Size(1)));
        }

        /// <param name="accepts">Null for every kind.</param>
        public void SetSite(ulong id, Position at, ushort[] accepts = null, long capacity = 50, int priority = 0)
        {
            fixed (ushort* kinds = accepts)
            {
                var site = new Site { Id = id, At = at, Accepts = kinds, KindCount = accepts?.Length ?? 0, Capacity = capacity, Priority = priority };
                Check(throng_board_set_sites(this, &site, Size(1)));
            }
        }

        public void Post(ulong id, ushort type, Position at, Need[] needs = null, int priority = 0, bool beside = false, ulong[] after = null)
        {
            fixed (Need* inputs = needs)
            fixed (ulong* leaders = after)
            {
                var job = new Job
                {
                    Id = id, Type = type, At = at, Priority = priority, Beside = Convert.ToByte(beside),
                    Needs = inputs, NeedCount = needs?.Length ?? 0, After = leaders, AfterCount = after?.Length ?? 0,
                };
                Check(throng_board_post(this, &job, Size(1)));
            }
        }

        /// <summary>And the jobs that wait for it, which `cancelled` gets with it.</summary>
        public void Cancel(ulong job, List<ulong> cancelled = null)
        {
            ulong* ids;
            UIntPtr count;
            Check(throng_board_cancel(this, job, out ids, out count));
            cancelled?.Clear();
            for (int i = 0; i < (int)count; i++) cancelled?.Add(ids[i]);
            GC.KeepAlive(this);
        }

        public void RemoveWorker(ulong id) => Check(throng_board_remove(this, 0, &id, Size(1)));
        public void RemoveStack(ulong id) => Check(throng_board_remove(this, 1, &id, Size(1)));
        public void RemoveSite(ulong id) => Check(throng_board_remove(this, 2, &id, Size(1)));
        public void RequestWork(ulong worker, Position at) => Check(throng_board_request_work(this, &worker, &at, Size(1)));
        public void Interrupt(ulong worker) => Check(throng_board_interrupt(this, &worker, Size(1)));
        public void Decline(ulong ticket) => Check(throng_board_decline(this, &ticket, Size(1)));

        /// <summary>Fills the list with what workers are to do now: changed and new assignments.</summary>
        public void Step(List<Step> steps)
        {
            Step* first;
            UIntPtr count;
            steps.Clear();
            Check(throng_board_take_changes(this, out first, out count));
            for (int i = 0; i < (int)count; i++) steps.Add(first[i]);
            Check(throng_board_step(this, out first, out count));
            for (int i = 0; i < (int)count; i++) steps.Add(first[i]);
            GC.KeepAlive(this);
        }

        /// <summary>False if that has changed nothing, and the game should not either.</summary>
        public bool Report(ulong ticket, out Step next)
        {
            Check(throng_board_report(this, &ticket, Size(1), out next));
            return next.IsRefused == 0;
        }

        public string ExplainWorker(ulong id) => Explain(0, id);
        public string ExplainJob(ulong id) => Explain(3, id);

        string Explain(int things, ulong id)
        {
            byte* text;
            Check(throng_board_explain(this, things, id, out text));
            string sentence = Text(text);
            GC.KeepAlive(this);
            return sentence;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct Options { public int Size, LeastWalking; public IntPtr Executor, Grid; }

        [StructLayout(LayoutKind.Sequential)]
        struct Worker { public ulong Id; public long Carry; public ushort* Does; public IntPtr Ranks, Skills; public int TypeCount; public Position At; public uint Range; public byte Mover, Zone; }

        [StructLayout(LayoutKind.Sequential)]
        struct Stack { public ulong Id, Site; public long Quantity; public Position At; public ushort Kind; public byte IsInSite, Forbidden, Fixed; }

        [StructLayout(LayoutKind.Sequential)]
        struct Site { public ulong Id; public long Capacity; public ushort* Accepts; public int KindCount; public Position At; public int Priority; }

        [StructLayout(LayoutKind.Sequential)]
        struct Job
        {
            public ulong Id, Keep, Station;
            public Need* Needs, Makes;
            public ulong* After;
            public int NeedCount, MakeCount, AfterCount;
            public Position At;
            public int Priority;
            public ushort Type;
            public byte Beside, Skill, MinWorkers, MaxWorkers, IsBill, HasStation;
        }

        static IntPtr Create(Grid grid, Executor executor, byte[] saved)
        {
            var options = new Options { Size = sizeof(Options), Executor = Of(executor), Grid = Of(grid) };
            IntPtr made;
            Check(saved == null ? throng_board_create(&options, out made) : throng_board_load(&options, saved, Size(saved.Length), out made));
            GC.KeepAlive(grid);
            GC.KeepAlive(executor);
            return made;
        }

        [DllImport(Library)] static extern Status throng_board_create(Options* options, out IntPtr made);
        [DllImport(Library)] static extern Status throng_board_load(Options* options, byte[] bytes, UIntPtr size, out IntPtr made);
        [DllImport(Library)] static extern Status throng_board_save(Board board, out IntPtr bytes, out UIntPtr size);
        [DllImport(Library)] static extern Status throng_board_set_workers(Board board, Worker* workers, UIntPtr count);
        [DllImport(Library)] static extern Status throng_board_set_stacks(Board board, Stack* stacks, UIntPtr count);
        [DllImport(Library)] static extern Status throng_board_set_sites(Board board, Site* sites, UIntPtr count);
        [DllImport(Library)] static extern Status throng_board_post(Board board, Job* jobs, UIntPtr count);
        [DllImport(Library)] static extern Status throng_board_cancel(Board board, ulong job, out ulong* ids, out UIntPtr count);
        [DllImport(Library)] static extern Status throng_board_remove(Board board, int things, ulong* ids, UIntPtr count);
        [DllImport(Library)] static extern Status throng_board_request_work(Board board, ulong* workers, Position* at, UIntPtr count);
        [DllImport(Library)] static extern Status throng_board_interrupt(Board board, ulong* workers, UIntPtr count);
        [DllImport(Library)] static extern Status throng_board_decline(Board board, ulong* tickets, UIntPtr count);
        [DllImport(Library)] static extern Status throng_board_take_changes(Board board, out Step* steps, out UIntPtr count);
        [DllImport(Library)] static extern Status throng_board_step(Board board, out Step* steps, out UIntPtr count);
        [DllImport(Library)] static extern Status throng_board_report(Board board, ulong* tickets, UIntPtr count, out Step next);
        [DllImport(Library)] static extern Status throng_board_explain(Board board, int things, ulong id, out byte* text);
    }
}
