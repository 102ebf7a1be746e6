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

#include "throng/core/position.hpp"

namespace throng {

/// Two places have the same area exactly when a mover can get from one to the other.
enum class Area : std::uint32_t { none = 0 };

/// A kind of mover (walker, swimmer, flier), numbered from 0 by the game.
enum class Mover : std::uint8_t {};

class Areas {
public:
    virtual ~Areas() = default;

    /// `Area::none` where `mover` cannot stand, off the map included. Called from several threads
    /// at once, but never while the map is being edited.
    [[nodiscard]] virtual Area area_at(Position at, Mover mover) const = 0;

protected:
    Areas() = default;
    Areas(const Areas&) = default;
    Areas(Areas&&) = default;
    Areas& operator=(const Areas&) = default;
    Areas& operator=(Areas&&) = default;
};

}  // namespace throng
