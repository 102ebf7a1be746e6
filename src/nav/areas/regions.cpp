#include "areas/regions.hpp"

#include <algorithm>

namespace throng::nav {
namespace {

bool share_a_shard(Position a, Position b) {
    return shard_corner_of(a) == shard_corner_of(b);
}

/// Whether a step from the square with this corner and side may lead into another shard.
bool may_leave_shard(Size map, Position corner, int side) {
    return map.levels > 1 || !share_a_shard(corner - Position{1, 1}, corner + Position{side, side});
}

}  // namespace

Regions::Regions(const Terrain& terrain, Memory* memory)
    : terrain_(terrain),
      layout_(terrain.size()),
      regions_(layout_.count(), memory),
      free_regions_(memory),
      pieces_(terrain.size(), memory),
      frontier_(memory),
      loose_ends_(memory) {
    for (std::uint32_t chunk = 0; chunk < layout_.count(); ++chunk) {
        const ChunkMask open =
            ChunkMask::read(terrain.open().rows, layout_.corner(chunk), terrain.size().height);
        for_each_part(open, is_hex(), [&](ChunkMask part) {
            // The largest goes first, where most lookups end.
            if (ChunkMask& first = regions_[chunk].tiles;
                first.any() && first.count() < part.count()) {
                std::swap(first, part);
            }
            add_region(chunk, part, AreaPiece::none);
        });
    }
    for (Slot slot = 0; slot < extent(); ++slot) {
        if (regions_[slot].piece == AreaPiece::none && regions_[slot].tiles.any())
            label_piece(slot);
    }
    pieces_.label_components();
}

template <class Visit>
void Regions::for_each_neighbour_in_shard(Slot slot, Visit visit) const {
    const Position corner = layout_.corner(regions_[slot].chunk);
    const auto visit_chunk = [&](Position other, const ChunkMask& reach, Position /*step*/) {
        if (!share_a_shard(corner, other) || !terrain_.size().contains(other)) return;
        for (Slot s = layout_.chunk_of(other); s != no_slot; s = regions_[s].next) {
            if ((regions_[s].tiles & reach).any()) visit(s);
        }
    };
    for_each_level_contact(is_hex(), corner, regions_[slot].tiles, visit_chunk);
}

template <class Visit>
void Regions::for_each_joined(Position p, Passability here, Visit visit) const {
    terrain_.rules().for_each_joined(
        [&](Position at) { return at == p ? here : terrain_.passability(at); }, p, visit);
}

void Regions::label_piece(Slot start) {
    const AreaPiece piece = pieces_.add(layout_.corner(regions_[start].chunk), Component::none);
    const auto reach = [&](Slot slot) {
        if (regions_[slot].piece != AreaPiece::none) return;
        move(slot, piece);
        frontier_.push_back(slot);
    };
    for (reach(start); !frontier_.empty();) {
        const Slot slot = frontier_.back();
        frontier_.pop_back();
        for_each_neighbour_in_shard(slot, reach);
    }
}

void Regions::gain(const TileChange& change, std::pmr::vector<Box>& changed) {
    const Position p = change.at;
    if (!change.was.open && !terrain_.may_climb_from(p) && flip_in_region(p, true)) return;

    // The tile's own piece, and one for each step: to 4 sides, up, down and along 8 slopes.
    std::array<AreaPiece, 15> joined{};
    std::size_t count = 0;
    if (change.was.open) joined[count++] = piece_at(p);
    for_each_joined(p, change.now, [&](Position other) { joined[count++] = piece_at(other); });
    const Component component = join_components(std::span(joined).first(count));
    if (!change.was.open) open(p, join_pieces(p, component, changed));
    const AreaPiece piece = piece_at(p);
    count_steps(p, piece, change.now, 1);
    count_steps(p, piece, change.was, -1);
}

bool Regions::flip_in_region(Position p, bool opens) {
    const Ring open = terrain_.open_around(p);
    const Ring in_chunk = open & ring_within(p, chunk_side);
    if ((open & ring_sides(is_hex()) & ~ring_within(p, shard_side)) != 0 ||
        (in_chunk & ring_sides(is_hex())) == 0 || !has_way_around(in_chunk, is_hex()) ||
        !has_way_around(open & ring_within(p, shard_side), is_hex())) {
        return false;
    }
    const Position side = *std::ranges::find_if(
        terrain_.rules().sides(), [&](Position d) { return (in_chunk & ring_bit(d.x, d.y)) != 0; });
    Region& region = regions_[region_at(p + side)];
    region.tiles.flip(p);
    pieces_.resize(region.piece, opens ? 1 : -1);
    return true;
}

/// Returns the component that they are all in afterwards, which is new if there are none.
Component Regions::join_components(std::span<const AreaPiece> joined) {
    if (joined.empty()) return pieces_.add_component();
    const Component largest =
        pieces_.component_of(std::ranges::max(joined, {}, [&](AreaPiece piece) {
            return pieces_.tiles_in(pieces_.component_of(piece));
        }));
    for (const AreaPiece piece : joined) {
        if (pieces_.component_of(piece) != largest) pieces_.join(piece, largest);
    }
    return largest;
}

/// Makes one piece of those beside `p` in its shard, and returns it. It is new if there are none.
AreaPiece Regions::join_pieces(Position p, Component component, std::pmr::vector<Box>& changed) {
    const auto piece_towards = [&](Position side) {
        return share_a_shard(p, p + side) && terrain_.is_open(p + side) ? piece_at(p + side)
                                                                        : AreaPiece::none;
    };
    const AreaPiece largest =
        piece_towards(std::ranges::max(terrain_.rules().sides(), {}, [&](Position side) {
            return pieces_.tiles_in(piece_towards(side));
        }));
    if (largest == AreaPiece::none) return pieces_.add(p, component);
    for (const Position side : terrain_.rules().sides()) {
        const AreaPiece piece = piece_towards(side);
        if (piece == AreaPiece::none || piece == largest) continue;
        pieces_.for_each_chunk(piece, [&](Position corner) {
            for_each_in(layout_.chunk_of(corner), [&](Slot slot) {
                if (regions_[slot].piece != piece) return;
                move(slot, largest);
                changed.push_back(bounds(slot));
            });
        });
    }
    return largest;
}

void Regions::open(Position p, AreaPiece piece) {
    const std::uint32_t chunk = layout_.chunk_of(p);
    const ChunkMask tile = ChunkMask::only(p);
    add_region(chunk, remove_regions(chunk, tile.grown(is_hex())) | tile, piece);
    pieces_.set_in_chunk(piece, p, true);
    pieces_.resize(piece, 1);
}

void Regions::lose(const TileChange& change, SideFinder& sides, std::pmr::vector<Box>& changed) {
    const Position p = change.at;
    const Slot slot = region_at(p);
    const AreaPiece piece = regions_[slot].piece;
    count_steps(p, piece, change.now, 1);
    bool may_split = !count_steps(p, piece, change.was, -1);
    if (!change.now.open) {
        const Ring open = terrain_.open_around(p);
        close(p, slot, open & ring_within(p, chunk_side));
        if (!has_way_around(open & ring_within(p, shard_side), is_hex())) {
            may_split |= split_piece(p, piece, sides, changed);
        }
    }
    // A later loss may close a loose end, and then its neighbours have to stand in for it.
    if (!may_split && loose_ends_.empty()) return;
    loose_ends_.push_back(p);
    for_each_joined(p, change.was, [&](Position other) { loose_ends_.push_back(other); });
}

void Regions::close(Position p, Slot slot, Ring open_in_chunk) {
    const AreaPiece piece = regions_[slot].piece;
    pieces_.resize(piece, -1);
    if ((open_in_chunk & ring_sides(is_hex())) != 0 && has_way_around(open_in_chunk, is_hex())) {
        return regions_[slot].tiles.flip(p);
    }
    const std::uint32_t chunk = layout_.chunk_of(p);
    const ChunkMask tile = ChunkMask::only(p);
    for_each_part(remove_regions(chunk, tile) - tile, is_hex(),
                  [&](const ChunkMask& part) { add_region(chunk, part, piece); });
    pieces_.set_in_chunk(piece, p, has_region_in(piece, chunk));
}

/// Makes new pieces of all but the largest part that closing `p` has left. False if there is one.
bool Regions::split_piece(Position p, AreaPiece piece, SideFinder& sides,
                          std::pmr::vector<Box>& changed) {
    sides.begin(extent());
    for (const Position side : terrain_.rules().sides()) {
        if (share_a_shard(p, p + side) && terrain_.is_open(p + side)) {
            sides.start_at(region_at(p + side));
        }
    }
    const auto expand = [&](Slot slot, auto reach) {
        for_each_neighbour_in_shard(slot, reach);
        return regions_[slot].tiles.count();
    };
    std::uint32_t last_side = no_slot;
    AreaPiece added = AreaPiece::none;
    for (const auto [side, slot] : sides.smaller_sides(pieces_.tiles_in(piece), expand)) {
        if (std::exchange(last_side, side) != side) {
            added = pieces_.add(p, pieces_.component_of(piece));
        }
        move(slot, added);
        changed.push_back(bounds(slot));
    }
    return added != AreaPiece::none;
}

void Regions::split_components(SideFinder& sides, std::pmr::vector<AreaPiece>& starts) {
    if (loose_ends_.empty()) return;
    starts.clear();
    for (const Position p : loose_ends_) {
        if (terrain_.is_open(p)) starts.push_back(piece_at(p));
    }
    loose_ends_.clear();
    pieces_.split(starts, sides);
}

/// Adds `change` for each step that `here` allows from `p` into another shard. False if that leaves
/// two pieces without a step between them.
bool Regions::count_steps(Position p, AreaPiece piece, Passability here, int change) {
    bool still_touch = true;
    if (!here.open || !may_leave_shard(terrain_.size(), p, 1)) return still_touch;
    for_each_joined(p, here, [&](Position other) {
        if (!share_a_shard(p, other))
            still_touch &= pieces_.add_steps(piece, piece_at(other), change);
    });
    return still_touch;
}

/// Moves a region, and its steps into other shards, to another piece of the same component.
void Regions::move(Slot slot, AreaPiece to) {
    Region& region = regions_[slot];
    const AreaPiece from = std::exchange(region.piece, to);
    const Position corner = layout_.corner(region.chunk);
    const auto move_steps = [&](Slot other, const ChunkMask& contact, Position) {
        const AreaPiece neighbour = regions_[other].piece;
        // While the map is first labelled, the later of two regions counts their steps.
        if (neighbour == AreaPiece::none) return;
        if (share_a_shard(corner, layout_.corner(regions_[other].chunk))) return;
        const std::int64_t steps = contact.count();
        pieces_.add_steps(to, neighbour, steps);
        if (from != AreaPiece::none) pieces_.add_steps(from, neighbour, -steps);
    };
    if (may_leave_shard(terrain_.size(), corner, chunk_side)) {
        for_each_neighbour(terrain_, region.chunk, region.tiles, move_steps);
    }
    const std::int64_t tiles = region.tiles.count();
    pieces_.set_in_chunk(to, corner, true);
    pieces_.resize(to, tiles);
    if (from == AreaPiece::none) return;
    pieces_.set_in_chunk(from, corner, has_region_in(from, region.chunk));
    pieces_.resize(from, -tiles);
}

bool Regions::has_region_in(AreaPiece piece, std::uint32_t chunk) const {
    Slot slot = chunk;
    while (slot != no_slot && regions_[slot].piece != piece) slot = regions_[slot].next;
    return slot != no_slot;
}

void Regions::add_region(std::uint32_t chunk, const ChunkMask& tiles, AreaPiece piece) {
    const Region added{tiles, piece, chunk, regions_[chunk].next};
    if (regions_[chunk].tiles.any()) {
        if (free_regions_.empty()) {
            free_regions_.push_back(extent());
            regions_.emplace_back();
        }
        const Slot slot = free_regions_.back();
        free_regions_.pop_back();
        regions_[slot] = added;
        regions_[chunk].next = slot;
    } else {
        regions_[chunk] = added;
    }
}

ChunkMask Regions::remove_regions(std::uint32_t chunk, const ChunkMask& tiles) {
    ChunkMask covered;
    Slot previous = chunk;
    for (Slot slot = chunk; slot != no_slot; slot = regions_[slot].next) {
        Region& region = regions_[slot];
        if (!(region.tiles & tiles).any()) {
            previous = slot;
            continue;
        }
        covered = covered | std::exchange(region.tiles, {});
        region.piece = AreaPiece::none;
        if (slot != chunk) {
            regions_[previous].next = region.next;
            free_regions_.push_back(slot);
        }
    }
    return covered;
}

}  // namespace throng::nav
