// What the standard library does not offer for threads: names, cores and the pause instruction.
#pragma once

#include <bitset>
#include <string_view>

namespace throng::detail {

/// Tells the core that this is a spin loop.
inline void relax() {
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
    __builtin_ia32_pause();
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

using Cores = std::bitset<1024>;

/// The cores that the calling thread may run on. None where threads cannot be pinned.
Cores allowed_cores();
/// Keeps the calling thread on these. Does nothing for none.
void set_allowed_cores(const Cores& cores);

void set_thread_name(std::string_view name);

}  // namespace throng::detail
