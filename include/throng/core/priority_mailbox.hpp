// A bounded mailbox with a few levels of priority, from any number of threads to one.
//
//     PriorityMailbox<Order> orders(64);                            // Levels 0, 1 and 2.
//     if (!orders.try_push(std::move(retreat), 2)) report_full();   // Any thread.
//     while (std::optional<Order> next = orders.try_pop()) obey(*next);  // The one receiver.
//
// Order: the highest priority first, and first in, first out within a level. Priority is strict, so
// a level waits for as long as those above it have messages.
// Full: each level holds exactly `capacity` messages of its own, so a flood at one level shuts out
// no other. A further push at that level is refused, and leaves its argument as it was.
// Progress and exceptions: each level is an MpscQueue. A sender that is preempted in a push holds
// up the later messages of its level only, and lower levels are received meanwhile. Apart from
// that, a message never overtakes one of higher priority whose push happened before its own.
#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <utility>

#include "throng/core/mpsc_queue.hpp"
#include "throng/core/result.hpp"

namespace throng {

/// A pop looks at every level, so keep `Levels` small.
template <class T, std::size_t Levels = 3>
class PriorityMailbox {
    static_assert(Levels > 0);

public:
    /// Allocates once for each level, and never again. Aborts unless `capacity` is from 1 to 2^30.
    /// Null means the default resource.
    explicit PriorityMailbox(std::size_t capacity, std::pmr::memory_resource* memory = nullptr)
        : levels_(make_levels(capacity, memory, std::make_index_sequence<Levels>())) {}

    /// For any thread. False if that level is full. Aborts unless `priority` is below `Levels`.
    [[nodiscard]] bool try_push(const T& message, std::size_t priority) {
        return level(priority).try_push(message);
    }
    [[nodiscard]] bool try_push(T&& message, std::size_t priority) {
        return level(priority).try_push(std::move(message));
    }

    /// For the receiver. Nothing if no level has a message ready.
    [[nodiscard]] std::optional<T> try_pop() {
        // From the lowest up: seeing a message makes all that were sent before it visible, so the
        // levels above it must be read after it.
        Level* highest = nullptr;
        for (Level& queue : levels_) {
            if (!queue.empty()) highest = &queue;
        }
        if (highest == nullptr) return std::nullopt;
        return highest->try_pop();
    }

    /// For the receiver. If false, the next `try_pop` succeeds.
    [[nodiscard]] bool empty() const {
        for (const Level& queue : levels_) {
            if (!queue.empty()) return false;
        }
        return true;
    }

    /// Of each level.
    [[nodiscard]] std::size_t capacity() const { return levels_.front().capacity(); }

private:
    using Level = MpscQueue<T>;

    template <std::size_t... Each>
    static std::array<Level, Levels> make_levels(std::size_t capacity,
                                                 std::pmr::memory_resource* memory,
                                                 std::index_sequence<Each...> /*levels*/) {
        return {(static_cast<void>(Each), Level(capacity, memory))...};
    }

    Level& level(std::size_t priority) {
        if (priority >= Levels) detail::misuse("a mailbox's priority must be below its Levels");
        return levels_[priority];
    }

    std::array<Level, Levels> levels_;
};

}  // namespace throng
