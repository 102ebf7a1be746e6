// The board's explanations, in the colony's names.
#pragma once

#include "world/enclosure_check.hpp"
#include "world/world.hpp"

namespace throng::colony {

/// As the board says, but a wall counts as held even if no builder has tried it yet.
jobs::Explanation why_waiting(const World& world, Slot job, EnclosureCheck& enclosure);

Result<std::vector<Explanation>> explain_named(const World& world, std::string_view name);
Result<std::vector<Explanation>> explain_tile(const World& world, Position at);

}  // namespace throng::colony
