// What a thread does after it loses a race for a counter.
#pragma once

namespace throng::detail {

/// Two threads that retry at once pass the counter's cache line back and forth for every element.
/// If the loser stands aside, the winner gets through a run of elements with the line to itself.
class Backoff {
public:
    void pause() {
        for (unsigned i = 0; i < spins_; ++i) relax();
        if (spins_ < most_spins) spins_ *= 2;
    }

private:
    static constexpr unsigned most_spins = 256;

    static void relax() {
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
        __builtin_ia32_pause();
#elif defined(__GNUC__) && defined(__aarch64__)
        __asm__ volatile("isb");
#else
        [[maybe_unused]] const volatile int delay = 0;
#endif
    }

    unsigned spins_ = 32;
};

}  // namespace throng::detail
