#include "throng/nav/path_service.hpp"

#include <algorithm>
#include <optional>

#include "path_search.hpp"
#include "path_watch.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng::nav {
namespace {

enum class Stage : std::uint8_t { free, queued, searching, found };

struct Request {
    explicit Request(Memory* memory) : targets(memory), tiles(memory), steps(memory) {}

    std::uint32_t generation = 0;
    Stage stage = Stage::free;
    bool is_suspect = false;
    std::int32_t priority = 0;
    std::uint64_t number = 0;  ///< In the order of requests.
    PathQuery query;
    std::pmr::vector<Position> targets;

    Path path;
    std::pmr::vector<Position> tiles;
    std::pmr::vector<Step> steps;  ///< Between those tiles, when it was found.
    std::size_t progress = 0;
    Slot marks = no_slot;
};

/// A place in the queue. It is void if its request has been released since.
struct Turn {
    std::int32_t priority = 0;
    std::uint64_t number = 0;
    Slot slot = no_slot;

    /// The greatest is next.
    [[nodiscard]] std::pair<std::int32_t, std::uint64_t> rank() const {
        return {priority, ~number};
    }
};

/// One search, and the requests that it is dealt in a round. Which desk gets which request and how
/// much budget depends on the requests alone, and threads only decide when a desk does its work.
struct alignas(detail::cache_line) Desk {
    explicit Desk(Memory* memory) : hand(memory), finished(memory) {}

    std::optional<PathSearch> search;
    Slot current = no_slot;
    std::pmr::vector<Slot> hand;
    std::size_t started = 0;  ///< Of its hand.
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
          desks_(memory),
          active_(memory),
          watch_(grid.tiles.size(), memory),
          suspects_(memory),
          found_(memory),
          events_(memory) {
        for (std::uint32_t i = 0; i < std::min(options.searches, most_searches); ++i) {
            desks_.acquire();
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
        forget(ticket.index);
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
        const int levels = int{grid_.layer({}).terrain().gait().voxel};
        const Box near{at - Position{size, size, levels}, at + Position{1, 1, levels}};
        watch_.for_each_in(near, [&](Slot slot) {
            if (!std::exchange(requests_[slot].is_suspect, true)) suspects_.push_back(slot);
        });
    }

    std::span<const PathEvent> step() {
        events_.clear();
        check_suspects();
        found_.clear();
        for (std::int64_t left = options_.expansions_a_step; left > 0 && pending_ > 0;) {
            deal(left);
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
            requests_[slot].marks = watch_.add(slot, requests_[slot].tiles);
            tell(slot, PathEventKind::found);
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
        std::ranges::push_heap(queue_, {}, &Turn::rank);
    }

    Slot dequeue() {
        std::ranges::pop_heap(queue_, {}, &Turn::rank);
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

    void forget(Slot slot) {
        Request& request = requests_[slot];
        for (Slot i = 0; request.stage == Stage::searching && i < desks_.extent(); ++i) {
            if (desks_[i].current == slot) desks_[i].current = no_slot;
        }
        if (request.stage != Stage::found) --pending_;
        watch_.remove(std::exchange(request.marks, no_slot));
        request.stage = Stage::free;
        requests_.release(slot);
    }

    void tell(Slot slot, PathEventKind kind) {
        events_.push_back({{slot, requests_[slot].generation}, kind});
    }

    void sort_by_request(std::span<Slot> slots) const {
        std::ranges::sort(slots, {}, [&](Slot slot) { return requests_[slot].number; });
    }

    [[nodiscard]] bool is_spoilt(const Request& request) const {
        const Terrain& terrain = grid_.layer(request.query.mover).terrain();
        for (std::size_t i = request.progress; i < request.steps.size(); ++i) {
            if (terrain.step(request.tiles[i], request.tiles[i + 1]) != request.steps[i])
                return true;
        }
        return false;
    }

    void check_suspects() {
        sort_by_request(suspects_);
        for (const Slot slot : suspects_) {
            requests_[slot].is_suspect = false;
            if (requests_[slot].stage != Stage::found || !is_spoilt(requests_[slot])) continue;
            tell(slot, PathEventKind::invalidated);
            forget(slot);
        }
        suspects_.clear();
    }

    /// The desks that are at work on the highest priority, with the free ones if that has more.
    /// Returns that priority.
    std::int32_t choose_desks() {
        const std::optional<std::int32_t> queued = next_priority();
        std::int32_t top = queued.value_or(std::numeric_limits<std::int32_t>::min());
        Desk* lowest = &desks_[0];
        const auto priority_at = [&](const Desk& desk) { return requests_[desk.current].priority; };
        for (Slot i = 0; i < desks_.extent(); ++i) {
            if (desks_[i].current == no_slot) continue;
            top = std::max(top, priority_at(desks_[i]));
            if (lowest->current == no_slot || priority_at(desks_[i]) < priority_at(*lowest)) {
                lowest = &desks_[i];
            }
        }
        active_.clear();
        for (const bool is_free : {false, true}) {
            for (Slot i = 0; i < desks_.extent(); ++i) {
                Desk& desk = desks_[i];
                if (desk.current == no_slot ? is_free && queued == top
                                            : !is_free && priority_at(desk) == top) {
                    active_.push_back(&desk);
                }
            }
        }
        if (active_.empty()) {  // Searches of lower priorities hold every desk. One starts over.
            enqueue(std::exchange(lowest->current, no_slot));
            active_.push_back(lowest);
        }
        return top;
    }

    /// Shares the budget among the desks, and deals them requests in turn.
    void deal(std::int64_t budget) {
        constexpr std::int64_t hand_size = 32;
        const std::int32_t top = choose_desks();
        if (std::ssize(active_) > budget) active_.resize(static_cast<std::size_t>(budget));
        // The free desks first, since a request at a busy one has to wait.
        auto next = static_cast<std::size_t>(
            std::ranges::count_if(active_, [](const Desk* d) { return d->current != no_slot; }));
        for (std::int64_t left = std::min(budget, hand_size * std::ssize(active_));
             left > 0 && next_priority() == top; --left) {
            active_[next++ % active_.size()]->hand.push_back(dequeue());
        }
        std::erase_if(active_,
                      [](const Desk* d) { return d->current == no_slot && d->hand.empty(); });
        const std::int64_t desks = std::ssize(active_);
        for (std::int64_t i = 0; i < desks; ++i) {
            active_[static_cast<std::size_t>(i)]->allowance =
                budget / desks + (i < budget % desks ? 1 : 0);
        }
    }

    void work(Desk& desk) {
        PathSearch& search = desk.search ? *desk.search : desk.search.emplace(grid_, memory_);
        while (desk.allowance > 0 && (desk.current != no_slot || desk.started < desk.hand.size())) {
            if (desk.current == no_slot) {
                desk.current = desk.hand[desk.started++];
                requests_[desk.current].stage = Stage::searching;
                search.begin(requests_[desk.current].query);
                --desk.allowance;
            }
            desk.allowance -= search.resume(desk.allowance);
            if (!search.is_done()) return;
            keep(requests_[desk.current], search.path());
            desk.finished.push_back(std::exchange(desk.current, no_slot));
        }
    }

    void keep(Request& request, const Path& path) const {
        request.tiles.assign(path.tiles.begin(), path.tiles.end());
        grid_.layer(request.query.mover).terrain().list_steps(path.tiles, request.steps);
        request.path = path;
        request.path.tiles = request.tiles;
        request.progress = 0;
        request.stage = Stage::found;
    }

    /// Takes back what the desks did not start, and returns the budget that they did not use.
    std::int64_t collect() {
        std::int64_t left = 0;
        for (Desk* desk : active_) {
            left += desk->allowance;
            for (const Slot slot : std::span(desk->hand).subspan(desk->started)) enqueue(slot);
            found_.insert(found_.end(), desk->finished.begin(), desk->finished.end());
            pending_ -= desk->finished.size();
            desk->hand.clear();
            desk->started = 0;
            desk->finished.clear();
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
    std::pmr::vector<Turn> queue_;
    detail::Pool<Desk> desks_;
    std::pmr::vector<Desk*> active_;  ///< In a round: the busy ones, and then the free ones.
    PathWatch watch_;
    std::pmr::vector<Slot> suspects_;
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
