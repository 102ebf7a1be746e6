#include "world/enclosure_check.hpp"

#include <bit>

namespace throng::colony {
namespace {

Position corner_of(Position p) {
    return {p.x & -chunk_side, p.y & -chunk_side, p.z};
}

Position first_tile(const nav::Patch& patch) {
    const auto row = std::ranges::find_if(patch.rows, [](std::uint16_t bits) { return bits != 0; });
    return patch.corner +
           Position{std::countr_zero(*row), static_cast<int>(row - patch.rows.begin())};
}

Box bounds_of(const nav::Patch& patch) {
    Box box{first_tile(patch), {}};
    std::uint16_t columns = 0;
    for (std::size_t y = 0; y < patch.rows.size(); ++y) {
        columns |= patch.rows[y];
        if (patch.rows[y] != 0) box.max = patch.corner + Position{0, static_cast<int>(y)};
    }
    box.min.x = patch.corner.x + std::countr_zero(columns);
    box.max.x = patch.corner.x + chunk_side - 1 - std::countl_zero(columns);
    return box;
}

/// Calls `visit(tile)` for each of its tiles.
template <class Visit>
void for_each_tile(const nav::Patch& patch, Visit visit) {
    for (int y = 0; y < chunk_side; ++y) {
        for (unsigned row = patch.rows[static_cast<std::size_t>(y)]; row != 0; row &= row - 1) {
            visit(patch.corner + Position{std::countr_zero(row), y});
        }
    }
}

}  // namespace

EnclosureCheck::EnclosureCheck(const nav::Grid& grid, Memory* memory)
    : grid_(grid),
      finder_(grid, memory),
      reach_(furthest_reach(grid)),
      lost_(memory),
      closed_(memory),
      opened_(memory),
      workers_(memory),
      areas_(memory) {}

void EnclosureCheck::take(Position wall, nav::Tile tile) {
    wall_ = wall;
    lost_.clear();
    closed_.clear();
    opened_.clear();
    areas_.clear();
    for_each_mover(grid_, [&](Mover mover) {
        add(mover, finder_.cut_off_by(wall, mover, tile).value());
        first_lost_[static_cast<std::size_t>(mover) + 1] = lost_.size();
    });
    std::ranges::sort(closed_);
    std::ranges::sort(opened_);
}

void EnclosureCheck::add(Mover mover, const nav::Cut& cut) {
    const auto add_area_at = [&](Position p) {
        const std::pair area(mover, grid_.area_at(p, mover));
        if (std::ranges::count(areas_, area) == 0) areas_.push_back(area);
    };
    const std::size_t first = lost_.size();
    lost_.insert(lost_.end(), cut.patches.begin(), cut.patches.end());
    for (const nav::Patch& patch : cut.patches) for_each_tile(patch, add_area_at);
    for (const Position p : cut.opened) opened_.emplace_back(mover, p);
    for (const Position p : cut.closed) {
        closed_.emplace_back(mover, p);
        add_area_at(p);
        if (std::ranges::count(cut.opened, p - Position{0, 0, 1}) != 0) continue;
        set_tile(lost_.emplace_back(nav::Patch{corner_of(p)}).rows, p, true);
    }

    const std::span<nav::Patch> own = std::span(lost_).subspan(first);
    if (own.empty()) return;
    std::ranges::sort(own, {}, &nav::Patch::corner);
    auto last = own.begin();
    for (const nav::Patch& patch : own) {
        if (patch.corner != last->corner) *++last = patch;
        std::ranges::transform(last->rows, patch.rows, last->rows.begin(),
                               std::bit_or<std::uint16_t>{});
    }
    lost_.resize(first + static_cast<std::size_t>(last + 1 - own.begin()));
}

std::span<const nav::Patch> EnclosureCheck::lost_by(Mover mover) const {
    const auto index = static_cast<std::size_t>(mover);
    return std::span(lost_).subspan(first_lost_[index],
                                    first_lost_[index + 1] - first_lost_[index]);
}

std::int64_t EnclosureCheck::lead() const {
    std::int64_t least = nav::max_tiles;
    for (const auto& [mover, area] : areas_) {
        std::int64_t lost = 0;
        for (const nav::Patch& patch : lost_by(mover)) {
            for (const std::uint16_t row : patch.rows) lost += std::popcount(row);
        }
        least = std::min(least, grid_.tiles_in(area, mover) - 2 * lost);
    }
    return least;
}

bool EnclosureCheck::is_lost(Position p, Mover mover) const {
    const std::span<const nav::Patch> lost = lost_by(mover);
    const auto patch = std::ranges::lower_bound(lost, corner_of(p), {}, &nav::Patch::corner);
    return patch != lost.end() && patch->corner == corner_of(p) && has_tile(patch->rows, p);
}

bool EnclosureCheck::is_safe(Position p, Mover mover) const {
    return std::ranges::count(areas_, std::pair(mover, grid_.area_at(p, mover))) != 0 &&
           !is_lost(p, mover);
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

Slot EnclosureCheck::trapped_job(const Ground& ground, const JobStore& jobs, Slot own,
                                 FunctionRef<std::uint32_t(const Job&)> movers_for) const {
    // The nearest to the wall. Then the walls in a dead end each wait for the next, and finishing
    // one disturbs no other.
    Slot found = no_slot;
    const auto order_of = [&](Slot job) {
        return std::pair(manhattan(jobs[job].at, wall_), jobs[job].id.value);
    };
    const auto check_around = [&](const Box& tiles, std::uint32_t losers) {
        ground.for_each_job_in({tiles.min - reach_, tiles.max + reach_}, [&](Slot slot, Position) {
            if (slot == own || (found != no_slot && order_of(found) < order_of(slot))) return;
            for (std::uint32_t movers = movers_for(jobs[slot]) & losers; movers != 0;
                 movers &= movers - 1) {
                if (traps(jobs[slot], static_cast<Mover>(std::countr_zero(movers)))) found = slot;
            }
        });
    };
    Box closed{wall_, wall_};
    for (const auto& [mover, at] : closed_) {
        for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
            closed.min.*axis = std::min(closed.min.*axis, at.*axis);
            closed.max.*axis = std::max(closed.max.*axis, at.*axis);
        }
    }
    check_around(closed, ~std::uint32_t{0});
    for_each_mover(grid_, [&](Mover mover) {
        for (const nav::Patch& patch : lost_by(mover)) {
            if (found != no_slot) return;
            const Box tiles = bounds_of(patch);
            if (closed.contains(tiles.min) && closed.contains(tiles.max)) continue;
            check_around(tiles, 1U << static_cast<unsigned>(mover));
        }
    });
    return found;
}

bool EnclosureCheck::traps(const Job& job, Mover mover) const {
    const Destination on{job.at, Approach::on};
    const Destination beside{job.at, Approach::beside};
    const auto any = [&](Destination to, auto test) { return to.any_stand(grid_, mover, test); };
    const auto is_closed = [&](Position p) {
        return std::ranges::binary_search(closed_, std::pair(mover, p));
    };
    const auto lost = [&](Position p) { return is_lost(p, mover) || is_closed(p); };
    const auto stays_open = [&](Position p) { return grid_.is_open(p, mover) && !is_closed(p); };
    const auto safe = [&](Position p) {
        return (is_safe(p, mover) && !is_closed(p)) ||
               std::ranges::binary_search(opened_, std::pair(mover, p));
    };
    if (!job.reshapes && any(on, stays_open)) return any(on, lost) && !any(on, safe);
    return (any(on, lost) || any(beside, lost)) && !any(beside, safe);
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
