// A colony from a file, and the loop that ticks it.
#pragma once

#include <optional>

#include "throng/io/save.hpp"
#include "throng/io/scenario.hpp"
#include "throng/lua/scripts.hpp"

namespace throng::cli {

/// Of a scenario or a save.
class Game {
public:
    /// It has its own `scripts`.
    Game(std::string file, const io::StartOptions& options);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// Has a save go on with the changed scripts in `folder`. Without one, it looks beside the
    /// save, and only if a fault has stopped a mind.
    void update_scripts(const std::optional<std::string>& folder);

    [[nodiscard]] colony::Colony& colony() { return state_.colony; }
    [[nodiscard]] const std::optional<io::Scenario>& scenario() const { return scenario_; }
    [[nodiscard]] io::SaveOptions setting() const {
        return {&scripts_, state_.surfaces, state_.ticks, state_.extra};
    }
    [[nodiscard]] std::string describe(const colony::Warning& warning) const;

private:
    io::SavedGame open(io::StartOptions options);

    std::string file_;
    lua::Scripts lua_;
    io::ScriptFiles scripts_{&lua_};
    std::optional<io::Scenario> scenario_;
    io::SavedGame state_;
};

struct Run {
    io::Timings timings;
    std::optional<std::string> broken;  ///< What an audit found.
};

/// Calls `tick`, which is timed, and `after_tick`, until the colony is at `end` or that gives
/// false.
Run simulate(Game& game, colony::Tick end, bool audit, FunctionRef<void()> tick,
             FunctionRef<bool()> after_tick);

}  // namespace throng::cli
