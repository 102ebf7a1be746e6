// A Tiled map as tiles, and the objects on it that are commands.
#pragma once

#include "map_reader.hpp"

namespace throng::io::tiled {

/// `text` is that of `file`, in XML or JSON.
MapContents read_map(std::string_view text, const std::filesystem::path& file,
                     const MapOptions& options);

}  // namespace throng::io::tiled
