#include "throng/nav/pathfinder.hpp"

#include <limits>
#include <numbers>

#include "path_search.hpp"
#include "sight.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::nav {

double Path::length() const {
    return static_cast<double>(straight_cost) +
           static_cast<double>(diagonal_cost) * std::numbers::sqrt2;
}

struct Pathfinder::Scratch {
    Scratch(const GridState& state, Memory* memory)
        : grid(state), search(state, memory), cuts(memory), corners(memory), patches(memory) {}

    const GridState& grid;
    PathSearch search;
    CutFinder cuts;
    std::pmr::vector<Position> corners;
    std::pmr::vector<Patch> patches;
};

Pathfinder::Pathfinder(const Grid& grid, std::pmr::memory_resource* memory)
    : scratch_(detail::make_owned<Scratch>(detail::or_default(memory), state_of(grid),
                                           detail::or_default(memory))) {}
Pathfinder::Pathfinder(Pathfinder&&) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&&) noexcept = default;
Pathfinder::~Pathfinder() = default;

Result<Path> Pathfinder::find(const PathQuery& query) {
    THRONG_TRY(check_query(scratch_->grid.terrain.size(), query));
    PathSearch& search = scratch_->search;
    search.begin(query);
    search.resume(std::numeric_limits<std::int64_t>::max());
    return search.path();
}

Result<std::span<const Position>> Pathfinder::smooth(std::span<const Position> tiles) {
    const Terrain& terrain = scratch_->grid.terrain;
    if (tiles.empty()) return detail::invalid("tiles", "a path has at least one tile");
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        THRONG_TRY(check_position(terrain.size(), tiles[i]));
        if (i > 0 && terrain.step_cost(tiles[i - 1], tiles[i]) == 0) {
            return detail::invalid("tiles", "there is no step from " + to_string(tiles[i - 1]) +
                                                " to " + to_string(tiles[i]));
        }
    }
    nav::smooth(terrain, tiles, scratch_->corners);
    return std::span<const Position>(scratch_->corners);
}

Result<std::span<const Patch>> Pathfinder::cut_off_by(Position at) {
    Scratch& s = *scratch_;
    const Regions& regions = s.grid.regions;
    THRONG_TRY(check_position(s.grid.terrain.size(), at));
    s.patches.clear();
    if (s.grid.terrain.is_open(at)) {
        for (const Piece& piece : s.cuts.find(regions, at)) {
            Patch& patch = s.patches.emplace_back(Patch{regions.layout().corner(piece.chunk)});
            for (int y = 0; y < chunk_side; ++y) {
                patch.rows[static_cast<std::size_t>(y)] = piece.tiles.row(y);
            }
        }
    }
    return std::span<const Patch>(s.patches);
}

}  // namespace throng::nav
