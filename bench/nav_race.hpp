// Paths and edits beside the last release's, in one run.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness.hpp"
#include "throng/io/map_file.hpp"

namespace throng::bench {

struct Course {
    std::string name;
    io::Map map;
    std::vector<nav::PathQuery> queries;
};

/// Reads the forests and the town that make_maps.py has written, with the trips of "play" or
/// "across".
std::vector<Course> load_colony_courses(const std::string& trips);

/// Adds the rows NAME_exact and NAME_fast, and prints every map and the worst.
void race_paths(const std::string& name, std::span<const Course> courses, Report& report);

/// Adds the row NAME_edit, and prints the memory of each map.
void race_edits(const std::string& name, std::span<const Course> courses, Report& report);

}  // namespace throng::bench
