// Needs, and the priority trees from which workers choose what to do. docs/minds.md gives the
// rules.
//
//     options.behaviour.needs = {{.name = "hunger", .ticks = 14'400, .use = {{"meal", 1}}}};
//     options.behaviour.trees = {{.name = "guard", .children = {
//         {.name = "patrol", .priority = 30, .cooldown = 600, .steps = {{steps::Run{patrol}}}},
//         {.name = "work", .priority = 20, .steps = {{steps::Work{}}}}}}};
//     ...
//     colony.submit(Workers{.does = {"haul"}, .tree = "guard", .needs = {"hunger"}}).value();
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "throng/colony/commands.hpp"
#include "throng/minds/runner.hpp"
#include "throng/minds/tree.hpp"

namespace throng::colony {

/// A level in each worker that rises from 0 to 100, and falls to 0 when it is satisfied.
struct Need {
    std::string name{};
    Tick ticks = 18'000;     ///< From 0 to 100.
    std::int32_t start = 0;  ///< Each worker joins at a random level up to this.
    /// From this level a worker wants to satisfy it, with a priority that rises from `least` to
    /// `priority` at 100.
    std::int32_t above = 60;
    minds::Priority least = 40;
    minds::Priority priority = 80;
    std::vector<Amount> use{};  ///< As `Use::needs`. Empty if it takes only time.
    Tick takes = 60;
};

namespace steps {

/// Does one job or haul. With none to be had, the action gives way until the board has one.
struct Work {};
/// Stands until something else applies.
struct Idle {};
/// Runs out of every danger, and stays there until that is over, or for `ticks`.
struct Flee {
    Tick ticks = 300;
};
struct Wait {
    Tick ticks = 60;
};
/// Walks to a random tile at most this far along each axis.
struct Wander {
    std::int32_t radius = 5;
};
/// Beside it, if that is a wall.
struct WalkTo {
    Position at{};
};
/// As the command `Use`. It is ready only while all of that is there to be claimed.
struct Use {
    std::vector<Amount> needs{};
    Tick ticks = 60;
};
/// A block script, a coroutine or Lua. When its version changes, those who run it start afresh.
struct Run {
    std::shared_ptr<const minds::Program> program{};
};

}  // namespace steps

struct Step {
    std::variant<steps::Work, steps::Idle, steps::Flee, steps::Wait, steps::Wander, steps::WalkTo,
                 steps::Use, steps::Run>
        what{};
    /// A prerequisite: this much is unclaimed, in the worker's reach and zone.
    std::vector<Amount> only_if{};
    std::string satisfies{};  ///< A need, when the step succeeds.
};

/// Once an action under such a node has begun, the node applies until that is over.
enum class When : std::uint8_t { always, in_danger, has_mail };

/// As `minds::Node`. At most one of `need`, `memory`, `when` and `rate` computes its priority.
struct Node {
    std::string name{};
    minds::Priority priority = 0;
    /// It applies from the need's `above`, and rises from `least`. Those two priorities are the
    /// need's if `priority` is 0, and with no steps or children it does what the need says.
    std::string need{};
    /// Its priority is the number that the worker's scripts remember under this key; `true` is the
    /// highest.
    std::string memory{};
    When when = When::always;
    /// Gets `Event::worker`. Called from any thread during a tick, so it must not call the colony.
    std::function<minds::Rating(std::uint64_t worker)> rate{};
    minds::Priority least = 0;
    std::optional<minds::Priority> hysteresis{};  ///< If empty, 10 with a need and otherwise 0.
    Tick retry = 60;  ///< Also how soon a prerequisite that fails is asked again.
    Tick cooldown = 0;
    std::vector<Step> steps{};
    std::vector<Node> children{};
};

struct Behaviour {
    std::vector<Need> needs{};   ///< At most 32.
    std::vector<Node> trees{};   ///< Each by the name of its root.
    std::uint32_t thoughts = 0;  ///< As in `minds::MindsOptions`.
    /// A budget of time ends determinism.
    minds::ScriptLimits scripts{};
    /// The game's own, for scripts to call beside the colony's, or in place of one with the same
    /// name. In an `answer`, `Call::who` is the worker's row in `Snapshot::workers`. A function
    /// with no `answer` takes time: the script waits until the game submits an `Answer`.
    std::vector<minds::Function> functions{};
};

}  // namespace throng::colony
