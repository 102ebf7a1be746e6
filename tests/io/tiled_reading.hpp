// Reading a Tiled map from a text, and looking at what came of it.
#pragma once

#include "folder.hpp"
#include "throng/io/map_file.hpp"
#include "tiled_text.hpp"

namespace throng::io {

inline Result<Map> read_tiled(const std::string& text, const MapOptions& options = {}) {
    return read_map(Folder().write("m.tmx", text), options);
}

/// Its rows, parted by blanks; or the error.
inline std::string drawing(const Result<Map>& map) {
    if (!map) return map.error().message;
    std::string rows;
    for (std::size_t i = 0; i < map->tiles.size(); ++i) {
        if (i > 0 && i % static_cast<std::size_t>(map->size.width) == 0) rows += ' ';
        rows += std::string_view("#.23456789").at(map->tiles[i].cost);
    }
    return rows;
}

inline std::string draw(const std::string& text, const MapOptions& options = {}) {
    return drawing(read_tiled(text, options));
}

/// Of a map or a scenario.
inline testing::AssertionResult has_warning(std::span<const std::string> warnings,
                                            std::string_view part) {
    testing::AssertionResult failure = testing::AssertionFailure();
    for (const std::string& warning : warnings) {
        if (warning.find(part) != std::string::npos) return testing::AssertionSuccess();
        failure << warning << '\n';
    }
    return failure;
}

inline testing::AssertionResult warns_of(const Result<Map>& map, std::string_view part) {
    return map ? has_warning(map->warnings, part) : succeeds(map);
}

}  // namespace throng::io
