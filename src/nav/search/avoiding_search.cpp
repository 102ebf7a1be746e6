#include "search/avoiding_search.hpp"

#include "search/road_heuristic.hpp"

namespace throng::nav {

Path AvoidingSearch::run(const PathQuery& query, FunctionRef<bool(Position)> avoids,
                         std::int64_t most_expansions) {
    constexpr Cost on_the_way_out = 4;
    constexpr std::int64_t head_start = 64;
    const MoverLayer& layer = grid_.layer(query.mover);
    const Terrain& terrain = layer.terrain();
    tiles_.assign(1, query.from);
    if (!terrain.is_open(query.from)) return {.tiles = tiles_};

    if (is_met(layer, query, query.from)) return {.reached = true, .tiles = tiles_};

    ends_.find(layer, query);
    std::pmr::vector<Position>& ends = ends_.tiles();
    std::erase_if(ends, avoids);
    if (ends.empty()) return {.tiles = tiles_};
    std::ranges::sort(ends);
    const auto plain = [&](Position p) {
        Cost least = std::numeric_limits<Cost>::max();
        for (const Position end : ends) least = std::min(least, terrain.metric().between(p, end));
        return least;
    };
    const RoadHeuristic roads(terrain, bounds_of(ends), plain(query.from));
    const auto estimate = [&](Position p) { return roads.lower(plain(p)); };
    const CostedMap map(terrain, query.costs);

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
        if (std::ranges::binary_search(ends, here)) return trace(query, id, expansions);

        const Cost so_far = nodes_[id].cost;
        map.for_each_step(here, false, [&](Position next, Cost step) {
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
        std::ranges::for_each(ends_.tiles(), add);
    }
    if (next_to_flood_ == flood_.size()) return Flood::is_shut_in;
    const Position here = flood_[next_to_flood_++];
    if (nodes_.find(here) != nullptr) return Flood::has_met;
    terrain.for_each_step(here, true, [&](Position before, Cost) {
        if (!avoids(before)) add(before);
    });
    return Flood::goes_on;
}

Path AvoidingSearch::trace(const PathQuery& query, NodeStore::NodeId end, std::int64_t expansions) {
    tiles_.clear();
    for (NodeStore::NodeId id = end; id != detail::no_slot; id = nodes_[id].parent)
        tiles_.push_back(nodes_.position(id));
    std::ranges::reverse(tiles_);
    Path path = path_along(grid_.layer(query.mover), query, tiles_);
    path.reached = true;
    path.expansions = expansions;
    return path;
}

}  // namespace throng::nav
