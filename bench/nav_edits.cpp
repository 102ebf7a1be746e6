#include "nav_edits.hpp"

#include <fmt/format.h>

#include "metered_resource.hpp"
#include "nav_peers.hpp"
#include "throng/core/random.hpp"

namespace throng::bench {
namespace {

double time_relabel(const io::Map& map, const nav::Grid& grid) {
    std::vector<std::uint32_t> labels(map.tiles.size());
    return 1e6 *
           seconds([&] { require(relabel(map, labels) == grid.area_count(), "areas agree"); });
}

}  // namespace

void compare_building(const io::Map& map, Report& report) {
    MeteredResource memory;
    std::size_t bytes = 0;
    const auto build = [&] {
        const nav::Grid grid =
            nav::Grid::create({.size = map.size, .tiles = map.tiles, .memory = &memory}).value();
        const nav::Pathfinder finder(grid, &memory);
        bytes = memory.bytes.load();
    };
    const std::vector<Figure> figures = medians(
        5, {{"Throng", [&] { return 1e3 * seconds(build); }},
            {"Boost.Graph", [&] { return 1e3 * seconds([&] { make_boost(map, false); }); }}});
    print(fmt::format("Building for a map of {} by {}", map.size.width, map.size.height), "ms",
          figures);
    fmt::print("  (Throng takes {:.2f} bytes a tile)\n",
               static_cast<double>(bytes) / static_cast<double>(map.tiles.size()));
    report.add("build", "ms", figures);
}

void compare_edits(const io::Map& original, Report& report) {
    io::Map map = original;
    nav::Grid grid = nav::Grid::create({map.size, map.tiles}).value();
    Random random(1);
    const auto flip_many = [&] {
        std::vector<std::uint32_t> tiles(5000);
        for (std::uint32_t& tile : tiles)
            tile = random.below(static_cast<std::uint32_t>(map.tiles.size()));
        return seconds([&] {
                   for (const std::uint32_t tile : tiles) {
                       map.tiles[tile] = map.tiles[tile].is_open() ? nav::wall : nav::ground;
                       grid.set(map.size.position_of(tile), map.tiles[tile]).value();
                   }
               }) *
               1e6 / static_cast<double>(tiles.size());
    };
    const std::vector<Figure> usual = medians(
        7, {{"Throng", flip_many}, {"a full relabel", [&] { return time_relabel(map, grid); }}});
    print("An edit at a random tile, with its repair", "us", usual);
    report.add("edit", "us", usual);

    // Open ground, and a wall down its middle with one gate.
    map.tiles.assign(map.tiles.size(), nav::ground);
    const Position gate{map.size.width / 2, map.size.height / 2};
    for (int y = 0; y < map.size.height; ++y) map.tiles[map.size.index_of({gate.x, y})] = nav::wall;
    grid = nav::Grid::create({map.size, map.tiles}).value();
    const auto shut_gate = [&] {
        grid.set(gate, nav::ground).value();
        return 1e6 * seconds([&] { grid.set(gate, nav::wall).value(); });
    };
    const std::vector<Figure> worst = medians(
        7, {{"Throng", shut_gate}, {"a full relabel", [&] { return time_relabel(map, grid); }}});
    print("An edit that splits the map in two", "us", worst);
    report.add("edit_split", "us", worst);
}

}  // namespace throng::bench
