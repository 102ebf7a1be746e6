#include "throng/tasks/detail/routine_state.hpp"

#include <cstring>

#include "runtime.hpp"
#include "trace_log.hpp"

namespace throng::detail {
namespace {

/// Follows a coroutine's frame, and says where to return it.
struct FrameOrigin {
    Runtime* runtime = nullptr;
    Memory* memory = nullptr;
};

constexpr std::size_t frame_alignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

}  // namespace

void wake_all(WaitList& list, std::unique_lock<std::mutex>& lock) {
    TaskList woken;
    while (RoutineState* routine = list.pop_front()) woken.push(*routine);
    lock.unlock();
    if (woken.first() == nullptr) return;
    ThreadPool& pool = static_cast<RoutineState*>(woken.first())->runtime().pool;
    pool.submit_all(*ContextScope(pool.contexts()), woken);
}

void RoutineState::launch() {
    {
        // Under the lock, so that shutdown either finds it in the list or has begun to refuse work.
        const std::lock_guard lock(runtime().mutex);
        if (!runtime().is_closing.load()) runtime().routines.push_back(*this);
    }
    if (admit()) return submit(runtime(), *this);
    const std::lock_guard lock(runtime().mutex);
    ListLink<RoutineListTag>::unlink();
}

RoutineState::Decision RoutineState::decide(bool is_turn_over) {
    if (runtime().tracer != nullptr) ThreadTrace::of(*runtime().tracer).raise_to_present(path_time);
    std::unique_lock lock(mutex_);
    const bool is_stopped = is_cancelled();
    is_armed_ = false;
    if (wait_ != nullptr && (is_stopped || is_paused_)) wait_->pass_on();
    if (is_stopped) {
        lock.unlock();
        if (wait_ == nullptr || !wait_->cancel_tasks()) return Decision::stop;
        lock.lock();
    } else if (is_paused_) {
        is_held_by_pause_ = true;
        return Decision::suspend;
    } else if (is_turn_over) {
        return Decision::yield;
    }
    if (wait_ != nullptr && !wait_->poll(*this)) {
        is_armed_ = true;
        return Decision::suspend;
    }
    return is_stopped ? Decision::stop : Decision::resume;
}

FollowUp RoutineState::run(Runtime& runtime, bool refused) {
    constexpr int resumes_per_turn = 64;
    if (refused) FutureState::cancel();
    if (timed_until_) timed_until_ = now(runtime);
    // A call or a return is not counted, so that a routine may be made of many small coroutines.
    for (int resumes = 0;; resumes += wait_ != nullptr ? 1 : 0) {
        Decision decision = Decision::stop;
        if (std::exception_ptr error =
                guarded([&] { decision = decide(resumes == resumes_per_turn); })) {
            fail(std::move(error));
        }
        // Once it is suspended, another thread may be running it or may have freed it.
        if (decision == Decision::suspend) return {};
        if (decision == Decision::stop) break;
        if (decision == Decision::yield || std::exchange(wants_requeue_, false)) {
            placement.is_due = decision == Decision::yield;
            enqueue(runtime, *this);
            return {};
        }
        wait_ = nullptr;
        if (!std::exchange(has_begun_, true)) begin();
        if (innermost_) innermost_.resume();
        if (timed_until_) {
            const Time time = now(runtime);
            unreported_time_ += time - *timed_until_;
            timed_until_ = time;
        }
        if (!innermost_) {
            collect();
            break;
        }
    }
    {
        const std::lock_guard lock(runtime.mutex);
        ListLink<RoutineListTag>::unlink();
    }
    return conclude();
}

void RoutineState::set_paused(bool paused) {
    std::unique_lock lock(mutex_);
    is_paused_ = paused;
    if (paused || !std::exchange(is_held_by_pause_, false)) return;
    lock.unlock();
    enqueue(runtime(), *this);
}

void RoutineState::cancel() {
    std::unique_lock lock(mutex_);
    FutureState::cancel();
    if (!std::exchange(is_held_by_pause_, false) && !(is_armed_ && wait_->withdraw(*this))) return;
    is_armed_ = false;
    lock.unlock();
    // Nothing else can queue it now. Its tasks should hear at once, not when it next has a thread.
    if (wait_ != nullptr) wait_->cancel_tasks();
    enqueue(runtime(), *this);
}

bool RoutineState::poll_tasks(JoinCounter& tasks) {
    if (tasks.watch(*this)) return false;
    follow(tasks);
    return true;
}

void RoutineState::requeue(std::optional<Place> place) {
    wants_requeue_ = true;
    if (!place) return;
    placement = detail::place(runtime(), {placement.name, placement.priority, length_, *place});
}

void RoutineState::notify(JoinCounter& ended) {
    if (&ended == &end()) return FutureState::notify(ended);
    enqueue(runtime(), *this);
}

Duration RoutineState::time_running() {
    if (!timed_until_) timed_until_ = now(runtime());
    return std::exchange(unreported_time_, {});
}

void* allocate_frame(std::size_t size) {
    const ThreadContext* context = current_context;
    const FrameOrigin origin{context != nullptr ? context->runtime : nullptr, or_default(nullptr)};
    const std::size_t bytes = size + sizeof origin;
    void* frame = origin.runtime != nullptr ? allocate(*origin.runtime, bytes, frame_alignment)
                                            : origin.memory->allocate(bytes, frame_alignment);
    std::memcpy(static_cast<std::byte*>(frame) + size, &origin, sizeof origin);
    return frame;
}

void deallocate_frame(void* frame, std::size_t size) noexcept {
    FrameOrigin origin;
    std::memcpy(&origin, static_cast<std::byte*>(frame) + size, sizeof origin);
    const std::size_t bytes = size + sizeof origin;
    if (origin.runtime != nullptr)
        return deallocate(*origin.runtime, frame, bytes, frame_alignment);
    origin.memory->deallocate(frame, bytes, frame_alignment);
}

}  // namespace throng::detail
