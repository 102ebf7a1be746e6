// A ring of fixed size that overflows to a spill area instead of failing.
//
//     SpillRing<Order, 8> orders;     // Eight fit in the object itself.
//     orders.push(order);             // A ninth spills, and is not lost.
//     while (!orders.empty()) obey(orders.pop());
//
// It is first in, first out, and never full. The ring holds the oldest `Capacity` elements and the
// spill area, a Fifo, the rest. Each pop moves one spilled element into the ring, so every push and
// pop takes constant time, and the spill area is idle again as soon as the rest fit. Only the spill
// area allocates, and it keeps its storage for the next burst.
//
// If an element's constructor or the memory resource throws, the queue holds what it held before.
// Moving an element must not throw. One thread at a time may use a SpillRing.
#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <type_traits>
#include <utility>

#include "throng/core/detail/cell.hpp"
#include "throng/core/fifo.hpp"
#include "throng/core/result.hpp"

namespace throng {

template <class T, std::size_t Capacity>
class SpillRing {
    static_assert(Capacity > 0);
    static_assert(std::is_nothrow_move_constructible_v<T>);

public:
    /// Allocates nothing. Null means the default resource.
    explicit SpillRing(std::pmr::memory_resource* memory = nullptr) : spill_(memory) {}

    /// A move takes the elements and the memory resource, and leaves `other` empty and usable.
    SpillRing(SpillRing&& other) noexcept : spill_(std::move(other.spill_)) { take_ring(other); }
    SpillRing& operator=(SpillRing&& other) noexcept {
        SpillRing taken(std::move(other));
        clear();
        spill_ = std::move(taken.spill_);
        take_ring(taken);
        return *this;
    }

    ~SpillRing() { clear(); }

    void push(const T& value) { emplace(value); }
    void push(T&& value) { emplace(std::move(value)); }

    /// The reference is good until the next pop.
    template <class... Args>
    T& emplace(Args&&... args) {
        if (count_ == Capacity) return spill_.emplace(std::forward<Args>(args)...);
        T& element = ring_[wrap(head_ + count_)].put(std::forward<Args>(args)...);
        ++count_;
        return element;
    }

    /// The oldest element. Aborts if there is none.
    [[nodiscard]] T& front() { return ring_[oldest("front() of an empty SpillRing")].get(); }
    [[nodiscard]] const T& front() const {
        return ring_[oldest("front() of an empty SpillRing")].get();
    }

    /// Removes the oldest element. Aborts if there is none.
    T pop() {
        T value(std::move(ring_[oldest("pop() of an empty SpillRing")].get()));
        drop_oldest();
        if (!spill_.empty()) push(spill_.pop());
        return value;
    }

    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] std::size_t size() const { return count_ + spill_.size(); }
    /// How many elements are in the spill area. If this is often above zero, raise `Capacity`.
    [[nodiscard]] std::size_t spilled() const { return spill_.size(); }

    /// Destroys the elements, oldest first, and keeps the storage.
    void clear() {
        while (!empty()) drop_oldest();
        spill_.clear();
    }

private:
    static std::size_t wrap(std::size_t index) {
        return index < Capacity ? index : index - Capacity;
    }

    std::size_t oldest(const char* complaint) const {
        if (empty()) detail::misuse(complaint);
        return head_;
    }

    void drop_oldest() {
        ring_[head_].destroy();
        head_ = wrap(head_ + 1);
        --count_;
    }

    void take_ring(SpillRing& other) {
        for (; !other.empty(); other.drop_oldest()) push(std::move(other.front()));
    }

    std::array<detail::Cell<T>, Capacity> ring_;
    std::size_t head_ = 0;
    std::size_t count_ = 0;  ///< In the ring, which is full whenever anything is spilled.
    Fifo<T> spill_;
};

}  // namespace throng
