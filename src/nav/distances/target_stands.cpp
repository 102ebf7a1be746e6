#include "distances/target_stands.hpp"

namespace throng::nav {
namespace {

static_assert(Targets::chunk_side == chunk_side && chunk_side == 2 * block_side);

/// The tiles of a block along one side of its chunk.
struct Border {
    std::size_t side;  ///< Of `detail::sides`.
    BlockMask tiles;
};

std::array<Border, 2> borders_of(Position corner) {
    return {(corner.x & block_side) != 0 ? Border{0, east_column} : Border{2, west_column},
            (corner.y & block_side) != 0 ? Border{1, south_row} : Border{3, north_row}};
}

Position next_chunk(Position p, Position step) {
    return p + Position{step.x * chunk_side, step.y * chunk_side};
}

}  // namespace

void TargetStands::start(const MoverLayer& layer, Targets& source) {
    layer_ = &layer;
    source_ = &source;
    chunks_.clear();
    targets_.clear();
    stands_.clear();
}

BlockMask TargetStands::watched_in(Position corner) {
    Chunk& chunk = chunk_at(corner);
    if (!std::exchange(chunk.is_entered, true)) {
        list_levels(corner);
        // A large mover reaches into the next chunks from more than the border, and a hexagon
        // touches the chunks at two corners.
        if (layer_->terrain().rules().mover.size > 1 || layer_->terrain().rules().is_hex) {
            for (const Position step : std::span(detail::steps).first(8)) {
                list_levels(next_chunk(corner, step));
            }
            chunk.awaits.fill(false);
        }
    }
    return watched(chunk, corner);
}

BlockMask TargetStands::watched(const Chunk& chunk, Position corner) {
    BlockMask tiles = chunk.stands[index_of_block(corner)];
    for (const Border border : borders_of(corner)) {
        tiles |= chunk.awaits[border.side] ? border.tiles : 0;
    }
    return tiles;
}

TargetStands::Chunk& TargetStands::chunk_at(Position p) {
    const auto [chunk, is_new] = chunks_.find_or_add(corner_of(p));
    if (is_new) chunk = {};
    return chunk;
}

void TargetStands::list_across_border(Chunk& chunk, Position corner, BlockMask tiles) {
    for (const Border border : borders_of(corner)) {
        if ((tiles & border.tiles) != 0 && std::exchange(chunk.awaits[border.side], false)) {
            list_levels(next_chunk(corner, detail::sides[border.side]));
        }
    }
}

void TargetStands::list_levels(Position p) {
    const int reach = int{layer_->terrain().rules().voxel};
    for (int z = -reach; z <= reach; ++z) list_chunk(corner_of(p) + Position{0, 0, z});
}

void TargetStands::list_chunk(Position corner) {
    const Size map = layer_->terrain().size();
    if (!map.contains(corner)) return;
    Chunk& own = chunk_at(corner);
    if (std::exchange(own.is_listed, true)) return;
    source_->for_each_in(corner, [&](Spot spot) {
        const auto target = static_cast<Slot>(targets_.size());
        targets_.push_back({spot});
        for (const Position offset : stand_offsets(*layer_, spot)) {
            const Position p = spot.at + offset;
            if (!map.contains(p)) continue;
            Chunk& chunk = corner_of(p) == corner ? own : chunk_at(p);
            const std::size_t block = index_of_block(p);
            chunk.stands[block] |= bit_in_block(p);
            const Slot next = std::exchange(chunk.first[block], static_cast<Slot>(stands_.size()));
            stands_.push_back({bit_in_block(p), target, next});
        }
    });
}

}  // namespace throng::nav
