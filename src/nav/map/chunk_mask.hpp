// A set of tiles within one chunk, small enough to flood-fill in registers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "map/bit_plane.hpp"
#include "throng/nav/grid.hpp"

namespace throng::nav {

inline constexpr int chunk_side = TilePatch::side;
inline constexpr int chunk_tiles = chunk_side * chunk_side;

/// Numbers the tiles of a chunk by row.
constexpr unsigned index_in_chunk(Position p) {
    return static_cast<unsigned>((p.y & (chunk_side - 1)) * chunk_side + (p.x & (chunk_side - 1)));
}

constexpr Position offset_in_chunk(unsigned index) {
    return {static_cast<int>(index % chunk_side), static_cast<int>(index / chunk_side)};
}

constexpr Position corner_of(Position p) {
    return {p.x & -chunk_side, p.y & -chunk_side, p.z};
}

/// Returns the position of the chunk of `p`, counted in chunks.
constexpr Position chunk_place_of(Position p) {
    static_assert(chunk_side == 1 << 4);
    return {p.x >> 4, p.y >> 4, p.z};
}

/// Four words of four rows each.
class ChunkMask {
public:
    /// Only the place of `p` within its chunk counts, here and in `flip` and `contains`.
    static ChunkMask only(Position p) {
        ChunkMask mask;
        mask.words_[index_in_chunk(p) / 64] = std::uint64_t{1} << (index_in_chunk(p) % 64);
        return mask;
    }

    static ChunkMask read(const BitPlane& plane, Position corner, int map_height) {
        ChunkMask mask;
        for (int y = 0; y < std::min(chunk_side, map_height - corner.y); ++y) {
            const std::uint64_t row = BitPlane::ahead(plane.line(corner.y + y, corner.z), corner.x);
            mask.add_row(y, static_cast<std::uint16_t>(row));
        }
        return mask;
    }

    void add_row(int y, std::uint16_t tiles) {
        words_[static_cast<unsigned>(y) / 4] |= std::uint64_t{tiles} << (y % 4 * chunk_side);
    }
    /// Adds `p` if it is missing, and else removes it.
    void flip(Position p) {
        words_[index_in_chunk(p) / 64] ^= std::uint64_t{1} << (index_in_chunk(p) % 64);
    }

    [[nodiscard]] bool contains(Position p) const {
        return ((words_[index_in_chunk(p) / 64] >> (index_in_chunk(p) % 64)) & 1U) != 0;
    }
    [[nodiscard]] bool any() const { return (words_[0] | words_[1] | words_[2] | words_[3]) != 0; }
    [[nodiscard]] bool is_full() const {
        return (words_[0] & words_[1] & words_[2] & words_[3]) == ~std::uint64_t{0};
    }
    [[nodiscard]] std::uint32_t count() const {
        int total = 0;
        for (const std::uint64_t word : words_) total += std::popcount(word);
        return static_cast<std::uint32_t>(total);
    }
    [[nodiscard]] std::uint16_t row(int y) const {
        return static_cast<std::uint16_t>(words_[static_cast<unsigned>(y) / 4] >>
                                          (y % 4 * chunk_side));
    }

    /// Visits each tile, relative to the corner, in row order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (unsigned i = 0; i < words_.size(); ++i) {
            for (std::uint64_t word = words_[i]; word != 0; word &= word - 1) {
                visit(offset_in_chunk(i * 64 + static_cast<unsigned>(std::countr_zero(word))));
            }
        }
    }

    /// The first tile in row order, relative to the corner. The mask is not empty.
    [[nodiscard]] Position first() const {
        unsigned i = 0;
        while (words_[i] == 0) ++i;
        return offset_in_chunk(i * 64 + static_cast<unsigned>(std::countr_zero(words_[i])));
    }

    /// Relative to the corner. The mask is not empty.
    [[nodiscard]] Box bounds() const {
        std::uint64_t folded = words_[0] | words_[1] | words_[2] | words_[3];
        for (const unsigned shift : {32U, 16U}) folded |= folded >> shift;
        const auto columns = static_cast<std::uint16_t>(folded);
        unsigned i = 3;
        while (words_[i] == 0) --i;
        const unsigned last = i * 64 + 63 - static_cast<unsigned>(std::countl_zero(words_[i]));
        return {{std::countr_zero(columns), first().y},
                {chunk_side - 1 - std::countl_zero(columns), offset_in_chunk(last).y}};
    }

    /// These tiles and those beside them in the chunk.
    [[nodiscard]] ChunkMask grown(bool is_hex) const {
        const ChunkMask cross = from([&](unsigned i) {
            const std::uint64_t w = words_[i];
            const std::uint64_t from_above = i > 0 ? words_[i - 1] >> 48U : 0;
            const std::uint64_t from_below = i < 3 ? words_[i + 1] << 48U : 0;
            return w | (w << 1U & ~left_column) | (w & ~left_column) >> 1U | w << 16U | w >> 16U |
                   from_above | from_below;
        });
        if (!is_hex) return cross;
        return cross | shifted({1, 0}).shifted({0, -1}) | shifted({-1, 0}).shifted({0, 1});
    }

    /// The connected part of this mask that holds its first tile. Diagonals add no connections,
    /// since a diagonal step needs the tiles beside it open.
    [[nodiscard]] ChunkMask first_part(bool is_hex) const {
        if (is_full()) return *this;
        ChunkMask part = only(first());
        for (ChunkMask last; part != last;) {
            last = part;
            part = part.grown(is_hex) & *this;
        }
        return part;
    }

    /// The tiles that these touch in their own chunk towards `side`, one of `detail::sides`.
    [[nodiscard]] ChunkMask shifted(Position side) const {
        return from([&](unsigned i) {
            const std::uint64_t w = words_[i];
            if (side.x != 0) return side.x > 0 ? w << 1U & ~left_column : (w & ~left_column) >> 1U;
            if (side.y > 0) return w << 16U | (i > 0 ? words_[i - 1] >> 48U : 0);
            return w >> 16U | (i < 3 ? words_[i + 1] << 48U : 0);
        });
    }

    /// The tiles that these touch in the next chunk towards `side`.
    [[nodiscard]] ChunkMask across(Position side) const {
        if (side.x > 0) return from([&](unsigned i) { return words_[i] >> 15U & left_column; });
        if (side.x < 0) return from([&](unsigned i) { return (words_[i] & left_column) << 15U; });
        ChunkMask mask;
        if (side.y > 0) mask.words_[0] = words_[3] >> 48U;
        if (side.y < 0) mask.words_[3] = words_[0] << 48U;
        return mask;
    }

    friend ChunkMask operator&(const ChunkMask& a, const ChunkMask& b) {
        return from([&](unsigned i) { return a.words_[i] & b.words_[i]; });
    }
    friend ChunkMask operator|(const ChunkMask& a, const ChunkMask& b) {
        return from([&](unsigned i) { return a.words_[i] | b.words_[i]; });
    }
    friend ChunkMask operator-(const ChunkMask& a, const ChunkMask& b) {
        return from([&](unsigned i) { return a.words_[i] & ~b.words_[i]; });
    }
    friend bool operator==(const ChunkMask& a, const ChunkMask& b) {
        return !from([&](unsigned i) { return a.words_[i] ^ b.words_[i]; }).any();
    }

private:
    static constexpr std::uint64_t left_column = 0x0001'0001'0001'0001;

    template <class Word>
    static ChunkMask from(Word word) {
        ChunkMask mask;
        mask.words_ = {word(0), word(1), word(2), word(3)};
        return mask;
    }

    std::array<std::uint64_t, 4> words_{};
};

/// Calls `visit` with each connected part of `mask`.
template <class Visit>
void for_each_part(ChunkMask mask, bool is_hex, Visit visit) {
    while (mask.any()) {
        const ChunkMask part = mask.first_part(is_hex);
        mask = mask - part;
        visit(part);
    }
}

/// Numbers the chunks of a map.
class ChunkLayout {
public:
    explicit ChunkLayout(Size map)
        : chunks_{(map.width + chunk_side - 1) / chunk_side,
                  (map.height + chunk_side - 1) / chunk_side, map.levels} {}

    /// In chunks.
    [[nodiscard]] Size size() const { return chunks_; }
    [[nodiscard]] std::uint32_t count() const {
        return static_cast<std::uint32_t>(chunks_.tiles());
    }
    [[nodiscard]] std::uint32_t chunk_of(Position p) const {
        return chunks_.index_of(chunk_place_of(p));
    }
    [[nodiscard]] Position corner(std::uint32_t chunk) const {
        const Position p = chunks_.position_of(chunk);
        return {p.x * chunk_side, p.y * chunk_side, p.z};
    }

private:
    Size chunks_;
};

}  // namespace throng::nav
