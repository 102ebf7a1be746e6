// Tiles written as characters, in text maps and in scenario files.
#pragma once

#include <array>

#include "source.hpp"
#include "throng/io/map_file.hpp"
#include "throng/io/surface.hpp"

namespace throng::io {

/// What each character stands for.
class Legend {
public:
    /// With the characters that every map has.
    Legend();

    /// False if the character is taken, or cannot stand for a tile. The road's may be given
    /// to a surface, such as a better road.
    bool add(char symbol, nav::Tile tile);

    [[nodiscard]] std::optional<nav::Tile> tile_of(char symbol) const {
        return tiles_[static_cast<unsigned char>(symbol)];
    }
    /// For an error message.
    [[nodiscard]] std::string advice() const;

private:
    std::array<std::optional<nav::Tile>, 256> tiles_{};
    std::string added_;
};

/// A cost or a surface that no character stands for is written as a number.
std::string symbol_of(nav::Tile tile, std::span<const Surface> surfaces);

/// Adds the levels in `lines` to `map`. A line of dashes starts the next level.
void append_levels(Lines lines, const Legend& legend, Map& map);

}  // namespace throng::io
