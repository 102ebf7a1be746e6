// Which signals each kind of event has.
#pragma once

#include "handle.hpp"

namespace throng::godot {

/// The signals of one kind of event.
struct SignalRoute {
    colony::EventKind kind;
    const char* on_colony;
    /// On the handle of each sort, in the order of `Sort`.
    std::array<const char*, sort_count> on_handles;
    const char* when;
};

inline constexpr auto signal_routes = [] {
    using enum colony::EventKind;
    // clang-format off
    return std::to_array<SignalRoute>({
    {join, "worker_joined", {}, "a worker enters the world"},
    {left, "worker_left", {"removed"}, "a worker has left the world"},
    {moved, "worker_moved", {"moved"}, "a worker is put on another cell without walking there"},
    {step, "worker_stepped", {}, "a worker starts a step. That is very often"},
    {blocked, "worker_blocked", {"blocked"}, "another worker bars a worker's only way"},
    {activity_changed, "worker_state_changed", {}, "a worker's [member ThrongWorker.state] changes"},
    {retrained, "worker_retrained", {}, "a worker's job types, skills, zone or range are replaced"},
    {updated, "worker_updated", {"updated"}, "a command or a job's effect changes a worker"},
    {arrived, "worker_arrived", {"arrived"}, "a worker reaches the end of an ordered walk"},
    {lifted, "worker_lifted", {}, "a worker begins to carry its job's target"},
    {laid_down, "worker_laid_down", {}, "a worker no longer carries its job's target"},
    {need_changed, "need_changed", {"need_changed"},
     "a need is set, is satisfied, begins to be felt or reaches 100"},
    {order_ended, "order_ended", {}, "an order is over. It was carried out if it has no cause"},

    {assigned, "task_assigned", {"assigned", "assigned"}, "a worker takes a job, a haul or a use"},
    {started, "task_started", {"started", "started"}, "a worker begins its task at the place"},
    {abandoned, "task_abandoned", {"abandoned", "abandoned"}, "a worker gives up its task"},
    {helped, "help_finished", {}, "the job that a worker was helping with is finished"},
    {hauled, "haul_finished", {"hauled"}, "a worker finishes a haul"},
    {used, "use_finished", {"used"}, "a worker finishes using items, such as a meal"},
    {use_failed, "use_failed", {}, "a use of items is given up or cannot begin"},

    {posted, "job_posted", {}, "a job is posted"},
    {progressed, "job_progressed", {nullptr, "progressed"}, "the rate of work on a job changes"},
    {finishing, "job_finishing", {nullptr, "finishing"},
     "a job's work is done, and the game may decide what comes of it"},
    {round_ended, "job_round_ended", {}, "a job was decided to fail or to start over"},
    {done, "job_finished", {"job_finished", "done"}, "a worker finishes a job"},
    {cancelled, "job_cancelled", {nullptr, "cancelled"}, "a job is over without being finished"},
    {job_changed, "job_changed", {nullptr, "changed"}, "a job's terms or its priority change"},
    {job_moved, "job_moved", {nullptr, "moved"}, "a job moves to another cell"},

    {created, "items_created", {}, "items enter the world"},
    {destroyed, "items_destroyed", {}, "items leave the world"},
    {picked_up, "items_picked_up", {"picked_up"}, "a worker picks up items"},
    {put_down, "items_put_down", {"put_down"}, "a worker puts down items"},
    {shifted, "items_shifted", {}, "a command, an edit or a fall moves items"},
    {equipped, "items_equipped", {"equipped"}, "a worker puts items into its kit"},
    {unequipped, "items_unequipped", {"unequipped"}, "a worker takes items out of its kit"},
    {spoiled, "items_spoiled", {}, "items spoil"},
    {stack_added, "stack_added", {}, "a stack begins to exist"},
    {stack_changed, "stack_changed", {nullptr, nullptr, "changed"},
     "a stack changes. The event's quantity is all that it now has"},
    {stack_removed, "stack_removed", {nullptr, nullptr, "removed"}, "a stack is gone"},

    {tile, "cell_changed", {}, "a job or a command changes a cell. Paint your layer then"},
    {stockpile_added, "stockpile_cell_added", {}, "a cell becomes part of a stockpile"},
    {stockpile_removed, "stockpile_cell_removed", {nullptr, nullptr, nullptr, "removed"},
     "a cell is no longer part of a stockpile"},
    {link_added, "link_added", {}, "a link is added"},
    {link_removed, "link_removed", {}, "the links between two cells are removed"},
    {danger_added, "danger_added", {}, "a danger begins"},
    {danger_ended, "danger_ended", {}, "a danger is over"},
    {user_changed, "user_changed", {}, "the `user` of a handle is set"},
    });
    // clang-format on
}();

// `called`, `call_ended` and `script_ended` have none: they drive the actions in GDScript.
static_assert(signal_routes.size() + 3 == colony::event_kind_count);

}  // namespace throng::godot
