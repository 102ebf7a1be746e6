// Commands that have been accepted, and when each runs next.
#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "data/names.hpp"

namespace throng::colony {

/// In the order of `Command`.
enum class Verb : std::uint8_t {
    edit,
    remove_link,
    add_link,
    zone,
    preference,
    stockpile,
    items,
    workers,
    jobs,
    cancel,
    interrupt,
    remove_worker,
    remove_items,
    move_items,
    forbid,
    retrain,
    set_priority,
    force,
    use,
    danger,
    message,
    remove_stockpiles
};

/// The members of an order that need no memory. Each verb uses some of them.
struct Terms {
    Verb verb = Verb::edit;
    std::uint64_t number = 0;
    Tick every = 0;
    Placement where{};
    Slot name = no_slot;         ///< Of the worker or job that it makes or acts on.
    Slot worker_name = no_slot;  ///< On whom a job is forced.
    Slot tree = no_slot;
    std::optional<nav::Tile> tile{};
    nav::Link link{};  ///< Or from where to where items move.
    Mover mover{};
    jobs::Kind kind{};
    jobs::JobType type{};
    std::int32_t priority = 0;
    Units units = 0;  ///< The quantity, capacity, carry or radius.
    std::optional<Units> keep{};
    Tick ticks = 0;  ///< Of work, of a step, or away.
    jobs::Zone zone{};
    std::optional<std::uint32_t> range{};
    jobs::Preference preference{};
    std::optional<jobs::Kind> station{};
    std::uint8_t skill = 0;
    std::uint8_t min_workers = 1;
    std::uint8_t max_workers = 1;
    bool forbidden = false;
    std::optional<Position> last_scattered{};
    bool has_warned = false;
};

/// A command with its names resolved. It lives on while it repeats or its jobs are open, since they
/// share it.
struct Order : Terms {
    explicit Order(Memory* memory)
        : kinds(memory),
          needs(memory),
          makes(memory),
          does(memory),
          ranks(memory),
          skills(memory),
          after(memory),
          boxes(memory),
          letter(memory) {}

    std::pmr::vector<jobs::Kind> kinds;  ///< What it accepts, or what `needs` point into.
    std::pmr::vector<jobs::Need> needs;
    std::pmr::vector<jobs::Amount> makes;
    std::pmr::vector<jobs::JobType> does;
    std::pmr::vector<std::uint16_t> ranks;
    std::pmr::vector<std::uint8_t> skills;
    std::pmr::vector<Slot> after;
    std::pmr::vector<Box> boxes;
    std::pmr::string letter;
    std::uint64_t hash = 0;
    std::uint32_t users = 0;
};

class CommandQueue {
public:
    explicit CommandQueue(Memory* memory) : orders_(memory), due_(memory) {}

    /// An empty order for the caller to fill and then `schedule`.
    Slot add(Verb verb) {
        const Slot slot = orders_.acquire();
        Order& order = orders_[slot];
        static_cast<Terms&>(order) = {.verb = verb, .number = submitted_++};
        order.kinds.clear();
        order.needs.clear();
        order.makes.clear();
        order.does.clear();
        order.ranks.clear();
        order.skills.clear();
        order.after.clear();
        order.boxes.clear();
        order.letter.clear();
        return slot;
    }

    void schedule(Slot slot, Tick tick) {
        retain(slot);
        const Verb verb = orders_[slot].verb;
        due_.push_back({tick, verb == Verb::remove_items ? Verb::remove_worker : verb,
                        orders_[slot].number, slot});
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

    void save(detail::Writer& out) const;
    /// Says which slots have an order. The caller retains those of jobs.
    std::vector<bool> load(detail::Reader& in);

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
