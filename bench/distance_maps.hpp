// The maps of bench/hard_colonies.py at the size for a million workers, and a few more.
#pragma once

#include <array>
#include <string_view>

#include "throng/core/random.hpp"
#include "throng/nav/grid.hpp"

namespace throng::bench {

/// Every map is made of copies of one square with this side.
inline constexpr int copy_side = 512;

inline constexpr std::array distance_maps{"city", "levels", "maze", "weighted", "links", "hills"};

/// Builds one of `distance_maps`. Exits if it needs Berlin_0_512 and cannot read it.
nav::Grid make_distance_map(std::string_view name);

Position random_place(const nav::Grid& grid, Area area, Random& random);

}  // namespace throng::bench
