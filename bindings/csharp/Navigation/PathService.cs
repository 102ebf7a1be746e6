#nullable enable
using System;
using System.Collections.Generic;
using Throng.Interop;
using static Throng.Interop.Native;

namespace Throng
{
    /// <summary>A path that has been found, or that an edit has spoilt.</summary>
    public readonly struct PathEvent
    {
        internal PathEvent(in throng_path_event raw) =>
            (Ticket, IsSpoilt, Path) = (raw.ticket, raw.path.count == 0, new PathInfo(raw.path));

        /// <summary>What <see cref="PathService.Request(Query, int, QueryOptions)"/> gave.</summary>
        public ulong Ticket { get; }

        /// <summary>An edit has spoilt the path, and its ticket is released.</summary>
        public bool IsSpoilt { get; }

        /// <summary>The path that was found. <see cref="PathService.GetPath"/> gives its tiles.</summary>
        public PathInfo Path { get; }
    }

    /// <summary>Finds paths within a budget a step, and says when an edit spoils one.</summary>
    public sealed unsafe class PathService : Handle
    {
        /// <summary>Makes a service that searches so many tiles in a step, for so many requests at
        /// a time.</summary>
        public PathService(Grid grid, Executor? executor = null, long expansionsAStep = 100_000,
                           uint searches = 16) : base(executor)
        {
            throng_path_service_options options = OptionsOf(grid, executor);
            (options.expansions_a_step, options.searches) = (expansionsAStep, searches);
            Adopt(throng_path_service_create(&options, out IntPtr made), made, grid, executor);
        }

        private PathService(byte[] saved, Grid grid, Executor? executor, CostOverlay[] overlays)
            : base(executor)
        {
            throng_path_service_options options = OptionsOf(grid, executor);
            fixed (byte* bytes = saved)
            fixed (IntPtr* costs = Array.ConvertAll(overlays, Of))
            {
                Status status = throng_path_service_load(&options, costs, Length(overlays), bytes,
                                                         Length(saved), out IntPtr made);
                Adopt(status, made, grid, executor);
            }
            GC.KeepAlive(overlays);
        }

        /// <summary>Makes a service of what <see cref="Save"/> gave. The grid and the overlays must
        /// be as they were.</summary>
        public static PathService Load(byte[] saved, Grid grid, Executor? executor = null,
                                       params CostOverlay[] overlays) =>
            new(Required(saved), grid, executor, overlays);

        /// <summary>Returns the tickets, paths and searches as bytes. List the overlays that
        /// pending requests use, and save those too.</summary>
        public byte[] Save(params CostOverlay[] overlays)
        {
            fixed (IntPtr* costs = Array.ConvertAll(overlays, Of))
            {
                Status status = throng_path_service_save(this, costs, Length(overlays),
                                                         out void* bytes, out nuint size);
                GC.KeepAlive(overlays);
                return ReadBytes(status, bytes, size);
            }
        }

        /// <summary>Asks for a path, and returns its ticket. A higher priority goes first.</summary>
        public ulong Request(Query query, int priority = 0, QueryOptions options = default)
        {
            ulong ticket;
            Request(new ReadOnlySpan<Query>(&query, 1), new Span<ulong>(&ticket, 1), priority, options);
            return ticket;
        }

        /// <summary>Asks for a path for each query, and fills in their tickets.</summary>
        public void Request(ReadOnlySpan<Query> queries, Span<ulong> tickets, int priority = 0,
                            QueryOptions options = default)
        {
            nuint count = Count(queries, tickets.Length, nameof(tickets));
            throng_query_options native = options.ToNative();
            fixed (Query* first = &Start(queries))
            fixed (ulong* given = tickets)
                Check(throng_path_service_request_with(this, &native, first, count, priority, given));
            GC.KeepAlive(options.Costs);
        }

        /// <summary>Spends the budget of one step, and fills the list with what has happened.</summary>
        public void Step(List<PathEvent> events)
        {
            events.Clear();
            Fill(throng_path_service_step(this, out var first, out nuint count), first, count, events,
                 one => new PathEvent(one));
        }

        /// <summary>Fills the list with the tiles of a path that has been found.</summary>
        public PathInfo GetPath(ulong ticket, List<Position> tiles)
        {
            throng_path path = default;
            Fill(throng_path_service_path(this, ticket, &path), path.tiles, path.count, tiles);
            return new PathInfo(path);
        }

        /// <summary>Cancels a request, or forgets its path.</summary>
        public void Release(ulong ticket) => Check(throng_path_service_release(this, &ticket, 1));

        private static throng_path_service_options OptionsOf(Grid grid, Executor? executor) => new()
        {
            struct_size = (uint)sizeof(throng_path_service_options),
            grid = Of(grid),
            executor = Of(executor),
        };
    }
}
