// A value for each square of 16 by 16 tiles.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "data/names.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::colony {

inline constexpr int chunk_side = nav::Patch::side;

/// One bit for each tile of a chunk.
using ChunkRows = decltype(nav::Patch::rows);

constexpr Position chunk_of(Position p) {
    static_assert(chunk_side == 1 << 4);
    return {p.x >> 4, p.y >> 4, p.z};
}

constexpr bool has_tile(const ChunkRows& rows, Position p) {
    return (rows[static_cast<std::size_t>(p.y % chunk_side)] >> (p.x % chunk_side) & 1) != 0;
}

constexpr void set_tile(ChunkRows& rows, Position p, bool value) {
    std::uint16_t& row = rows[static_cast<std::size_t>(p.y % chunk_side)];
    const unsigned bit = 1U << (p.x % chunk_side);
    row = static_cast<std::uint16_t>(value ? row | bit : row & ~bit);
}

template <class T>
class ChunkArray {
public:
    ChunkArray(nav::Size map, const T& value, Memory* memory)
        : size_{(map.width + chunk_side - 1) / chunk_side,
                (map.height + chunk_side - 1) / chunk_side, map.levels},
          values_(static_cast<std::size_t>(size_.tiles()), value, memory) {}

    /// By any tile in the chunk.
    T& operator[](Position tile) { return values_[size_.index_of(chunk_of(tile))]; }
    const T& operator[](Position tile) const { return values_[size_.index_of(chunk_of(tile))]; }

    [[nodiscard]] std::uint32_t index_of(Position tile) const {
        return size_.index_of(chunk_of(tile));
    }
    std::span<T> all() { return values_; }
    [[nodiscard]] std::span<const T> all() const { return values_; }

    /// Visits the value of each chunk that overlaps `tiles`, which may reach off the map.
    template <class Visit>
    void for_each_in(const Box& tiles, Visit visit) const {
        for_each_index(tiles, [&](std::size_t index) { visit(values_[index]); });
    }
    template <class Visit>
    void for_each_in(const Box& tiles, Visit visit) {
        for_each_index(tiles, [&](std::size_t index) { visit(values_[index]); });
    }

private:
    template <class Visit>
    void for_each_index(const Box& tiles, Visit visit) const {
        const Position low = chunk_of(tiles.min);
        const Position high = chunk_of(tiles.max);
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) {
                    if (size_.contains({x, y, z})) visit(size_.index_of({x, y, z}));
                }
            }
        }
    }

    nav::Size size_;
    std::pmr::vector<T> values_;
};

}  // namespace throng::colony
