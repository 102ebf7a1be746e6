// An agent's queue, and the task that works it off.
//
// The inbox says who owns the queue. While it is null nobody does, and the sender that changes that
// starts a task. The task gives the queue up by making the inbox null again, and a failed one
// leaves it to `restart`.
#pragma once

#include "store_state.hpp"

namespace throng::state::detail {

struct AgentCell : Cell {
    Action* queue = nullptr;  ///< Taken from the inbox, the oldest first. The owner's alone.
    /// Keeps senders off the line that each action writes.
    std::array<std::byte, 24> gap{};
    /// A stack of sends. It ends in null, or in the mark of an owner.
    std::atomic<Action*> inbox{nullptr};
    Scheduler* pool = nullptr;
    bool is_stepped = false;
    std::atomic<bool> failed{false};
    /// A task has been started and has not begun. Whoever clears this does its work.
    std::atomic<bool> is_due{false};
    /// The last few sends, so that the owner can fetch several links of the stack at once. Relaxed,
    /// and wrong after a race, which costs only time.
    std::atomic<std::uint8_t> sends{0};
    std::array<std::atomic<const void*>, 4> recent{};
};

inline AgentCell& as_agent(Cell& cell) {
    return static_cast<AgentCell&>(cell);
}

inline bool has_failed(Cell& agent) {
    return as_agent(agent).failed.load();
}
Error failure_of(Cell& agent);

/// Queues an action now, or for the next step.
void dispatch(Cell& agent, Action& action);
/// True if the caller now owns the queue, and must `schedule`.
bool push(AgentCell& agent, Action& action);
enum class ThreadKind : std::uint8_t { ordinary, background, io };
void schedule(AgentCell& agent, ThreadKind thread_kind = ThreadKind::ordinary);
/// If the agent's task has not begun, does its work.
void run_if_due(AgentCell& agent);
/// For the owner of the queue: all that is in it or in the inbox, the oldest first.
Action* take_queue(AgentCell& agent);
void destroy_all(AgentCell& agent, Action* first);

}  // namespace throng::state::detail
