// Commands that have been accepted, and when each runs next.
#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "names.hpp"

namespace throng::colony {

/// In the order of `Command`.
enum class Verb : std::uint8_t {
    edit,
    stockpile,
    items,
    workers,
    jobs,
    cancel,
    interrupt,
    remove_worker,
    remove_items
};

/// The members of an order that need no memory. Each verb uses some of them.
struct Terms {
    Verb verb = Verb::edit;
    std::uint64_t number = 0;
    Tick every = 0;
    Placement where{};
    Slot name = no_slot;  ///< Of the worker or job that it makes or acts on.
    std::optional<nav::Tile> tile{};
    jobs::Kind kind{};
    jobs::JobType type{};
    std::int32_t priority = 0;
    Units units = 0;  ///< The quantity, capacity or carry.
    std::optional<Units> keep{};
    Tick ticks = 0;  ///< Of work, of a step, or away.
    std::optional<Position> last_scattered{};
    bool has_warned = false;
};

/// A command with its names resolved. It lives on while it repeats or its jobs are open, since they
/// share it.
struct Order : Terms {
    explicit Order(Memory* memory)
        : kinds(memory), needs(memory), makes(memory), does(memory), after(memory) {}

    std::pmr::vector<jobs::Kind> kinds;  ///< What it accepts, or what `needs` point into.
    std::pmr::vector<jobs::Need> needs;
    std::pmr::vector<jobs::Amount> makes;
    std::pmr::vector<jobs::JobType> does;
    std::pmr::vector<Slot> after;
    std::uint64_t hash = 0;
    std::uint32_t users = 0;

    [[nodiscard]] bool builds_wall() const { return tile && !tile->is_open(); }
};

class Agenda {
public:
    explicit Agenda(Memory* memory) : orders_(memory), due_(memory) {}

    /// An empty order for the caller to fill and then `schedule`.
    Slot add(Verb verb) {
        const Slot slot = orders_.acquire();
        Order& order = orders_[slot];
        static_cast<Terms&>(order) = {.verb = verb, .number = submitted_++};
        order.kinds.clear();
        order.needs.clear();
        order.makes.clear();
        order.does.clear();
        order.after.clear();
        return slot;
    }

    void schedule(Slot slot, Tick tick) {
        retain(slot);
        due_.push_back(
            {tick, std::min(orders_[slot].verb, Verb::remove_worker), orders_[slot].number, slot});
        std::ranges::push_heap(due_, std::greater{});
    }

    /// Calls `run(slot)` for each order that is due, in the documented order.
    template <class Run>
    void run_due(Tick now, Run run) {
        while (!due_.empty() && due_.front().tick <= now) {
            std::ranges::pop_heap(due_, std::greater{});
            const Slot slot = due_.back().order;
            due_.pop_back();
            run(slot);
            if (orders_[slot].every > 0) schedule(slot, now + orders_[slot].every);
            release(slot);
        }
    }

    void retain(Slot slot) { ++orders_[slot].users; }
    void release(Slot slot) {
        if (--orders_[slot].users == 0) orders_.release(slot);
    }

    Order& operator[](Slot slot) { return orders_[slot]; }
    const Order& operator[](Slot slot) const { return orders_[slot]; }

    [[nodiscard]] std::uint64_t hash() const {
        std::uint64_t sum = submitted_;
        for (const Due& due : due_) {
            const Order& order = orders_[due.order];
            sum += detail::hash_of(due.tick, due.number, order.hash,
                                   order.last_scattered.value_or(Position{-1}));
        }
        return sum;
    }

private:
    struct Due {
        Tick tick;
        Verb phase;
        std::uint64_t number;
        Slot order;

        friend auto operator<=>(const Due&, const Due&) = default;
    };

    Pool<Order> orders_;
    std::pmr::vector<Due> due_;  ///< A heap.
    std::uint64_t submitted_ = 0;
};

}  // namespace throng::colony
