// The positions at which a mover is at a spot.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "distances/boxes.hpp"
#include "distances/ticks.hpp"
#include "layer/mover_layer.hpp"

namespace throng::nav {

/// Up to this score, a wave is cheap and a player would see a wrong choice.
inline constexpr Distance short_range = 12 * step_distance;
/// From here on, a wave is so dear that it pays to try all else first.
inline constexpr Distance long_range = 200 * step_distance;
/// A limit of this or more is no limit.
inline constexpr Distance endless = no_way / 2;

inline bool can_stand(const Terrain& terrain, Position p) {
    return terrain.size().contains(p) && terrain.is_open(p);
}

inline StraightLine straight_line(const Terrain& terrain) {
    return {terrain.rules().diagonals ? diagonal_distance : 2 * step_distance};
}

/// Converts the cost of one step.
inline Distance length_of(Cost step) {
    return rescaled(step, step_distance, diagonal_distance);
}

/// Returns the straight line from the tile of any spot to the furthest of its stands.
inline Distance reach_of_stands(const Terrain& terrain) {
    const int size = terrain.rules().mover.size;
    return straight_line(terrain).of(size, size - 1, 0);
}

/// Returns the stands of a spot relative to its tile, whether or not they are open.
inline std::span<const Position> stand_offsets(const MoverLayer& layer, Spot spot) {
    if (spot.access == Access::exactly) return detail::plain_stands(false);
    if (spot.access != Access::on_or_else_beside)
        return layer.stands(spot.access == Access::beside);
    return layer.stands(std::ranges::none_of(layer.stands(false), [&](Position offset) {
        return can_stand(layer.terrain(), spot.at + offset);
    }));
}

/// The stands of one spot that lie in one area.
class Stands {
public:
    // NOLINTBEGIN(*-member-init): `kept_` is left unset, to save time.
    Stands(const MoverLayer& layer, Spot spot, Area area)
        : tile_(spot.at), offsets_(stand_offsets(layer, spot)) {
        keep_if([&](Position p) {
            return layer.terrain().size().contains(p) && layer.areas().area_at(p) == area;
        });
    }
    /// Keeps the open stands of any area, which spares reading the regions.
    Stands(const MoverLayer& layer, Spot spot)
        : tile_(spot.at), offsets_(stand_offsets(layer, spot)) {
        keep_if([&](Position p) { return can_stand(layer.terrain(), p); });
    }
    // NOLINTEND(*-member-init)

    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t i = 0; i < count_; ++i) visit(tile_ + offsets_[kept_[i]]);
    }

    /// Returns the least that `measure` makes of the gap from a stand to `p`.
    template <class Measure>
    [[nodiscard]] std::int64_t least(Position p, Measure measure) const {
        std::int64_t result = no_way;
        for_each([&](Position stand) { result = std::min(result, measure(Gap(stand, p))); });
        return result;
    }
    [[nodiscard]] std::int64_t steps_to(Position p) const {
        return least(p, [](Gap gap) { return gap.longer(); });
    }
    [[nodiscard]] std::int64_t manhattan_to(Position p) const {
        return least(p, [](Gap gap) { return gap.x + gap.y; });
    }

private:
    /// Beside a tile on voxel ground: round it on three levels, and over and under it.
    static constexpr int most = (3 * 4 + 2 * max_mover_size) * max_mover_size;
    static_assert(most <= 256);

    template <class Test>
    void keep_if(Test test) {
        for (std::size_t i = 0; i < offsets_.size(); ++i) {
            const Position p = tile_ + offsets_[i];
            if (!test(p)) continue;
            bounds_ = empty() ? Box{p, p} : united(bounds_, {p, p});
            kept_[count_++] = static_cast<std::uint8_t>(i);
        }
    }

    Position tile_;
    std::span<const Position> offsets_;
    Box bounds_;
    std::size_t count_ = 0;
    std::array<std::uint8_t, most> kept_;  ///< Indices of `offsets_`.
};

/// Where a search for distances starts, and how it may move.
struct Origin {
    [[nodiscard]] const Terrain& terrain() const { return layer.terrain(); }
    [[nodiscard]] bool has_diagonals() const { return terrain().rules().diagonals; }
    [[nodiscard]] StraightLine line() const { return straight_line(terrain()); }
    /// Whether a step that ends at `p` keeps to the area. Only links can leave it.
    [[nodiscard]] bool may_enter(Position p) const {
        return terrain().links().empty() || layer.areas().area_at(p) == area;
    }

    const MoverLayer& layer;
    Stands starts;
    Area area = Area::none;
    bool inwards = false;
};

/// The target that would be best if there were no walls and no slow ground.
struct Lead {
    Spot spot{};
    Distance walk = 0;
    Distance score = 0;
};

/// Returns the stands of `a` and of `b` that are closest in a straight line. Neither is empty.
inline std::pair<Position, Position> closest_pair(const Stands& a, const Stands& b,
                                                  StraightLine line) {
    Distance shortest = no_way;
    std::pair<Position, Position> pair;
    a.for_each([&](Position from) {
        b.for_each([&](Position to) {
            const Distance length = line.between(from, to);
            if (length < std::exchange(shortest, std::min(shortest, length))) pair = {from, to};
        });
    });
    return pair;
}

}  // namespace throng::nav
