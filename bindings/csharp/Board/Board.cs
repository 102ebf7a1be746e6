#nullable enable
using System;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>The job board, for a game that owns its entities. It says who does what, and the
    /// game moves them. Ids, kinds and types are the game's own numbers. A call over many things
    /// stops at the first that is refused, which its message names.</summary>
    public sealed unsafe partial class Board : Handle
    {
        /// <summary>The job type of hauls.</summary>
        public const ushort Haul = (ushort)BoardType.Haul;

        /// <summary>Makes an empty board. With neither a grid nor
        /// <see cref="BoardOptions.AreaAt"/>, everything can be reached.</summary>
        public Board(Grid? grid = null, Executor? executor = null, BoardOptions? options = null)
            : this(grid, executor, options ??= new(), new BoardCallbacks(options), null) { }

        private Board(Grid? grid, Executor? executor, BoardOptions options, BoardCallbacks callbacks,
                      byte[]? saved) : base(executor, callbacks)
        {
            throng_board_options native = options.ToNative();
            (native.grid, native.executor) = (Of(grid), Of(executor));
            callbacks.AddTo(ref native);
            fixed (byte* bytes = saved)
            {
                Status status = saved == null
                    ? throng_board_create(&native, out IntPtr made)
                    : throng_board_load(&native, bytes, Length(saved), out made);
                Adopt(status, made, grid, executor);
            }
        }

        /// <summary>A number that boards in the same state share.</summary>
        public ulong Hash
        {
            get
            {
                ulong hash;
                Check(throng_board_hash(this, &hash));
                return hash;
            }
        }

        /// <summary>How many steps it has made. Ages are in these.</summary>
        public long StepCount
        {
            get
            {
                long steps;
                Check(throng_board_step_count(this, &steps));
                return steps;
            }
        }

        /// <summary>Makes a board of what <see cref="Save"/> gave. The map must be as it was. Of
        /// the options it takes only the game's own navigation.</summary>
        public static Board Load(byte[] saved, Grid? grid = null, Executor? executor = null,
                                 BoardOptions? options = null) =>
            new(grid, executor, options ??= new(), new BoardCallbacks(options), Required(saved));

        /// <summary>Returns the board as versioned bytes with a checksum.</summary>
        public byte[] Save() =>
            ReadBytes(throng_board_save(this, out void* bytes, out nuint size), bytes, size);

        /// <summary>Checks every invariant, and throws if one is broken.</summary>
        public void Audit() => Check(throng_board_audit(this));

        /// <summary>Says what a worker is doing, or why it is idle.</summary>
        public string ExplainWorker(ulong id) => Explain(Things.Workers, id);

        /// <summary>Says who has a job, or why it is stuck.</summary>
        public string ExplainJob(ulong id) => Explain(Things.Jobs, id);

        /// <summary>Says who has claims on a stack.</summary>
        public string ExplainStack(ulong id) => Explain(Things.Items, id);

        /// <summary>Draws or redraws a zone, which workers can be kept to.</summary>
        public void SetZone(byte zone, ReadOnlySpan<TileBox> boxes)
        {
            fixed (TileBox* first = &Start(boxes)) Check(throng_board_set_zone(this, zone, first, Count(boxes)));
        }

        /// <summary>Says where the answers of a game's own navigation have changed.</summary>
        public void MapChanged(TileBox box) => Check(throng_board_map_changed(this, &box, 1));

        /// <summary>Says where the answers of <see cref="BoardOptions.IsDangerous"/> have changed.
        /// </summary>
        public void DangerChanged(TileBox box) => Check(throng_board_danger_changed(this, &box, 1));

        private string Explain(Things things, ulong id) =>
            ReadText(throng_board_explain(this, (int)things, id, out byte* text), text);

        private void Remove(Things things, ulong id) =>
            Check(throng_board_remove(this, (int)things, &id, 1));
    }
}
