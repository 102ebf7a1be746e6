#include "world/enclosure_check.hpp"

#include <bit>

namespace throng::colony {

void EnclosureCheck::take(Position wall, nav::Tile tile) {
    reset(wall);
    for_each_mover(grid_,
                   [&](Mover mover) { add(mover, finder_.cut_off_by(wall, mover, tile).value()); });
}

std::int64_t EnclosureCheck::lead() const {
    std::int64_t least = nav::max_tiles;
    for (const auto& [mover, area] : areas()) {
        std::int64_t lost = 0;
        for (const nav::Patch& patch : lost_by(mover)) {
            for (const std::uint16_t row : patch.rows) lost += std::popcount(row);
        }
        least = std::min(least, grid_.tiles_in(area, mover) - 2 * lost);
    }
    return least;
}

std::optional<Position> EnclosureCheck::way_out(Mover mover) const {
    std::optional<Position> found;
    const auto leads_out = [&](Position from, Position to) {
        if (is_safe(to, mover) && is_lost(from, mover) && grid_.step(from, to, mover).cost != 0) {
            found = to;
        }
        return found.has_value();
    };
    for (const nav::Link& link : grid_.links()) {
        if (leads_out(link.from, link.to) || leads_out(link.to, link.from)) break;
    }
    return found;
}

std::span<const Slot> EnclosureCheck::trapped_workers(const Walkers& walkers) {
    workers_.clear();
    for_each_mover(grid_, [&](Mover mover) {
        for (const nav::Patch& patch : lost_by(mover)) {
            walkers.for_each_in_chunks({patch.corner, patch.corner}, [&](Slot worker) {
                if (walkers[worker].mover == mover && has_tile(patch.rows, walkers[worker].at)) {
                    workers_.push_back(worker);
                }
            });
        }
    });
    std::ranges::sort(workers_);
    return workers_;
}

}  // namespace throng::colony
