#include "search/avoiding_search.hpp"

#include "search/query.hpp"

namespace throng::nav {

Path AvoidingSearch::run(const PathQuery& query, FunctionRef<bool(Position)> avoids,
                         std::int64_t most_expansions) {
    constexpr Cost on_the_way_out = 4;
    constexpr std::int64_t head_start = 64;
    const MoverLayer& layer = grid_.layer(query.mover);
    const Terrain& terrain = layer.terrain();
    tiles_.assign(1, query.from);
    if (!terrain.is_open(query.from)) return {.tiles = tiles_};

    const auto is_met = [&](Position target) { return meets(layer, query, target, query.from); };
    if (std::ranges::any_of(targets_of(query), is_met)) return {.reached = true, .tiles = tiles_};

    find_ends(layer, query, areas_, ends_);
    std::erase_if(ends_, avoids);
    if (ends_.empty()) return {.tiles = tiles_};
    std::ranges::sort(ends_);
    const auto estimate = [&](Position p) {
        Cost least = std::numeric_limits<Cost>::max();
        for (const Position end : ends_) least = std::min(least, terrain.metric().between(p, end));
        return least;
    };

    nodes_.start();
    nodes_.offer(query.from, 0, detail::no_slot, estimate);
    flood_.clear();
    // From a start among the avoided tiles, the way may lead through them.
    Flood flood = avoids(query.from) ? Flood::has_met : Flood::goes_on;
    for (std::int64_t expansions = 0;; ++expansions) {
        if (flood == Flood::goes_on && expansions >= head_start)
            flood = flood_from_ends(terrain, avoids);
        if (flood == Flood::is_shut_in) return {.tiles = tiles_, .expansions = expansions};
        const NodeStore::NodeId id = nodes_.take_best();
        if (id == detail::no_slot || expansions >= most_expansions) {
            return {.gave_up = id != detail::no_slot, .tiles = tiles_, .expansions = expansions};
        }
        const Position here = nodes_.position(id);
        if (std::ranges::binary_search(ends_, here)) return trace(terrain, id, expansions);

        const Cost so_far = nodes_[id].cost;
        terrain.for_each_step(here, false, [&](Position next, Cost step) {
            if (!avoids(next)) {
                nodes_.offer(next, so_far + step, id, estimate);
            } else if (avoids(here)) {
                nodes_.offer(next, so_far + on_the_way_out * step, id, estimate);
            }
        });
    }
}

/// Floods back from the ends by one more tile. If they lie in a pocket, that shows much sooner than
/// by searching all that is outside it.
AvoidingSearch::Flood AvoidingSearch::flood_from_ends(const Terrain& terrain,
                                                      FunctionRef<bool(Position)> avoids) {
    const auto add = [&](Position p) {
        if (flooded_.mark(p)) flood_.push_back(p);
    };
    if (flood_.empty()) {
        flooded_.start();
        next_to_flood_ = 0;
        std::ranges::for_each(ends_, add);
    }
    if (next_to_flood_ == flood_.size()) return Flood::is_shut_in;
    const Position here = flood_[next_to_flood_++];
    if (nodes_.find(here) != nullptr) return Flood::has_met;
    terrain.for_each_step(here, true, [&](Position before, Cost) {
        if (!avoids(before)) add(before);
    });
    return Flood::goes_on;
}

Path AvoidingSearch::trace(const Terrain& terrain, NodeStore::NodeId end, std::int64_t expansions) {
    tiles_.clear();
    for (NodeStore::NodeId id = end; id != detail::no_slot; id = nodes_[id].parent)
        tiles_.push_back(nodes_.position(id));
    std::ranges::reverse(tiles_);
    Path path{.reached = true, .tiles = tiles_, .expansions = expansions};
    for (std::size_t i = 1; i < tiles_.size(); ++i) {
        const Step step = terrain.step(tiles_[i - 1], tiles_[i]);
        (step.diagonal ? path.diagonal_cost : path.straight_cost) += step.cost;
    }
    return path;
}

}  // namespace throng::nav
