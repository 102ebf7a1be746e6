// Commands that have been accepted, and when each runs next.
#pragma once

#include <algorithm>
#include <vector>
#include "data/names.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::colony {

/// The members of a `QueuedCommand` that need no memory.
struct CommandState {
    std::uint64_t number = 0;
    /// Orders the commands that are due in one tick. It is the number, but for those of a save that
    /// was made when they ran by their types.
    std::uint64_t rank = 0;
    Tick every = 0;
    std::optional<Position> last_scattered{};
    bool has_warned = false;
    Slot job_terms = no_slot;  ///< Once it has posted jobs. All its runs share them.
};

struct QueuedCommand : CommandState {
    explicit QueuedCommand(Memory* memory) : packed(memory) {}

    std::pmr::string packed;  ///< As `write_command` gives it.
    std::uint64_t hash = 0;   ///< Of that.
};

class CommandQueue {
public:
    explicit CommandQueue(Memory* memory) : commands_(memory), due_(memory) {}

    void add(const CommandState& state, std::string_view packed, Tick tick) {
        const Slot slot = commands_.acquire();
        QueuedCommand& command = commands_[slot];
        static_cast<CommandState&>(command) = state;
        runs_by_number_ = runs_by_number_ && state.rank == state.number;
        command.packed = packed;
        command.hash = detail::checksum_of(packed);
        schedule(slot, tick);
    }

    /// Calls `run(command, tick)` for each that is due, in order. Those that repeat stay queued.
    template <class Run>
    void run_due(Tick now, Run run) {
        while (!due_.empty() && due_.front().tick <= now) {
            std::ranges::pop_heap(due_, std::greater{});
            const Due due = due_.back();
            due_.pop_back();
            QueuedCommand& command = commands_[due.slot];
            run(command, due.tick);
            command.every > 0 ? schedule(due.slot, now + command.every)
                              : commands_.release(due.slot);
        }
    }

    /// Calls `visit(command, tick)` for each, in the order in which they will run.
    template <class Visit>
    void for_each(Visit visit) const {
        std::vector sorted(due_.begin(), due_.end());
        std::ranges::sort(sorted);
        for (const Due& due : sorted) visit(commands_[due.slot], due.tick);
    }
    [[nodiscard]] std::size_t size() const { return due_.size(); }
    /// Whether the commands of each tick have always run in the order of their numbers.
    [[nodiscard]] bool runs_by_number() const { return runs_by_number_; }

    [[nodiscard]] std::uint64_t hash() const {
        std::uint64_t sum = submitted;
        for (const Due& due : due_) {
            const QueuedCommand& command = commands_[due.slot];
            sum += detail::hash_of(due.tick, command.number, command.rank, command.every,
                                   command.hash, command.last_scattered.value_or(Position{-1}));
        }
        return sum;
    }

    std::uint64_t submitted = 0;  ///< How many commands have ever been accepted.

private:
    struct Due {
        Tick tick;
        std::uint64_t rank;
        Slot slot;

        friend auto operator<=>(const Due&, const Due&) = default;
    };

    void schedule(Slot slot, Tick tick) {
        due_.push_back({tick, commands_[slot].rank, slot});
        std::ranges::push_heap(due_, std::greater{});
    }

    Pool<QueuedCommand> commands_;
    std::pmr::vector<Due> due_;  ///< A heap.
    bool runs_by_number_ = true;
};

}  // namespace throng::colony
