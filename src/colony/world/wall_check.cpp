#include "world/wall_check.hpp"

namespace throng::colony {

WallCheck::WallCheck(const nav::Grid& grid, const Ground& ground, const JobStore& jobs,
                     const Walkers& walkers, const std::pmr::vector<std::uint32_t>& movers_who_do,
                     unsigned lanes, Memory* memory)
    : grid_(grid),
      ground_(ground),
      jobs_(jobs),
      walkers_(walkers),
      movers_who_do_(movers_who_do),
      lanes_(memory) {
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

Slot WallCheck::find_trapped_job(Slot job, unsigned lane) {
    EnclosureCheck& enclosure = lanes_[lane].enclosure;
    enclosure.take(jobs_[job].at, jobs_.terms_of(job).becomes.value_or(nav::wall));
    return enclosure.trapped_job(ground_, jobs_, job, [&](const Job& other) {
        const auto type = static_cast<std::size_t>(jobs_.terms[other.terms].type);
        return std::max(type < movers_who_do_.size() ? movers_who_do_[type] : 0U, 1U);
    });
}

bool WallCheck::is_harmless(Slot job, unsigned lane) {
    const Position at = jobs_[job].at;
    if (!grid_.is_voxel() && !grid_.tile(at).is_open()) return true;
    if (!grid_.is_local_edit(at, jobs_.terms_of(job).becomes.value_or(nav::wall))) return false;
    return !builds_wall(job) || (find_trapped_job(job, lane) == no_slot &&
                                 lanes_[lane].enclosure.trapped_workers(walkers_).empty());
}

}  // namespace throng::colony
