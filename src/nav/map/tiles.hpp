// The tiles as the game gave them, which are the same for every mover.
#pragma once

#include <algorithm>
#include <vector>

#include "throng/core/detail/copy_on_write.hpp"
#include "throng/core/detail/hasher.hpp"
#include "throng/core/detail/memory.hpp"
#include "throng/nav/map.hpp"

namespace throng::nav {

/// Checks no argument.
class Tiles {
public:
    Tiles(Size size, std::span<const Tile> tiles, detail::Memory* memory)
        : size_(size), rows_((count() + row_size - 1) / row_size, row_of(ground), memory) {
        for (std::size_t i = 0; i < tiles.size(); ++i)
            rows_[i / row_size][i % row_size] = pack(tiles[i]);
    }

    [[nodiscard]] Size size() const { return size_; }

    Tile operator()(Position p) const { return unpack(packed(size_.index_of(p))); }
    void set(Position p, Tile tile) {
        const std::uint32_t index = size_.index_of(p);
        guard_.before_write(index / row_size);
        rows_[index / row_size][index % row_size] = pack(tile);
    }
    void prefetch(Position p) const { detail::prefetch(&packed(size_.index_of(p))); }

    /// Writes them in runs.
    void save(detail::SaveWriter& out) const;

    [[nodiscard]] std::uint64_t hash() const {
        detail::Hasher hasher;
        hasher.add(size_.width, size_.height, size_.levels);
        std::uint64_t word = 0;
        for (std::size_t i = 0; i < count(); ++i) {
            word = word << 16U | packed(i);
            if (i % 4 == 3) hasher.add(word);
        }
        return hasher.add(word).value();
    }

private:
    /// A save copies this many tiles before one of them changes.
    static constexpr std::uint32_t row_size = 64;
    using Row = std::array<std::uint16_t, row_size>;

    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(size_.tiles()); }
    [[nodiscard]] const std::uint16_t& packed(std::size_t index) const {
        return rows_[index / row_size][index % row_size];
    }
    static Row row_of(Tile tile) {
        Row row{};
        row.fill(pack(tile));
        return row;
    }
    static Tile unpack(unsigned bits) {
        return {static_cast<std::uint8_t>(bits), (bits >> 8U & 1U) != 0,
                static_cast<std::uint8_t>(bits >> 9U)};
    }
    static std::uint16_t pack(Tile tile) {
        return static_cast<std::uint16_t>(tile.cost | int{tile.ladder} << 8 | tile.surface << 9);
    }

    Size size_;
    std::pmr::vector<Row> rows_;
    detail::CopyOnWrite<Row> guard_;
};

}  // namespace throng::nav
