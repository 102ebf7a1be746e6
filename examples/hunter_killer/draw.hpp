// The renderer and the UI, which read only pictures.
#pragma once

#include "game.hpp"

namespace hunter_killer {

inline constexpr Vec window_size{1280, 752};

/// `blend` of the way between two pictures. Gives the pixel that the player is on.
Vec draw(const Picture& from, const Picture& to, float blend, Vec window);

}  // namespace hunter_killer
