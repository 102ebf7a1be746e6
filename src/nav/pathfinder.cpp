#include "throng/nav/pathfinder.hpp"

#include <numbers>

#include "closest.hpp"
#include "direct_path.hpp"
#include "grid_state.hpp"
#include "jump_search.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::nav {

double Path::length() const {
    return static_cast<double>(straight_cost) +
           static_cast<double>(diagonal_cost) * std::numbers::sqrt2;
}

struct Pathfinder::Scratch {
    Scratch(const GridState& grid, Memory* memory)
        : terrain(grid.terrain),
          regions(grid.regions),
          search(terrain, memory),
          cuts(memory),
          tiles(memory),
          ends(memory),
          patches(memory) {}

    [[nodiscard]] bool is_in(Area area, Goal goal) const {
        const auto inside = [&](Position p) {
            return terrain.is_open(p) && regions.area_at(p) == area;
        };
        if (!goal.beside) return inside(goal.at);
        return std::ranges::any_of(detail::sides, [&](Position s) { return inside(goal.at + s); });
    }

    /// Of the path in `tiles`.
    [[nodiscard]] Path measure(std::int64_t expansions) const {
        Path path{.reached = true, .tiles = tiles, .expansions = expansions};
        for (std::size_t i = 1; i < tiles.size(); ++i) {
            const bool diagonal = tiles[i].x != tiles[i - 1].x && tiles[i].y != tiles[i - 1].y;
            (diagonal ? path.diagonal_cost : path.straight_cost) += terrain.cost(tiles[i]);
        }
        return path;
    }

    Path find_closest(const PathQuery& query, Area area) {
        find_closest_tiles(regions, area, query.to, ends);
        std::int64_t expansions = 0;
        const auto walk_to = [&](Position end) {
            expansions += search.run(query.from, {end}, query.fast, tiles);
            return measure(expansions);
        };
        Position best = ends.front();
        if (ends.size() > 1) {
            Cost cheapest = std::numeric_limits<Cost>::max();
            for (const Position end : ends) {
                if (Goal{end}.estimate(query.from) >= cheapest) continue;
                const Path path = walk_to(end);
                const Cost cost = static_cast<Cost>(path.straight_cost) * straight_step +
                                  static_cast<Cost>(path.diagonal_cost) * diagonal_step;
                if (cost < cheapest) best = end;
                cheapest = std::min(cheapest, cost);
            }
        }
        Path path = walk_to(best);
        path.reached = false;
        return path;
    }

    const Terrain& terrain;
    const Regions& regions;
    JumpSearch search;
    CutFinder cuts;
    std::pmr::vector<Position> tiles;
    std::pmr::vector<Position> ends;
    std::pmr::vector<Patch> patches;
};

Pathfinder::Pathfinder(const Grid& grid, std::pmr::memory_resource* memory)
    : scratch_(detail::make_owned<Scratch>(detail::or_default(memory), *grid.state_,
                                           detail::or_default(memory))) {}
Pathfinder::Pathfinder(Pathfinder&&) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&&) noexcept = default;
Pathfinder::~Pathfinder() = default;

Result<Path> Pathfinder::find(const PathQuery& query) {
    Scratch& s = *scratch_;
    const Size size = s.terrain.size();
    if (!size.contains(query.from)) {
        return detail::invalid("from", check_position(size, query.from).error().message);
    }
    if (!size.contains(query.to)) {
        return detail::invalid("to", check_position(size, query.to).error().message);
    }
    if (s.terrain.is_open(query.from)) {
        const Goal goal{query.to, query.beside};
        if (find_direct_path(s.terrain, query.from, goal, s.tiles)) return s.measure(0);
        const Area area = s.regions.area_at(query.from);
        if (s.is_in(area, goal)) {
            return s.measure(s.search.run(query.from, goal, query.fast, s.tiles));
        }
        if (query.closest) return s.find_closest(query, area);
    }
    s.tiles.assign(1, query.from);
    return Path{.tiles = s.tiles};
}

Result<std::span<const Patch>> Pathfinder::cut_off_by(Position at) {
    Scratch& s = *scratch_;
    THRONG_TRY(check_position(s.terrain.size(), at));
    s.patches.clear();
    if (s.terrain.is_open(at)) {
        for (const Piece& piece : s.cuts.find(s.regions, at)) {
            Patch& patch = s.patches.emplace_back(Patch{s.regions.layout().corner(piece.chunk)});
            for (int y = 0; y < chunk_side; ++y) {
                patch.rows[static_cast<std::size_t>(y)] = piece.tiles.row(y);
            }
        }
    }
    return std::span<const Patch>(s.patches);
}

}  // namespace throng::nav
