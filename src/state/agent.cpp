// The calls of Agent.
#include <condition_variable>

#include "agent_cell.hpp"
#include "commit.hpp"

namespace throng::state::detail {
namespace {

struct AwaitSignal {
    std::mutex mutex;
    std::condition_variable changed;
    bool is_over = false;
    bool was_reached = false;
};

/// Tells its waiter when it goes, whether it has run or not. So no way out of a queue leaves one
/// hanging.
class AwaitMarker final : public Action {
public:
    explicit AwaitMarker(std::shared_ptr<AwaitSignal> signal) : signal_(std::move(signal)) {
        is_marker = true;
    }

    Result<> run(Commit& /*commit*/, Cell& /*cell*/) override {
        has_run_ = true;
        return {};
    }

    void destroy(Scheduler& pool) noexcept override {
        const std::shared_ptr<AwaitSignal> signal = std::move(signal_);
        const bool has_run = has_run_;
        destroy_action(pool, *this);
        const std::scoped_lock lock(signal->mutex);
        signal->is_over = true;
        signal->was_reached = has_run;
        signal->changed.notify_one();
    }

private:
    std::shared_ptr<AwaitSignal> signal_;
    bool has_run_ = false;
};

/// The waiter runs no action itself, since one could outlast its timeout. But the threads that
/// would may all be waiting too, or there may be none, and then a background thread runs them.
void start_background_runner(AgentCell& agent, const std::shared_ptr<AwaitSignal>& signal) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the store has agents.
    store_of(agent).tasks->run({.length = Length::lengthy},
                               [handle = Handle::share(agent), signal] {
                                   AgentCell& waited_for = as_agent(*handle.get());
                                   while (waited_for.is_due.load()) {
                                       run_if_due(waited_for);
                                       const std::scoped_lock lock(signal->mutex);
                                       if (signal->is_over) return;
                                   }
                               });
}

/// Where there are no threads, the waiter has to run the actions after all.
void help(AgentCell& agent, const std::shared_ptr<AwaitSignal>& signal) {
    Scheduler& scheduler = *store_of(agent).scheduler;
    if (scheduler.has_threads()) return start_background_runner(agent, signal);
    agent.is_due.load() ? run_if_due(agent) : scheduler.run_thread_tasks();
}

}  // namespace

Scheduler& pool_of(const Cell& agent) {
    return *static_cast<const AgentCell&>(agent).pool;
}

Result<> send(Cell& agent, const SendOptions& options, Action& action) {
    action.is_blocking = options.blocking;
    action.is_reply = context.running_action != nullptr &&
                      context.running_action->store->is_stepped && as_agent(agent).is_stepped;
    action.sequence = action.is_reply ? context.running_action->sequence : options.from;
    if (Commit* commit = context.commit; commit != nullptr && commit->is_callers()) {
        action.target = Handle::share(agent);
        commit->defer_send(action);
    } else if (!action.is_reply && has_failed(agent)) {
        action.destroy(pool_of(agent));
        return failure_of(agent);
    } else {
        dispatch(agent, action);
    }
    return {};
}

Result<> await(Cell& cell, Duration timeout) {
    using Time = std::chrono::steady_clock;
    constexpr Duration poll_interval = std::chrono::microseconds(500);
    AgentCell& agent = as_agent(cell);
    if (context.commit != nullptr || context.running_action != nullptr)
        return refused_inside("waiting for an agent");
    if (agent.is_stepped) {
        return Error{ErrorCode::invalid_argument,
                     "the store is stepped, so its actions run only in Store::step"};
    }
    if (has_failed(agent)) return failure_of(agent);
    const auto signal =
        std::allocate_shared<AwaitSignal>(std::pmr::polymorphic_allocator<>(memory_of(agent)));
    dispatch(agent, make_action<AwaitMarker>(*agent.pool, signal));
    // It may have stopped before the marker came, and would then never see it.
    if (has_failed(agent)) return failure_of(agent);
    const Time::time_point start = Time::now();
    const Scheduler& scheduler = *store_of(agent).scheduler;
    bool needs_help = scheduler.concurrency() == 1;
    for (std::unique_lock lock(signal->mutex); !signal->is_over; needs_help = true) {
        const Duration left = timeout - (Time::now() - start);
        if (left <= Duration::zero()) {
            return Error{ErrorCode::timeout, "the agent's actions took longer than the timeout"};
        }
        if (!scheduler.has_threads() || (needs_help && agent.is_due.load())) {
            lock.unlock();
            help(agent, signal);
            lock.lock();
        }
        signal->changed.wait_for(lock, std::min(left, poll_interval),
                                 [&] { return signal->is_over; });
    }
    const std::scoped_lock lock(signal->mutex);
    return signal->was_reached ? Result<>() : failure_of(agent);
}

std::optional<Error> error_of(Cell& agent) {
    Extras* extras = agent.extras.load();
    if (extras == nullptr) return std::nullopt;
    const std::scoped_lock lock(extras->mutex);
    return extras->error;
}

Error failure_of(Cell& agent) {
    const std::optional<Error> cause = error_of(agent);
    if (!cause) return {ErrorCode::failed, "the agent failed, and has been restarted since"};
    return {ErrorCode::failed, "the agent has failed and needs a restart: " + cause->message};
}

Result<> restart(Cell& cell, Backlog backlog, Construct construct) {
    if (context.commit != nullptr) return refused_inside("a restart");
    AgentCell& agent = as_agent(cell);
    Commit commit(store_of(agent));
    commit.begin_transaction(std::array{&cell});
    if (!has_failed(agent)) return Error{ErrorCode::invalid_argument, "the agent has not failed"};
    if (Result<> valid = commit.reset(agent, construct); !valid) return valid;
    Action* dropped = backlog == Backlog::clear ? take_queue(agent) : nullptr;
    {
        Extras& extras = ensure_extras(agent);
        const std::scoped_lock lock(extras.mutex);
        extras.error.reset();
        agent.failed.store(false);
    }
    commit.end();
    destroy_all(agent, dropped);
    if (!agent.is_stepped) {
        schedule(agent);
        return {};
    }
    StoreState& store = store_of(agent);
    const std::scoped_lock lock(store.restarted_mutex);
    store.restarted.push_back(Handle::share(agent));
    return {};
}

}  // namespace throng::state::detail
