// The task that drives a stack of coroutines, and the protocol of what they wait for.
#pragma once

#include <coroutine>
#include <mutex>

#include "throng/tasks/detail/future_state.hpp"
#include "throng/tasks/detail/intrusive_list.hpp"

namespace throng::detail {

class RoutineState;

/// What a coroutine awaits. The coroutine only hands this to its routine and suspends. The routine
/// then polls it, so nothing can wake a coroutine that is still running, and a message is taken
/// only by a coroutine that goes on at once. Calls come with the routine's lock held.
class Wait {
public:
    /// True if the coroutine can go on. Otherwise arranges that the routine is queued once.
    virtual bool poll(RoutineState& routine) = 0;
    /// Undoes that arrangement. False if the routine has been or will be queued regardless.
    virtual bool withdraw(RoutineState& /*routine*/) { return false; }
    /// The routine is paused or stopped, so any turn that it was woken for is another's.
    virtual void pass_on() {}
    /// For a stopped routine, and without its lock. True if it must still wait for the tasks,
    /// because they may be using its variables.
    virtual bool cancel_tasks() { return false; }

    [[nodiscard]] bool await_ready() const { return false; }
    template <class P>
    void await_suspend(std::coroutine_handle<P> coroutine) {
        coroutine.promise().routine->suspend_on(*this);
    }
    void await_resume() const {}

protected:
    ~Wait() = default;
};

struct WaitListTag;
struct RoutineListTag;

/// Routines that wait for one thing, under that thing's lock.
using WaitList = IntrusiveList<RoutineState, WaitListTag>;

/// Empties the list, unlocks, and queues the routines.
void wake_all(WaitList& list, std::unique_lock<std::mutex>& lock);

class RoutineState : public FutureState,
                     public ListLink<WaitListTag>,
                     public ListLink<RoutineListTag> {
public:
    void launch();
    FollowUp run(Runtime& runtime, bool refused) final;
    void set_paused(bool paused);

    void suspend_on(Wait& wait) { wait_ = &wait; }
    /// The coroutine to resume next: one that is called, or one that is returned to. Null ends it.
    void go_to(std::coroutine_handle<> coroutine) { innermost_ = coroutine; }
    /// For a Wait: true if `tasks` are done, and otherwise watches them.
    bool poll_tasks(JoinCounter& tasks);
    /// For a Wait: it goes to the back of a queue, at `place` if there is one, before it resumes.
    void requeue(std::optional<Place> place);
    /// False if it was in no WaitList. Needs that list's lock.
    bool leave_wait_list() { return ListLink<WaitListTag>::unlink(); }
    /// How long it has run since this was last asked. Zero the first time.
    Duration time_running();

    void cancel() final;

protected:
    RoutineState(Runtime& runtime, const TaskOptions& options, void* outcome)
        : FutureState(runtime, options, outcome), length_(options.length) {}
    ~RoutineState() = default;

    /// Makes the outermost coroutine, and goes to it.
    virtual void begin() = 0;
    /// Takes its result.
    virtual void collect() = 0;

private:
    enum class Decision : std::uint8_t { resume, suspend, yield, stop };

    Decision decide(bool is_turn_over);
    void notify(JoinCounter& ended) final;

    Length length_;  ///< As asked for. A Place may overrule it.
    std::coroutine_handle<> innermost_;
    Wait* wait_ = nullptr;
    std::optional<Time> timed_until_;  ///< Empty until a budget asks.
    Duration unreported_time_{};
    bool has_begun_ = false;
    bool wants_requeue_ = false;

    std::mutex mutex_;
    bool is_paused_ = false;
    bool is_held_by_pause_ = false;  ///< It has noticed the pause, and nothing else will queue it.
    bool is_armed_ = false;          ///< `wait_` is to queue it, or has done.
};

/// Coroutine frames come from the pool of the scheduler whose task makes them, and outside any task
/// from the default resource.
void* allocate_frame(std::size_t size);
void deallocate_frame(void* frame, std::size_t size) noexcept;

}  // namespace throng::detail
