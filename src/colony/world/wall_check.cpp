#include "world/wall_check.hpp"

namespace throng::colony {
namespace {

/// Returns the tiles that could be worked on from those of a box.
Box within_reach(const Box& box, Position reach) {
    return {box.min - reach, box.max + reach};
}

bool overlap(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// Whether a change takes away the last place to work on a tile from, in the largest area that has
/// any. `Enclosure::traps` would also count the top of a wall that nobody can get to.
bool loses_way_to(const nav::Grid& grid, const EnclosureCheck& enclosure, Position tile,
                  Mover mover) {
    std::int64_t largest = 0;
    std::int64_t largest_kept = 0;
    Destination{tile, Approach::beside}.for_each_stand(grid, mover, [&](Position stand) {
        const std::int64_t tiles = grid.tiles_in(grid.area_at(stand, mover), mover);
        largest = std::max(largest, tiles);
        if (!enclosure.is_gone(stand, mover)) largest_kept = std::max(largest_kept, tiles);
    });
    return largest_kept < largest;
}

}  // namespace

WallCheck::WallCheck(const nav::Grid& grid, const Ground& ground, const JobStore& jobs,
                     const WorkerStore& workers, const Walkers& walkers, const jobs::Board& board,
                     const HeldWalls& held_walls, const Construction& construction, unsigned lanes,
                     Memory* memory)
    : grid_(grid),
      ground_(ground),
      jobs_(jobs),
      workers_(workers),
      walkers_(walkers),
      board_(board),
      held_walls_(held_walls),
      construction_(construction),
      lanes_(memory) {
    do {
        lanes_.emplace_back(grid, memory);
    } while (lanes_.size() < lanes);
}

bool WallCheck::builds_wall(Slot job) const {
    const std::optional<nav::Tile> tile = jobs_.terms_of(job).becomes;
    if (!tile) return false;
    const nav::Tile old = grid_.tile(jobs_[job].at);
    if (grid_.is_voxel()) return old != tile || construction_.is_under_scaffold(job);
    return old.is_open() && (!tile->is_open() || tile->surface != old.surface);
}

std::optional<jobs::TrappedJob> WallCheck::find_trapped_job(Slot job, unsigned lane) {
    try_job(job, lane);
    // Whether work is left up there was weighed before the job was posted.
    if (construction_.scaffold_lowered_by(job) != nullptr) return std::nullopt;
    return board_.trapped_by(jobs_.board_id(job), lanes_[lane].enclosure, [&](jobs::JobId other) {
        return should_wait_for(job, jobs_.find(other), lane);
    });
}

std::span<const Slot> WallCheck::find_trapped_workers(Slot job, unsigned lane) {
    EnclosureCheck& enclosure = lanes_[lane].enclosure;
    const jobs::Owner owner = jobs_.terms_of(job).owner;
    return enclosure.trapped_workers(walkers_, [&](Slot worker) {
        return jobs::may_use(workers_[worker].owner, owner) ||
               enclosure.closed().contains(walkers_[worker].at);
    });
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
    return !builds_wall(job) ||
           (!find_trapped_job(job, lane) && find_trapped_workers(job, lane).empty());
}

bool WallCheck::may_have_to_wait(Slot job, unsigned lane) {
    return construction_.must_wait(job) || find_job_on_top(job) != no_slot ||
           find_trapped_job(job, lane) || cuts_off_scaffold(lane);
}

void WallCheck::try_job(Slot job, unsigned lane) {
    EnclosureCheck& enclosure = lanes_[lane].enclosure;
    const nav::Tile tile = jobs_.terms_of(job).becomes.value_or(nav::wall);
    const Scaffold* scaffold = construction_.scaffold_lowered_by(job);
    enclosure.take(jobs_[job].at, tile, scaffold != nullptr ? &scaffold->home : nullptr);
}

void WallCheck::try_lowering(const Scaffold& scaffold, const ScaffoldPiece& piece) {
    enclosure().take(piece.at, piece.was, &scaffold.home);
}

bool WallCheck::cuts_off_scaffold(unsigned lane) const {
    const EnclosureCheck& enclosure = lanes_[lane].enclosure;
    return std::ranges::any_of(construction_.scaffolds.all(), [&](const Scaffold& scaffold) {
        const Box stands = within_reach(scaffold.bounds, furthest_reach(grid_));
        const auto is_near = [&](const nav::Patch& patch) {
            return overlap(stands, tiles_of(patch));
        };
        const auto is_cut_off = [&](const ScaffoldPiece& piece) {
            return piece.at != enclosure.wall() &&
                   loses_way_to(grid_, enclosure, piece.at, scaffold.mover);
        };
        return (overlap(stands, enclosure.closed()) ||
                std::ranges::any_of(enclosure.lost_by(scaffold.mover), is_near)) &&
               std::ranges::any_of(scaffold.standing_pieces(), is_cut_off);
    });
}

void WallCheck::for_each_cut_off_job(FunctionRef<void(Slot)> visit, unsigned lane) const {
    const EnclosureCheck& enclosure = lanes_[lane].enclosure;
    const Position reach = furthest_reach(grid_);
    for_each_mover(grid_, [&](Mover mover) {
        const auto check = [&](Slot job, Position at) {
            const Access access = jobs_[job].reshapes ? Access::beside : Access::on_or_else_beside;
            if (enclosure.traps({at, access}, mover)) visit(job);
        };
        ground_.for_each_job_in(within_reach(enclosure.closed(), reach), check);
        for (const nav::Patch& patch : enclosure.lost_by(mover))
            ground_.for_each_job_in(within_reach(tiles_of(patch), reach), check);
    });
}

/// A block in the air may be waiting for this very wall. So may a job that the wall would trap in
/// turn. Either can have a scaffold afterwards.
bool WallCheck::should_wait_for(Slot wall, Slot trapped, unsigned lane) const {
    constexpr int longest_ring = 64;
    if (construction_.lacks_support(trapped)) return false;
    if (!construction_.has_scaffolds || !jobs_[trapped].reshapes) return true;
    bool loses_way = false;
    for_each_mover(grid_, [&](Mover mover) {
        loses_way =
            loses_way || loses_way_to(grid_, lanes_[lane].enclosure, jobs_[trapped].at, mover);
    });
    if (!loses_way) return false;
    for (int i = 0; i < longest_ring && trapped != no_slot && trapped != wall; ++i)
        trapped = held_walls_.waits_for(trapped);
    return trapped != wall;
}

}  // namespace throng::colony
