// A bounded queue from any number of threads to any number.
//
//     MpmcQueue<Request> requests(1024);
//     if (!requests.try_push(std::move(request))) serve(request);           // Any thread.
//     while (std::optional<Request> next = requests.try_pop()) serve(*next);  // Any thread.
//
// Order: each push claims the next place, and each pop the oldest. So if one push happens before
// another, on any threads, its element is claimed first; two consumers may still finish in either
// order. What a producer did before a push happens before the pop of that element.
// Full: it has exactly `capacity` slots, used in rotation. A push is refused if the next is not
// free, and leaves its argument as it was.
// Progress: no call waits for another thread, though it retries if another takes its place. A
// producer that is preempted after claiming a place holds up the elements behind it: until it
// resumes, consumers find the queue empty at that place. Likewise, producers find the queue full
// at the slot of a preempted consumer, even if later slots are free.
// Exceptions: a copy is made before a place is claimed, so if it throws, the queue is unchanged.
// Moving an element must not throw.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <type_traits>
#include <utility>

#include "throng/core/detail/backoff.hpp"
#include "throng/core/detail/cell.hpp"
#include "throng/core/detail/ring.hpp"

namespace throng {

template <class T>
class MpmcQueue {
    static_assert(std::is_nothrow_move_constructible_v<T>);

public:
    /// Makes the only allocation. Aborts unless `capacity` is from 1 to 2^30. Null means the
    /// default resource.
    explicit MpmcQueue(std::size_t capacity, std::pmr::memory_resource* memory = nullptr)
        : ring_(capacity, memory) {
        for (detail::Turn turn = ring_.first(); turn != ring_.first() + capacity; ++turn) {
            ring_[turn].awaits.store(stamp(turn, Step::push), std::memory_order_relaxed);
        }
    }

    /// Destroys the elements that are left. No call may be in progress.
    ~MpmcQueue() {
        while (try_pop()) continue;
    }

    /// False if the queue is full.
    [[nodiscard]] bool try_push(const T& value) { return try_push(T(value)); }
    [[nodiscard]] bool try_push(T&& value) {
        const Claim claim = try_claim(tail_, Step::push);
        if (claim.slot == nullptr) return false;
        claim.slot->cell.put(std::move(value));
        claim.slot->awaits.store(stamp(claim.turn, Step::pop), std::memory_order_release);
        return true;
    }

    /// Nothing if the queue is empty, or its oldest push is not finished.
    [[nodiscard]] std::optional<T> try_pop() {
        const Claim claim = try_claim(head_, Step::pop);
        if (claim.slot == nullptr) return std::nullopt;
        return take(claim);
    }

    [[nodiscard]] std::size_t capacity() const { return ring_.capacity(); }

private:
    enum class Step : std::uint32_t { push, pop };

    /// Slots that say whose turn it is are Dmitry Vyukov's design.
    struct Slot {
        /// The stamp of the one step that may use it next. The release that ends each step pairs
        /// with the acquire in `try_claim`, and hands over the element or the empty cell.
        std::atomic<std::uint32_t> awaits{0};
        detail::Cell<T> cell;
    };

    struct Claim {
        Slot* slot = nullptr;
        detail::Turn turn = 0;
    };

    /// Part of a turn is enough. If a stalled thread matches by chance, its exchange still fails.
    static std::uint32_t stamp(detail::Turn turn, Step step) {
        return static_cast<std::uint32_t>(turn * 2) + static_cast<std::uint32_t>(step);
    }

    Claim try_claim(std::atomic<detail::Turn>& counter, Step step) {
        for (detail::Backoff backoff;; backoff.pause()) {
            detail::Turn turn = counter.load(std::memory_order_relaxed);
            Slot& slot = ring_[turn];
            if (slot.awaits.load(std::memory_order_acquire) != stamp(turn, step)) {
                // The slot is either not ready, or past this turn. If it is past, the acquire
                // above has made the counter's advance visible.
                if (counter.load(std::memory_order_relaxed) == turn) return {};
            } else if (counter.compare_exchange_strong(turn, ring_.after(turn),
                                                       std::memory_order_relaxed)) {
                return {&slot, turn};
            }
        }
    }

    std::optional<T> take(Claim claim) {
        std::optional<T> value = claim.slot->cell.take();
        claim.slot->awaits.store(stamp(ring_.lap_after(claim.turn), Step::push),
                                 std::memory_order_release);
        return value;
    }

    detail::Ring<Slot> ring_;

    // The next places to claim. Relaxed: they decide who gets a slot, and hand nothing over.
    alignas(detail::apart) std::atomic<detail::Turn> tail_{ring_.first()};
    alignas(detail::apart) std::atomic<detail::Turn> head_{ring_.first()};
};

}  // namespace throng
