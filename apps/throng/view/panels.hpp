// What is around the map. Each of these fills the current ImGui window.
#pragma once

#include "controls.hpp"

namespace throng::view {

void draw_top_bar(const Frame& frame, Controls& controls);
void draw_tools(const Frame& frame, Controls& controls);
void draw_legend(const Frame& frame, const Controls& controls, const Crowd& crowd);
void draw_inspector(const Frame& frame);
void draw_log(const Frame& frame);
void draw_key_help();
void draw_plots(const Frame& frame);

/// With a little room above it.
void draw_heading(const char* text);
/// With commas.
std::string grouped(std::int64_t number);

}  // namespace throng::view
