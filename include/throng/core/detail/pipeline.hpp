// Overlaps the cache misses of a loop whose items each read a chain of records.
#pragma once

#include <cstddef>

namespace throng::detail {

/// Calls each stage with each index below `count`, a few indices behind the stage before it. The
/// last stage does the work. Each of the others prefetches one link of the chain, and may read what
/// earlier stages have fetched.
template <class... Stages>
void pipeline(std::size_t count, Stages... stages) {
    constexpr std::size_t usual_lag = 6;
    const std::size_t lag = count < usual_lag ? count : usual_lag;
    const std::size_t end = count + (sizeof...(Stages) - 1) * lag;
    for (std::size_t front = 0; front < end; ++front) {
        std::size_t index = front + lag;  // It wraps below 0, and is then skipped too.
        (((index -= lag) < count ? static_cast<void>(stages(index)) : void()), ...);
    }
}

}  // namespace throng::detail
