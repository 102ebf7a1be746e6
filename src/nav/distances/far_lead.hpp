// `Targets::best_in_line` knows one level and no links. This finds the lead over all of them.
#pragma once

#include <optional>

#include "distances/walk_bounds.hpp"

namespace throng::nav {

/// Returns the target that would be best on a map with ladders and links but no walls.
///
/// Only `Targets::offer` can rank spots, so each gets an offer of its least walk plus more than any
/// real walk. That needs an endless limit, and the caller must go on to offer a real walk. Without
/// such a limit, or among too many exits, it returns nothing.
std::optional<Lead> find_far_lead(const Origin& origin, Targets& targets, WalkBounds& bounds);

}  // namespace throng::nav
