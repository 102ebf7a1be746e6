#include "throng/tasks/parallel_for.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "runtime.hpp"
#include "trace_log.hpp"

namespace throng {
namespace {

using detail::SpanKind;
using detail::ThreadTrace;

struct Loop {
    std::size_t begin;
    std::size_t end;
    std::size_t grain;
    FunctionRef<void(Batch)> body;
    std::uintptr_t kind;  ///< Tells the loops of a program apart.

    [[nodiscard]] std::size_t size() const { return end - begin; }
    [[nodiscard]] unsigned lanes(const Executor& executor) const {
        const std::size_t most_batches = 1 + (size() - 1) / grain;
        return static_cast<unsigned>(std::min<std::size_t>(executor.concurrency(), most_batches));
    }
};

Time steady_now() {
    return std::chrono::steady_clock::now();
}

/// Divides a loop among lanes. Each starts on a share of its own, the same from call to call, whose
/// data is likely to be in its core's cache. Then it helps with the others, so a lane that starts
/// late just finds less to do.
class LoopSplitter {
public:
    /// The lane whose thread has the context `timed`, if any, notes there how fast the loop is.
    LoopSplitter(const Loop& loop, unsigned lanes, detail::ThreadContext* timed)
        : body_(loop.body),
          grain_(loop.grain),
          kind_(loop.kind),
          timed_(timed),
          used_(std::min<std::size_t>(lanes, most)),
          parts_(4 * ((lanes - 1) / used_ + 1)) {
        const std::size_t grains = loop.size() / grain_;
        std::size_t begin = loop.begin;
        for (std::size_t i = 0; i < used_; ++i) {
            const std::size_t size = (grains / used_ + (i < grains % used_ ? 1 : 0)) * grain_;
            shares_[i].next.store(begin, std::memory_order_relaxed);
            begin = shares_[i].end = i + 1 == used_ ? loop.end : begin + size;
        }
    }

    void operator()(unsigned lane) {
        const bool is_timed = timed_ != nullptr && timed_ == detail::current_context;
        const Time start = is_timed ? steady_now() : Time{};
        std::size_t covered = 0;
        for (std::size_t i = 0; i < used_; ++i)
            covered += work_on(shares_[(lane + i) % used_], lane);
        if (is_timed && covered != 0) timed_->loops.record(kind_, covered, steady_now() - start);
    }

private:
    static constexpr std::size_t most = 16;

    struct alignas(detail::cache_line) Share {
        /// Relaxed: it only divides the indices, and `run` orders the work against the caller.
        std::atomic<std::size_t> next{0};
        std::size_t end = 0;
    };

    /// Returns how many indices it covered.
    std::size_t work_on(Share& share, unsigned lane) const {
        std::size_t covered = 0;
        std::size_t begin = share.next.load(std::memory_order_relaxed);
        while (begin < share.end) {
            // Batches shrink towards the end, so that the lanes finish together.
            const std::size_t left = share.end - begin;
            const std::size_t size =
                std::min(left, std::max<std::size_t>(1, left / grain_ / parts_) * grain_);
            if (share.next.compare_exchange_weak(begin, begin + size, std::memory_order_relaxed)) {
                body_({begin, begin + size, lane});
                covered += size;
                begin = share.next.load(std::memory_order_relaxed);
            }
        }
        return covered;
    }

    // One cache line, which is all that a lane must fetch before its share.
    FunctionRef<void(Batch)> body_;
    std::size_t grain_;
    std::uintptr_t kind_;
    detail::ThreadContext* timed_;
    std::size_t used_;
    std::size_t parts_;
    std::array<Share, most> shares_;
};

/// Runs the loop on the caller for as long as it stays as small as it is expected to be.
void run_while_small(Loop& loop, detail::LoopHistory& history) {
    const Time start = steady_now();
    if (!history.is_small(loop.kind, loop.size(), start)) return;
    const std::size_t count = loop.size();
    const std::size_t step = std::max<std::size_t>(1, count / loop.grain / 8) * loop.grain;
    Time now = start;
    while (loop.size() != 0 && now - start < detail::LoopHistory::worth_waking) {
        const std::size_t size = std::min(step, loop.size());
        loop.body({loop.begin, loop.begin + size, 0});
        loop.begin += size;
        now = steady_now();
    }
    history.record(loop.kind, count - loop.size(), now - start);
    history.note_alone(start, now);
}

void run_loop(Executor& executor, Loop loop) {
    detail::Runtime* runtime = detail::runtime_behind(executor);
    detail::ThreadContext* context = nullptr;
    if (runtime != nullptr && loop.lanes(executor) > 1 && runtime->pool.are_all_parked()) {
        context = runtime->pool.contexts().find();
        if (context != nullptr) run_while_small(loop, context->loops);
        if (loop.size() == 0) return;
    }
    const unsigned lanes = loop.lanes(executor);
    if (lanes <= 1) return loop.body({loop.begin, loop.end, 0});

    LoopSplitter splitter(loop, lanes, context);
    executor.run(lanes, splitter);
}

/// A span whose end raises a path time, or waits for one, also if the body throws.
class TracedSpan {
public:
    TracedSpan(Tracer& tracer, SpanKind span_kind, const char* name, detail::TraceTime start,
               std::atomic<detail::TraceTime>& end)
        : thread_(ThreadTrace::of(tracer)), is_wait_(span_kind == SpanKind::wait), end_(end) {
        thread_.open(span_kind, name, start);
    }
    TracedSpan(const TracedSpan&) = delete;
    TracedSpan& operator=(const TracedSpan&) = delete;
    ~TracedSpan() {
        detail::raise(end_, thread_.close(is_wait_ ? end_.load(std::memory_order_relaxed) : 0));
    }

private:
    ThreadTrace& thread_;
    bool is_wait_;
    std::atomic<detail::TraceTime>& end_;
};

}  // namespace

void parallel_for(Executor& executor, std::size_t count, std::size_t grain,
                  FunctionRef<void(Batch)> body, const char* name) {
    if (count == 0) return;
    grain = std::max<std::size_t>(grain, 1);
    const std::uintptr_t kind = detail::CallableType::of(body);
    Tracer* tracer = executor.tracer();
    if (tracer == nullptr) return run_loop(executor, {0, count, grain, body, kind});

    const detail::TraceTime start = ThreadTrace::of(*tracer).present();
    std::atomic<detail::TraceTime> end{0};
    const TracedSpan loop(*tracer, SpanKind::wait, "", start, end);
    const auto traced_body = [&](Batch batch) {
        const TracedSpan traced(*tracer, SpanKind::task, name != nullptr ? name : "loop", start,
                                end);
        body(batch);
    };
    run_loop(executor, {0, count, grain, traced_body, kind});
}

}  // namespace throng
