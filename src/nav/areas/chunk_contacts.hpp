// Where the tiles of one chunk lead into others, worked out from masks.
#pragma once

#include "map/terrain.hpp"

namespace throng::nav {

/// Calls `visit(other, contact, step)` as `for_each_contact` does, for the steps within the level.
/// The chunk with the corner `other` may be off the map.
template <class Visit>
void for_each_level_contact(bool is_hex, Position corner, const ChunkMask& tiles, Visit visit) {
    const auto next_chunk = [&](Position step) {
        return corner + Position{step.x * chunk_side, step.y * chunk_side};
    };
    for (const Position side : detail::sides) visit(next_chunk(side), tiles.across(side), side);
    if (!is_hex) return;
    for (const Position step : {Position{1, -1}, Position{-1, 1}}) {
        const Position along_x{step.x, 0};
        const Position along_y{0, step.y};
        visit(next_chunk(along_x), tiles.across(along_x).shifted(along_y), step);
        visit(next_chunk(along_y), tiles.shifted(along_x).across(along_y), step);
        visit(next_chunk(step), tiles.across(along_x).across(along_y), step);
    }
}

/// Calls `visit(other, contact, step)` for each way by which `step` leads from `tiles`, in the
/// chunk with this corner, to the tiles `contact` of the chunk with the corner `other`, if they are
/// open. Links are left out. `planes` has `ladders` and `headroom` as a Terrain does.
template <class Planes, class Visit>
void for_each_contact(const MoveRules& rules, const Planes& planes, Position corner,
                      const ChunkMask& tiles, Visit visit) {
    const auto next_chunk = [&](Position step) {
        return corner + Position{step.x * chunk_side, step.y * chunk_side, step.z};
    };
    for_each_level_contact(rules.is_hex, corner, tiles,
                           [&](Position other, const ChunkMask& contact, Position step) {
                               if (rules.map.contains(other)) visit(other, contact, step);
                           });
    if (rules.map.levels == 1) return;

    const ChunkMask feet = tiles & planes.ladders(corner);
    const ChunkMask low = rules.has_slopes() ? tiles & planes.headroom(corner) : ChunkMask{};
    for (const Position step : rules.climbs()) {
        const Position stacked = corner + Position{0, 0, step.z};
        if (!rules.map.contains(stacked)) continue;
        if (step.x == 0 && step.y == 0) {
            if (feet.any()) visit(stacked, feet & planes.ladders(stacked), step);
            continue;
        }
        const auto slope = [&](Position other, const ChunkMask& contact) {
            if (!contact.any() || !rules.map.contains(other)) return;
            visit(other, step.z > 0 ? contact : contact & planes.headroom(other), step);
        };
        const ChunkMask& starts = step.z > 0 ? low : tiles;
        slope(stacked, starts.shifted(step));
        slope(next_chunk(step), starts.across(step));
    }
}

}  // namespace throng::nav
