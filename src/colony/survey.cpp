#include "survey.hpp"

#include <bit>

namespace throng::colony {
namespace {

Position corner_of(Position p) {
    return {p.x & -chunk_side, p.y & -chunk_side, p.z};
}

}  // namespace

void Survey::take(Position wall) {
    wall_ = wall;
    area_ = grid_.area_at(wall);
    const std::span<const nav::Patch> cut = finder_.cut_off_by(wall).value();
    lost_.assign(cut.begin(), cut.end());
    set_tile(lost_.emplace_back(nav::Patch{corner_of(wall)}).rows, wall, true);
    std::ranges::sort(lost_, {}, &nav::Patch::corner);
    auto last = lost_.begin();
    for (const nav::Patch& patch : lost_) {
        if (patch.corner != last->corner) *++last = patch;
        std::ranges::transform(last->rows, patch.rows, last->rows.begin(),
                               std::bit_or<std::uint16_t>{});
    }
    lost_.erase(last + 1, lost_.end());
}

std::int64_t Survey::lead() const {
    std::int64_t lost = 0;
    for (const nav::Patch& patch : lost_) {
        for (const std::uint16_t row : patch.rows) lost += std::popcount(row);
    }
    return grid_.tiles_in(area_) - 2 * lost;
}

bool Survey::is_lost(Position p) const {
    const auto patch = std::ranges::lower_bound(lost_, corner_of(p), {}, &nav::Patch::corner);
    return patch != lost_.end() && patch->corner == corner_of(p) && has_tile(patch->rows, p);
}

Slot Survey::trapped_job(const Ground& ground, Slot own) const {
    Slot found = no_slot;
    const auto check = [&](Position at) {
        ground.for_each_job_around(at, [&](Slot job) {
            if (found == no_slot && job != own && traps(ground.job(job))) found = job;
        });
    };
    // A neighbour if possible. Then the walls in a dead end each wait for the next, and finishing
    // one disturbs no other.
    check(wall_);
    if (found != no_slot) return found;
    for (const nav::Patch& patch : lost_) {
        for (int y = 0; y < chunk_side; ++y) {
            for (unsigned row = patch.rows[static_cast<std::size_t>(y)]; row != 0; row &= row - 1) {
                const Position at = patch.corner + Position{std::countr_zero(row), y};
                check(at);
                if (found != no_slot) return found;
            }
        }
    }
    return no_slot;
}

/// The job is on or beside a lost tile.
bool Survey::traps(const Job& job) const {
    if (!job.reshapes && job.at != wall_ && grid_.is_open(job.at)) return is_lost(job.at);
    return std::ranges::none_of(detail::sides,
                                [&](Position side) { return is_safe(job.at + side); });
}

void Survey::trapped_workers(const Walkers& walkers, std::pmr::vector<Slot>& workers) const {
    workers.clear();
    for (const nav::Patch& patch : lost_) {
        walkers.for_each_in_chunk(patch.corner, [&](Slot worker) {
            if (has_tile(patch.rows, walkers[worker].at)) workers.push_back(worker);
        });
    }
    std::ranges::sort(workers);
}

}  // namespace throng::colony
