#include "interrupts.hpp"

#include <atomic>
#include <csignal>

namespace throng::cli {
namespace {

/// A handler can reach nothing else. It may run on any thread, and orders nothing.
std::atomic<bool> has_caught = false;  // NOLINT(*-avoid-non-const-global-variables)

void note_signal(int /*number*/) {
    has_caught.store(true, std::memory_order_relaxed);
}

void note_first_signal(int number) {
    note_signal(number);
    std::signal(number, SIG_DFL);
}

}  // namespace

void catch_interrupts() {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, note_first_signal);
#if !defined(_WIN32)
    std::signal(SIGPIPE, SIG_IGN);
    // These come more than once without anybody's asking. Under nohup, SIGHUP stays ignored.
    for (const int number : {SIGHUP, SIGXCPU}) {
        if (std::signal(number, SIG_IGN) != SIG_IGN) std::signal(number, note_signal);
    }
#endif
}

bool is_interrupted() {
    return has_caught.load(std::memory_order_relaxed);
}

}  // namespace throng::cli
