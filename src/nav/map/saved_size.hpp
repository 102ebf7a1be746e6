// What a save that belongs to a grid says of it, and how its tiles are read back.
#pragma once

#include "throng/core/detail/archive.hpp"
#include "throng/nav/map.hpp"

namespace throng::nav {

inline void write_size(detail::Writer& out, Size size) {
    out(size.width, size.height, size.levels);
}

/// Reads what `write_size` wrote. An error if that is not `size`.
Result<> read_size(detail::Reader& in, Size size);
/// The error for a save that was made when the grid had other tiles, links or movers.
Error another_map();

/// Reads a position. One that is off the map is a mistake, and gives the first tile.
inline Position read_tile(detail::Reader& in, Size size) {
    const auto at = in.get<Position>();
    return in.expect(size.contains(at)) ? at : Position{};
}

/// Reads a list of positions as `read_tile` does.
inline void read_tiles(detail::Reader& in, Size size, std::pmr::vector<Position>& tiles) {
    tiles.clear();
    for (auto left = in.count(); in.more(left);) tiles.push_back(read_tile(in, size));
}

}  // namespace throng::nav
