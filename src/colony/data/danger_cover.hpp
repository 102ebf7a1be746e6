// How many dangers cover each tile. A path round them asks this at every step of its search.
#pragma once

#include <array>

#include "data/chunks.hpp"
#include "throng/core/detail/pool.hpp"

namespace throng::colony {

struct ActiveDanger {
    Position at{};
    std::int32_t radius = 0;
    Tick until = 0;

    [[nodiscard]] bool covers(Position tile, std::int32_t beyond = 0) const {
        const std::int64_t dx = tile.x - at.x;
        const std::int64_t dy = tile.y - at.y;
        const std::int64_t reach = radius + beyond;
        return tile.z == at.z && dx * dx + dy * dy <= reach * reach;
    }
    [[nodiscard]] Box box() const {
        return {at - Position{radius, radius}, at + Position{radius, radius}};
    }
};

/// Only the chunks on the rim of a danger count tile by tile, so a wide one takes little memory.
class DangerCover {
public:
    DangerCover(nav::Size map, Memory* memory)
        : map_(map), chunks_(map, {}, memory), pages_(memory) {}

    /// `change` is 1 for a new danger, and -1 for one that is over.
    void count(const ActiveDanger& danger, int change);

    [[nodiscard]] bool covers(Position tile) const {
        const Chunk& chunk = chunks_[tile];
        return chunk.whole != 0 || (chunk.rims != 0 && pages_[chunk.page][index_of(tile)] != 0);
    }

private:
    struct Chunk {
        std::uint16_t whole = 0;  ///< The dangers that cover all of it.
        std::uint16_t rims = 0;   ///< Those that cover a part. It has a page while there are any.
        Slot page = no_slot;
    };
    using Page = std::array<std::uint16_t, std::size_t{chunk_side} * chunk_side>;

    static std::size_t index_of(Position tile) {
        const int index = tile.y % chunk_side * chunk_side + tile.x % chunk_side;
        return static_cast<std::size_t>(index);
    }
    void count_in_chunk(const ActiveDanger& danger, Position corner, int change);

    nav::Size map_;
    ChunkArray<Chunk> chunks_;
    detail::Pool<Page> pages_;
};

}  // namespace throng::colony
