// The one allocation of a bounded queue.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "throng/core/detail/memory.hpp"
#include "throng/core/result.hpp"

namespace throng::detail {

/// What separates data that different threads write. Processors fetch lines in pairs.
inline constexpr std::size_t apart = 2 * cache_line;

template <class Slot>
class Slots {
public:
    /// Checks a queue's `capacity`, and allocates that many slots and `spare` more.
    Slots(std::size_t capacity, std::size_t spare, Memory* memory)
        : size_(checked(capacity, spare)),
          memory_(or_default(memory)),
          slots_(static_cast<Slot*>(memory_->allocate(size_ * sizeof(Slot), alignment))) {
        std::uninitialized_default_construct_n(slots_, size_);
    }
    Slots(const Slots&) = delete;
    Slots& operator=(const Slots&) = delete;
    ~Slots() {
        std::destroy_n(slots_, size_);
        memory_->deallocate(slots_, size_ * sizeof(Slot), alignment);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Slot* begin() const { return slots_; }
    [[nodiscard]] Slot* end() const { return slots_ + size_; }

private:
    static constexpr std::size_t alignment = (std::max)(alignof(Slot), apart);

    static std::size_t checked(std::size_t capacity, std::size_t spare) {
        constexpr std::size_t most = std::size_t{1} << 30U;
        if (capacity == 0 || capacity > most || capacity + spare > PTRDIFF_MAX / sizeof(Slot)) {
            misuse("a queue's capacity must be from 1 to 2^30, and fit in memory");
        }
        return capacity + spare;
    }

    std::size_t size_;
    Memory* memory_;
    Slot* slots_;
};

}  // namespace throng::detail
