// One run of a command: what its effect may change, and how it says what it did.
#pragma once

#include "ai/ai_update.hpp"
#include "commands/command_queue.hpp"
#include "state/rules.hpp"

namespace throng::colony {

/// Lists that commands fill and forget, kept so that a repeating command allocates nothing.
struct CommandScratch {
    explicit CommandScratch(Memory* memory)
        : items(memory),
          types(memory),
          skills(memory),
          boxes(memory),
          letter(memory),
          tiles(memory),
          drawn(memory),
          verdicts(memory),
          batch(memory),
          places(memory),
          slots(memory),
          stacks(memory),
          job_ids(memory),
          copies(memory),
          workers(memory),
          edits(memory) {}

    ItemNeeds items;
    std::pmr::vector<jobs::JobType> types;
    std::pmr::vector<std::uint8_t> skills;
    std::pmr::vector<Box> boxes;
    std::pmr::string letter;
    std::pmr::vector<Position> tiles;
    std::pmr::vector<Position> drawn;
    std::pmr::vector<std::uint8_t> verdicts;
    std::pmr::vector<Position> batch;
    std::pmr::vector<Position> places;
    std::pmr::vector<Slot> slots;
    std::pmr::vector<Stack> stacks;
    std::pmr::vector<jobs::JobId> job_ids;
    std::pmr::vector<jobs::JobCopy> copies;
    std::pmr::vector<jobs::WorkerCopy> workers;
    std::pmr::vector<JobEdit> edits;
};

/// Adds an id to those of a result.
template <class Id>
void note_id(Ids<Id>& ids, Id id) {
    if (ids.count == 0) ids.first = id;
    if (id == ids.first + ids.count) {
        ++ids.count;
    } else if (id < ids.first || id > ids.first + ids.count) {
        ids.others.push_back(id);
    }
}

class CommandRun {
public:
    /// Says that the command could not do all that it was told.
    void warn(const std::string& message);
    /// Says that the command does nothing. That is a warning too.
    void fail(const Error& error);
    void skip(const std::string& because) {
        fail({ErrorCode::invalid_argument, "it is skipped, because " + because});
    }
    /// Returns the slot that was looked up, or else fails and returns `no_slot`.
    Slot require(const Result<Slot>& found);
    /// Returns a stack, or else fails.
    std::optional<Stack> require(StackId id);
    /// Returns the oldest stack on a tile that is of a kind, a tag or a filter and is not set
    /// aside, or else fails. "" is any.
    std::optional<Stack> require_on(Position at, std::string_view kind);

    /// Warns if there is no room for one more. `name` is that of the limit.
    bool has_room(std::int64_t count, std::int64_t limit, const char* name);
    /// Passes on the place of something that was meant for `at`, with a warning if it is elsewhere
    /// and that is no fall.
    std::optional<Position> footing(Position at, std::optional<Position> place);
    /// Returns null unless there are needs or trees.
    [[nodiscard]] BehaviourLibrary* library() const {
        return ai != nullptr ? &ai->state.library : nullptr;
    }

    ColonyState& state;
    Rules& rules;
    Ai* ai;  ///< Null unless there are needs or trees.
    QueuedCommand& command;
    Cause cause;  ///< As in `CommandHeader`.
    CommandResult& result;
    CommandScratch& scratch;
};

}  // namespace throng::colony
