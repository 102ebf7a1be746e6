#include <functional>
#include <ostream>
#include <string>

#include "throng/tasks/trace.hpp"

namespace throng {
namespace {

// Numbers go through std::to_string, which the stream's locale and flags do not touch.

std::string json_string(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string json = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < ' ') {
            json += {'\\', 'u', '0', '0', digits[code / 16], digits[code % 16]};
            continue;
        }
        if (letter == '"' || letter == '\\') json += '\\';
        json += letter;
    }
    return json + '"';
}

std::string microseconds(Duration time) {
    return std::to_string(time.count() / 1000) + '.' +
           std::to_string(1000 + time.count() % 1000).substr(1);
}

/// Track 0 has the frames, and each thread's is its index plus one.
std::string event(char phase, std::string_view name, std::size_t track) {
    return std::string(",\n{\"ph\":\"") + phase + R"(","pid":1,"tid":)" + std::to_string(track) +
           R"(,"name":)" + json_string(name);
}

std::string slice(std::string_view name, std::size_t track, Duration begin, Duration end) {
    return event('X', name, track) + R"(,"ts":)" + microseconds(begin) + R"(,"dur":)" +
           microseconds(end - begin);
}

std::string track_name(std::size_t track, std::string_view name) {
    return event('M', "thread_name", track) + R"(,"args":{"name":)" + json_string(name) + "}}";
}

}  // namespace

TraceWriter::TraceWriter(std::ostream& out) : out_(&out) {
    out << "[\n"
        << R"({"ph":"M","pid":1,"tid":0,"name":"process_name","args":{"name":"Throng"}})"
        << track_name(0, "frames");
}

TraceWriter::~TraceWriter() {
    if (!out_->good()) return;  // So that a stream which throws on errors has no cause to.
    *out_ << "\n]\n";
}

void TraceWriter::write(const FrameTrace& frame) {
    std::string names;
    for (std::size_t i = 0; i < frame.threads.size(); ++i) {
        names += track_name(i + 1, frame.threads[i]);
    }
    const std::size_t hash = std::hash<std::string>{}(names);
    if (std::exchange(thread_names_hash_, hash) != hash) *out_ << names;

    const std::string totals = R"("work_us":)" + microseconds(frame.work) +
                               R"(,"critical_path_us":)" + microseconds(frame.critical_path);
    *out_ << slice("frame", 0, frame.begin, frame.end) << R"(,"args":{"number":)"
          << std::to_string(frame.number) << ',' << totals << R"(,"dropped_spans":)"
          << std::to_string(frame.dropped) << "}}";
    *out_ << event('C', "frame", 0) << R"(,"ts":)" << microseconds(frame.begin) << R"(,"args":{)"
          << totals << "}}";
    for (const TraceSpan& span : frame.spans) {
        *out_ << slice(span.name, span.thread + 1, span.begin, span.end) << '}';
    }
}

}  // namespace throng
