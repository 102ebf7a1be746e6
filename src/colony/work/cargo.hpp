// Items between a worker's picking them up and the end of its assignment.
#pragma once

#include "work/kits.hpp"
#include "work/outbox.hpp"

namespace throng::colony {

/// The calls that take an outbox write only that and the worker's own loads.
struct Cargo {
    /// Returns the stack that the worker's next deposit went into.
    using NextStack = FunctionRef<Stack()>;

    /// For a fetch that the board has taken off `left`. The slot `spare` is used or freed.
    void pick_up(Slot worker, const Load& load, const Stack& left, Slot spare, Outbox& out) const;
    /// For part of a hauler's cargo that has gone into a stack.
    void note_stored(Slot worker, const Load& stored, const Stack& stack, Outbox& out) const;
    /// Leaves what it carries on its tile. That is still its job's, and nobody else sees it.
    void deliver(Slot worker, Outbox& out) const;
    /// Lists the deposits that `use_up` will ask for.
    void list_tools(Slot worker, Position at, Outbox& out) const;
    /// Destroys all that it has fetched but tools.
    void use_up(Slot worker, NextStack next_stack, Outbox& out) const;

    /// Takes up again what it has delivered on its tile, because it has to work from another.
    void recover(Slot worker) const;
    /// Whether it has fetched any that `keep_tools` would keep.
    [[nodiscard]] bool has_tools_to_keep(Slot worker) const;
    /// Puts into its kit the equipment that it has fetched for a job, or all that it has to equip.
    void keep_tools(Slot worker) const;
    /// For a fetch from its kit that the board has accepted.
    void take_from_kit(Slot worker, jobs::Kind kind, Units quantity) const;

    /// Destroys all that it has fetched but tools, at once, and the job's own stack only
    /// `with_stack`. Returns whether there was any.
    bool destroy_inputs(Slot worker, bool with_stack) const;
    /// Makes ordinary items of all that it has fetched from the map. What it carries lands where it
    /// is.
    void drop(Slot worker) const;
    /// Returns a worker that has delivered items on a tile, of `kind` if one is given, or
    /// `no_slot`.
    [[nodiscard]] Slot find_deliverer(Position at, std::optional<jobs::Kind> kind) const;

    const nav::Grid& grid;
    const JobStore& jobs;
    const Walkers& walkers;
    WorkerStore& workers;
    Ground& ground;
    const EventWriter& emit;
    const Kits& kits;
};

}  // namespace throng::colony
