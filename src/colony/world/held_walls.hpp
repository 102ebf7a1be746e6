// Wall jobs that cannot be built yet, and what each waits for. They cost nothing until it happens.
#pragma once

#include "data/chunks.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::colony {

class HeldWalls {
public:
    /// `reach` is how far from a job its worker may stand.
    HeldWalls(nav::Size map, Position reach, Memory* memory);

    /// Until something happens to `trapped`, a job that it would trap; or connections change near
    /// `lost`; or the map has lost `lead` tiles, after which the other side may no longer be the
    /// larger.
    void hold(Slot job, Slot trapped, std::span<const nav::Patch> lost, std::int64_t lead);
    /// For what gives no signal when it changes.
    void hold_until(Slot job, Tick tick);

    [[nodiscard]] bool empty() const { return holds_.size() == 0; }

    [[nodiscard]] bool holds(Slot job) const { return !empty() && holds_.find(job) != nullptr; }
    /// Returns the job that a held one waits for, or `no_slot`.
    [[nodiscard]] Slot waits_for(Slot job) const { return holds_.value_or(job, {}).trapped; }
    /// Call also for a job that is now held back for another reason.
    void job_ended(Slot job);
    void job_disturbed(Slot job);
    void connections_changed(const Box& box);
    /// Call when a worker has left or has been retrained. Any wall may have waited for its mover.
    void workers_changed();
    /// Whether an edit of a tile could free any held job, other than by way of a link.
    [[nodiscard]] bool is_watched(Position at) const;
    void count_lost_tiles(std::int64_t tiles) { tiles_lost_ += tiles; }

    /// Fills `jobs`, sorted, with those that deserve another look, and forgets them.
    void take_due(Tick now, std::pmr::vector<Slot>& jobs);

    [[nodiscard]] std::uint64_t hash(Slot job) const;
    void save(detail::Writer& out) const;
    void load(detail::Reader& in, FunctionRef<bool(Slot)> is_job);

private:
    using Deadline = std::pair<std::int64_t, Slot>;
    using Deadlines =
        std::pmr::vector<Deadline>;  ///< A heap, of which some entries are out of date.

    struct Hold {
        Slot first_watch = no_slot;
        Slot trapped = no_slot;
        /// In ticks, or with a trapped job in lost tiles.
        std::int64_t deadline = 0;
        bool due = false;
    };
    /// Puts a job in the list of a chunk, or of its trapped job.
    struct Watch {
        detail::Hook hook{};
        Slot job = no_slot;
        Slot next = no_slot;   ///< Of the same job.
        Slot* head = nullptr;  ///< Null in the trapped job's list, which moves with its table.
    };

    [[nodiscard]] Box around(const Box& box) const;
    void watch(Slot job, Slot& head, bool stable);
    void alert(Slot first_watch);
    void forget(Slot job);
    void set_deadline(Deadlines& deadlines, Slot job);
    void expire(Deadlines& deadlines, std::int64_t now, std::pmr::vector<Slot>& jobs);
    [[nodiscard]] bool is_current(const Deadlines& deadlines, Deadline deadline) const;

    Position reach_;
    detail::FlatMap<Slot, Hold> holds_;
    detail::FlatMap<Slot, Slot> watchers_of_job_;
    ChunkArray<Slot> watchers_of_chunk_;
    Pool<Watch> watches_;
    Deadlines by_tick_;
    Deadlines by_tiles_lost_;
    std::int64_t tiles_lost_ = 0;
    std::pmr::vector<Slot> alerted_;
};

}  // namespace throng::colony
