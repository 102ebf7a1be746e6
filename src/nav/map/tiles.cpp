#include "map/tiles.hpp"

#include "throng/core/detail/hasher.hpp"

namespace throng::nav {

Tiles::Tiles(Size size, std::span<const Tile> tiles, Memory* memory)
    : size_(size), packed_(memory), discount_(memory), discounts_(size, memory) {
    packed_.fill(static_cast<std::size_t>(size.tiles()), pack(ground));
    for (std::uint32_t i = 0; i < tiles.size(); ++i) {
        if (tiles[i].discount != 0) set_discount(size.position_of(i), tiles[i]);
        packed_.set(i, pack(tiles[i]));
    }
}

void Tiles::set_discount(Position p, Tile tile) {
    if (discount_.size() == 0) discount_.fill(packed_.size(), 0);
    discounts_.count(p, (*this)(p), -1);
    discounts_.count(p, tile, 1);
    discount_.set(size_.index_of(p), tile.discount);
}

void Tiles::save(detail::SaveWriter& out) const {
    packed_.save_runs(out, [](detail::Writer& rest, std::uint32_t run, std::uint16_t bits) {
        const Tile tile = unpack(bits);
        rest(run, tile.cost, tile.ladder, tile.surface);
    });
    const auto write_run = [](detail::Writer& rest, std::uint32_t run, std::uint8_t discount) {
        rest(run, discount);
    };
    if (discounts_.any()) return discount_.save_runs(out, write_run);
    out(packed_.size(), std::uint8_t{0});
}

std::uint64_t Tiles::hash() const {
    detail::Hasher hasher;
    hasher.add(size_.width, size_.height, size_.levels);
    std::uint64_t word = 0;
    for (std::uint32_t i = 0; i < packed_.size(); ++i) {
        word = word << 16U | packed_[i];
        if (i % 4 == 3) hasher.add(word);
    }
    for (std::uint32_t i = 0; discounts_.any() && i < discount_.size(); ++i) {
        if (discount_[i] != 0) hasher.add(i, discount_[i]);
    }
    return hasher.add(word).value();
}

}  // namespace throng::nav
