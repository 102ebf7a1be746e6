#nullable enable
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    // Questions about one thing. Each answer is a copy, which later calls leave alone.
    public sealed unsafe partial class Colony
    {
        /// <summary>The ground of one tile.</summary>
        public Tile this[Position at]
        {
            get
            {
                Tile tile;
                Check(throng_colony_tiles(this, &at, 1, &tile));
                return tile;
            }
        }

        /// <summary>Returns all about a worker, or null if it is gone.</summary>
        public WorkerView? View(WorkerId id)
        {
            throng_worker_view view;
            return IsFound(throng_colony_view_worker(this, id.Value, SizeOf<throng_worker_view>(), &view))
                ? KeepingAlive(new WorkerView(view)) : null;
        }

        /// <summary>Returns all about a job, or null if it is over.</summary>
        public JobView? View(JobId id)
        {
            throng_job_view view;
            return IsFound(throng_colony_view_job(this, id.Value, SizeOf<throng_job_view>(), &view))
                ? KeepingAlive(new JobView(view)) : null;
        }

        /// <summary>Returns all about a stack, or null if it is gone.</summary>
        public StackView? View(StackId id)
        {
            throng_stack_view view;
            return IsFound(throng_colony_view_stack(this, id.Value, SizeOf<throng_stack_view>(), &view))
                ? KeepingAlive(new StackView(view)) : null;
        }

        /// <summary>Returns all about a stockpile, or null if it is gone.</summary>
        public StockpileView? View(StockpileId id)
        {
            throng_stockpile_view view;
            return IsFound(throng_colony_view_stockpile(this, id.Value, SizeOf<throng_stockpile_view>(), &view))
                ? KeepingAlive(new StockpileView(view)) : null;
        }

        /// <summary>Returns a tile, and the ids of all that is on it.</summary>
        public TileView View(Position at)
        {
            throng_tile_view view;
            Check(throng_colony_view_tile(this, &at, SizeOf<throng_tile_view>(), &view));
            return KeepingAlive(new TileView(view));
        }

        /// <summary>Returns the id of the worker with this name, or null if there is none.</summary>
        public WorkerId? FindWorker(string name) => Find<WorkerId>(name);

        /// <summary>Returns the id of the job with this name, or null if there is none.</summary>
        public JobId? FindJob(string name) => Find<JobId>(name);

        /// <summary>Counts the units of a kind, a tag or a filter: those of one owner, where "" is
        /// nobody, or else all.</summary>
        public Stock StockOf(string kind, string? owner = null)
        {
            using Scratch scratch = Scratch.Take();
            byte* what = scratch.Copy(kind);
            Stock stock;
            Check(owner == null
                ? throng_colony_stock(this, what, SizeOf<Stock>(), &stock)
                : throng_colony_owned_stock(this, what, scratch.Copy(owner), SizeOf<Stock>(), &stock));
            return stock;
        }

        /// <summary>Says why a worker is idle or a job is stuck, who holds a stack, or what a
        /// stockpile has. Returns null if it is gone. It may read the whole world.</summary>
        public Explanation? Explain<TId>(TId id) where TId : unmanaged, IThingId
        {
            throng_explanation explanation;
            Status status = throng_colony_explain_id(this, (int)id.Things, id.Value,
                                                     SizeOf<throng_explanation>(), &explanation);
            return IsFound(status) ? KeepingAlive(new Explanation(explanation)) : null;
        }

        /// <summary>Explains the worker and the job of this name, a line each.</summary>
        public string Explain(string name)
        {
            using Scratch scratch = Scratch.Take();
            return ReadText(throng_colony_explain(this, scratch.Copy(name), null, out byte* text), text);
        }

        /// <summary>Explains all that is on a tile, a line each.</summary>
        public string Explain(Position at) =>
            ReadText(throng_colony_explain(this, null, &at, out byte* text), text);

        private TId? Find<TId>(string name) where TId : unmanaged, IThingId
        {
            using Scratch scratch = Scratch.Take();
            TId id = default;
            return IsFound(throng_colony_find(this, (int)id.Things, scratch.Copy(name), (ulong*)&id)) ? id : null;
        }

        private bool IsFound(Status status)
        {
            Check(status == Status.NotFound ? Status.Ok : status);
            return status == Status.Ok;
        }
    }
}
