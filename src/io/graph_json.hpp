// A block script's file.
#pragma once

#include "text/source.hpp"
#include "throng/minds/script.hpp"

namespace throng::io {

minds::Graph read_graph(std::string_view text, const std::filesystem::path& file);

}  // namespace throng::io
