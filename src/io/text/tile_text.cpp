#include "tile_text.hpp"

#include <fmt/format.h>

#include <limits>

#include "throng/colony/command_info.hpp"

namespace throng::io {
namespace {

bool is_separator(std::string_view line) {
    return line.size() >= 3 && line.find_first_not_of('-') == std::string_view::npos;
}

void append_row(std::string_view row, int y, Location here, const Legend& legend, Map& map) {
    for (std::size_t x = 0; x < row.size(); ++x) {
        if (!legend.tile_of(row[x])) {
            here.fail(fmt::format("{} at x = {} is not a tile; {}", excerpt(row.substr(x, 1)), x,
                                  legend.advice()));
        }
    }
    const auto width =
        static_cast<int>(std::min<std::size_t>(row.size(), std::numeric_limits<int>::max()));
    if (map.tiles.empty()) map.size.width = width;
    if (width != map.size.width) {
        here.fail(
            fmt::format("this row has {} tiles, but the first has {}", width, map.size.width));
    }
    if (map.size.levels == 1) map.size.height = y + 1;
    if (y >= map.size.height) {
        here.fail(fmt::format("level {} has more rows than the {} of level 0", map.size.levels - 1,
                              map.size.height));
    }
    here.require(nav::check_size(map.size));
    for (const char symbol : row) map.tiles.push_back(legend.tile_of(symbol).value_or(nav::wall));
}

/// Returns true if another level follows.
bool append_level(Lines& lines, const Legend& legend, Map& map) {
    map.size.levels = map.tiles.empty() ? 1 : map.size.levels + 1;
    int rows = 0;
    Location last = lines.here();
    std::optional<std::string_view> line = lines.next_filled();
    for (; line && !is_separator(*line); ++rows) {
        last = lines.here();
        append_row(*line, rows, last, legend, map);
        line = lines.next();
        if (!line || !line->empty()) continue;
        const Location gap = lines.here();
        line = lines.next_filled();
        if (line && !is_separator(*line)) {
            gap.fail("a blank line lies between two rows; levels are parted by '---'");
        }
    }
    if (rows == 0) {
        Location{last.file, std::max<std::int64_t>(lines.here().line, 1)}.fail(
            "there are no tiles here");
    }
    if (rows != map.size.height) {
        last.fail(fmt::format("level {} has only {} of the {} rows of level 0", map.size.levels - 1,
                              rows, map.size.height));
    }
    return line.has_value();
}

}  // namespace

Legend::Legend() {
    for (char symbol = '!'; symbol <= '~'; ++symbol)
        tiles_[static_cast<unsigned char>(symbol)] = colony::built_in_tile(symbol);
}

bool Legend::add(char symbol, nav::Tile tile) {
    if (symbol <= ' ' || symbol > '~' ||
        std::string_view(R"(-"\)").find(symbol) != std::string_view::npos ||
        (tile_of(symbol) && tile_of(symbol) != nav::road))
        return false;
    tiles_[static_cast<unsigned char>(symbol)] = tile;
    if (symbol != '=') added_ += fmt::format(", '{}'", symbol);
    return true;
}

std::string Legend::advice() const {
    return fmt::format("use '.', '#'{}, '=', '2' to '9' or 'H'", added_);
}

std::string symbol_of(nav::Tile tile, std::span<const Surface> surfaces) {
    if (tile.is_open() && tile.surface != 0) {
        return tile.surface < surfaces.size() ? std::string{surfaces[tile.surface].symbol}
                                              : fmt::format("surface {}", tile.surface);
    }
    if (tile.ladder) return "H";
    if (tile == nav::road) return "=";
    if (tile.is_open() && tile != nav::ground) return nav::cost_text(tile.percent());
    return tile.is_open() ? "." : "#";
}

void append_levels(Lines lines, const Legend& legend, Map& map) {
    while (append_level(lines, legend, map)) {
    }
}

}  // namespace throng::io
