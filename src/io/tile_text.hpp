// Tiles written as characters, in text maps and in scenario files.
#pragma once

#include "source.hpp"
#include "throng/io/map_file.hpp"

namespace throng::io {

inline constexpr std::string_view tile_legend = "use '.', '#', '2' to '9' or 'H'";

std::optional<nav::Tile> tile_of(char symbol);
/// A cost that no character stands for is written as a number.
std::string symbol_of(nav::Tile tile);

/// Adds the levels in `lines` to `map`. A line of dashes starts the next level.
void append_levels(Lines lines, Map& map);

}  // namespace throng::io
