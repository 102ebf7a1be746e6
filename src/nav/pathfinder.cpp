#include "throng/nav/pathfinder.hpp"

#include <numbers>

#include "layer/trial_edit.hpp"
#include "map/checks.hpp"
#include "map/line_of_sight.hpp"
#include "search/avoiding_search.hpp"
#include "search/path_search.hpp"

namespace throng::nav {

double Path::length() const {
    const auto steps = [](std::int64_t cost, std::int64_t discount) {
        return static_cast<double>(cost * even_percent - discount) / even_percent;
    };
    return steps(straight_cost, straight_discount) +
           steps(diagonal_cost, diagonal_discount) * std::numbers::sqrt2;
}

struct Pathfinder::Scratch {
    Scratch(const GridState& state, Memory* memory)
        : grid(state),
          search(state, memory),
          trial_edit(memory),
          goal_tiles(memory),
          corners(memory) {}

    const GridState& grid;
    PathSearch search;
    TrialEdit trial_edit;
    GoalTiles goal_tiles;                    ///< For pursuits.
    std::optional<AvoidingSearch> avoiding;  ///< Made when it is first needed.
    std::pmr::vector<Position> corners;
};

Pathfinder::Pathfinder(const Grid& grid, std::pmr::memory_resource* memory)
    : scratch_(detail::make_owned<Scratch>(detail::or_default(memory), state_of(grid),
                                           detail::or_default(memory))) {}
Pathfinder::Pathfinder(Pathfinder&&) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&&) noexcept = default;
Pathfinder::~Pathfinder() = default;

const GridState& Pathfinder::grid() const {
    return scratch_->grid;
}

GoalTiles& Pathfinder::goal_tiles() {
    return scratch_->goal_tiles;
}

Result<Path> Pathfinder::find(const PathQuery& query, std::int64_t most_expansions) {
    THRONG_TRY(check_query(scratch_->grid, query));
    PathSearch& search = scratch_->search;
    search.begin(query);
    search.resume(most_expansions);
    return search.path();
}

Result<Path> Pathfinder::find_around(const PathQuery& query, FunctionRef<bool(Position)> avoids,
                                     std::int64_t most_expansions) {
    THRONG_TRY(check_query(scratch_->grid, query));
    std::optional<AvoidingSearch>& search = scratch_->avoiding;
    if (!search) search.emplace(scratch_->grid, scratch_->corners.get_allocator().resource());
    return search->run(query, avoids, most_expansions);
}

Result<std::span<const Position>> Pathfinder::smooth(std::span<const Position> tiles, Mover mover) {
    THRONG_TRY(scratch_->grid.check(mover));
    const Terrain& terrain = scratch_->grid.layer(mover).terrain();
    if (tiles.empty()) return detail::invalid("tiles", "a path has at least one tile");
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        THRONG_TRY(check_on_map("tiles", terrain.size(), tiles[i]));
        if (i > 0 && terrain.step(tiles[i - 1], tiles[i]).cost == 0) {
            return detail::invalid("tiles", "there is no step from " + to_string(tiles[i - 1]) +
                                                " to " + to_string(tiles[i]));
        }
    }
    nav::smooth(terrain, tiles, scratch_->corners);
    return std::span<const Position>(scratch_->corners);
}

Result<Cut> Pathfinder::cut_off_by(Position at, Mover mover, Tile tile) {
    const GridState& grid = scratch_->grid;
    THRONG_TRY(check_on_map("at", grid.tiles.size(), at));
    THRONG_TRY(grid.check(mover));
    THRONG_TRY(check_tile(tile, grid.movers));
    return scratch_->trial_edit.run(grid.layer(mover), at, tile);
}

}  // namespace throng::nav
