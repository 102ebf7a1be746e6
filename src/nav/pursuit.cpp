#include "throng/nav/pursuit.hpp"

#include <algorithm>

#include "search/closest_tiles.hpp"
#include "search/query.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::nav {

Pursuit::Pursuit(const Grid& grid, const PursuitOptions& options)
    : grid_(&state_of(grid)),
      query_{.beside = options.beside,
             .closest = true,
             .fast = options.fast,
             .range = options.range,
             .mover = options.mover},
      tiles_(detail::or_default(options.memory)),
      steps_(detail::or_default(options.memory)),
      areas_(detail::or_default(options.memory)),
      ends_(detail::or_default(options.memory)) {}

/// False if the hunter has left its path.
bool Pursuit::follow(Position hunter) {
    if (at_ + 1 < tiles_.size() && tiles_[at_ + 1] == hunter) ++at_;
    return at_ < tiles_.size() && tiles_[at_] == hunter;
}

bool Pursuit::is_still_good(const PathQuery& query) {
    const MoverLayer& layer = grid_->layer(query.mover);
    find_ends(layer, query, areas_, ends_);
    const bool can_reach = !ends_.empty();
    if (!follow(query.from) || can_reach != reaches_) return false;
    const bool is_edited = std::exchange(revision_, grid_->revision) != grid_->revision;
    for (std::size_t i = at_; is_edited && i < steps_.size(); ++i) {
        const Cost cost = cost_of(layer.terrain().step(tiles_[i], tiles_[i + 1]));
        if (cost == 0 || cost > cost_of(steps_[i])) return false;
    }
    // There may be no way back from another area, so an old path is not good enough to go there.
    const AreaMap& areas = layer.areas();
    if (at_ < steps_.size() && (query.to != query_.to || searched_at_ != revision_) &&
        areas.area_at(tiles_[at_]) != areas.area_at(tiles_[at_ + 1])) {
        return false;
    }
    const auto steps_left = static_cast<std::int64_t>(tiles_.size() - 1 - at_);
    const bool is_near_enough = 4 * manhattan(query.to, query_.to) < steps_left;
    if (can_reach) return is_near_enough || (query.to == query_.to && steps_left > 0);
    if (!is_edited && (is_near_enough || query.to == query_.to)) return true;

    // The regions tell without a search whether another tile is closer. An equal one is no reason
    // to move, or the hunter would dither between them.
    find_closest_tiles(layer, areas_, {&query.to, 1}, ends_);
    if (!std::ranges::binary_search(ends_, tiles_.back())) return false;
    query_.to = query.to;
    return true;
}

Result<Chase> Pursuit::step(Pathfinder& finder, Position hunter, Position target) {
    PathQuery query = query_;
    query.from = hunter;
    query.to = target;
    THRONG_TRY(check_query(*grid_, query));
    const MoverLayer& layer = grid_->layer(query.mover);
    if (!layer.terrain().is_open(hunter)) return Chase{ChaseState::waiting, hunter};
    if (meets(layer, query, target, hunter)) return Chase{ChaseState::arrived, hunter};

    const bool has_searched = !is_still_good(query);
    if (has_searched) {
        const Result<Path> path = finder.find(query);
        if (!path) return path.error();
        query_ = query;
        tiles_.assign(path->tiles.begin(), path->tiles.end());
        layer.terrain().list_steps(tiles_, steps_);
        at_ = 0;
        reaches_ = path->reached;
        revision_ = searched_at_ = grid_->revision;
    }
    if (at_ + 1 == tiles_.size()) return Chase{ChaseState::waiting, hunter, has_searched};
    return Chase{reaches_ ? ChaseState::closing : ChaseState::cut_off, tiles_[at_ + 1],
                 has_searched};
}

}  // namespace throng::nav
