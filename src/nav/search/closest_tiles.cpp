#include "search/closest_tiles.hpp"

#include <algorithm>
#include <limits>

namespace throng::nav {
namespace {

/// Visits the tiles of some areas in the chunk with this corner.
template <class Visit>
void for_each_tile_of(const MoverLayer& layer, std::span<const Area> areas, Position corner,
                      Visit visit) {
    const Regions& regions = layer.regions();
    regions.for_each_in(regions.layout().chunk_of(corner), [&](Slot slot) {
        if (std::ranges::binary_search(areas, layer.areas().area_of(regions.component_of(slot)))) {
            regions[slot].tiles.for_each([&](Position offset) { visit(corner + offset); });
        }
    });
}

struct Nearest {
    const MoverLayer& layer;
    std::span<const Area> areas;
    std::pmr::vector<Position>& tiles;
    Position target{};
    std::int64_t best = std::numeric_limits<std::int64_t>::max();

    void consider(Position p) {
        const std::int64_t distance = layer.terrain().metric().crow_squared(p, target);
        if (distance > best) return;
        if (distance < std::exchange(best, distance)) tiles.clear();
        tiles.push_back(p);
    }

    void consider_chunk(Position corner) {
        const Box chunk{corner, corner + Position{chunk_side - 1, chunk_side - 1}};
        if (layer.terrain().metric().crow_squared(target, chunk) > best) return;
        for_each_tile_of(layer, areas, corner, [&](Position p) { consider(p); });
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

void find_furthest_tiles(const MoverLayer& layer, std::span<const Area> areas,
                         std::span<const Position> targets, int range,
                         std::pmr::vector<Position>& tiles) {
    tiles.clear();
    std::int64_t best = -1;
    for (const Position& target : targets) {
        // Each tile is considered with the first of the targets that are nearest to it.
        const auto consider = [&](Position p) {
            const auto gap_to = [&](Position other) {
                return layer.terrain().metric().crow_squared(p, other);
            };
            const std::int64_t gap = gap_to(target);
            if (gap < best || &*std::ranges::min_element(targets, {}, gap_to) != &target) return;
            if (gap > std::exchange(best, gap)) tiles.clear();
            tiles.push_back(p);
        };
        const Position reach{range, range, range};
        const Box chunks{chunk_place_of(target - reach), chunk_place_of(target + reach)};
        for_each_in(layer.regions().layout().size(), chunks, [&](Position chunk) {
            for_each_tile_of(layer, areas, {chunk.x * chunk_side, chunk.y * chunk_side, chunk.z},
                             consider);
        });
    }
    std::ranges::sort(tiles);
}

}  // namespace throng::nav
