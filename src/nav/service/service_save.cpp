// A PathService as bytes. The queue and the index of paths are worked out again.
#include "map/saved_size.hpp"
#include "service/service_state.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::nav {

static void fields(auto& archive, Step& step) {
    archive(step.cost, step.diagonal, step.discount);
}

namespace {

constexpr std::uint32_t service_format = 1;

void list_figures(auto& archive, auto& path) {
    archive(path.reached, path.straight_cost, path.diagonal_cost, path.straight_discount,
            path.diagonal_discount, path.expansions, path.target);
}

}  // namespace

Result<std::string> PathService::save(std::span<const CostOverlay* const> overlays) const {
    return state_->save(overlays);
}

Result<PathService> PathService::load(const Grid& grid, std::string_view saved,
                                      PathServiceOptions options,
                                      std::span<const CostOverlay* const> overlays) {
    detail::Reader in(saved);
    THRONG_TRY(in.open("path service", service_format));
    THRONG_TRY(read_size(in, grid.size()));
    const auto hash = in.get<std::uint64_t>();
    if (in.ok() && hash != grid.hash()) return another_map();
    in(options.expansions_a_step, options.searches);
    PathService service(grid, options);
    THRONG_TRY(service.state_->load(in, overlays));
    THRONG_TRY(in.close());
    return service;
}

Result<std::string> PathService::State::save(std::span<const CostOverlay* const> overlays) const {
    detail::Writer out("path service", service_format, memory_);
    write_size(out, grid_.tiles.size());
    out(grid_.hash(), options_.expansions_a_step, options_.searches, requests_made_);
    out.slots(requests_);
    for (Slot slot = 0; slot < requests_.extent(); ++slot) {
        const Request& request = requests_[slot];
        out(request.generation);
        if (request.stage == RequestStage::free) continue;
        save_request(out, request);
        const auto overlay = std::ranges::find(overlays, request.query.costs);
        if (request.query.costs != nullptr && overlay == overlays.end()) {
            return detail::invalid("overlays",
                                   "a request uses a cost overlay that is not in 'overlays'");
        }
        out(request.query.costs != nullptr ? static_cast<Slot>(overlay - overlays.begin()) + 1 : 0);
    }
    for (Slot i = 0; i < searchers_.extent(); ++i) {
        const Searcher& searcher = searchers_[i];
        out(searcher.current + 1);  // `no_slot` wraps to 0.
        if (searcher.current != no_slot && searcher.search) searcher.search->save(out);
    }
    return out.seal();
}

Result<> PathService::State::load(detail::Reader& in,
                                  std::span<const CostOverlay* const> overlays) {
    in(requests_made_);
    const std::vector<bool> is_used = in.slots(requests_);
    for (Slot slot = 0; slot < requests_.extent() && in.ok(); ++slot) {
        in(requests_[slot].generation);
        if (!is_used[slot]) continue;
        load_request(in, slot);
        const auto overlay = in.get<Slot>();
        if (overlay == 0) continue;
        if (overlay > overlays.size() || overlays[overlay - 1] == nullptr) {
            return detail::invalid("overlays", "a saved request uses the cost overlay at index " +
                                                   std::to_string(overlay - 1) +
                                                   ", and 'overlays' has none there");
        }
        THRONG_TRY(check_overlay(overlays[overlay - 1], grid_.tiles.size()));
        requests_[slot].query.costs = overlays[overlay - 1];
    }
    in.expect(pending_ == 0 || (searchers_.extent() > 0 && options_.expansions_a_step > 0));
    for (Slot i = 0; i < searchers_.extent() && in.ok(); ++i) {
        const Slot slot = in.below(std::size_t{requests_.extent()} + 1) - 1;
        if (slot == no_slot || !in.expect(requests_[slot].stage == RequestStage::queued)) continue;
        requests_[slot].stage = RequestStage::searching;
        searchers_[i].current = slot;
        searchers_[i].search.emplace(grid_, memory_).load(in, requests_[slot].query);
    }
    for (Slot slot = 0; slot < requests_.extent(); ++slot) {
        if (requests_[slot].stage == RequestStage::queued) enqueue(slot);
    }
    return {};
}

void PathService::State::save_request(detail::Writer& out, const Request& request) {
    const bool is_found = request.stage == RequestStage::found;
    out(request.priority, request.number, is_found);
    write_query(out, request.query);
    if (!is_found) return;
    list_figures(out, request.path);
    out(request.tiles, request.steps, request.progress, request.needs_recheck);
}

void PathService::State::load_request(detail::Reader& in, Slot slot) {
    Request& request = requests_[slot];
    in(request.priority, request.number);
    const auto is_found = in.get<bool>();
    request.query = read_query(in, request.targets);
    if (!in.expect(static_cast<bool>(check_query(grid_, request.query)))) return;
    if (!is_found) {
        ++pending_;
        request.stage = RequestStage::queued;
        return;
    }
    request.stage = RequestStage::found;
    list_figures(in, request.path);
    read_tiles(in, grid_.tiles.size(), request.tiles);
    in(request.steps, request.progress, request.needs_recheck);
    request.path.tiles = request.tiles;
    if (!in.expect(in.ok() && request.steps.size() + 1 == request.tiles.size() &&
                   request.progress < request.tiles.size() &&
                   request.path.target < targets_of(request.query).size())) {
        return;
    }
    index_path(slot);
    if (request.needs_recheck) to_recheck_.push_back(slot);
}

}  // namespace throng::nav
