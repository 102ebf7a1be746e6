// What the job board asks about the map. nav::Grid answers it. A game with its own navigation
// need only say which area a place is in:
//
//     struct Islands final : throng::Areas {
//         throng::Area area_at(throng::Position at, throng::Mover) const override {
//             return throng::Area{navmesh.island_of(at.x, at.y)};
//         }
//     };
#pragma once

#include <cstdint>
#include <span>

#include "throng/core/detail/offsets.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/core/map_cut.hpp"
#include "throng/core/position.hpp"

namespace throng {

/// Two places have the same area exactly when a mover can get from one to the other and back.
enum class Area : std::uint32_t { none = 0 };

/// A kind of mover (walker, swimmer, flier), numbered from 0 by the game.
enum class Mover : std::uint8_t {};

/// A part of an area that stays whole when areas far from it join or split.
enum class AreaPiece : std::uint32_t { none = 0 };

/// What an edit of the map has changed, for `jobs::Board::map_changed`.
struct MapChange {
    /// These cover every position whose `Areas::piece_at` has changed.
    std::span<const Box> tiles{};
    /// These cover every piece whose `Areas::area_of` has changed.
    std::span<const Box> pieces{};
};

class Distances;

class Areas {
public:
    virtual ~Areas() = default;

    /// `Area::none` where `mover` cannot stand, off the map included. Called from several threads
    /// at once, but never while the map is being edited.
    [[nodiscard]] virtual Area area_at(Position at, Mover mover) const = 0;

    /// Where, relative to a tile, `mover` is on it or else beside it, and so can work there. It
    /// never changes. By default the tile itself, and the four at its sides.
    [[nodiscard]] virtual std::span<const Position> stands(Mover /*mover*/, bool beside) const {
        return detail::plain_stands(beside);
    }

    /// Returns the map's walking distances (see distances.hpp), always the same object. With the
    /// default of null, the board measures in a straight line.
    [[nodiscard]] virtual const Distances* distances() const { return nullptr; }

    /// A large map may divide its areas into pieces. The board counts things by piece, so a gate
    /// that splits an area then costs it the number of pieces and not of things. Override both of
    /// these or neither: by default each area is one piece.
    [[nodiscard]] virtual AreaPiece piece_at(Position at, Mover mover) const {
        return static_cast<AreaPiece>(area_at(at, mover));
    }
    /// Returns the area that a piece is part of. For a piece that is gone, any area will do.
    [[nodiscard]] virtual Area area_of(AreaPiece piece, Mover /*mover*/) const {
        return static_cast<Area>(piece);
    }

    /// For `jobs::Board::guard_wall`: calls `visit` once, with what a wall at `at` would do to the
    /// mover. With the default, which does not call it, no wall traps anything.
    virtual void try_wall(Position /*at*/, Mover /*mover*/,
                          FunctionRef<void(const MapCut&)> /*visit*/) const {}

    /// Hints that `area_at` or `piece_at` will soon be called for `at`.
    virtual void prefetch(Position /*at*/, Mover /*mover*/) const {}

protected:
    Areas() = default;
    Areas(const Areas&) = default;
    Areas(Areas&&) = default;
    Areas& operator=(const Areas&) = default;
    Areas& operator=(Areas&&) = default;
};

}  // namespace throng
