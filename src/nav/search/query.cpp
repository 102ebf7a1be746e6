#include "search/query.hpp"

#include <algorithm>

#include "map/checks.hpp"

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

/// The rim of a disc, which is too thick for a diagonal step to cross, and the tiles in it that a
/// mover may come to from another level or by a link.
template <class Visit>
void for_each_on_rim(const Terrain& terrain, Position centre, int range, Visit visit) {
    const Size size = terrain.size();
    const bool has_inner_entries =
        terrain.rough().count != 0 && (size.levels > 1 || !terrain.links().empty());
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
            if (is_inside && !has_inner_entries) x = centre.x + half_hole;
            if (!is_inside || (has_inner_entries && terrain.is_rough(p))) visit(p);
        }
    }
}

}  // namespace

Result<> check_query(const GridState& grid, const PathQuery& query) {
    const Size size = grid.tiles.size();
    THRONG_TRY(check_on_map("from", size, query.from));
    for (const Position target : targets_of(query)) {
        THRONG_TRY(check_on_map(query.any_of.empty() ? "to" : "any_of", size, target));
    }
    THRONG_TRY(detail::check_range("range", query.range, 0, std::int64_t{2} * max_side));
    if (query.beside && query.range != 0) {
        return detail::invalid("range", "a goal is either beside its target or in range, not both");
    }
    return grid.check(query.mover);
}

bool meets(const MoverLayer& layer, const PathQuery& query, Position target, Position p) {
    return query.beside ? std::ranges::count(layer.stands(true), p - target) != 0
                        : is_within(target, query.range, p);
}

void find_ends(const MoverLayer& layer, const PathQuery& query, std::pmr::vector<Area>& areas,
               std::pmr::vector<Position>& ends) {
    const Area own = layer.areas().area_at(query.from);
    areas.clear();
    ends.clear();
    const auto can_reach = [&](Area area) {
        if (areas.empty()) layer.areas().list_reachable(own, areas);
        return std::ranges::binary_search(areas, area);
    };
    const auto offer = [&](Position p) {
        const Area area =
            layer.terrain().size().contains(p) ? layer.areas().area_at(p) : Area::none;
        if (area == own || (area != Area::none && can_reach(area))) ends.push_back(p);
    };
    for (const Position target : targets_of(query)) {
        if (query.beside) {
            for (const Position stand : layer.stands(true)) offer(target + stand);
        } else if (query.range == 0) {
            offer(target);
        } else {
            for_each_on_rim(layer.terrain(), target, query.range, offer);
        }
    }
    if (ends.empty() && areas.empty()) layer.areas().list_reachable(own, areas);
}

}  // namespace throng::nav
