#include "world/enclosure_check.hpp"

#include <bit>

namespace throng::colony {
namespace {

std::int64_t count_tiles(std::span<const nav::Patch> patches) {
    std::int64_t tiles = 0;
    for (const nav::Patch& patch : patches) {
        for (const std::uint16_t row : patch.rows) tiles += std::popcount(row);
    }
    return tiles;
}

bool is_in_patches(std::span<const nav::Patch> patches, Position at) {
    const Position corner{at.x - at.x % chunk_side, at.y - at.y % chunk_side, at.z};
    return std::ranges::any_of(std::ranges::equal_range(patches, corner, {}, &nav::Patch::corner),
                               [&](const nav::Patch& patch) { return has_tile(patch.rows, at); });
}

}  // namespace

void EnclosureCheck::take(Position wall, nav::Tile tile, const HomeGround* home) {
    closed_places_.clear();
    reset(wall);
    for_each_mover(grid_, [&](Mover mover) {
        const MapCut cut = finder_.cut_off_by(wall, mover, tile).value();
        // A small place is no home, but a ledge that the scaffold once started from.
        const bool loses_home = home != nullptr && is_in_patches(cut.patches, home->at) &&
                                2 * count_tiles(cut.patches) >= home->tiles;
        for (const Position at : cut.closed) closed_places_.emplace_back(mover, at);
        add(mover, loses_home ? other_side_of(cut, grid_.area_at(home->at, mover), mover) : cut);
    });
}

MapCut EnclosureCheck::other_side_of(const MapCut& cut, Area area, Mover mover) {
    const nav::Size map = grid_.size();
    const nav::Size chunks{(map.width + chunk_side - 1) / chunk_side,
                           (map.height + chunk_side - 1) / chunk_side, map.levels};
    patches_.clear();
    for (std::uint32_t i = 0; i < chunks.tiles(); ++i) {
        const Position chunk = chunks.position_of(i);
        nav::Patch patch{{chunk.x * chunk_side, chunk.y * chunk_side, chunk.z}};
        for (int y = 0; y < chunk_side; ++y) {
            const Position first = patch.corner + Position{0, y};
            for (unsigned open = grid_.open_bits(first, mover) & 0xffffU; open != 0;
                 open &= open - 1) {
                const Position at = first + Position{std::countr_zero(open), 0};
                set_tile(patch.rows, at,
                         grid_.area_at(at, mover) == area && !is_in_patches(cut.patches, at) &&
                             std::ranges::count(cut.closed, at) == 0);
            }
        }
        if (patch.rows != ChunkRows{}) patches_.push_back(patch);
    }
    return {.patches = patches_, .closed = cut.closed};
}

bool EnclosureCheck::is_gone(Position at, Mover mover) const {
    return is_lost(at, mover) || std::ranges::count(closed_places_, std::pair(mover, at)) != 0;
}

std::int64_t EnclosureCheck::lead() const {
    std::int64_t least = nav::max_tiles;
    for (const auto& [mover, area] : areas()) {
        least = std::min(least, grid_.tiles_in(area, mover) - 2 * count_tiles(lost_by(mover)));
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

std::span<const Slot> EnclosureCheck::trapped_workers(const Walkers& walkers,
                                                      FunctionRef<bool(Slot)> counts) {
    workers_.clear();
    for_each_mover(grid_, [&](Mover mover) {
        for (const nav::Patch& patch : lost_by(mover)) {
            walkers.for_each_in_chunks({patch.corner, patch.corner}, [&](Slot worker) {
                if (walkers[worker].mover == mover && has_tile(patch.rows, walkers[worker].at) &&
                    counts(worker)) {
                    workers_.push_back(worker);
                }
            });
        }
    });
    std::ranges::sort(workers_);
    return workers_;
}

}  // namespace throng::colony
