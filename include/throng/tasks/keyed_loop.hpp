// A parallel loop for items that change shared things. Each item names the key of what it changes,
// and the items of one key run on one thread, in the order in which they were added.
//
//     loop.clear();
//     for (std::uint32_t i = 0; i < hits.size(); ++i) loop.add(hits[i].unit % loop.key_count, i);
//     loop.run(executor, [&](std::span<const std::uint32_t> some) {
//         for (const std::uint32_t i : some) units[hits[i].unit].suffer(hits[i]);
//     });
//
// If items of different keys touch nothing in common, the result is the same on any executor.
#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "throng/core/function_ref.hpp"
#include "throng/tasks/executor.hpp"

namespace throng {

/// Keep one and reuse it: once it is warm, it allocates nothing.
class KeyedLoop {
public:
    static constexpr unsigned key_count = 64;

    /// Null for the default resource.
    explicit KeyedLoop(std::pmr::memory_resource* memory = nullptr);

    void clear() {
        keys_.clear();
        items_.clear();
        used_keys_ = 0;
    }
    /// Adds an item, which is usually an index. `key` is taken modulo `key_count`.
    void add(unsigned key, std::uint32_t item) {
        keys_.push_back(static_cast<std::uint8_t>(key % key_count));
        items_.push_back(item);
        used_keys_ |= std::uint64_t{1} << key % key_count;
    }
    /// Returns a bit for each key that has an item.
    [[nodiscard]] std::uint64_t used_keys() const { return used_keys_; }

    /// Calls `body` with all the items of one or more keys, until each has run. A few dozen items
    /// run on the caller. `name` is shown in traces.
    void run(Executor& executor, FunctionRef<void(std::span<const std::uint32_t>)> body,
             const char* name = "keyed loop");

private:
    std::pmr::vector<std::uint8_t> keys_;
    std::pmr::vector<std::uint32_t> items_;
    std::pmr::vector<std::uint32_t> by_key_;
    std::uint64_t used_keys_ = 0;
};

}  // namespace throng
