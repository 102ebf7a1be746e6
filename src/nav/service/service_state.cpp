#include "service/service_state.hpp"

#include <algorithm>

#include "map/line_of_sight.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng::nav {

PathService::State::State(const GridState& grid, const PathServiceOptions& options, Memory* memory)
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
      events_(memory),
      watched_(memory) {
    for (std::uint32_t i = 0; i < std::min(options.searches, most_searches); ++i) {
        searchers_.acquire();
    }
}

Result<PathTicket> PathService::State::request(const PathQuery& query, std::int32_t priority) {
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

Result<> PathService::State::release(PathTicket ticket) {
    THRONG_TRY(check(ticket));
    free_request(ticket.index);
    return {};
}

Result<Path> PathService::State::path(PathTicket ticket) const {
    THRONG_TRY(check_found(ticket));
    return requests_[ticket.index].path;
}

Result<> PathService::State::set_progress(PathTicket ticket, std::size_t tile) {
    THRONG_TRY(check_found(ticket));
    Request& request = requests_[ticket.index];
    if (tile >= request.tiles.size()) {
        return detail::invalid(
            "tile", "the path has only " + std::to_string(request.tiles.size()) + " tiles");
    }
    request.progress = tile;
    return {};
}

void PathService::State::map_changed(Position at) {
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

std::span<const PathEvent> PathService::State::step() {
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
        index_path(slot);
        emit_event(slot, PathEventKind::found);
    }
    return events_;
}

Result<> PathService::State::check(PathTicket ticket) const {
    if (ticket.index < requests_.extent() && requests_[ticket.index].stage != RequestStage::free &&
        requests_[ticket.index].generation == ticket.generation) {
        return {};
    }
    return Error{ErrorCode::not_found, "this ticket has been released, or was never given",
                 "ticket"};
}

Result<> PathService::State::check_found(PathTicket ticket) const {
    THRONG_TRY(check(ticket));
    if (requests_[ticket.index].stage == RequestStage::found) return {};
    return detail::invalid("ticket", "this ticket's path has not been found yet");
}

void PathService::State::enqueue(Slot slot) {
    Request& request = requests_[slot];
    request.stage = RequestStage::queued;
    queue_.push_back({request.priority, request.number, slot});
    std::ranges::push_heap(queue_, {}, &QueueEntry::rank);
}

Slot PathService::State::dequeue() {
    std::ranges::pop_heap(queue_, {}, &QueueEntry::rank);
    const Slot slot = queue_.back().slot;
    queue_.pop_back();
    return slot;
}

std::optional<std::int32_t> PathService::State::next_priority() {
    while (!queue_.empty()) {
        const Request& request = requests_[queue_.front().slot];
        if (request.stage == RequestStage::queued && request.number == queue_.front().number) {
            return request.priority;
        }
        dequeue();
    }
    return std::nullopt;
}

void PathService::State::free_request(Slot slot) {
    Request& request = requests_[slot];
    for (Slot i = 0; request.stage == RequestStage::searching && i < searchers_.extent(); ++i) {
        if (searchers_[i].current == slot) searchers_[i].current = no_slot;
    }
    if (request.stage != RequestStage::found) --pending_;
    path_index_.remove(std::exchange(request.index_handle, no_slot));
    request.stage = RequestStage::free;
    requests_.release(slot);
}

void PathService::State::emit_event(Slot slot, PathEventKind kind) {
    events_.push_back({{slot, requests_[slot].generation}, kind});
}

void PathService::State::sort_by_request(std::span<Slot> slots) const {
    std::ranges::sort(slots, {}, [&](Slot slot) { return requests_[slot].number; });
}

bool PathService::State::is_invalidated(const Request& request) const {
    const Terrain& terrain = grid_.layer(request.query.mover).terrain();
    for (std::size_t i = request.progress; i < request.steps.size(); ++i) {
        if (terrain.step(request.tiles[i], request.tiles[i + 1]) != request.steps[i]) return true;
    }
    return request.path.reached && needs_sight(request.query) &&
           !is_met(grid_.layer(request.query.mover), request.query, request.tiles.back());
}

void PathService::State::index_path(Slot slot) {
    Request& request = requests_[slot];
    std::span<const Position> tiles = request.tiles;
    if (request.path.reached && needs_sight(request.query)) {
        const Position target = targets_of(request.query)[request.path.target];
        const Position end = tiles.back();
        watched_ = request.tiles;
        all_between(grid_.layer(request.query.mover).terrain().rules(), end,
                    {target.x, target.y, end.z}, [&](Position p, bool /*is_grazed*/) {
                        if (grid_.tiles.size().contains(p)) watched_.push_back(p);
                        return true;
                    });
        tiles = watched_;
    }
    request.index_handle = path_index_.add(slot, tiles);
}

void PathService::State::recheck_paths() {
    sort_by_request(to_recheck_);
    for (const Slot slot : to_recheck_) {
        requests_[slot].needs_recheck = false;
        if (requests_[slot].stage != RequestStage::found || !is_invalidated(requests_[slot]))
            continue;
        emit_event(slot, PathEventKind::invalidated);
        free_request(slot);
    }
    to_recheck_.clear();
}

std::int32_t PathService::State::choose_searchers() {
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

void PathService::State::assign_requests(std::int64_t budget) {
    constexpr std::int64_t requests_per_searcher = 32;
    const std::int32_t top = choose_searchers();
    if (std::ssize(active_) > budget) active_.resize(static_cast<std::size_t>(budget));
    // The free searchers first, since a request at a busy one has to wait.
    auto next = static_cast<std::size_t>(
        std::ranges::count_if(active_, [](const Searcher* d) { return d->current != no_slot; }));
    for (std::int64_t left = std::min(budget, requests_per_searcher * std::ssize(active_));
         left > 0 && next_priority() == top; --left) {
        active_[next++ % active_.size()]->assigned.push_back(dequeue());
    }
    std::erase_if(active_,
                  [](const Searcher* d) { return d->current == no_slot && d->assigned.empty(); });
    const std::int64_t searchers = std::ssize(active_);
    for (std::int64_t i = 0; i < searchers; ++i) {
        active_[static_cast<std::size_t>(i)]->allowance =
            budget / searchers + (i < budget % searchers ? 1 : 0);
    }
}

void PathService::State::work(Searcher& searcher) {
    PathSearch& search =
        searcher.search ? *searcher.search : searcher.search.emplace(grid_, memory_);
    while (searcher.allowance > 0 &&
           (searcher.current != no_slot || searcher.started < searcher.assigned.size())) {
        if (searcher.current == no_slot) {
            searcher.current = searcher.assigned[searcher.started++];
            requests_[searcher.current].stage = RequestStage::searching;
            search.begin(requests_[searcher.current].query);
            --searcher.allowance;
        }
        searcher.allowance -= search.resume(searcher.allowance);
        if (!search.is_done()) return;
        store_path(requests_[searcher.current], search.path());
        searcher.finished.push_back(std::exchange(searcher.current, no_slot));
    }
}

void PathService::State::store_path(Request& request, const Path& path) const {
    request.tiles.assign(path.tiles.begin(), path.tiles.end());
    grid_.layer(request.query.mover).terrain().list_steps(path.tiles, request.steps);
    request.path = path;
    request.path.tiles = request.tiles;
    request.progress = 0;
    request.query.costs = nullptr;  // The game may now destroy it.
    request.stage = RequestStage::found;
}

std::int64_t PathService::State::collect() {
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

}  // namespace throng::nav
