#include "areas/local_edit.hpp"

namespace throng::nav {
namespace {

static_assert(max_mover_size + 2 <= chunk_side, "the window around an edit is a ChunkMask");

/// The open positions in a square, with `corner` at the corner of the mask. The square may
/// start off the map, and ends at most one tile beyond it.
ChunkMask read_window(const Terrain& terrain, Position corner, int side) {
    ChunkMask window;
    for (int y = 0; y < side; ++y) {
        const int line = corner.y + y;
        if (line < 0) continue;
        const std::uint64_t row =
            BitPlane::ahead(terrain.open().rows.line(line, corner.z), corner.x);
        window.add_row(y, static_cast<std::uint16_t>(row & ((1U << side) - 1)));
    }
    return window;
}

}  // namespace

bool is_local_edit(const Terrain& terrain, Position at, Tile tile) {
    const MoveRules& rules = terrain.rules();
    if (rules.voxel && rules.map.levels > 1) return false;

    // The window holds the positions that cover `at`, and those next to them.
    const int size = rules.mover.size;
    const Position corner = at - Position{size, size};
    ChunkMask changed;
    bool leads_elsewhere = false;
    terrain.for_each_change(at, tile, [&](const TileChange& change) {
        leads_elsewhere |= change.was.ladder != change.now.ladder;
        if (change.was.open == change.now.open) return;
        leads_elsewhere |= !terrain.links().at(change.at).empty();
        changed.flip(change.at - corner);
    });
    if (leads_elsewhere || !changed.any()) return !leads_elsewhere;
    if (size == 1) {
        const Ring open = terrain.open_around(at);
        return (open & ring_sides(rules.is_hex)) != 0 && has_way_around(open, rules.is_hex);
    }

    // One tile either opens positions or closes them. Both ways, what is connected with them must
    // be connected without them.
    bool is_local = true;
    for_each_part(read_window(terrain, corner, size + 2) | changed, rules.is_hex,
                  [&](const ChunkMask& part) {
                      const ChunkMask rest = part - changed;
                      is_local = is_local && rest.any() && rest.first_part(rules.is_hex) == rest;
                  });
    return is_local;
}

}  // namespace throng::nav
