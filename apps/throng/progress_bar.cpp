#include "progress_bar.hpp"

#include <fmt/format.h>

#include <cstdio>

#if defined(_WIN32)
#include <io.h>
#else
#include <unistd.h>
#endif

namespace throng::cli {

ProgressBar::ProgressBar(std::int64_t total_ticks)
    : total_(total_ticks), enabled_(isatty(fileno(stderr)) != 0) {}

void ProgressBar::show(std::int64_t ticks_done, std::int64_t jobs_done) {
    constexpr std::int64_t cells = 24;
    constexpr std::chrono::milliseconds pause(80);
    if (!enabled_ || std::chrono::steady_clock::now() < next_draw_) return;
    next_draw_ = std::chrono::steady_clock::now() + pause;
    const std::string bar(static_cast<std::size_t>(ticks_done * cells / total_), '#');
    const std::string line = fmt::format("[{:.<{}}] {:3}%  tick {} of {}, {} jobs done", bar, cells,
                                         ticks_done * 100 / total_, ticks_done, total_, jobs_done);
    std::fputs(("\r" + line).c_str(), stderr);
    drawn_ = line.size();
}

void ProgressBar::erase() {
    if (drawn_ != 0) std::fputs(("\r" + std::string(drawn_, ' ') + "\r").c_str(), stderr);
    drawn_ = 0;
}

}  // namespace throng::cli
