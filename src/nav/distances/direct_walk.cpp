#include "distances/direct_walk.hpp"

#include <utility>

namespace throng::nav {
namespace {

constexpr int longest_leg = BitPlane::window - 1;

/// Tries every order of the steps at once, as `find_direct_path` does: a word holds the tiles of a
/// row that some order reaches. It reads only rows, so that it misses the cache in only one plane.
bool is_leg_direct(const Terrain& terrain, Position from, Position to) {
    if (to.x < from.x) std::swap(from, to);  // On even ground a path is as good backwards.
    const int across = to.x - from.x;
    const int rows = std::abs(to.y - from.y);
    const bool has_diagonals = terrain.rules().diagonals;
    constexpr std::uint64_t all = ~std::uint64_t{0};
    const std::uint64_t by_diagonal = has_diagonals ? all : 0;
    const std::uint64_t by_column = !has_diagonals || rows > across ? all : 0;
    const std::uint64_t by_row = !has_diagonals || rows < across ? all : 0;

    const std::uint8_t* open_row = terrain.open().rows.line(from.y, from.z);
    const std::uint8_t* uneven_row =
        terrain.uneven().count != 0 ? terrain.uneven().rows.line(from.y, from.z) : nullptr;
    const std::ptrdiff_t stride = terrain.open().rows.stride() * sign(to.y - from.y);
    std::uint64_t reached = 0;
    std::uint64_t last_open = 0;
    for (int i = 0; i <= rows; ++i) {
        const std::uint64_t open = BitPlane::ahead(open_row + stride * i, from.x);
        const std::uint64_t even =
            uneven_row != nullptr ? open & ~BitPlane::ahead(uneven_row + stride * i, from.x) : open;
        const std::uint64_t slanted = (reached & open) << 1U & last_open & by_diagonal;
        reached = ((reached & by_column) | slanted | std::uint64_t{i == 0}) & even;
        // The carry of a sum runs along each stretch of even tiles.
        reached |= ((reached + even) ^ even) & even & by_row;
        last_open = open;
    }
    return (reached >> across & 1U) != 0;
}

bool is_direct(const Terrain& terrain, Position from, Position to) {
    const Position way = to - from;
    const int major = std::max(std::abs(way.x), std::abs(way.y));
    Position last = from;
    for (int done = longest_leg; done < major; done += longest_leg) {
        const Position stop = from + Position{way.x * done / major, way.y * done / major};
        if (!is_leg_direct(terrain, std::exchange(last, stop), stop)) return false;
    }
    return is_leg_direct(terrain, last, to);
}

}  // namespace

Distance direct_walk(const Terrain& terrain, Position from, Position to) {
    return from.z == to.z && is_direct(terrain, from, to) ? straight_line(terrain).between(from, to)
                                                          : no_way;
}

}  // namespace throng::nav
