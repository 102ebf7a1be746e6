// What the standard library does not offer for threads: names and cores.
#pragma once

#include <bitset>
#include <string_view>

namespace throng::detail {

/// False where starting a thread would end the program: in WebAssembly without `-pthread`.
#if defined(__wasm__) && !defined(__wasm_atomics__)
inline constexpr bool platform_has_threads = false;
#else
inline constexpr bool platform_has_threads = true;
#endif

using Cores = std::bitset<1024>;

/// The cores that the calling thread may run on. None where threads cannot be pinned.
Cores allowed_cores();
/// Keeps the calling thread on these. Does nothing for none.
void set_allowed_cores(const Cores& cores);

void set_thread_name(std::string_view name);

}  // namespace throng::detail
