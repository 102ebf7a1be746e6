// The slots of a queue whose ends several threads share, and the counters that go round them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "throng/core/detail/slots.hpp"

namespace throng::detail {

/// One visit to one slot: the low bits are the slot, and the others count laps. So any capacity
/// works without a division. Turns wrap, and are too wide to come round while a thread is stalled.
using Turn = std::uint64_t;

/// Whether `a` comes before `b`, also across the wrap.
inline bool precedes(Turn a, Turn b) {
    return static_cast<std::int64_t>(a - b) < 0;
}

template <class Slot>
class Ring {
public:
    Ring(std::size_t capacity, Memory* memory)
        : slots_(capacity, 0, memory), mask_(std::bit_ceil(capacity) - 1) {}

    [[nodiscard]] std::size_t capacity() const { return slots_.size(); }

    Slot& operator[](Turn turn) const { return slots_.begin()[turn & mask_]; }

    /// One lap short of wrapping, so that every queue wraps early, where a test will see it.
    [[nodiscard]] Turn first() const { return ~mask_; }

    [[nodiscard]] Turn after(Turn turn) const {
        if ((turn & mask_) + 1 == capacity()) [[unlikely]] {
            return (turn | mask_) + 1;
        }
        return turn + 1;
    }

    /// The next visit to the same slot.
    [[nodiscard]] Turn lap_after(Turn turn) const { return turn + mask_ + 1; }

private:
    Slots<Slot> slots_;
    Turn mask_;
};

}  // namespace throng::detail
