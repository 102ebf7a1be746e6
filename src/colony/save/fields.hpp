// The options and totals of a colony, as saves hold them. Changing a list here is a new
// version of `colony_format`.
#pragma once

#include "commands/packing.hpp"
#include "throng/colony/colony.hpp"

namespace throng::colony {

inline constexpr std::uint32_t colony_format = 3;
inline constexpr std::uint32_t oldest_colony_format = 2;

void fields(auto& archive, Kind& x) {
    archive(x.name, x.tags, x.fixed);
}
/// These are not in format 2.
void item_fields(auto& archive, auto& x) {
    archive(x.weight, x.spoils, x.spoils_into, x.batch, x.equipment, x.bonuses, x.installs,
            x.holds);
}
void fields(auto& archive, ItemFilter& x) {
    archive(x.name, x.kinds, x.min_quality, x.max_quality, x.materials, x.min_age, x.max_age,
            x.oldest_first);
}
void fields(auto& archive, Door& x) {
    archive(x.surface, x.owner);
}
void fields(auto& archive, Limits& x) {
    archive(x.workers, x.jobs, x.stacks, x.stockpiles);
}
void fields(auto& archive, Totals& x) {
    archive(x.workers, x.jobs_done, x.units_hauled, x.tiles_walked, x.path_searches, x.faults);
}
void fields(auto& archive, Bias& x) {
    archive(x.worker, x.type, x.area, x.level, x.veto, x.penalty);
}
void fields(auto& archive, Need& x) {
    archive(x.name, x.ticks, x.start, x.above, x.least, x.priority, x.use, x.takes);
}

}  // namespace throng::colony
