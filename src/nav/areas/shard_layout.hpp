// Shards: the squares of 8 by 8 chunks within which regions are grouped into pieces.
#pragma once

#include "map/chunk_mask.hpp"

namespace throng::nav {

inline constexpr int shard_chunks = 8;  ///< Along a side.
inline constexpr int shard_side = shard_chunks * chunk_side;

constexpr Position shard_corner_of(Position p) {
    return {p.x & -shard_side, p.y & -shard_side, p.z};
}

/// Some chunks of one shard.
struct ShardPart {
    std::uint32_t shard = 0;
    std::uint64_t chunks = 0;  ///< A bit for each, row by row.
};

/// Numbers the shards of a map.
class ShardLayout {
public:
    explicit ShardLayout(Size map)
        : map_(map),
          shards_{(map.width + shard_side - 1) / shard_side,
                  (map.height + shard_side - 1) / shard_side, map.levels} {}

    [[nodiscard]] std::uint32_t count() const {
        return static_cast<std::uint32_t>(shards_.tiles());
    }
    [[nodiscard]] std::uint32_t shard_of(Position p) const {
        return shards_.index_of({p.x / shard_side, p.y / shard_side, p.z});
    }
    [[nodiscard]] Position corner(std::uint32_t shard) const {
        const Position p = shards_.position_of(shard);
        return {p.x * shard_side, p.y * shard_side, p.z};
    }

    /// Covers the chunks of a part that has some, as far as they are on the map.
    [[nodiscard]] Box bounds(ShardPart part) const {
        std::uint64_t folded = part.chunks;
        for (const unsigned shift : {32U, 16U, 8U}) folded |= folded >> shift;
        const auto columns = static_cast<std::uint8_t>(folded);
        const int left = std::countr_zero(columns);
        const int right = shard_chunks - std::countl_zero(columns);
        const int top = std::countr_zero(part.chunks) / shard_chunks;
        const int bottom = shard_chunks - std::countl_zero(part.chunks) / shard_chunks;
        const Position at = corner(part.shard);
        return {at + Position{left * chunk_side, top * chunk_side},
                {std::min(at.x + right * chunk_side, map_.width) - 1,
                 std::min(at.y + bottom * chunk_side, map_.height) - 1, at.z}};
    }

private:
    Size map_;
    Size shards_;
};

}  // namespace throng::nav
