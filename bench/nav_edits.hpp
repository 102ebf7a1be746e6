// What it costs to build a grid and to keep it up to date.
#pragma once

#include "harness.hpp"
#include "throng/io/map_file.hpp"

namespace throng::bench {

void compare_building(const io::Map& map, Report& report);
void compare_edits(const io::Map& map, Report& report);

}  // namespace throng::bench
