// Where workers are and where they are going, and when each next needs attention.
#pragma once

#include "chunks.hpp"
#include "route.hpp"
#include "throng/tasks/executor.hpp"
#include "timing_wheel.hpp"

namespace throng::colony {

struct Destination {
    Position at{};
    bool beside = false;

    [[nodiscard]] bool is_met_on(Position p) const {
        return beside ? p.z == at.z && manhattan(p, at) == 1 : p == at;
    }
};

/// All that a step reads and writes, in one cache line.
struct alignas(detail::cache_line) Walker {
    Position at{};
    Position goal{};
    Tick free_at = 0;  ///< When its last step ends.
    std::uint32_t stamp = 0;
    std::uint16_t ticks_per_tile = 0;
    bool beside = false;
    Leg leg{};
    Slot owned_legs = no_slot;  ///< The pooled part of its route, from the start.
};
static_assert(sizeof(Walker) == detail::cache_line);

/// A worker has at most one live alarm: a move, which takes a step, or an errand, which needs the
/// rest of the world. Moves run in parallel. A walk ends in an errand, whether or not it arrives.
class Walkers {
public:
    Walkers(const nav::Grid& grid, Executor* executor, Memory* memory);

    Slot add(Position at, std::uint16_t ticks_per_tile);
    void remove(Slot worker);
    const Walker& operator[](Slot worker) const { return walkers_[worker]; }

    void prefetch(Slot worker) const { walkers_.prefetch(worker); }

    // Each of these three voids the worker's earlier alarm.
    void walk(Slot worker, Destination to);
    void set_errand(Slot worker, Tick tick);
    void halt(Slot worker);
    /// Without walking. Its alarm stands, and a walk goes on from there.
    void place(Slot worker, Position at);

    /// The errands of the next tick, by slot. Running one may void another, so ask `is_live`.
    std::span<const Alarm> take_errands();
    [[nodiscard]] bool is_live(Alarm alarm) const {
        return walkers_[alarm.worker].stamp == alarm.stamp;
    }

    /// Finds the paths that are needed and takes the steps that are due, on every core. Then calls
    /// `on_step`, if given, for each worker that stepped.
    void advance(Tick now, Totals& totals, const FunctionRef<void(Slot)>* on_step);

    /// In an order that no result may depend on.
    template <class Visit>
    void for_each_in_chunk(Position tile, Visit visit) const {
        for_each_linked(residents_, first_resident_[tile], visit);
    }
    /// Calls `visit(worker, tick, is_move)` for each live alarm.
    void for_each_alarm(FunctionRef<void(Slot, Tick, bool)> visit) const;
    [[nodiscard]] bool is_listed_in_its_chunk(Slot worker) const;
    [[nodiscard]] std::uint64_t hash(Slot worker) const;
    [[nodiscard]] std::span<const Slot> free_slots() const { return walkers_.free_slots(); }

private:
    struct alignas(detail::cache_line) Lane {
        Lane(const nav::Grid& grid, Memory* memory) : finder(grid, memory), runs(memory) {}
        nav::Pathfinder finder;
        std::pmr::vector<Run> runs;  ///< What did not fit in the walkers' own legs.
    };

    /// What a move leaves for the serial step after it.
    struct Outcome {
        std::uint32_t delay = 0;  ///< 0 if the alarm was void.
        std::uint32_t first_run = 0;
        std::uint32_t run_count = 0;
        std::uint16_t lane = 0;
        bool searched : 1 = false;
        bool stepped : 1 = false;
        bool changed_chunk : 1 = false;
        bool stopped : 1 = false;
    };

    struct Resident {
        detail::Hook hook{};
        Slot* head = nullptr;
    };

    void move_all(Tick now);
    Outcome move(Walker& walker, Tick now, unsigned lane);
    bool find_route(Walker& walker, unsigned lane, Outcome& outcome);
    void store_route(Walker& walker, std::span<const Run> runs);
    void rehouse(Slot worker);

    const nav::Grid& grid_;
    SerialExecutor serial_;
    Executor& executor_;
    std::pmr::vector<Lane> lanes_;
    Pool<Walker> walkers_;
    Pool<Leg> legs_;
    Pool<Resident> residents_;  ///< By the same slots as `walkers_`.
    ChunkArray<Slot> first_resident_;
    TimingWheel moves_;
    TimingWheel errands_;
    std::pmr::vector<Alarm> due_;
    std::pmr::vector<Outcome> outcomes_;
};

}  // namespace throng::colony
