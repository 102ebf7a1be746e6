// The parts of a Scheduler.
#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <vector>

#include "block_pool.hpp"
#include "frame_tracker.hpp"
#include "thread_pool.hpp"
#include "timers.hpp"

namespace throng::detail {

struct Runtime {
    Runtime(const SchedulerOptions& options, Memory* resource);

    /// The family of the work that the calling thread is doing, or `otherwise` outside any task.
    const void* family(const void* otherwise) {
        const ThreadContext* context = pool.contexts().find();
        return context != nullptr && context->running.join != nullptr
                   ? context->running.join->family
                   : otherwise;
    }

    Memory* const memory;
    Tracer* const tracer;
    const std::size_t max_tasks;
    SharedBlockPool blocks;
    ThreadPool pool;
    PlaceQueue main_thread;
    PlaceQueue background;
    PlaceQueue io;
    Timers timers;
    FrameTracker frames;

    /// Counts futures and routines. One is counted in before it reads `is_closing`, and shutdown
    /// sets that before it reads the count, all sequentially consistent: so it is refused or
    /// awaited.
    alignas(cache_line) JoinCounter unfinished;
    std::atomic<bool> is_closing{false};

    std::mutex mutex;  ///< For the rest.
    IntrusiveList<RoutineState, RoutineListTag> routines;
    std::pmr::vector<Owned<PlaceQueue>> dedicated;
    std::exception_ptr unreceived;
};

}  // namespace throng::detail
