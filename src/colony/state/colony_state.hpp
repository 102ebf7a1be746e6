// All that a colony stores, but for its minds and its commands. The rules in the folders before
// this one cannot see it: each is given the parts that it may touch, in rules.hpp.
#pragma once

#include "throng/core/detail/slab_memory.hpp"
#include "throng/core/random.hpp"
#include "work/map_edits.hpp"
#include "world/judge_adapter.hpp"

namespace throng::colony {

struct ColonyState {
    ColonyState(nav::Grid map, const ColonyOptions& given, Memory* resource);

    [[nodiscard]] jobs::BoardOptions board_options() const;
    /// Tells the board and the ground of kinds that the catalog has just been given.
    void take_in(std::span<const Kind> kinds);

    Memory* memory;
    /// For what grows in many small blocks and is read at random.
    detail::SlabMemory slabs;
    ColonyOptions options;                 ///< Without the map.
    std::vector<Definitions> definitions;  ///< What `Colony::define` has added to those.
    SerialExecutor own_executor;
    Executor& executor;
    Tick now = 0;
    Random random;
    Catalog catalog;
    EventLog events;
    std::pmr::vector<Warning> warnings;
    WorkerStore workers;
    JobStore jobs;
    nav::Grid grid;
    JudgeAdapter judge_adapter;
    Dangers dangers;
    jobs::Board board;
    Variants variants;
    Ground ground;
    Walkers walkers;

    HeldWalls held_walls;
    Construction construction;
    Totals totals;  ///< But for `jobs_open`.
    EventWriter emit;
    SnapshotChanges changes;
};

}  // namespace throng::colony
