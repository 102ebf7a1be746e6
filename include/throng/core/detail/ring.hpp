// The slots of a bounded queue, and the counters that go round them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "throng/core/detail/memory.hpp"
#include "throng/core/result.hpp"

namespace throng::detail {

/// One visit to one slot: the low bits are the slot, and the others count laps. So any capacity
/// works without a division. Turns wrap, and are too wide to come round while a thread is stalled.
using Turn = std::uint64_t;

/// What separates data that different threads write. Processors fetch lines in pairs.
inline constexpr std::size_t apart = 2 * cache_line;

/// Nothing in it changes after construction but the slots.
template <class Slot>
class Ring {
public:
    static constexpr std::size_t max_capacity = std::size_t{1} << 30U;

    Ring(std::size_t capacity, Memory* memory)
        : capacity_(checked(capacity)),
          mask_(std::bit_ceil(capacity) - 1),
          memory_(or_default(memory)),
          slots_(static_cast<Slot*>(memory_->allocate(bytes(), alignment))) {
        std::uninitialized_default_construct_n(slots_, capacity_);
    }
    Ring(const Ring&) = delete;
    Ring& operator=(const Ring&) = delete;
    ~Ring() {
        std::destroy_n(slots_, capacity_);
        memory_->deallocate(slots_, bytes(), alignment);
    }

    [[nodiscard]] std::size_t capacity() const { return capacity_; }

    Slot& operator[](Turn turn) const { return slots_[turn & mask_]; }

    /// One lap short of wrapping, so that every queue wraps early, where a test will see it.
    [[nodiscard]] Turn first() const { return ~mask_; }

    [[nodiscard]] Turn after(Turn turn) const {
        if ((turn & mask_) + 1 == capacity_) [[unlikely]] {
            return (turn | mask_) + 1;
        }
        return turn + 1;
    }

    /// The next visit to the same slot.
    [[nodiscard]] Turn lap_after(Turn turn) const { return turn + mask_ + 1; }

private:
    static constexpr std::size_t alignment = alignof(Slot) > apart ? alignof(Slot) : apart;

    static std::size_t checked(std::size_t capacity) {
        if (capacity == 0 || capacity > max_capacity || capacity > SIZE_MAX / sizeof(Slot)) {
            misuse("a queue's capacity must be from 1 to 2^30, and fit in memory");
        }
        return capacity;
    }

    [[nodiscard]] std::size_t bytes() const { return capacity_ * sizeof(Slot); }

    std::size_t capacity_;
    Turn mask_;
    Memory* memory_;
    Slot* slots_;
};

/// Whether `a` comes before `b`, also across the wrap.
inline bool precedes(Turn a, Turn b) {
    return static_cast<std::int64_t>(a - b) < 0;
}

}  // namespace throng::detail
