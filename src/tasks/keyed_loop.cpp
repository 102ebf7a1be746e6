#include "throng/tasks/keyed_loop.hpp"

#include <numeric>

#include "throng/core/detail/memory.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng {

KeyedLoop::KeyedLoop(std::pmr::memory_resource* memory)
    : keys_(detail::or_default(memory)),
      items_(keys_.get_allocator()),
      by_key_(keys_.get_allocator()) {}

void KeyedLoop::run(Executor& executor, FunctionRef<void(std::span<const std::uint32_t>)> body,
                    const char* name) {
    constexpr std::size_t items_per_batch = 48;
    if (items_.empty()) return;
    if (items_.size() <= items_per_batch) return body(items_);

    // A counting sort, after which `starts[key]` is where the items of a key begin.
    std::array<std::uint32_t, key_count + 1> starts{};
    for (const std::uint8_t key : keys_) ++starts[key];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    if (by_key_.size() < items_.size()) by_key_.resize(items_.size());
    for (std::size_t i = items_.size(); i-- > 0;) by_key_[--starts[keys_[i]]] = items_[i];

    const auto run_keys = [&](Batch keys) {
        const std::uint32_t first = starts[keys.begin];
        if (starts[keys.end] != first) body({&by_key_[first], starts[keys.end] - first});
    };
    parallel_for(executor, key_count, key_count * items_per_batch / items_.size(), run_keys, name);
}

}  // namespace throng
