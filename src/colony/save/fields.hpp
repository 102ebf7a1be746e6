// The public structs of a colony, as saves and replays hold them. Changing a list here is a new
// version of `colony_format`.
#pragma once

#include "throng/colony/colony.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::nav {

void fields(auto& archive, Tile& x) {
    archive(x.cost, x.ladder, x.surface);
}

}  // namespace throng::nav

namespace throng::colony {

inline constexpr std::uint32_t colony_format = 2;
inline constexpr std::uint32_t oldest_colony_format = 2;
inline constexpr std::uint32_t command_format = 1;

void link_fields(auto& archive, nav::Link& x) {
    archive(x.from, x.to, x.cost, x.one_way, x.movers);
}

void fields(auto& archive, Rectangle& x) {
    archive(x.x, x.y, x.width, x.height);
}
void fields(auto& archive, Placement& x) {
    archive(x.at, x.area, x.level, x.count);
}
void fields(auto& archive, Skill& x) {
    archive(x.type, x.level);
}
void fields(auto& archive, Amount& x) {
    archive(x.kind, x.quantity);
}
void fields(auto& archive, Kind& x) {
    archive(x.name, x.tags, x.fixed);
}
void fields(auto& archive, Limits& x) {
    archive(x.workers, x.jobs, x.stacks, x.stockpiles);
}
void fields(auto& archive, Bias& x) {
    archive(x.worker, x.type, x.area, x.level, x.veto, x.penalty);
}
void fields(auto& archive, Need& x) {
    archive(x.name, x.ticks, x.start, x.above, x.least, x.priority, x.use, x.takes);
}

void fields(auto& archive, Edit& x) {
    archive(x.where, x.tile);
}
void fields(auto& archive, RemoveLink& x) {
    archive(x.from, x.to);
}
void fields(auto& archive, AddLink& x) {
    link_fields(archive, x.link);
}
void fields(auto& archive, Zone& x) {
    archive(x.name, x.areas, x.level);
}
void fields(auto& archive, Preference& x) {
    archive(x.type, x.prefer, x.centre);
}
void fields(auto& archive, Stockpile& x) {
    archive(x.where, x.accepts, x.capacity, x.priority);
}
void fields(auto& archive, Items& x) {
    archive(x.where, x.kind, x.quantity, x.forbidden);
}
void fields(auto& archive, Workers& x) {
    archive(x.where, x.name, x.does, x.ticks_per_tile, x.carry, x.mover, x.ranks, x.skills, x.zone,
            x.range, x.tree, x.needs);
}
void fields(auto& archive, Jobs& x) {
    archive(x.where, x.name, x.type, x.work, x.priority, x.needs, x.makes, x.becomes, x.after,
            x.keep, x.tools, x.mix, x.skill, x.station, x.min_workers, x.max_workers);
}
void fields(auto& archive, Cancel& x) {
    archive(x.job, x.where);
}
void fields(auto& archive, Interrupt& x) {
    archive(x.worker, x.ticks);
}
void fields(auto& archive, RemoveWorker& x) {
    archive(x.worker);
}
void fields(auto& archive, RemoveItems& x) {
    archive(x.where, x.kind, x.quantity);
}
void fields(auto& archive, MoveItems& x) {
    archive(x.from, x.to, x.kind, x.quantity);
}
void fields(auto& archive, Forbid& x) {
    archive(x.where, x.kind, x.forbidden);
}
void fields(auto& archive, Retrain& x) {
    archive(x.worker, x.does, x.ranks, x.skills, x.zone, x.range);
}
void fields(auto& archive, SetPriority& x) {
    archive(x.job, x.priority);
}
void fields(auto& archive, Force& x) {
    archive(x.job, x.worker);
}
void fields(auto& archive, Use& x) {
    archive(x.worker, x.needs, x.ticks);
}
void fields(auto& archive, Danger& x) {
    archive(x.where, x.radius, x.ticks);
}
void fields(auto& archive, Message& x) {
    archive(x.worker, x.text, x.numbers);
}
void fields(auto& archive, RemoveStockpiles& x) {
    archive(x.where);
}

}  // namespace throng::colony
