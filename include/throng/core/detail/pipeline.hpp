// Overlaps the cache misses of a loop whose items each read a chain of records.
#pragma once

#include <algorithm>
#include <cstddef>

namespace throng::detail {

/// Calls each stage with each index below `count`. The last stage does the work. Each of the others
/// prefetches one link of the chain, and may read what earlier stages have fetched.
///
/// A stage takes a few dozen indices in a row. A prefetch that misses the TLB holds up what follows
/// it, so only those that are issued close together overlap.
template <class... Stages>
void pipeline(std::size_t count, Stages... stages) {
    constexpr std::size_t block = 64;
    for (std::size_t first = 0; first < count; first += block) {
        const std::size_t end = (std::min)(first + block, count);
        const auto run = [&](auto& stage) {
            for (std::size_t index = first; index < end; ++index) stage(index);
        };
        (run(stages), ...);
    }
}

}  // namespace throng::detail
