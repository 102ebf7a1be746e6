// The jobs that may come to need a scaffold, and when each is next looked at.
#pragma once

#include <tuple>

#include "world/scaffolds.hpp"

namespace throng::colony {

/// A job either has a time, or is parked. A parked one costs nothing until the world changes.
class ReachWatch {
public:
    static constexpr Tick parked = -1;

    struct Entry {
        Tick due = parked;
        std::int32_t level = 0;    ///< Of the job. Among those that are due, the lowest goes first.
        std::uint8_t looks = 0;    ///< Since anything near it changed. Each doubles the next wait.
        bool is_hopeless = false;  ///< It is out of reach, and no scaffold is on its way.
        Tries scaffolds{};
    };

    explicit ReachWatch(Memory* memory) : entries_(memory), by_time_(memory), parked_(memory) {}

    [[nodiscard]] const Entry* find(Slot job) const { return entries_.find(job); }
    [[nodiscard]] Entry* find(Slot job) { return entries_.find(job); }
    /// Whether a job is watched, and either is in reach or may get a scaffold.
    [[nodiscard]] bool has_hope(Slot job) const {
        return !entries_.value_or(job, {.is_hopeless = true}).is_hopeless;
    }

    /// Has a job looked at now. It is watched from then on.
    void wake(Slot job, std::int32_t level, Tick now);
    /// Has a watched job looked at again after a wait that doubles each time, up to `longest`.
    void look_later(Slot job, Tick now, Tick longest);
    void look_at(Slot job, Tick tick);
    void park(Slot job);
    /// Gives each parked job a time.
    void unpark_all(Tick now);
    void forget(Slot job) { entries_.erase(job); }
    /// Returns the next job that is due, or `no_slot`. Give it a new time, park it or forget it.
    Slot take_due(Tick now);

    [[nodiscard]] const detail::FlatMap<Slot, Entry>& entries() const { return entries_; }
    void restore(Slot job, const Entry& entry);
    [[nodiscard]] std::uint64_t hash() const;

private:
    using Time = std::tuple<Tick, std::int32_t, Slot>;

    detail::FlatMap<Slot, Entry> entries_;
    // Some of what these two list is out of date.
    std::pmr::vector<Time> by_time_;  ///< A heap.
    std::pmr::vector<Slot> parked_;
};

}  // namespace throng::colony
