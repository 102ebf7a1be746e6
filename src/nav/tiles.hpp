// The tiles as the game gave them, which are the same for every mover.
#pragma once

#include <algorithm>
#include <vector>

#include "throng/core/detail/hasher.hpp"
#include "throng/core/detail/memory.hpp"
#include "throng/nav/map.hpp"

namespace throng::nav {

/// Checks no argument.
class Tiles {
public:
    Tiles(Size size, std::span<const Tile> tiles, detail::Memory* memory)
        : size_(size), packed_(static_cast<std::size_t>(size.tiles()), pack(ground), memory) {
        std::ranges::transform(tiles, packed_.begin(), pack);
    }

    [[nodiscard]] Size size() const { return size_; }

    Tile operator()(Position p) const {
        const unsigned bits = packed_[size_.index_of(p)];
        return {static_cast<std::uint8_t>(bits), (bits >> 8U & 1U) != 0,
                static_cast<std::uint8_t>(bits >> 9U)};
    }
    void set(Position p, Tile tile) { packed_[size_.index_of(p)] = pack(tile); }
    void prefetch(Position p) const { detail::prefetch(&packed_[size_.index_of(p)]); }

    [[nodiscard]] std::uint64_t hash() const {
        detail::Hasher hasher;
        hasher.add(size_.width, size_.height, size_.levels);
        std::uint64_t word = 0;
        for (std::size_t i = 0; i < packed_.size(); ++i) {
            word = word << 16U | packed_[i];
            if (i % 4 == 3) hasher.add(word);
        }
        return hasher.add(word).value();
    }

private:
    static std::uint16_t pack(Tile tile) {
        return static_cast<std::uint16_t>(tile.cost | int{tile.ladder} << 8 | tile.surface << 9);
    }

    Size size_;
    std::pmr::vector<std::uint16_t> packed_;
};

}  // namespace throng::nav
