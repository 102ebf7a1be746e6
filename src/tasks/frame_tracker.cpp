#include "frame_tracker.hpp"

namespace throng::detail {

void FrameTracker::end() {
    std::unique_lock lock(mutex_);
    // Hooks run without the lock, and may add and remove others.
    IntrusiveList<FrameHook, HookListTag> called;
    while ((calling_ = hooks_.pop_front()) != nullptr) {
        FrameHook& hook = *calling_;
        called.push_back(hook);
        lock.unlock();
        hook.on_frame_end();
        lock.lock();
        hook_returned_.notify_all();
    }
    while (FrameHook* hook = called.pop_front()) hooks_.push_back(*hook);
    count_.fetch_add(1, std::memory_order_relaxed);
    wake_all(routines_, lock);
}

void FrameTracker::add(FrameHook& hook) {
    const std::lock_guard lock(mutex_);
    hooks_.push_back(hook);
}

void FrameTracker::remove(FrameHook& hook) {
    std::unique_lock lock(mutex_);
    hook_returned_.wait(lock, [&] { return calling_ != &hook; });
    hook.unlink();
}

void FrameTracker::add(RoutineState& routine) {
    const std::lock_guard lock(mutex_);
    routines_.push_back(routine);
}

bool FrameTracker::remove(RoutineState& routine) {
    const std::lock_guard lock(mutex_);
    return routine.leave_wait_list();
}

}  // namespace throng::detail
