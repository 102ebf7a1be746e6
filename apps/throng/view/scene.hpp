// What is drawn over the tiles: things, workers, overlays, the selection and drags.
#pragma once

#include "controls.hpp"

namespace throng::view {

void draw_scene(const Frame& frame, const Controls& controls, const Crowd& crowd);

}  // namespace throng::view
