// Where workers are and where they are going, and when each next needs attention.
#pragma once

#include <atomic>

#include "data/chunks.hpp"
#include "data/places.hpp"
#include "movement/path_queues.hpp"
#include "movement/route.hpp"
#include "throng/core/detail/timing_wheel.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng::colony {

using detail::Alarm;
using detail::TimingWheel;

/// How long a walk may be, before a worker stops instead of setting out.
enum class WalkLimit : std::uint8_t { any, no_long_detour, only_gathering };

/// The eight ways along which a worker can have taken its last step.
inline constexpr std::array<Position, 8> facings{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
inline constexpr std::uint8_t facing_down = 6;

/// Returns the index in `facings` for a step, or `otherwise` for one straight up or down.
constexpr std::uint8_t facing_of(Position step, std::uint8_t otherwise) {
    const int cell = 3 * std::clamp(step.y, -1, 1) + std::clamp(step.x, -1, 1) + 4;
    return cell == 4 ? otherwise : static_cast<std::uint8_t>(cell - int{cell > 4});
}

/// All that a step reads and writes, in one cache line.
struct alignas(detail::cache_line) Walker {
    Position at{};
    Position goal{};
    Tick free_at = 0;  ///< When its last step ends.
    /// Relaxed: a move may read it while an errand raises it, but then its alarm is void either
    /// way.
    std::atomic<std::uint32_t> stamp{0};
    std::uint16_t ticks_per_tile = 0;
    Approach approach : 2 = Approach::exactly;
    WalkLimit walk_limit : 2 = WalkLimit::any;
    bool refused_walk : 1 = false;          ///< It stopped because the walk is too long.
    std::uint8_t facing : 3 = facing_down;  ///< Indexes `facings`.
    Mover mover{};
    RoutePiece piece{};
    Slot owned_pieces = no_slot;  ///< The pooled part of its route, from the start.
};
static_assert(sizeof(Walker) == detail::cache_line);

/// A worker has at most one live alarm: a move, which takes a step, or an errand, which needs the
/// rest of the world. Moves run in parallel. A walk ends in an errand, whether or not it arrives.
class Walkers {
public:
    Walkers(const nav::Grid& grid, const ColonyOptions& options, Memory* memory);

    Slot add(Position at, std::uint16_t ticks_per_tile, Mover mover);
    void remove(Slot worker);
    const Walker& operator[](Slot worker) const { return walkers_[worker]; }

    void prefetch(Slot worker) const { walkers_.prefetch(worker); }

    // Each of these three voids the worker's earlier alarm.
    void walk(Slot worker, Destination to, WalkLimit walk_limit = WalkLimit::any);
    void set_errand(Slot worker, Tick tick);
    void halt(Slot worker);
    /// Without walking. Its alarm stands, and a walk goes on from there.
    void place(Slot worker, Position at);

    /// The errands of the next tick, by slot. Running one may void another, so ask `is_live`.
    std::span<const Alarm> take_errands();
    [[nodiscard]] bool is_live(Alarm alarm) const { return alarm_for(alarm.who) == alarm; }

    /// Whether searches wait in line, and moves come before the choice of work and not after it.
    [[nodiscard]] bool is_large() const { return is_paced_ && walkers_.extent() >= large_colony; }

    struct Hooks {
        /// For each worker that stepped, on the caller's thread.
        std::optional<FunctionRef<void(Slot)>> on_step;
        /// Runs beside the moves. It may not edit the map, or touch a walker that has a move alarm.
        std::optional<FunctionRef<void()>> meanwhile;
    };
    /// Finds the paths that are needed and takes the steps that are due, on every core.
    void advance(Tick now, Totals& totals, const Hooks& hooks);

    /// Visits the workers in each chunk that `tiles` overlap, in an order that no result may depend
    /// on.
    template <class Visit>
    void for_each_in_chunks(const Box& tiles, Visit visit) const {
        first_in_chunk_.for_each_in(
            tiles, [&](Slot first) { for_each_linked(chunk_entries_, first, visit); });
    }
    /// Calls `visit(worker, tick, is_move)` for each live alarm.
    void for_each_alarm(FunctionRef<void(Slot, Tick, bool)> visit) const;
    /// Those that wait for a path, which `for_each_alarm` leaves out.
    void for_each_queued(FunctionRef<void(Slot)> visit) const;
    [[nodiscard]] std::uint64_t hash_of_queues() const;
    [[nodiscard]] std::vector<Position> way_ahead(Slot worker) const;
    [[nodiscard]] bool is_listed_in_its_chunk(Slot worker) const;
    [[nodiscard]] std::uint64_t hash(Slot worker) const;
    [[nodiscard]] std::int64_t detour() const { return detour_; }
    [[nodiscard]] std::span<const Slot> free_slots() const { return walkers_.free_slots(); }
    void save(detail::Writer& out) const;
    /// Says which slots have a walker.
    std::vector<bool> load(detail::Reader& in, Tick now);

private:
    static constexpr Slot large_colony = 4096;  ///< As on the board.

    struct alignas(detail::cache_line) Lane {
        Lane(const nav::Grid& grid, Memory* memory)
            : finder(grid, memory), stands(memory), runs(memory) {}
        nav::Pathfinder finder;
        std::pmr::vector<Position> stands;
        std::pmr::vector<Run> runs;  ///< What did not fit in the walkers' own pieces.
        std::int64_t expansions = 0;
    };

    /// What a move leaves for the serial step after it.
    struct Outcome {
        std::uint32_t delay = 0;  ///< 0 if the alarm was void, or the search gave up.
        std::uint32_t first_run = 0;
        std::uint32_t run_count = 0;
        std::uint16_t lane = 0;
        bool searched : 1 = false;
        bool stepped : 1 = false;
        bool changed_chunk : 1 = false;
        bool stopped : 1 = false;
        bool gave_up : 1 = false;
    };

    struct ChunkEntry {
        detail::Hook hook{};
        Slot* head = nullptr;
    };

    /// Some moves that run side by side.
    struct Round {
        std::span<const Alarm> due;
        Tick now = 0;
        std::optional<std::int64_t>
            limit{};  ///< Of each search, in expansions. Empty for first tries.
    };

    [[nodiscard]] Alarm alarm_for(Slot worker) const {
        return {worker, walkers_[worker].stamp.load(std::memory_order_relaxed)};
    }
    void move_all(const Round& round, std::size_t grain, const char* name);
    void move_all_beside(const Round& round, FunctionRef<void()> meanwhile);
    void move_batch(const Round& round, Batch batch);
    /// Returns the expansions of the round's searches.
    std::int64_t follow_up(const Round& round, Totals& totals, const Hooks& hooks);
    Outcome move(Walker& walker, const Round& round, unsigned lane);
    nav::Path find_path(const Walker& walker, std::int64_t limit, Lane& lane) const;
    [[nodiscard]] bool is_too_long(const Walker& walker, std::int64_t steps) const;
    bool find_route(Walker& walker, std::int64_t limit, unsigned lane, Outcome& outcome);
    void store_route(Walker& walker, std::span<const Run> runs);
    void prefetch_chunk_lists(Slot worker) const;
    void update_chunk(Slot worker);

    const nav::Grid& grid_;
    std::int64_t detour_;
    std::int64_t gather_;
    bool is_paced_;
    SerialExecutor serial_;
    Executor& executor_;
    std::pmr::vector<Lane> lanes_;
    Pool<Walker> walkers_;
    Pool<RoutePiece> pieces_;
    Pool<ChunkEntry> chunk_entries_;  ///< By the same slots as `walkers_`.
    ChunkArray<Slot> first_in_chunk_;
    TimingWheel moves_;
    TimingWheel errands_;
    PathQueues queues_;
    std::pmr::vector<Alarm> due_moves_;
    std::pmr::vector<Alarm> due_errands_;
    std::pmr::vector<Outcome> outcomes_;
};

}  // namespace throng::colony
