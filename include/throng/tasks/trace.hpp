// Which task ran when and on which thread, and what bounds each frame.
//
//     Tracer tracer;
//     Scheduler scheduler({.tracer = &tracer});
//     std::ofstream file("frames.json");
//     TraceWriter writer(file);  // Open the file in ui.perfetto.dev.
//     while (playing) {
//         { TraceScope scope(&tracer, "update"); update(scheduler); }
//         writer.write(tracer.end_frame());
//     }
//
// Without a tracer, a task or a scope costs one test of a null pointer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory_resource>
#include <span>
#include <string_view>

#include "throng/core/detail/memory.hpp"
#include "throng/tasks/task_options.hpp"

namespace throng {

struct TracerOptions {
    /// The most spans that one thread keeps in one frame. Further ones are only counted.
    std::size_t max_spans = std::size_t{1} << 20;
    /// Must never go back. Null for `std::chrono::steady_clock`.
    Time (*clock)() = nullptr;
    /// Must be safe to use from several threads. Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

/// A task or a scope. Times count from the tracer's creation.
struct TraceSpan {
    std::string_view name{};
    std::uint32_t thread = 0;  ///< An index into `FrameTrace::threads`.
    Duration begin{};
    Duration end{};
};

struct FrameTrace {
    std::uint64_t number = 0;
    Duration begin{};
    Duration end{};
    /// The time in tasks and scopes on all threads, without waits, lengthy tasks and the I/O lane.
    Duration work{};
    /// The longest chain of that work in which each part had to follow the one before: what the
    /// frame would take with endless threads. A loop counts as its longest batch.
    Duration critical_path{};
    /// Those that ended in this frame.
    std::span<const TraceSpan> spans{};
    std::span<const std::string_view> threads{};
    /// Spans beyond `TracerOptions::max_spans`. They still count as work.
    std::size_t dropped = 0;
};

namespace detail {
class TraceLog;
class ThreadTrace;
}  // namespace detail

class Tracer {
public:
    explicit Tracer(const TracerOptions& options = {});
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;
    ~Tracer();

    /// Names the calling thread. A scheduler names its own.
    void name_thread(std::string_view name);

    /// Hands over what was recorded since the last call. Its views last until the next. One thread
    /// at a time may call it, while others go on recording.
    FrameTrace end_frame();

private:
    friend class detail::ThreadTrace;
    detail::Owned<detail::TraceLog> log_;
};

/// Records a span from its construction to its destruction, which must be on the same thread: so
/// not across a `co_await`. A null tracer records nothing.
class TraceScope {
public:
    TraceScope(Tracer* tracer, const char* name) {
        if (tracer != nullptr) open(*tracer, name);
    }
    TraceScope(const TraceScope&) = delete;
    TraceScope& operator=(const TraceScope&) = delete;
    ~TraceScope() {
        if (thread_ != nullptr) close();
    }

private:
    void open(Tracer& tracer, const char* name);
    void close();

    detail::ThreadTrace* thread_ = nullptr;
};

/// Writes frames as Chrome's JSON trace events, which Perfetto opens: a track for each thread, one
/// of frames, and graphs of their work and critical path. Check the stream for errors afterwards.
class TraceWriter {
public:
    explicit TraceWriter(std::ostream& out);
    TraceWriter(const TraceWriter&) = delete;
    TraceWriter& operator=(const TraceWriter&) = delete;
    /// Closes the JSON array. Perfetto also opens a file that was cut off before that.
    ~TraceWriter();

    void write(const FrameTrace& frame);

private:
    std::ostream* out_;
    std::size_t thread_names_hash_ = 0;
};

}  // namespace throng
