#include "path_search.hpp"

#include <algorithm>

#include "closest.hpp"
#include "direct_path.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::nav {
namespace {

bool is_within(Position centre, std::int64_t range, Position p) {
    return p.z == centre.z && distance_squared(p, centre) <= range * range;
}

/// How far the row `dy` of a disc reaches from its middle, or -1. `guess` is that of a row nearby.
int half_width_of(int radius, int dy, int guess) {
    const auto is_in = [&](int dx) { return radius >= 0 && is_within({}, radius, {dx, dy}); };
    while (is_in(guess + 1)) ++guess;
    while (guess >= 0 && !is_in(guess)) --guess;
    return guess;
}

/// The rim of a disc, which is too thick for a diagonal step to cross, and the ladders in it.
template <class Visit>
bool any_on_rim(const Terrain& terrain, Position centre, int range, Visit visit) {
    const Size size = terrain.size();
    const bool has_ladders = size.levels > 1 && terrain.has_rough();
    int half_width = 0;
    int half_hole = -1;
    const int last_row = std::min(centre.y + range, size.height - 1);
    for (int y = std::max(centre.y - range, 0); y <= last_row; ++y) {
        half_width = half_width_of(range, y - centre.y, half_width);
        half_hole = half_width_of(range - 2, y - centre.y, half_hole);
        const int last = std::min(centre.x + half_width, size.width - 1);
        for (int x = std::max(centre.x - half_width, 0); x <= last; ++x) {
            const Position p{x, y, centre.z};
            const bool is_inside = std::abs(x - centre.x) <= half_hole;
            if (is_inside && !has_ladders) x = centre.x + half_hole;
            if ((!is_inside || terrain.is_ladder(p)) && visit(p)) return true;
        }
    }
    return false;
}

/// Calls `visit` with the open tiles by which a mover from outside can first meet the goal, until
/// it returns true, and says whether it did.
template <class Visit>
bool any_entrance(const Terrain& terrain, const PathQuery& query, Position target, Visit visit) {
    const auto offer = [&](Position p) { return terrain.is_open(p) && visit(p); };
    if (query.beside) {
        return std::ranges::any_of(detail::sides, [&](Position s) { return offer(target + s); });
    }
    return query.range == 0 ? offer(target) : any_on_rim(terrain, target, query.range, offer);
}

}  // namespace

Result<> check_query(Size size, const PathQuery& query) {
    const auto check = [&](const char* field, Position at) -> Result<> {
        if (size.contains(at)) return {};
        return detail::invalid(field, check_position(size, at).error().message);
    };
    THRONG_TRY(check("from", query.from));
    for (const Position target : targets_of(query)) {
        THRONG_TRY(check(query.any_of.empty() ? "to" : "any_of", target));
    }
    THRONG_TRY(detail::check_range("range", query.range, 0, std::int64_t{2} * max_side));
    if (query.beside && query.range != 0) {
        return detail::invalid("range", "a goal is either beside its target or in range, not both");
    }
    return {};
}

bool meets(const PathQuery& query, Position target, Position p) {
    return query.beside ? p.z == target.z && manhattan(p, target) == 1
                        : is_within(target, query.range, p);
}

bool can_reach(const GridState& grid, const PathQuery& query) {
    const Area area = grid.regions.area_at(query.from);
    const auto is_in_area = [&](Position p) { return grid.regions.area_at(p) == area; };
    return area != Area::none && std::ranges::any_of(targets_of(query), [&](Position target) {
               return meets(query, target, query.from) ||
                      any_entrance(grid.terrain, query, target, is_in_area);
           });
}

bool is_walkable(const Terrain& terrain, std::span<const Position> tiles) {
    const auto is_blocked = [&](Position a, Position b) { return !terrain.can_step(a, b - a); };
    return terrain.is_open(tiles.front()) &&
           std::ranges::adjacent_find(tiles, is_blocked) == tiles.end();
}

Path measure(const Terrain& terrain, std::span<const Position> tiles) {
    Path path{.tiles = tiles};
    for (std::size_t i = 1; i < tiles.size(); ++i) {
        const bool diagonal = tiles[i].x != tiles[i - 1].x && tiles[i].y != tiles[i - 1].y;
        (diagonal ? path.diagonal_cost : path.straight_cost) += terrain.cost(tiles[i]);
    }
    return path;
}

PathSearch::PathSearch(const GridState& grid, Memory* memory)
    : grid_(grid), search_(grid.terrain, memory), tiles_(memory), ends_(memory) {}

void PathSearch::begin(const PathQuery& query) {
    query_ = query;
    expansions_ = 0;
    start();
}

void PathSearch::start() {
    const Terrain& terrain = grid_.terrain;
    const Position from = query_.from;
    const std::span<const Position> targets = targets_of(query_);
    const Goal simple_goal{targets[0], query_.beside};
    const bool is_simple = targets.size() == 1 && query_.range == 0;
    revision_ = grid_.revision;
    is_done_ = true;
    reaches_ = terrain.is_open(from);
    if (reaches_ && is_simple && find_direct_path(terrain, from, simple_goal, tiles_)) return;
    tiles_.assign(1, from);
    const auto is_met = [&](Position target) { return meets(query_, target, from); };
    if (!reaches_ || std::ranges::any_of(targets, is_met)) return;

    const Area area = grid_.regions.area_at(from);
    ends_.clear();
    for (const Position target : targets) {
        any_entrance(terrain, query_, target, [&](Position p) {
            if (grid_.regions.area_at(p) == area) ends_.push_back(p);
            return false;
        });
    }
    reaches_ = !ends_.empty();
    if (!reaches_ && query_.closest) find_closest_tiles(grid_.regions, area, targets, ends_);
    if (ends_.empty() || std::ranges::find(ends_, from) != ends_.end()) return;

    is_done_ = false;
    if (reaches_ && is_simple) {
        search_.begin(from, simple_goal, query_.fast);
    } else {
        search_.begin_backwards(from, ends_, query_.fast);
    }
}

std::int64_t PathSearch::resume(std::int64_t expansions) {
    std::int64_t left = expansions;
    while (!is_done_ && left > 0) {
        const JumpSearch::Outcome outcome = search_.resume(left, tiles_);
        if (outcome == JumpSearch::Outcome::unfinished) break;
        const bool is_found = outcome == JumpSearch::Outcome::found;
        if (revision_ == grid_.revision) {
            if (!is_found) detail::misuse("the grid was edited during a search");
            is_done_ = true;
        } else if (is_found && is_walkable(grid_.terrain, tiles_) &&
                   reaches_ == can_reach(grid_, query_)) {
            is_done_ = true;
        } else {
            start();
        }
    }
    expansions_ += expansions - left;
    return expansions - left;
}

Path PathSearch::path() const {
    Path path = measure(grid_.terrain, tiles_);
    path.reached = reaches_;
    path.expansions = expansions_;
    if (query_.any_of.size() > 1) {
        const Position end = tiles_.back();
        const auto nearest = std::ranges::min_element(query_.any_of, {}, [&](Position target) {
            return std::pair(!meets(query_, target, end), distance_squared(target, end));
        });
        path.target = static_cast<std::size_t>(nearest - query_.any_of.begin());
    }
    return path;
}

}  // namespace throng::nav
