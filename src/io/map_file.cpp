#include "throng/io/map_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "text_file.hpp"
#include "throng/core/suggestion.hpp"
#include "tiled_map.hpp"

namespace throng::io {
namespace {

constexpr std::size_t most_map_megabytes = 512;
constexpr std::size_t most_query_megabytes = 256;
constexpr std::array<std::string_view, 4> header_keys{"type", "height", "width", "map"};

std::int32_t read_number(std::string_view word, std::string_view what, Location here) {
    const std::optional<std::int64_t> number = parse_integer(word);
    if (!number || !std::in_range<std::int32_t>(*number)) {
        here.fail(fmt::format("{} is {}, but must be a whole number from 0 to {}", what,
                              excerpt(word), nav::max_side));
    }
    return static_cast<std::int32_t>(*number);
}

nav::Size read_moving_ai_header(Lines& lines) {
    std::optional<std::int32_t> width;
    std::optional<std::int32_t> height;
    while (std::optional<std::string_view> line = lines.next_filled()) {
        const Location here = lines.here();
        const std::string_view key = take_word(*line);
        const std::string_view value = key != "map" ? take_word(*line) : "";
        if (std::ranges::count(header_keys, key) == 0) {
            here.fail(fmt::format("{} is not 'type', 'height', 'width' or 'map'{}", excerpt(key),
                                  suggestion(key, header_keys)));
        }
        if (!line->empty()) {
            here.fail(fmt::format("{} does not belong on this line", excerpt(take_word(*line))));
        }
        if (key == "type" && value != "octile") {
            here.fail(fmt::format("the type is {}, but only 'octile' is read", excerpt(value)));
        }
        if (key == "width") width = read_number(value, "the width", here);
        if (key == "height") height = read_number(value, "the height", here);
        here.require(nav::check_size({width.value_or(1), height.value_or(1)}));
        if (key != "map") continue;
        if (!width || !height) here.fail("'width' and 'height' must come before 'map'");
        return {*width, *height};
    }
    lines.here().fail("the file ends before the line 'map'");
}

Map read_moving_ai(Lines lines) {
    Map map{read_moving_ai_header(lines)};
    for (int y = 0; y < map.size.height; ++y) {
        const std::optional<std::string_view> row = lines.next_filled();
        if (!row) {
            lines.here().fail(
                fmt::format("the file ends after {} of its {} rows", y, map.size.height));
        }
        for (std::size_t x = 0; x < row->size(); ++x) {
            const char symbol = (*row)[x];
            const bool open = symbol == '.' || symbol == 'G' || symbol == 'S';
            if (!open && symbol != '@' && symbol != 'O' && symbol != 'T' && symbol != 'W') {
                lines.here().fail(
                    fmt::format("{} at x = {} is not a Moving AI tile; use one of . G S @ O T W",
                                excerpt(row->substr(x, 1)), x));
            }
            map.tiles.push_back(open ? nav::ground : nav::wall);
        }
        if (std::ssize(*row) != map.size.width) {
            lines.here().fail(fmt::format("this row has {} tiles, but the width is {}", row->size(),
                                          map.size.width));
        }
    }
    if (lines.next_filled()) {
        lines.here().fail(
            fmt::format("there are more rows than the height of {}", map.size.height));
    }
    return map;
}

/// Columns: bucket, map, width, height, start x and y, goal x and y, length. They are counted from
/// the right, because the map's name may have spaces.
nav::PathQuery read_query(std::string_view line, Location here, nav::Size map) {
    constexpr std::size_t columns = 9;
    std::vector<std::string_view> words;
    while (!line.empty()) {
        if (words.size() == columns) words.erase(words.begin());
        words.push_back(take_word(line));
    }
    if (words.size() < columns) {
        here.fail(fmt::format(
            "this row has {} columns, but needs {}: bucket, map, width, height, start x, start y, "
            "goal x, goal y, length",
            words.size(), columns));
    }
    const nav::Size meant{read_number(words[2], "the width", here),
                          read_number(words[3], "the height", here)};
    // Queries that are written by hand often have 0 for both.
    if ((meant.width != map.width || meant.height != map.height) &&
        (meant.width != 0 || meant.height != 0)) {
        here.fail(fmt::format("this query is for a map of {} by {}, but the map is {} by {}",
                              meant.width, meant.height, map.width, map.height));
    }
    const auto ends = std::span(words).last(5);
    const nav::PathQuery query{
        {read_number(ends[0], "start x", here), read_number(ends[1], "start y", here)},
        {read_number(ends[2], "goal x", here), read_number(ends[3], "goal y", here)}};
    here.require(nav::check_position(map, query.from));
    here.require(nav::check_position(map, query.to));
    return query;
}

bool is_tiled(std::string_view text, const std::filesystem::path& file, const Legend& legend) {
    const std::string extension = extension_of(file);
    if (extension == ".tmx" || extension == ".tmj" || extension == ".json") return true;
    if (!text.starts_with('<') && !text.starts_with('{')) return false;
    // A scenario may use either for a tile, but never the quote that XML and JSON have.
    return !legend.tile_of(text.front()) || text.find('"') != std::string_view::npos;
}

}  // namespace

MapContents read_map_contents(const std::filesystem::path& file, const MapOptions& options,
                              const Legend& legend) {
    const std::string text = read_text(file, most_map_megabytes);
    if (is_tiled(trim(text), file, legend)) return tiled::read_map(text, file, options);
    if (!options.walls.empty()) {
        Location{&file}.fail("this is not a Tiled map, so it has no layers to take walls from");
    }
    if (!options.wall_properties.empty() || options.cost_property || !options.project.empty()) {
        Location{&file}.fail("this is not a Tiled map, so it has no properties or project");
    }
    const Lines lines(text, {&file, 1});
    std::string_view start = text;
    if (std::ranges::count(header_keys, take_word(start)) != 0) return {read_moving_ai(lines)};
    MapContents contents;
    append_levels(lines, legend, contents.map);
    return contents;
}

Result<Map> read_map(const std::filesystem::path& file, const MapOptions& options) {
    return catching([&] {
        Map map = read_map_contents(file, options, Legend()).map;
        if (map.layout.stagger == nav::Stagger::none) map.layout.cells = map.size;
        return map;
    });
}

Result<std::vector<nav::PathQuery>> read_queries(const std::filesystem::path& file, nav::Size map) {
    return catching([&] {
        const std::string text = read_text(file, most_query_megabytes);
        Lines lines(text, {&file, 1});
        std::optional<std::string_view> line = lines.next_filled();
        if (!line) Location{&file, 1}.fail("the file is empty; it should start with 'version 1'");
        if (line->starts_with("version")) line = lines.next_filled();
        std::vector<nav::PathQuery> queries;
        for (; line; line = lines.next_filled()) {
            queries.push_back(read_query(*line, lines.here(), map));
        }
        return queries;
    });
}

}  // namespace throng::io
