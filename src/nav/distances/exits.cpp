#include "exits.hpp"

namespace throng::nav {
namespace {

/// `sorted` is in the order of `chunk_of`.
template <class Item, class ChunkOf>
bool has_item_in(const ChunkLayout& layout, const Box& box, std::span<const Item> sorted,
                 ChunkOf chunk_of) {
    auto item = sorted.begin();
    for (int y = corner_of(box.min).y; y <= box.max.y && item != sorted.end(); y += chunk_side) {
        const std::uint32_t first = layout.chunk_of({box.min.x, y, box.min.z});
        if (chunk_of(*item) < first) {
            item = std::ranges::lower_bound(item, sorted.end(), first, {}, chunk_of);
            if (item == sorted.end()) break;
        }
        if (chunk_of(*item) <= layout.chunk_of({box.max.x, y, box.min.z})) return true;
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
    return has_item_in(layout, box, layer.entrances().with_climbs(),
                       [](std::uint32_t chunk) { return chunk; }) ||
           has_item_in(layout, box, layer.terrain().links().all(), [](const LinkEnd& end) {
               return static_cast<std::uint32_t>(end.sort_key / chunk_tiles);
           });
}

bool may_reach_exit(const Origin& origin, Distance walk) {
    const Terrain& terrain = origin.terrain();
    const Size map = terrain.size();
    if (map.levels == 1 && terrain.links().empty()) return false;
    if (map.levels > 1 && terrain.rules().voxel) return true;

    const auto radius = static_cast<int>(std::clamp<Distance>(walk / step_distance, 0, max_side));
    const auto& [low, high] = origin.starts.bounds();
    const Box box{{std::max(low.x - radius, 0), std::max(low.y - radius, 0), low.z},
                  {std::min(high.x + radius, map.width - 1),
                   std::min(high.y + radius, map.height - 1), low.z}};
    if (!may_hold_exit(origin.layer, box)) return false;
    return box.max.x - box.min.x >= BitPlane::window || has_rough_tile(terrain, box);
}

}  // namespace throng::nav
