// Takes commands, checks them, queues them and runs them.
#pragma once

#include "commands/command_run.hpp"

namespace throng::colony {

class CommandLayer {
public:
    CommandLayer(ColonyState& state, Rules& rules);
    CommandLayer(const CommandLayer&) = delete;
    CommandLayer& operator=(const CommandLayer&) = delete;

    /// Call it once there are needs or trees. Their scripts submit their commands here.
    void serve(Ai& ai);

    /// Returns the command's number. A command that is refused leaves no trace.
    Result<std::uint64_t> submit(const Command& command, Schedule schedule);
    /// Returns how many commands it ran.
    std::size_t run_due();
    /// Fails if a queued command or an open job would not have been accepted with that catalog.
    [[nodiscard]] Result<> check_all_with(const Catalog& catalog) const;

    // For loading. They fail for a command that could never have been accepted.
    Result<> restore_queued(const Command& command, const CommandState& saved, Tick tick);
    /// Returns the slot of new terms, of which the caller is a user.
    Result<Slot> restore_terms(const Jobs& jobs, std::uint64_t number);

    CommandQueue queue;
    std::pmr::vector<CommandResult> results;  ///< That have yet to be published.

private:
    [[nodiscard]] Result<> check(const Command& command, Schedule schedule) const;
    [[nodiscard]] Result<> check_with(const Catalog& catalog, const Command& command) const;
    /// Checks what may be wrong now, and right at another time.
    [[nodiscard]] Result<> check_references(const Command& command) const;
    [[nodiscard]] Result<> check_name(const Command& command, Schedule schedule) const;
    /// Declares the command's names, and returns it packed, which is valid until the next call.
    std::string_view declare(const Command& command);
    /// Counts a command that enters the queue for that tick (1), or leaves it (-1).
    void count(const Command& command, Tick tick, int change);
    /// Whether a command can never succeed again, because an id in it is gone.
    [[nodiscard]] bool is_hopeless(const Command& command) const;
    void run(QueuedCommand& queued, Tick tick);

    ColonyState& state_;
    Rules& rules_;
    Ai* ai_ = nullptr;
    /// How many queued commands give each name in each tick, by a hash of both.
    detail::FlatMap<std::uint64_t, std::int64_t> claimed_names_;
    std::int64_t freeing_commands_ = 0;  ///< How many queued ones can free a name.

    // Scratch.
    detail::Writer packer_;
    std::array<Command, std::variant_size_v<Command>> unpacked_;  ///< By tag.
    CommandScratch scratch_;
};

}  // namespace throng::colony
