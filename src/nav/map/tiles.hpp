// The tiles as the game gave them, which are the same for every mover.
#pragma once

#include "map/discounts.hpp"
#include "map/tile_plane.hpp"

namespace throng::nav {

/// Checks no argument. A tile takes two bytes, and a third once any tile has had a discount.
class Tiles {
public:
    Tiles(Size size, std::span<const Tile> tiles, Memory* memory);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] const Discounts& discounts() const { return discounts_; }

    Tile operator()(Position p) const { return at(size_.index_of(p)); }
    [[nodiscard]] Tile at(std::uint32_t index) const {
        Tile tile = unpack(packed_[index]);
        if (discounts_.any()) tile.discount = discount_[index];
        return tile;
    }
    /// Returns 24 bits that differ for any two tiles that do.
    [[nodiscard]] std::uint32_t bits_at(std::uint32_t index) const {
        return packed_[index] | (discounts_.any() ? std::uint32_t{discount_[index]} << 16U : 0);
    }
    void set(Position p, Tile tile) {
        const std::uint32_t index = size_.index_of(p);
        if (discounts_.any() || tile.discount != 0) set_discount(p, tile);
        packed_.set(index, pack(tile));
    }
    void prefetch(Position p) const { detail::prefetch(&packed_[size_.index_of(p)]); }

    /// Writes the tiles in runs, and then their discounts in runs.
    void save(detail::SaveWriter& out) const;
    [[nodiscard]] std::uint64_t hash() const;

private:
    void set_discount(Position p, Tile tile);

    static Tile unpack(unsigned bits) {
        return {static_cast<std::uint8_t>(bits), (bits >> 8U & 1U) != 0,
                static_cast<std::uint8_t>(bits >> 9U)};
    }
    static std::uint16_t pack(Tile tile) {
        return static_cast<std::uint16_t>(tile.cost | int{tile.ladder} << 8 | tile.surface << 9);
    }

    Size size_;
    TilePlane<std::uint16_t> packed_;
    TilePlane<std::uint8_t> discount_;
    Discounts discounts_;
};

}  // namespace throng::nav
