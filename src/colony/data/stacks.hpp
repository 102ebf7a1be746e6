// A stack as the colony sees it. The board keeps the only record, with the stack's id and the
// game's value as its user data.
#pragma once

#include "data/event_log.hpp"
#include "throng/jobs/batches.hpp"

namespace throng::colony {

/// All the items of one variant of a kind on one tile that are forbidden, or all that are not.
struct Stack {
    static Stack of(const jobs::StackView& view) {
        return {view.at,        view.kind,     view.forbidden,
                view.is_stored, view.quantity, StackId{view.user[0]},
                view.user[1],   view.index};
    }
    [[nodiscard]] jobs::UserData user_data() const { return {id, user}; }

    Position at{};
    jobs::Kind kind{};
    bool forbidden = false;
    bool is_stored = false;  ///< It lies in a stockpile that accepts it.
    Units quantity = 0;      ///< 0 once it is gone.
    StackId id{};
    std::uint64_t user = 0;
    Slot row = no_slot;  ///< In snapshots.
};

inline jobs::StackId board_id(nav::Size map, const Stack& stack) {
    return jobs::StackId{std::uint64_t{map.index_of(stack.at)} << 17U |
                         std::uint64_t{stack.forbidden} << 16U |
                         static_cast<std::uint64_t>(stack.kind)};
}

/// Fills in what an event says of some units of a stack.
inline void set_units(Event& event, const Stack& stack, Units quantity) {
    event.stack = stack.id;
    event.user = stack.user;
    event.item = static_cast<std::uint16_t>(stack.kind);
    event.quantity = quantity;
    event.forbidden = stack.forbidden;
}

/// Adds an event about a whole stack.
inline void report_stack(EventLog& log, EventKind kind, const Stack& stack, Position from) {
    if (Event* event = log.add(kind, stack.at)) {
        set_units(*event, stack, stack.quantity);
        event->from = from;
    }
}

/// How many units of a kind there are.
struct KindCount {
    Units total = 0;  ///< Carried and delivered ones included.
    Units in_stacks = 0;
    Units stored = 0;
    Units forbidden = 0;

    void add_to_stack(const Stack& stack, Units change) {
        in_stacks += change;
        if (stack.is_stored) stored += change;
        if (stack.forbidden) forbidden += change;
    }
    KindCount& operator+=(const KindCount& other) {
        total += other.total;
        in_stacks += other.in_stacks;
        stored += other.stored;
        forbidden += other.forbidden;
        return *this;
    }
    friend bool operator==(const KindCount&, const KindCount&) = default;
};

/// What one thread's workers have done to stacks, for `Ground::commit`.
struct StackChanges {
    explicit StackChanges(Memory* memory)
        : counts(memory), gone(memory), shrunk(memory), grown(memory) {}

    /// Returns the changes of a kind so far, or a new entry for them.
    KindCount& count_of(jobs::Kind kind) {
        constexpr std::size_t recent = 8;
        for (auto& [own, count] : std::span(counts).last(std::min(counts.size(), recent))) {
            if (own == kind) return count;
        }
        return counts.emplace_back(kind, KindCount{}).second;
    }

    std::pmr::vector<std::pair<jobs::Kind, KindCount>> counts;
    std::pmr::vector<StackId> gone;
    // Only if events or snapshots need them.
    std::pmr::vector<Stack> shrunk;
    std::pmr::vector<Stack> grown;
};

}  // namespace throng::colony
