// Reading a map for the command line, and `throng map`.
#include "loaded_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "outputs.hpp"
#include "throng/io/map_file.hpp"
#include "throng/io/scenario.hpp"

namespace throng::cli {
namespace {

LoadedMap build(const MapSource& source, nav::GridOptions options, const nav::Layout& layout,
                std::span<const std::string> movers, std::span<const std::filesystem::path> files) {
    const auto mover = std::ranges::find(movers, source.mover.value_or(movers.front()));
    if (mover == movers.end()) {
        throw BadInput(fmt::format("{}: there is no mover named '{}'; it has {}", source.file,
                                   source.mover.value_or(""), fmt::join(movers, ", ")));
    }
    options.neighbours = source.neighbours.value_or(options.neighbours);
    return {or_throw(nav::Grid::create(options)),
            layout,
            static_cast<Mover>(mover - movers.begin()),
            {files.begin(), files.end()}};
}

void print_warnings(std::span<const std::string> warnings) {
    for (const std::string& text : warnings) warn(text);
}

/// Applies --stagger and --neighbours to a map file.
void lay_out(const MapSource& source, io::Map& map) {
    const bool is_hex = source.neighbours.value_or(map.grid_options().neighbours) == 6;
    if (map.layout.stagger != nav::Stagger::none) {
        if (source.stagger == nav::Stagger::none && is_hex == map.layout.is_hex) return;
        throw BadInput(
            fmt::format("{}: this map says how its {} lie, so leave out {}", source.file,
                        map.layout.is_hex ? "hexagons" : "diamonds",
                        source.stagger != nav::Stagger::none ? "--stagger" : "--neighbours"));
    }
    map.layout = {map.size, source.stagger, is_hex};
    if (is_hex && source.stagger == nav::Stagger::none) {
        warn(source.file +
             ": without --stagger, each row of hexagons lies half a tile further right than the "
             "one above");
    }
    if (source.stagger == nav::Stagger::none) return;
    map.tiles = or_throw(map.layout.tiles_of(map.tiles));
    map.size = map.layout.grid_size();
}

}  // namespace

LoadedMap load_map(const MapSource& source) {
    const std::filesystem::path file = source.file;
    std::string extension = file.extension().string();
    for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (extension == ".toml") {
        if (!source.walls.empty()) {
            throw BadInput(source.file + ": --walls is for a Tiled map; a scenario has 'walls'");
        }
        if (!source.wall_properties.empty() || source.cost_property || !source.project.empty()) {
            throw BadInput(source.file +
                           ": those options are for a Tiled map; a scenario has 'wall_properties', "
                           "'cost_property' and 'project'");
        }
        if (source.stagger != nav::Stagger::none)
            throw BadInput(source.file + ": --stagger is for a map file, not for a scenario");
        const io::Scenario scenario = or_throw(io::Scenario::read(file));
        print_warnings(scenario.warnings(colony::max_tick));
        LoadedMap map = build(source, scenario.map(), {scenario.map().size}, scenario.movers(),
                              scenario.files());
        map.surfaces.assign(scenario.surfaces().begin(), scenario.surfaces().end());
        return map;
    }
    io::Map map = or_throw(io::read_map(
        file, {source.walls, source.wall_properties, source.cost_property, source.project}));
    print_warnings(map.warnings);
    lay_out(source, map);
    return build(source, map.grid_options(), map.layout, std::array{std::string("walker")},
                 {&file, 1});
}

int map(const MapArguments& arguments) {
    const auto [grid, layout, mover, files, surfaces] = load_map(arguments.map);
    const auto [width, height, levels] = layout.cells;
    if (arguments.json) {
        fmt::print(R"({{"width":{},"height":{},"levels":{},"open_tiles":{},"areas":{}}})"
                   "\n",
                   width, height, levels, grid.open_tiles(mover), grid.area_count(mover));
    } else {
        fmt::print(
            "{}\n  size          {} by {}\n  levels        {}\n  open tiles    {}\n  areas         "
            "{}\n  largest area  {} tiles\n",
            arguments.map.file, width, height, levels, fmt::group_digits(grid.open_tiles(mover)),
            fmt::group_digits(grid.area_count(mover)),
            fmt::group_digits(grid.tiles_in(grid.largest_area(mover), mover)));
    }
    return exit_success;
}

}  // namespace throng::cli
