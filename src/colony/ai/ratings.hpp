// What a tree asks of the world, and the needs behind some of that. Nothing here but `satisfy`
// writes, since minds think in parallel.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

using Rater = std::function<minds::Rating(minds::Who)>;

Rater rate_by_need(const World& world, Slot need, minds::Priority least, minds::Priority most);
Rater rate_by_memory(const World& world, std::string key, minds::Priority least);
/// The action steps from `first` to before `end` are those under the node.
Rater rate_by_event(const World& world, When when, Slot first, Slot end);
Rater rate_by_game(const World& world, std::function<minds::Rating(std::uint64_t)> rate);
/// Empty if the step is always ready.
std::function<minds::Readiness(minds::Who)> readiness_of(const World& world,
                                                         const ActionStep& action_step, Tick retry);

/// From 0 to 100.
std::int32_t level_of(const World& world, Slot worker, Slot need);
/// Lowers it by that many levels.
void satisfy(World& world, Slot worker, Slot need, std::int32_t levels = full_need);

/// Unclaimed, and in the worker's reach and zone.
Units available_to(const World& world, Slot worker, std::span<const jobs::Kind> kinds);

}  // namespace throng::colony
