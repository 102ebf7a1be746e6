// What a PathService owns: its requests, its queue and its searches.
#pragma once

#include <optional>
#include <vector>

#include "search/path_search.hpp"
#include "service/path_index.hpp"
#include "throng/nav/path_service.hpp"

namespace throng::nav {

enum class RequestStage : std::uint8_t { free, queued, searching, found };

struct Request {
    explicit Request(Memory* memory) : targets(memory), tiles(memory), steps(memory) {}

    std::uint32_t generation = 0;
    RequestStage stage = RequestStage::free;
    bool needs_recheck = false;
    std::int32_t priority = 0;
    std::uint64_t number = 0;  ///< In the order of requests.
    PathQuery query;
    std::pmr::vector<Position> targets;

    Path path;
    std::pmr::vector<Position> tiles;
    std::pmr::vector<Step> steps;  ///< Between those tiles, when it was found.
    std::size_t progress = 0;
    Slot index_handle = no_slot;
};

/// A place in the queue. It is stale if its request has been released since.
struct QueueEntry {
    std::int32_t priority = 0;
    std::uint64_t number = 0;
    Slot slot = no_slot;

    /// The greatest is next.
    [[nodiscard]] std::pair<std::int32_t, std::uint64_t> rank() const {
        return {priority, ~number};
    }
};

/// One search, and the requests that it is assigned in a round. Which searcher gets which request
/// and how much budget depends on the requests alone, and threads only decide when a searcher does
/// its work.
struct alignas(detail::cache_line) Searcher {
    explicit Searcher(Memory* memory) : assigned(memory), finished(memory) {}

    std::optional<PathSearch> search;
    Slot current = no_slot;
    std::pmr::vector<Slot> assigned;
    std::size_t started = 0;  ///< Of `assigned`.
    std::int64_t allowance = 0;
    std::pmr::vector<Slot> finished;
};

inline constexpr std::uint32_t most_searches = 1024;

class PathService::State {
public:
    State(const GridState& grid, const PathServiceOptions& options, Memory* memory);
    Result<PathTicket> request(const PathQuery& query, std::int32_t priority);
    Result<> release(PathTicket ticket);
    [[nodiscard]] Result<Path> path(PathTicket ticket) const;
    Result<> set_progress(PathTicket ticket, std::size_t tile);
    void map_changed(Position at);
    std::span<const PathEvent> step();
    [[nodiscard]] std::size_t pending() const { return pending_; }

    [[nodiscard]] Result<std::string> save(std::span<const CostOverlay* const> overlays) const;
    /// Fills a new service, whose options are those of the save.
    Result<> load(detail::Reader& in, std::span<const CostOverlay* const> overlays);

private:
    static void save_request(detail::Writer& out, const Request& request);
    void load_request(detail::Reader& in, Slot slot);
    /// Lists a found path under the chunks in which an edit can spoil it.
    void index_path(Slot slot);
    [[nodiscard]] Result<> check(PathTicket ticket) const;
    [[nodiscard]] Result<> check_found(PathTicket ticket) const;
    void enqueue(Slot slot);
    Slot dequeue();
    /// Of the next request in the queue, if there is one.
    std::optional<std::int32_t> next_priority();
    void free_request(Slot slot);
    void emit_event(Slot slot, PathEventKind kind);
    void sort_by_request(std::span<Slot> slots) const;
    [[nodiscard]] bool is_invalidated(const Request& request) const;
    void recheck_paths();
    /// The searchers that are at work on the highest priority, with the free ones if that has more.
    /// Returns that priority.
    std::int32_t choose_searchers();
    /// Shares the budget among the searchers, and assigns them requests in turn.
    void assign_requests(std::int64_t budget);
    void work(Searcher& searcher);
    void store_path(Request& request, const Path& path) const;
    /// Takes back what the searchers did not start, and returns the budget that they did not use.
    std::int64_t collect();

    const GridState& grid_;
    PathServiceOptions options_;
    Memory* memory_;
    SerialExecutor serial_;
    Executor& executor_;
    detail::Pool<Request> requests_;
    std::uint64_t requests_made_ = 0;
    std::size_t pending_ = 0;
    std::pmr::vector<QueueEntry> queue_;
    detail::Pool<Searcher> searchers_;
    std::pmr::vector<Searcher*> active_;  ///< In a round: the busy ones, and then the free ones.
    PathIndex path_index_;
    std::pmr::vector<Slot> to_recheck_;
    std::pmr::vector<Slot> found_;
    std::pmr::vector<PathEvent> events_;
    std::pmr::vector<Position> watched_;  ///< Scratch.
};

}  // namespace throng::nav
