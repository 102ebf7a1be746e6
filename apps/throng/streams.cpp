#include "streams.hpp"

#include <algorithm>

namespace throng::cli {
namespace {

/// A failed autosave is no reason to lose the run. The next may succeed.
void warn_if_failed(const Result<>& saved) {
    if (!saved) warn(saved.error().message);
}

}  // namespace

Streams::Streams(const RunArguments& arguments, Game& game, Tracer& tracer)
    : arguments_(arguments), game_(game), tracer_(tracer) {
    if (arguments.record) {
        recorder_ = or_throw(io::Recorder::start(game.colony(), *arguments.record,
                                                 {game.setting(), arguments.hash_every}));
    }
    if (arguments.events) {
        events_.open(*arguments.events, std::ios::binary);
        if (!events_) fail_to_write(*arguments.events);
    }
    if (arguments.trace) trace_.emplace(*arguments.trace);
}

void Streams::tick() {
    if (!recorder_) return game_.colony().tick();
    if (const Result<> recorded = recorder_->tick(); !recorded)
        note_failure(recorded.error().message);
}

void Streams::after_tick() {
    const colony::Colony& colony = game_.colony();
    use_trace([&](TraceFile& trace) { trace.add(tracer_.end_frame()); });
    use_events(
        [&] { events_ << io::to_json_lines(colony.events(), game_.setting().surfaces, &colony); });
    if (arguments_.save && arguments_.autosave && colony.now() % *arguments_.autosave == 0) {
        warn_if_failed(autosaver_.poll());
        autosaver_.save(colony, *arguments_.save, game_.setting());
    }
}

void Streams::close() {
    warn_if_failed(autosaver_.wait());
    use_trace([&](TraceFile& trace) {
        trace.close();
        trace_summary_ = trace.summary();
    });
    trace_.reset();
    use_events([&] { events_.close(); });
    if (!recorder_) return;
    if (const Result<> closed = recorder_->close(); !closed) note_failure(closed.error().message);
}

void Streams::use_events(FunctionRef<void()> use) {
    if (!events_.is_open() || !arguments_.events) return;
    use();
    if (events_) return;
    note_failure(cannot_be_written(*arguments_.events));
    events_.close();
}

void Streams::use_trace(FunctionRef<void(TraceFile&)> use) {
    if (!trace_) return;
    try {
        use(*trace_);
    } catch (const BadInput& failure) {
        note_failure(failure.what());
        trace_.reset();
    }
}

void Streams::note_failure(const std::string& message) {
    has_failed_ = true;
    complain(message);
}

bool Streams::make_room_for(const std::filesystem::path& save) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const std::uintmax_t disk =
        fs::space(fs::absolute(save, ignored).parent_path(), ignored).capacity;
    std::pair<std::uintmax_t, std::string> largest;
    for (const auto& file : {arguments_.events, arguments_.trace, arguments_.record}) {
        if (file && fs::is_regular_file(*file, ignored) &&
            fs::space(*file, ignored).capacity == disk) {
            largest = std::max(largest, {fs::file_size(*file, ignored), *file});
        }
    }
    const auto& [size, file] = largest;
    if (size == 0) return false;
    std::error_code error;
    fs::resize_file(file, size - std::min(size, next_cut_), error);
    if (error) return false;
    next_cut_ *= 2;
    if (std::exchange(cut_file_, file) != file)
        note_failure(file + ": is cut short, to make room for the save");
    return true;
}

}  // namespace throng::cli
