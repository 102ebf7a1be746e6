#include "commands/command_run.hpp"

namespace throng::colony {

void CommandRun::warn(const std::string& message) {
    constexpr std::size_t most = 8;
    std::vector<std::string>& given = result.warnings;
    if (given.size() < most && std::ranges::count(given, message) == 0) given.push_back(message);
    // Its jobs can warn too, when they finish.
    bool& has_warned = command.job_terms != no_slot ? world.jobs.terms[command.job_terms].has_warned
                                                    : command.has_warned;
    if (!std::exchange(has_warned, true)) world.warnings.push_back({command.number, message});
}

void CommandRun::fail(const Error& error) {
    result.error = error;
    warn(error.message);
}

Slot CommandRun::require(const Result<Slot>& found) {
    if (found) return *found;
    fail(found.error());
    return no_slot;
}

bool CommandRun::has_room(std::int64_t count, std::int64_t limit, const char* name) {
    if (count < limit) return true;
    warn("the colony has " + std::to_string(count) + " " + name +
         ", so the rest are skipped; raise limits." + name + " for more");
    return false;
}

std::optional<Position> CommandRun::footing(Position at, std::optional<Position> place) {
    if (place == settle(world.grid, at) || place == at) return place;
    warn(to_string(at) +
         (world.grid.tile(at).is_open() ? " is closed to this mover, so " : " is a wall, so ") +
         (place ? to_string(*place) + " is used instead" : "it is skipped: no tile is open"));
    return place;
}

std::span<const Position> CommandRun::marked_tiles(const Placement& where, Ground::Mask mask) {
    std::pmr::vector<Position>& tiles = world.candidates;
    tiles.clear();
    world.ground.for_each_marked(box_of(world.grid, where), mask,
                                 [&](Position at) { tiles.push_back(at); });
    std::ranges::sort(tiles, {},
                      [map = world.grid.size()](Position at) { return map.index_of(at); });
    return tiles;
}

}  // namespace throng::colony
