// How a surface is written and drawn.
#pragma once

#include <string>

namespace throng::io {

/// Lists of these are indexed by `nav::Tile::surface`. One that a list lacks goes by its number.
struct Surface {
    std::string name{};
    char symbol = '.';  ///< Printable, and neither a quote nor a backslash.
};

}  // namespace throng::io
