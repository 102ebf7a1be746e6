// Brings a whole array into cache at the speed of a sequential read.
#pragma once

#include <cstddef>
#include <span>

#include "throng/core/detail/memory.hpp"

namespace throng::nav {

/// Reads a byte of each cache line. A processor drops prefetch hints that come by the thousand.
template <class T>
void preload(std::span<const T> items) {
    const std::span<const std::byte> bytes = std::as_bytes(items);
    for (std::size_t i = 0; i < bytes.size(); i += detail::cache_line) {
        [[maybe_unused]] const std::byte read = *static_cast<const volatile std::byte*>(&bytes[i]);
    }
}

}  // namespace throng::nav
