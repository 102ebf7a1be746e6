// The ground that a game starts on.
#pragma once

#include <filesystem>
#include <vector>

#include "throng/nav/map.hpp"

namespace hunter_killer {

using namespace throng;

enum class Cell : std::uint8_t { grass, stump, bare_tree, tree, rock };

constexpr bool is_solid(Cell cell) {
    return cell > Cell::stump;
}

struct Arena {
    nav::Size size{};
    std::vector<Cell> cells{};
    std::vector<Position> starts{};  ///< The player's, and then each hunter's.
};

/// Rows of '.' for grass, 'T' for a tree, '#' for a rock, one 'P' for the player and 'H' for
/// hunters.
Result<Arena> read_arena(const std::filesystem::path& file);

/// Large enough for that many. The player starts in a ring of trees.
Arena grow_forest(int hunters);

}  // namespace hunter_killer
