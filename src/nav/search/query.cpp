#include "search/query.hpp"

#include <algorithm>

#include "map/checks.hpp"
#include "map/line_of_sight.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::nav {
namespace {

/// Whether a mover at `p` has met the query's goal as far as `target` is concerned.
bool meets(const MoverLayer& layer, const PathQuery& query, Position target, Position p) {
    if (query.beside) return std::ranges::count(layer.stands(true), p - target) != 0;
    if (query.range == 0) return (p == target) != query.away;
    const Terrain& terrain = layer.terrain();
    const bool is_in_range =
        terrain.metric().crow_squared(p, target) <= std::int64_t{query.range} * query.range;
    return query.away ? !is_in_range : is_in_range && can_see(terrain, query.sight, p, target);
}

void list_fields(auto& archive, auto& query) {
    archive(query.from, query.to, query.beside, query.closest, query.fast, query.range, query.mover,
            query.sight, query.away);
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
    if (query.beside && query.away) {
        return detail::invalid("away",
                               "a goal is either beside its target or away from it, not both");
    }
    THRONG_TRY(detail::check_range("sight", static_cast<int>(query.sight), 0,
                                   static_cast<int>(Sight::ignored)));
    if (query.costs != nullptr) THRONG_TRY(check_overlay(query.costs, size));
    return grid.check(query.mover);
}

bool is_met(const MoverLayer& layer, const PathQuery& query, Position p) {
    const auto is_met_for = [&](Position target) { return meets(layer, query, target, p); };
    return query.away ? std::ranges::all_of(targets_of(query), is_met_for)
                      : std::ranges::any_of(targets_of(query), is_met_for);
}

Path path_along(const MoverLayer& layer, const PathQuery& query, std::span<const Position> tiles) {
    const Terrain& terrain = layer.terrain();
    const bool has_diagonals = terrain.rules().diagonals;
    Path path{.tiles = tiles};
    std::int64_t even_steps = 0;
    std::int64_t even_diagonals = 0;
    for (std::size_t i = 1; i < tiles.size(); ++i) {
        if (terrain.is_rough(tiles[i])) {
            const Step step = terrain.links().empty()
                                  ? step_of(terrain.percent(tiles[i]),
                                            terrain.rules().is_diagonal(tiles[i] - tiles[i - 1]))
                                  : terrain.step(tiles[i - 1], tiles[i]);
            (step.diagonal ? path.diagonal_cost : path.straight_cost) += step.cost;
            (step.diagonal ? path.diagonal_discount : path.straight_discount) += step.discount;
        } else {
            ++even_steps;
            even_diagonals += int{tiles[i].x != tiles[i - 1].x} &
                              int{tiles[i].y != tiles[i - 1].y} & int{has_diagonals};
        }
    }
    path.straight_cost += even_steps - even_diagonals;
    path.diagonal_cost += even_diagonals;
    if (query.any_of.size() > 1) {
        const Position end = tiles.back();
        const auto nearest = std::ranges::min_element(query.any_of, {}, [&](Position target) {
            return std::pair(!query.away && !meets(layer, query, target, end),
                             terrain.metric().crow_squared(target, end));
        });
        path.target = static_cast<std::size_t>(nearest - query.any_of.begin());
    }
    return path;
}

void write_query(detail::Writer& out, const PathQuery& query) {
    list_fields(out, query);
    out(query.any_of);
}

PathQuery read_query(detail::Reader& in, std::pmr::vector<Position>& targets) {
    PathQuery query;
    list_fields(in, query);
    in(targets);
    query.any_of = targets;
    return query;
}

}  // namespace throng::nav
