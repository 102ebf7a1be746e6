#include "closest.hpp"

#include <algorithm>
#include <limits>

namespace throng::nav {
namespace {

struct Nearest {
    std::pmr::vector<Position>& tiles;
    Position target{};
    std::int64_t best = std::numeric_limits<std::int64_t>::max();

    void consider(Position p) {
        const std::int64_t distance = distance_squared(p, target);
        if (distance > best) return;
        if (distance < std::exchange(best, distance)) tiles.clear();
        tiles.push_back(p);
    }

    void consider_chunk(const Regions& regions, Area area, Position corner) {
        const Position nearest{std::clamp(target.x, corner.x, corner.x + chunk_side - 1),
                               std::clamp(target.y, corner.y, corner.y + chunk_side - 1), corner.z};
        if (distance_squared(nearest, target) > best) return;
        for (Slot slot = regions.layout().chunk_of(corner); slot != no_slot;
             slot = regions[slot].next) {
            if (regions[slot].area != area) continue;
            for (int y = 0; y < chunk_side; ++y) {
                for (unsigned row = regions[slot].tiles.row(y); row != 0; row &= row - 1) {
                    consider(corner + Position{std::countr_zero(row), y});
                }
            }
        }
    }
};

void search_rings(const Regions& regions, Area area, Nearest& nearest) {
    const Position target = nearest.target;
    const Size chunks = regions.layout().size();
    const Position centre{target.x / chunk_side, target.y / chunk_side};
    const auto consider_column = [&](int x, int y) {
        if (!chunks.contains({x, y})) return;
        for (int z = 0; z < chunks.levels; ++z) {
            nearest.consider_chunk(regions, area, {x * chunk_side, y * chunk_side, z});
        }
    };
    consider_column(centre.x, centre.y);
    for (int ring = 1; ring < std::max(chunks.width, chunks.height); ++ring) {
        const std::int64_t gap = std::int64_t{ring - 1} * chunk_side + 1;
        if (gap * gap > nearest.best) break;
        for (int i = -ring; i < ring; ++i) {
            consider_column(centre.x + i, centre.y - ring);
            consider_column(centre.x + ring, centre.y + i);
            consider_column(centre.x - i, centre.y + ring);
            consider_column(centre.x - ring, centre.y - i);
        }
    }
}

}  // namespace

void find_closest_tiles(const Regions& regions, Area area, std::span<const Position> targets,
                        std::pmr::vector<Position>& tiles) {
    tiles.clear();
    Nearest nearest{tiles};
    for (const Position target : targets) {
        nearest.target = target;
        search_rings(regions, area, nearest);
    }
    std::ranges::sort(tiles);
}

}  // namespace throng::nav
