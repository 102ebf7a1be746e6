#nullable enable
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>A job, as a board knows it.</summary>
    public unsafe struct BoardJob
    {
        /// <summary>The game's own number for it.</summary>
        public ulong Id { get; set; }

        /// <summary>What workers must do, to take it.</summary>
        public ushort Type { get; set; }

        /// <summary>Where it is.</summary>
        public Position At { get; set; }

        /// <summary>It is done from beside its tile.</summary>
        public bool Beside { get; set; }

        /// <summary>Within a type, higher goes first.</summary>
        public int Priority { get; set; }

        /// <summary>Its inputs and tools.</summary>
        public Need[]? Needs { get; set; }

        /// <summary>The jobs that must finish first.</summary>
        public ulong[]? After { get; set; }

        /// <summary>Makes it a bill, which repeats to keep this many of its products.</summary>
        public long? Keep { get; set; }

        /// <summary>A bill's products. Only their kinds and quantities are read.</summary>
        public Need[]? Makes { get; set; }

        /// <summary>A fixed stack, of which it needs a free unit.</summary>
        public ulong? Station { get; set; }

        /// <summary>The least level that a worker must have in its type.</summary>
        public byte Skill { get; set; }

        /// <summary>How many must be there to work. 0 means 1.</summary>
        public byte MinWorkers { get; set; }

        /// <summary>How many may work on it in all. 0 means <see cref="MinWorkers"/>.</summary>
        public byte MaxWorkers { get; set; }

        /// <summary>A worker that never takes it.</summary>
        public ulong? Excluded { get; set; }

        /// <summary>Its place will change often, so all inputs are fetched in one go.</summary>
        public bool Moves { get; set; }

        /// <summary>Its owner. 0 is nobody.</summary>
        public byte Owner { get; set; }

        internal readonly throng_job_ex ToNative(Scratch scratch) => new()
        {
            job = new throng_job
            {
                id = Id,
                type = Type,
                at = At,
                beside = Flag(Beside),
                priority = Priority,
                after = scratch.Copy(After),
                after_count = Length(After),
                keep = Keep ?? 0,
                is_bill = Flag(Keep.HasValue),
                makes = Products(scratch),
                make_count = Length(Makes),
                station = Station ?? 0,
                has_station = Flag(Station.HasValue),
                skill = Skill,
                min_workers = MinWorkers,
                max_workers = MaxWorkers,
            },
            needs = Need.ToNative(Needs, scratch),
            need_count = Length(Needs),
            excluded = Excluded ?? 0,
            has_excluded = Flag(Excluded.HasValue),
            moves = Flag(Moves),
            owner = Owner,
        };

        private readonly throng_need* Products(Scratch scratch)
        {
            throng_need* all = scratch.Allocate<throng_need>((int)Length(Makes));
            for (int i = 0; i < Length(Makes); i++) all[i] = Makes![i].ToNative(scratch).need;
            return all;
        }
    }
}
