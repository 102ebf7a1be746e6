// Actions that the host language runs: GDScript, C#, Lua or C.
//
// A tree has `steps::Run{host_action("hunt")}`. While a worker is on that step, the colony and the
// host take turns. The host answers each turn with `end_action`, or with `call_from_action`, which
// has the worker's mind make one of the calls of docs/minds.md. Its results come in the next turn.
// Answers are commands, so they are saved and replayed, and each turn takes at least one tick.
//
// - A turn begins with the event `called`. Give `Colony::call(event.worker)` to `host_turn_of`, if
//   its id is `event.number`. After a load, `Colony::calls` has the turns that wait.
// - The event `script_ended` tells that an action is over, however that came about: also if it was
//   preempted while the worker was carrying out a call. Its cause is none or `failed` if the action
//   ended by itself. It comes before the first turn of the worker's next action.
// - A host that has no running function for a turn that is no start, as after a load, answers with
//   `restart_action`.
// - A wrong call fails the action, with a notice that says why. The mind goes on.
#pragma once

#include "throng/colony/colony.hpp"

namespace throng::bindings {

/// Returns the program for a step that the host runs under this name.
std::shared_ptr<const minds::Program> host_action(std::string_view name);
/// Whether a load takes a program of this name for a host action.
bool is_host_action(std::string_view program);

/// Each of these lets the colony's trees have host actions. One without minds pays nothing for it.
void allow_host_actions(colony::ColonyOptions& options);
void allow_host_actions(colony::LoadOptions& options);

/// An action waits for the host to say what comes next.
struct HostTurn {
    colony::WorkerId worker{};
    std::uint64_t call = 0;
    std::string action{};
    bool is_start = false;
    /// What the action's last call gave: at most four values.
    std::vector<colony::ScriptValue> results{};
    /// How many calls the action has made. It is saved, so a host can go on from it after a load.
    std::int64_t calls_made = 0;
};

/// Returns nothing for a call that is not a turn of a host action.
std::optional<HostTurn> host_turn_of(const colony::CallView& call);

/// Returns the command that ends the action's step.
colony::Answer end_action(const HostTurn& turn, bool succeeded);
/// Returns the command that makes the next turn a start. It is the call "restart". If the last call
/// had an effect, the action gets its results when it makes that call again: see docs/minds.md.
colony::Answer restart_action(const HostTurn& turn);
/// Returns the command that makes a script's call, or "wait" with a number of ticks. It throws a
/// `Refusal` if the arguments take more than 768 bytes.
colony::Answer call_from_action(const HostTurn& turn, std::string_view function,
                                std::span<const colony::ScriptValue> arguments);

}  // namespace throng::bindings
