#include "search/closest_tiles.hpp"

#include <algorithm>
#include <limits>

namespace throng::nav {
namespace {

struct Nearest {
    const MoverLayer& layer;
    std::span<const Area> areas;
    std::pmr::vector<Position>& tiles;
    Position target{};
    std::int64_t best = std::numeric_limits<std::int64_t>::max();

    void consider(Position p) {
        const std::int64_t distance = distance_squared(p, target);
        if (distance > best) return;
        if (distance < std::exchange(best, distance)) tiles.clear();
        tiles.push_back(p);
    }

    void consider_chunk(Position corner) {
        const Position nearest{std::clamp(target.x, corner.x, corner.x + chunk_side - 1),
                               std::clamp(target.y, corner.y, corner.y + chunk_side - 1), corner.z};
        if (distance_squared(nearest, target) > best) return;
        const Regions& regions = layer.regions();
        regions.for_each_in(regions.layout().chunk_of(corner), [&](Slot slot) {
            if (std::ranges::binary_search(areas,
                                           layer.areas().area_of(regions.component_of(slot)))) {
                regions[slot].tiles.for_each([&](Position offset) { consider(corner + offset); });
            }
        });
    }
};

void search_rings(Nearest& nearest) {
    const Position target = nearest.target;
    const Size chunks = nearest.layer.regions().layout().size();
    const Position centre{target.x / chunk_side, target.y / chunk_side};
    const auto consider_column = [&](int x, int y) {
        if (!chunks.contains({x, y})) return;
        for (int z = 0; z < chunks.levels; ++z) {
            nearest.consider_chunk({x * chunk_side, y * chunk_side, z});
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

void find_closest_tiles(const MoverLayer& layer, std::span<const Area> areas,
                        std::span<const Position> targets, std::pmr::vector<Position>& tiles) {
    tiles.clear();
    Nearest nearest{layer, areas, tiles};
    for (const Position target : targets) {
        nearest.target = target;
        search_rings(nearest);
    }
    std::ranges::sort(tiles);
}

}  // namespace throng::nav
