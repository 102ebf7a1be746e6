#include "throng/nav/path_service.hpp"

#include <algorithm>
#include <optional>

#include "search/path_index.hpp"
#include "search/path_search.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng::nav {
namespace {

enum class Stage : std::uint8_t { free, queued, searching, found };

struct Request {
    explicit Request(Memory* memory) : targets(memory), tiles(memory), steps(memory) {}

    std::uint32_t generation = 0;
    Stage stage = Stage::free;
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

constexpr std::uint32_t most_searches = 1024;

}  // namespace

class PathService::State {
public:
    State(const GridState& grid, const PathServiceOptions& options, Memory* memory)
        : grid_(grid),
          options_(options),
          memory_(memory),
          executor_(options.executor != nullptr ? *options.executor : serial_),
          requests_(memory),
          queue_(memory),
          searchers_(memory),
          active_(memory),
          path_index_(grid.tiles.size(), memory),
          to_recheck_(memory),
          found_(memory),
          events_(memory) {
        for (std::uint32_t i = 0; i < std::min(options.searches, most_searches); ++i) {
            searchers_.acquire();
        }
    }

    Result<PathTicket> request(const PathQuery& query, std::int32_t priority) {
        THRONG_TRY(detail::check_range("searches", options_.searches, 1, most_searches));
        THRONG_TRY(detail::check_range("expansions_a_step", options_.expansions_a_step, 1,
                                       std::numeric_limits<std::int64_t>::max()));
        THRONG_TRY(check_query(grid_, query));
        const Slot slot = requests_.acquire();
        Request& request = requests_[slot];
        request.generation = std::max(request.generation + 1, 1U);
        request.priority = priority;
        request.number = ++requests_made_;
        request.targets.assign(query.any_of.begin(), query.any_of.end());
        request.query = query;
        request.query.any_of = request.targets;
        ++pending_;
        enqueue(slot);
        return PathTicket{slot, request.generation};
    }

    Result<> release(PathTicket ticket) {
        THRONG_TRY(check(ticket));
        free_request(ticket.index);
        return {};
    }

    [[nodiscard]] Result<Path> path(PathTicket ticket) const {
        THRONG_TRY(check_found(ticket));
        return requests_[ticket.index].path;
    }

    Result<> set_progress(PathTicket ticket, std::size_t tile) {
        THRONG_TRY(check_found(ticket));
        Request& request = requests_[ticket.index];
        if (tile >= request.tiles.size()) {
            return detail::invalid(
                "tile", "the path has only " + std::to_string(request.tiles.size()) + " tiles");
        }
        request.progress = tile;
        return {};
    }

    void map_changed(Position at) {
        if (!grid_.tiles.size().contains(at)) return;
        // A tile also matters to the diagonal steps that pass it, and to large movers that cover
        // it.
        const int size = std::ranges::max(grid_.movers, {}, &MoverClass::size).size;
        const int levels = int{grid_.layer({}).terrain().rules().voxel};
        const Box near{at - Position{size, size, levels}, at + Position{1, 1, levels}};
        path_index_.for_each_in(near, [&](Slot slot) {
            if (!std::exchange(requests_[slot].needs_recheck, true)) to_recheck_.push_back(slot);
        });
    }

    std::span<const PathEvent> step() {
        events_.clear();
        recheck_paths();
        found_.clear();
        for (std::int64_t left = options_.expansions_a_step; left > 0 && pending_ > 0;) {
            assign_requests(left);
            parallel_for(
                executor_, active_.size(), 1,
                [&](Batch batch) {
                    for (std::size_t i = batch.begin; i < batch.end; ++i) work(*active_[i]);
                },
                "search paths");
            left = collect();
        }
        sort_by_request(found_);
        for (const Slot slot : found_) {
            requests_[slot].index_handle = path_index_.add(slot, requests_[slot].tiles);
            emit_event(slot, PathEventKind::found);
        }
        return events_;
    }

    [[nodiscard]] std::size_t pending() const { return pending_; }

private:
    [[nodiscard]] Result<> check(PathTicket ticket) const {
        if (ticket.index < requests_.extent() && requests_[ticket.index].stage != Stage::free &&
            requests_[ticket.index].generation == ticket.generation) {
            return {};
        }
        return Error{ErrorCode::not_found, "this ticket has been released, or was never given",
                     "ticket"};
    }

    [[nodiscard]] Result<> check_found(PathTicket ticket) const {
        THRONG_TRY(check(ticket));
        if (requests_[ticket.index].stage == Stage::found) return {};
        return detail::invalid("ticket", "this ticket's path has not been found yet");
    }

    void enqueue(Slot slot) {
        Request& request = requests_[slot];
        request.stage = Stage::queued;
        queue_.push_back({request.priority, request.number, slot});
        std::ranges::push_heap(queue_, {}, &QueueEntry::rank);
    }

    Slot dequeue() {
        std::ranges::pop_heap(queue_, {}, &QueueEntry::rank);
        const Slot slot = queue_.back().slot;
        queue_.pop_back();
        return slot;
    }

    /// Of the next request in the queue, if there is one.
    std::optional<std::int32_t> next_priority() {
        while (!queue_.empty()) {
            const Request& request = requests_[queue_.front().slot];
            if (request.stage == Stage::queued && request.number == queue_.front().number) {
                return request.priority;
            }
            dequeue();
        }
        return std::nullopt;
    }

    void free_request(Slot slot) {
        Request& request = requests_[slot];
        for (Slot i = 0; request.stage == Stage::searching && i < searchers_.extent(); ++i) {
            if (searchers_[i].current == slot) searchers_[i].current = no_slot;
        }
        if (request.stage != Stage::found) --pending_;
        path_index_.remove(std::exchange(request.index_handle, no_slot));
        request.stage = Stage::free;
        requests_.release(slot);
    }

    void emit_event(Slot slot, PathEventKind kind) {
        events_.push_back({{slot, requests_[slot].generation}, kind});
    }

    void sort_by_request(std::span<Slot> slots) const {
        std::ranges::sort(slots, {}, [&](Slot slot) { return requests_[slot].number; });
    }

    [[nodiscard]] bool is_invalidated(const Request& request) const {
        const Terrain& terrain = grid_.layer(request.query.mover).terrain();
        for (std::size_t i = request.progress; i < request.steps.size(); ++i) {
            if (terrain.step(request.tiles[i], request.tiles[i + 1]) != request.steps[i])
                return true;
        }
        return false;
    }

    void recheck_paths() {
        sort_by_request(to_recheck_);
        for (const Slot slot : to_recheck_) {
            requests_[slot].needs_recheck = false;
            if (requests_[slot].stage != Stage::found || !is_invalidated(requests_[slot])) continue;
            emit_event(slot, PathEventKind::invalidated);
            free_request(slot);
        }
        to_recheck_.clear();
    }

    /// The searchers that are at work on the highest priority, with the free ones if that has more.
    /// Returns that priority.
    std::int32_t choose_searchers() {
        const std::optional<std::int32_t> queued = next_priority();
        std::int32_t top = queued.value_or(std::numeric_limits<std::int32_t>::min());
        Searcher* lowest = &searchers_[0];
        const auto priority_at = [&](const Searcher& searcher) {
            return requests_[searcher.current].priority;
        };
        for (Slot i = 0; i < searchers_.extent(); ++i) {
            if (searchers_[i].current == no_slot) continue;
            top = std::max(top, priority_at(searchers_[i]));
            if (lowest->current == no_slot || priority_at(searchers_[i]) < priority_at(*lowest)) {
                lowest = &searchers_[i];
            }
        }
        active_.clear();
        for (const bool is_free : {false, true}) {
            for (Slot i = 0; i < searchers_.extent(); ++i) {
                Searcher& searcher = searchers_[i];
                if (searcher.current == no_slot ? is_free && queued == top
                                                : !is_free && priority_at(searcher) == top) {
                    active_.push_back(&searcher);
                }
            }
        }
        if (active_.empty()) {  // Lower priorities hold every searcher. One starts over.
            enqueue(std::exchange(lowest->current, no_slot));
            active_.push_back(lowest);
        }
        return top;
    }

    /// Shares the budget among the searchers, and assigns them requests in turn.
    void assign_requests(std::int64_t budget) {
        constexpr std::int64_t requests_per_searcher = 32;
        const std::int32_t top = choose_searchers();
        if (std::ssize(active_) > budget) active_.resize(static_cast<std::size_t>(budget));
        // The free searchers first, since a request at a busy one has to wait.
        auto next = static_cast<std::size_t>(std::ranges::count_if(
            active_, [](const Searcher* d) { return d->current != no_slot; }));
        for (std::int64_t left = std::min(budget, requests_per_searcher * std::ssize(active_));
             left > 0 && next_priority() == top; --left) {
            active_[next++ % active_.size()]->assigned.push_back(dequeue());
        }
        std::erase_if(active_, [](const Searcher* d) {
            return d->current == no_slot && d->assigned.empty();
        });
        const std::int64_t searchers = std::ssize(active_);
        for (std::int64_t i = 0; i < searchers; ++i) {
            active_[static_cast<std::size_t>(i)]->allowance =
                budget / searchers + (i < budget % searchers ? 1 : 0);
        }
    }

    void work(Searcher& searcher) {
        PathSearch& search =
            searcher.search ? *searcher.search : searcher.search.emplace(grid_, memory_);
        while (searcher.allowance > 0 &&
               (searcher.current != no_slot || searcher.started < searcher.assigned.size())) {
            if (searcher.current == no_slot) {
                searcher.current = searcher.assigned[searcher.started++];
                requests_[searcher.current].stage = Stage::searching;
                search.begin(requests_[searcher.current].query);
                --searcher.allowance;
            }
            searcher.allowance -= search.resume(searcher.allowance);
            if (!search.is_done()) return;
            store_path(requests_[searcher.current], search.path());
            searcher.finished.push_back(std::exchange(searcher.current, no_slot));
        }
    }

    void store_path(Request& request, const Path& path) const {
        request.tiles.assign(path.tiles.begin(), path.tiles.end());
        grid_.layer(request.query.mover).terrain().list_steps(path.tiles, request.steps);
        request.path = path;
        request.path.tiles = request.tiles;
        request.progress = 0;
        request.stage = Stage::found;
    }

    /// Takes back what the searchers did not start, and returns the budget that they did not use.
    std::int64_t collect() {
        std::int64_t left = 0;
        for (Searcher* searcher : active_) {
            left += searcher->allowance;
            for (const Slot slot : std::span(searcher->assigned).subspan(searcher->started))
                enqueue(slot);
            found_.insert(found_.end(), searcher->finished.begin(), searcher->finished.end());
            pending_ -= searcher->finished.size();
            searcher->assigned.clear();
            searcher->started = 0;
            searcher->finished.clear();
        }
        return left;
    }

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
};

PathService::PathService(const Grid& grid, const PathServiceOptions& options)
    : state_(detail::make_owned<State>(detail::or_default(options.memory), state_of(grid), options,
                                       detail::or_default(options.memory))) {}
PathService::PathService(PathService&&) noexcept = default;
PathService& PathService::operator=(PathService&&) noexcept = default;
PathService::~PathService() = default;

Result<PathTicket> PathService::request(const PathQuery& query, std::int32_t priority) {
    return state_->request(query, priority);
}

Result<> PathService::release(PathTicket ticket) {
    return state_->release(ticket);
}

std::span<const PathEvent> PathService::step() {
    return state_->step();
}

Result<Path> PathService::path(PathTicket ticket) const {
    return state_->path(ticket);
}

Result<> PathService::set_progress(PathTicket ticket, std::size_t tile) {
    return state_->set_progress(ticket, tile);
}

void PathService::map_changed(Position at) {
    state_->map_changed(at);
}

std::size_t PathService::pending() const {
    return state_->pending();
}

}  // namespace throng::nav
