// The game's own state: its components, and its registry beside the colony.
#pragma once

#include <algorithm>
#include <entt/entt.hpp>
#include <map>
#include <unordered_map>

#include "throng/colony/colony.hpp"

namespace hamlet {

using namespace throng::colony;
using throng::Box;
using throng::Position;

// Every entity also has a Position, and the colony's id for it.
struct Cargo {
    std::map<std::string, Units> units;
};
struct Progress {
    Tick work = 0;
    Tick done = 0;  // In hundredths, at the tick `since`. Events come only when the rate changes.
    Tick since = 0;
    Tick rate = 0;

    // A team's last tick can add more work than was left.
    [[nodiscard]] Tick at(Tick now) const {
        return std::min((done + rate * (now - since)) / 100, work);
    }
};
struct Pile {
    std::string kind;
    Units quantity = 0;
};

struct Game {
    Colony colony;
    entt::registry registry{};
    // A worker's entity is the game's value on it. Jobs and stacks need maps: one command can post
    // many jobs with the same value, and workers make stacks that have none.
    std::unordered_map<JobId, entt::entity> jobs{};
    std::unordered_map<StackId, entt::entity> stacks{};
    std::map<Position, entt::entity> stockpile_tiles{};
    std::vector<WorkerId> selection{};
    bool paused = false;
};

inline entt::entity entity_of(std::uint64_t user) {
    return static_cast<entt::entity>(user);
}

}  // namespace hamlet
