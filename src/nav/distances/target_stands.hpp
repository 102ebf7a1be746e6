// The positions from which a mover is at a target, listed a chunk at a time as a search comes near.
#pragma once

#include <array>
#include <vector>

#include "distances/block.hpp"
#include "distances/place_table.hpp"
#include "distances/stands.hpp"

namespace throng::nav {

class TargetStands {
public:
    struct Target {
        Spot spot;
        Distance walk = no_way;  ///< The shortest that has been offered.
    };

    explicit TargetStands(Memory* memory) : chunks_(memory), targets_(memory), stands_(memory) {}

    void start(const MoverLayer& layer, Targets& source);

    /// Returns the tiles of a block that are stands, or may be stands of spots in the next chunk.
    BlockMask watched_in(Position corner);

    /// Calls `visit(target, stand)` for each stand among some watched tiles of a block. Returns
    /// `watched_in` as it is now.
    template <class Visit>
    BlockMask for_each_among(Position corner, BlockMask tiles, Visit visit) {
        Chunk& chunk = chunk_at(corner);
        list_across_border(chunk, corner, tiles);
        const std::size_t block = index_of_block(corner);
        if ((tiles & chunk.stands[block]) != 0) {
            for (Slot i = chunk.first[block]; i != no_slot; i = stands_[i].next) {
                for_each_tile(corner, tiles & stands_[i].tile,
                              [&](Position stand) { visit(targets_[stands_[i].target], stand); });
            }
        }
        return watched(chunk, corner);
    }

private:
    struct Stand {
        BlockMask tile;
        Slot target;
        Slot next;  ///< In the same block.
    };
    struct Chunk {
        std::array<BlockMask, 4> stands{};  ///< By block.
        std::array<Slot, 4> first{no_slot, no_slot, no_slot, no_slot};
        /// For each of `detail::sides`, whether the chunk there may still add stands to the border.
        std::array<bool, 4> awaits{true, true, true, true};
        bool is_listed = false;
        bool is_entered = false;
    };

    static std::size_t index_of_block(Position p) {
        return static_cast<unsigned>((p.x / block_side & 1) + (p.y / block_side & 1) * 2);
    }
    static BlockMask watched(const Chunk& chunk, Position corner);

    Chunk& chunk_at(Position p);
    void list_across_border(Chunk& chunk, Position corner, BlockMask tiles);
    /// Lists the chunk that holds `p`, and on voxel ground those over and under it.
    void list_levels(Position p);
    void list_chunk(Position corner);

    const MoverLayer* layer_ = nullptr;
    Targets* source_ = nullptr;
    PlaceTable<Chunk> chunks_;
    std::pmr::vector<Target> targets_;
    std::pmr::vector<Stand> stands_;
};

}  // namespace throng::nav
