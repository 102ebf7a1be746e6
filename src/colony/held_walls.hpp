// Wall jobs that cannot be built yet, and what each waits for. They cost nothing until it happens.
#pragma once

#include "chunks.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::colony {

class HeldWalls {
public:
    HeldWalls(nav::Size map, Memory* memory);

    /// Until `victim`, a job that it would trap, is over, or the map changes near `lost`.
    void hold(Slot job, Slot victim, std::span<const nav::Patch> lost);
    /// For what gives no signal when it changes. Ticks never decrease from call to call.
    void hold_until(Slot job, Tick tick);

    void job_ended(Slot job);
    void map_changed(const Box& box);

    /// Fills `jobs`, sorted, with those that deserve another look, and forgets them.
    void take_due(Tick now, std::pmr::vector<Slot>& jobs);

    [[nodiscard]] std::uint64_t hash(Slot job) const;

private:
    struct Hold {
        Slot first_watch = no_slot;
        Slot victim = no_slot;
        Tick until = 0;  ///< 0 without a timer.
        bool due = false;
    };
    /// Puts a job in the list of a chunk, or of its victim.
    struct Watch {
        detail::Hook hook{};
        Slot job = no_slot;
        Slot next = no_slot;   ///< Of the same job.
        Slot* head = nullptr;  ///< Null in the victim's list, which moves with its table.
    };

    void watch(Slot job, Slot& head, bool stable);
    void alert(Slot first_watch);
    void forget(Slot job);

    detail::FlatMap<Slot, Hold> holds_;
    detail::FlatMap<Slot, Slot> watchers_of_job_;
    ChunkArray<Slot> watchers_of_chunk_;
    Pool<Watch> watches_;
    std::pmr::vector<std::pair<Tick, Slot>> timers_;  ///< Earliest first.
    std::pmr::vector<Slot> alerted_;
};

}  // namespace throng::colony
