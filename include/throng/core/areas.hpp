// The one question that the job board asks about the map: "which area is this place in?".
// nav::Grid answers it. A game with its own navigation implements it:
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
#include "throng/core/position.hpp"

namespace throng {

/// Two places have the same area exactly when a mover can get from one to the other and back.
enum class Area : std::uint32_t { none = 0 };

/// A kind of mover (walker, swimmer, flier), numbered from 0 by the game.
enum class Mover : std::uint8_t {};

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

protected:
    Areas() = default;
    Areas(const Areas&) = default;
    Areas(Areas&&) = default;
    Areas& operator=(const Areas&) = default;
    Areas& operator=(Areas&&) = default;
};

}  // namespace throng
