// The rules by which one kind of mover stands and steps.
#pragma once

#include <algorithm>
#include <span>

#include "map/cost.hpp"
#include "map/ring.hpp"
#include "throng/core/detail/offsets.hpp"

namespace throng::nav {

/// How a mover can use a position. Where it cannot stand, all are false.
struct Passability {
    bool open = false;
    bool uneven = false;  ///< Entering costs more or less than even ground does.
    bool ladder = false;
    bool headroom = false;  ///< It may step up a slope from here, and down one to here.

    friend bool operator==(Passability, Passability) = default;
    /// Whether this allows a step that `other` does not.
    [[nodiscard]] bool exceeds(Passability other) const {
        return (open && !other.open) || (ladder && !other.ladder) || (headroom && !other.headroom);
    }
    [[nodiscard]] Passability with(Passability other) const {
        return {open || other.open, uneven, ladder || other.ladder, headroom || other.headroom};
    }
};

/// For a step to a side, up or down, or along a slope.
constexpr bool can_pass(Passability from, Passability to, Position step) {
    if (step.z == 0) return from.open && to.open;
    if (step.x == 0 && step.y == 0) return from.ladder && to.ladder;
    return step.z > 0 ? from.headroom && to.open : from.open && to.headroom;
}

/// `tile_at` is a function from a position on the map to its Tile.
struct MoveRules {
    MoverClass mover{};
    Size map{};
    bool diagonals = true;
    bool is_hex = false;
    bool voxel = false;

    [[nodiscard]] int neighbours() const { return static_cast<int>(level_steps().size()); }
    [[nodiscard]] bool has_slopes() const { return voxel && !mover.flies && map.levels > 1; }

    /// The steps to the tiles that share a side.
    [[nodiscard]] std::span<const Position> sides() const {
        return is_hex ? std::span<const Position>(hex_sides) : detail::sides;
    }
    [[nodiscard]] std::span<const Position> level_steps() const {
        return diagonals ? std::span(detail::steps).first(8) : sides();
    }
    /// Whether one of the level steps or climbs counts √2 times.
    [[nodiscard]] bool is_diagonal(Position step) const {
        return ((step.x ^ step.y ^ step.z) & 1) == 0 && !is_hex;
    }
    /// The steps that change level.
    [[nodiscard]] std::span<const Position> climbs() const {
        return std::span(detail::steps).subspan(8, has_slopes() ? 10 : 2);
    }

    /// The positions whose passability depends on the tile `p`. It may reach off the map.
    [[nodiscard]] Box affected_by(Position p) const {
        const int levels = has_slopes() ? 1 : 0;
        return {p - Position{mover.size - 1, mover.size - 1, levels}, p + Position{0, 0, levels}};
    }

    /// The cost of entering `p`, where the mover lies on the map. 0 if it may not, floor or no
    /// floor.
    template <class TileAt>
    [[nodiscard]] int percent(const TileAt& tile_at, Position p) const {
        int highest = 0;
        const bool fits = covers_only(tile_at, p, [&](Tile tile) {
            const int of_tile = mover.flies ? int{tile.is_open()} * even_percent : tile.percent();
            const int own = of_tile * mover.costs[tile.surface];
            highest = std::max(highest, own);
            return own != 0;
        });
        return fits ? std::min(highest, max_percent) : 0;
    }

    /// `p` is on the map.
    template <class TileAt>
    [[nodiscard]] Passability passability(const TileAt& tile_at, Position p) const {
        if (p.x + mover.size > map.width || p.y + mover.size > map.height) return {};
        const int entering = percent(tile_at, p);
        if (entering == 0) return {};
        const bool climbs =
            map.levels > 1 && ((voxel && mover.flies) ||
                               covers_only(tile_at, p, [](Tile tile) { return tile.ladder; }));
        if (!has_slopes()) return {true, entering != even_percent, climbs};

        constexpr Position up{0, 0, 1};
        const auto is_air = [](Tile tile) { return tile.is_open(); };
        if (!climbs && p.z > 0 && covers_only(tile_at, p - up, is_air)) return {};
        return {true, entering != even_percent, climbs,
                p.z + 1 < map.levels && percent(tile_at, p + up) != 0};
    }

    template <class TileAt, class Test>
    [[nodiscard]] bool covers_only(const TileAt& tile_at, Position p, Test test) const {
        if (mover.size == 1) return test(tile_at(p));
        for (int y = p.y; y < p.y + mover.size; ++y) {
            for (int x = p.x; x < p.x + mover.size; ++x) {
                if (!test(tile_at(Position{x, y, p.z}))) return false;
            }
        }
        return true;
    }

    /// Visits the positions that one two-way step joins to `p`. Diagonals are left out: they add no
    /// connection, since they need the tiles beside them open.
    template <class PassabilityAt, class Visit>
    void for_each_joined(PassabilityAt passability_at, Position p, Visit visit) const {
        const Passability here = passability_at(p);
        const auto try_step = [&](Position step) {
            if (map.contains(p + step) && can_pass(here, passability_at(p + step), step))
                visit(p + step);
        };
        for (const Position side : sides()) try_step(side);
        if (map.levels == 1) return;
        for (const Position climb : climbs()) try_step(climb);
    }
};

/// Visits the tiles of `box` that are on the map, in the order of their indices.
template <class Visit>
void for_each_in(Size map, const Box& box, Visit visit) {
    for (int z = std::max(box.min.z, 0); z <= std::min(box.max.z, map.levels - 1); ++z) {
        for (int y = std::max(box.min.y, 0); y <= std::min(box.max.y, map.height - 1); ++y) {
            for (int x = std::max(box.min.x, 0); x <= std::min(box.max.x, map.width - 1); ++x) {
                visit(Position{x, y, z});
            }
        }
    }
}

}  // namespace throng::nav
