// The map as one mover finds it, in the forms that searches read.
#pragma once

#include <span>
#include <vector>

#include "map/bit_plane.hpp"
#include "map/goal.hpp"
#include "map/links.hpp"
#include "map/move_rules.hpp"
#include "map/ring.hpp"
#include "map/short_cuts.hpp"
#include "map/tiles.hpp"

namespace throng::nav {

/// The same bits by row and by column, so that scans in both directions read along a line.
struct BitMap {
    BitMap(Size size, Memory* memory)
        : rows(size.width, size.height, size.levels, memory),
          columns(size.height, size.width, size.levels, memory) {}

    [[nodiscard]] bool test(Position p) const { return count != 0 && rows.test(p.x, p.y, p.z); }
    void set(Position p, bool value) {
        if (test(p) == value) return;
        count += value ? 1 : -1;
        rows.set(p.x, p.y, p.z, value);
        columns.set(p.y, p.x, p.z, value);
    }

    BitPlane rows;
    BitPlane columns;
    std::int64_t count = 0;
};

/// What an edit does to one position.
struct TileChange {
    Position at{};
    Passability was{};
    Passability now{};
};

/// Checks no argument. `is_open` takes positions up to one tile beside the map.
class Terrain {
public:
    Terrain(const Tiles& tiles, const MoveRules& rules, std::span<const Link> links, Mover mover,
            Memory* memory);

    [[nodiscard]] Size size() const { return rules_.map; }
    [[nodiscard]] const MoveRules& rules() const { return rules_; }
    [[nodiscard]] const Metric& metric() const { return short_cuts_.metric(); }

    [[nodiscard]] bool is_open(Position p) const { return open_.rows.test(p.x, p.y, p.z); }
    [[nodiscard]] Passability passability(Position p) const {
        if (!is_open(p)) return {};
        return {true, uneven_.test(p), size().levels > 1 && ladders_.test(p.x, p.y, p.z),
                rules_.has_slopes() && headroom_.test(p.x, p.y, p.z)};
    }
    /// The cost of entering an open tile. The bit is tested first, since bits are likelier to be
    /// in cache.
    [[nodiscard]] int percent(Position p) const {
        return uneven_.test(p) ? uneven_percent(p) : even_percent;
    }
    /// The cost of entering a tile that is known to be uneven.
    [[nodiscard]] int uneven_percent(Position p) const { return rules_.percent(tiles_, p); }

    /// Within one step of an uneven tile, or with a way off its level or by a link: where jump
    /// point search cannot skip ahead.
    [[nodiscard]] bool is_rough(Position p) const { return rough_.test(p); }

    /// False if no step leads from the open tile `p` to another level, links aside.
    [[nodiscard]] bool may_climb_from(Position p) const { return size().levels > 1 && is_rough(p); }
    [[nodiscard]] Ring open_around(Position p) const { return nine_around(open_.rows, p); }

    /// Whether nothing is in the way of a step between squares from `from`, which is open.
    [[nodiscard]] bool is_clear(Position from, Position step) const {
        const Position to = from + step;
        return is_open(to) && is_open({to.x, from.y, from.z}) && is_open({from.x, to.y, from.z});
    }

    /// Calls `visit(other, cost)` for each step from the open tile `p`, or for each step to it.
    template <class Visit>
    void for_each_step(Position p, bool inwards, Visit visit) const {
        const int own = inwards ? percent(p) : even_percent;
        const auto take = [&](Position step) {
            visit(p + step, cost_of(inwards ? own : percent(p + step), rules_.is_diagonal(step)));
        };
        const Ring open = nine_around(open_.rows, p);
        const Ring uneven = inwards || uneven_.count == 0 ? 0 : nine_around(uneven_.rows, p);
        for (const auto [dx, dy, dz] : rules_.level_steps()) {
            const Ring entered = ring_bit(dx, dy);
            const Ring needed =
                rules_.diagonals ? entered | ring_bit(dx, 0) | ring_bit(0, dy) : entered;
            if ((open & needed) != needed) continue;
            const Position next{p.x + dx, p.y + dy, p.z};
            visit(next, cost_of((uneven & entered) != 0 ? uneven_percent(next) : own,
                                rules_.diagonals && dx * dy != 0));
        }
        if (!is_rough(p)) return;
        if (size().levels > 1) for_each_climb(p, take);
        for (const LinkEnd& end : links_.at(p)) {
            if ((inwards ? end.arrives : end.leaves) && is_open(end.there)) {
                visit(end.there, end.cost * straight_step);
            }
        }
    }

    /// The cheapest between two tiles on the map.
    [[nodiscard]] Step step(Position from, Position to) const {
        const Position step = to - from;
        const int sideways = std::abs(step.x) + std::abs(step.y);
        const bool is_level =
            step.z == 0 &&
            (sideways == 1 || (rules_.diagonals && sideways == 2 && step.x != 0 && step.y != 0));
        if (!is_level || is_rough(from)) return rare_step(from, to, is_level);
        return is_open(from) && is_clear(from, step) ? Step{1, sideways == 2} : Step{};
    }

    /// Fills `steps` with those between the tiles of a path.
    void list_steps(std::span<const Position> path, std::pmr::vector<Step>& steps) const {
        steps.clear();
        for (std::size_t i = 1; i < path.size(); ++i) steps.push_back(step(path[i - 1], path[i]));
    }

    [[nodiscard]] const Tiles& tiles() const { return tiles_; }
    [[nodiscard]] const BitMap& open() const { return open_; }
    [[nodiscard]] const BitMap& uneven() const { return uneven_; }
    [[nodiscard]] const BitMap& rough() const { return rough_; }
    [[nodiscard]] bool has_uneven_tiles(Position corner) const {
        return uneven_.count != 0 && ChunkMask::read(uneven_.rows, corner, size().height).any();
    }
    /// Of the chunk with this corner, on a map of several levels.
    [[nodiscard]] ChunkMask ladders(Position corner) const {
        return ChunkMask::read(ladders_, corner, size().height);
    }
    /// Likewise, where the move rules have slopes.
    [[nodiscard]] ChunkMask headroom(Position corner) const {
        return ChunkMask::read(headroom_, corner, size().height);
    }
    [[nodiscard]] const LinkEnds& links() const { return links_; }
    /// The links that cost less than the metric says.
    [[nodiscard]] std::span<const LinkEnd> short_cuts() const { return short_cuts_.all(); }
    /// Those of them that save more than crossing a chunk.
    [[nodiscard]] std::span<const LinkEnd> portals() const { return short_cuts_.portals(); }
    /// Whether no walk is shorter than a straight line in which each level counts as a step.
    [[nodiscard]] bool keeps_to_straight_lines() const {
        return !short_cuts_.any_beats_a_ladder() && (!rules().voxel || size().levels == 1) &&
               !has_roads() && !rules_.is_hex;
    }
    /// Whether some ground may cost this mover less than even ground does.
    [[nodiscard]] bool has_roads() const {
        return tiles_.discounts().cheapest() < even_percent && !rules_.mover.flies;
    }

    /// Asks for what `step` reads around `p`.
    void prefetch(Position p) const;
    /// Asks for what `set` reads and writes besides.
    void prefetch_for_edit(Position p) const;

    /// Visits a TileChange for each position that putting `tile` at `at` would change, or has.
    template <class Visit>
    void for_each_change(Position at, Tile tile, Visit visit) const {
        const auto tile_at = [&](Position p) { return p == at ? tile : tiles_(p); };
        for_each_in(size(), rules_.affected_by(at), [&](Position p) {
            const TileChange change{p, passability(p), rules_.passability(tile_at, p)};
            // An uneven tile may have another cost now.
            if (change.was != change.now || (change.now.uneven && p.z == at.z)) visit(change);
        });
    }
    /// Fills `changes` with what `for_each_change` visits.
    void list_changes(Position at, Tile tile, std::pmr::vector<TileChange>& changes) const;
    void set(Position p, Passability passability);
    /// Takes some links away, and adds others. Those that the mover may not take are ignored.
    void replace_links(std::span<const Link> removed, std::span<const Link> added);

private:
    static Ring nine_around(const BitPlane& plane, Position p) {
        const std::uint8_t* line = plane.line(p.y, p.z);
        const auto three = [&](std::ptrdiff_t offset) {
            return static_cast<unsigned>(BitPlane::ahead(line + offset, p.x - 1) & 7U);
        };
        return three(-plane.stride()) | three(0) << 3U | three(plane.stride()) << 6U;
    }

    template <class Visit>
    void for_each_climb(Position p, Visit visit) const {
        const Passability here = passability(p);
        for (const Position step : rules_.climbs()) {
            const int z = p.z + step.z;
            if (z >= 0 && z < size().levels && can_pass(here, passability(p + step), step))
                visit(step);
        }
    }
    [[nodiscard]] Step rare_step(Position from, Position to, bool is_level) const;
    void store(Position p, Passability passability);
    void update_rough(Position p);

    const Tiles& tiles_;
    MoveRules rules_;
    BitMap open_;
    BitMap uneven_;
    BitMap rough_;
    BitPlane ladders_;
    BitPlane headroom_;
    LinkEnds links_;
    ShortCuts short_cuts_;
};

}  // namespace throng::nav
