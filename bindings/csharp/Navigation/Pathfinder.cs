#nullable enable
using System;
using System.Collections.Generic;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>Finds paths at once. Many can search one grid from different threads.</summary>
    public sealed unsafe class Pathfinder : Handle
    {
        /// <summary>Makes a pathfinder that follows the grid's edits.</summary>
        public Pathfinder(Grid grid, Executor? executor = null) : base(executor) =>
            Adopt(throng_pathfinder_create(grid, Of(executor), out IntPtr made), made, executor);

        /// <summary>Fills the list with both ends of a path and all between, and says whether that
        /// reaches the goal.</summary>
        public bool Find(Query query, List<Position> tiles) => Find(query, tiles, default).Reached;

        /// <summary>Fills the list with both ends of a path and all between.</summary>
        public PathInfo Find(Query query, List<Position> tiles, QueryOptions options) =>
            Copy(Search(new ReadOnlySpan<Query>(&query, 1), options), tiles);

        /// <summary>Finds a path for the first <paramref name="count"/> of each array, in parallel.
        /// </summary>
        public void Find(Query[] queries, int count, List<Position>[] tiles, bool[] reached)
        {
            throng_path* paths = Search(First(queries, count), default);
            for (int i = 0; i < count; i++) reached[i] = Copy(paths + i, tiles[i]).Reached;
        }

        /// <summary>Finds a path for each query, in parallel.</summary>
        public void Find(ReadOnlySpan<Query> queries, ReadOnlySpan<List<Position>> tiles,
                         Span<PathInfo> infos, QueryOptions options = default)
        {
            Count(queries, tiles.Length, nameof(tiles));
            Count(queries, infos.Length, nameof(infos));
            throng_path* paths = Search(queries, options);
            for (int i = 0; i < queries.Length; i++) infos[i] = Copy(paths + i, Start(tiles.Slice(i)));
        }

        private throng_path* Search(ReadOnlySpan<Query> queries, QueryOptions options)
        {
            throng_query_options native = options.ToNative();
            throng_path* paths;
            fixed (Query* first = &Start(queries))
                Check(throng_pathfinder_find_with(this, &native, first, Count(queries), out paths));
            GC.KeepAlive(options.Costs);
            return paths;
        }

        private PathInfo Copy(throng_path* path, List<Position> tiles)
        {
            var info = new PathInfo(*path);
            Fill(Status.Ok, path->tiles, path->count, tiles);
            return info;
        }
    }
}
