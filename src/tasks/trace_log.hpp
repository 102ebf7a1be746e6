// What a Tracer records on each thread.
#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "throng/tasks/detail/task.hpp"
#include "throng/tasks/trace.hpp"

namespace throng::detail {

/// Relaxed: whatever ends the task that raises a path time also publishes it.
inline void raise(std::atomic<TraceTime>& path_time, TraceTime to) {
    TraceTime seen = path_time.load(std::memory_order_relaxed);
    while (seen < to && !path_time.compare_exchange_weak(seen, to, std::memory_order_relaxed)) {
    }
}

/// What a thread is doing. These nest.
enum class SpanKind : std::uint8_t {
    scope,         ///< Work that follows the thread's own.
    task,          ///< Work that follows whatever made it ready.
    lengthy_task,  ///< Shown, but no part of a frame.
    wait,
};

/// Beside the real clock, each thread keeps the time at which it would be here if there were
/// threads without end. A task starts at the path time of what made it ready, a wait ends at the
/// latest path time of its tasks, and only work moves the time on. The latest that any thread
/// reaches in a frame is its critical path. Path times never pass the real clock, so at a frame's
/// start all are in the past and count as that start.
class ThreadTrace {
public:
    ThreadTrace(TraceLog& log, Memory* memory, std::uint32_t number, TraceTime frame_begin);

    /// The calling thread's.
    static ThreadTrace& of(Tracer& tracer);

    /// A span without a name is not recorded.
    void open(SpanKind span_kind, const char* name = "", TraceTime start = 0);
    /// Returns where it ended. A wait takes the path time of its tasks.
    TraceTime close(TraceTime joined = 0);
    /// Raises `task` to the present.
    void raise_to_present(TraceTime& task);
    TraceTime present();

private:
    friend class TraceLog;

    struct Open {
        SpanKind span_kind;
        std::size_t name_begin;  ///< In `open_names_`.
        TraceTime begin;
        TraceTime outer_path;
    };
    struct Closed {
        std::size_t name_end;  ///< In `names_`.
        TraceTime begin;
        TraceTime end;
    };

    /// Accounts for the time up to `now`, and returns it.
    TraceTime accrue(TraceTime now);

    TraceLog* log_;
    std::thread::id thread_ = std::this_thread::get_id();
    std::uint32_t number_;
    ThreadTrace* earlier_ = nullptr;

    std::mutex mutex_;  ///< Contested only by the end of a frame.
    std::pmr::string name_;
    std::pmr::vector<Open> open_;
    std::pmr::string open_names_;
    std::pmr::vector<Closed> closed_;
    std::pmr::string names_;
    std::size_t dropped_ = 0;
    TraceTime frame_begin_;
    TraceTime accrued_to_ = 0;
    TraceTime path_ = 0;
    TraceTime longest_ = 0;
    TraceTime work_ = 0;
};

class TraceLog {
public:
    TraceLog(const TracerOptions& options, Memory* memory);

    ThreadTrace& this_thread();
    void name_thread(std::string_view name);
    FrameTrace end_frame();

    [[nodiscard]] TraceTime now() const { return (clock_() - origin_).count(); }
    [[nodiscard]] std::size_t max_spans() const { return max_spans_; }

private:
    /// A thread with the text that the last frame's views point into.
    struct Track {
        Owned<ThreadTrace> thread;
        std::pmr::string name;
        std::pmr::string span_names;
    };

    void collect(Track& track, FrameTrace& frame);

    Memory* memory_;
    Time (*clock_)();
    Time origin_;
    std::size_t max_spans_;
    /// Heads a list through `earlier_`. Its store releases a new entry to those that search it.
    std::atomic<ThreadTrace*> latest_{nullptr};

    std::mutex mutex_;
    std::pmr::vector<Owned<Track>> tracks_;
    std::uint64_t frames_ = 0;
    TraceTime frame_begin_ = 0;
    std::pmr::vector<TraceSpan> spans_;
    std::pmr::vector<std::string_view> thread_names_;
};

}  // namespace throng::detail
