// What building upward on voxel ground keeps: the scaffolds, the jobs that wait for support, and
// the changes that the planner in scaffolds/ has yet to hear of. On other maps it stays empty.
#pragma once

#include "data/jobs.hpp"
#include "throng/colony/colony.hpp"
#include "throng/core/detail/archive.hpp"
#include "world/reach_watch.hpp"

namespace throng::colony {

class Construction {
public:
    Construction(const Tick& now, const nav::Grid& grid, const JobStore& jobs,
                 const ColonyOptions& options, Memory* memory);

    [[nodiscard]] bool is_on() const { return needs_support || has_scaffolds; }

    /// Whether a job would put a block or furniture in mid air.
    [[nodiscard]] bool lacks_support(Slot job) const;
    /// Whether a job of the game's would change a tile that a scaffold has.
    [[nodiscard]] bool is_under_scaffold(Slot job) const;
    /// Whether either of those keeps a job from being begun or finished.
    [[nodiscard]] bool must_wait(Slot job) const {
        return is_on() && (lacks_support(job) || is_under_scaffold(job));
    }
    /// Returns the scaffold of which a job puts up or takes down a piece, or null.
    [[nodiscard]] const Scaffold* scaffold_of(Slot job) const;
    /// Returns that only if the job takes a piece down.
    [[nodiscard]] const Scaffold* scaffold_lowered_by(Slot job) const;

    /// Call when a tile has been set, even to what it was.
    void tile_set(Position at, bool by_job);
    /// Call when a link has come or gone.
    void links_changed();
    /// Call when a worker has left, or its job types, skills, zone, mover or area have been set.
    void workers_changed();
    /// Call when a job has been moved or given other terms, or is held back by the rule for walls.
    void job_changed(Slot job);
    void job_ended(const EndedJob& job);

    [[nodiscard]] std::uint64_t hash() const;
    void save(detail::Writer& out) const;
    void load(detail::Reader& in);

    const bool needs_support;
    const bool has_scaffolds;
    const Tick piece_work;

    ScaffoldStore scaffolds;
    ReachWatch watch;
    /// The jobs that the board holds because they `must_wait`. `HeldWalls` has none of them.
    detail::FlatMap<Slot, bool> held;
    /// Counts the changes to the map and the workers that were no scaffold's doing.
    std::uint64_t changes = 0;

    // What has happened since the planner last ran. It finds new jobs and workers by their ids.
    std::pmr::vector<Position> changed_tiles;  ///< With those of changed jobs.
    bool has_news = false;                     ///< A parked job may be worth another look.
    std::uint64_t last_job_seen = 0;
    std::uint64_t last_worker_seen = 0;
    /// Rises with `workers_changed`, for lists of workers to go by. Not saved.
    std::uint64_t workers_version = 0;

private:
    const Tick& now_;
    const nav::Grid& grid_;
    const JobStore& jobs_;
};

}  // namespace throng::colony
