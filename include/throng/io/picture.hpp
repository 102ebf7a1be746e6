// A picture of a colony: a panel for each level, and a legend.
#pragma once

#include <filesystem>

#include "throng/colony/views.hpp"
#include "throng/core/result.hpp"

namespace throng::io {

/// Writes a PNG. Small maps are enlarged, and maps over about 4,000 pixels a side reduced.
Result<> write_picture(const colony::Snapshot& snapshot, const std::filesystem::path& file);

}  // namespace throng::io
