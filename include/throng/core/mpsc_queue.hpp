// A bounded queue from any number of threads to one.
//
//     MpscQueue<Hit> hits(1024);
//     if (!hits.try_push(std::move(hit))) keep_for_later(hit);       // Any thread.
//     while (std::optional<Hit> next = hits.try_pop()) apply(*next);  // The one consumer.
//
// Order: each push claims the next place, and elements leave in the order of their places. So if
// one push happens before another, on any threads, its element leaves first. What a producer did
// before a push happens before the pop of that element.
// Full: it holds exactly `capacity` elements, counting those still being pushed or popped. A
// further push is refused, and leaves its argument as it was.
// Progress: no call waits for another thread. A push that loses its place to another pauses and
// retries, and a pop that catches up with producers in full flow pauses once; a pause is a few
// microseconds at most. A producer that is preempted after claiming a place holds up the elements
// behind it: until it resumes, the consumer finds the queue empty at that place, and others push
// until it is full.
// Exceptions: a copy is made before a place is claimed, so if it throws, the queue is unchanged.
// Moving an element must not throw.
//
// The consumer's role may pass to another thread if something else orders the two.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <type_traits>
#include <utility>

#include "throng/core/detail/cell.hpp"
#include "throng/core/detail/contention.hpp"
#include "throng/core/detail/ring.hpp"

namespace throng {

template <class T>
class MpscQueue {
    static_assert(std::is_nothrow_move_constructible_v<T>);

public:
    /// Makes the only allocation. Aborts unless `capacity` is from 1 to 2^30. Null means the
    /// default resource.
    explicit MpscQueue(std::size_t capacity, std::pmr::memory_resource* memory = nullptr)
        : ring_(capacity, memory) {}

    /// Destroys the elements that are left. No call may be in progress.
    ~MpscQueue() {
        while (try_pop()) continue;
    }

    /// For any thread. False if the queue is full.
    [[nodiscard]] bool try_push(const T& value) { return try_push(T(value)); }
    [[nodiscard]] bool try_push(T&& value) {
        for (detail::Backoff backoff;; backoff.pause()) {
            detail::Turn turn = tail_.load(std::memory_order_relaxed);
            if (!has_room(turn)) return false;
            if (tail_.compare_exchange_strong(turn, ring_.after(turn), std::memory_order_relaxed)) {
                Slot& slot = ring_[turn];
                slot.cell.put(std::move(value));
                slot.filled.store(stamp(turn), std::memory_order_release);
                return true;
            }
        }
    }

    /// For the consumer. Nothing if the queue is empty, or its oldest push is not finished.
    [[nodiscard]] std::optional<T> try_pop() {
        const detail::Turn turn = head_.load(std::memory_order_relaxed);
        if (!is_filled(turn)) {
            pacer_.caught_up(turn, tail_);
            if (!is_filled(turn)) return std::nullopt;
        }
        return take(turn);
    }

    /// For the consumer. If false, the next `try_pop` succeeds.
    [[nodiscard]] bool empty() const { return !is_filled(head_.load(std::memory_order_relaxed)); }

    [[nodiscard]] std::size_t capacity() const { return ring_.capacity(); }

private:
    /// The consumer never writes a slot: it hands them back through `head_` alone.
    struct Slot {
        /// The turn that last filled it. The producer's release pairs with the acquire in
        /// `is_filled`, and hands over the element. No turn of the first lap has the stamp 0.
        std::atomic<std::uint32_t> filled{0};
        detail::Cell<T> cell;
    };

    /// Enough of a turn to tell it from the lap before.
    static std::uint32_t stamp(detail::Turn turn) { return static_cast<std::uint32_t>(turn); }

    bool is_filled(detail::Turn turn) const {
        return ring_[turn].filled.load(std::memory_order_acquire) == stamp(turn);
    }

    bool has_room(detail::Turn turn) {
        if (detail::precedes(turn, limit_.load(std::memory_order_acquire))) return true;
        const detail::Turn limit = ring_.lap_after(head_.load(std::memory_order_acquire));
        if (!detail::precedes(turn, limit)) return false;
        limit_.store(limit, std::memory_order_release);
        return true;
    }

    std::optional<T> take(detail::Turn turn) {
        std::optional<T> value = ring_[turn].cell.take();
        head_.store(ring_.after(turn), std::memory_order_release);
        return value;
    }

    detail::Ring<Slot> ring_;

    /// The next place to claim. Relaxed: it decides who gets a slot, and hands nothing over.
    alignas(detail::apart) std::atomic<detail::Turn> tail_{ring_.first()};
    /// Where producers must stop, as of some look at `head_`: a stale value only costs another
    /// look. One producer's release pairs with another's acquire, and passes on what it acquired.
    std::atomic<detail::Turn> limit_{ring_.first()};

    /// The consumer's release pairs with the acquire in `has_room`, and hands back the slots.
    alignas(detail::apart) std::atomic<detail::Turn> head_{ring_.first()};
    detail::Pacer<detail::Turn> pacer_{ring_.capacity()};
};

}  // namespace throng
