#include "throng/nav/pursuit.hpp"

#include <algorithm>

#include "closest.hpp"
#include "path_search.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::nav {

Pursuit::Pursuit(const Grid& grid, const PursuitOptions& options)
    : grid_(&state_of(grid)),
      query_{
          .beside = options.beside, .closest = true, .fast = options.fast, .range = options.range},
      tiles_(detail::or_default(options.memory)),
      costs_(detail::or_default(options.memory)),
      closest_(detail::or_default(options.memory)) {}

/// False if the hunter has left its path.
bool Pursuit::follow(Position hunter) {
    if (at_ + 1 < tiles_.size() && tiles_[at_ + 1] == hunter) ++at_;
    return at_ < tiles_.size() && tiles_[at_] == hunter;
}

bool Pursuit::is_still_good(const PathQuery& query, bool can_reach) {
    if (!follow(query.from) || can_reach != reaches_) return false;
    const bool is_edited = std::exchange(revision_, grid_->revision) != grid_->revision;
    for (std::size_t i = at_ + 1; is_edited && i < tiles_.size(); ++i) {
        const std::uint8_t cost = grid_->terrain.step_cost(tiles_[i - 1], tiles_[i]);
        if (cost == 0 || cost > costs_[i]) return false;
    }
    const auto steps_left = static_cast<std::int64_t>(tiles_.size() - 1 - at_);
    const bool is_near_enough = 4 * manhattan(query.to, query_.to) < steps_left;
    if (can_reach) return is_near_enough || (query.to == query_.to && steps_left > 0);
    if (!is_edited && (is_near_enough || query.to == query_.to)) return true;

    // The regions tell without a search whether another tile is closer. An equal one is no reason
    // to move, or the hunter would dither between them.
    find_closest_tiles(grid_->regions, grid_->regions.area_at(query.from), {&query.to, 1},
                       closest_);
    if (!std::ranges::binary_search(closest_, tiles_.back())) return false;
    query_.to = query.to;
    return true;
}

Result<Chase> Pursuit::step(Pathfinder& finder, Position hunter, Position target) {
    PathQuery query = query_;
    query.from = hunter;
    query.to = target;
    THRONG_TRY(check_query(grid_->terrain.size(), query));
    if (!grid_->terrain.is_open(hunter)) return Chase{ChaseState::waiting, hunter};
    if (meets(query, target, hunter)) return Chase{ChaseState::arrived, hunter};

    const bool has_searched = !is_still_good(query, can_reach(*grid_, query));
    if (has_searched) {
        const Result<Path> path = finder.find(query);
        if (!path) return path.error();
        query_ = query;
        tiles_.assign(path->tiles.begin(), path->tiles.end());
        costs_.clear();
        for (const Position tile : tiles_) costs_.push_back(grid_->terrain.cost(tile));
        at_ = 0;
        reaches_ = path->reached;
        revision_ = grid_->revision;
    }
    if (at_ + 1 == tiles_.size()) return Chase{ChaseState::waiting, hunter, has_searched};
    return Chase{reaches_ ? ChaseState::closing : ChaseState::cut_off, tiles_[at_ + 1],
                 has_searched};
}

}  // namespace throng::nav
