// What a job that builds a wall would trap. Any new tile that may close a way counts as a wall: on
// voxel ground every one, and elsewhere another surface.
#pragma once

#include "data/workers.hpp"
#include "world/construction.hpp"
#include "world/enclosure_check.hpp"
#include "world/held_walls.hpp"

namespace throng::colony {

/// It only reads the colony, with scratch for each lane.
class WallCheck {
public:
    WallCheck(const nav::Grid& grid, const Ground& ground, const JobStore& jobs,
              const WorkerStore& workers, const Walkers& walkers, const jobs::Board& board,
              const HeldWalls& held_walls, const Construction& construction, unsigned lanes,
              Memory* memory);

    [[nodiscard]] bool builds_wall(Slot job) const;
    /// Tries a job's wall, and returns another job that it would trap and should wait for.
    std::optional<jobs::TrappedJob> find_trapped_job(Slot job, unsigned lane = 0);
    /// For the job that was last tried: returns the workers that must move before its wall goes up.
    /// A wall that has an owner may shut in those of other owners.
    std::span<const Slot> find_trapped_workers(Slot job, unsigned lane = 0);
    /// For a job that digs out a block: returns one of its type that digs out the block on top, or
    /// `no_slot`.
    [[nodiscard]] Slot find_job_on_top(Slot job) const;
    /// Whether a job can change its tile now, whatever is done to tiles that are not near it.
    bool is_harmless(Slot job, unsigned lane);
    /// Whether there is any reason why a job that builds a wall might not be begun now.
    bool may_have_to_wait(Slot job, unsigned lane);

    // These work out what a change would shut in, for the members below.
    void try_job(Slot job, unsigned lane = 0);
    void try_lowering(const Scaffold& scaffold, const ScaffoldPiece& piece);

    /// Whether the change that was last tried would put a piece of a scaffold out of reach.
    [[nodiscard]] bool cuts_off_scaffold(unsigned lane = 0) const;
    /// Visits the jobs that it would put out of any mover's reach, some more than once, in an order
    /// that no result may depend on.
    void for_each_cut_off_job(FunctionRef<void(Slot)> visit, unsigned lane = 0) const;
    /// Returns what the last try of lane 0 has found.
    EnclosureCheck& enclosure() { return lanes_.front().enclosure; }

private:
    struct alignas(detail::cache_line) Lane {
        Lane(const nav::Grid& grid, Memory* memory) : enclosure(grid, memory) {}
        EnclosureCheck enclosure;
    };

    /// Whether a wall should wait for a job that it would trap.
    [[nodiscard]] bool should_wait_for(Slot wall, Slot trapped, unsigned lane) const;

    const nav::Grid& grid_;
    const Ground& ground_;
    const JobStore& jobs_;
    const WorkerStore& workers_;
    const Walkers& walkers_;
    const jobs::Board& board_;
    const HeldWalls& held_walls_;
    const Construction& construction_;
    std::pmr::vector<Lane> lanes_;
};

}  // namespace throng::colony
