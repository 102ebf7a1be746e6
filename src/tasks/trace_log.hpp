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

/// Relaxed: whatever ends the task that raises a stamp also publishes it.
inline void raise(std::atomic<Stamp>& stamp, Stamp to) {
    Stamp seen = stamp.load(std::memory_order_relaxed);
    while (seen < to && !stamp.compare_exchange_weak(seen, to, std::memory_order_relaxed)) {
    }
}

/// What a thread is doing. These nest.
enum class Stretch : std::uint8_t {
    scope,         ///< Work that follows the thread's own.
    task,          ///< Work that follows whatever made it ready.
    lengthy_task,  ///< Shown, but no part of a frame.
    wait,
};

/// Beside the real clock, each thread keeps the time at which it would be here if there were
/// threads without end. A task starts at the stamp of what made it ready, a wait ends at the latest
/// stamp of its tasks, and only work moves the time on. The latest that any thread reaches in a
/// frame is its critical path. Stamps never pass the real clock, so at a frame's start all are in
/// the past and count as that start.
class ThreadTrace {
public:
    ThreadTrace(TraceLog& log, Memory* memory, std::uint32_t number, Stamp frame_begin);

    /// The calling thread's.
    static ThreadTrace& of(Tracer& tracer);

    /// A stretch without a name leaves no span.
    void open(Stretch stretch, const char* name = "", Stamp start = 0);
    /// Returns where it ended. A wait takes the stamp of its tasks.
    Stamp close(Stamp joined = 0);
    /// Raises `task` to the present.
    void stamp(Stamp& task);
    Stamp present();

private:
    friend class TraceLog;

    struct Open {
        Stretch stretch;
        std::size_t name_begin;  ///< In `open_names_`.
        Stamp begin;
        Stamp outer_path;
    };
    struct Closed {
        std::size_t name_end;  ///< In `names_`.
        Stamp begin;
        Stamp end;
    };

    /// Accounts for the time up to `now`, and returns it.
    Stamp accrue(Stamp now);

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
    Stamp frame_begin_;
    Stamp accrued_to_ = 0;
    Stamp path_ = 0;
    Stamp longest_ = 0;
    Stamp work_ = 0;
};

class TraceLog {
public:
    TraceLog(const TracerOptions& options, Memory* memory);

    ThreadTrace& this_thread();
    void name_thread(std::string_view name);
    FrameTrace end_frame();

    [[nodiscard]] Stamp now() const { return (clock_() - origin_).count(); }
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
    Stamp frame_begin_ = 0;
    std::pmr::vector<TraceSpan> spans_;
    std::pmr::vector<std::string_view> thread_names_;
};

}  // namespace throng::detail
