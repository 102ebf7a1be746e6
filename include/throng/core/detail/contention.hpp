// Hints and short pauses for threads that share cache lines. They change how fast a queue is, and
// never what it does.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>

namespace throng::detail {

/// Starts to take a line from whichever core has it, ahead of a write.
inline void prefetch_to_write([[maybe_unused]] const void* address) {
#if defined(__GNUC__) && defined(__x86_64__)
    // Without a -march flag, the builtin would only ask for a shared copy.
    __asm__ volatile("prefetchw (%0)" : : "r"(address));
#elif defined(__GNUC__)
    __builtin_prefetch(address, 1);
#endif
}

/// Each spin is one pause instruction: some tens of nanoseconds at most.
inline void spin(unsigned spins) {
    for (unsigned i = 0; i < spins; ++i) {
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
        __builtin_ia32_pause();
#elif defined(__GNUC__) && defined(__aarch64__)
        __asm__ volatile("isb");
#else
        [[maybe_unused]] const volatile unsigned delay = i;
#endif
    }
}

/// For a thread that has lost a race for a counter. If it retried at once, the counter's line would
/// change cores for every element. While it stands aside, the winner has the line to itself.
class Backoff {
public:
    void pause() {
        spin(spins_);
        spins_ = (std::min)(2 * spins_, most_spins);
    }

private:
    static constexpr unsigned most_spins = 128;

    unsigned spins_ = 16;
};

/// For one end of a queue that has caught up with the other. If it stayed on the heels of a thread
/// in full flow, it would take each line from it half written, and both would crawl. So it lets
/// such a thread get ahead.
template <class Position>
class Pacer {
public:
    /// A small queue has no room to get ahead in, and is not paced.
    explicit Pacer(std::size_t capacity)
        : spins_(static_cast<unsigned>(std::min<std::size_t>(capacity / 64, most_spins))) {}

    /// This end has little or nothing before it. Only the first call at one position can pause.
    void caught_up(Position here, const std::atomic<Position>& other_end) {
        if (spins_ <= probe_spins || last_.load(relaxed) == here) return;
        last_.store(here, relaxed);

        // A probe is itself a pause, so the longer the other end is quiet, the rarer they get.
        const unsigned quiet = quiet_.load(relaxed) + 1;
        quiet_.store(quiet, relaxed);
        if (!std::has_single_bit(quiet) && quiet % rarest_probe != 0) return;

        const Position before = other_end.load(relaxed);
        spin(probe_spins);
        if (static_cast<std::size_t>(other_end.load(relaxed) - before) > 1) {
            quiet_.store(0, relaxed);
            spin(spins_);
        }
    }

private:
    static constexpr unsigned most_spins = 32;
    static constexpr unsigned probe_spins = 8;  ///< Long enough to hear from a distant core.
    static constexpr unsigned rarest_probe = 64;
    /// All here is a hint. It pairs with nothing, and threads that share an end may lose updates.
    static constexpr std::memory_order relaxed = std::memory_order_relaxed;

    unsigned spins_;
    std::atomic<unsigned> quiet_{0};  ///< Calls since the other end was last seen in full flow.
    std::atomic<Position> last_{};
};

}  // namespace throng::detail
