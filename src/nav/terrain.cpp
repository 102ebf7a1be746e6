#include "terrain.hpp"

#include <algorithm>

#include "throng/core/detail/hasher.hpp"

namespace throng::nav {
namespace {

bool is_special(Tile tile) {
    return tile.cost > 1 || tile.ladder;
}

/// Calls `visit` for `centre` and those of its eight neighbours that are on the map.
template <class Visit>
void for_each_around(Size size, Position centre, Visit visit) {
    for (int y = std::max(centre.y - 1, 0); y <= std::min(centre.y + 1, size.height - 1); ++y) {
        for (int x = std::max(centre.x - 1, 0); x <= std::min(centre.x + 1, size.width - 1); ++x) {
            visit(Position{x, y, centre.z});
        }
    }
}

}  // namespace

Terrain::Terrain(Size size, std::span<const Tile> tiles, Memory* memory)
    : size_(size),
      costs_(static_cast<std::size_t>(size.tiles()), memory),
      open_(size, memory),
      rough_(size, memory),
      ladders_(size.width, size.height, size.levels, memory) {
    for (Position p; p.z < size.levels; ++p.z) {
        for (p.y = 0; p.y < size.height; ++p.y) {
            for (p.x = 0; p.x < size.width; ++p.x) {
                set(p, tiles.empty() ? ground : tiles[size.index_of(p)]);
            }
        }
    }
}

void Terrain::set(Position p, Tile tile) {
    const Tile old = this->tile(p);
    costs_[size_.index_of(p)] = tile.cost;
    open_.set(p, tile.is_open());
    if (!is_special(old) && !is_special(tile)) return;

    special_tiles_ += int{is_special(tile)} - int{is_special(old)};
    ladders_.set(p.x, p.y, p.z, tile.ladder);
    if (tile.cost > 1) {
        for_each_around(size_, p, [&](Position near) { rough_.set(near, true); });
    } else {
        for_each_around(size_, p, [&](Position near) { update_rough(near); });
    }
}

void Terrain::update_rough(Position centre) {
    bool rough = is_ladder(centre);
    for_each_around(size_, centre,
                    [&](Position near) { rough = rough || costs_[size_.index_of(near)] > 1; });
    rough_.set(centre, rough);
}

std::uint64_t Terrain::hash() const {
    detail::Hasher hasher;
    hasher.add(size_.width, size_.height, size_.levels);
    for (std::size_t i = 0; i < costs_.size(); i += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, &costs_[i], std::min<std::size_t>(8, costs_.size() - i));
        hasher.add(word);
    }
    for (int z = 0; z < size_.levels; ++z) {
        for (int y = 0; y < size_.height; ++y) {
            for (int x = 0; x < size_.width; x += 64) {
                hasher.add(BitPlane::ahead(ladders_.line(y, z), x));
            }
        }
    }
    return hasher.value();
}

}  // namespace throng::nav
