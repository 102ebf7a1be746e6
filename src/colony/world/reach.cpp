#include "world/reach.hpp"

namespace throng::colony {
namespace {

/// Only walls block the view, so a hunter can shoot across water. A line through a corner passes
/// if a tile on either side of it is open.
bool has_clear_view(const nav::Grid& grid, Position from, Position to) {
    const std::int64_t width = std::abs(to.x - from.x);
    const std::int64_t height = std::abs(to.y - from.y);
    const Position along_x{to.x > from.x ? 1 : -1, 0};
    const Position along_y{0, to.y > from.y ? 1 : -1};
    const auto is_open = [&](Position at) { return grid.tile(at).is_open(); };
    for (std::int64_t error = width - height; from != to;) {
        if (error == 0 && !is_open(from + along_x) && !is_open(from + along_y)) return false;
        const std::int64_t before = error;
        if (before >= 0) {
            from = from + along_x;
            error -= 2 * height;
        }
        if (before <= 0) {
            from = from + along_y;
            error += 2 * width;
        }
        if (!is_open(from)) return false;
    }
    return true;
}

std::int32_t size_of(const nav::Grid& grid, Mover mover) {
    return grid.movers()[static_cast<std::size_t>(mover)].size;
}

/// Returns the tile that a worker covers which is nearest to `other`.
Position nearest_covered(const nav::Grid& grid, Stand stand, Position other) {
    const std::int32_t last = size_of(grid, stand.mover) - 1;
    return {std::clamp(other.x, stand.at.x, stand.at.x + last),
            std::clamp(other.y, stand.at.y, stand.at.y + last), stand.at.z};
}

std::int64_t squared_gap(Position a, Position b) {
    return std::int64_t{a.x - b.x} * (a.x - b.x) + std::int64_t{a.y - b.y} * (a.y - b.y);
}

}  // namespace

bool is_within_reach(const nav::Grid& grid, Stand from, Stand target, std::int32_t reach) {
    const Position own = nearest_covered(grid, from, target.at);
    const Position other = nearest_covered(grid, target, own);
    const std::int64_t gap = squared_gap(own, other);
    if (gap > std::int64_t{reach} * reach) return false;
    if (own.z == other.z) return has_clear_view(grid, own, other);
    return grid.is_voxel() && gap == 1 && std::abs(own.z - other.z) == 1;
}

std::optional<Position> find_stand_in_reach(const nav::Grid& grid, Mover mover, Stand target,
                                            std::int32_t reach,
                                            FunctionRef<bool(Position)> accepts) {
    const std::int32_t before = reach + size_of(grid, mover) - 1;
    const std::int32_t beyond = reach + size_of(grid, target.mover) - 1;
    const int levels = int{grid.is_voxel()};
    const Box box = clip({target.at - Position{before, before, levels},
                          target.at + Position{beyond, beyond, levels}},
                         grid.size());
    std::optional<Position> best;
    for (Position at = box.min; at.z <= box.max.z; ++at.z) {
        for (at.y = box.min.y; at.y <= box.max.y; ++at.y) {
            for (at.x = box.min.x; at.x <= box.max.x; ++at.x) {
                if ((!best || squared_gap(at, target.at) < squared_gap(*best, target.at)) &&
                    grid.is_open(at, mover) && accepts(at) &&
                    is_within_reach(grid, {at, mover}, target, reach))
                    best = at;
            }
        }
    }
    return best;
}

}  // namespace throng::colony
