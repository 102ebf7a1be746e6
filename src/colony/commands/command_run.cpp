#include "commands/command_run.hpp"

#include <ranges>

#include "throng/core/detail/messages.hpp"

namespace throng::colony {

void CommandRun::warn(const std::string& message) {
    constexpr std::size_t most = 8;
    std::vector<std::string>& given = result.warnings;
    if (given.size() < most && std::ranges::count(given, message) == 0) given.push_back(message);
    // Its jobs can warn too, when they finish.
    bool& has_warned = command.job_terms != no_slot ? state.jobs.terms[command.job_terms].has_warned
                                                    : command.has_warned;
    if (!std::exchange(has_warned, true)) state.warnings.push_back({command.number, message});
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

std::optional<Stack> CommandRun::require(StackId id) {
    const Result<Stack> found = state.ground.look_up(id);
    if (found) return *found;
    fail(found.error());
    return std::nullopt;
}

std::optional<Stack> CommandRun::require_on(Position at, std::string_view kind) {
    state.ground.list_stacks({at, at}, scratch.stacks);
    bool is_set_aside = false;
    for (const Stack& stack : scratch.stacks | std::views::reverse) {
        if (!state.catalog.matches(kind, stack.kind, state.now)) continue;
        is_set_aside = state.catalog[stack.kind].is_set_aside;
        if (!is_set_aside) return stack;
    }
    skip((kind.empty() ? std::string("nothing") : "no " + detail::in_quotes(kind)) + " lies at " +
         to_string(at) + (is_set_aside ? " that is not set aside for a job" : ""));
    return std::nullopt;
}

bool CommandRun::has_room(std::int64_t count, std::int64_t limit, const char* name) {
    if (count < limit) return true;
    warn("the colony has " + std::to_string(count) + " " + name +
         ", so the rest are skipped; raise limits." + name + " for more");
    return false;
}

std::optional<Position> CommandRun::footing(Position at, std::optional<Position> place) {
    if (place == settle(state.grid, at) || place == at) return place;
    warn(to_string(at) +
         (state.grid.tile(at).is_open() ? " is closed to this mover, so " : " is a wall, so ") +
         (place ? to_string(*place) + " is used instead" : "it is skipped: no tile is open"));
    return place;
}

}  // namespace throng::colony
