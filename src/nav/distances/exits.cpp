#include "distances/exits.hpp"

namespace throng::nav {
namespace {

std::uint32_t chunk_of(std::uint32_t chunk) {
    return chunk;
}

std::uint32_t chunk_of(const LinkEnd& end) {
    return static_cast<std::uint32_t>(end.sort_key / chunk_tiles);
}

/// Tests the items in the chunks that `box` touches, until one passes. `sorted` is by chunk.
template <class Item, class Test>
bool any_item_in(const ChunkLayout& layout, const Box& box, std::span<const Item> sorted,
                 Test test) {
    const auto key = [](const Item& item) { return chunk_of(item); };
    auto item = sorted.begin();
    for (int y = corner_of(box.min).y; y <= box.max.y && item != sorted.end(); y += chunk_side) {
        const std::uint32_t first = layout.chunk_of({box.min.x, y, box.min.z});
        const std::uint32_t last = layout.chunk_of({box.max.x, y, box.min.z});
        if (key(*item) < first) item = std::ranges::lower_bound(item, sorted.end(), first, {}, key);
        for (; item != sorted.end() && key(*item) <= last; ++item) {
            if (test(*item)) return true;
        }
    }
    return false;
}

/// `box` is narrower than `BitPlane::window`.
bool has_rough_tile(const Terrain& terrain, const Box& box) {
    std::uint64_t columns = 0;
    for (int y = box.min.y; y <= box.max.y; ++y) {
        columns |= BitPlane::ahead(terrain.rough().rows.line(y, box.min.z), box.min.x);
    }
    return (columns & ((std::uint64_t{2} << (box.max.x - box.min.x)) - 1)) != 0;
}

}  // namespace

bool may_hold_exit(const MoverLayer& layer, const Box& box) {
    const ChunkLayout& layout = layer.regions().layout();
    const auto any = [](const auto& /*item*/) { return true; };
    return any_item_in(layout, box, layer.entrances().with_climbs(), any) ||
           any_item_in(layout, box, layer.terrain().links().all(), any);
}

void for_each_exit(const MoverLayer& layer, bool inwards, const Box& box,
                   FunctionRef<void(Position, Position, Distance)> visit) {
    const Terrain& terrain = layer.terrain();
    const ChunkLayout& layout = layer.regions().layout();
    any_item_in(layout, box, layer.entrances().with_climbs(), [&](std::uint32_t chunk) {
        const Position corner = layout.corner(chunk);
        terrain.ladders(corner).for_each([&](Position offset) {
            const Position here = corner + offset;
            for (const Position there : {here - Position{0, 0, 1}, here + Position{0, 0, 1}}) {
                if (terrain.size().contains(there) && terrain.passability(there).ladder) {
                    visit(here, there, step_distance);
                }
            }
        });
        return false;
    });
    any_item_in(layout, box, terrain.links().all(), [&](const LinkEnd& end) {
        if (inwards ? end.arrives : end.leaves) {
            visit(end.here, end.there, end.cost * step_distance);
        }
        return false;
    });
}

bool may_reach_exit(const Origin& origin, Distance walk) {
    const Terrain& terrain = origin.terrain();
    const Size map = terrain.size();
    if (map.levels == 1 && terrain.links().empty()) return false;
    if (has_voxel_levels(terrain)) return true;

    const Box box = box_around(origin.starts.bounds(), steps_within(walk), map);
    if (!may_hold_exit(origin.layer, box)) return false;
    return box.max.x - box.min.x >= BitPlane::window || has_rough_tile(terrain, box);
}

}  // namespace throng::nav
