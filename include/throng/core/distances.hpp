// How far it is to walk. The job board asks this of the map, so that "nearest" means by walking.
// nav::Grid answers it. A game with its own navigation implements one function, and returns the
// object from `Areas::distances`:
//
//     struct Roads final : throng::Distances {
//         throng::Distance between(throng::Position from, throng::Position to,
//                                  throng::Mover) const override {
//             return navmesh.path_length(from, to) * throng::step_distance;
//         }
//     };
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "throng/core/areas.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/core/position.hpp"

namespace throng {

/// A length of walk, in hundredths of a step on even ground.
using Distance = std::int64_t;
inline constexpr Distance step_distance = 100;
inline constexpr Distance diagonal_distance = 141;
/// Longer than any walk. Sums of a few of these do not overflow.
inline constexpr Distance no_way = Distance{1} << 60;

/// Measures distance as if nothing were in the way.
struct StraightLine {
    /// To the tile at a corner: `diagonal_distance`, or two steps for the Manhattan distance.
    Distance corner = 2 * step_distance;

    /// The gaps along the axes are not negative. A level counts as one step.
    [[nodiscard]] constexpr Distance of(Distance dx, Distance dy, Distance dz) const {
        return (dx + dy + dz) * step_distance + (std::min)(dx, dy) * (corner - 2 * step_distance);
    }
    [[nodiscard]] constexpr Distance between(Position from, const Box& to) const {
        const auto gap = [](Distance v, Distance low, Distance high) {
            return (std::max)({low - v, v - high, Distance{0}});
        };
        return of(gap(from.x, to.min.x, to.max.x), gap(from.y, to.min.y, to.max.y),
                  gap(from.z, to.min.z, to.max.z));
    }
    [[nodiscard]] constexpr Distance between(Position from, Position to) const {
        return between(from, Box{to, to});
    }
};

/// Where a mover must stand to be at a tile. `Areas::stands` gives the positions.
enum class Access : std::uint8_t {
    exactly,  ///< Its position is the tile.
    on,       ///< It covers the tile.
    beside,
    on_or_else_beside,  ///< On the tile if it can stand there at all.
};

/// A tile to walk to or from.
struct Spot {
    Position at{};
    Access access = Access::on;

    friend constexpr bool operator==(const Spot&, const Spot&) = default;
};

/// What `Distances::find_nearest` looks for. The job board implements it. The score of a target is
/// the walk to it plus a penalty that is never negative, and the lowest score wins.
class Targets {
public:
    /// The side of the squares that `for_each_in` takes.
    static constexpr std::int32_t chunk_side = 16;

    /// A target, and its score if the walk were a straight line.
    struct Lead {
        Spot spot{};
        Distance score = 0;
    };

    /// Returns the target on the level of the search's start that would be best if nothing were in
    /// the way. Empty if none there could score `limit()` or less.
    [[nodiscard]] virtual std::optional<Lead> best_in_line(StraightLine line) = 0;
    /// Visits the spots that may have a target, in the square whose top left tile is `corner`. It
    /// may also visit spots that have none, so no result may depend on a spot that `offer` refuses.
    virtual void for_each_in(Position corner, FunctionRef<void(Spot)> visit) = 0;
    /// Visits the corners of the squares that overlap a box and may have a target, in any order,
    /// until `visit` returns false. Returns false if it did.
    virtual bool for_each_square_in(const Box& box, FunctionRef<bool(Position)> visit) {
        for (Position at = box.min; at.z <= box.max.z; ++at.z) {
            for (at.y = box.min.y & -chunk_side; at.y <= box.max.y; at.y += chunk_side) {
                for (at.x = box.min.x & -chunk_side; at.x <= box.max.x; at.x += chunk_side) {
                    if (!visit(at)) return false;
                }
            }
        }
        return true;
    }

    /// Says how long a walk to a spot is. A spot may be offered again with a shorter walk. Returns
    /// whether it has a target that is now the best.
    virtual bool offer(Spot spot, Distance walk) = 0;
    /// Returns the longest walk with which a target could still become the best. It only falls.
    [[nodiscard]] virtual Distance limit() const = 0;
    /// Returns a box that holds every target. It may be far too large, and its size may differ
    /// after a load, so no result may depend on it.
    [[nodiscard]] virtual Box bounds() const = 0;

protected:
    Targets() = default;
    Targets(const Targets&) = default;
    Targets& operator=(const Targets&) = default;
    ~Targets() = default;
};

/// Where a search for the nearest target starts.
struct NearestSearch {
    Spot from{};
    Mover mover{};
    /// Only the positions of this area count, at both ends and in between.
    Area area = Area::none;
    /// Measures the walks from the targets to `from`, which differ over slow ground and one-way
    /// links.
    bool inwards = false;
    /// False if the access of every target is `on` or `exactly`.
    bool may_end_beside = true;
    /// The limit that the targets start with is a rival's walk. One that would beat it only within
    /// the tolerance may then be passed over.
    bool has_rival = false;
};

/// Both functions are called from several threads at once, but never while the map is being edited.
/// Their answers must depend only on their arguments and on the map as it is now.
class Distances {
public:
    virtual ~Distances() = default;

    /// Returns the length of the walk between two positions of one area, or `no_way`. Unless
    /// `find_nearest` is overridden, the board asks only about the targets that could be nearest if
    /// every walk took at least a step for each tile along x or y, and for each level.
    [[nodiscard]] virtual Distance between(Position from, Position to, Mover mover) const = 0;

    /// For a map that can search outwards from a place, which is quicker where walls make long
    /// detours, and also finds what lies behind a portal. It offers targets until the walk to the
    /// best is within 15% and 4 steps of the best that there is, and returns true. The default
    /// returns false, and the board then asks `between`.
    virtual bool find_nearest(const NearestSearch& /*search*/, Targets& /*targets*/) const {
        return false;
    }

    /// Returns true if portals, slopes or roads may make a walk shorter than `between` is assumed
    /// to be. The board then never ranks a worker by its straight line.
    [[nodiscard]] virtual bool has_short_cuts(Mover /*mover*/) const { return false; }

    /// Hints that a search will soon start at `from`.
    virtual void prefetch(Position /*from*/, Mover /*mover*/) const {}

protected:
    Distances() = default;
    Distances(const Distances&) = default;
    Distances(Distances&&) = default;
    Distances& operator=(const Distances&) = default;
    Distances& operator=(Distances&&) = default;
};

}  // namespace throng
