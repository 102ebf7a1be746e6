#include "search/goal_tiles.hpp"

#include <algorithm>
#include <cmath>

#include "search/closest_tiles.hpp"

namespace throng::nav {
namespace {

/// No step between neighbours covers as much as this.
constexpr int rim = 2;

constexpr std::int64_t squared(std::int64_t n) {
    return n * n;
}

/// Rounds down, and gives -1 below 0. The result does not depend on how the hardware rounds.
int square_root(std::int64_t n) {
    if (n < 0) return -1;
    auto root = static_cast<int>(std::sqrt(static_cast<double>(n))) + 1;
    while (squared(root) > n) --root;
    return root;
}

/// The first and last dx, in the row `dy`, of the tiles whose `crow_squared` is at most `most`.
/// If there is none, the first is higher.
std::pair<int, int> row_of_disc(bool is_hex, std::int64_t most, int dy) {
    const int radius = square_root(is_hex ? most : most - squared(dy));
    if (!is_hex) return {-radius, radius};
    if (std::abs(dy) > radius) return {1, -1};
    return {-radius - std::min(dy, 0), radius - std::max(dy, 0)};
}

/// Visits the tiles on the level of `centre` whose `crow_squared` is over `hole` and at most
/// `most`.
template <class Visit>
void for_each_in_ring(const Terrain& terrain, Position centre, std::int64_t hole, std::int64_t most,
                      Visit visit) {
    const Size size = terrain.size();
    const int radius = square_root(most);
    for (int y = std::max(centre.y - radius, 0); y <= std::min(centre.y + radius, size.height - 1);
         ++y) {
        const auto [first, last] = row_of_disc(terrain.rules().is_hex, most, y - centre.y);
        const auto [hole_first, hole_last] =
            row_of_disc(terrain.rules().is_hex, hole, y - centre.y);
        for (int dx = std::max(first, -centre.x); dx <= std::min(last, size.width - 1 - centre.x);
             ++dx) {
            if (dx >= hole_first && dx <= hole_last) {
                dx = hole_last;
            } else {
                visit(Position{centre.x + dx, y, centre.z});
            }
        }
    }
}

/// Offers the tiles that one step can lead to from within the range of a target.
template <class Offer>
void offer_out_of_range(const Terrain& terrain, const PathQuery& query, Offer offer) {
    const std::int64_t inside = squared(query.range);
    for (const Position target : targets_of(query)) {
        const int top = std::min(target.z + query.range + 1, terrain.size().levels - 1);
        for (int z = std::max(target.z - query.range - 1, 0); z <= top; ++z) {
            const std::int64_t height = squared(z - target.z);
            for_each_in_ring(terrain, {target.x, target.y, z}, inside - height,
                             squared(query.range + rim) - height, offer);
        }
    }
    for (const LinkEnd& end : terrain.links().all()) {
        const auto holds_start = [&](Position target) {
            return terrain.metric().crow_squared(end.here, target) <= inside;
        };
        if (end.leaves && std::ranges::any_of(targets_of(query), holds_start)) offer(end.there);
    }
}

}  // namespace

/// Offers the edge of the goal, and the tiles within it that a mover may come to from another level
/// or by a link.
template <class Offer>
void GoalTiles::offer_in_range(const Terrain& terrain, const PathQuery& query, Position target,
                               Offer offer) {
    const bool has_inner_entries = terrain.size().levels > 1 || !terrain.links().empty();
    const auto offer_inner = [&](Position p) {
        if (has_inner_entries && terrain.is_rough(p)) offer(p);
    };
    if (query.sight != Sight::ignored) {
        view_.find(terrain, query.sight, target, query.range);
        for (const Position p : view_.tiles()) view_.is_surrounded(p) ? offer_inner(p) : offer(p);
        return;
    }
    const std::int64_t hole = query.range >= rim ? squared(query.range - rim) : -1;
    for_each_in_ring(terrain, target, hole, squared(query.range), offer);
    if (has_inner_entries) for_each_in_ring(terrain, target, -1, hole, offer_inner);
}

bool GoalTiles::find(const MoverLayer& layer, const PathQuery& query) {
    const Terrain& terrain = layer.terrain();
    const Area own = layer.areas().area_at(query.from);
    areas_.clear();
    tiles_.clear();
    const auto can_reach = [&](Area area) {
        if (areas_.empty()) layer.areas().list_reachable(own, areas_);
        return std::ranges::binary_search(areas_, area);
    };
    const auto offer = [&](Position p) {
        const Area area = terrain.size().contains(p) ? layer.areas().area_at(p) : Area::none;
        if (area == own || (area != Area::none && can_reach(area))) tiles_.push_back(p);
    };
    if (query.away) {
        offer_out_of_range(terrain, query, [&](Position p) {
            if (is_met(layer, query, p)) offer(p);
        });
        return !tiles_.empty();
    }
    for (const Position target : targets_of(query)) {
        if (query.beside) {
            for (const Position stand : layer.stands(true)) offer(target + stand);
        } else if (query.range == 0) {
            offer(target);
        } else {
            offer_in_range(terrain, query, target, offer);
        }
    }
    return !tiles_.empty();
}

void GoalTiles::find_closest(const MoverLayer& layer, const PathQuery& query) {
    layer.areas().list_reachable(layer.areas().area_at(query.from), areas_);
    if (query.away) {
        find_furthest_tiles(layer, areas_, targets_of(query), query.range, tiles_);
    } else {
        find_closest_tiles(layer, areas_, targets_of(query), tiles_);
    }
}

}  // namespace throng::nav
