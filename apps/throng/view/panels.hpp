// What is around the map. Each of these fills the current ImGui window.
#pragma once

#include "controls.hpp"
#include "widgets.hpp"

namespace throng::view {

void draw_top_bar(const Frame& frame, Controls& controls);
void draw_tools(const Frame& frame, Controls& controls);
void draw_legend(const Frame& frame, const Controls& controls, const Crowd& crowd);
/// Draws the selection with one of the next three, or the keys if nothing is selected.
void draw_inspector(const Frame& frame, Controls& controls);
void draw_worker_panel(const Frame& frame, const InspectedWorker& worker, Controls& controls);
void draw_squad_panel(const Inspection& inspection, Controls& controls);
void draw_tile_panel(const Frame& frame, const Inspection& inspection, Controls& controls);
void draw_key_help();
void draw_log(const Frame& frame);
void draw_plots(const Frame& frame);

}  // namespace throng::view
