#include "platform.hpp"

#include <array>
#include <cstddef>

#if defined(__linux__)
#include <pthread.h>
#include <sched.h>
#elif defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

namespace throng::detail {

#if defined(__linux__)

Cores allowed_cores() {
    cpu_set_t set;
    Cores cores;
    if (sched_getaffinity(0, sizeof set, &set) != 0) return cores;
    for (std::size_t core = 0; core < cores.size(); ++core) cores[core] = CPU_ISSET(core, &set);
    return cores;
}

void set_allowed_cores(const Cores& cores) {
    cpu_set_t set;
    CPU_ZERO(&set);
    for (std::size_t core = 0; core < cores.size(); ++core) {
        if (cores[core]) CPU_SET(core, &set);
    }
    if (cores.any()) sched_setaffinity(0, sizeof set, &set);
}

void set_thread_name(std::string_view name) {
    std::array<char, 16> text{};
    name.copy(text.data(), text.size() - 1);
    pthread_setname_np(pthread_self(), text.data());
}

#elif defined(_WIN32)

Cores allowed_cores() {
    DWORD_PTR process = 0;
    DWORD_PTR system = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &process, &system);
    return {process};
}

void set_allowed_cores(const Cores& cores) {
    if (cores.none()) return;
    SetThreadAffinityMask(GetCurrentThread(), static_cast<DWORD_PTR>(cores.to_ullong()));
}

void set_thread_name(std::string_view /*name*/) {}

#else

Cores allowed_cores() {
    return {};
}
void set_allowed_cores(const Cores& /*cores*/) {}
void set_thread_name(std::string_view /*name*/) {}

#endif

}  // namespace throng::detail
