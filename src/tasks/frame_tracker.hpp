// The count of frames, and all that waits for one to end.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>

#include "throng/tasks/detail/frame_hook.hpp"
#include "throng/tasks/detail/routine_state.hpp"

namespace throng::detail {

class FrameTracker {
public:
    [[nodiscard]] std::uint64_t count() const { return count_.load(std::memory_order_relaxed); }
    void end();

    void add(FrameHook& hook);
    void remove(FrameHook& hook);

    void add(RoutineState& routine);
    bool remove(RoutineState& routine);

private:
    std::mutex mutex_;
    std::condition_variable hook_returned_;
    IntrusiveList<FrameHook, HookListTag> hooks_;
    FrameHook* calling_ = nullptr;
    WaitList routines_;
    /// Relaxed: it guards no data.
    std::atomic<std::uint64_t> count_{0};
};

}  // namespace throng::detail
