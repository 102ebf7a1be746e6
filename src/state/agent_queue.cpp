#include <exception>

#include "agent_cell.hpp"
#include "commit.hpp"

namespace throng::state::detail {
namespace {

constexpr int actions_per_task = 256;

/// An address that is no action's.
Action* owner_mark(AgentCell& agent) {
    return reinterpret_cast<Action*>(&agent.inbox);
}

/// The oldest first.
Action* take_inbox(AgentCell& agent) {
    Action* const mark = owner_mark(agent);
    Action* oldest = nullptr;
    for (Action* action = agent.inbox.exchange(mark); action != nullptr && action != mark;) {
        throng::detail::prefetch(action->earlier);
        oldest = std::exchange(action, std::exchange(action->next, oldest));
    }
    return oldest;
}

template <class Work>
Result<> catching(Work work) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        return work();
    } catch (const std::exception& thrown) {
        return Error{ErrorCode::failed, thrown.what()};
    } catch (...) {
        return Error{ErrorCode::failed, "an action threw what is no std::exception"};
    }
#else
    return work();
#endif
}

/// Gives up the queue to `restart`. Returns the markers that were in it.
Action* stop(AgentCell& agent, const Error& error) {
    Extras& extras = ensure_extras(agent);
    const std::scoped_lock lock(extras.mutex);
    extras.error = error;
    // A waiter that pushes its marker after the next lines sees this.
    agent.failed.store(true);
    Action* markers = nullptr;
    agent.queue = take_queue(agent);
    for (Action** link = &agent.queue; *link != nullptr;) {
        Action* action = *link;
        if (action->is_marker) {
            *link = std::exchange(action->next, std::exchange(markers, action));
        } else {
            link = &action->next;
        }
    }
    return markers;
}

/// One task that runs a batch of an agent's actions.
///
/// On an ordinary thread it may have started on top of a task that waits, and that an action or a
/// transaction waits for in turn. So there it never waits for its agent, and leaves that to the
/// background.
class AgentTask {
public:
    AgentTask(AgentCell& agent, ThreadKind thread_kind)
        : agent_(agent), thread_kind_(thread_kind), commit_(store_of(agent)) {}

    void run() {
        if (thread_kind_ == ThreadKind::ordinary &&
            (context.commit != nullptr || context.running_action != nullptr)) {
            return schedule(agent_, ThreadKind::background);
        }
        const ScopedAssign<Commit> outside(context.commit, nullptr);
        const ScopedAssign<const RunningAction> scoped(context.running_action, &running_action_);
        Action* queue = std::exchange(agent_.queue, nullptr);
        for (int done = 0; queue != nullptr || refill(queue); ++done) {
            if (const std::optional<ThreadKind> other = lock_or_redirect(*queue, done)) {
                agent_.queue = queue;
                return schedule(agent_, *other);
            }
            Action& action = *std::exchange(queue, queue->next);
            throng::detail::prefetch(queue);
            if (!perform(action, queue)) return;
        }
    }

private:
    /// Where the next action must run instead, if not here. On an ordinary thread it takes the
    /// lock.
    std::optional<ThreadKind> lock_or_redirect(const Action& next, int done) {
        const ThreadKind own = next.is_blocking ? ThreadKind::io : ThreadKind::ordinary;
        if (done == actions_per_task ||
            (next.is_blocking != (thread_kind_ == ThreadKind::io) && !next.is_marker)) {
            return own;
        }
        if (thread_kind_ == ThreadKind::ordinary && !agent_.lock.try_lock_briefly())
            return ThreadKind::background;
        return std::nullopt;
    }

    /// False if there is nothing, and the queue has been given up.
    bool refill(Action*& queue) {
        Action* mark = owner_mark(agent_);
        if (agent_.inbox.load() == mark && agent_.inbox.compare_exchange_strong(mark, nullptr)) {
            return false;
        }
        queue = take_inbox(agent_);
        return true;
    }

    /// False if the agent has stopped.
    bool perform(Action& action, Action* rest) {
        Result<> outcome;
        running_action_.sequence = action.sequence;
        if (thread_kind_ == ThreadKind::io) outcome = catching([&] { return action.prepare(); });
        if (thread_kind_ != ThreadKind::ordinary) agent_.lock.lock();
        commit_.begin_action(agent_);
        if (outcome) {
            outcome =
                catching([&] { return commit_.run([&] { return action.run(commit_, agent_); }); });
        }
        if (!outcome) return fail(action, rest, outcome.error());
        commit_.end();
        action.destroy(*agent_.pool);
        return true;
    }

    bool fail(Action& action, Action* rest, const Error& error) {
        const std::shared_ptr<const Hooks> hooks = hooks_of(agent_);
        const bool stops = !hooks || hooks->mode == ErrorMode::fail;
        Action* markers = nullptr;
        if (stops) {
            agent_.queue = rest;
            markers = stop(agent_, error);  // While it is held, so that no transaction slips in.
        }
        commit_.end();
        action.destroy(*agent_.pool);
        if (hooks && hooks->handler) {
            static_cast<void>(catching([&] { return call(*hooks->handler, error); }));
        }
        destroy_all(agent_, markers);
        return !stops;
    }

    AgentCell& agent_;
    ThreadKind thread_kind_;
    RunningAction running_action_{&store_of(agent_)};
    Commit commit_;
};

}  // namespace

bool push(AgentCell& agent, Action& action) {
    constexpr auto relaxed = std::memory_order_relaxed;
    const std::uint8_t sends = agent.sends.load(relaxed);
    std::atomic<const void*>& recent = agent.recent[sends % agent.recent.size()];
    action.earlier = recent.load(relaxed);
    recent.store(&action, relaxed);
    agent.sends.store(static_cast<std::uint8_t>(sends + 1), relaxed);
    Action* top = agent.inbox.load(std::memory_order_relaxed);  // The exchange checks it.
    do {
        action.next = top;
    } while (!agent.inbox.compare_exchange_weak(top, &action));
    return top == nullptr;
}

void schedule(AgentCell& agent, ThreadKind thread_kind) {
    StoreState& store = store_of(agent);
    TaskGroup& tasks = *store.tasks;  // NOLINT(bugprone-unchecked-optional-access): it has agents.
    if (thread_kind != ThreadKind::ordinary) {
        const TaskOptions where{
            .length = Length::lengthy,
            .on = thread_kind == ThreadKind::io ? store.scheduler->io_lane() : Place()};
        return tasks.run(where, [thread_kind, handle = Handle::share(agent)] {
            AgentTask(as_agent(*handle.get()), thread_kind).run();
        });
    }
    Handle handle = Handle::share(agent);
    agent.is_due.store(true, std::memory_order_release);  // To the exchange in `run_if_due`.
    tasks.run([handle = std::move(handle)] { run_if_due(as_agent(*handle.get())); });
}

void run_if_due(AgentCell& agent) {
    if (agent.is_due.exchange(false, std::memory_order_acquire))
        AgentTask(agent, ThreadKind::ordinary).run();
}

void dispatch(Cell& cell, Action& action) {
    AgentCell& agent = as_agent(cell);
    if (!agent.is_stepped) {
        if (push(agent, action)) schedule(agent);
        return;
    }
    std::atomic<Action*>& stack = store_of(agent).pending_sends;
    action.target = Handle::share(agent);
    action.next = stack.load();
    while (!stack.compare_exchange_weak(action.next, &action)) {
    }
}

Action* take_queue(AgentCell& agent) {
    Action* first = std::exchange(agent.queue, nullptr);
    Action** end = &first;
    while (*end != nullptr) end = &(*end)->next;
    *end = take_inbox(agent);
    return first;
}

void destroy_all(AgentCell& agent, Action* first) {
    while (first != nullptr) std::exchange(first, first->next)->destroy(*agent.pool);
}

}  // namespace throng::state::detail
