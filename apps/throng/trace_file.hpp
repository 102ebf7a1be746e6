// What `--trace` writes: a frame for each tick.
#pragma once

#include <fmt/format.h>

#include <fstream>
#include <optional>
#include <string>

#include "commands.hpp"
#include "throng/tasks/trace.hpp"

namespace throng::cli {

class TraceFile {
public:
    explicit TraceFile(std::string name)
        : name_(std::move(name)), file_(name_, std::ios::binary), writer_(std::in_place, file_) {}

    void add(const FrameTrace& tick) {
        if (writer_) writer_->write(tick);
        if (!file_) fail_to_write(name_);
        work_ += tick.work;
        critical_path_ += tick.critical_path;
    }

    void close() {
        writer_.reset();
        if (!file_.flush()) fail_to_write(name_);
    }

    [[nodiscard]] std::string summary() const {
        using Milliseconds = std::chrono::duration<double, std::milli>;
        return fmt::format("Trace written to {}: {:.1f} ms of work, {:.1f} ms on the critical path",
                           name_, Milliseconds(work_).count(),
                           Milliseconds(critical_path_).count());
    }

private:
    std::string name_;
    std::ofstream file_;
    std::optional<TraceWriter> writer_;
    Duration work_{};
    Duration critical_path_{};
};

}  // namespace throng::cli
