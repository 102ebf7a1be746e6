#include <algorithm>

#include "trace_log.hpp"

namespace throng {
namespace detail {
namespace {

Time steady_now() {
    return std::chrono::steady_clock::now();
}

}  // namespace

ThreadTrace::ThreadTrace(TraceLog& log, Memory* memory, std::uint32_t number, TraceTime frame_begin)
    : log_(&log),
      number_(number),
      name_("thread " + std::to_string(number + 1), memory),
      open_(memory),
      open_names_(memory),
      closed_(memory),
      names_(memory),
      frame_begin_(frame_begin) {}

ThreadTrace& ThreadTrace::of(Tracer& tracer) {
    return tracer.log_->this_thread();
}

TraceTime ThreadTrace::accrue(TraceTime now) {
    now = std::max(now, accrued_to_);
    path_ = std::max(path_, frame_begin_);
    if (!open_.empty() &&
        (open_.back().span_kind == SpanKind::scope || open_.back().span_kind == SpanKind::task)) {
        work_ += now - accrued_to_;
        path_ += now - accrued_to_;
        longest_ = std::max(longest_, path_);
    }
    accrued_to_ = now;
    return now;
}

void ThreadTrace::open(SpanKind span_kind, const char* name, TraceTime start) {
    const std::lock_guard lock(mutex_);
    const TraceTime now = accrue(log_->now());
    open_.push_back({span_kind, open_names_.size(), now, path_});
    open_names_ += name;
    if (span_kind == SpanKind::task || span_kind == SpanKind::lengthy_task) path_ = start;
}

TraceTime ThreadTrace::close(TraceTime joined) {
    const std::lock_guard lock(mutex_);
    const TraceTime now = accrue(log_->now());
    const Open open = open_.back();
    open_.pop_back();
    if (open_names_.size() > open.name_begin) {
        if (closed_.size() < log_->max_spans()) {
            names_.append(open_names_, open.name_begin);
            closed_.push_back({names_.size(), open.begin, now});
        } else {
            ++dropped_;
        }
        open_names_.resize(open.name_begin);
    }
    const TraceTime end = path_;
    if (open.span_kind != SpanKind::scope) path_ = std::max(open.outer_path, joined);
    return end;
}

TraceTime ThreadTrace::present() {
    const std::lock_guard lock(mutex_);
    accrue(log_->now());
    // What a waiter passes on between two tasks does not follow from the work that it left off.
    return !open_.empty() && open_.back().span_kind == SpanKind::wait ? frame_begin_ : path_;
}

void ThreadTrace::raise_to_present(TraceTime& task) {
    task = std::max(task, present());
}

TraceLog::TraceLog(const TracerOptions& options, Memory* memory)
    : memory_(memory),
      clock_(options.clock != nullptr ? options.clock : &steady_now),
      origin_(clock_()),
      max_spans_(options.max_spans),
      tracks_(memory),
      spans_(memory),
      thread_names_(memory) {}

ThreadTrace& TraceLog::this_thread() {
    const std::thread::id self = std::this_thread::get_id();
    for (ThreadTrace* thread = latest_.load(std::memory_order_acquire); thread != nullptr;
         thread = thread->earlier_) {
        if (thread->thread_ == self) return *thread;
    }
    const std::lock_guard lock(mutex_);
    const auto number = static_cast<std::uint32_t>(tracks_.size());
    tracks_.push_back(make_owned<Track>(
        memory_, Track{make_owned<ThreadTrace>(memory_, *this, memory_, number, frame_begin_),
                       std::pmr::string(memory_), std::pmr::string(memory_)}));
    ThreadTrace& thread = *tracks_.back()->thread;
    thread.earlier_ = latest_.load(std::memory_order_relaxed);
    latest_.store(&thread, std::memory_order_release);
    return thread;
}

void TraceLog::name_thread(std::string_view name) {
    ThreadTrace& thread = this_thread();
    const std::lock_guard lock(thread.mutex_);
    thread.name_ = name;
}

void TraceLog::collect(Track& track, FrameTrace& frame) {
    ThreadTrace& thread = *track.thread;
    const std::lock_guard lock(thread.mutex_);
    thread.accrue(frame.end.count());
    frame.work += Duration(std::exchange(thread.work_, 0));
    frame.critical_path =
        std::max(frame.critical_path, Duration(std::exchange(thread.longest_, 0)) - frame.begin);
    frame.dropped += std::exchange(thread.dropped_, 0);
    thread.frame_begin_ = frame.end.count();

    track.name = thread.name_;
    thread_names_.emplace_back(track.name);
    track.span_names.swap(thread.names_);
    const std::string_view names = track.span_names;
    std::size_t name_begin = 0;
    for (const ThreadTrace::Closed& span : thread.closed_) {
        spans_.push_back({names.substr(name_begin, span.name_end - name_begin), thread.number_,
                          Duration(span.begin), Duration(span.end)});
        name_begin = span.name_end;
    }
    thread.names_.clear();
    thread.closed_.clear();
}

FrameTrace TraceLog::end_frame() {
    const std::lock_guard lock(mutex_);
    FrameTrace frame{.number = frames_++, .begin = Duration(frame_begin_), .end = Duration(now())};
    frame_begin_ = frame.end.count();
    spans_.clear();
    thread_names_.clear();
    for (const Owned<Track>& track : tracks_) collect(*track, frame);
    // A thread that ran on while the others were collected has booked a little to the wrong frame.
    frame.critical_path = std::min(frame.critical_path, frame.work);
    frame.spans = spans_;
    frame.threads = thread_names_;
    return frame;
}

}  // namespace detail

Tracer::Tracer(const TracerOptions& options)
    : log_(detail::make_owned<detail::TraceLog>(detail::or_default(options.memory), options,
                                                detail::or_default(options.memory))) {}

Tracer::~Tracer() = default;

void Tracer::name_thread(std::string_view name) {
    log_->name_thread(name);
}

FrameTrace Tracer::end_frame() {
    return log_->end_frame();
}

void TraceScope::open(Tracer& tracer, const char* name) {
    thread_ = &detail::ThreadTrace::of(tracer);
    thread_->open(detail::SpanKind::scope, name != nullptr ? name : "scope");
}

void TraceScope::close() {
    thread_->close();
}

}  // namespace throng
