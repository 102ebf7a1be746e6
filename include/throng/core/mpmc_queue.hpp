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
// Progress: no call waits for another thread. One that loses its place to another pauses and
// retries, and one that catches up with threads in full flow pauses once; a pause is a few
// microseconds at most. A producer that is preempted after claiming a place holds up the elements
// behind it: until it resumes, consumers find the queue empty at that place. Likewise, producers
// find the queue full at the slot of a preempted consumer, even if later slots are free.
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

#include "throng/core/detail/cell.hpp"
#include "throng/core/detail/contention.hpp"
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
        const Claim claim = try_claim(Step::push, tail_, head_);
        if (claim.slot == nullptr) return false;
        claim.slot->cell.put(std::move(value));
        claim.slot->awaits.store(stamp(claim.turn, Step::pop), std::memory_order_release);
        return true;
    }

    /// Nothing if the queue is empty, or its oldest push is not finished.
    [[nodiscard]] std::optional<T> try_pop() {
        const Claim claim = try_claim(Step::pop, head_, tail_);
        if (claim.slot == nullptr) return std::nullopt;
        return take(claim);
    }

    [[nodiscard]] std::size_t capacity() const { return ring_.capacity(); }

private:
    enum class Step : std::uint32_t { push, pop };

    /// Slots that say whose turn it is are Dmitry Vyukov's design.
    struct Slot {
        /// The stamp of the one step that may use it next. The release that ends each step pairs
        /// with the acquire in `is_ready`, and hands over the element or the empty cell.
        std::atomic<std::uint32_t> awaits{0};
        detail::Cell<T> cell;
    };

    struct alignas(detail::apart) End {
        explicit End(const detail::Ring<Slot>& ring) : next(ring.first()), pacer(ring.capacity()) {}

        /// The next place to claim. Relaxed: it decides who gets a slot, and hands nothing over.
        std::atomic<detail::Turn> next;
        detail::Pacer<detail::Turn> pacer;
    };

    struct Claim {
        Slot* slot = nullptr;
        detail::Turn turn = 0;
    };

    /// Part of a turn is enough. If a stalled thread matches by chance, its exchange still fails.
    static std::uint32_t stamp(detail::Turn turn, Step step) {
        return static_cast<std::uint32_t>(turn * 2) + static_cast<std::uint32_t>(step);
    }

    Claim try_claim(Step step, End& end, const End& other) {
        for (detail::Backoff backoff;; backoff.pause()) {
            detail::Turn turn = end.next.load(std::memory_order_relaxed);
            if (!is_ready(turn, step)) [[unlikely]] {
                end.pacer.caught_up(turn, other.next);
                if (!is_ready(turn, step)) {
                    // The slot is short of this turn, or past it. If it is past, the acquire in
                    // `is_ready` has made the counter's advance visible.
                    if (end.next.load(std::memory_order_relaxed) == turn) return {};
                    continue;
                }
            }
            if (end.next.compare_exchange_strong(turn, ring_.after(turn),
                                                 std::memory_order_relaxed)) {
                return {&ring_[turn], turn};
            }
        }
    }

    bool is_ready(detail::Turn turn, Step step) const {
        return ring_[turn].awaits.load(std::memory_order_acquire) == stamp(turn, step);
    }

    std::optional<T> take(Claim claim) {
        std::optional<T> value = claim.slot->cell.take();
        claim.slot->awaits.store(stamp(ring_.lap_after(claim.turn), Step::push),
                                 std::memory_order_release);
        return value;
    }

    detail::Ring<Slot> ring_;
    End tail_{ring_};
    End head_{ring_};
};

}  // namespace throng
