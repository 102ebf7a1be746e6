#include "data/places.hpp"

#include <tuple>

namespace throng::colony {
namespace {

class NearestTile {
public:
    NearestTile(const nav::Grid& grid, Position centre, Mover mover)
        : grid_(grid), centre_(centre), mover_(mover) {}

    std::optional<Position> on_levels(int lowest, int highest) {
        const nav::Size size = grid_.size();
        for (int ring = 0; ring < std::max(size.width, size.height); ++ring) {
            if (std::int64_t{ring} * ring > std::get<0>(best_)) break;
            for (int z = lowest; z <= highest; ++z) consider_ring(ring, z - centre_.z);
        }
        return std::get<0>(best_) != none ? std::optional(std::get<2>(best_)) : std::nullopt;
    }

private:
    void consider_ring(int ring, int dz) {
        const nav::Size size = grid_.size();
        const int right = std::min(ring, size.width - 1 - centre_.x);
        for (int dx = std::max(-ring, -centre_.x); ring < size.height && dx <= right; ++dx) {
            consider({dx, -ring, dz});
            consider({dx, ring, dz});
        }
        const int bottom = std::min(ring, size.height - 1 - centre_.y);
        for (int dy = std::max(-ring, -centre_.y); ring < size.width && dy <= bottom; ++dy) {
            consider({-ring, dy, dz});
            consider({ring, dy, dz});
        }
    }

    void consider(Position d) {
        const Position tile = centre_ + d;
        if (!grid_.is_open(tile, mover_)) return;
        const std::tuple candidate(
            std::int64_t{d.x} * d.x + std::int64_t{d.y} * d.y + std::int64_t{d.z} * d.z,
            -grid_.tiles_in(grid_.area_at(tile, mover_), mover_), tile);
        best_ = std::min(best_, candidate);
    }

    static constexpr std::int64_t none = INT64_MAX;

    const nav::Grid& grid_;
    Position centre_;
    Mover mover_;
    std::tuple<std::int64_t, std::int64_t, Position> best_{none, 0, {}};
};

}  // namespace

Box clip(const Box& box, nav::Size map) {
    return {{std::max(box.min.x, 0), std::max(box.min.y, 0), std::max(box.min.z, 0)},
            {std::min(box.max.x, map.width - 1), std::min(box.max.y, map.height - 1),
             std::min(box.max.z, map.levels - 1)}};
}

Box box_of(nav::Size map, std::optional<Rectangle> area, std::optional<std::int32_t> level) {
    const auto [x, y, width, height] = area.value_or(Rectangle{0, 0, map.width, map.height});
    const auto last = [](std::int64_t first, std::int64_t size) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(first + size - 1, -1, INT32_MAX));
    };
    return clip({{x, y, level.value_or(0)},
                 {last(x, width), last(y, height), level.value_or(map.levels - 1)}},
                map);
}

Box box_of(const nav::Grid& grid, const Placement& where) {
    if (where.at) return {*where.at, *where.at};
    std::optional<std::int32_t> level = where.level;
    if (!level && where.area && !grid.is_voxel()) level = 0;
    if (level == all_levels) level.reset();
    return box_of(grid.size(), where.area, level);
}

Position furthest_reach(const nav::Grid& grid) {
    const int size = std::ranges::max(grid.movers(), {}, &nav::MoverClass::size).size;
    return {size, size, int{grid.is_voxel()}};
}

Position settle(const nav::Grid& grid, Position at) {
    if (!grid.is_voxel() || !grid.tile(at).is_open()) return at;
    while (!grid.tile(at).ladder && grid.tile(at - Position{0, 0, 1}).is_open()) --at.z;
    return at;
}

std::optional<Position> nearest_open_tile(const nav::Grid& grid, Position at, Mover mover) {
    if (grid.open_tiles(mover) == 0) return std::nullopt;
    const int levels = grid.size().levels;
    NearestTile nearest(grid, at, mover);
    if (grid.is_voxel()) return nearest.on_levels(0, levels - 1);
    for (int levels_away = 0; levels_away < levels; ++levels_away) {
        for (const int z : {at.z - levels_away, at.z + levels_away}) {
            if (z < 0 || z >= levels) continue;
            if (const auto tile = nearest.on_levels(z, z)) return tile;
        }
    }
    return std::nullopt;
}

std::optional<Position> place_for_worker(const nav::Grid& grid, Position at, Mover mover) {
    if (grid.is_open(at, mover)) return at;
    return nearest_open_tile(grid, settle(grid, at), mover);
}

std::optional<Position> place_for_items(const nav::Grid& grid, Position at) {
    std::optional<Position> place;
    if (grid.tile(at).is_open()) place = at;
    for_each_mover(grid, [&](Mover mover) {
        if (!place) place = nearest_open_tile(grid, at, mover);
    });
    return place ? std::optional(settle(grid, *place)) : std::nullopt;
}

}  // namespace throng::colony
