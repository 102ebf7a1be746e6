// What a job that builds a wall would trap. Any new tile that may close a way counts as a wall: on
// voxel ground every one, and elsewhere another surface.
#pragma once

#include "world/enclosure_check.hpp"

namespace throng::colony {

/// It only reads the colony, with scratch for each lane.
class WallCheck {
public:
    WallCheck(const nav::Grid& grid, const Ground& ground, const JobStore& jobs,
              const Walkers& walkers, const jobs::Board& board, unsigned lanes, Memory* memory);

    [[nodiscard]] bool builds_wall(Slot job) const;
    /// Returns another job that a job's wall would trap.
    std::optional<jobs::TrappedJob> find_trapped_job(Slot job, unsigned lane = 0);
    /// For a job that digs out a block: returns one of its type that digs out the block on top, or
    /// `no_slot`.
    [[nodiscard]] Slot find_job_on_top(Slot job) const;
    /// Whether a job can change its tile now, whatever is done to tiles that are not near it.
    bool is_harmless(Slot job, unsigned lane);
    /// Returns what the last `find_trapped_job` of lane 0 has found.
    EnclosureCheck& enclosure() { return lanes_.front().enclosure; }

private:
    struct alignas(detail::cache_line) Lane {
        Lane(const nav::Grid& grid, Memory* memory) : enclosure(grid, memory) {}
        EnclosureCheck enclosure;
    };

    const nav::Grid& grid_;
    const Ground& ground_;
    const JobStore& jobs_;
    const Walkers& walkers_;
    const jobs::Board& board_;
    std::pmr::vector<Lane> lanes_;
};

}  // namespace throng::colony
