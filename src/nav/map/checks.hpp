// Checks of arguments that several parts of nav make.
#pragma once

#include "throng/core/detail/messages.hpp"
#include "throng/nav/grid.hpp"

namespace throng::nav {

Error off_the_map(std::string_view field, Size size, Position at);

inline Result<> check_on_map(std::string_view field, Size size, Position at) {
    if (size.contains(at)) return {};
    return off_the_map(field, size, at);
}

Result<> check_tiles(Size size, std::span<const Tile> tiles, std::span<const MoverClass> movers);
/// Of all but the tiles.
Result<> check_options(const GridOptions& options);

}  // namespace throng::nav
