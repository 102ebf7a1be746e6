#include "world/wall_check.hpp"

namespace throng::colony {

WallCheck::WallCheck(const nav::Grid& grid, const Ground& ground, const JobStore& jobs,
                     const Walkers& walkers, const jobs::Board& board, unsigned lanes,
                     Memory* memory)
    : grid_(grid), ground_(ground), jobs_(jobs), walkers_(walkers), board_(board), lanes_(memory) {
    do {
        lanes_.emplace_back(grid, memory);
    } while (lanes_.size() < lanes);
}

bool WallCheck::builds_wall(Slot job) const {
    const std::optional<nav::Tile> tile = jobs_.terms_of(job).becomes;
    if (!tile) return false;
    const nav::Tile old = grid_.tile(jobs_[job].at);
    if (grid_.is_voxel()) return old != tile;
    return old.is_open() && (!tile->is_open() || tile->surface != old.surface);
}

std::optional<jobs::TrappedJob> WallCheck::find_trapped_job(Slot job, unsigned lane) {
    EnclosureCheck& enclosure = lanes_[lane].enclosure;
    enclosure.take(jobs_[job].at, jobs_.terms_of(job).becomes.value_or(nav::wall));
    return board_.trapped_by(jobs_.board_id(job), enclosure);
}

Slot WallCheck::find_job_on_top(Slot job) const {
    const auto digs = [&](Slot slot) {
        const JobTerms& terms = jobs_.terms_of(slot);
        return terms.becomes && terms.becomes->is_open() && !terms.is_bill &&
               !grid_.tile(jobs_[slot].at).is_open();
    };
    Slot found = no_slot;
    if (!grid_.is_voxel() || !digs(job)) return found;
    const Position above = jobs_[job].at + Position{0, 0, 1};
    ground_.for_each_job_in({above, above}, [&](Slot other, Position) {
        if (digs(other) && jobs_.terms_of(other).type == jobs_.terms_of(job).type &&
            (found == no_slot || jobs_[other].id < jobs_[found].id))
            found = other;
    });
    return found;
}

bool WallCheck::is_harmless(Slot job, unsigned lane) {
    const Position at = jobs_[job].at;
    if (!grid_.is_voxel() && !grid_.tile(at).is_open()) return true;
    if (!grid_.is_local_edit(at, jobs_.terms_of(job).becomes.value_or(nav::wall))) return false;
    return !builds_wall(job) || (!find_trapped_job(job, lane) &&
                                 lanes_[lane].enclosure.trapped_workers(walkers_).empty());
}

}  // namespace throng::colony
