#include "search/direct_path.hpp"

#include <array>

namespace throng::nav {
namespace {

/// Such a path has two kinds of step: one to the next line of tiles, and one that also or only
/// moves up along the line. A word holds all the tiles of a line that some order of them reaches.
class Sweep {
public:
    static constexpr int longest = BitPlane::window - 1;

    /// The lines are columns if `by_column`. Along them, `to` is not below `from`.
    // NOLINTNEXTLINE(*-member-init): clearing `reached_` would cost as much as a short sweep.
    Sweep(const Terrain& terrain, Position from, Position to, bool by_column)
        : terrain_(terrain),
          from_(from),
          by_column_(by_column),
          lines_(std::abs(by_column ? to.x - from.x : to.y - from.y)),
          direction_(sign(by_column ? to.x - from.x : to.y - from.y)),
          rise_(by_column ? to.y - from.y : to.x - from.x) {}

    bool reaches() {
        const auto plane = by_column_ ? &BitMap::columns : &BitMap::rows;
        const int first = by_column_ ? from_.x : from_.y;
        const int along = by_column_ ? from_.y : from_.x;
        const BitPlane& open_bits = terrain_.open().*plane;
        const std::uint8_t* open_line = open_bits.line(first, from_.z);
        const std::uint8_t* uneven_line = terrain_.uneven().count != 0
                                              ? (terrain_.uneven().*plane).line(first, from_.z)
                                              : nullptr;
        const std::uint64_t span = (std::uint64_t{2} << rise_) - 1;
        const bool has_diagonals = terrain_.rules().diagonals;

        std::uint64_t reached = 1;
        std::uint64_t last_open = 0;
        for (int i = 0; i <= lines_ && reached != 0; ++i) {
            const std::ptrdiff_t offset = open_bits.stride() * direction_ * i;
            const std::uint64_t open = BitPlane::ahead(open_line + offset, along) & span;
            const std::uint64_t even = uneven_line != nullptr
                                           ? open & ~BitPlane::ahead(uneven_line + offset, along)
                                           : open;
            if (has_diagonals) {
                reached = (reached | ((reached & open) << 1U & last_open)) & even;
            } else {  // The carry of a sum runs up each stretch of even tiles.
                reached &= even;
                reached |= ((reached + even) ^ even) & even;
            }
            reached_[static_cast<std::size_t>(i)] = reached;
            last_open = open;
        }
        return (reached >> rise_ & 1U) != 0;
    }

    /// Writes the path backwards from `out`, a `stride` at a time.
    void trace(Position* out, std::ptrdiff_t stride) const {
        const int slant = int{terrain_.rules().diagonals};
        for (int line = lines_, bit = rise_;; out += stride) {
            const int across = line * direction_;
            *out = {from_.x + (by_column_ ? across : bit), from_.y + (by_column_ ? bit : across),
                    from_.z};
            if (line == 0 && bit == 0) return;
            const bool is_straight =
                line > 0 && (reached_[static_cast<std::size_t>(line - 1)] >> bit & 1U) != 0;
            line -= is_straight ? 1 : slant;
            bit -= is_straight ? 0 : 1;
        }
    }

    [[nodiscard]] int steps() const { return terrain_.rules().diagonals ? lines_ : lines_ + rise_; }

private:
    const Terrain& terrain_;
    Position from_;
    bool by_column_;
    int lines_;
    int direction_;
    int rise_;
    std::array<std::uint64_t, longest + 1> reached_;  ///< By line.
};

bool sweep_to(const Terrain& terrain, Position from, Position to,
              std::pmr::vector<Position>& tiles) {
    const bool by_column = std::abs(to.x - from.x) > std::abs(to.y - from.y);
    // On even ground a path is as good backwards, so the sweep only ever has to rise.
    const bool is_reversed = by_column ? to.y < from.y : to.x < from.x;
    Sweep sweep(terrain, is_reversed ? to : from, is_reversed ? from : to, by_column);
    if (!sweep.reaches()) return false;
    const std::size_t start = tiles.size() - 1;
    tiles.resize(tiles.size() + static_cast<std::size_t>(sweep.steps()));
    sweep.trace(is_reversed ? &tiles[start] : &tiles.back(), is_reversed ? 1 : -1);
    return true;
}

}  // namespace

bool find_direct_path(const Terrain& terrain, Position to, std::pmr::vector<Position>& tiles) {
    const Position from = tiles.back();
    if (from.z != to.z || terrain.rules().is_hex) return false;
    const std::size_t size = tiles.size();
    const Position way = to - from;
    const int major = std::max(std::abs(way.x), std::abs(way.y));
    for (int done = 0; done == 0 || done < major; done += Sweep::longest) {
        const int share = std::min(done + Sweep::longest, major);
        const Position stop =
            share == major ? to : from + Position{way.x * share / major, way.y * share / major};
        if (!sweep_to(terrain, tiles.back(), stop, tiles)) {
            tiles.resize(size);
            return false;
        }
    }
    return true;
}

void prefetch_direct_path(const Terrain& terrain, Position from, Position to) {
    constexpr int most_lines = 32;
    const bool by_column = std::abs(to.x - from.x) > std::abs(to.y - from.y);
    const BitPlane& plane = by_column ? terrain.open().columns : terrain.open().rows;
    if (by_column) {
        std::swap(from.x, from.y);
        std::swap(to.x, to.y);
    }
    const int direction = sign(to.y - from.y);
    for (int i = std::min(std::abs(to.y - from.y), most_lines); i >= 0; --i) {
        plane.prefetch(std::min(from.x, to.x), from.y + i * direction, from.z);
    }
}

}  // namespace throng::nav
