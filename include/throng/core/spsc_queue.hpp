// A bounded queue from one thread to one other.
//
//     SpscQueue<Sound> sounds(256);
//     if (!sounds.try_push(std::move(sound))) ++dropped;                // The game thread.
//     while (std::optional<Sound> next = sounds.try_pop()) mix(*next);  // The audio thread.
//
// Order: first in, first out. What the producer did before a push happens before the pop of that
// element.
// Full: it holds exactly `capacity` elements. A further push is refused, and leaves its argument
// as it was.
// Progress: no call waits or retries. A producer that is preempted in a push delays only that
// element.
// Exceptions: if copying an element throws, the queue is unchanged. Moving one must not throw.
//
// A role may pass to another thread if something else orders the two.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <type_traits>
#include <utility>

#include "throng/core/detail/cell.hpp"
#include "throng/core/detail/ring.hpp"

namespace throng {

template <class T>
class SpscQueue {
    static_assert(std::is_nothrow_move_constructible_v<T>);

public:
    /// Makes the only allocation. Aborts unless `capacity` is from 1 to 2^30. Null means the
    /// default resource.
    explicit SpscQueue(std::size_t capacity, std::pmr::memory_resource* memory = nullptr)
        : ring_(capacity, memory) {}

    /// Destroys the elements that are left. No call may be in progress.
    ~SpscQueue() {
        while (try_pop()) continue;
    }

    /// For the producer. False if the queue is full.
    [[nodiscard]] bool try_push(const T& value) { return push(value); }
    [[nodiscard]] bool try_push(T&& value) { return push(std::move(value)); }

    /// For the consumer. Nothing if the queue is empty.
    [[nodiscard]] std::optional<T> try_pop() {
        const detail::Turn turn = head_.load(std::memory_order_relaxed);
        if (turn == known_tail_) {
            known_tail_ = tail_.load(std::memory_order_acquire);
            if (turn == known_tail_) return std::nullopt;
        }
        return take(turn);
    }

    /// For the consumer. If false, the next `try_pop` succeeds.
    [[nodiscard]] bool empty() const {
        return head_.load(std::memory_order_relaxed) == tail_.load(std::memory_order_acquire);
    }

    [[nodiscard]] std::size_t capacity() const { return ring_.capacity(); }

private:
    template <class Value>
    bool push(Value&& value) {
        const detail::Turn turn = tail_.load(std::memory_order_relaxed);
        if (turn == limit_) {
            limit_ = ring_.lap_after(head_.load(std::memory_order_acquire));
            if (turn == limit_) return false;
        }
        ring_[turn].put(std::forward<Value>(value));
        tail_.store(ring_.after(turn), std::memory_order_release);
        return true;
    }

    std::optional<T> take(detail::Turn turn) {
        std::optional<T> value = ring_[turn].take();
        head_.store(ring_.after(turn), std::memory_order_release);
        return value;
    }

    detail::Ring<detail::Cell<T>> ring_;

    /// The producer's release pairs with the consumer's acquire, and hands over the elements.
    alignas(detail::apart) std::atomic<detail::Turn> tail_{ring_.first()};
    /// Where the producer must stop, as of its last look at `head_`.
    detail::Turn limit_ = ring_.first();

    /// The consumer's release pairs with the producer's acquire, and hands back the slots.
    alignas(detail::apart) std::atomic<detail::Turn> head_{ring_.first()};
    detail::Turn known_tail_ = ring_.first();
};

}  // namespace throng
