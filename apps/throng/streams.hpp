// The files that `throng run` writes as it goes.
#pragma once

#include <fstream>

#include "commands.hpp"
#include "simulate.hpp"
#include "throng/io/replay.hpp"
#include "trace_file.hpp"

namespace throng::cli {

/// A file that cannot be written is named on standard error, and nothing is thrown.
class Streams {
public:
    Streams(const RunArguments& arguments, Game& game, Tracer& tracer);

    void tick();
    void after_tick();
    void close();

    [[nodiscard]] bool has_failed() const { return has_failed_; }
    /// After `close`. Empty without a whole trace.
    [[nodiscard]] const std::string& trace_summary() const { return trace_summary_; }
    /// After `close`, if these files have filled the disk of `save`: cuts the end off the largest.
    /// False if that cannot help.
    bool make_room_for(const std::filesystem::path& save);

private:
    void note_failure(const std::string& message);
    /// Each does nothing unless its file is open, and closes one that fails.
    void use_events(FunctionRef<void()> use);
    void use_trace(FunctionRef<void(TraceFile&)> use);

    const RunArguments& arguments_;
    Game& game_;
    Tracer& tracer_;
    std::ofstream events_;
    std::optional<TraceFile> trace_;
    std::optional<io::Recorder> recorder_;
    io::Autosaver autosaver_;
    std::string trace_summary_;
    bool has_failed_ = false;
    std::uintmax_t next_cut_ = std::uintmax_t{1} << 14U;
    std::string cut_file_;
};

}  // namespace throng::cli
