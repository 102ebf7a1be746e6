// A progress bar on standard error, if that is a terminal.
#pragma once

#include <chrono>
#include <cstdint>

namespace throng::cli {

class ProgressBar {
public:
    explicit ProgressBar(std::int64_t total_ticks);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    /// Cheap enough to call after every tick.
    void show(std::int64_t ticks_done, std::int64_t jobs_done);
    /// Makes way for other output, until the next `show`.
    void erase();

private:
    std::int64_t total_;
    bool enabled_;
    std::size_t drawn_ = 0;  ///< Characters on the line.
    std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace throng::cli
