// All that a Colony owns.
#pragma once

#include "commands/command_layer.hpp"
#include "inspect/explain.hpp"
#include "inspect/snapshot_publisher.hpp"
#include "scaffolds/scaffolding.hpp"
#include "throng/state/atom.hpp"

namespace throng::colony {

/// The latest snapshot, for any thread.
struct SnapshotFeed {
    explicit SnapshotFeed(const ColonyState& state)
        : publisher(state), store({.memory = state.memory}), latest(store, publisher.publish()) {}

    SnapshotPublisher publisher;
    state::Store store;
    state::Atom<Snapshot> latest;
};

struct Simulation {
    /// Makes one with no commands. Call `start` once it has been loaded, if it is to be.
    static Result<detail::Owned<Simulation>> create(nav::Grid grid, const ColonyOptions& options);
    Simulation(nav::Grid grid, const ColonyOptions& options, Memory* memory);
    void start();
    /// Makes `ai`, unless it is there.
    Result<> start_minds();

    void tick();
    std::size_t apply_commands();
    void subscribe(EventKinds kinds);
    /// Brings back dangers that a save has, and its board has not heard of.
    void restore_dangers(std::span<const ActiveDanger> dangers);

    [[nodiscard]] AiState* ai_state() const { return ai ? &ai->state : nullptr; }
    [[nodiscard]] Explainer explainer() { return {state, ai_state(), rules.walls, rules.senses}; }

    ColonyState state;
    Rules rules{state};
    detail::Owned<Ai> ai;  ///< Null unless there are needs or trees.
    detail::Owned<CommandLayer> commands;
    detail::Owned<Scaffolding> scaffolding;  ///< Null unless `state.construction` is on.

    // As last published.
    std::pmr::vector<Event> events;
    std::pmr::vector<CommandResult> results;
    std::pmr::vector<Warning> warnings;
    std::pmr::vector<Notice> notices;
    detail::Owned<SnapshotFeed> feed;

private:
    void end_dangers();
    void assign_work();
    void move_workers();
    void report_activities();
    /// Hands the game what has happened since the last call.
    void publish();

    // Scratch.
    std::pmr::vector<Slot> users_{events.get_allocator()};
    std::pmr::vector<Slot> tracked_{events.get_allocator()};
};

}  // namespace throng::colony
