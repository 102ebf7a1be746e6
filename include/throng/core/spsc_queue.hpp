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
// Progress: no call waits for the other thread, though one that catches up with a thread in full
// flow may pause for about a microsecond. A producer that is preempted in a push delays only that
// element.
// Exceptions: if copying an element throws, the queue is unchanged. Moving one must not throw.
//
// A role may pass to another thread if something else orders the two.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <iterator>
#include <memory_resource>
#include <optional>
#include <type_traits>
#include <utility>

#include "throng/core/detail/cell.hpp"
#include "throng/core/detail/contention.hpp"
#include "throng/core/detail/noinline.hpp"
#include "throng/core/detail/slots.hpp"

namespace throng {

template <class T>
class SpscQueue {
    static_assert(std::is_nothrow_move_constructible_v<T>);

public:
    /// Makes the only allocation. Aborts unless `capacity` is from 1 to 2^30. Null means the
    /// default resource.
    explicit SpscQueue(std::size_t capacity, std::pmr::memory_resource* memory = nullptr)
        : cells_(capacity, 1, memory) {}

    /// Destroys the elements that are left. No call may be in progress.
    ~SpscQueue() {
        while (try_pop()) continue;
    }

    /// For the producer. False if the queue is full.
    [[nodiscard]] bool try_push(const T& value) { return push(value); }
    [[nodiscard]] bool try_push(T&& value) { return push(std::move(value)); }

    /// For the consumer. Nothing if the queue is empty.
    [[nodiscard]] std::optional<T> try_pop() {
        if (head_.next == head_.limit) [[unlikely]] {
            if (!start_run(head_, tail_, 0)) return std::nullopt;
        }
        return take(head_.next);
    }

    /// For the consumer. If false, the next `try_pop` succeeds.
    [[nodiscard]] bool empty() const {
        return wrap(head_.next) == wrap(tail_.shown.load(std::memory_order_acquire));
    }

    [[nodiscard]] std::size_t capacity() const { return cells_.size() - 1; }

private:
    using Cell = detail::Cell<T>;

    /// Each end works through a run of cells that it knows to be its own, and looks at the other
    /// end only between runs.
    struct End {
        explicit End(const detail::Slots<Cell>& cells)
            : next(cells.begin()), limit(next), pacer(cells.size()), shown(next) {}

        alignas(detail::apart) Cell* next;
        Cell* limit;
        detail::Pacer<Cell*> pacer;

        /// A copy of `next` for the other end, on a line that this end only writes. The release in
        /// `pass` pairs with the other end's acquire, and hands over elements or empty cells.
        alignas(detail::apart) std::atomic<Cell*> shown;

        void pass(Cell* cell) {
            next = cell + 1;
            shown.store(cell + 1, std::memory_order_release);
        }
    };

    /// Between distant cores, a shorter run takes little more time than the look that found it.
    static constexpr std::ptrdiff_t short_run = 1024;
    /// How many cells ahead the producer asks for lines, which the consumer had last.
    static constexpr auto reach =
        static_cast<std::ptrdiff_t>(24 * detail::cache_line / sizeof(Cell));

    template <class Value>
    bool push(Value&& value) {
        if (tail_.next == tail_.limit) [[unlikely]] {
            if (!start_pushing()) return false;
        }
        Cell* const cell = tail_.next;
        if (tail_.limit - cell > reach) detail::prefetch_to_write(cell + reach);
        cell->put(std::forward<Value>(value));
        tail_.pass(cell);
        return true;
    }

    std::optional<T> take(Cell* cell) {
        std::optional<T> value = cell->take();
        head_.pass(cell);
        return value;
    }

    Cell* wrap(Cell* cell) const { return cell == cells_.end() ? cells_.begin() : cell; }

    /// Lets `end` go on until `gap` cells short of `other`. False if it is there already.
    THRONG_NOINLINE bool start_run(End& end, const End& other, std::ptrdiff_t gap) {
        end.next = wrap(end.next);
        std::ptrdiff_t run = wrap(other.shown.load(std::memory_order_acquire)) - end.next - gap;
        if (run < 0) run += std::ssize(cells_);
        end.limit = end.next + (std::min)(run, cells_.end() - end.next);
        if (run > 0 && run < short_run) end.pacer.caught_up(end.next, other.shown);
        return run > 0;
    }

    THRONG_NOINLINE bool start_pushing() {
        if (!start_run(tail_, head_, 1)) return false;
        constexpr auto step = std::max<std::ptrdiff_t>(detail::cache_line / sizeof(Cell), 1);
        const std::ptrdiff_t count = (std::min)(tail_.limit - tail_.next, reach);
        for (std::ptrdiff_t i = 0; i < count; i += step) detail::prefetch_to_write(tail_.next + i);
        return true;
    }

    /// One is always free, so that the ends meet only when the queue is empty.
    detail::Slots<Cell> cells_;
    End tail_{cells_};
    End head_{cells_};
};

}  // namespace throng
